//! One search of a whole board with one heuristic: what it is asked, and what it comes to.

use crate::puzzle::{Board, BoardDomain, Move};
use crate::search::{Cores, Limits, Lookahead, Outcome, Report, Statistics, Stop};
use crate::solver::answer::{SolveError, Trace};
use crate::solver::options::{Algorithm, Options};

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

impl Search<'_, '_> {
    /// The user's limits and the node budget, whichever comes first.
    pub(super) fn all_limits(&self) -> Limits {
        self.limits.clone().nodes(self.limits.nodes.into_iter().chain(self.node_budget).min())
    }

    pub(super) fn is_above_ceiling(&self, cost: u64) -> bool {
        self.ceiling.is_some_and(|ceiling| cost > ceiling)
    }

    /// Reads the report of a search that ran under [`all_limits`](Search::all_limits).
    pub(super) fn finding<D: BoardDomain>(
        &self,
        domain: &D,
        Report { outcome, statistics }: Report<D::Action, impl Into<u64>>,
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
    pub(super) fn out_of_nodes(&self, work: &Statistics, foreseen: u64) -> Ending {
        match self.limits.nodes {
            Some(limit) if work.generated >= limit => Ending::Stopped(Stop::Nodes),
            _ => Ending::WantsBetterTier { foreseen },
        }
    }
}
