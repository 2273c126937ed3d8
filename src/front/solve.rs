//! A solved board's record.

use serde::Serialize;
use serde_json::Number;

use super::record::{Carried, Joined, json_line, number, tiles};
use crate::heuristics::HeuristicSpec;
use crate::puzzle::Board;
use crate::solver::{Algorithm, Answer, Status};

/// The fields that all have, then `more` of a command's own, the costs, and those of the input.
pub fn record(
    board: &Board,
    ending: Ending<'_>,
    more: impl Serialize,
    has_costs: bool,
    carried: &Carried,
) -> String {
    let more = Joined { first: more, second: Costs::new(ending, has_costs) };
    json_line(Joined {
        first: Fields::new(tiles(board), board, ending),
        second: Joined { first: more, second: carried },
    })
}

/// `B` is the tiles: a list in JSON, and one field with spaces in CSV.
#[derive(Serialize)]
pub(crate) struct Fields<'a, B> {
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
    pub fn new(listed: B, board: &Board, ending: Ending<'a>) -> Fields<'a, B> {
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
pub(crate) enum Costs {
    NotAsked {},
    Asked { cost: Option<Number>, cost_bound: Option<Number> },
}

impl Costs {
    pub fn new(ending: Ending<'_>, are_asked: bool) -> Costs {
        match ending {
            _ if !are_asked => Costs::NotAsked {},
            Ending::Failure(..) => Costs::Asked { cost: None, cost_bound: None },
            Ending::Answer(answer, _) => Costs::Asked {
                cost: answer.cost.or(answer.length().map(|moves| moves as f64)).and_then(number),
                cost_bound: number(answer.cost_bound.unwrap_or(answer.lower_bound.into()))
                    .filter(|_| answer.status != Status::Unsolvable),
            },
        }
    }
}

/// What `--hint` adds to a record.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Hints<'a> {
    NotAsked {},
    Json { hints: Option<&'a [String]> },
    Csv { hints: Option<String> },
}
