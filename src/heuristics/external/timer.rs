//! How long a program has taken over one answer.

use std::time::{Duration, Instant};

use super::fault::Fault;
use crate::search::Cancel;

/// Waiting goes in slices of this length.
const SLICE: Duration = Duration::from_millis(20);
/// How long a program has to finish its answer after a cancellation, or to exit after its input ends.
pub(super) const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Timer<'a> {
    timeout: Duration,
    cancel: &'a Cancel,
    waited: Duration,
}

impl Timer<'_> {
    pub fn new(timeout: Duration, cancel: &Cancel) -> Timer<'_> {
        Timer { timeout, cancel, waited: Duration::ZERO }
    }

    /// Calls `attempt` until it gives something. It may block for the time that it is given.
    pub fn wait<T>(&mut self, mut attempt: impl FnMut(Duration) -> Option<T>) -> Result<T, Fault> {
        loop {
            if self.waited > self.timeout {
                return Err(Fault::Stalled(self.timeout));
            } else if self.waited > GRACE && self.cancel.is_triggered() {
                return Err(Fault::Cancelled);
            }
            let started = Instant::now();
            let result = attempt(SLICE);
            // A slice that takes longer means that this process was suspended, as by Ctrl-Z.
            self.waited += started.elapsed().min(SLICE);
            if let Some(result) = result {
                return Ok(result);
            }
        }
    }
}
