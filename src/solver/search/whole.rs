//! One search of a whole board with one heuristic.

use crate::heuristics::{Evaluation, Job, LinearConflict, Shareable};
use crate::puzzle::{Board, BoardDomain, Move, Puzzle};
use crate::search::{
    AStar, ActionTable, Bfs, Cores, Cost, Expansion, FromStart, Heuristic, IdaStar, Iteration,
    Limits, Lookahead, Outcome, Report, Statistics, Stop, Weighted,
};
use crate::solver::answer::{SolveError, Trace};
use crate::solver::options::{Algorithm, Options};
use crate::solver::weight::Weight;

/// An iteration of this many nodes takes about a second, and is worth a plan.
pub(in crate::solver) const LONG_ITERATION: u64 = 32_000_000;
/// An iteration usually takes this many times the nodes of the one before.
pub(in crate::solver) const ITERATION_GROWTH: f64 = 7.0;
/// Far above any board's length, and far below where sums of costs overflow.
pub(in crate::solver) const MAX_BOUND: u32 = 1 << 24;

pub(in crate::solver) type Tracer<'a, 'b> = Option<&'a mut (dyn FnMut(Trace<'_>) + 'b)>;

pub(in crate::solver) struct Search<'a, 'b> {
    pub board: &'a Board,
    pub options: &'a Options,
    pub algorithm: Algorithm,
    pub cores: &'a Cores,
    /// What is left of the user's limits.
    pub limits: Limits,
    /// What earlier searches have proven.
    pub lower_bound: u64,
    /// The caller has no use for a solution that costs more than this.
    pub ceiling: Option<u64>,
    /// After this many nodes, a better heuristic is worth its tables.
    pub node_budget: Option<u64>,
    /// Whether IDA* gives up before an iteration that will plainly pass that budget.
    pub forecasts: bool,
    /// Whether it also stops before each [long](LONG_ITERATION) iteration but its first.
    pub pauses: bool,
    /// What its first iteration should generate, if that is known.
    pub expected: Option<u64>,
    pub tracer: Tracer<'a, 'b>,
}

/// How IDA* gets the most out of one domain and heuristic.
#[derive(Clone, Copy)]
pub(in crate::solver) struct IdaTuning<C = u32> {
    pub is_batched: bool,
    /// By the bound, and the nodes of the iteration before.
    pub lookahead: fn(C, u64) -> Lookahead<C>,
    /// With a ceiling: use no lookahead, and do not search if the start's estimate is above it.
    pub stays_below_ceiling: bool,
    /// Whether `f` takes so many values that the bound must skip some of them.
    pub has_many_bounds: bool,
}

/// What a search came to.
pub(in crate::solver) struct Finding {
    pub ending: Ending,
    pub moves: Option<Vec<Move>>,
    /// No solution costs less, if the heuristic is admissible.
    pub lower_bound: u64,
    pub statistics: Statistics,
}

#[derive(Clone, Copy)]
pub(in crate::solver) enum Ending {
    Solved,
    /// Every solution costs more than the ceiling.
    AboveCeiling,
    /// The node budget is spent, or would be by an iteration of `foreseen` more nodes; or that
    /// iteration is long enough for a plan.
    WantsBetterTier {
        foreseen: u64,
    },
    /// One of the user's limits was reached.
    Stopped(Stop),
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

    /// The user's limits and the node budget, whichever comes first.
    fn all_limits(&self) -> Limits {
        self.limits.clone().nodes(self.limits.nodes.into_iter().chain(self.node_budget).min())
    }

    fn is_above_ceiling(&self, cost: u64) -> bool {
        self.ceiling.is_some_and(|ceiling| cost > ceiling)
    }

    /// Reads the report of a search that ran under [`all_limits`](Search::all_limits).
    fn finding<D: BoardDomain>(
        &self,
        domain: &D,
        Report { outcome, statistics }: Report<D::Action, D::Cost>,
    ) -> Result<Finding, SolveError> {
        match outcome {
            Outcome::Solved(solution) => {
                let moves = Some(domain.moves(&solution.actions));
                Ok(Finding {
                    ending: Ending::Solved,
                    moves,
                    lower_bound: solution.cost.into(),
                    statistics,
                })
            }
            Outcome::Stopped { reason, lower_bound } => {
                let lower_bound = lower_bound.into();
                let ending = match reason {
                    _ if self.is_above_ceiling(lower_bound) => Ending::AboveCeiling,
                    Stop::Nodes => self.out_of_nodes(&statistics, 0),
                    _ => Ending::Stopped(reason),
                };
                Ok(Finding { ending, moves: None, lower_bound, statistics })
            }
            // Only solvable boards are searched.
            Outcome::NoSolution => Err(SolveError::WrongSolution),
        }
    }

    /// Tells the user's limit on nodes from the node budget.
    fn out_of_nodes(&self, work: &Statistics, foreseen: u64) -> Ending {
        match self.limits.nodes {
            Some(limit) if work.generated >= limit => Ending::Stopped(Stop::Nodes),
            _ => Ending::WantsBetterTier { foreseen },
        }
    }

    fn trace(&mut self, step: impl FnOnce() -> Trace<'static>) {
        if let Some(tracer) = &mut self.tracer {
            tracer(step());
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
        while self.tracer.is_some()
            && let Some(Expansion { state, g, h, f }) =
                astar.step().map_err(SolveError::from_search)?
        {
            let (state, [g, h, f]) = (domain.board(&state), [g, h, f].map(|it| domain.figure(it)));
            let names = state.names().as_ref().or(self.board.names().as_ref()).cloned();
            self.trace(|| Trace::Expansion(Expansion { state: state.with_names(names), g, h, f }));
        }
        self.finding(domain, astar.run().map_err(SolveError::from_search)?)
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
            if let Some(Iteration { bound, generated, expanded, abandoned }) =
                ida.step().map_err(SolveError::from_search)?
            {
                let bound = domain.figure(bound);
                self.trace(|| {
                    Trace::Iteration(Iteration { bound, generated, expanded, abandoned })
                });
                (spent, foreseen) = (spent + generated, growth * generated);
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
}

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
            (Algorithm::Bfs, _) => search.finding(
                domain,
                Bfs::new(domain, domain.state(board))
                    .limits(search.all_limits())
                    .run()
                    .map_err(SolveError::from_search)?,
            ),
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
            (algorithm, weight) => {
                let least = estimate()?.into();
                let weighted = &Weighted::new(heuristic, weight.factor());
                let found = match algorithm {
                    Algorithm::AStar => search.astar(domain, weighted)?,
                    _ => search.iterate(
                        domain,
                        plain_ida(&search, domain, weighted, &actions, is_minimal),
                    )?,
                };
                Ok(Finding { lower_bound: weight.remove(found.lower_bound).max(least), ..found })
            }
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
