//! The distributed route: solves a board as a series of short tasks, so that it can be saved
//! between them, and so that other processes can do them. This serves the `fbound` command; it is
//! no part of the stable API.
//!
//! A *unit* is the subtree below one prefix, up to a bound. A [`Task`] splits or searches a few
//! units. A `WorkQueue` holds the units of an iteration that have not come back, and the
//! [`Coordinator`] hands them to an [`Executor`] until there are none.

mod board_search;
mod checkpoint;
mod coordinator;
mod error;
mod executor;
mod plans;
mod queue;
mod task;

pub use super::plan::Direction;
pub use checkpoint::{Checkpoint, CheckpointError};
pub use coordinator::Coordinator;
pub use error::RunError;
pub use executor::{Executor, LocalExecutor};
pub use task::{Reply, Task, Units, Work, letters, parse_letters};

use std::path::Path;

use super::answer::SolveError;
use super::context::Context;

/// Makes the parts of this route, for one solver.
#[derive(Clone, Copy)]
pub struct Distributed<'a>(pub(super) &'a Context);

impl<'a> Distributed<'a> {
    /// Opens or creates a checkpoint for the solver's work.
    pub fn checkpoint(self, path: &Path) -> Result<Checkpoint, CheckpointError> {
        Checkpoint::open(path, self.0.clone())
    }

    /// The solver's threads, as workers that take tasks.
    pub fn executor(self) -> Result<LocalExecutor<'a>, SolveError> {
        LocalExecutor::new(self.0)
    }

    /// Solves boards through tasks. The solver's threads follow the executor's capacity from now on.
    pub fn coordinator(
        self,
        executor: &'a dyn Executor,
        checkpoint: Option<&'a Checkpoint>,
    ) -> Result<Coordinator<'a>, SolveError> {
        Coordinator::new(self.0, executor, checkpoint)
    }
}
