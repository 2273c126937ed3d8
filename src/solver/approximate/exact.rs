//! Optimal solutions of small tasks, without tables.

use super::task::Task;
use crate::heuristics::LinearConflict;
use crate::puzzle::{Move, Puzzle};
use crate::search::{IdaStar, Limits, Statistics};

/// A shortest solution, unless a limit comes first.
pub(super) fn solve(task: &Task, limits: Limits) -> (Option<Vec<Move>>, Statistics) {
    let (board, goal) = task.boards();
    let puzzle = Puzzle::new(&goal);
    let search = IdaStar::new(&puzzle, LinearConflict::new(&goal), board).minimal_bounds(true);
    let report = search.limits(limits).run().expect("moves cost 1, and the heuristic cannot fail");
    let slides = report.solution().map(|solution| solution.actions.iter());
    (slides.map(|slides| slides.map(|slide| slide.direction()).collect()), report.statistics)
}
