//! The local route: choose a tier, search, record, and repeat while a better tier is wanted.

use std::sync::atomic::Ordering::Relaxed;

use super::answer::{SolveError, Trace};
use super::context::Context;
use super::proof::Proof;
use super::search::{Ending, Finding, Search, Tracer};
use super::tiers::{Ladder, Tier};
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
    let mut proof = Proof::new(&*ladder.rules, board, context.options.algorithm_to_run());
    if proof.is_solvable() {
        prove(context, ladder, &mut proof, None, tracer)?;
    }
    Ok(proof)
}

/// Goes on from what the proof holds, until it has a solution, a limit stops it, or its bound
/// passes the `ceiling`. The work that it holds counts against the limits.
pub(super) fn prove(
    context: &Context,
    ladder: &Ladder,
    proof: &mut Proof<'_>,
    ceiling: Option<u32>,
    mut tracer: Tracer<'_, '_>,
) -> Result<(), SolveError> {
    let _core = context.cores.occupy();
    ladder.begin_board(context.waiting.load(Relaxed));
    let (mut foreseen, mut is_alone) = (0, false);
    proof.stop = loop {
        let (tier, node_budget) = match ladder.choose(foreseen, context.deadline) {
            Err(SolveError::Cancelled) => break Some(Stop::Cancelled),
            chosen => chosen?,
        };
        let limits = context.limits_after(&proof.statistics);
        let search = Search {
            board: proof.board,
            options: &context.options,
            cores: &context.cores,
            forecasts: node_budget.is_some_and(|nodes| ladder.trusts_forecast(nodes, &limits)),
            limits,
            lower_bound: proof.lower_bound(),
            ceiling,
            node_budget,
            tracer: tracer.as_deref_mut(),
        };
        let turn = &context.memory_turn;
        let _turn = (is_alone.then(|| turn.write()), (!is_alone).then(|| turn.read()));
        let (ending, work) = search_and_record(&tier, search, proof)?;
        ladder.spend(work.generated);

        match ending {
            Ending::Solved | Ending::AboveCeiling => break None,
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

/// Runs one search, and adds what it finds to the proof. Returns how it ended, and its own work.
pub(super) fn search_and_record(
    tier: &Tier,
    mut search: Search<'_, '_>,
    proof: &mut Proof<'_>,
) -> Result<(Ending, Statistics), SolveError> {
    if let Some(tracer) = &mut search.tracer {
        tracer(Trace::Began(&tier.spec));
    }
    let Finding { ending, moves, lower_bound, statistics } = tier.searcher.solve(search)?;
    proof.heuristic.clone_from(&tier.spec);
    proof.statistics.include(statistics);
    proof.raise(lower_bound)?;
    moves.map(|moves| proof.offer(moves)).transpose()?;
    Ok((ending, statistics))
}
