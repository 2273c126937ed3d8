//! What `verify` found, as JSON.

use crate::analysis::{Excess, Verification};
use crate::render::moves::Script;
use crate::render::review::{self, Remark};
use crate::render::verification::Report;
use crate::solver::Review;
use crate::text::MovesError;
use serde::Serialize;
use serde_json::{Number, Value, json};

use super::Measure;
use crate::front::record::{self, Carried, Joined, Written};

#[derive(Serialize)]
struct Record {
    board: Vec<Written>,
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
    #[serde(flatten)]
    costs: Option<Costs>,
    #[serde(flatten)]
    review: Option<Value>,
}

#[derive(Serialize)]
struct Setting {
    notation: &'static str,
    goal: String,
}

#[derive(Serialize)]
struct Costs {
    cost: Option<Number>,
    cost_bound: Option<Number>,
    optimal_cost: Option<Number>,
}

/// `review` is what [`review`] gave, under `--review`.
pub(super) fn line(
    report: &Report<'_>,
    measure: &Measure,
    review: Option<Value>,
    carried: &Carried,
) -> String {
    let Verification { replay, solves, works_with, .. } = report.found;
    let (length, answer) = (replay.length(), measure.answer.as_ref());
    let (exact, most) = match measure.excess {
        Some(Excess::Exactly(more)) => (Some(more), Some(more)),
        Some(Excess::AtMost(more)) => (None, Some(more)),
        None => (None, None),
    };
    let lower_bound = most.map(|more| length - more).or(answer.map(|it| it.lower_bound as usize));
    let cost_bound = answer.and_then(|it| it.cost_bound).or(lower_bound.map(|moves| moves as f64));
    let optimal = exact == Some(0) || measure.cost.is_some() && measure.cost == cost_bound;
    let is_optimum = optimal || answer.is_some_and(|answer| answer.optimal);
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
        optimal,
        lower_bound,
        optimal_length: exact.map(|more| length - more),
        excess: exact,
        costs: measure.cost.map(|cost| Costs {
            cost: record::number(cost),
            cost_bound: cost_bound.and_then(record::number),
            optimal_cost: cost_bound.filter(|_| is_optimum).and_then(record::number),
        }),
        review,
    };
    record::json_line(Joined { first: fields, second: carried })
}

/// The fields that `--review` adds.
pub(super) fn review(review: Option<&Review>, script: &Script<'_>) -> Value {
    let object = |Remark { detour, played, best }: Remark<'_>| {
        let (before, after) = (record::number(detour.before), record::number(detour.after));
        json!({ "move": detour.index + 1, "played": played, "best": best, "before": before, "after": after })
    };
    let detours =
        review.map(|it| Vec::from_iter(review::remarks(it, script).into_iter().map(object)));
    json!({ "review": detours, "unreviewed": review.map_or(script.moves.len(), |it| it.unreviewed) })
}
