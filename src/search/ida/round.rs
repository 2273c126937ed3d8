//! One iteration: searches units to a bound, and gathers what they find.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::batched::Batched;
use super::depth_first::DepthFirst;
use super::unit::{Cutoff, Halt, Problem, Unit};
use crate::search::cost::{self, Arithmetic};
use crate::search::meter::Meter;
use crate::search::{Domain, Heuristic, Pruner, Solution, Stop, locked};

pub(super) struct Round<D: Domain> {
    first_bound: D::Cost,
    proven: D::Cost,
    lookahead: Lookahead<D::Cost>,
    findings: Mutex<Findings<D>>,
}

/// Lets the few nodes that seem near a goal search one bound ahead.
///
/// Along an optimal path, `f` mostly takes its last step up close to the goal, where the heuristic
/// becomes exact. So this often finds a solution an iteration early, and the end of that iteration
/// proves it optimal: the last and biggest one is never run.
#[derive(Clone, Copy)]
pub(crate) struct Lookahead<C> {
    /// The greatest `f` that they may have.
    pub far: C,
    /// The greatest `h` that counts as near.
    pub near: C,
}

pub(super) struct Findings<D: Domain> {
    pub best: Option<Solution<D::Action, D::Cost>>,
    pub least_cut: Option<D::Cost>,
}

/// One thread's stacks, kept from unit to unit.
pub(super) enum Walker<D: Domain, M> {
    DepthFirst(DepthFirst<D, M>),
    Batched(Batched<D, M>),
}

impl<D: Domain, M: Copy> Walker<D, M> {
    pub fn new(batched: bool) -> Walker<D, M> {
        match batched {
            true => Walker::Batched(Batched::new()),
            false => Walker::DepthFirst(DepthFirst::new()),
        }
    }

    pub fn is_batched(&self) -> bool {
        matches!(self, Walker::Batched(_))
    }

    pub fn bytes(&self) -> usize {
        match self {
            Walker::DepthFirst(walker) => walker.bytes(),
            Walker::Batched(walker) => walker.bytes(),
        }
    }
}

impl<D: Domain> Round<D> {
    pub fn new(first_bound: D::Cost, proven: D::Cost, lookahead: Lookahead<D::Cost>) -> Round<D> {
        Round {
            first_bound,
            proven,
            lookahead,
            findings: Mutex::new(Findings { best: None, least_cut: None }),
        }
    }

    /// Searches one unit in full, or halts early with a solution that nothing can beat.
    pub fn search<H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        unit: &Unit<D, H::Memo>,
        walker: &mut Walker<D, H::Memo>,
        meter: &mut Meter,
    ) -> Result<(), Halt<H::Error>> {
        let mut cutoff = self.cutoff()?;
        let proven = self.proven.to_f64();
        if meter.is_due_or_idle() && !unit.prefix.is_empty() {
            meter.poll(walker.bytes(), proven)?;
        }
        match walker {
            Walker::DepthFirst(walker) => walker.begin(unit),
            Walker::Batched(walker) => walker.begin(unit),
        }
        while let Some(mut solution) = match walker {
            Walker::DepthFirst(walker) => walker.next(problem, &mut cutoff, meter, proven)?,
            // Saves compiling a loop that such a domain never gets.
            Walker::Batched(_) if D::CHECK_CYCLES => unreachable!(),
            Walker::Batched(walker) => walker.next(problem, &mut cutoff, meter, proven)?,
        } {
            // A sieve may keep more than it should, and only a goal within the bound is safe.
            if solution.cost > cutoff.far && cutoff.cuts(solution.cost) {
                continue;
            }
            solution.actions.splice(0..0, unit.prefix.iter().cloned());
            self.offer(solution);
            cutoff.tighten(self.cutoff()?);
        }
        self.record(cutoff);
        Ok(())
    }

    /// Branch and bound: once there is a solution, only cheaper ones matter.
    pub fn cutoff(&self) -> Result<Cutoff<D::Cost>, Stop> {
        match &self.findings().best {
            None => {
                let mut cutoff = Cutoff::new(self.first_bound);
                cutoff.far = self.lookahead.far;
                cutoff.near = self.lookahead.near;
                Ok(cutoff)
            }
            Some(best) if best.cost <= self.proven => Err(Stop::Cancelled),
            Some(best) => Ok(Cutoff::new(cost::min(best.cost.just_below(), self.first_bound))),
        }
    }

    pub fn record(&self, cutoff: Cutoff<D::Cost>) {
        let least_cut = &mut self.findings().least_cut;
        *least_cut = least_cut.iter().copied().chain(cutoff.least_cut()).reduce(cost::min);
    }

    fn offer(&self, solution: Solution<D::Action, D::Cost>) {
        let best = &mut self.findings().best;
        if best.as_ref().is_none_or(|best| solution.cost < best.cost) {
            *best = Some(solution);
        }
    }

    fn findings(&self) -> MutexGuard<'_, Findings<D>> {
        locked(&self.findings)
    }

    pub fn into_findings(self) -> Findings<D> {
        self.findings.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
