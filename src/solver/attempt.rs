//! One search of one board with one tier.

use std::fmt::Display;

use super::prepared::Job;
use super::tiers::Tier;
use super::weighted::{Weight, Weighted};
use super::{Algorithm, SolveError, Solver, Trace, Tracer};
use crate::puzzle::{Board, Layout, MoveTable, Puzzle, Slide};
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
    /// IDA* gives up once it has proven every solution longer than this.
    pub ceiling: Option<u32>,
    /// IDA* gives up before an iteration that will plainly take it past this many nodes.
    pub patience: Option<u64>,
    pub tracer: Tracer<'a, 'b>,
}

pub(super) struct Ending {
    pub report: Report<Slide, u32>,
    /// No solution is shorter, if the heuristic is admissible.
    pub lower_bound: u32,
    /// The nodes foreseen for the iteration before which the search gave up.
    pub next_work: u64,
}

impl Ending {
    fn new(report: Report<Slide, u32>) -> Ending {
        let lower_bound = report.outcome.lower_bound().unwrap_or(0);
        Ending { report, lower_bound, next_work: 0 }
    }
}

/// Most of a tree's nodes lie at a depth that grows with the logarithm of its size. Letting only
/// those a little deeper look ahead adds about a fifth to an iteration, on seeded boards.
pub(super) fn lookahead(bound: u32, last_work: u64) -> Lookahead<u32> {
    let depth = 5 + 3 * last_work.max(1).ilog2() / 2;
    Lookahead { far: bound + 2, near: bound.saturating_sub(depth) }
}

impl Job for Attempt<'_, '_> {
    type Output = Result<Ending, SolveError>;

    fn run<S, H>(mut self, puzzle: &Puzzle<S>, heuristic: &H) -> Self::Output
    where
        S: Layout,
        H: Heuristic<Puzzle<S>, Memo: Sync, Error: Display + Send> + Sync,
    {
        let (spec, options) = (&self.tier.spec, &self.solver.options);
        self.trace(|| Trace::Began(spec));
        let ending = match options.algorithm_to_run() {
            Algorithm::Bfs => {
                let report = Bfs::new(puzzle, S::pack(self.board)).limits(self.limits).run();
                return report.map(Ending::new).map_err(SolveError::from_search);
            }
            Algorithm::IdaStar if options.weight == Weight::ONE => self.idastar(puzzle, heuristic),
            // A weight of 1 costs A* nothing, and this saves compiling it twice.
            _ => self.weighted(puzzle, heuristic),
        };
        ending.map_err(SolveError::from_search)
    }
}

impl<'a> Attempt<'a, '_> {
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
        search.run().map(Ending::new)
    }

    fn idastar<S, H>(self, puzzle: &Puzzle<S>, heuristic: &H) -> Result<Ending, Error<H::Error>>
    where
        S: Layout,
        H: Heuristic<Puzzle<S>, Memo: Sync, Error: Send> + Sync,
    {
        let mut search = self.plain_idastar(puzzle, heuristic);
        if let Some(ceiling) = self.ceiling {
            let estimate = heuristic.evaluate(&S::pack(self.board)).map_err(Error::Heuristic)?;
            if estimate.value > ceiling {
                search = search.lower_bound(estimate.value);
                search.stop(Stop::Nodes);
            }
        }
        // Threads would only queue for an external heuristic, and make its results vary.
        let options = &self.solver.options;
        if !options.textbook && !options.is_uniform && self.tier.spec.is_proven() {
            search = search
                .batched(self.tier.heuristic.reads_big_tables())
                .cores(self.solver.cores.clone());
            // A trace is for learning, and should end with the bound that is the solution's length.
            if self.tracer.is_none() && self.ceiling.is_none() {
                search = search.lookahead(lookahead);
            }
        }
        self.iterate(search)
    }

    fn weighted<S: Layout, H: Heuristic<Puzzle<S>>>(
        self,
        puzzle: &Puzzle<S>,
        heuristic: &H,
    ) -> Result<Ending, Error<H::Error>> {
        let options = &self.solver.options;
        let estimate = match options.weight {
            Weight::ONE => 0,
            _ => heuristic.evaluate(&S::pack(self.board)).map_err(Error::Heuristic)?.value,
        };
        let weighted = &Weighted(heuristic, options.weight);
        let ending = match options.algorithm_to_run() {
            Algorithm::AStar => self.astar(puzzle, weighted)?,
            _ => {
                let search = self.plain_idastar(puzzle, weighted);
                self.iterate(search)?
            }
        };
        let lower_bound = options.weight.remove(ending.lower_bound).max(estimate);
        Ok(Ending { lower_bound, ..ending })
    }

    fn plain_idastar<'s, S: Layout, H: Heuristic<Puzzle<S>>>(
        &self,
        puzzle: &'s Puzzle<S>,
        heuristic: H,
    ) -> IdaStar<'s, Puzzle<S>, H, MoveTable>
    where
        'a: 's,
    {
        IdaStar::with_pruner(puzzle, heuristic, &self.tier.moves, S::pack(self.board))
            .minimal_bounds(true)
            .lower_bound(self.lower_bound)
            .limits(self.limits.clone())
    }

    fn iterate<S: Layout, H: Heuristic<Puzzle<S>>>(
        mut self,
        mut search: IdaStar<'_, Puzzle<S>, H, MoveTable>,
    ) -> Result<Ending, Error<H::Error>> {
        // An iteration takes at least about this many times the nodes of the one before.
        let growth = if self.solver.options.weight == Weight::ONE { 4 } else { 1 };
        let (mut spent, mut next_work) = (0, 0);
        while let Some(iteration) = search.step()? {
            self.trace(|| Trace::Iteration(iteration));
            spent += iteration.generated;
            let next = growth * iteration.generated;
            if self.ceiling.is_some_and(|ceiling| iteration.bound >= ceiling) {
                search.stop(Stop::Nodes);
            }
            if !search.has_ended() && self.patience.is_some_and(|patience| spent + next > patience)
            {
                search.stop(Stop::Nodes);
                next_work = next;
            }
        }
        Ok(Ending { next_work, ..Ending::new(search.run()?) })
    }

    fn trace<'t>(&mut self, step: impl FnOnce() -> Trace<'t>) {
        if let Some(tracer) = &mut self.tracer {
            tracer(step());
        }
    }
}
