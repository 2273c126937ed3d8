//! What `verify` found, as JSON.

use fbound::analysis::{Excess, Verification};
use fbound::render::verification::Report;
use fbound::text::MovesError;
use serde::Serialize;

use crate::record::{self, Carried, Joined};

#[derive(Serialize)]
struct Record {
    board: Vec<u16>,
    rows: usize,
    cols: usize,
    notation: &'static str,
    legal: bool,
    solves: bool,
    length: usize,
    illegal_move: Option<usize>,
    works_with: Option<Setting>,
    optimal: bool,
    lower_bound: Option<usize>,
    optimal_length: Option<usize>,
    excess: Option<usize>,
}

#[derive(Serialize)]
struct Setting {
    notation: &'static str,
    goal: String,
}

pub fn line(report: &Report<'_>, excess: Option<Excess>, carried: Carried) -> String {
    let Verification { replay, solves, works_with, .. } = report.found;
    let length = replay.length();
    let (exact, most) = match excess {
        Some(Excess::Exactly(more)) => (Some(more), Some(more)),
        Some(Excess::AtMost(more)) => (None, Some(more)),
        None => (None, None),
    };
    let fields = Record {
        board: record::tiles(report.board),
        rows: report.board.shape().rows(),
        cols: report.board.shape().cols(),
        notation: if replay.is_of_boards { "boards" } else { report.notation.name() },
        legal: replay.error.is_none(),
        solves: *solves,
        length,
        illegal_move: replay.error.as_ref().and_then(MovesError::index).map(|index| index + 1),
        works_with: works_with
            .as_ref()
            .map(|(notation, goal)| Setting { notation: notation.name(), goal: goal.to_string() }),
        optimal: exact == Some(0),
        lower_bound: most.map(|more| length - more),
        optimal_length: exact.map(|more| length - more),
        excess: exact,
    };
    record::json_line(Joined { first: fields, second: carried })
}
