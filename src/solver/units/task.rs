//! What is asked of a worker, and what it answers.

use std::time::Duration;

use super::RunError;
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Move};
use crate::search::{Cancel, Statistics, Stop};

/// Work on one board, for one thread.
#[derive(Clone, Debug)]
pub struct Task {
    pub board: Board,
    pub work: Work,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// The nodes foreseen for the whole iteration, by which `auto` chooses its tables.
    pub foreseen: u64,
}

#[derive(Clone, Debug)]
pub enum Work {
    /// Solve the whole board optimally.
    Solve,
    /// Split these units into about `count`.
    Split { units: Units, count: usize },
    /// Search these units in turn. With `lookahead`, a solution beyond the bound may turn up.
    Search { units: Units, lookahead: bool },
}

#[derive(Clone, Debug)]
pub struct Units {
    pub prefixes: Vec<Vec<Move>>,
    pub bound: u32,
    /// The pruning that the worker must have, if the asker cares.
    pub pruning: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// How many of the units, from the first on, were split or searched in full.
    pub finished: usize,
    /// What they were split into: each prefix and its `f`, the lowest first.
    pub units: Vec<(Vec<Move>, u32)>,
    /// A solution, from the board on.
    pub moves: Option<Vec<Move>>,
    /// For a whole board, its proven bound. For units, the least `f` that was cut off, if any was.
    pub next_bound: Option<u32>,
    pub stop: Option<Stop>,
    /// What the worker used, if it came that far.
    pub heuristic: Option<HeuristicSpec>,
    pub pruning: Option<String>,
    pub statistics: Statistics,
}

/// Whoever does the tasks: the threads of a [`Solver`](crate::solver::Solver), or a cluster.
pub trait Crew: Sync {
    /// Does a task, or as much of it as is done when `cancel` is triggered.
    fn perform(&self, task: &Task, cancel: &Cancel) -> Result<Reply, RunError>;

    /// How many tasks it can take at once just now.
    fn capacity(&self) -> usize;
}

impl Reply {
    /// For a task of which nothing was done.
    pub fn cancelled() -> Reply {
        Reply { stop: Some(Stop::Cancelled), ..Reply::default() }
    }
}

/// The blank's moves as checkpoints and workers write them.
pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|way| way.letter()).collect()
}

/// Reads what [`letters`] writes, and nothing else.
pub fn parse_letters(text: &str) -> Option<Vec<Move>> {
    text.chars().map(|letter| Move::ALL.into_iter().find(|way| way.letter() == letter)).collect()
}
