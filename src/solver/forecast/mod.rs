//! Tells how long a board's solution and its search will be, without searching for long.
//!
//! 1. A *probe* begins the real search. That solves an easy board, and bounds the others' length.
//! 2. A beam finds a solution. The optimum is as long, or a little shorter.
//! 3. A sample gives the size of the iteration that proves that length.
//! 4. A moment of that iteration gives the speed.
//!
//! All this is done with tables that are quickly ready. Where the search would go on to bigger
//! ones, the [`model`] scales the size.

mod model;
mod trial;

use super::answer::SolveError;
use super::conflicts::Choice;
use super::context::Context;
use super::search::{ITERATION_GROWTH, LONG_ITERATION, MAX_BOUND};
use super::tier_cost::Cost;
use super::tiers::{Ladder, Tier};
use crate::heuristics::{Grouping, HeuristicSpec, LinearConflict, pattern};
use crate::puzzle::Board;
use crate::search::{Cancel, Limits, Progress};
use trial::{Effort, Trial};

/// No count or time is given as more than this, so that each can be written as a number.
const GREATEST: f64 = 1e300;

/// What [`Solver::forecast`](super::Solver::forecast) expects of a board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The optimal solution is unlikely to be shorter than this.
    pub length_low: u32,
    /// A solution of this length was found, so the optimal one is no longer.
    pub length_high: u32,
    /// About how many nodes the search will generate. It is at most 1e300.
    pub generated: f64,
    /// About how long that will take with the solver's threads, once the tables are ready.
    pub seconds: f64,
    /// The heuristic that the search should end with.
    pub heuristic: HeuristicSpec,
    /// The size of the tables that must be built for that.
    pub bytes_to_build: u64,
    /// About how long building them will take.
    pub seconds_to_build: f64,
    /// The bound of the iteration that the search should end in.
    last_bound: u32,
}

impl Forecast {
    /// The seconds that a running search should still take, by the pace of its present iteration.
    /// `None` once the last one has outlasted its estimate.
    pub(crate) fn seconds_left(&self, progress: &Progress) -> Option<f64> {
        let (share, remaining) = (progress.share?, progress.remaining?.as_secs_f64());
        let iterations = ((f64::from(self.last_bound) - progress.lower_bound) / 2.0).max(0.0);
        let growth = ITERATION_GROWTH;
        let later = growth * (growth.powf(iterations) - 1.0) / (growth - 1.0);
        let seconds = remaining + later * remaining / (1.0 - share);
        (later > 0.0 || share < 0.99).then_some(seconds.min(GREATEST))
    }
}

#[inline]
pub(super) fn careful(
    context: &Context,
    board: &Board,
    bound: Option<u32>,
) -> Result<Option<Forecast>, SolveError> {
    let limits = Limits::new().cancel(context.store.cancel.clone());
    let context = context.with_options(context.options.clone().limits(limits));
    forecast(&context, board, bound, Effort::CAREFUL)
}

#[inline]
pub(super) fn glance(
    context: &Context,
    board: &Board,
    cancel: Cancel,
) -> Result<Option<Forecast>, SolveError> {
    if context.options.heuristic.runs_a_command() {
        return Err(SolveError::Unsupported("a glance would run the command twice".into()));
    }
    let limits = Limits::new().memory(context.options.limits.memory).cancel(cancel);
    let context = context.apart(context.options.clone().limits(limits).on_table_event(|_| ()));
    forecast(&context, board, None, Effort::GLANCE)
}

