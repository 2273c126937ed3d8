//! What is known about one board: a bound from below, and a solution from above.
//!
//! Every route records here what it finds. Only this file replays moves, rounds a bound by parity
//! and calls an answer optimal. A solution's *cost* is its length, unless the tiles have costs.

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
    /// No solution costs less, if `heuristic` is admissible.
    lower_bound: u64,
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

    pub fn cost_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The same, for the routes on which every move costs 1.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound as u32
    }

    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// That of the best solution so far.
    pub fn cost(&self) -> Option<u64> {
        self.moves().map(|moves| self.rules.cost(self.board, moves))
    }

    /// The most that a better solution could cost, if there is a solution to beat.
    pub fn room_below(&self) -> Option<u64> {
        self.cost()?.checked_sub(self.stride())
    }

    /// How many lengths below the best solution's have yet to be ruled out.
    pub fn lengths_in_doubt(&self) -> u64 {
        self.cost().unwrap_or(u32::MAX.into()).saturating_sub(self.lower_bound) / self.stride()
    }

    pub fn is_optimal(&self) -> bool {
        self.heuristic.is_proven() && self.cost() == Some(self.lower_bound)
    }

    /// Records that no solution costs less than `bound`.
    pub fn raise(&mut self, bound: impl Into<u64>) -> Result<(), SolveError> {
        let bound = bound.into();
        self.check(bound, self.cost())?;
        self.lower_bound = self.lower_bound.max(bound);
        if self.moves.is_some() {
            self.round_by_parity();
        }
        Ok(())
    }

    /// Raises the bound to the next length that a solution can have. Once there is a solution,
    /// this happens by itself. Until then the bound is as the search left it.
    pub fn round_by_parity(&mut self) {
        let (board, stride) = (self.board, self.stride());
        let distance = u64::from(board.shape().distance(board.blank(), self.rules.goal().blank()));
        let short = (distance % stride + stride - self.lower_bound % stride) % stride;
        self.lower_bound = self.lower_bound.saturating_add(short);
    }

    /// Replays a solution, and keeps it unless the best so far is as good.
    pub fn offer(&mut self, moves: Vec<Move>) -> Result<(), SolveError> {
        // No fault in a search, a table or a worker can put out moves that do not solve the board.
        if !self.board.after(&moves).is_ok_and(|end| self.rules.is_goal(&end)) {
            return Err(SolveError::WrongSolution);
        }
        let cost = self.rules.cost(self.board, &moves);
        self.check(self.lower_bound, Some(cost))?;
        if self.cost().is_none_or(|best| cost < best) {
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
        let weights = self.rules.weights().filter(|_| self.is_solvable);
        let lower_bound = match self.heuristic.is_proven() {
            _ if !self.is_solvable => 0,
            true if weights.is_none() => self.lower_bound(),
            // The search's bounds are on the cost, or are no more certain than its estimates.
            _ => self.rules.obvious_bound(self.board),
        };
        let value = |cost: Option<u64>| Some(weights?.value(cost?));
        let cost = value(weights.and_then(|_| self.cost()).filter(|_| self.stop.is_none()));
        let (cost_bound, stride) = (value(Some(self.lower_bound)), self.rules.stride());
        let costs = self.rules.weights().map(|weights| weights.costs.clone()).unwrap_or_default();
        let (optimal, metric) = (self.stop.is_none() && self.is_optimal(), self.rules.metric());
        let Proof { algorithm, heuristic, statistics, .. } = self;
        let status = match (self.stop, self.moves) {
            _ if !self.is_solvable => Status::Unsolvable,
            (None, Some(moves)) => Status::Solved(moves),
            (stop, _) => Status::Stopped(stop.unwrap_or(Stop::Cancelled)),
        };
        Answer {
            status,
            metric,
            costs,
            stride,
            optimal,
            lower_bound,
            cost,
            cost_bound,
            algorithm,
            heuristic,
            statistics,
        }
    }

    fn stride(&self) -> u64 {
        self.rules.stride().into()
    }

    /// A solution that costs less than a proven bound shows that one of the two is wrong.
    fn check(&self, bound: u64, cost: Option<u64>) -> Result<(), SolveError> {
        match cost {
            Some(cost) if cost < bound && self.heuristic.is_proven() => {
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
