//! Keeps a call in touch with Python while Rust works: Ctrl-C, progress, and callbacks' exceptions.
//!
//! Python handles signals only when its main thread asks it to. So the calling thread *checks in*
//! every few hundredths of a second: between nodes if it does the work itself, or else while it
//! waits for another thread to do it. An exception then cancels the work, and is raised after it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use fbound::front::progress::describe;
use fbound::front::{Exit, Failure, Listener};
use fbound::search::{Cancel, Limits, Progress, locked};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::running::{self, Running};

const BETWEEN_CHECK_INS: Duration = Duration::from_millis(20);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// Where work runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// On the calling thread, with the GIL. Callbacks then see their own thread's state, and do not
    /// queue for the GIL at each node.
    InPython,
    /// On the calling thread, without the GIL: for work that takes less time than starting a thread.
    Here,
    /// On another thread, since the calling one could not check in while it waited for others.
    Apart,
}

/// It serves one call at a time, and none after one that was cancelled.
#[derive(Default)]
pub struct Call {
    pub cancel: Cancel,
    /// Whether a search's bound is on the cost of the moves, and not their number.
    has_costs: bool,
    /// This is never held while Python runs.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    caller: Option<Caller>,
    exception: Option<PyErr>,
    notes: Vec<String>,
    reported_notes: usize,
    task: Option<(String, Option<f64>)>,
    search: Option<Progress>,
}

struct Caller {
    thread: ThreadId,
    on_progress: Option<Arc<Py<PyAny>>>,
    next_check_in: Instant,
    next_report: Instant,
}

/// The fields of Python's `Progress`.
type Report = (String, Option<f64>, Option<f64>, Option<u64>);

impl Call {
    pub fn new(has_costs: bool) -> Arc<Call> {
        Arc::new(Call { has_costs, ..Call::default() })
    }

    /// Connects searches to this.
    pub fn watching(self: &Arc<Call>, limits: Limits) -> Limits {
        let call = self.clone();
        limits.cancel(self.cancel.clone()).progress(move |progress| {
            call.update(|state| state.search = Some(*progress));
        })
    }

    /// Runs `work` as this thread's call. Gives its result and the notes that came of it.
    pub fn during<T>(
        &self,
        py: Python<'_>,
        on_progress: Option<Py<PyAny>>,
        work: impl FnOnce() -> Result<T, Failure>,
    ) -> PyResult<(T, Vec<String>)> {
        let (_running, now) = (Running::new()?, Instant::now());
        locked(&self.state).caller = Some(Caller {
            thread: thread::current().id(),
            on_progress: on_progress.map(Arc::new),
            next_check_in: now + BETWEEN_CHECK_INS,
            next_report: now + BETWEEN_REPORTS,
        });
        let result = work();
        self.report(py, false).unwrap_or_else(|exception| self.fail(exception));
        let State { exception, notes, .. } = std::mem::take(&mut *locked(&self.state));
        exception.map_or_else(|| Ok((result.map_err(raised)?, notes)), Err)
    }

    pub fn run<T: Send>(&self, py: Python<'_>, place: Place, work: impl FnOnce() -> T + Send) -> T {
        match place {
            Place::InPython => work(),
            Place::Here => py.detach(work),
            Place::Apart => py.detach(|| self.wait_for(work)),
        }
    }

    fn wait_for<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let work = Mutex::new(Some(work));
        let run = || locked(&work).take().expect("it runs once")();
        let (sender, receiver) = mpsc::channel();
        let result = thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(run()))).ok()?;
            loop {
                match receiver.recv_timeout(BETWEEN_CHECK_INS) {
                    Err(RecvTimeoutError::Timeout) => self.update(|_| ()),
                    received => return received.ok(),
                }
            }
        });
        // The system has refused a thread.
        result.unwrap_or_else(run)
    }

    /// Ends the work, so that the first such exception is raised.
    pub fn fail(&self, exception: PyErr) {
        self.cancel.trigger();
        let mut state = locked(&self.state);
        if state.exception.is_none() {
            state.exception = Some(exception);
        }
    }

    /// Notes a change and, if this is the calling thread and it is time to, checks in.
    fn update(&self, change: impl FnOnce(&mut State)) {
        let (mut state, now) = (locked(&self.state), Instant::now());
        change(&mut state);
        let Some(caller) = &mut state.caller else { return };
        if now < caller.next_check_in || caller.thread != thread::current().id() {
            return;
        }
        let is_due = now >= caller.next_report;
        caller.next_check_in = now + BETWEEN_CHECK_INS;
        if is_due {
            caller.next_report = now + BETWEEN_REPORTS;
        }
        drop(state);
        Python::try_attach(|py| {
            // Callbacks that are written in C give other threads no turn by themselves.
            py.detach(|| ());
            let checked = py.check_signals().and(running::may_go_on());
            let checked = checked.and_then(|()| self.report(py, is_due));
            checked.unwrap_or_else(|exception| self.fail(exception));
        });
    }

    /// Tells the caller's `progress` of new notes, and perhaps of how far the work has come.
    fn report(&self, py: Python<'_>, tells_how_far: bool) -> PyResult<()> {
        let mut state = locked(&self.state);
        let on_progress = state.caller.as_ref().and_then(|caller| caller.on_progress.clone());
        let Some(on_progress) = on_progress.filter(|_| state.exception.is_none()) else {
            return Ok(());
        };
        let notes = state.notes[state.reported_notes..].iter();
        let mut reports = Vec::from_iter(notes.map(|note| (note.clone(), None, None, None)));
        state.reported_notes = state.notes.len();
        reports.extend(tells_how_far.then(|| self.how_far(&state)).flatten());
        drop(state);
        reports.into_iter().try_for_each(|report| on_progress.call1(py, report).map(drop))
    }

    fn how_far(&self, state: &State) -> Option<Report> {
        if let Some((label, share)) = &state.task {
            return Some((label.clone(), *share, None, None));
        }
        let search = state.search.as_ref()?;
        let message = describe(search, None, self.has_costs);
        Some((message, None, Some(search.lower_bound), Some(search.statistics.generated)))
    }
}

impl Listener for Call {
    fn note(&self, text: &str) {
        let text = text.strip_prefix("note: ").unwrap_or(text);
        self.update(|state| state.notes.push(text.into()));
    }

    fn task(&self, label: &str, share: Option<f64>) {
        self.update(|state| state.task = Some((label.into(), share)));
    }

    fn end_task(&self) {
        self.update(|state| state.task = None);
    }
}

pub fn raised(Failure { exit, message }: Failure) -> PyErr {
    match exit {
        Exit::BadInput => PyValueError::new_err(message),
        Exit::Io => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}
