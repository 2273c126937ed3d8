//! The ways in which a heuristic's program can fail.

use std::process::ExitStatus;
use std::time::Duration;

/// Each message completes a sentence that begins with the command.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("ended without an answer ({0}); it must go on answering until its input ends")]
    Ended(ExitStatus),
    #[error("closed its input or output; it must go on answering until its input ends")]
    Closed,
    #[error(
        "gave no answer in {0:?}; it must print a line for each board and flush it. \
         If it is only slow, raise --exec-timeout"
    )]
    Stalled(Duration),
    #[error("was interrupted")]
    Cancelled,
    #[error(
        "printed {0:?}, which is not a number from 0 to a billion; \
         anything else belongs on standard error"
    )]
    Nonsense(String),
    #[error("printed more than one line; anything but the estimate belongs on standard error")]
    Surplus,
}
