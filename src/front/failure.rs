//! The ways in which a command ends, and the errors that end it.

use std::fmt::Display;
use std::io;

use crate::analysis::AnalysisError;
use crate::solver::SolveError;
#[cfg(feature = "cli")]
use crate::solver::distributed::{CheckpointError, RunError};
use crate::text::ReadError;

/// Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done,
    Limit,
    No,
    BadInput,
    Io,
    Interrupted,
}

#[derive(Debug)]
pub struct Failure {
    pub exit: Exit,
    pub message: String,
}

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Failure {
        Failure { exit, message: message.to_string() }
    }

    pub fn bad_input(message: impl Display) -> Failure {
        Failure::new(Exit::BadInput, message)
    }

    /// `action` reads on from "cannot".
    pub fn io(action: impl Display, error: &io::Error) -> Failure {
        Failure::new(Exit::Io, format_args!("cannot {action}: {error}"))
    }

    /// Says where it happened.
    pub fn at(self, place: impl Display) -> Failure {
        Failure::new(self.exit, format_args!("{place}: {}", self.message))
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Failure {
        let exit = match error {
            SolveError::Cancelled => Exit::Interrupted,
            SolveError::OutOfMemory => Exit::Limit,
            SolveError::WrongSolution => Exit::Io,
            _ => Exit::BadInput,
        };
        Failure::new(exit, error)
    }
}

#[cfg(feature = "cli")]
impl From<CheckpointError> for Failure {
    fn from(error: CheckpointError) -> Failure {
        Failure::new(if error.is_io() { Exit::Io } else { Exit::BadInput }, error)
    }
}

#[cfg(feature = "cli")]
impl From<RunError> for Failure {
    fn from(error: RunError) -> Failure {
        match error {
            RunError::Solve(error) => error.into(),
            RunError::Checkpoint(error) => error.into(),
            RunError::Lost(_) => Failure::new(Exit::Io, error),
            _ => Failure::bad_input(error),
        }
    }
}

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Failure {
        match error {
            AnalysisError::Solve(error) => error.into(),
            AnalysisError::DepthNotReached { .. } => Failure::new(Exit::Limit, error),
            _ => Failure::bad_input(error),
        }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Failure {
        Failure::new(if error.is_io() { Exit::Io } else { Exit::BadInput }, error)
    }
}
