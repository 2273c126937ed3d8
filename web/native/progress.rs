//! Tells the worker how a job is getting on.

use std::cell::Cell;
use std::time::Duration;

use fbound::front::Listener;
use fbound::front::progress::describe;
use fbound::search::Limits;
use fbound::solver::Options;
use fbound::tables::Event;
use wasm_bindgen::prelude::*;
use web_time::Instant;

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    fn report(message: &str, share: Option<f64>);
}

thread_local! {
    static LAST_REPORT: Cell<Instant> = Cell::new(Instant::now());
}

fn tell(message: impl FnOnce() -> String, share: Option<f64>) {
    if LAST_REPORT.get().elapsed() >= BETWEEN_REPORTS {
        LAST_REPORT.set(Instant::now());
        report(&message(), share);
    }
}

/// Has these options' tables report.
pub fn of_tables(options: Options) -> Options {
    options.on_table_event(|event| {
        if let Event::Progress { share, .. } = event {
            tell(|| "building a table that speeds the search".into(), Some(*share));
        }
    })
}

pub fn of_searches(limits: Limits) -> Limits {
    limits.progress(|progress| tell(|| describe(progress, None, false), None))
}

pub struct Worker;

impl Listener for Worker {
    fn note(&self, _: &str) {}

    fn task(&self, label: &str, share: Option<f64>) {
        tell(|| label.into(), share);
    }

    fn end_task(&self) {}
}
