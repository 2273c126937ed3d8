//! Exit codes, and the way out of the process.

use std::io::{self, IsTerminal};

use crate::cli::screen;
pub use crate::front::{Exit, Failure};
use crate::render::figures::counted;

/// What a subcommand returns.
pub type Outcome = Result<Exit, Failure>;

/// For heuristics that failed while others went on, if any did. Where their `faults` stand in
/// the results, and those are on the terminal, they are not told twice.
pub fn failure_of_heuristics(faults: &[String], are_in_results: bool) -> Option<Failure> {
    let message = match are_in_results && io::stdout().is_terminal() {
        true => format!("{} failed", counted(faults.len() as u64, "heuristic")),
        false => faults.join("\n"),
    };
    (!faults.is_empty()).then(|| Failure::bad_input(message))
}

/// Ends the process without waiting for output. Every way out leads through here.
pub fn at_once(exit: Exit) -> ! {
    screen::restore();
    std::process::exit(match exit {
        Exit::Done => 0,
        Exit::No => 1,
        Exit::BadInput => 2,
        Exit::Limit => 3,
        Exit::Io => 4,
        Exit::Interrupted => 130,
    })
}
