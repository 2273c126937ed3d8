//! A forecast, in words.

use super::figures::{self, rough_count, rough_time};
use crate::puzzle::Metric;
use crate::solver::Forecast;
use crate::tables::ByteSize;

/// A few lines. `bound` is that of the iteration which was asked about, if one was.
pub fn text(forecast: &Forecast, bound: Option<u32>) -> String {
    let Forecast { generated, seconds, heuristic, bytes_to_build, seconds_to_build, .. } = forecast;
    let subject = bound.map_or("Search".into(), |bound| format!("Bound {bound}"));
    let (nodes, time) = (rough_count(*generated), rough_time(*seconds));
    let noun = if *generated == 1.0 { "node" } else { "nodes" };
    let mut text = format!(
        "Length: {}\n{subject}: about {nodes} {noun} in {time}, with {heuristic}\n",
        lengths(forecast.length_low, forecast.length_high)
    );
    if *bytes_to_build > 0 {
        let (size, time) = (ByteSize(*bytes_to_build), rough_time(*seconds_to_build));
        text += &format!("Tables: {size} to build first, once, in about {time}\n");
    }
    text
}

/// `31 moves`, `96 to 104 moves`.
pub fn lengths(low: u32, high: u32) -> String {
    let most = figures::moves(Metric::Single, high as usize);
    if low < high { format!("{low} to {most}") } else { most }
}
