//! The first moves that keep a solution optimal.

use super::{Answer, Request, SolveError, Solver, Status};
use crate::puzzle::{Board, Metric, Move};

/// What [`Solver::hint`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// One optimal solution, or why there is none. Its statistics include the further searches.
    pub answer: Answer,
    /// Every move that some optimal solution begins with, in alphabetical order. Each is one step
    /// of the blank or, under [`Metric::Multi`], several in one direction.
    pub first_moves: Vec<Vec<Move>>,
}

impl Solver {
    /// Solves a board, and finds every first move that keeps the solution optimal.
    ///
    /// ```
    /// use fbound::puzzle::Move::{Left, Up};
    /// use fbound::solver::{Options, Solver};
    ///
    /// let hint = Solver::new(Options::new()).hint(&"8 6 7/2 5 4/3 0 1".parse()?)?;
    /// assert_eq!(hint.answer.length(), Some(31));
    /// assert!(hint.first_moves.contains(&vec![Left]) && hint.first_moves.contains(&vec![Up]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, board: &Board) -> Result<Hint, SolveError> {
        self.options.require_exact("a hint")?;
        let metric = self.options.metric;
        let mut hint = Hint { answer: self.solve(board)?, first_moves: Vec::new() };
        let Some(known) = hint.answer.moves().and_then(|moves| metric.split(moves).next()) else {
            return Ok(hint);
        };
        let (known, rest) = (known.to_vec(), hint.answer.lower_bound - 1);
        for (first_move, child) in successors(board, metric) {
            if first_move != known {
                let spent = hint.answer.statistics;
                let request = Request { spent, only_length: Some(rest), tracer: None };
                let answer = self.answer(&child, request)?;
                hint.answer.statistics = answer.statistics;
                match answer.status {
                    _ if answer.lower_bound > rest => continue,
                    // Part of the list would pass for all of it.
                    Status::Stopped(_) => {
                        (hint.answer.status, hint.answer.optimal) = (answer.status, false);
                        return Ok(Hint { first_moves: Vec::new(), ..hint });
                    }
                    _ => {}
                }
            }
            hint.first_moves.push(first_move);
        }
        Ok(hint)
    }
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
