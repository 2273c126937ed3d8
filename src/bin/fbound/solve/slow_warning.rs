//! Tells the user early when a board may never be solved optimally.

use std::sync::Once;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use fbound::puzzle::Board;
use fbound::render::answer::ALWAYS_QUICK_CELLS;
use fbound::search::threads;

use crate::console;
use crate::input::Place;

/// Runs `solve`. If that takes long on a big board, says so, once in a run.
pub fn around<T>(board: &Board, place: &Place, solve: impl FnOnce() -> T) -> T {
    static WARNING: Once = Once::new();
    let (delay, outlook) = match board.shape().area() {
        ..=ALWAYS_QUICK_CELLS => return solve(),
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
            if ended.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                WARNING.call_once(warn);
            }
        });
        solve()
    })
}
