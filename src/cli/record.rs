//! Prints boards' results as JSON or CSV.

use serde::Serialize;
use serde_json::Value;

use crate::cli::console;
use crate::front::record::Carried;
use crate::front::solve::{self, Costs, Ending, Fields};
use crate::puzzle::Board;

const CSV_HEADER: &str = "board,rows,cols,status,length,moves,optimal,lower_bound,algorithm,heuristic,generated,expanded,seconds";

/// Prints results: the fields that all have, then a command's own, the costs, and those of the input.
pub struct Records {
    is_csv: bool,
    has_costs: bool,
    /// The command's own columns, each after a comma.
    more_columns: &'static str,
    /// The input's fields that the header has.
    carried_columns: Vec<&'static str>,
    has_header: bool,
    has_left_out: bool,
}

impl Records {
    pub fn new(is_csv: bool, has_costs: bool, more_columns: &'static str) -> Records {
        let (carried_columns, has_header, has_left_out) = Default::default();
        Records { is_csv, has_costs, more_columns, carried_columns, has_header, has_left_out }
    }

    /// Before the first record: makes columns for these fields.
    pub fn expect(&mut self, carried: &Carried) {
        for (key, _) in &carried.0 {
            if !self.carried_columns.contains(key) {
                self.carried_columns.push(key);
            }
        }
    }

    pub fn print(
        &mut self,
        board: &Board,
        ending: Ending<'_>,
        more: impl Serialize,
        carried: &Carried,
    ) {
        if !self.is_csv {
            return console::print(&solve::record(board, ending, more, self.has_costs, carried));
        }
        if !std::mem::replace(&mut self.has_header, true) {
            self.expect(carried);
            let last = String::from_iter(self.carried_columns.iter().map(|it| format!(",{it}")));
            let costs = if self.has_costs { ",cost,cost_bound" } else { "" };
            console::print(&format!("{CSV_HEADER}{}{costs}{last}\n", self.more_columns));
        }
        let columns = &self.carried_columns;
        let fields = Fields::new(board.to_string().replace('/', " "), board, ending);
        let last = Vec::from_iter(columns.iter().map(|column| csv_field(carried, column)));
        console::print(&csv_line((fields, more, Costs::new(ending, self.has_costs), last)));
        if let Some((key, _)) = carried.0.iter().find(|(key, _)| !columns.contains(key))
            && !std::mem::replace(&mut self.has_left_out, true)
        {
            console::note(format_args!(
                "note: the first board had no {key}, so there is no column for it; --format json keeps it"
            ));
        }
    }
}

fn csv_field(carried: &Carried, column: &str) -> String {
    match carried.0.iter().find(|(key, _)| *key == column) {
        Some((_, Value::String(text))) => inert(text),
        Some((_, Value::Array(tiles))) => {
            Vec::from_iter(tiles.iter().map(Value::to_string)).join(" ")
        }
        other => other.map_or(String::new(), |(_, number)| number.to_string()),
    }
}

/// A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first.
pub fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

pub fn csv_line(fields: impl Serialize) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.has_headers(false).buffer_capacity(256).from_writer(Vec::new());
    writer.serialize(fields).expect("plain data");
    String::from_utf8(writer.into_inner().expect("a vector takes all"))
        .expect("all fields are text")
}
