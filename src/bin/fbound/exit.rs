//! Exit codes, and the errors that end a run.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use fbound::analysis::AnalysisError;
use fbound::render::figures::counted;
use fbound::solver::SolveError;
use fbound::solver::distributed::{CheckpointError, RunError};

use crate::screen;

/// What a subcommand returns.
pub type Outcome = Result<Exit, Failure>;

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

impl Exit {
    fn code(self) -> i32 {
        match self {
            Exit::Done => 0,
            Exit::No => 1,
            Exit::BadInput => 2,
            Exit::Limit => 3,
            Exit::Io => 4,
            Exit::Interrupted => 130,
        }
    }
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

    /// For heuristics that failed while others went on, if any did. Where their `faults` stand in
    /// the results, and those are on the terminal, they are not told twice.
    pub fn of_heuristics(faults: &[String], are_in_results: bool) -> Option<Failure> {
        let message = match are_in_results && io::stdout().is_terminal() {
            true => format!("{} failed", counted(faults.len() as u64, "heuristic")),
            false => faults.join("\n"),
        };
        (!faults.is_empty()).then(|| Failure::bad_input(message))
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

impl From<CheckpointError> for Failure {
    fn from(error: CheckpointError) -> Failure {
        Failure::new(if error.is_io() { Exit::Io } else { Exit::BadInput }, error)
    }
}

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

/// Ends the process without waiting for output. Every way out leads through here.
pub fn at_once(exit: Exit) -> ! {
    screen::restore();
    std::process::exit(exit.code())
}
