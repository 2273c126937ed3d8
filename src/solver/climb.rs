//! Solves one board, starting anew with better tables whenever the work justifies them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::attempt::Attempt;
use super::setup::Setup;
use super::tiers::Tier;
use super::{Answer, Request, SolveError, Solver, Status, Tracer, replayed, tiers};
use crate::heuristics::{HeuristicSpec, TileCost, TileSum};
use crate::puzzle::{Board, Move};
use crate::search::{Limits, Outcome, Statistics, Stop};

/// One board's searches, with ever better heuristics. Each metric has its own kind.
pub(super) trait Ascent {
    type Rung;

    /// The heuristic to search with, and the nodes after which to ask again if there is a better.
    fn choose(&mut self) -> Result<(Self::Rung, HeuristicSpec, Option<u64>), SolveError>;

    /// Searches from a proven bound on. `limits` are the user's, without the `patience`.
    fn search(
        &mut self,
        rung: &Self::Rung,
        limits: Limits,
        patience: Option<u64>,
        lower_bound: u32,
    ) -> Result<Step, SolveError>;
}

/// What one search came to.
pub(super) struct Step {
    pub moves: Result<Vec<Move>, Stop>,
    pub lower_bound: u32,
    pub statistics: Statistics,
}

impl Solver {
    /// Searches until the board is solved or a limit is reached, and leaves `optimal` false.
    pub(super) fn climb(
        &self,
        (board, goal): (&Board, &Board),
        (spent, only_length): (Statistics, Option<u32>),
        first: HeuristicSpec,
        mut ascent: impl Ascent,
    ) -> Result<Answer, SolveError> {
        let mut answer = Answer::unsearched(self.options.algorithm_to_run(), first);
        (answer.statistics, answer.lower_bound) = (spent, only_length.unwrap_or(0));
        let (_core, mut is_alone) = (self.cores.occupy(), false);
        answer.status = loop {
            let (rung, patience);
            (rung, answer.heuristic, patience) = match ascent.choose() {
                Err(SolveError::Cancelled) => break Status::Stopped(Stop::Cancelled),
                chosen => chosen?,
            };
            let limits = self.limits_after(&answer.statistics);
            let turn = (is_alone.then(|| self.turn.write()), (!is_alone).then(|| self.turn.read()));
            let step = ascent.search(&rung, limits, patience, answer.lower_bound)?;
            drop(turn);
            answer.add_work(step.statistics);
            answer.lower_bound = answer.lower_bound.max(step.lower_bound);

            let limits = self.limits_after(&answer.statistics);
            let was_crowded = step.statistics.peak_memory <= limits.memory.unwrap_or(0);
            match step.moves {
                Ok(moves) => break Status::Solved(replayed(board, moves, goal)?),
                Err(reason) if only_length.is_some_and(|length| answer.lower_bound > length) => {
                    break Status::Stopped(reason);
                }
                // The rung's patience ran out, not the user's.
                Err(Stop::Nodes) if patience.is_some() && limits.nodes != Some(0) => {}
                Err(Stop::Memory) if was_crowded && !is_alone => is_alone = true,
                Err(reason) => break Status::Stopped(reason),
            }
        };
        Ok(answer)
    }

    /// The board must be solvable.
    pub(super) fn solve_by_tiers(
        &self,
        board: &Board,
        setup: &Setup,
        Request { spent, only_length, tracer }: Request<'_, '_>,
    ) -> Result<Answer, SolveError> {
        setup.tiers.begin_board(self.waiting.load(Relaxed));
        let ascent = ByTiers { solver: self, board, setup, only_length, tracer, foreseen: 0 };
        let first = setup.tiers.first_spec();
        let mut answer = self.climb((board, &setup.goal), (spent, only_length), first, ascent)?;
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

/// The moves of an outcome, or what stopped the search. Only solvable boards are searched.
pub(super) fn moves_of<A, I: IntoIterator<Item = Move>>(
    outcome: Outcome<A, u32>,
    steps: impl Fn(A) -> I,
) -> Result<Result<Vec<Move>, Stop>, SolveError> {
    match outcome {
        Outcome::Solved(solution) => Ok(Ok(solution.actions.into_iter().flat_map(steps).collect())),
        Outcome::Stopped { reason, .. } => Ok(Err(reason)),
        Outcome::NoSolution => Err(SolveError::WrongSolution),
    }
}

struct ByTiers<'a, 'b, 'c> {
    solver: &'a Solver,
    board: &'a Board,
    setup: &'a Setup,
    only_length: Option<u32>,
    tracer: Tracer<'b, 'c>,
    /// The nodes of the iteration before which the last search gave up.
    foreseen: u64,
}

impl Ascent for ByTiers<'_, '_, '_> {
    type Rung = Arc<Tier>;

    fn choose(&mut self) -> Result<(Arc<Tier>, HeuristicSpec, Option<u64>), SolveError> {
        let Setup { tiers, goal, .. } = self.setup;
        let (tier, patience) = tiers.choose(&self.solver.store, goal, self.foreseen)?;
        let spec = tier.spec.clone();
        Ok((tier, spec, patience))
    }

    fn search(
        &mut self,
        tier: &Arc<Tier>,
        limits: Limits,
        patience: Option<u64>,
        lower_bound: u32,
    ) -> Result<Step, SolveError> {
        let attempt = Attempt {
            solver: self.solver,
            board: self.board,
            tier,
            lower_bound,
            ceiling: self.only_length,
            patience: patience.filter(|&nodes| tiers::can_wait_for(nodes, &limits)),
            limits: limits.clone().nodes(limits.nodes.into_iter().chain(patience).min()),
            tracer: self.tracer.as_deref_mut(),
        };
        let ending = tier.heuristic.dispatch(self.setup, attempt)?;
        let statistics = ending.report.statistics;
        self.setup.tiers.spend(statistics.generated);
        self.foreseen = ending.next_work;
        let moves = moves_of(ending.report.outcome, |slide| [slide.direction()])?;
        Ok(Step { moves, lower_bound: ending.lower_bound, statistics })
    }
}
