//! Tells the user what happens to tables.

use std::sync::Once;

use fbound::tables::{ByteSize, Event};

use crate::{console, progress};

pub fn show(event: &Event<'_>) {
    match *event {
        Event::Building { name, bytes, path, .. } => {
            let size = bytes.map_or(String::new(), |bytes| format!(" ({})", ByteSize(bytes)));
            let place = match path.and_then(|path| path.parent()) {
                Some(folder) => format!("once, for {}", folder.display()),
                None => "in memory".to_owned(),
            };
            console::note(format_args!("Building table {name}{size} {place}"));
            progress::task(name, 0.0);
        }
        Event::Progress { name, share, .. } => progress::task(name, share),
        Event::Built { .. } => progress::end_task(),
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
