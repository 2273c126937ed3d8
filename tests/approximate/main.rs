//! Beam search, and approximate solving through the library and the command.

#[path = "../common/mod.rs"]
mod common;

mod beam;
#[cfg(feature = "cli")]
mod command;
mod limits;
mod quality;
mod solving;

use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::search::Limits;
use fbound::solver::{Answer, Options, Solver};
use fbound::tables::Cache;

/// On one thread and without a clock, so that every run is the same.
fn options(goal: &Board, limits: Limits) -> Options {
    let options = Options::new().goal(Goal::Board(goal.clone())).approximate(true);
    options.limits(limits).threads(1).cache(Cache::at(common::cache_dir()))
}

fn solver(goal: &Board, nodes: u64) -> Solver {
    Solver::new(options(goal, Limits::new().nodes(nodes)))
}

fn last(rows: usize, cols: usize) -> Board {
    Goal::Last.board(common::shape(rows, cols)).unwrap()
}

fn random(goal: &Board, seed: u64) -> Board {
    Scrambler::new(seed).uniform(goal)
}

fn manhattan(board: &Board, goal: &Board) -> usize {
    let (cols, homes) = (board.shape().cols(), goal.cells_by_tile());
    let tiles = board.tiles().iter().enumerate().filter(|(_, tile)| tile.0 != 0);
    let ways = tiles.map(|(cell, tile)| (cell, homes[tile.index()].index()));
    ways.map(|(a, b)| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols)).sum()
}

/// Checks all that an answer claims, as far as that needs no optimum. Returns its length.
fn checked(answer: &Answer, board: &Board, goal: &Board) -> usize {
    let moves = answer.moves().expect("every solvable board gets moves");
    let (cols, mut tiles) = (board.shape().cols(), common::numbers(board));
    let mut blank = board.blank().index();
    for way in moves {
        let next = match way.letter() {
            'U' => blank - cols,
            'D' => blank + cols,
            'L' if !blank.is_multiple_of(cols) => blank - 1,
            'R' if blank % cols + 1 < cols => blank + 1,
            _ => panic!("a move leaves the board {board}"),
        };
        tiles.swap(std::mem::replace(&mut blank, next), next);
    }
    assert_eq!(tiles, common::numbers(goal), "{board}");
    let bound = answer.lower_bound as usize;
    assert!((manhattan(board, goal)..=moves.len()).contains(&bound), "{board}");
    assert_eq!(bound % 2, moves.len() % 2, "{board}");
    assert_eq!(answer.optimal, bound == moves.len(), "{board}");
    moves.len()
}
