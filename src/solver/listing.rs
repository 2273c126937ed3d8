//! A board's optimal solutions in alphabetical order.

use std::ops::ControlFlow;

use super::answer::{Answer, SolveError};
use super::conflicts::Choice;
use super::context::Context;
use super::optimal;
use super::pruning::Pruning;
use super::search::Listing;
use crate::puzzle::Board;

type Visit<'a> = &'a mut dyn FnMut(&Answer) -> ControlFlow<()>;

pub(super) fn first(context: &Context, board: &Board) -> Result<Answer, SolveError> {
    let options = &context.options;
    match options.heuristic.is_proven() {
        true => options.allow(Choice::Canonical)?,
        // A heuristic that is not proven promises no optimum, so a weight on it breaks no promise.
        false => options.clone().weight(1.0).allow(Choice::Canonical)?,
    }
    // The automaton keeps the first solution, but the textbook's order is not alphabetical.
    let pruning = options.textbook.then_some(Pruning::NO_UNDO);
    list(context, board, pruning, &mut |_| ControlFlow::Break(()))
}

pub(super) fn all(
    context: &Context,
    board: &Board,
    visit: Visit<'_>,
) -> Result<Answer, SolveError> {
    context.options.allow(Choice::All)?;
    list(context, board, Some(Pruning::NO_UNDO), visit)
}

/// Finds the optimal length in the fastest way, and then searches to that length in order.
fn list(
    context: &Context,
    board: &Board,
    pruning: Option<Pruning>,
    visit: Visit<'_>,
) -> Result<Answer, SolveError> {
    let (context, ladder) = context.for_board(board)?;
    let mut proof = optimal::solve(&context, &ladder, board)?;
    let Some(cost) = proof.cost() else { return Ok(proof.into_answer()) };
    let (earlier, _core) = (proof.statistics, context.cores.occupy());
    let listing = Listing {
        board,
        cost,
        limits: context.limits_after(&earlier),
        found: &mut |found, work| {
            proof.statistics = earlier;
            proof.statistics.include(work);
            match found {
                Ok(moves) => proof.replace(moves).map(|()| visit(&proof.clone().into_answer())),
                Err(reason) => {
                    proof.stop = Some(reason);
                    Ok(ControlFlow::Break(()))
                }
            }
        },
    };
    ladder.current()?.searcher.list(listing, pruning, &context.store)?;
    Ok(proof.into_answer())
}
