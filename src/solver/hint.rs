//! The first moves that keep a solution optimal.

use super::answer::{Answer, SolveError};
use super::conflicts::Choice;
use super::context::Context;
use super::optimal;
use crate::puzzle::{Board, Metric, Move};

/// What [`Solver::hint`](super::Solver::hint) found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// One optimal solution, or why there is none. Its statistics include the further searches.
    pub answer: Answer,
    /// Every move that some optimal solution begins with, in alphabetical order. Each is one step
    /// of the blank or, under [`Metric::Multi`], several in one direction.
    pub first_moves: Vec<Vec<Move>>,
}

/// Solves the board, and then asks of each other first move whether the rest costs that move less.
pub(super) fn hint(context: &Context, board: &Board) -> Result<Hint, SolveError> {
    context.options.allow(Choice::Hint)?;
    let (context, ladder) = context.for_board(board)?;
    let (metric, mut first_moves) = (ladder.rules.metric(), Vec::new());
    let mut proof = optimal::solve(&context, &ladder, board)?;
    let Some(known) = proof.moves().and_then(|moves| metric.split(moves).next()) else {
        return Ok(Hint { answer: proof.into_answer(), first_moves });
    };
    let known = known.to_vec();
    for (first_move, child) in successors(board, metric) {
        let Some(rest) = proof.cost_bound().checked_sub(ladder.rules.cost(board, &first_move))
        else {
            continue;
        };
        if first_move != known {
            let onward =
                optimal::solve_within(&context, &ladder, &child, rest..=rest, proof.statistics)?;
            (proof.statistics, proof.stop) = (onward.statistics, onward.stop);
            if proof.stop.is_some() {
                // Part of the list would pass for all of it.
                first_moves.clear();
                break;
            } else if onward.cost_bound() > rest {
                continue;
            }
        }
        first_moves.push(first_move);
    }
    Ok(Hint { answer: proof.into_answer(), first_moves })
}

fn successors(board: &Board, metric: Metric) -> Vec<(Vec<Move>, Board)> {
    let mut successors = Vec::new();
    for direction in Move::ALL {
        let (mut steps, mut child) = (Vec::new(), board.clone());
        while (steps.is_empty() || metric == Metric::Multi) && child.slide(direction).is_some() {
            steps.push(direction);
            successors.push((steps.clone(), child.clone()));
        }
    }
    successors
}
