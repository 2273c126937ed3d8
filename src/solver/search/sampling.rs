//! A sample of one iteration of IDA*.

use crate::heuristics::{Job, Shareable};
use crate::puzzle::{Board, BoardDomain};
use crate::search::{ActionTable, FromStart, IdaStar, Limits, Statistics, TreeSize};
use crate::solver::answer::SolveError;

#[derive(Clone)]
pub(in crate::solver) struct Sampling<'a> {
    pub board: &'a Board,
    pub bound: u32,
    /// As in [`IdaStar::sample`].
    pub width: usize,
    pub limits: Limits,
}

pub(in crate::solver) struct Sample {
    pub size: TreeSize,
    /// The sample's own work.
    pub statistics: Statistics,
}

impl<'a> Sampling<'a> {
    pub fn job<A>(self, actions: &'a ActionTable<A>) -> Sampler<'a, A> {
        Sampler { actions: actions.starting_in(self.board.blank().index()), sampling: self }
    }
}

/// A [`Sampling`] with all that it needs but the domain and the heuristic.
pub(in crate::solver) struct Sampler<'a, A> {
    sampling: Sampling<'a>,
    actions: FromStart<'a, A>,
}

impl<A> Job<A> for Sampler<'_, A> {
    type Output = Result<Sample, SolveError>;

    fn run<D: BoardDomain<Action = A, Cost = u32>, H: Shareable<D>>(
        self,
        domain: &D,
        heuristic: &H,
    ) -> Self::Output {
        let Sampling { board, bound, width, limits } = self.sampling;
        let ida = IdaStar::with_pruner(domain, heuristic, &self.actions, domain.state(board));
        let mut ida = ida.limits(limits);
        let size = ida.sample(bound, width).map_err(SolveError::from_search)?;
        Ok(Sample { size, statistics: ida.statistics() })
    }
}
