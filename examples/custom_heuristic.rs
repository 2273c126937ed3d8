//! Solves a sliding puzzle with a heuristic of one's own: Gaschnig's, which counts the moves that
//! it would take if any tile could jump into the blank.
//!
//! `cargo run --release --example custom_heuristic -- "8 6 7/2 5 4/3 0 1"`

use std::error::Error;

use fbound::puzzle::{Board, Goal, Move, Puzzle};
use fbound::search::{AStar, from_fn};

/// A cycle of misplaced tiles takes a jump for each, and one more if the blank must enter it first.
fn jumps(board: &Board, homes: &[usize]) -> u32 {
    let mut seen = vec![false; homes.len()];
    let mut jumps = 0;
    for first in 0..homes.len() {
        let (mut cell, mut length, mut has_blank) = (first, 0, false);
        while !std::mem::replace(&mut seen[cell], true) {
            has_blank |= cell == board.blank().index();
            cell = homes[board.tiles()[cell].index()];
            length += 1;
        }
        if length > 1 {
            jumps += if has_blank { length - 1 } else { length + 1 };
        }
    }
    jumps
}

/// The fewest moves of the blank that solve `board`.
pub fn solve(board: Board) -> Result<Vec<Move>, Box<dyn Error>> {
    let goal = Goal::Last.board(board.shape())?;
    if !board.can_reach(&goal) {
        return Err("the board cannot reach the goal".into());
    }
    let homes: Vec<usize> = goal.cells_by_tile().iter().map(|cell| cell.index()).collect();
    let heuristic = from_fn(|board: &Board| jumps(board, &homes));
    let report = AStar::new(&Puzzle::new(&goal), heuristic, board).run()?;
    let slides = &report.solution().ok_or("no solution")?.actions;
    Ok(slides.iter().map(|slide| slide.direction()).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1).unwrap_or("8 6 7/2 5 4/3 0 1".into());
    let moves = solve(text.parse()?)?;
    println!(
        "{} moves: {}",
        moves.len(),
        String::from_iter(moves.iter().map(|direction| direction.letter()))
    );
    Ok(())
}
