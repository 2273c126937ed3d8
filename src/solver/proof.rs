//! What is known about one board: a bound from below, and a solution from above.
//!
//! Every route records here what it finds. Only this file replays moves, rounds a bound by parity
//! and calls an answer optimal.

use super::answer::{Answer, SolveError, Status};
use super::options::Algorithm;
use super::rules::Rules;
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Move};
use crate::search::{Statistics, Stop};

#[derive(Clone)]
pub(super) struct Proof<'a> {
    rules: &'a dyn Rules,
    pub board: &'a Board,
    is_solvable: bool,
    /// No solution is shorter, if `heuristic` is admissible.
    lower_bound: u32,
    /// The best solution so far. It has been replayed.
    moves: Option<Vec<Move>>,
    /// The search that found those moves, and the heuristic that last raised the bound.
    pub algorithm: Algorithm,
    pub heuristic: HeuristicSpec,
    pub statistics: Statistics,
    /// The limit that kept the job from being finished, whatever moves there are.
    pub stop: Option<Stop>,
}

impl<'a> Proof<'a> {
    pub fn new(rules: &'a dyn Rules, board: &'a Board, algorithm: Algorithm) -> Proof<'a> {
        Proof {
            rules,
            board,
            is_solvable: rules.is_solvable(board),
            lower_bound: 0,
            moves: None,
            algorithm,
            heuristic: rules.tiers()[0].clone(),
            statistics: Statistics::default(),
            stop: None,
        }
    }

    pub fn goal(&self) -> &'a Board {
        self.rules.goal()
    }

    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }

    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// That of the best solution so far.
    pub fn length(&self) -> Option<u32> {
        self.moves().map(|moves| self.length_of(moves))
    }

    /// The greatest length that a better solution could have, if there is a solution to beat.
    pub fn room_below(&self) -> Option<u32> {
        self.length()?.checked_sub(self.rules.stride())
    }

    /// How many lengths below the best solution's have yet to be ruled out.
    pub fn lengths_in_doubt(&self) -> u32 {
        self.length().unwrap_or(u32::MAX).saturating_sub(self.lower_bound) / self.rules.stride()
    }

    pub fn is_optimal(&self) -> bool {
        self.heuristic.is_proven() && self.length() == Some(self.lower_bound)
    }

    /// Records that no solution is shorter than `bound`.
    pub fn raise(&mut self, bound: u32) -> Result<(), SolveError> {
        self.check(bound, self.length())?;
        self.lower_bound = self.lower_bound.max(bound);
        if self.moves.is_some() {
            self.round_by_parity();
        }
        Ok(())
    }

    /// Raises the bound to the next length that a solution can have. Once there is a solution,
    /// this happens by itself. Until then the bound is as the search left it.
    pub fn round_by_parity(&mut self) {
        let (board, stride) = (self.board, self.rules.stride());
        let distance = board.shape().distance(board.blank(), self.rules.goal().blank());
        let short = (distance % stride + stride - self.lower_bound % stride) % stride;
        self.lower_bound = self.lower_bound.saturating_add(short);
    }

    /// Replays a solution, and keeps it unless the best so far is shorter.
    pub fn offer(&mut self, moves: Vec<Move>) -> Result<(), SolveError> {
        // No fault in a search, a table or a worker can put out moves that do not solve the board.
        if !self.board.after(&moves).is_ok_and(|end| self.rules.is_goal(&end)) {
            return Err(SolveError::WrongSolution);
        }
        let length = self.length_of(&moves);
        self.check(self.lower_bound, Some(length))?;
        if self.length().is_none_or(|best| length < best) {
            self.moves = Some(moves);
            self.round_by_parity();
        }
        Ok(())
    }

    /// As [`offer`](Proof::offer), but these moves take the place of the best so far.
    pub fn replace(&mut self, moves: Vec<Move>) -> Result<(), SolveError> {
        self.moves = None;
        self.offer(moves)
    }

    pub fn into_answer(self) -> Answer {
        let lower_bound = match self.heuristic.is_proven() {
            _ if !self.is_solvable => 0,
            true => self.lower_bound,
            // The search's bounds are no more certain than its estimates.
            false => self.rules.obvious_bound(self.board),
        };
        let (optimal, metric) = (self.stop.is_none() && self.is_optimal(), self.rules.metric());
        let Proof { algorithm, heuristic, statistics, .. } = self;
        let status = match (self.stop, self.moves) {
            _ if !self.is_solvable => Status::Unsolvable,
            (None, Some(moves)) => Status::Solved(moves),
            (stop, _) => Status::Stopped(stop.unwrap_or(Stop::Cancelled)),
        };
        Answer { status, metric, optimal, lower_bound, algorithm, heuristic, statistics }
    }

    fn length_of(&self, moves: &[Move]) -> u32 {
        self.rules.metric().length(moves) as u32
    }

    /// A solution that is shorter than a proven bound shows that one of the two is wrong.
    fn check(&self, bound: u32, length: Option<u32>) -> Result<(), SolveError> {
        match length {
            Some(length) if length < bound && self.heuristic.is_proven() => {
                Err(match self.heuristic.has_custom_part() {
                    true => SolveError::Heuristic(format!(
                        "{} was declared admissible, but it overestimates",
                        self.heuristic
                    )),
                    false => SolveError::WrongSolution,
                })
            }
            _ => Ok(()),
        }
    }
}
