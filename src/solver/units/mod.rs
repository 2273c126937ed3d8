//! Solves a board as a series of short tasks, so that it can be saved between them, and so that
//! other processes can do them. This serves the `fbound` command; it is no part of the stable API.
//!
//! A *unit* is the subtree below one prefix, up to a bound. A [`Task`] splits or searches a few
//! units. The `agenda` holds the units of an iteration that have not come back, and a [`Run`]
//! hands them to a [`Crew`] until there are none.

pub(super) mod agenda;
mod iteration;
mod perform;
mod pruning;
mod run;
mod task;

pub(super) use perform::MAX_BOUND;
pub(super) use pruning::Pruning;
pub use run::{Run, RunError};
pub use task::{Crew, Reply, Task, Units, Work, letters, parse_letters};
