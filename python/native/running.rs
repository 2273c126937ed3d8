//! Counts the calls that are running, against two ways in which callbacks could crash Python.
//!
//! A callback that calls fbound again uses more of the stack than Python's limit on recursion
//! allows for. And an interpreter that ends kills each daemon thread where it stands, which Rust's
//! frames below a callback do not survive.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRecursionError, PySystemExit};
use pyo3::prelude::*;

const MAX_NESTING: usize = 32;
/// A callback that is stuck must not keep the process alive.
const MAX_WAIT: Duration = Duration::from_secs(2);

static CALLS: AtomicUsize = AtomicUsize::new(0);
/// The thread that is ending the interpreter. Its own last calls may still run.
static ENDING: OnceLock<ThreadId> = OnceLock::new();

thread_local! {
    static NESTING: Cell<usize> = const { Cell::new(0) };
}

/// A call, until this is dropped.
pub struct Running(());

impl Running {
    pub fn new() -> PyResult<Running> {
        may_go_on()?;
        if NESTING.get() == MAX_NESTING {
            let message =
                format!("calls of fbound from its own callbacks nest at most {MAX_NESTING} deep");
            return Err(PyRecursionError::new_err(message));
        }
        NESTING.set(NESTING.get() + 1);
        CALLS.fetch_add(1, SeqCst);
        Ok(Running(()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        NESTING.set(NESTING.get() - 1);
        CALLS.fetch_sub(1, SeqCst);
    }
}

/// `SystemExit` ends a thread without a word.
pub fn may_go_on() -> PyResult<()> {
    match ENDING.get() {
        Some(&ending) if ending != thread::current().id() => Err(PySystemExit::new_err(())),
        _ => Ok(()),
    }
}

/// Ends the calls of daemon threads, and waits for them; for `atexit`.
#[pyfunction]
pub fn end_all(py: Python<'_>) {
    ENDING.get_or_init(|| thread::current().id());
    let deadline = Instant::now() + MAX_WAIT;
    while CALLS.load(SeqCst) > NESTING.get() && Instant::now() < deadline {
        py.detach(|| thread::sleep(Duration::from_millis(5)));
    }
}
