//! The only code in the solver that sets up a search: A*, IDA* or any other but the beam.
//!
//! The rules supply a [`Space`], which has the types of its domain and its heuristic. The rest of
//! the solver sees that as a [`Searcher`], which has none. So the one dynamic call is at the start
//! of a search.

mod algorithms;
mod listing;
mod recorder;
mod sampling;
mod units;
mod whole;

use std::sync::Arc;

pub(super) use algorithms::without_tables;
pub(super) use listing::Listing;
pub(super) use recorder::{Recorded, record};
pub(super) use sampling::{Sample, Sampling};
pub(super) use units::{UnitSearch, UnitWork};
pub(super) use whole::{
    Ending, Finding, ITERATION_GROWTH, IdaTuning, LONG_ITERATION, MAX_BOUND, Search, Tracer,
};

use super::answer::SolveError;
use super::pruning::Pruning;
use crate::heuristics::{Evaluation, Explanation, Job};
use crate::puzzle::{Board, Move};
use crate::search::{ActionTable, Cost, Part, Statistics};
use crate::tables::Store;

/// A domain with a heuristic that is ready, and the actions that IDA* tries in it.
pub(super) trait Space: Send + Sync {
    type Action;
    type Cost: Cost + Into<u64>;

    /// Runs `job` on the domain and the heuristic.
    fn dispatch<J: Job<Self::Action, Self::Cost>>(&self, job: J) -> J::Output;

    /// A search starts in the situation whose number is the blank's cell.
    fn actions(&self) -> &Arc<ActionTable<Self::Action>>;

    /// The same under another pruning, where the rules have a choice of them.
    fn actions_under(
        &self,
        _: Pruning,
        _: &Store,
    ) -> Result<Arc<ActionTable<Self::Action>>, SolveError> {
        Ok(self.actions().clone())
    }

    fn tuning(&self) -> IdaTuning<Self::Cost>;

    /// Only the ordinary puzzle is sampled, or searched in units. Its spaces implement these two.
    fn sample(&self, _: Sampling<'_>) -> Result<Sample, SolveError> {
        Err(SolveError::Unsupported("these rules have no forecasts".into()))
    }

    fn search_units(
        &self,
        _: UnitSearch<'_>,
        _: &ActionTable<Self::Action>,
    ) -> Result<Part<Move, u32>, SolveError> {
        Err(SolveError::Unsupported("these rules have no work units".into()))
    }

    /// Calls [`record`] with a domain whose states are boards.
    fn record(&self, _: Search<'_, '_>) -> Result<Vec<Recorded>, SolveError> {
        Err(SolveError::Unsupported("this metric has no search tree".into()))
    }

    fn explain(&self, _: &Board) -> Result<Explanation, SolveError> {
        Err(SolveError::Unsupported("this metric's heuristic has no explanation".into()))
    }

    /// See [`Searcher::fit`].
    fn fit(&self, _: Sampling<'_>, _goal: &Board) -> Result<Option<Fitted>, SolveError> {
        Ok(None)
    }

    /// Only a user's own heuristic needs this: the built-in ones have their tests.
    fn test_updates(&self, _: &Board) -> Result<(), SolveError> {
        Ok(())
    }
}

/// A searcher that was made for one iteration of one board, and serves any other too.
pub(super) struct Fitted {
    pub searcher: Box<dyn Searcher>,
    /// The work of choosing.
    pub statistics: Statistics,
}

/// All that can be done with a [`Space`]. Each board must be solvable.
pub(super) trait Searcher: Send + Sync {
    fn estimate(&self, board: &Board) -> Result<u64, SolveError>;

    /// This alone takes an unsolvable board too, and may fail on it.
    fn explain(&self, board: &Board) -> Result<Explanation, SolveError>;

    fn test_updates(&self, board: &Board) -> Result<(), SolveError>;

    fn solve(&self, search: Search<'_, '_>) -> Result<Finding, SolveError>;

    /// Runs the same search as `solve`, slowly, and gives every node that it generates.
    fn record(&self, search: Search<'_, '_>) -> Result<Vec<Recorded>, SolveError>;

    fn sample(&self, sampling: Sampling<'_>) -> Result<Sample, SolveError>;

    /// If it has a pool of tables: the best of them for a search to `goal`, which may be any board.
    fn fit(&self, sampling: Sampling<'_>, goal: &Board) -> Result<Option<Fitted>, SolveError>;

    /// With no `pruning`, under the space's own.
    fn list(
        &self,
        listing: Listing<'_>,
        pruning: Option<Pruning>,
        store: &Store,
    ) -> Result<(), SolveError>;

    fn search_units(
        &self,
        units: UnitSearch<'_>,
        pruning: Pruning,
        store: &Store,
    ) -> Result<Part<Move, u32>, SolveError>;
}

impl<S: Space> Searcher for S {
    fn estimate(&self, board: &Board) -> Result<u64, SolveError> {
        self.dispatch(Evaluation(board)).map(Into::into).map_err(SolveError::Heuristic)
    }

    fn explain(&self, board: &Board) -> Result<Explanation, SolveError> {
        Space::explain(self, board)
    }

    fn test_updates(&self, board: &Board) -> Result<(), SolveError> {
        Space::test_updates(self, board)
    }

    fn solve(&self, search: Search<'_, '_>) -> Result<Finding, SolveError> {
        self.dispatch(search.job(self.actions(), self.tuning()))
    }

    fn record(&self, search: Search<'_, '_>) -> Result<Vec<Recorded>, SolveError> {
        Space::record(self, search)
    }

    fn sample(&self, sampling: Sampling<'_>) -> Result<Sample, SolveError> {
        Space::sample(self, sampling)
    }

    fn fit(&self, sampling: Sampling<'_>, goal: &Board) -> Result<Option<Fitted>, SolveError> {
        Space::fit(self, sampling, goal)
    }

    fn list(
        &self,
        listing: Listing<'_>,
        pruning: Option<Pruning>,
        store: &Store,
    ) -> Result<(), SolveError> {
        let other = pruning.map(|pruning| self.actions_under(pruning, store)).transpose()?;
        self.dispatch(listing.job(other.as_ref().unwrap_or(self.actions())))
    }

    fn search_units(
        &self,
        units: UnitSearch<'_>,
        pruning: Pruning,
        store: &Store,
    ) -> Result<Part<Move, u32>, SolveError> {
        Space::search_units(self, units, &*self.actions_under(pruning, store)?)
    }
}
