//! What a search gives back.

use std::{convert::Infallible, fmt, time::Duration};

/// How a search ended, and the work that it took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<A, C> {
    /// How it ended.
    pub outcome: Outcome<A, C>,
    /// The work that it took.
    pub statistics: Statistics,
}

impl<A, C> Report<A, C> {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution<A, C>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// The same, to keep.
    pub fn into_solution(self) -> Option<Solution<A, C>> {
        match self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// The three ways in which a search ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome<A, C> {
    /// A goal was reached.
    Solved(Solution<A, C>),
    /// No goal can be reached.
    NoSolution,
    /// A limit came first.
    Stopped {
        /// Which limit.
        reason: Stop,
        /// No solution costs less than this, if the heuristic is admissible.
        lower_bound: C,
    },
}

impl<A, C> Outcome<A, C> {
    /// Lets a search that was stopped go on.
    pub(super) fn forget_stop(outcome: &mut Option<Self>) {
        outcome.take_if(|outcome| matches!(outcome, Outcome::Stopped { .. }));
    }
}

/// A path from the start to a goal, or to some other state that a search reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<A, C> {
    /// The actions to take, in order.
    pub actions: Vec<A>,
    /// The sum of their costs.
    pub cost: C,
    /// Which of [several starts](super::AStar::more_starts) it leaves from, counted from 0.
    pub start: usize,
}

impl<A, C> Solution<A, C> {
    /// A path from the first start.
    pub(crate) fn new(actions: Vec<A>, cost: C) -> Solution<A, C> {
        Solution { actions, cost, start: 0 }
    }
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// [`Limits::time`](super::Limits::time).
    Time,
    /// [`Limits::nodes`](super::Limits::nodes).
    Nodes,
    /// [`Limits::memory`](super::Limits::memory).
    Memory,
    /// [`Limits::cancel`](super::Limits::cancel).
    Cancelled,
    /// [`AStar::max_cost`](super::AStar::max_cost) or [`IdaStar::max_cost`](super::IdaStar::max_cost):
    /// no solution is that cheap.
    Cost,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::Time => "the time limit was reached",
            Stop::Nodes => "the node limit was reached",
            Stop::Memory => "the memory limit was reached",
            Stop::Cancelled => "the search was interrupted",
            Stop::Cost => "no solution is within the cost limit",
        })
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The start, once, and every child that was not pruned, duplicates and repeats included.
    pub generated: u64,
    /// How many times a node's actions were listed.
    pub expanded: u64,
    /// The most bytes that the search's own lists had reserved at once.
    pub peak_memory: usize,
    /// The time since the search began, less its pauses between calls of `run_within`.
    pub elapsed: Duration,
}

impl Statistics {
    /// Adds the work of a search that ran after those counted so far.
    pub(crate) fn include(&mut self, later: Statistics) {
        self.generated = self.generated.saturating_add(later.generated);
        self.expanded = self.expanded.saturating_add(later.expanded);
        self.elapsed = self.elapsed.saturating_add(later.elapsed);
        self.peak_memory = self.peak_memory.max(later.peak_memory);
    }
}

/// Why a search could not go on. `E` is the heuristic's own error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error<E = Infallible> {
    /// An action's cost is negative or NaN.
    #[error("an action's cost is negative or NaN")]
    InvalidCost,
    /// A path's cost is infinite, or too big for its type.
    #[error("a path's cost is too big for the cost type")]
    CostOverflow,
    /// An estimate is negative or NaN.
    #[error("the heuristic's estimate is negative or NaN")]
    InvalidEstimate,
    /// The heuristic failed.
    #[error("{0}")]
    Heuristic(E),
    /// A limit ended work that has no partial result, such as building a table.
    #[error("{0}")]
    Stopped(Stop),
    /// [`MovePruning`](super::MovePruning) does not suit the domain or the start, for this reason.
    #[error("move pruning does not apply: {0}")]
    Unprunable(&'static str),
    /// The backward domain of a [`Bidirectional`](super::Bidirectional) search has an action that
    /// no forward action undoes.
    #[error("an action of the backward search is undone by none of the forward search")]
    Irreversible,
}
