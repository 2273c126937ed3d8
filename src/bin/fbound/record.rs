//! One board's result as JSON or CSV.

use fbound::puzzle::Board;
use fbound::solver::{Answer, Status};
use serde::Serialize;

pub const CSV_HEADER: &str = "board,rows,cols,status,length,moves,optimal,lower_bound,algorithm,heuristic,generated,expanded,seconds\n";

/// `B` is the tiles: a list in JSON, and one field with spaces in CSV.
#[derive(Serialize)]
struct Record<'a, B> {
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

impl<'a, B> Record<'a, B> {
    fn new(listed: B, board: &Board, answer: &Answer, moves: Option<&'a str>) -> Record<'a, B> {
        Record {
            board: listed,
            rows: board.shape().rows(),
            cols: board.shape().cols(),
            status: match answer.status {
                Status::Solved(_) => "solved",
                Status::Unsolvable => "unsolvable",
                Status::Stopped(_) => "limit",
            },
            length: answer.length(),
            moves,
            optimal: answer.optimal,
            lower_bound: (answer.status != Status::Unsolvable).then_some(answer.lower_bound),
            algorithm: answer.algorithm.name(),
            heuristic: answer.heuristic.to_string(),
            generated: answer.statistics.generated,
            expanded: answer.statistics.expanded,
            seconds: answer.statistics.elapsed.as_nanos() as f64 / 1e9,
        }
    }
}

/// A line of JSON. `moves` is the solution in the user's notation.
pub fn json(board: &Board, answer: &Answer, moves: Option<&str>) -> String {
    json_line(Record::new(tiles(board), board, answer, moves))
}

/// As [`json`], with the fields of `more` at the end.
pub fn json_with(
    board: &Board,
    answer: &Answer,
    moves: Option<&str>,
    more: impl Serialize,
) -> String {
    #[derive(Serialize)]
    struct Joined<A, B> {
        #[serde(flatten)]
        record: A,
        #[serde(flatten)]
        more: B,
    }
    json_line(Joined { record: Record::new(tiles(board), board, answer, moves), more })
}

/// A line of CSV, to go under [`CSV_HEADER`].
pub fn csv(board: &Board, answer: &Answer, moves: Option<&str>) -> String {
    csv_with(board, answer, moves, [(); 0])
}

/// As [`csv`], with the fields of `more` at the end.
pub fn csv_with(
    board: &Board,
    answer: &Answer,
    moves: Option<&str>,
    more: impl Serialize,
) -> String {
    csv_line((Record::new(board.to_string().replace('/', " "), board, answer, moves), more))
}

/// The tiles row by row, as JSON holds them.
pub fn tiles(board: &Board) -> Vec<u16> {
    board.tiles().iter().map(|tile| tile.0).collect()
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
