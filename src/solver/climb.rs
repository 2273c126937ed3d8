//! Solves one board, starting anew with better tables whenever the work justifies them.

use std::sync::atomic::Ordering::Relaxed;

use super::attempt::{Attempt, Ending};
use super::setup::Setup;
use super::{Answer, Request, SolveError, Solver, Status, replayed, tiers};
use crate::heuristics::{TileCost, TileSum};
use crate::puzzle::Board;
use crate::search::{Outcome, Stop};

impl Solver {
    /// The board must be solvable.
    pub(super) fn solve_by_tiers(
        &self,
        board: &Board,
        setup: &Setup,
        Request { spent, only_length, mut tracer }: Request<'_, '_>,
    ) -> Result<Answer, SolveError> {
        let mut answer =
            Answer::unsearched(self.options.algorithm_to_run(), setup.tiers.first_spec());
        (answer.statistics, answer.lower_bound) = (spent, only_length.unwrap_or(0));
        let _core = self.cores.occupy();
        setup.tiers.begin_board(self.waiting.load(Relaxed));
        let (mut is_alone, mut foreseen) = (false, 0);
        answer.status = loop {
            let (tier, patience) = match setup.tiers.choose(&self.store, &setup.goal, foreseen) {
                Err(SolveError::Cancelled) => break Status::Stopped(Stop::Cancelled),
                chosen => chosen?,
            };
            answer.heuristic = tier.spec.clone();
            let limits = self.limits_after(&answer.statistics);
            let attempt = Attempt {
                solver: self,
                board,
                tier: &tier,
                limits: limits.clone().nodes(limits.nodes.into_iter().chain(patience).min()),
                lower_bound: answer.lower_bound,
                ceiling: only_length,
                patience: patience.filter(|&nodes| tiers::can_wait_for(nodes, &limits)),
                tracer: tracer.as_deref_mut(),
            };
            let turn = (is_alone.then(|| self.turn.write()), (!is_alone).then(|| self.turn.read()));
            let Ending { report, lower_bound, next_work } =
                tier.heuristic.dispatch(setup, attempt)?;
            drop(turn);
            setup.tiers.spend(report.statistics.generated);
            answer.add_work(report.statistics);
            foreseen = next_work;

            answer.lower_bound = answer.lower_bound.max(lower_bound);
            let reason = match report.outcome {
                Outcome::Solved(solution) => {
                    let moves = solution.actions.iter().map(|slide| slide.direction()).collect();
                    break Status::Solved(replayed(board, moves, &setup.goal)?);
                }
                Outcome::NoSolution => return Err(SolveError::WrongSolution),
                Outcome::Stopped { reason, .. } => reason,
            };
            let limits = self.limits_after(&answer.statistics);
            let was_crowded = report.statistics.peak_memory <= limits.memory.unwrap_or(0);
            match reason {
                _ if only_length.is_some_and(|length| answer.lower_bound > length) => {
                    break Status::Stopped(reason);
                }
                // The tier's patience ran out, not the user's.
                Stop::Nodes if patience.is_some() && limits.nodes != Some(0) => {}
                Stop::Memory if was_crowded && !is_alone => is_alone = true,
                reason => break Status::Stopped(reason),
            }
        };
        if !answer.heuristic.is_proven() {
            // The search's bounds are no more certain than its estimates.
            answer.lower_bound = TileSum::new(TileCost::Manhattan, &setup.goal).total(board);
        } else if let Status::Solved(moves) = &answer.status {
            // All of a board's solutions have the same parity.
            let length = moves.len() as u32;
            answer.lower_bound += (answer.lower_bound + length) % 2;
            answer.optimal = answer.lower_bound == length;
        }
        Ok(answer)
    }
}
