//! Sets up the algorithm that a [`Search`] names, and runs it.

use super::whole::{Ending, Finding, IdaTuning, LONG_ITERATION, Search};
use crate::heuristics::{Evaluation, Job, LinearConflict, Shareable};
use crate::puzzle::{Board, BoardDomain, Move, Puzzle};
use crate::search::{
    self, AStar, ActionTable, Bfs, Bidirectional, Cost, Dfs, Expansion, FromStart, Greedy,
    Heuristic, IdaStar, Iddfs, Iteration, Limits, Statistics, Weighted,
};
use crate::solver::answer::{SolveError, Trace};
use crate::solver::options::Algorithm;
use crate::solver::weight::Weight;

/// A [`Search`] with all that it needs but the domain and the heuristic.
pub(super) struct WholeBoard<'a, 'b, A, C> {
    search: Search<'a, 'b>,
    actions: FromStart<'a, A>,
    tuning: IdaTuning<C>,
}

impl<A, C: Cost + Into<u64>> Job<A, C> for WholeBoard<'_, '_, A, C> {
    type Output = Result<Finding, SolveError>;

    fn run<D: BoardDomain<Action = A, Cost = C>, H: Shareable<D>>(
        self,
        domain: &D,
        heuristic: &H,
    ) -> Self::Output {
        let WholeBoard { mut search, actions, tuning } = self;
        let (options, board) = (search.options, search.board);
        let estimate = || Evaluation(board).run(domain, heuristic).map_err(SolveError::Heuristic);
        let is_minimal = options.textbook || !tuning.has_many_bounds;
        match (search.algorithm, options.weight) {
            (algorithm, _) if !algorithm.is_informed() => search.uninformed(domain),
            (Algorithm::IdaStar, Weight::ONE) => {
                let has_ceiling = search.ceiling.is_some() && tuning.stays_below_ceiling;
                let first_bound = if has_ceiling { estimate()? } else { D::narrowed(0) };
                let mut ida = plain_ida(&search, domain, heuristic, &actions, is_minimal)
                    .lower_bound(first_bound);
                // Threads would only queue for an external heuristic, and make its results vary.
                if !options.textbook && !options.is_uniform && !options.heuristic.runs_a_command() {
                    ida = ida.batched(tuning.is_batched).cores(search.cores.clone());
                    // A trace is for learning, and should end on the solution's own bound.
                    if search.tracer.is_none() && !has_ceiling {
                        ida = ida.lookahead(tuning.lookahead);
                    }
                }
                search.iterate(domain, ida)
            }
            (Algorithm::AStar, Weight::ONE) => search.astar(domain, heuristic),
            // These need not find the optimum, so they prove less than the `f` that they reach.
            (algorithm, weight) => {
                let least = estimate()?.into();
                let proven = move |f: u64| match algorithm {
                    Algorithm::Greedy => least,
                    _ => weight.remove(f).max(least),
                };
                search.limits = search.limits.proving(move |f| proven(f as u64) as f64);
                let weighted = &Weighted::new(heuristic, weight.factor());
                let found = match algorithm {
                    Algorithm::Greedy => search.greedy(domain, heuristic)?,
                    Algorithm::AStar => search.astar(domain, weighted)?,
                    _ => search.iterate(
                        domain,
                        plain_ida(&search, domain, weighted, &actions, is_minimal),
                    )?,
                };
                Ok(Finding { lower_bound: proven(found.lower_bound), ..found })
            }
        }
    }
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn job<A, C>(
        self,
        actions: &'a ActionTable<A>,
        tuning: IdaTuning<C>,
    ) -> WholeBoard<'a, 'b, A, C> {
        WholeBoard {
            actions: actions.starting_in(self.board.blank().index()),
            tuning,
            search: self,
        }
    }

    /// These are compiled once for each domain, and not for each heuristic too.
    fn uninformed<D: BoardDomain>(&mut self, domain: &D) -> Result<Finding, SolveError> {
        let (start, limits) = (domain.state(self.board), self.all_limits());
        let failed = SolveError::from_search;
        match self.algorithm {
            Algorithm::Dfs => {
                let lower_bound = self.lower_bound;
                let limits = limits.proving(move |_| lower_bound as f64);
                let mut dfs = Dfs::new(domain, start).limits(limits);
                self.trace_expansions(domain, || dfs.step())?;
                Ok(Finding { lower_bound, ..self.finding(domain, dfs.run().map_err(failed)?)? })
            }
            Algorithm::Iddfs => {
                let mut iddfs = Iddfs::new(domain, start).limits(limits);
                while let Some(iteration) = iddfs.step().map_err(failed)? {
                    self.trace_iteration(iteration.bound as u32, &iteration);
                }
                self.finding(domain, iddfs.run().map_err(failed)?)
            }
            Algorithm::Bidirectional => {
                let goal = domain.state(&self.options.goal.board(self.board.shape())?);
                let both = Bidirectional::new(domain, start, domain, goal).limits(limits);
                self.finding(domain, both.run().map_err(failed)?)
            }
            _ => {
                self.finding(domain, Bfs::new(domain, start).limits(limits).run().map_err(failed)?)
            }
        }
    }

