//! The solver and `fbound solve`, against a plain BFS and against published answers.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "cli")]
mod cache;
#[cfg(feature = "cli")]
mod command;
mod forecast;
mod listing;
mod optimal;
mod players;
mod pools;
#[cfg(feature = "cli")]
mod published;
mod textbook;
mod tiers;
mod variants;

use fbound::puzzle::{Board, Goal};
use fbound::solver::{Answer, Options};
use fbound::tables::Cache;

fn options(goal: &Board) -> Options {
    Options::new().goal(Goal::Board(goal.clone())).cache(Cache::at(common::cache_dir()))
}

fn letters(answer: &Answer) -> Option<String> {
    answer.moves().map(|moves| moves.iter().map(|way| way.letter()).collect())
}

/// The length of the answer's moves, after replaying them.
fn checked_length(board: &Board, goal: &Board, answer: &Answer) -> Option<usize> {
    let letters = letters(answer)?;
    let end = common::replay(&common::numbers(board), board.shape().cols(), &letters);
    assert_eq!(end, Some(common::numbers(goal)), "{letters} on {board}");
    assert!(answer.optimal);
    assert_eq!(answer.lower_bound as usize, letters.len());
    Some(letters.len())
}

/// The tiles in order, with the blank in `cell`.
fn goal_with_blank_in(rows: usize, cols: usize, cell: usize) -> Board {
    let mut tiles: Vec<u16> = (1..(rows * cols) as u16).collect();
    tiles.insert(cell, 0);
    Board::new(common::shape(rows, cols), tiles).unwrap()
}
