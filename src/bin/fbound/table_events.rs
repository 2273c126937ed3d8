//! Tells the user what happens to tables.

use std::path::Path;
use std::sync::{Mutex, Once};

use fbound::render::figures::counted;
use fbound::search::locked;
use fbound::tables::{ByteSize, Event};

use crate::{console, progress};

/// The builds of a pool, which get one notice and one bar.
struct Series {
    label: String,
    bytes: u64,
    /// Those of the tables before the one that is being built, and of that one.
    built_bytes: u64,
    building_bytes: u64,
}

pub fn show(event: &Event<'_>) {
    static SERIES: Mutex<Option<Series>> = Mutex::new(None);
    let mut series = locked(&SERIES);
    match (event, &mut *series) {
        (&Event::Upcoming { heuristic, tables, bytes, folder, .. }, _) => {
            let (count, size) = (counted(tables as u64, "table"), ByteSize(bytes));
            console::note(format_args!(
                "Building {count} for {heuristic} ({size}) {}. A lower --memory-limit keeps \
                 auto to smaller tables.",
                place(folder)
            ));
            let label = format!("tables for {heuristic}");
            *series = Some(Series { label, bytes, built_bytes: 0, building_bytes: 0 });
        }
        (&Event::Building { bytes: Some(bytes), .. }, Some(series)) => {
            series.building_bytes = bytes
        }
        (&Event::Progress { share, .. }, Some(series)) => {
            let done = series.built_bytes as f64 + share * series.building_bytes as f64;
            progress::task(&series.label, (done / series.bytes as f64).min(1.0));
        }
        (Event::Built { .. }, Some(series)) => series.built_bytes += series.building_bytes,
        (Event::Built { .. } | Event::Over { .. }, _) => {
            *series = None;
            progress::end_task();
        }
        _ => show_one(event),
    }
}

fn place(folder: Option<&Path>) -> String {
    folder.map_or("in memory".to_owned(), |folder| format!("once, for {}", folder.display()))
}

fn show_one(event: &Event<'_>) {
    match *event {
        Event::Building { name, bytes, path, .. } => {
            let size = bytes.map_or(String::new(), |bytes| format!(" ({})", ByteSize(bytes)));
            let place = place(path.and_then(Path::parent));
            console::note(format_args!("Building table {name}{size} {place}"));
            progress::task(name, 0.0);
        }
        Event::Progress { name, share, .. } => progress::task(name, share),
        Event::Loading { heuristic, .. } => {
            progress::task(&format!("loading the tables for {heuristic}"), None);
        }
        Event::Waiting { name, .. } => {
            console::note(format_args!("Waiting for another process to build table {name}"));
        }
        Event::Damaged { path, damage, .. } => {
            console::note(format_args!(
                "Not using {}: {damage}. It will be rebuilt.",
                path.display()
            ));
        }
        Event::NotSaved { path, error, .. } => {
            console::note(format_args!(
                "Cannot save {}: {error}. Using it from memory.",
                path.display()
            ));
        }
        _ => {}
    }
}

/// As [`show`], for tables that are made ready whatever the time limit.
pub fn show_off_the_clock(event: &Event<'_>) {
    static NOTICE: Once = Once::new();
    if matches!(event, Event::Building { .. } | Event::Waiting { .. }) {
        NOTICE.call_once(|| {
            console::note(
                "note: building the tables for --heuristic does not count towards --time-limit",
            )
        });
    }
    show(event);
}