    fn astar<D: BoardDomain>(
        &mut self,
        domain: &D,
        heuristic: &impl Shareable<D>,
    ) -> Result<Finding, SolveError> {
        let mut astar = AStar::new(domain, heuristic, domain.state(self.board))
            .open_list(self.options.open_list)
            .limits(self.all_limits());
        self.trace_expansions(domain, || astar.step())?;
        self.finding(domain, astar.run().map_err(SolveError::from_search)?)
    }

    fn greedy<D: BoardDomain>(
        &mut self,
        domain: &D,
        heuristic: &impl Shareable<D>,
    ) -> Result<Finding, SolveError> {
        let mut greedy = Greedy::new(domain, heuristic, domain.state(self.board))
            .open_list(self.options.open_list)
            .limits(self.all_limits());
        self.trace_expansions(domain, || greedy.step())?;
        self.finding(domain, greedy.run().map_err(SolveError::from_search)?)
    }

    /// Runs iterations until the search ends, or there is a reason not to begin the next.
    fn iterate<D: BoardDomain, H: Shareable<D>>(
        &mut self,
        domain: &D,
        mut ida: IdaStar<'_, D, H, FromStart<'_, D::Action>>,
    ) -> Result<Finding, SolveError> {
        // An iteration takes at least about this many times the nodes of the one before.
        let growth = if self.options.weight == Weight::ONE { 4 } else { 1 };
        let (budget, mut spent, mut foreseen) = (self.node_budget.filter(|_| self.forecasts), 0, 0);
        let ending = loop {
            if self.is_above_ceiling(ida.proven().into()) {
                break Ending::AboveCeiling;
            }
            let wants_plan = self.pauses && foreseen >= LONG_ITERATION;
            if wants_plan || budget.is_some_and(|budget| spent + foreseen > budget) {
                break self.out_of_nodes(&ida.statistics(), foreseen);
            }
            if let Some(iteration) = ida.step().map_err(SolveError::from_search)? {
                self.trace_iteration(domain.figure(iteration.bound), &iteration);
                (spent, foreseen) = (spent + iteration.generated, growth * iteration.generated);
            }
            if ida.has_ended() {
                return self.finding(domain, ida.run().map_err(SolveError::from_search)?);
            }
        };
        Ok(Finding {
            ending,
            moves: None,
            lower_bound: ida.proven().into(),
            statistics: ida.statistics(),
        })
    }

    /// If there is a tracer, takes a search to its end step by step.
    fn trace_expansions<D: BoardDomain, E: std::fmt::Display>(
        &mut self,
        domain: &D,
        mut step: impl FnMut() -> Result<Option<Expansion<D::State, D::Cost>>, search::Error<E>>,
    ) -> Result<(), SolveError> {
        while let Some(tracer) = &mut self.tracer
            && let Some(Expansion { state, g, h, f }) = step().map_err(SolveError::from_search)?
        {
            // The search knows only the weighted estimate.
            let h = D::narrowed(self.options.weight.remove(h.into()));
            let [g, h, f] = [g, h, f].map(|cost| domain.figure(cost));
            let state = domain.board_like(self.board, &state);
            tracer(Trace::Expansion(Expansion { state, g, h, f }));
        }
        Ok(())
    }

    fn trace_iteration<C>(&mut self, bound: u32, iteration: &Iteration<C>) {
        let &Iteration { generated, expanded, abandoned, .. } = iteration;
        if let Some(tracer) = &mut self.tracer {
            tracer(Trace::Iteration(Iteration { bound, generated, expanded, abandoned }));
        }
    }
}

/// Depth first and on one thread. The minimal bounds are Korf's.
fn plain_ida<'a, 'b, D: BoardDomain, H: Heuristic<D>>(
    search: &Search<'_, '_>,
    domain: &'a D,
    heuristic: H,
    actions: &'a FromStart<'b, D::Action>,
    has_minimal_bounds: bool,
) -> IdaStar<'a, D, H, FromStart<'b, D::Action>> {
    IdaStar::with_pruner(domain, heuristic, actions, domain.state(search.board))
        .minimal_bounds(has_minimal_bounds)
        .lower_bound(D::narrowed(search.lower_bound))
        .expecting(search.expected)
        .limits(search.all_limits())
}

/// A shortest solution, unless a limit comes first. This is for small boards whose goals never
/// come again, so it prepares nothing.
#[inline]
pub(in crate::solver) fn without_tables(
    board: Board,
    goal: &Board,
    limits: Limits,
) -> (Option<Vec<Move>>, Statistics) {
    let puzzle = Puzzle::new(goal);
    let ida = IdaStar::new(&puzzle, LinearConflict::new(goal), board).minimal_bounds(true);
    let report = ida.limits(limits).run().expect("moves cost 1, and the heuristic cannot fail");
    (report.solution().map(|solution| puzzle.moves(&solution.actions)), report.statistics)
}
