//! A board's optimal solutions in alphabetical order.

use std::fmt::Display;
use std::ops::ControlFlow;

use super::prepared::Job;
use super::{Answer, SolveError, Solver, Status, replayed};
use crate::puzzle::{Board, Layout, Move, MoveTable, Puzzle};
use crate::search::{Heuristic, IdaStar, Limits, Statistics, Stop};

type Visit<'a> = &'a mut dyn FnMut(&Answer) -> ControlFlow<()>;

impl Solver {
    /// Solves a board with the alphabetically first of its optimal solutions, by the blank's
    /// letters. That is the same whatever the heuristic, the threads or the cache; but an
    /// `exec:` heuristic that overestimates may give a later or a longer one.
    pub fn solve_canonical(&self, board: &Board) -> Result<Answer, SolveError> {
        self.list(board, false, &mut |_| ControlFlow::Break(()))
    }

    /// Calls `visit` with each optimal solution, in alphabetical order, until it breaks.
    ///
    /// Returns the last of them; or, if there is none or a limit cut the list short, says so.
    /// An `exec:` heuristic is refused, as it could hide solutions.
    pub fn for_each_solution(
        &self,
        board: &Board,
        mut visit: impl FnMut(&Answer) -> ControlFlow<()>,
    ) -> Result<Answer, SolveError> {
        self.options.require_exact("listing all optimal solutions")?;
        self.list(board, true, &mut visit)
    }

    fn list(&self, board: &Board, needs_all: bool, visit: Visit<'_>) -> Result<Answer, SolveError> {
        if self.options.heuristic.is_proven() {
            self.options.require_exact("the first optimal solution")?;
        }
        self.options.require_plain_search("listing solutions in order")?;
        let mut answer = self.solve(board)?;
        let Some(length) = answer.moves().map(|moves| moves.len() as u32) else {
            return Ok(answer);
        };
        let setup = self.setup(board.shape())?;
        let tier = setup.tiers.current().ok_or(SolveError::WrongSolution)?;
        // The automaton keeps the first solution, but not all.
        let no_undo =
            (needs_all || self.options.textbook).then(|| MoveTable::no_undo(board.shape()));
        let earlier = answer.statistics;
        let _core = self.cores.occupy();
        let listing = Listing {
            board,
            length,
            moves: no_undo.as_ref().unwrap_or(&tier.moves),
            limits: self.limits_after(&earlier),
            found: &mut |found, work| {
                answer.statistics = earlier;
                answer.add_work(work);
                match found {
                    Ok(moves) => {
                        answer.status = Status::Solved(replayed(board, moves, &setup.goal)?)
                    }
                    Err(reason) => {
                        (answer.status, answer.optimal) = (Status::Stopped(reason), false);
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Ok(visit(&answer))
            },
        };
        tier.heuristic.dispatch(&setup, listing)?;
        Ok(answer)
    }
}

type Found<'a> =
    &'a mut dyn FnMut(Result<Vec<Move>, Stop>, Statistics) -> Result<ControlFlow<()>, SolveError>;

/// One depth-first search to the optimal length. The puzzle lists its moves alphabetically.
struct Listing<'a> {
    board: &'a Board,
    length: u32,
    moves: &'a MoveTable,
    limits: Limits,
    found: Found<'a>,
}

impl Job for Listing<'_> {
    type Output = Result<(), SolveError>;

    fn run<S, H>(self, puzzle: &Puzzle<S>, heuristic: &H) -> Self::Output
    where
        S: Layout,
        H: Heuristic<Puzzle<S>, Error: Display>,
    {
        let mut solutions =
            IdaStar::with_pruner(puzzle, heuristic, self.moves, S::pack(self.board))
                .limits(self.limits)
                .solutions_up_to(Some(self.length), None)
                .map_err(SolveError::from_search)?;
        while let Some(solution) = solutions.next() {
            let slides = solution.map_err(SolveError::from_search)?.actions;
            let moves = slides.iter().map(|slide| slide.direction()).collect();
            if (self.found)(Ok(moves), solutions.statistics())?.is_break() {
                return Ok(());
            }
        }
        match solutions.stopped() {
            Some(reason) => (self.found)(Err(reason), solutions.statistics()).map(drop),
            None => Ok(()),
        }
    }
}
