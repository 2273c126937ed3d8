//! The local route: choose a tier, search, record, and repeat while a better tier or a plan is
//! wanted.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use super::answer::{SolveError, Trace};
use super::context::Context;
use super::plan::{Direction, Plan, Planner};
use super::proof::Proof;
use super::search::{Ending, Finding, LONG_ITERATION, Search, Tracer};
use super::tiers::Ladder;
use crate::puzzle::Board;
use crate::search::{Statistics, Stop};

/// Searches a board from scratch.
pub(super) fn solve<'a>(
    context: &Context,
    ladder: &'a Ladder,
    board: &'a Board,
) -> Result<Proof<'a>, SolveError> {
    trace(context, ladder, board, None)
}

pub(super) fn trace<'a>(
    context: &Context,
    ladder: &'a Ladder,
    board: &'a Board,
    tracer: Tracer<'_, '_>,
) -> Result<Proof<'a>, SolveError> {
    let mut proof = Proof::new(&*ladder.rules, board, ladder.rules.algorithm(&context.options));
    if proof.is_solvable() {
        // A search that is not optimal may prove no bound of its own.
        if !proof.algorithm.is_optimal() {
            proof.raise(ladder.rules.obvious_bound(board))?;
        }
        prove(context, ladder, &mut proof, None, tracer)?;
    }
    Ok(proof)
}

/// Searches a solvable board that is known to cost no less than the least of these `costs`, until
/// it is solved or shown to cost more than all of them. The work `so_far` counts against the limits.
pub(super) fn solve_within<'a>(
    context: &Context,
    ladder: &'a Ladder,
    board: &'a Board,
    costs: RangeInclusive<u64>,
    so_far: Statistics,
) -> Result<Proof<'a>, SolveError> {
    let mut proof = Proof::new(&*ladder.rules, board, ladder.rules.algorithm(&context.options));
    proof.statistics = so_far;
    proof.raise(*costs.start())?;
    prove(context, ladder, &mut proof, Some(*costs.end()), None)?;
    Ok(proof)
}

/// Goes on from what the proof holds, until it has a solution, a limit stops it, or its bound
/// passes the `ceiling`. The work that it holds counts against the limits.
pub(super) fn prove(
    context: &Context,
    ladder: &Ladder,
    proof: &mut Proof<'_>,
    ceiling: Option<u64>,
    mut tracer: Tracer<'_, '_>,
) -> Result<(), SolveError> {
    let _core = context.cores.occupy();
    ladder.begin_board(context.waiting.load(Relaxed));
    let (mut foreseen, mut is_alone) = (0, false);
    proof.stop = loop {
        let (plan, node_budget) = match choose(context, ladder, proof, foreseen) {
            Err(SolveError::Cancelled) => break Some(Stop::Cancelled),
            chosen => chosen?,
        };
        let mut limits = context.limits_after(&proof.statistics).counting_from(proof.statistics);
        if let Some(weights) = ladder.rules.weights() {
            let unit = weights.value(1);
            limits = limits.proving(move |sum| sum * unit);
        }
        let search = Search {
            board: proof.board,
            options: &context.options,
            cores: &context.cores,
            forecasts: node_budget.is_some_and(|nodes| ladder.trusts_forecast(nodes, &limits)),
            pauses: ladder.plans() && !context.options.textbook,
            expected: plan.nodes,
            limits,
            algorithm: ladder.rules.algorithm(&context.options),
            lower_bound: proof.cost_bound(),
            ceiling,
            node_budget,
            tracer: tracer.as_deref_mut(),
        };
        let turn = &context.memory_turn;
        let _turn = (is_alone.then(|| turn.write()), (!is_alone).then(|| turn.read()));
        let (ending, work) = search_and_record(&plan, search, proof)?;
        ladder.spend(work.generated);

        match ending {
            Ending::Solved | Ending::AboveCeiling => break None,
            // An iteration that was cut short will be at least as long again.
            Ending::WantsBetterTier { foreseen: 0 }
                if work.generated >= LONG_ITERATION && ladder.plans() =>
            {
                foreseen = work.generated
            }
            Ending::WantsBetterTier { foreseen: next } => foreseen = next,
            // Other boards' searches took the memory, so this one tries again without them.
            Ending::Stopped(Stop::Memory)
                if !is_alone && work.peak_memory <= context.store.memory_for_searches() =>
            {
                (foreseen, is_alone) = (0, true)
            }
            Ending::Stopped(reason) => break Some(reason),
        }
    };
    Ok(())
}

/// How to go on, when the next iteration is `foreseen` to take this many nodes; and perhaps a node
/// budget, after which a better tier pays. A planned search needs none, as it pauses by itself.
fn choose(
    context: &Context,
    ladder: &Ladder,
    proof: &mut Proof<'_>,
    foreseen: u64,
) -> Result<(Plan, Option<u64>), SolveError> {
    if foreseen < LONG_ITERATION || !ladder.plans() {
        let (tier, node_budget) = ladder.choose(foreseen, context.deadline)?;
        return Ok((Plan::plain(tier), node_budget));
    }
    let limits = context.limits_after(&proof.statistics);
    let mut planner = Planner::new(context, ladder, proof.board, proof.lower_bound(), limits);
    let plan = planner.plan(foreseen);
    proof.statistics.include(planner.work);
    Ok((plan?, None))
}

/// Runs one search, and adds what it finds to the proof. Returns how it ended, and its own work.
pub(super) fn search_and_record<'a, 'p: 'a>(
    Plan { tier, direction, .. }: &Plan,
    mut search: Search<'a, '_>,
    proof: &mut Proof<'p>,
) -> Result<(Ending, Statistics), SolveError> {
    if let Some(tracer) = &mut search.tracer {
        tracer(Trace::Began(&tier.spec));
        if *direction == Direction::Backward {
            tracer(Trace::Backward);
        }
    }
    (search.board, _) = direction.ends(proof.board, proof.goal());
    let Finding { ending, moves, lower_bound, statistics } = tier.searcher.solve(search)?;
    proof.heuristic.clone_from(&tier.spec);
    proof.statistics.include(statistics);
    proof.raise(lower_bound)?;
    moves.map(|path| proof.offer(direction.solution(path))).transpose()?;
    Ok((ending, statistics))
}
