//! The beam route: short solutions for boards that are too hard to solve optimally.
//!
//! [`construct`] gives a first solution. Rounds of ever wider [`beam`]s look for shorter ones,
//! while IDA* raises the lower [`bound`]. The rest of the time goes to solving [`segments`] of the
//! best solution anew.

mod beam;
mod bound;
mod budget;
mod construct;
mod permutation;
mod segments;
mod workers;

use std::time::Duration;

use super::answer::SolveError;
use super::context::Context;
use super::options::Algorithm;
use super::proof::Proof;
use super::tiers::Ladder;
use crate::heuristics::LinearConflict;
use crate::puzzle::{Board, Move};
use crate::search::Statistics;
use beam::{Allowance, Attempt};
use bound::BoundSearch;
use budget::{Budget, Share};
use permutation::{Permutation, backwards};
use segments::Pass;
use workers::Workers;

/// The last round of beams gets this part of what is left, and segments get the rest.
const LAST_ROUND: f64 = 0.85;
/// Each round gets about this many times the one before.
const GROWTH: f64 = 10.0;
/// The first round's limit on nodes: a fixed part, and a part for each expected move.
const FIRST_ROUND: (f64, f64) = (100_000.0, 300.0);
const MAX_PASSES: usize = 200;
/// With less memory than this for each thread, no beam is worth starting.
const LEAST_MEMORY: usize = 256 << 10;

/// A solvable board gets a solution whatever the limits.
#[inline]
pub(super) fn solve<'a>(
    context: &'a Context,
    ladder: &'a Ladder,
    board: &'a Board,
) -> Result<Proof<'a>, SolveError> {
    let proof = Proof::new(&*ladder.rules, board, context.options.algorithm_to_run());
    if !proof.is_solvable() {
        return Ok(proof);
    }
    let _core = context.cores.occupy();
    let mut search = AnytimeSearch::begin(context, ladder, proof)?;
    search.widen()?;
    search.shorten_segments()?;
    search.proof.statistics = search.budget.statistics();
    Ok(search.proof)
}

/// The length of a short solution of a solvable board. It takes beams alone, and so no tables.
#[inline]
pub(super) fn short_length(
    context: &Context,
    ladder: &Ladder,
    board: &Board,
) -> Result<u32, SolveError> {
    let proof = Proof::new(&*ladder.rules, board, Algorithm::Beam);
    let mut search = AnytimeSearch::begin(context, ladder, proof)?;
    // A narrow beam finds the length to plan for, and then a wide one goes each way.
    for part in [0.05, LAST_ROUND / 2.0, LAST_ROUND] {
        if !search.is_over() {
            search.round(search.budget.left().times(part))?;
        }
    }
    Ok(search.best().len() as u32)
}

/// The work on one board.
struct AnytimeSearch<'a> {
    context: &'a Context,
    ladder: &'a Ladder,
    proof: Proof<'a>,
    permutation: Permutation,
    budget: Budget,
    /// What the first solution took.
    construction: Duration,
    /// The beams that were started on the whole board, and the length that the next is planned for.
    attempts: usize,
    likely_length: usize,
}

impl<'a> AnytimeSearch<'a> {
    /// Makes the first solution.
    #[inline]
    fn begin(
        context: &'a Context,
        ladder: &'a Ladder,
        mut proof: Proof<'a>,
    ) -> Result<Self, SolveError> {
        let (board, goal) = (proof.board, ladder.rules.goal());
        let budget = Budget::new(context.limits_after(&Statistics::default()), context.deadline);
        let permutation = Permutation::new(board, goal);
        let estimate = LinearConflict::new(goal).estimate(board);
        let (moves, work) = construct::solve(&permutation);
        budget.charge(work);
        let (length, construction) = (moves.len(), budget.statistics().elapsed);
        proof.offer(moves)?;
        let is_exact = construct::is_optimal(&permutation);
        proof.raise(if is_exact { length as u32 } else { estimate })?;
        proof.algorithm = if is_exact { Algorithm::IdaStar } else { Algorithm::Beam };
        budget.show_bound(proof.lower_bound());
        let (attempts, likely_length) = (0, length.min(2 * estimate as usize));
        Ok(Self {
            context,
            ladder,
            proof,
            permutation,
            budget,
            construction,
            attempts,
            likely_length,
        })
    }

    fn best(&self) -> &[Move] {
        self.proof.moves().expect("it begins with a solution")
    }

    fn is_over(&self) -> bool {
        self.proof.is_optimal() || self.budget.is_spent()
    }

