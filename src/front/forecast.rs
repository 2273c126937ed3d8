//! A board's forecast, in words and as a record. An unsolvable board has none.

use serde::Serialize;
use serde_json::Value;

use super::record::{self, Carried, Joined};
use crate::puzzle::{Board, Goal};
use crate::render::{answer, figures, forecast};
use crate::solver::Forecast;

pub fn text(board: &Board, goal: &Goal, forecast: Option<&Forecast>, bound: Option<u32>) -> String {
    let body = match forecast {
        Some(forecast) => forecast::text(forecast, bound),
        None => format!("Unsolvable. {}\n", answer::why_unsolvable(board, goal)),
    };
    format!("{}\n{body}", figures::puzzle(board.shape(), goal))
}

pub fn record(board: &Board, forecast: Option<&Forecast>, carried: &Carried) -> String {
    record::json_line(Joined { first: Fields::new(board, forecast), second: carried })
}

#[derive(Serialize)]
struct Fields {
    board: Vec<record::Written>,
    rows: usize,
    cols: usize,
    solvable: bool,
    length_low: Option<u32>,
    length_high: Option<u32>,
    /// A whole number, unless 64 bits cannot hold it.
    generated: Option<Value>,
    seconds: Option<f64>,
    heuristic: Option<String>,
    bytes_to_build: Option<u64>,
    seconds_to_build: Option<f64>,
}

impl Fields {
    fn new(board: &Board, forecast: Option<&Forecast>) -> Fields {
        let count = |nodes: f64| match nodes < u64::MAX as f64 {
            true => Value::from(nodes as u64),
            false => Value::from(nodes),
        };
        Fields {
            board: record::tiles(board),
            rows: board.shape().rows(),
            cols: board.shape().cols(),
            solvable: forecast.is_some(),
            length_low: forecast.map(|forecast| forecast.length_low),
            length_high: forecast.map(|forecast| forecast.length_high),
            generated: forecast.map(|forecast| count(forecast.generated)),
            seconds: forecast.map(|forecast| forecast.seconds),
            heuristic: forecast.map(|forecast| forecast.heuristic.to_string()),
            bytes_to_build: forecast.map(|forecast| forecast.bytes_to_build),
            seconds_to_build: forecast.map(|forecast| forecast.seconds_to_build),
        }
    }
}
