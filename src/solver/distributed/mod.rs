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
mod queue;
mod task;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use coordinator::Coordinator;
pub use error::RunError;
pub use executor::{Executor, LocalExecutor};
pub use task::{Reply, Task, Units, Work, letters, parse_letters};
