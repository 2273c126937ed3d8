//! Raises the lower bound with IDA*, and where the budget allows, closes the gap.

use super::budget::{Budget, Share};
use crate::search::{Statistics, Stop};
use crate::solver::answer::SolveError;
use crate::solver::context::Context;
use crate::solver::optimal;
use crate::solver::options::Algorithm;
use crate::solver::plan::Plan;
use crate::solver::proof::Proof;
use crate::solver::search::{Ending, Search};
use crate::solver::tiers::Ladder;

/// An iteration takes about this many times the nodes of the one before.
const GROWTH: f64 = 5.0;
/// Where the gap seems likely to close, IDA* gets this part of what is left.
const HOPEFUL_PART: f64 = 0.7;
/// Tables are worth this part of the budget, but no more than the nodes of about a second.
const TABLE_PART: f64 = 0.5;
const MOST_TABLE_NODES: f64 = 30e6;
/// The least work between two looks at whether better tables have become worthwhile.
const LEAST_STEP: f64 = 200_000.0;

/// The proof's statistics count these searches alone, and the budget's count everything.
pub(super) struct BoundSearch<'a> {
    pub context: &'a Context,
    pub ladder: &'a Ladder,
    pub budget: &'a Budget,
}

impl BoundSearch<'_> {
    /// Spends `share`, and goes on in growing steps for as long as the gap seems likely to close.
    pub fn run(&self, proof: &mut Proof<'_>, mut share: Share) -> Result<(), SolveError> {
        let (most, before) = (self.budget.left().times(HOPEFUL_PART), proof.statistics);
        while !proof.is_optimal() && !self.budget.is_spent() {
            let ending = self.step(proof, share)?;
            let generated = proof.statistics.generated - before.generated;
            let elapsed = proof.statistics.elapsed - before.elapsed;
            share = most.less(&Statistics { generated, elapsed, ..before });
            let used_its_share = matches!(ending, Ending::Stopped(Stop::Nodes | Stop::Time));
            if !used_its_share || !is_likely_to_close(proof, share) {
                break;
            }
            share.nodes = share.nodes.min(LEAST_STEP + GROWTH * proof.statistics.generated as f64);
        }
        Ok(())
    }

    /// Runs IDA* from the present bound, for a solution that beats the best one.
    fn step(&self, proof: &mut Proof<'_>, share: Share) -> Result<Ending, SolveError> {
        let BoundSearch { context, ladder, budget } = *self;
        // These searches' nodes are never reported to the ladder, so only this forecast makes it
        // fetch tables. Thus each board's tables follow from its own budget.
        let foreseen = (10.0 * proof.statistics.generated as f64)
            .min(TABLE_PART * budget.total().rough_nodes())
            .min(MOST_TABLE_NODES);
        let tier = match budget.off_the_clock(|| ladder.choose(foreseen as u64, context.deadline)) {
            Err(SolveError::Cancelled) => return Ok(Ending::Stopped(Stop::Cancelled)),
            chosen => chosen?.0,
        };
        let search = Search {
            board: proof.board,
            options: &context.options,
            cores: &context.cores,
            limits: budget.limits(share, context.store.memory_for_searches()),
            algorithm: Algorithm::IdaStar,
            lower_bound: proof.cost_bound(),
            ceiling: proof.room_below(),
            node_budget: None,
            forecasts: false,
            pauses: false,
            expected: None,
            tracer: None,
        };
        let (ending, work) = optimal::search_and_record(&Plan::plain(tier), search, proof)?;
        budget.charge(work);
        budget.show_bound(proof.lower_bound());
        if matches!(ending, Ending::Solved) {
            proof.algorithm = Algorithm::IdaStar;
        }
        Ok(ending)
    }
}

fn is_likely_to_close(proof: &Proof<'_>, share: Share) -> bool {
    // The present bound's iteration is begun, so these are the ones that follow it.
    let iterations = proof.lengths_in_doubt() as i32 - 1;
    let is_small = proof.board.shape().area() <= 16;
    share.rough_nodes() >= 1.0
        && (is_small || share.holds(&proof.statistics) > GROWTH.powi(iterations))
}
