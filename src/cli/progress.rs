//! The line on a terminal that shows how long builds and searches are getting on.

use std::io::IsTerminal;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::front::progress::describe;
use crate::search::{Progress, locked};
use crate::solver::Forecast;
use indicatif::{ProgressBar, ProgressStyle};

/// Work that is over sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(400);
/// A search that has not reported for this long is taken to be over.
const STALE_AFTER: Duration = Duration::from_millis(400);
const STEPS: u64 = 1000;

static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| std::io::stderr().is_terminal());
static LINE: Mutex<Line> = Mutex::new(Line {
    task: None,
    search: None,
    boards: Vec::new(),
    bar: None,
    has_costs: false,
    is_closed: false,
});

struct Line {
    /// A job other than a search: its label, the share that is done if that is known, and its start.
    task: Option<(String, Option<f64>, Instant)>,
    /// The longest running search, and when it was last heard of.
    search: Option<(Progress, Instant)>,
    /// The boards that are being solved, by the thread of each, and their forecasts.
    boards: Vec<(ThreadId, Option<Forecast>)>,
    bar: Option<ProgressBar>,
    /// Whether a search's bound is on the cost of the moves, and not their number.
    has_costs: bool,
    is_closed: bool,
}

fn line() -> MutexGuard<'static, Line> {
    locked(&LINE)
}

/// Shows a bar, or a spinner if there is no `share`, until [`end_task`].
pub fn task(label: &str, share: impl Into<Option<f64>>) {
    let mut line = line();
    let started = line.task.as_ref().map_or_else(Instant::now, |task| task.2);
    line.task = Some((label.to_owned(), share.into(), started));
}

pub fn speak_of_costs(has_costs: bool) {
    line().has_costs = has_costs;
}

pub fn end_task() {
    line().task = None;
}

/// A board that this thread is solving, until this is dropped.
pub struct BoardInHand(ThreadId);

impl BoardInHand {
    /// `None` if there is no line to show anything on.
    pub fn new() -> Option<BoardInHand> {
        let thread = IS_TERMINAL.then(|| thread::current().id())?;
        line().boards.push((thread, None));
        Some(BoardInHand(thread))
    }

    pub fn expect(&self, forecast: Forecast) {
        if let Some((_, expected)) = line().boards.iter_mut().find(|board| board.0 == self.0) {
            *expected = Some(forecast);
        }
    }
}

impl Drop for BoardInHand {
    fn drop(&mut self) {
        line().boards.retain(|board| board.0 != self.0);
    }
}

pub fn on_search(progress: &Progress) {
    if *IS_TERMINAL && progress.statistics.elapsed >= DELAY {
        let mut line = line();
        let outlasts = |(other, heard): &(Progress, Instant)| {
            other.statistics.elapsed <= progress.statistics.elapsed
                || heard.elapsed() > STALE_AFTER / 4
        };
        if line.search.as_ref().is_none_or(outlasts) {
            line.search = Some((*progress, Instant::now()));
        }
    }
}

pub fn draw() {
    let mut line = line();
    let (message, share) = match (&line.task, &line.search) {
        _ if line.is_closed || !*IS_TERMINAL => return,
        (Some((label, share, started)), _) if started.elapsed() >= DELAY => (label.clone(), *share),
        (_, Some((progress, heard))) if heard.elapsed() < STALE_AFTER => {
            // A report does not say which board it is about.
            let forecast = if let [(_, only)] = &line.boards[..] { only.as_ref() } else { None };
            (describe(progress, forecast, line.has_costs), None)
        }
        _ => return line.hide(),
    };
    let template = share.map_or("{spinner} {wide_msg}", |_| "{bar:24} {percent:>3}% {wide_msg}");
    let bar = line.bar.get_or_insert_with(|| ProgressBar::new(STEPS));
    bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
    bar.set_message(message);
    bar.set_position((share.unwrap_or(0.0) * STEPS as f64) as u64);
    bar.tick();
}

impl Line {
    fn hide(&mut self) {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
    }
}

/// Runs `write` with the line cleared. The next tick draws it again.
pub fn out_of_the_way<T>(write: impl FnOnce() -> T) -> T {
    if !*IS_TERMINAL {
        return write();
    }
    let mut line = line();
    line.hide();
    write()
}

pub fn close() {
    let mut line = line();
    line.is_closed = true;
    line.hide();
}
