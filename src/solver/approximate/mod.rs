//! Short solutions for boards that are too hard to solve optimally.
//!
//! [`construct`] gives a first solution. Rounds of ever wider beams ([`descent`]) look for shorter
//! ones, while IDA* raises the lower bound ([`proof`]). The rest of the time goes to solving
//! [`stretches`] of the best solution anew.

mod border;
mod budget;
mod construct;
mod crew;
mod descent;
mod exact;
mod field;
mod lining;
mod proof;
mod ranking;
mod slope;
mod stretches;
mod task;
mod terms;
mod weights;

use std::time::Duration;

use super::setup::Setup;
use super::{Algorithm, Answer, SolveError, Solver, Status, replayed};
use crate::heuristics::{HeuristicSpec, LinearConflict};
use crate::puzzle::{Board, Move, Puzzle};
use crate::search::{Heuristic, Statistics};
use budget::{Budget, Share};
use crew::Crew;
use descent::{Descent, Plan};
use stretches::{Sweep, backwards};
use task::Task;

/// The last round of beams gets this part of what is left, and stretches get the rest.
const LAST_ROUND: f64 = 0.85;
/// Each round gets about this many times the one before.
const GROWTH: f64 = 10.0;
/// The first round gets no more nodes than this, and so many more for each move.
const FIRST_ROUND: (f64, f64) = (100_000.0, 300.0);
const MAX_SWEEPS: usize = 200;
/// With less memory than this for each thread, no beam is worth starting.
const LEAST_MEMORY: usize = 256 << 10;

/// The work on one board.
struct Effort<'a> {
    solver: &'a Solver,
    setup: &'a Setup,
    board: &'a Board,
    task: Task,
    budget: Budget,
    best: Vec<Move>,
    /// The search that found `best`, and the heuristic that gave the lower bound.
    algorithm: Algorithm,
    heuristic: HeuristicSpec,
    /// What the first solution took.
    construction: Duration,
    /// What IDA* has taken so far.
    proof: Statistics,
    /// The beams that were started on the whole board, and the length that the next is planned for.
    attempts: usize,
    likely_length: usize,
}

impl Solver {
    /// The board must be solvable.
    pub(super) fn solve_approximately(
        &self,
        board: &Board,
        setup: &Setup,
    ) -> Result<Answer, SolveError> {
        let _core = self.cores.occupy();
        let mut effort = Effort::begin(self, setup, board);
        effort.widen()?;
        effort.polish()?;

        let mut answer = Answer::unsearched(effort.algorithm, effort.heuristic.clone());
        (answer.lower_bound, answer.optimal) = (effort.budget.lower_bound(), effort.gap() == 0);
        answer.statistics = effort.budget.statistics();
        answer.status = Status::Solved(replayed(board, effort.best, &setup.goal)?);
        Ok(answer)
    }
}

impl<'a> Effort<'a> {
    /// Makes the first solution, whatever the limits.
    fn begin(solver: &'a Solver, setup: &'a Setup, board: &'a Board) -> Effort<'a> {
        let limits = solver.limits_after(&Statistics::default());
        let (budget, task) = (Budget::new(limits), Task::new(board, &setup.goal));
        let Ok(estimate) = Heuristic::<Puzzle>::evaluate(&LinearConflict::new(&setup.goal), board);
        let (best, work) = construct::solve(&task);
        budget.charge(work);
        budget.prove(estimate.value);
        // Up to three rows and columns, and on a line, that solution is IDA*'s.
        let is_exact = board.shape().is_line() || border::Border::next(&task).is_none();
        if is_exact {
            budget.prove(best.len() as u32);
        }
        Effort {
            algorithm: if is_exact { Algorithm::IdaStar } else { Algorithm::Beam },
            heuristic: HeuristicSpec::LinearConflict,
            construction: budget.statistics().elapsed,
            proof: Statistics::default(),
            attempts: 0,
            likely_length: best.len().min(2 * estimate.value as usize),
            solver,
            setup,
            board,
            task,
            budget,
            best,
        }
    }

    /// The most moves by which the best solution can be too long.
    fn gap(&self) -> u32 {
        (self.best.len() as u32).saturating_sub(self.budget.lower_bound())
    }

    fn is_over(&self) -> bool {
        self.gap() == 0 || self.budget.is_spent()
    }

    fn crew(&self) -> Option<Crew<'a>> {
        let (cores, memory) = (&self.solver.cores, self.solver.store.memory_left());
        (memory / cores.count() >= LEAST_MEMORY).then(|| Crew::gather(cores, memory))
    }

