//! How fast boards are read and moves are written: `cargo bench --bench reading`.

use std::hint::black_box;
use std::time::Instant;

use fbound::puzzle::{Board, Goal, Move, Scrambler, Shape};
use fbound::text::{Notation, Reader};

const REPEATS: usize = 3;

fn boards(side: usize, count: usize) -> Vec<Board> {
    let goal = Goal::Last.board(Shape::new(side, side).unwrap()).unwrap();
    let mut scrambler = Scrambler::new(1);
    (0..count).map(|_| scrambler.uniform(&goal)).collect()
}

/// Prints the best of a few runs.
fn time(name: &str, count: usize, mut work: impl FnMut()) {
    let run = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let seconds = (0..REPEATS).map(run).fold(f64::INFINITY, f64::min);
    println!("{name:<28}{count:>9}{seconds:>8.3} s{:>7.0} ns each", seconds * 1e9 / count as f64);
}

fn read(name: &str, boards: &[Board], write: impl Fn(usize, String) -> String) {
    let lines = boards.iter().enumerate().map(|(at, board)| write(at, board.to_string()) + "\n");
    let text: String = lines.collect();
    time(name, boards.len(), || {
        let pairs = Reader::new(text.as_bytes()).zip(boards);
        let right = pairs.filter(|(read, board)| read.as_ref().ok() == Some(board));
        assert_eq!(right.count(), boards.len());
    });
}

fn main() {
    let (small, large) = (boards(3, 362_880), boards(4, 1_000_000));
    read("3x3, a line each", &small, |_, board| board.replace('/', " "));
    read("3x3, compact", &small, |_, board| board.replace(['/', ' '], ""));
    read("3x3, slashes", &small, |_, board| board);
    read("3x3, rows on lines", &small, |_, board| board.replace('/', "\n") + "\n");
    read("4x4, a line each", &large, |_, board| board.replace('/', " "));
    read("4x4, slashes", &large, |_, board| board);
    read("4x4, rows on lines", &large, |_, board| board.replace('/', "\n") + "\n");
    read("4x4, numbered lines", &large, |at, board| format!("{at}\t{}", board.replace('/', " ")));
    read("4x4, nested lists", &large, |_, board| {
        format!("[[{}]]", board.replace(' ', ",").replace('/', "],["))
    });
    read("4x4, CSV with ids", &large, |at, board| {
        let header = if at == 0 { "id,board,moves\n" } else { "" };
        format!("{header}{at},{},52", board.replace('/', " "))
    });
    read("4x4, JSON Lines with ids", &large, |at, board| {
        format!(r#"{{"id":{at},"board":[{}]}}"#, board.replace([' ', '/'], ","))
    });

    let moves: Vec<Move> = Move::ALL.into_iter().cycle().take(22).collect();
    time("22 moves as letters", 181_440, || {
        for board in &small[..181_440] {
            black_box(Notation::Blank.write(board, black_box(&moves), false));
        }
    });
}
