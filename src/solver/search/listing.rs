//! One depth-first search to the optimal cost, which meets the solutions in alphabetical order.

use std::ops::ControlFlow;

use crate::heuristics::{Job, Shareable};
use crate::puzzle::{Board, BoardDomain, Move};
use crate::search::{ActionTable, FromStart, IdaStar, Limits, Statistics, Stop};
use crate::solver::answer::SolveError;

pub(in crate::solver) struct Listing<'a> {
    pub board: &'a Board,
    pub cost: u64,
    pub limits: Limits,
    /// Hears of each solution, or of the limit that cut the list short, with the work so far.
    pub found: &'a mut dyn FnMut(
        Result<Vec<Move>, Stop>,
        Statistics,
    ) -> Result<ControlFlow<()>, SolveError>,
}

impl<'a> Listing<'a> {
    pub(super) fn job<'b, A>(self, actions: &'b ActionTable<A>) -> Solutions<'a, 'b, A> {
        Solutions { actions: actions.starting_in(self.board.blank().index()), listing: self }
    }
}

/// A [`Listing`] with all that it needs but the domain and the heuristic.
pub(super) struct Solutions<'a, 'b, A> {
    listing: Listing<'a>,
    actions: FromStart<'b, A>,
}

impl<A, C> Job<A, C> for Solutions<'_, '_, A> {
    type Output = Result<(), SolveError>;

    fn run<D: BoardDomain<Action = A, Cost = C>, H: Shareable<D>>(
        self,
        domain: &D,
        heuristic: &H,
    ) -> Self::Output {
        let Listing { board, cost, limits, found } = self.listing;
        let ida = IdaStar::with_pruner(domain, heuristic, &self.actions, domain.state(board));
        let mut solutions = ida
            .limits(limits)
            .solutions_up_to(Some(D::narrowed(cost)), None)
            .map_err(SolveError::from_search)?;
        while let Some(solution) = solutions.next() {
            let moves = domain.moves(&solution.map_err(SolveError::from_search)?.actions);
            if found(Ok(moves), solutions.statistics())?.is_break() {
                return Ok(());
            }
        }
        match solutions.stopped() {
            Some(reason) => found(Err(reason), solutions.statistics()).map(drop),
            None => Ok(()),
        }
    }
}
