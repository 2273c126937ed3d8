//! Tells the user how tables and searches are getting on.

use std::path::Path;
use std::sync::Mutex;

use crate::render::figures::{cost, counted, grouped, rough_time};
use crate::render::forecast::lengths;
use crate::search::{Progress, locked};
use crate::solver::Forecast;
use crate::tables::{ByteSize, Event};

/// A front end's way to reach its user while work goes on. Any thread may call it.
pub trait Listener: Sync {
    /// Says something once.
    fn note(&self, text: &str);
    /// Shows a job other than a search, with the share that is done if that is known.
    fn task(&self, label: &str, share: Option<f64>);
    fn end_task(&self);
}

/// Puts the events of one solver's tables into words.
#[derive(Default)]
pub struct TableNews(Mutex<Option<Series>>);

/// The builds of a pool, which get one notice and one bar.
struct Series {
    label: String,
    bytes: u64,
    /// Those of the tables before the one that is being built, and of that one.
    built_bytes: u64,
    building_bytes: u64,
}

impl TableNews {
    pub fn tell(&self, event: &Event<'_>, listener: &dyn Listener) {
        let mut series = locked(&self.0);
        match (event, &mut *series) {
            (&Event::Upcoming { heuristic, tables, bytes, folder, .. }, _) => {
                let (count, size) = (counted(tables as u64, "table"), ByteSize(bytes));
                listener.note(&format!(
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
                listener.task(&series.label, Some((done / series.bytes as f64).min(1.0)));
            }
            (Event::Built { .. }, Some(series)) => series.built_bytes += series.building_bytes,
            (Event::Built { .. } | Event::Over { .. }, _) => {
                *series = None;
                listener.end_task();
            }
            _ => tell_of_one(event, listener),
        }
    }
}

fn place(folder: Option<&Path>) -> String {
    folder.map_or("in memory".to_owned(), |folder| format!("once, for {}", folder.display()))
}

fn tell_of_one(event: &Event<'_>, listener: &dyn Listener) {
    match *event {
        Event::Building { name, bytes, path, .. } => {
            let size = bytes.map_or(String::new(), |bytes| format!(" ({})", ByteSize(bytes)));
            let place = place(path.and_then(Path::parent));
            listener.note(&format!("Building table {name}{size} {place}"));
            listener.task(name, Some(0.0));
        }
        Event::Progress { name, share, .. } => listener.task(name, Some(share)),
        Event::Loading { heuristic, .. } => {
            listener.task(&format!("loading the tables for {heuristic}"), None);
        }
        Event::Waiting { name, .. } => {
            listener.note(&format!("Waiting for another process to build table {name}"));
        }
        Event::Damaged { path, damage, .. } => {
            listener.note(&format!("Not using {}: {damage}. It will be rebuilt.", path.display()));
        }
        Event::NotSaved { path, error, .. } => {
            listener
                .note(&format!("Cannot save {}: {error}. Using it from memory.", path.display()));
        }
        _ => {}
    }
}

/// How far a search has come, in a line.
pub fn describe(progress: &Progress, forecast: Option<&Forecast>, has_costs: bool) -> String {
    let Progress { lower_bound, statistics, share, .. } = *progress;
    let bound = cost(lower_bound);
    let least = match has_costs {
        true => format!("a cost of at least {bound}"),
        false => format!("at least {bound} moves"),
    };
    let mut text = forecast.map_or(least, |forecast| {
        lengths(forecast.length_low.max(lower_bound as u32), forecast.length_high)
    });
    if let Some(seconds) = forecast.and_then(|forecast| forecast.seconds_left(progress)) {
        text += &format!(", about {} to go", rough_time(seconds.max(1.0)));
    }
    if let Some(share) = share {
        text += &format!("; {}% of bound {bound}", (share * 100.0).min(99.0) as u32);
    }
    let time = rough_time(statistics.elapsed.as_secs_f64());
    format!("{text}; {} nodes in {time}", grouped(statistics.generated))
}
