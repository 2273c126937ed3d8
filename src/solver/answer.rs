//! What a solver gives back.

use super::options::Algorithm;
use crate::heuristics::{HeuristicSpec, Unprepared};
use crate::puzzle::{Board, CostsError, GoalError, Metric, Move, TileCosts};
use crate::search::{self, Iteration, Statistics, Stop};
use crate::tables::Unavailable;

/// The result for one board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The moves, or why there are none.
    pub status: Status,
    /// How [`length`](Answer::length) and `lower_bound` count moves.
    pub metric: Metric,
    /// What the tiles cost.
    pub costs: TileCosts,
    /// Without tile costs, the lengths of this board's solutions differ by multiples of this.
    pub(crate) stride: u32,
    /// Whether the moves are proven to be as few as can be or, under tile costs, as cheap.
    pub optimal: bool,
    /// No solution is shorter than this. For an unsolvable board it is 0.
    pub lower_bound: u32,
    /// Under tile costs: what the moves cost, if the board was solved.
    pub cost: Option<f64>,
    /// Under tile costs: no solution costs less than this, if the board is solvable.
    pub cost_bound: Option<f64>,
    /// The search that ran.
    pub algorithm: Algorithm,
    /// The heuristic that it ended with.
    pub heuristic: HeuristicSpec,
    /// The search's own work, without building or loading tables.
    pub statistics: Statistics,
}

/// The three ways in which work on a board ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// These moves solve it.
    Solved(Vec<Move>),
    /// No moves do.
    Unsolvable,
    /// A limit came first.
    Stopped(Stop),
}

impl Answer {
    /// The moves, if the board was solved.
    pub fn moves(&self) -> Option<&[Move]> {
        match &self.status {
            Status::Solved(moves) => Some(moves),
            _ => None,
        }
    }

    /// The number of moves, if the board was solved.
    pub fn length(&self) -> Option<usize> {
        self.moves().map(|moves| self.metric.length(moves))
    }
}

/// What [`Solver::prepare`](super::Solver::prepare) made ready.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ready {
    /// The heuristic that boards will be solved with.
    pub heuristic: HeuristicSpec,
    /// The size of its tables.
    pub table_bytes: u64,
}

/// One step of a search, for [`Solver::trace`](super::Solver::trace).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Trace<'a> {
    /// A search begins with this heuristic. Under `auto`, one with a better may follow.
    Began(&'a HeuristicSpec),
    /// The search that has just begun goes from the goal to the board.
    Backward,
    /// A*, greedy or depth-first search took a board from its open list. Under a weight `W`, `h` is
    /// the heuristic's own value, and `f` is `g + W·h`.
    Expansion(search::Expansion<Board, u32>),
    /// IDA* or iterative deepening searched to a bound.
    Iteration(Iteration<u32>),
}

/// Why a solver could not work on a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The goal does not fit the board's shape.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The tile costs do not fit the board.
    #[error(transparent)]
    Costs(#[from] CostsError),
    /// The heuristic does not serve this shape, or its tables do not fit the memory limit.
    #[error("cannot use {heuristic}: {reason}")]
    #[non_exhaustive]
    Unsuitable {
        /// The heuristic that was asked for.
        heuristic: HeuristicSpec,
        /// What is wrong with it.
        reason: String,
    },
    /// The options do not go together, or do not serve this board or this job.
    #[error("{0}")]
    Unsupported(String),
    /// The heuristic failed during the search.
    #[error("{0}")]
    Heuristic(String),
    /// The system refused the memory for a table.
    #[error("there is not enough memory for the tables")]
    OutOfMemory,
    /// The building of a table was cancelled.
    #[error("interrupted")]
    Cancelled,
    /// The search's result failed its replay, which is a fault in fbound or in the machine.
    #[error("the search gave a wrong result, which is withheld; please report this board")]
    WrongSolution,
}

impl From<Unavailable> for SolveError {
    fn from(reason: Unavailable) -> SolveError {
        match reason {
            Unavailable::Cancelled => SolveError::Cancelled,
            Unavailable::OutOfMemory => SolveError::OutOfMemory,
        }
    }
}

impl From<Unprepared> for SolveError {
    fn from(reason: Unprepared) -> SolveError {
        match reason {
            Unprepared::Table(reason) => reason.into(),
            Unprepared::Failed(message) => SolveError::Heuristic(message),
            Unprepared::Refused(custom, reason) => {
                SolveError::Unsuitable { heuristic: HeuristicSpec::Custom(custom), reason }
            }
        }
    }
}

impl SolveError {
    /// Whether the fault lies with the heuristic, so that another might serve.
    pub(crate) fn is_heuristics_own(&self) -> bool {
        matches!(self, SolveError::Heuristic(_) | SolveError::Unsuitable { .. })
    }

    pub(super) fn from_search(error: search::Error<impl std::fmt::Display>) -> SolveError {
        SolveError::Heuristic(error.to_string())
    }
}
