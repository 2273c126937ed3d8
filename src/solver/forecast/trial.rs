//! The short searches and samples that a forecast is made from.

use std::sync::Arc;
use std::time::Duration;

use crate::heuristics::{Grouping, HeuristicSpec};
use crate::puzzle::Board;
use crate::search::{Limits, Statistics, Stop};
use crate::solver::answer::SolveError;
use crate::solver::context::Context;
use crate::solver::plan::{Plan, Planner};
use crate::solver::proof::Proof;
use crate::solver::search::{LONG_ITERATION, Sample, Sampling, Search};
use crate::solver::tiers::{Ladder, Tier};
use crate::solver::{approximate, optimal};

/// A build of more than this takes over a second.
const MOST_TO_BUILD: u64 = 32 << 20;
/// A slow heuristic's probe ends after this long.
const PROBE_TIME: Duration = Duration::from_millis(500);
const BEAM_NODES: u64 = 8_000_000;
/// A plan is made as if for this many nodes at most, which keeps its samples short.
const MOST_PLANNED: u64 = 5 * LONG_ITERATION;
/// That of a first sample, which shows how wide the real one can be.
const NARROW: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    most_to_load: usize,
    probe_nodes: u64,
}

impl Effort {
    pub const CAREFUL: Effort = Effort { most_to_load: 2 << 30, probe_nodes: 4_000_000 };
    pub const GLANCE: Effort = Effort { most_to_load: 64 << 20, probe_nodes: 1_000_000 };
}

/// One board, one thread, and the tiers that are quickly ready.
pub(super) struct Trial<'a> {
    context: Context,
    ladder: Arc<Ladder>,
    board: &'a Board,
    effort: Effort,
}

pub(super) struct Iteration {
    pub tier: Arc<Tier>,
    pub nodes: f64,
    pub seconds_per_node: f64,
}

impl<'a> Trial<'a> {
    /// `context` and `ladder` are those that would solve the board. If they name a heuristic whose
    /// tables are not quickly ready, small ones stand in.
    pub fn new(
        context: &Context,
        ladder: &Ladder,
        board: &'a Board,
        effort: Effort,
    ) -> Result<Trial<'a>, SolveError> {
        let (mut options, first) = (context.options.clone(), ladder.cost(0));
        options.build_limit = options.build_limit.min(MOST_TO_BUILD);
        if first.bytes_to_build > MOST_TO_BUILD || first.peak_bytes > effort.most_to_load as u64 {
            options.heuristic = HeuristicSpec::Pdb(Grouping::Small);
        }
        let mut context = context.with_options(options);
        context.store.leave_at_most(effort.most_to_load);
        Ok(Trial { ladder: context.ladder(board.shape())?, context, board, effort })
    }

    pub fn tier(&self) -> Result<Arc<Tier>, SolveError> {
        self.ladder.current()
    }

    /// The first moments of the real search.
    pub fn probe(&self) -> Result<Proof<'_>, SolveError> {
        let context = self.context.for_task(self.probe_limits(), None);
        optimal::solve(&context, &self.ladder, self.board)
    }

    #[inline]
    pub fn short_length(&self) -> Result<u32, SolveError> {
        let context = self.context.for_task(self.limits().nodes(BEAM_NODES), None);
        approximate::short_length(&context, &self.ladder, self.board)
    }

    /// The iteration for this bound, with the tier and the plan that it would get.
    pub fn iteration(&self, bound: u32, probe: &Proof<'_>) -> Result<Iteration, SolveError> {
        let Trial { context, ladder, board, .. } = self;
        let rough = |plan: &Plan| {
            Ok::<_, SolveError>(self.sample(plan, bound, NARROW)?.size.generated as u64)
        };
        let foreseen = rough(&Plan::plain(self.tier()?))?;
        let mut plan = Plan::plain(ladder.choose(foreseen.min(LONG_ITERATION - 1), None)?.0);
        let foreseen = rough(&plan)?;
        if foreseen >= LONG_ITERATION && ladder.plans() && !context.options.textbook {
            let limits = self.limits().nodes(MOST_PLANNED);
            plan = Planner::new(context, ladder, board, bound, limits).plan(foreseen)?;
        }

        // A sample's node costs as much as ten of a search's, and more on a big board.
        let is_slow = probe.stop == Some(Stop::Time);
        let searched = if is_slow { probe.statistics.generated } else { self.effort.probe_nodes };
        let affordable = searched as usize / 8 * 25 / board.shape().area().max(25);
        let mut sample = self.sample(&plan, bound, NARROW)?;
        let width = NARROW * affordable / sample.statistics.generated.max(1) as usize;
        if width > NARROW {
            sample = self.sample(&plan, bound, width)?;
        }
        let work = self.run(&plan, probe.lower_bound())?;
        let seconds_per_node = work.elapsed.as_secs_f64() / work.generated.max(1) as f64;
        Ok(Iteration { tier: plan.tier, nodes: sample.size.generated, seconds_per_node })
    }

    fn sample(&self, plan: &Plan, bound: u32, width: usize) -> Result<Sample, SolveError> {
        let (board, _) = plan.direction.ends(self.board, self.ladder.rules.goal());
        plan.tier.searcher.sample(Sampling { board, bound, width, limits: self.limits() })
    }

    /// The work of a moment's search from this bound on.
    fn run(&self, plan: &Plan, bound: u32) -> Result<Statistics, SolveError> {
        let context = self.context.for_task(self.probe_limits(), None);
        let search = Search {
            board: plan.direction.ends(self.board, self.ladder.rules.goal()).0,
            options: &context.options,
            cores: &context.cores,
            limits: self.probe_limits(),
            algorithm: context.options.algorithm_to_run(),
            lower_bound: bound.into(),
            ceiling: None,
            node_budget: None,
            forecasts: false,
            pauses: false,
            expected: None,
            tracer: None,
        };
        Ok(plan.tier.searcher.solve(search)?.statistics)
    }

    fn probe_limits(&self) -> Limits {
        self.limits().nodes(self.effort.probe_nodes).time(PROBE_TIME)
    }

    fn limits(&self) -> Limits {
        self.context.options.limits.clone()
    }
}
