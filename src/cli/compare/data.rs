//! Prints a comparison's records as JSON or CSV.

use crate::analysis::Contender;
use crate::puzzle::Board;

use super::args::Format;
use crate::cli::console;
use crate::cli::record;
use crate::front::compare::records;
use crate::front::record::{Carried, json_line};

const RUN_COLUMNS: &str = ",name,estimate,peak_memory,table_bytes,table_seconds,weight,error";
const LENGTH_HEADER: &str = "length,name,algorithm,heuristic,boards,estimate,generated,expanded,branching,\
    seconds,weight,stopped,median_generated,median_expanded,median_seconds,error\n";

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
        records::latest_run(name, contender, |ending, mut more| {
            if self.is_csv {
                for_csv(&mut more.name, &mut more.error);
            }
            self.runs.print(board, ending, more, input);
        });
    }

    pub fn by_depth(&mut self, name: &str, contender: &Contender) {
        if self.is_csv && !std::mem::replace(&mut self.has_printed_lengths, true) {
            console::print(LENGTH_HEADER);
        }
        for mut fields in records::by_depth(name, contender) {
            if self.is_csv {
                for_csv(&mut fields.name, &mut fields.error);
            }
            console::print(&if self.is_csv { record::csv_line(fields) } else { json_line(fields) });
        }
    }
}

/// CSV has the column `error` even where it is empty.
fn for_csv(name: &mut String, error: &mut Option<String>) {
    *name = record::inert(name);
    *error = Some(record::inert(error.as_deref().unwrap_or_default()));
}
