//! Tells the user early when a board may never be solved optimally.

use std::sync::Once;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use fbound::puzzle::Board;
use fbound::search::threads;

use crate::console;
use crate::input::Place;

/// Up to this size, every board is solved in seconds.
pub const WITHIN_REACH: usize = 16;

/// Runs `solve`. If that takes long on a big board, says so, once in a run.
pub fn warning_if_slow<T>((board, place): (&Board, &Place), solve: impl FnOnce() -> T) -> T {
    static WARNING: Once = Once::new();
    let (patience, outlook) = match board.shape().area() {
        ..=WITHIN_REACH => return solve(),
        ..=25 => (Duration::from_secs(3), "may take from minutes to hours"),
        _ => (Duration::from_millis(500), "is out of reach, unless it is only lightly scrambled"),
    };
    if WARNING.is_completed() {
        return solve();
    }
    let warn = || {
        console::note(format_args!(
            "{place}: solving a {} board optimally {outlook}. --approximate finds a short solution at once.",
            board.shape()
        ))
    };
    threads::with_helpers(|helpers| {
        let (_solving, ended) = channel::<()>();
        // Without a thread there is only no warning.
        let _ = helpers.start(move || {
            if ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
                WARNING.call_once(warn);
            }
        });
        solve()
    })
}
