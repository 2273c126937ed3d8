//! A comparison's results as JSON or CSV.

use fbound::analysis::Contender;
use fbound::puzzle::Board;
use serde::Serialize;

use super::args::Format;
use crate::console;
use crate::record::{self, Carried, Ending};

const RUN_COLUMNS: &str = ",name,estimate,peak_memory,table_bytes,table_seconds,weight,error";
const LENGTH_HEADER: &str = "length,name,algorithm,heuristic,boards,estimate,generated,expanded,branching,\
    seconds,weight,stopped,median_generated,median_expanded,median_seconds,error\n";

/// What a comparison adds to the fields of `solve`.
#[derive(Serialize)]
struct RunFields {
    name: String,
    estimate: Option<serde_json::Number>,
    peak_memory: usize,
    table_bytes: u64,
    table_seconds: f64,
    weight: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// A contender that failed has one record, with no figures.
#[derive(Serialize)]
struct LengthFields {
    length: Option<usize>,
    name: String,
    algorithm: &'static str,
    heuristic: String,
    boards: usize,
    estimate: Option<f64>,
    generated: Option<f64>,
    expanded: Option<f64>,
    branching: Option<f64>,
    seconds: Option<f64>,
    weight: f64,
    stopped: usize,
    median_generated: Option<f64>,
    median_expanded: Option<f64>,
    median_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub struct Records {
    is_csv: bool,
    runs: record::Records,
    has_printed_lengths: bool,
}

impl Records {
    /// `inputs` is what the input says of the boards.
    pub fn new(format: Format, has_costs: bool, inputs: &[Carried]) -> Records {
        let is_csv = format == Format::Csv;
        let mut runs = record::Records::new(is_csv, has_costs, RUN_COLUMNS);
        inputs.iter().for_each(|input| runs.expect(input));
        Records { is_csv, runs, has_printed_lengths: false }
    }

    /// Prints the contender's latest run, or its failure.
    pub fn run(&mut self, name: &str, contender: &Contender, board: &Board, input: &Carried) {
        let run = contender.runs.last().filter(|_| contender.failure.is_none());
        let moves = run.and_then(|run| run.answer.moves());
        let moves = moves.map(|moves| String::from_iter(moves.iter().map(|it| it.letter())));
        let more = RunFields {
            name: self.text(name),
            estimate: run.and_then(|run| record::number(run.answer.costs.value(run.estimate?))),
            peak_memory: run.map_or(0, |run| run.answer.statistics.peak_memory),
            table_bytes: contender.table_bytes,
            table_seconds: contender.table_time.as_secs_f64(),
            weight: contender.weight.unwrap_or(1.0),
            error: self.error(contender),
        };
        let ending = match run {
            Some(run) => Ending::Answer(&run.answer, moves.as_deref()),
            None => Ending::Failure(contender.algorithm, &contender.heuristic),
        };
        self.runs.print(board, ending, more, input);
    }

    pub fn by_depth(&mut self, name: &str, contender: &Contender) {
        if self.is_csv && !std::mem::replace(&mut self.has_printed_lengths, true) {
            console::print(LENGTH_HEADER);
        }
        let (with_stopped, mut only_solved) = (contender.by_depth(), contender.clone());
        only_solved.runs.retain(|run| run.length().is_some());
        let groups = match contender.failure {
            Some(_) => vec![None],
            None => only_solved.by_depth().into_iter().map(Some).collect(),
        };
        for (length, solved) in groups.into_iter().map(Option::unzip) {
            let all = length.map(|length| with_stopped[&length]);
            let fields = LengthFields {
                length,
                name: self.text(name),
                algorithm: contender.algorithm.name(),
                heuristic: contender.heuristic.to_string(),
                boards: solved.map_or(0, |it| it.boards),
                estimate: solved.map(|it| it.estimate),
                generated: solved.map(|it| it.generated),
                expanded: solved.map(|it| it.expanded),
                branching: solved.and_then(|it| it.branching),
                seconds: solved.map(|it| it.seconds),
                weight: contender.weight.unwrap_or(1.0),
                stopped: all.map_or(0, |it| it.boards - it.solved),
                median_generated: solved.map(|it| it.median_generated.value),
                median_expanded: solved.map(|it| it.median_expanded.value),
                median_seconds: solved.map(|it| it.median_seconds.value),
                error: self.error(contender),
            };
            let line =
                if self.is_csv { record::csv_line(fields) } else { record::json_line(fields) };
            console::print(&line);
        }
    }

    /// CSV has the column even where it is empty.
    fn error(&self, contender: &Contender) -> Option<String> {
        let error = contender.failure.as_ref().map(|error| self.text(&error.to_string()));
        error.or(self.is_csv.then(String::new))
    }

    fn text(&self, name: &str) -> String {
        if self.is_csv { record::inert(name) } else { name.into() }
    }
}
