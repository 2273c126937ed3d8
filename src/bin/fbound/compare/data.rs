//! A comparison's results as JSON or CSV.

use fbound::analysis::Contender;
use fbound::puzzle::Board;
use fbound::text::Record;
use serde::Serialize;

use super::Format;
use crate::{console, record};

const RUN_COLUMNS: &str = ",name,estimate,peak_memory,table_bytes,table_seconds,weight";
const LENGTH_HEADER: &str =
    "length,name,algorithm,heuristic,boards,estimate,generated,expanded,branching,seconds,weight\n";

/// What a comparison adds to the fields of `solve`.
#[derive(Serialize)]
struct RunFields {
    name: String,
    estimate: Option<serde_json::Number>,
    peak_memory: usize,
    table_bytes: u64,
    table_seconds: f64,
    weight: f64,
}

#[derive(Serialize)]
struct LengthFields {
    length: usize,
    name: String,
    algorithm: &'static str,
    heuristic: String,
    boards: usize,
    estimate: f64,
    generated: f64,
    expanded: f64,
    branching: Option<f64>,
    seconds: f64,
    weight: f64,
}

pub struct Records {
    is_csv: bool,
    runs: record::Records,
    has_printed_lengths: bool,
}

impl Records {
    pub fn new(format: Format, has_costs: bool) -> Records {
        let is_csv = format == Format::Csv;
        Records {
            is_csv,
            runs: record::Records::new(is_csv, has_costs, RUN_COLUMNS),
            has_printed_lengths: false,
        }
    }

    /// Prints the contender's latest run.
    pub fn run(&mut self, name: &str, contender: &Contender, board: &Board, input: &Record) {
        let Some(run) = contender.runs.last() else { return };
        let moves = run
            .answer
            .moves()
            .map(|moves| String::from_iter(moves.iter().map(|direction| direction.letter())));
        let more = RunFields {
            name: self.text(name),
            estimate: run
                .estimate
                .and_then(|figure| record::number(run.answer.costs.value(figure))),
            peak_memory: run.answer.statistics.peak_memory,
            table_bytes: contender.table_bytes,
            table_seconds: contender.table_time.as_secs_f64(),
            weight: contender.weight.unwrap_or(1.0),
        };
        // The field `name` is the contender's.
        let carried = record::Carried::new(input, "board_name");
        self.runs.print(board, &run.answer, moves.as_deref(), more, &carried);
    }

    pub fn by_length(&mut self, name: &str, contender: &Contender) {
        if self.is_csv && !std::mem::replace(&mut self.has_printed_lengths, true) {
            console::print(LENGTH_HEADER);
        }
        for (length, summary) in contender.by_length() {
            let fields = LengthFields {
                length,
                name: self.text(name),
                algorithm: contender.algorithm.name(),
                heuristic: contender.heuristic.to_string(),
                boards: summary.boards,
                estimate: summary.estimate,
                generated: summary.generated,
                expanded: summary.expanded,
                branching: summary.branching,
                seconds: summary.seconds,
                weight: contender.weight.unwrap_or(1.0),
            };
            console::print(&if self.is_csv {
                record::csv_line(fields)
            } else {
                record::json_line(fields)
            });
        }
    }

    fn text(&self, name: &str) -> String {
        if self.is_csv { record::inert(name) } else { name.into() }
    }
}
