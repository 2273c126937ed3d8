//! Raises the lower bound with IDA*, and where the budget allows, closes the gap.

use super::Effort;
use super::budget::Share;
use crate::search::{Outcome, Stop};
use crate::solver::attempt::{Attempt, Ending};
use crate::solver::{Algorithm, SolveError};

/// An iteration takes about this many times the nodes of the one before.
const GROWTH: f64 = 5.0;
/// A proof that seems within reach gets this part of what is left.
const HOPEFUL_PART: f64 = 0.7;
/// Tables are worth this part of the budget, up to the price of about a second.
const TABLE_PART: f64 = 0.5;
const DEAREST_TABLES: f64 = 30e6;
/// The least step of a hopeful proof. Between steps, it may move up to better tables.
const LEAST_STEP: f64 = 200_000.0;

impl Effort<'_> {
    /// Spends `share`, and goes on in growing steps for as long as the gap seems likely to close.
    pub(super) fn prove(&mut self, share: Share) -> Result<(), SolveError> {
        let mut share = share;
        let most = self.budget.left().times(HOPEFUL_PART);
        let before = self.proof;
        while !self.is_over() {
            let reason = self.iterate(share)?;
            let mut spent = self.proof;
            (spent.generated, spent.elapsed) =
                (spent.generated - before.generated, spent.elapsed - before.elapsed);
            share = most.less(&spent);
            if !matches!(reason, Some(Stop::Nodes | Stop::Time)) || !self.is_within_reach(share) {
                break;
            }
            share.nodes = share.nodes.min(LEAST_STEP + GROWTH * self.proof.generated as f64);
        }
        Ok(())
    }

    fn is_within_reach(&self, share: Share) -> bool {
        // The present bound's iteration is begun, and the last that is needed is 2 below the best.
        let iterations = self.gap() / 2;
        let is_small = self.board.shape().area() <= 16;
        share.rough_nodes() >= 1.0
            && (is_small || share.holds(&self.proof) > GROWTH.powi(iterations as i32 - 1))
    }

    /// Runs IDA* from the present bound, and returns the limit that stopped it.
    fn iterate(&mut self, share: Share) -> Result<Option<Stop>, SolveError> {
        let Effort { solver, setup, budget, .. } = &*self;
        // No nodes are ever booked to the tiers, so only this price makes them fetch tables.
        let price = (10.0 * self.proof.generated as f64)
            .min(TABLE_PART * budget.total().rough_nodes())
            .min(DEAREST_TABLES);
        let choose = || setup.tiers.choose(&solver.store, &setup.goal, price as u64);
        let tier = match budget.excuse(choose) {
            Err(SolveError::Cancelled) => return Ok(Some(Stop::Cancelled)),
            chosen => chosen?.0,
        };
        let attempt = Attempt {
            solver,
            board: self.board,
            tier: &tier,
            limits: budget.limits(share, solver.store.memory_left()),
            lower_bound: budget.lower_bound(),
            ceiling: Some(self.best.len() as u32 - 2),
            patience: None,
            tracer: None,
        };
        let Ending { report, lower_bound, .. } = tier.heuristic.dispatch(setup, attempt)?;
        budget.charge(report.statistics);
        // All of a board's solutions have the same parity.
        budget.prove(lower_bound + (lower_bound + self.best.len() as u32) % 2);
        self.proof.generated += report.statistics.generated;
        self.proof.elapsed += report.statistics.elapsed;
        self.heuristic = tier.spec.clone();
        match report.outcome {
            Outcome::Solved(solution) => {
                self.best = solution.actions.iter().map(|slide| slide.direction()).collect();
                self.algorithm = Algorithm::IdaStar;
                Ok(None)
            }
            Outcome::Stopped { reason, .. } => Ok(Some(reason)),
            Outcome::NoSolution => Err(SolveError::WrongSolution),
        }
    }
}
