//! A board's estimate and its parts, in words and as a record.

use serde_json::{Value, json};

use super::record::{self, Carried, Joined};
use crate::heuristics::{Explanation, HeuristicSpec};
use crate::puzzle::{Board, TileCosts};
use crate::render::{Paint, answer, explanation, figures};
use crate::solver::{Algorithm, Options, SolveError, Solver};

/// For a solver that only estimates.
pub fn options(options: Options, heuristic: Option<HeuristicSpec>) -> Options {
    let usual =
        if options.is_variant() { HeuristicSpec::Manhattan } else { HeuristicSpec::LinearConflict };
    // A* asks for no pruning automaton, and nothing is searched.
    options.heuristic(heuristic.unwrap_or(usual)).algorithm(Algorithm::AStar)
}

/// The estimate alone, which is much quicker to get. An unsolvable board may have none.
pub fn estimate(solver: &Solver, board: &Board) -> Result<Option<f64>, SolveError> {
    let Options { goal, costs, .. } = solver.options();
    Ok(match *costs == TileCosts::Unit && goal.is_reachable_from(board) {
        true => Some(solver.estimate(board)? as f64),
        false => solver.explain(board)?.map(|explained| costs.value(explained.estimate)),
    })
}

pub struct Explained<'a> {
    board: &'a Board,
    options: Options,
    explanation: Option<Explanation>,
}

impl<'a> Explained<'a> {
    pub fn new(solver: &Solver, board: &'a Board) -> Result<Explained<'a>, SolveError> {
        Ok(Explained {
            board,
            explanation: solver.explain(board)?,
            options: solver.options().clone(),
        })
    }

    /// `None` for a board that can be solved.
    pub fn why_unsolvable(&self) -> Option<String> {
        let goal = &self.options.goal;
        (!goal.is_reachable_from(self.board)).then(|| answer::why_unsolvable(self.board, goal))
    }

    pub fn text(&self, paint: Paint) -> String {
        let Options { goal, costs, heuristic, .. } = &self.options;
        let body = match &self.explanation {
            Some(explained) => explanation::text(explained, self.board, costs, paint),
            None => format!("{heuristic} has no estimate for it.\n"),
        };
        let puzzle = figures::puzzle(self.board.shape(), goal);
        format!("{puzzle}{}\n{body}", figures::with_costs(costs))
    }

    pub fn record(&self, carried: &Carried) -> String {
        let (board, Options { goal, costs, heuristic, .. }) = (self.board, &self.options);
        let mut object = match &self.explanation {
            Some(explained) => fields(explained, board, costs),
            None => {
                json!({ "heuristic": heuristic.to_string(), "estimate": null, "parts": [], "alternatives": [] })
            }
        };
        object["board"] = json!(record::tiles(board));
        object["rows"] = board.shape().rows().into();
        object["cols"] = board.shape().cols().into();
        object["solvable"] = goal.is_reachable_from(board).into();
        record::json_line(Joined { first: object, second: carried })
    }
}

fn fields(
    Explanation { name, estimate, parts, alternatives, .. }: &Explanation,
    board: &Board,
    costs: &TileCosts,
) -> Value {
    let value = |figure: u32| record::number(costs.value(figure));
    let parts = parts.iter().map(|part| {
        let tiles = Vec::from_iter(part.tiles.iter().map(|&tile| record::tile(board, tile)));
        json!({ "name": part.name, "value": value(part.value), "tiles": tiles })
    });
    json!({
        "heuristic": name, "estimate": value(*estimate), "parts": Vec::from_iter(parts),
        "alternatives": Vec::from_iter(alternatives.iter().map(|one| fields(one, board, costs))),
    })
}
