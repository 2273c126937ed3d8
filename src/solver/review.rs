//! Which of someone's moves were wasted.

use super::answer::SolveError;
use super::conflicts::Choice;
use super::context::Context;
use super::optimal;
use crate::puzzle::{Board, Move};
use crate::search::Stop;

/// What [`Solver::review`](super::Solver::review) found. Moves count as the metric counts them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The moves that no optimal solution of the board before them begins with, in order.
    pub detours: Vec<Detour>,
    /// How many of the first moves were not judged, since a limit came first.
    pub unreviewed: usize,
    /// That limit.
    pub stop: Option<Stop>,
}

/// A move that made the solution longer, or dearer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detour {
    /// The number of moves before it.
    pub index: usize,
    /// The steps of a best move in its place; none if the board was solved already.
    pub best: Vec<Move>,
    /// The optimal length before it or, under tile costs, the optimal cost.
    pub before: f64,
    /// The same after it.
    pub after: f64,
}

/// Goes back from the last board, since the boards near the goal are the ones within reach. Each
/// distance is within one move of the next one, which leaves a search little to find out.
pub(super) fn review(
    context: &Context,
    start: &Board,
    steps: &[Move],
) -> Result<Option<Review>, SolveError> {
    context.options.allow(Choice::Review)?;
    let (context, ladder) = context.for_board(start)?;
    let (rules, mut review) = (&*ladder.rules, Review::default());
    let moves = Vec::from_iter(rules.metric().split(steps));
    let mut board =
        start.after(steps).map_err(|error| SolveError::Unsupported(error.to_string()))?;
    let last = optimal::solve(&context, &ladder, &board)?;
    if !last.is_solvable() {
        return Ok(None);
    }
    let (mut after, mut work) = (last.cost_bound(), last.statistics);
    (review.unreviewed, review.stop) = (moves.len(), last.stop);
    while review.stop.is_none() && review.unreviewed > 0 {
        let index = review.unreviewed - 1;
        moves[index].iter().for_each(|step| _ = board.slide(step.opposite()));
        let cost = rules.cost(&board, moves[index]);
        let better =
            after.saturating_sub(cost)..=(after + cost).saturating_sub(rules.stride().into());
        let proof = optimal::solve_within(&context, &ladder, &board, better, work)?;
        (work, review.stop) = (proof.statistics, proof.stop);
        let before = proof.cost().unwrap_or(after + cost);
        if before < after + cost {
            let best = rules.metric().split(proof.moves().unwrap_or_default()).next();
            let value = |cost| rules.weights().map_or(cost as f64, |weights| weights.value(cost));
            let best = best.unwrap_or_default().to_vec();
            review.detours.push(Detour { index, best, before: value(before), after: value(after) });
        }
        (after, review.unreviewed) = (before, index + usize::from(review.stop.is_some()));
    }
    review.detours.reverse();
    Ok(Some(review))
}
