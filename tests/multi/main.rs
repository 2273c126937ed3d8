//! The multi-tile metric, against a plain BFS.

#[path = "../common/mod.rs"]
mod common;

mod analyses;
#[cfg(feature = "cli")]
mod command;
mod optimal;
mod tables;

use std::collections::{HashMap, VecDeque};

use fbound::puzzle::{Board, Goal, Metric};
use fbound::solver::{Options, Solver};
use fbound::tables::Cache;

/// It takes 31 multi-tile moves to the goal with the blank last.
const HARD: &str = "fe169b4c0a73d852";

fn options(goal: &Board) -> Options {
    let cache = Cache::at(common::cache_dir());
    Options::new().metric(Metric::Multi).goal(Goal::Board(goal.clone())).cache(cache)
}

/// The tiles in order, with the blank in `cell`.
fn goal(rows: usize, cols: usize, cell: usize) -> Board {
    let mut tiles: Vec<u16> = (1..(rows * cols) as u16).collect();
    tiles.insert(cell, 0);
    Board::new(common::shape(rows, cols), tiles).unwrap()
}

/// The distance of every board within `depth` multi-tile moves of `start`, by a plain BFS.
fn distances(start: &Board, depth: usize) -> HashMap<Vec<u16>, usize> {
    let cols = start.shape().cols();
    let mut distances = HashMap::from([(common::numbers(start), 0)]);
    let mut queue = VecDeque::from([(common::numbers(start), 0)]);
    while let Some((tiles, distance)) = queue.pop_front().filter(|next| next.1 < depth) {
        for way in "UDLR".chars() {
            let step = |tiles: &Vec<u16>| common::slide(tiles, cols, way);
            for next in std::iter::successors(step(&tiles), step) {
                distances.entry(next).or_insert_with_key(|next| {
                    queue.push_back((next.clone(), distance + 1));
                    distance + 1
                });
            }
        }
    }
    distances
}

/// The distance of a board, if it is at most `depth` moves from one of `near_goal`.
fn distance(board: &Board, depth: usize, near_goal: &HashMap<Vec<u16>, usize>) -> Option<usize> {
    let through = |(tiles, distance): (Vec<u16>, usize)| Some(distance + near_goal.get(&tiles)?);
    distances(board, depth).into_iter().filter_map(through).min()
}

/// The number of runs in the solver's moves, after replaying them.
fn checked_length(solver: &Solver, board: &Board, goal: &Board) -> Option<usize> {
    let answer = solver.solve(board).unwrap();
    let mut letters: Vec<char> = answer.moves()?.iter().map(|way| way.letter()).collect();
    let text = String::from_iter(&letters);
    let end = common::replay(&common::numbers(board), board.shape().cols(), &text);
    assert_eq!(end, Some(common::numbers(goal)), "{text} on {board}");
    letters.dedup();
    assert!(answer.optimal);
    assert_eq!(
        (answer.lower_bound as usize, answer.length()),
        (letters.len(), Some(letters.len()))
    );
    Some(letters.len())
}
