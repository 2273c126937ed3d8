//! What the JSON records of all commands share.

use serde::{Serialize, Serializer};
use serde_json::{Number, Value, json};

use crate::puzzle::{Board, Goal, Name, Tile};
use crate::text::Record;

/// What the input says of a board: those of its name, its id, its file and its goal that it has.
#[derive(Default)]
pub struct Carried(pub(crate) Vec<(&'static str, Value)>);

impl Carried {
    /// `name` is the key for the record's name.
    pub fn new(record: &Record, file: Option<&str>, name: &'static str) -> Carried {
        let id = record.id.as_deref().map(|id| match id.parse() {
            Ok(number) if record.id_is_number => Value::Number(number),
            _ => id.into(),
        });
        let fields = [
            (name, record.name.as_deref().map(Value::from)),
            ("id", id),
            ("file", file.map(Value::from)),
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
}

impl Serialize for Carried {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A board's own goal, or else the `usual` one.
pub fn goal(record: &Record, usual: &Goal) -> Goal {
    record.goal.clone().map_or_else(|| usual.clone(), Goal::Board)
}

/// The fields of both, as one JSON object.
#[derive(Serialize)]
pub struct Joined<A, B> {
    #[serde(flatten)]
    pub first: A,
    #[serde(flatten)]
    pub second: B,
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

/// A board's own record.
pub fn of_board(board: &Board) -> String {
    let shape = board.shape();
    json_line(json!({ "board": tiles(board), "rows": shape.rows(), "cols": shape.cols() }))
}

/// A whole number is written without a point.
pub fn number(value: f64) -> Option<Number> {
    if value.fract() == 0.0 { Some((value as u64).into()) } else { Number::from_f64(value) }
}

pub fn json_line(fields: impl Serialize) -> String {
    serde_json::to_string(&fields).expect("plain data") + "\n"
}