#[inline]
fn forecast(
    context: &Context,
    board: &Board,
    bound: Option<u32>,
    effort: Effort,
) -> Result<Option<Forecast>, SolveError> {
    let (options, ladder) = (&context.options, context.ladder(board.shape())?);
    options.allow(Choice::Forecast)?;
    if !ladder.rules.is_solvable(board) {
        return Ok(None);
    }
    ladder.check_memory()?;
    let trial = Trial::new(context, &ladder, board, effort)?;

    let probe = trial.probe()?;
    let solved_in = probe.moves().map(|moves| moves.len() as u32);
    let length_high = solved_in.map_or_else(|| trial.short_length(), Ok)?;
    let proven = if probe.heuristic.is_proven() { probe.lower_bound() } else { 0 };
    let detour = model::detour(length_high, LinearConflict::new(probe.goal()).estimate(board));
    let shortened = |moves: f64| {
        let pairs = (moves / 2.0).round() as u32;
        solved_in.unwrap_or(length_high - 2 * pairs.min((length_high - proven) / 2))
    };
    // On larger boards, no optimum is known that the model could be fitted to.
    let is_fitted = board.shape().area() <= pattern::MAX_CELLS;
    let length_low = shortened(if is_fitted { 1.0 + 2.0 * detour } else { f64::INFINITY });
    let last_bound = shortened(detour).saturating_sub(2);

    let mut forecast = Forecast {
        length_low,
        length_high,
        generated: probe.statistics.generated as f64,
        seconds: probe.statistics.elapsed.as_secs_f64(),
        heuristic: probe.heuristic.clone(),
        bytes_to_build: 0,
        seconds_to_build: 0.0,
        last_bound,
    };
    let mut tier = trial.tier()?;
    if bound.is_some() || solved_in.is_none() {
        let iteration = trial.iteration(bound.unwrap_or(last_bound).min(MAX_BOUND), &probe)?;
        let nodes = match bound {
            Some(_) => iteration.nodes,
            None => model::whole_search(iteration.nodes, !options.textbook).max(forecast.generated),
        };
        let is_shared = !options.textbook && !options.heuristic.runs_a_command();
        let threads = if is_shared { context.cores.count() } else { 1 };
        tier = iteration.tier;
        forecast.generated = nodes;
        forecast.seconds = nodes * iteration.seconds_per_node / threads as f64;
        forecast.heuristic = tier.spec.clone();
    }

    if let Some((cost, gain)) = final_tier(context, &ladder, &tier, forecast.generated)? {
        let rates = ladder.rules.rates();
        forecast.generated /= gain;
        forecast.seconds /= gain;
        forecast.heuristic = ladder.rules.tiers()[cost.tier].clone();
        forecast.bytes_to_build = cost.bytes_to_build;
        forecast.seconds_to_build =
            cost.bytes_to_build as f64 / rates.built_bytes_per_second as f64;
    }
    forecast.generated = forecast.generated.round().min(GREATEST);
    forecast.seconds = forecast.seconds.min(GREATEST);
    if context.store.cancel.is_triggered() {
        Err(SolveError::Cancelled)
    } else {
        Ok(Some(forecast))
    }
}

/// The tier that a search would end with, if it takes this many nodes with the `tried` one and
/// does not stay there; and how many times fewer nodes it takes then.
fn final_tier(
    context: &Context,
    ladder: &Ladder,
    tried: &Tier,
    nodes: f64,
) -> Result<Option<(Cost, f64)>, SolveError> {
    let (tiers, before) = (ladder.rules.tiers(), model::strength(&tried.spec, tried.table_bytes));
    let gain = |spec, cost: Cost| model::strength(spec, cost.table_bytes) / before;
    let Some(start) = tiers.iter().position(|spec| *spec == tried.spec) else {
        // The tried one stood in for the one that the user named. Until an iteration is long
        // enough for a plan, a pool does no better than `pdb`.
        let (cost, pdb) = (ladder.cost(0), HeuristicSpec::Pdb(Grouping::Standard));
        if ladder.plans() {
            let fixed = context.with_options(context.options.clone().heuristic(pdb.clone()));
            let unplanned = gain(&pdb, fixed.ladder(ladder.rules.goal().shape())?.cost(0));
            if nodes / unplanned < LONG_ITERATION as f64 {
                return Ok(Some((cost, unplanned)));
            }
        }
        return Ok(Some((cost, gain(&tiers[0], cost))));
    };
    let mut reached = None;
    for cost in ladder.prospects(nodes >= LONG_ITERATION as f64) {
        let least = tiers[cost.tier].pool_level().map_or(0, |_| LONG_ITERATION).max(cost.nodes);
        if cost.tier > start && nodes / reached.map_or(1.0, |(_, gain)| gain) >= least as f64 {
            reached = Some((cost, gain(&tiers[cost.tier], cost)));
        }
    }
    Ok(reached)
}
