//! Why a search through tasks gave no answer.

use super::checkpoint::CheckpointError;
use crate::solver::answer::SolveError;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// A worker would not do a task, or answered what cannot be so.
    #[error("{0}")]
    Refused(String),
    /// The workers are gone, or gave up on a task.
    #[error("{0}")]
    Lost(String),
}