    fn workers(&self) -> Option<Workers<'a>> {
        let (cores, memory) = (&self.context.cores, self.context.store.memory_for_searches());
        (memory / cores.count() >= LEAST_MEMORY).then(|| Workers::gather(cores, memory))
    }

    /// Runs rounds of beams, planned so that the last and widest ends within the budget.
    #[inline]
    fn widen(&mut self) -> Result<(), SolveError> {
        let first_round = FIRST_ROUND.0 + FIRST_ROUND.1 * self.likely_length as f64;
        let rounds = (self.budget.left().rough_nodes() / first_round).log(GROWTH).ceil().max(0.0);
        let mut last_work = None;
        for rounds_left in (0..=rounds.min(20.0) as i32).rev() {
            let part = LAST_ROUND / GROWTH.powi(rounds_left);
            // Even the narrowest beam takes long on a big board, and a round must do much more.
            let is_worthwhile = |work| self.budget.left().times(part).holds(&work) > 2.0;
            if !self.is_over() && last_work.is_none_or(is_worthwhile) {
                last_work = Some(self.round(self.budget.left().times(part))?);
                self.raise_bound(self.budget.left().times(part / 4.0))?;
            }
        }
        // If the memory kept the beams narrow, there is time for more of them.
        while let Some(work) = last_work.filter(|work| work.generated > 0)
            && !self.is_over()
            && self.budget.left().holds(&work) > 2.0
        {
            last_work = Some(self.round(self.budget.left().times(LAST_ROUND))?);
        }
        Ok(())
    }

    /// Gives each thread a beam of its own on the whole board. Returns the work of all.
    ///
    /// Every other one goes from the goal to the board. The best of several unlike beams is about
    /// as short as one beam of their joint width would be, and no thread waits for another.
    #[inline]
    fn round(&mut self, share: Share) -> Result<Statistics, SolveError> {
        let Some(workers) = self.workers() else { return Ok(Statistics::default()) };
        let (whole, budget, before) = (&self.permutation, &self.budget, self.budget.statistics());
        let mut allowance =
            workers.allowance(share.split(workers.count()), self.likely_length, budget);
        // A beam that is cut off leaves the rest of the board to construction, which takes time too.
        let reserve = Statistics { elapsed: self.construction, ..Statistics::default() };
        allowance.limit = allowance.limit.less(&reserve);
        if allowance.limit.rough_nodes() < 1.0 {
            return Ok(Statistics::default());
        }
        let solutions = workers.map(workers.count(), |number| {
            let attempt = self.attempts + number;
            let allowance = Allowance { variant: attempt / 2, ..allowance };
            match attempt % 2 {
                0 => Attempt::new(whole, budget, allowance).solve(),
                _ => backwards(Attempt::new(&whole.reversed(), budget, allowance).solve()),
            }
        });
        self.attempts += workers.count();
        solutions.into_iter().min_by_key(Vec::len).map(|moves| self.offer(moves)).transpose()?;
        self.likely_length = self.best().len();
        let after = self.budget.statistics();
        let elapsed = after.elapsed.saturating_sub(before.elapsed);
        Ok(Statistics { generated: after.generated - before.generated, elapsed, ..after })
    }

    /// Solves segments anew until the budget is spent: short ones optimally, then longer ones.
    #[inline]
    fn shorten_segments(&mut self) -> Result<(), SolveError> {
        const LENGTHS: [usize; 4] = [60, 130, 90, 190];
        let share = self.budget.left().times(1.0 / 6.0);
        let lengths = [segments::EXACT_LENGTH].into_iter().chain(LENGTHS.into_iter().cycle());
        for (number, length) in lengths.enumerate().take(MAX_PASSES) {
            let Some(workers) = self.workers().filter(|_| !self.is_over()) else { break };
            let pass = Pass { length, number, share: share.split(workers.count()) };
            self.offer(pass.run(&self.permutation, self.best(), &workers, &self.budget))?;
        }
        // A short solution has few segments, and leaves time over.
        self.raise_bound(self.budget.left())
    }

    fn raise_bound(&mut self, share: Share) -> Result<(), SolveError> {
        let search =
            BoundSearch { context: self.context, ladder: self.ladder, budget: &self.budget };
        search.run(&mut self.proof, share)
    }

    fn offer(&mut self, moves: Vec<Move>) -> Result<(), SolveError> {
        if moves.len() < self.best().len() {
            self.proof.offer(moves)?;
            self.proof.algorithm = Algorithm::Beam;
        }
        Ok(())
    }
}
