//! One board's result as JSON or CSV.

use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, Name, Tile};
use fbound::solver::{Algorithm, Answer, Status};
use serde::{Serialize, Serializer};
use serde_json::{Number, Value, json};

use crate::console;
use crate::input::Place;

const CSV_HEADER: &str = "board,rows,cols,status,length,moves,optimal,lower_bound,algorithm,heuristic,generated,expanded,seconds";

/// `B` is the tiles: a list in JSON, and one field with spaces in CSV.
#[derive(Serialize)]
struct Fields<'a, B> {
    board: B,
    rows: usize,
    cols: usize,
    status: &'static str,
    length: Option<usize>,
    moves: Option<&'a str>,
    optimal: bool,
    lower_bound: Option<u32>,
    algorithm: &'static str,
    heuristic: String,
    generated: u64,
    expanded: u64,
    seconds: f64,
}

/// How the work on a board ended.
#[derive(Clone, Copy)]
pub enum Ending<'a> {
    /// With the solution, if there is one, in the user's notation.
    Answer(&'a Answer, Option<&'a str>),
    Failure(Algorithm, &'a HeuristicSpec),
}

impl<'a, B> Fields<'a, B> {
    fn new(listed: B, board: &Board, ending: Ending<'a>) -> Fields<'a, B> {
        let (answer, moves, algorithm, heuristic) = match ending {
            Ending::Answer(it, moves) => (Some(it), moves, it.algorithm, &it.heuristic),
            Ending::Failure(algorithm, heuristic) => (None, None, algorithm, heuristic),
        };
        let work = answer.map(|answer| answer.statistics).unwrap_or_default();
        Fields {
            board: listed,
            rows: board.shape().rows(),
            cols: board.shape().cols(),
            status: match answer.map(|answer| &answer.status) {
                Some(Status::Solved(_)) => "solved",
                Some(Status::Unsolvable) => "unsolvable",
                Some(Status::Stopped(_)) => "limit",
                None => "error",
            },
            length: answer.and_then(Answer::length),
            moves,
            optimal: answer.is_some_and(|answer| answer.optimal),
            lower_bound: answer
                .filter(|it| it.status != Status::Unsolvable)
                .map(|it| it.lower_bound),
            algorithm: algorithm.name(),
            heuristic: heuristic.to_string(),
            generated: work.generated,
            expanded: work.expanded,
            seconds: work.elapsed.as_nanos() as f64 / 1e9,
        }
    }
}

/// What `--cost` adds to a record.
#[derive(Serialize)]
#[serde(untagged)]
enum Costs {
    NotAsked {},
    Asked { cost: Option<Number>, cost_bound: Option<Number> },
}

/// What the input says of a board: those of its name, its id, its file and its goal that it has.
#[derive(Default)]
pub struct Carried(Vec<(&'static str, Value)>);

impl Carried {
    /// `name` is the key for the record's name.
    pub fn new(place: &Place, name: &'static str) -> Carried {
        let record = &place.record;
        let id = record.id.as_deref().map(|id| match id.parse() {
            Ok(number) if record.id_is_number => Value::Number(number),
            _ => id.into(),
        });
        let fields = [
            (name, record.name.as_deref().map(Value::from)),
            ("id", id),
            ("file", place.file().map(Value::from)),
            ("goal", record.goal.as_ref().map(|goal| json!(tiles(goal)))),
        ];
        Carried(fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What the input calls the board, if anything.
    pub fn label(&self) -> Option<String> {
        let (_, name) = self.0.iter().find(|(key, _)| *key != "goal")?;
        Some(name.as_str().map_or_else(|| name.to_string(), String::from))
    }

    fn csv_field(&self, column: &str) -> String {
        match self.0.iter().find(|(key, _)| *key == column) {
            Some((_, Value::String(text))) => inert(text),
            Some((_, Value::Array(tiles))) => {
                Vec::from_iter(tiles.iter().map(Value::to_string)).join(" ")
            }
            other => other.map_or(String::new(), |(_, number)| number.to_string()),
        }
    }
}

impl Serialize for Carried {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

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
        let costs = match ending {
            _ if !self.has_costs => Costs::NotAsked {},
            Ending::Failure(..) => Costs::Asked { cost: None, cost_bound: None },
            Ending::Answer(answer, _) => Costs::Asked {
                cost: answer.cost.or(answer.length().map(|moves| moves as f64)).and_then(number),
                cost_bound: number(answer.cost_bound.unwrap_or(answer.lower_bound.into()))
                    .filter(|_| answer.status != Status::Unsolvable),
            },
        };
        if !self.is_csv {
            let fields = Fields::new(tiles(board), board, ending);
            return console::print(&json_line(Joined {
                first: fields,
                second: Joined { first: Joined { first: more, second: costs }, second: carried },
            }));
        }
        if !std::mem::replace(&mut self.has_header, true) {
            self.expect(carried);
            let last = String::from_iter(self.carried_columns.iter().map(|it| format!(",{it}")));
            let costs = if self.has_costs { ",cost,cost_bound" } else { "" };
            console::print(&format!("{CSV_HEADER}{}{costs}{last}\n", self.more_columns));
        }
        let columns = &self.carried_columns;
        let fields = Fields::new(board.to_string().replace('/', " "), board, ending);
        let last = Vec::from_iter(columns.iter().map(|column| carried.csv_field(column)));
        console::print(&csv_line((fields, more, costs, last)));
        if let Some((key, _)) = carried.0.iter().find(|(key, _)| !columns.contains(key))
            && !std::mem::replace(&mut self.has_left_out, true)
        {
            console::note(format_args!(
                "note: the first board had no {key}, so there is no column for it; --format json keeps it"
            ));
        }
    }
}

/// The fields of both, as one JSON object.
#[derive(Serialize)]
pub struct Joined<A, B> {
    #[serde(flatten)]
    pub first: A,
    #[serde(flatten)]
    pub second: B,
}

/// A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first.
pub fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

/// A tile as JSON holds it.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Written {
    Number(u16),
    Letter(String),
}

pub fn tile(board: &Board, tile: Tile) -> Written {
    match board.name(tile) {
        Name::Number(number) => Written::Number(number),
        name => Written::Letter(name.to_string()),
    }
}

/// The tiles row by row.
pub fn tiles(board: &Board) -> Vec<Written> {
    board.tiles().iter().map(|&one| tile(board, one)).collect()
}

/// A whole number is written without a point.
pub fn number(value: f64) -> Option<Number> {
    if value.fract() == 0.0 { Some((value as u64).into()) } else { Number::from_f64(value) }
}

pub fn json_line(fields: impl Serialize) -> String {
    serde_json::to_string(&fields).expect("plain data") + "\n"
}

pub fn csv_line(fields: impl Serialize) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.has_headers(false).buffer_capacity(256).from_writer(Vec::new());
    writer.serialize(fields).expect("plain data");
    String::from_utf8(writer.into_inner().expect("a vector takes all"))
        .expect("all fields are text")
}
