//! One search of one board with one tier.

use std::fmt::Display;

use super::prepared::Job;
use super::tiers::Tier;
use super::{Algorithm, SolveError, Solver, Trace, Tracer};
use crate::puzzle::{Board, Layout, Puzzle, Slide};
use crate::search::{
    AStar, Bfs, Error, Expansion, Heuristic, IdaStar, Limits, Lookahead, Report, Stop,
};

pub(super) struct Attempt<'a, 'b> {
    pub solver: &'a Solver,
    pub board: &'a Board,
    pub tier: &'a Tier,
    pub limits: Limits,
    /// What earlier attempts have proven.
    pub lower_bound: u32,
    /// IDA* gives up before an iteration that will plainly take it past this many nodes.
    pub patience: Option<u64>,
    pub tracer: Tracer<'a, 'b>,
}

/// The search's report, and the nodes foreseen for the iteration before which it gave up.
type Ending = (Report<Slide, u32>, u64);

impl Job for Attempt<'_, '_> {
    type Output = Result<Ending, SolveError>;

    fn run<S, H>(mut self, puzzle: &Puzzle<S>, heuristic: &H) -> Self::Output
    where
        S: Layout,
        H: Heuristic<Puzzle<S>, Memo: Sync, Error: Display + Send> + Sync,
    {
        let spec = &self.tier.spec;
        self.trace(|| Trace::Began(spec));
        match self.solver.options.algorithm {
            Algorithm::Auto | Algorithm::IdaStar => {
                self.idastar(puzzle, heuristic).map_err(SolveError::from_search)
            }
            Algorithm::AStar => self.astar(puzzle, heuristic).map_err(SolveError::from_search),
            Algorithm::Bfs => {
                let report = Bfs::new(puzzle, S::pack(self.board)).limits(self.limits).run();
                Ok((report.map_err(SolveError::from_search)?, 0))
            }
        }
    }
}

impl Attempt<'_, '_> {
    fn astar<S: Layout, H: Heuristic<Puzzle<S>>>(
        mut self,
        puzzle: &Puzzle<S>,
        heuristic: &H,
    ) -> Result<Ending, Error<H::Error>> {
        let shape = self.board.shape();
        let mut search = AStar::new(puzzle, heuristic, S::pack(self.board))
            .open_list(self.solver.options.open_list)
            .limits(self.limits.clone());
        while self.tracer.is_some()
            && let Some(Expansion { state, g, h, f }) = search.step()?
        {
            self.trace(|| Trace::Expansion(Expansion { state: state.unpack(shape), g, h, f }));
        }
        Ok((search.run()?, 0))
    }

    fn idastar<S, H>(mut self, puzzle: &Puzzle<S>, heuristic: &H) -> Result<Ending, Error<H::Error>>
    where
        S: Layout,
        H: Heuristic<Puzzle<S>, Memo: Sync, Error: Send> + Sync,
    {
        /// An iteration takes at least about this many times the nodes of the one before.
        const GROWTH: u64 = 4;
        let mut search =
            IdaStar::with_pruner(puzzle, heuristic, &self.tier.moves, S::pack(self.board))
                .minimal_bounds(true)
                .lower_bound(self.lower_bound)
                .limits(self.limits.clone());
        // Threads would only queue for an external heuristic, and make its results vary.
        let options = &self.solver.options;
        if !options.textbook && !options.is_uniform && self.tier.spec.is_proven() {
            search = search
                .batched(self.tier.heuristic.reads_big_tables())
                .cores(self.solver.cores.clone());
            // A trace is for learning, and should end with the bound that is the solution's length.
            if self.tracer.is_none() {
                // On seeded boards, any `near` from a half to two thirds of the bound did about as well.
                search =
                    search.lookahead(|bound| Lookahead { far: bound + 2, near: bound * 4 / 7 });
            }
        }
        let (mut spent, mut foreseen) = (0, 0);
        while let Some(iteration) = search.step()? {
            self.trace(|| Trace::Iteration(iteration));
            spent += iteration.generated;
            let next = GROWTH * iteration.generated;
            if !search.has_ended() && self.patience.is_some_and(|patience| spent + next > patience)
            {
                search.stop(Stop::Nodes);
                foreseen = next;
            }
        }
        Ok((search.run()?, foreseen))
    }

    fn trace<'t>(&mut self, step: impl FnOnce() -> Trace<'t>) {
        if let Some(tracer) = &mut self.tracer {
            tracer(step());
        }
    }
}