    /// Runs rounds of beams, planned so that the last and widest ends within the budget.
    fn widen(&mut self) -> Result<(), SolveError> {
        let first_round = FIRST_ROUND.0 + FIRST_ROUND.1 * self.likely_length as f64;
        let rounds = (self.budget.left().rough_nodes() / first_round).log(GROWTH).ceil().max(0.0);
        let mut last_work = None;
        for rounds_left in (0..=rounds.min(20.0) as i32).rev() {
            let part = LAST_ROUND / GROWTH.powi(rounds_left);
            // Even the narrowest beam takes long on a big board, and a round must do much more.
            let is_worthwhile = |work| self.budget.left().times(part).holds(&work) > 2.0;
            if !self.is_over() && last_work.is_none_or(is_worthwhile) {
                last_work = Some(self.race(self.budget.left().times(part)));
                self.prove(self.budget.left().times(part / 4.0))?;
            }
        }
        // If the memory kept the beams narrow, there is time for more of them.
        while let Some(work) = last_work.filter(|work| work.generated > 0)
            && !self.is_over()
            && self.budget.left().holds(&work) > 2.0
        {
            last_work = Some(self.race(self.budget.left().times(LAST_ROUND)));
        }
        Ok(())
    }

    /// Gives each thread a beam of its own on the whole board. Returns the work of all.
    ///
    /// Every other one goes from the goal to the board. The best of several unlike beams is about
    /// as short as one beam of their joint width would be, and no thread waits for another.
    fn race(&mut self, share: Share) -> Statistics {
        let Some(crew) = self.crew() else { return Statistics::default() };
        let (task, budget, before) = (&self.task, &self.budget, self.budget.statistics());
        let mut plan = crew.plan(share.split(crew.size()), self.likely_length, budget);
        // A beam that is cut off leaves the rest of the board to construction.
        let reserve = Statistics { elapsed: self.construction, ..Statistics::default() };
        plan.limit = plan.limit.less(&reserve);
        if plan.limit.rough_nodes() < 1.0 {
            return Statistics::default();
        }
        let solutions = crew.map(crew.size(), |number| {
            let attempt = self.attempts + number;
            let plan = Plan { variant: attempt / 2, ..plan };
            match attempt % 2 {
                0 => Descent::new(task, budget, plan).solve(),
                _ => backwards(Descent::new(&task.reversed(), budget, plan).solve()),
            }
        });
        self.attempts += crew.size();
        solutions.into_iter().for_each(|moves| self.offer(moves));
        self.likely_length = self.best.len();
        let after = self.budget.statistics();
        let elapsed = after.elapsed.saturating_sub(before.elapsed);
        Statistics { generated: after.generated - before.generated, elapsed, ..after }
    }

    /// Solves stretches anew until the budget is spent: short ones optimally, then longer ones.
    fn polish(&mut self) -> Result<(), SolveError> {
        const LENGTHS: [usize; 4] = [60, 130, 90, 190];
        let share = self.budget.left().times(1.0 / 6.0);
        let lengths = [stretches::EXACT_LENGTH].into_iter().chain(LENGTHS.into_iter().cycle());
        for (number, length) in lengths.enumerate().take(MAX_SWEEPS) {
            let Some(crew) = self.crew().filter(|_| !self.is_over()) else { break };
            let sweep = Sweep { length, number, share: share.split(crew.size()) };
            self.offer(sweep.run(&self.task, &self.best, &crew, &self.budget));
        }
        // Short solutions run out of stretches early.
        self.prove(self.budget.left())
    }

    fn offer(&mut self, moves: Vec<Move>) {
        if moves.len() < self.best.len() {
            (self.best, self.algorithm) = (moves, Algorithm::Beam);
        }
    }
}
