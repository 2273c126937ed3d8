//! What the analyses need from a solver besides solutions.

use std::fmt::Display;
use std::sync::Arc;

use super::prepared::Job;
use super::tiers::Tier;
use super::{SolveError, Solver};
use crate::puzzle::{Board, Layout, Puzzle, Shape};
use crate::search::Heuristic;

impl Solver {
    /// Fails if the goal or the heuristic does not suit the shape or the memory. It builds nothing.
    pub(crate) fn accepts(&self, shape: Shape) -> Result<(), SolveError> {
        let setup = self.setup(shape)?;
        setup.tiers.check_memory(&self.store, &setup.goal)
    }

    /// Prepares the best tier for good, as [`prepare`](Solver::prepare) does.
    pub(crate) fn best_tier(&self, shape: Shape) -> Result<Arc<Tier>, SolveError> {
        let setup = self.setup(shape)?;
        setup.tiers.climb_all(&self.store, &setup.goal)
    }

    /// The best tier's estimate of a board, which must be solvable.
    pub(crate) fn estimate(&self, board: &Board) -> Result<u32, SolveError> {
        let setup = self.setup(board.shape())?;
        self.best_tier(board.shape())?.heuristic.dispatch(&setup, Evaluation(board))
    }
}

struct Evaluation<'a>(&'a Board);

impl Job for Evaluation<'_> {
    type Output = Result<u32, SolveError>;

    fn run<S, H>(self, _: &Puzzle<S>, heuristic: &H) -> Self::Output
    where
        S: Layout,
        H: Heuristic<Puzzle<S>, Error: Display>,
    {
        match heuristic.evaluate(&S::pack(self.0)) {
            Ok(estimate) => Ok(estimate.value),
            Err(error) => Err(SolveError::Heuristic(error.to_string())),
        }
    }
}
