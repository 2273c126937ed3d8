//! What is asked of a worker, and what it answers.

use std::time::{Duration, Instant};

use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Move};
use crate::search::{Statistics, Stop};
use crate::solver::plan::Direction;

/// Work on one board, for one thread.
#[derive(Clone, Debug)]
pub struct Task {
    pub board: Board,
    pub work: Work,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// The nodes foreseen for the whole iteration, by which `auto` chooses its tables.
    pub foreseen: u64,
    /// The board's deadline. `None` for a task from another process.
    pub deadline: Option<Instant>,
}

#[derive(Clone, Debug)]
pub enum Work {
    /// Solve the whole board optimally.
    Solve,
    /// Find by sampling which end to search from, up to this bound.
    Plan { bound: u32 },
    /// Split these units into about `count`.
    Split { units: Units, count: usize },
    /// Search these units in turn. With `lookahead`, a solution beyond the bound may turn up.
    Search { units: Units, lookahead: bool },
}

#[derive(Clone, Debug)]
pub struct Units {
    pub prefixes: Vec<Vec<Move>>,
    pub bound: u32,
    /// The end that the prefixes begin at.
    pub direction: Direction,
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
    /// For a plan: the better direction, and the nodes that it should take.
    pub plan: Option<(Direction, u64)>,
    pub stop: Option<Stop>,
    /// What the worker used, if it came that far.
    pub heuristic: Option<HeuristicSpec>,
    pub pruning: Option<String>,
    pub statistics: Statistics,
}

impl Reply {
    /// For a task of which nothing was done.
    pub fn cancelled() -> Reply {
        Reply { stop: Some(Stop::Cancelled), ..Reply::default() }
    }

    /// What makes it no answer to this task, if anything does. Such a reply could make units vanish.
    pub(super) fn fault_as_answer_to(&self, task: &Task) -> Option<&'static str> {
        let (Work::Split { units, .. } | Work::Search { units, .. }) = &task.work else {
            return None;
        };
        let Some(finished) = units.prefixes.get(..self.finished) else {
            return Some("finished more units than it was given");
        };
        let is_below = |(prefix, _): &(Vec<_>, _)| finished.iter().any(|at| prefix.starts_with(at));
        if !finished.is_empty() && self.pruning != units.pruning {
            Some("prunes moves differently")
        } else if matches!(task.work, Work::Search { .. }) && !self.units.is_empty() {
            Some("split units that it was to search")
        } else {
            (!self.units.iter().all(is_below)).then_some("answered with units of another task")
        }
    }
}

/// The blank's moves as checkpoints and workers write them.
pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}

/// Reads what [`letters`] writes, and nothing else.
pub fn parse_letters(text: &str) -> Option<Vec<Move>> {
    text.chars()
        .map(|letter| Move::ALL.into_iter().find(|direction| direction.letter() == letter))
        .collect()
}
