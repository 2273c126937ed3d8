//! One iteration: searches units to a bound, and gathers what they find.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::batched::Batched;
use super::closest::Closest;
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
/// proves it optimal: the last and biggest one is never run. Whatever the values, solutions stay
/// optimal. See [`IdaStar::lookahead`](super::IdaStar::lookahead).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lookahead<C> {
    /// The greatest `f` that they may have: at best, the next iteration's bound.
    pub far: C,
    /// A node counts as near if its `g` is within this much of `far`.
    pub near: C,
}

pub(super) struct Findings<D: Domain> {
    pub best: Option<Solution<D::Action, D::Cost>>,
    pub least_cut: Option<D::Cost>,
    pub closest: Closest<D>,
}

impl<D: Domain> Findings<D> {
    pub const NONE: Findings<D> =
        Findings { best: None, least_cut: None, closest: Closest::UNWANTED };
}

/// The units of an iteration that are still to be searched.
pub(super) struct Remaining<D: Domain, M> {
    /// The one that the search's own walker was in when a limit stopped it.
    pub begun: Option<Unit<D, M>>,
    pub waiting: Vec<Unit<D, M>>,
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

    pub fn begin(&mut self, unit: &Unit<D, M>) {
        match self {
            Walker::DepthFirst(walker) => walker.begin(unit),
            Walker::Batched(walker) => walker.begin(unit),
        }
    }

    fn closest(&mut self) -> &mut Closest<D> {
        match self {
            Walker::DepthFirst(walker) => &mut walker.closest,
            Walker::Batched(walker) => &mut walker.closest,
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
    pub fn new(
        first_bound: D::Cost,
        proven: D::Cost,
        lookahead: Lookahead<D::Cost>,
        so_far: Findings<D>,
    ) -> Round<D> {
        Round { first_bound, proven, lookahead, findings: Mutex::new(so_far) }
    }

    /// Searches one unit in full, or halts early with a solution that nothing can beat.
    pub fn search<H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        unit: &Unit<D, H::Memo>,
        walker: &mut Walker<D, H::Memo>,
        meter: &mut Meter,
    ) -> Result<(), Halt<H::Error>> {
        walker.begin(unit);
        if meter.is_due_or_idle() && !unit.prefix.is_empty() {
            self.cutoff()?;
            meter.poll(walker.bytes(), self.proven.to_f64())?;
        }
        self.go_on(problem, unit, walker, meter)
    }

    /// Searches the rest of the unit that the walker is in. If a limit stops it, it is still there.
    pub fn go_on<H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        unit: &Unit<D, H::Memo>,
        walker: &mut Walker<D, H::Memo>,
        meter: &mut Meter,
    ) -> Result<(), Halt<H::Error>> {
        let mut cutoff = self.cutoff()?;
        *walker.closest() = Closest::below(self.findings().closest.h);
        let result = self.walk(problem, unit, walker, meter, &mut cutoff);
        let closest = std::mem::replace(walker.closest(), Closest::UNWANTED);
        self.findings().closest.merge(&unit.prefix, closest);
        self.record(cutoff);
        result
    }

    fn walk<H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        unit: &Unit<D, H::Memo>,
        walker: &mut Walker<D, H::Memo>,
        meter: &mut Meter,
        cutoff: &mut Cutoff<D::Cost>,
    ) -> Result<(), Halt<H::Error>> {
        let proven = self.proven.to_f64();
        while let Some(mut solution) = match walker {
            Walker::DepthFirst(walker) => walker.next(problem, cutoff, meter, proven)?,
            // Saves compiling a loop that such a domain never gets.
            Walker::Batched(_) if D::CHECK_CYCLES => unreachable!(),
            Walker::Batched(walker) => walker.next(problem, cutoff, meter, proven)?,
        } {
            // A sieve may keep more than it should, and only a goal within the bound is safe.
            if solution.cost > cutoff.far && cutoff.cuts(solution.cost) {
                continue;
            }
            solution.actions.splice(0..0, unit.prefix.iter().cloned());
            self.offer(solution);
            cutoff.tighten(self.cutoff()?);
        }
        Ok(())
    }

    /// Branch and bound: once there is a solution, only cheaper ones matter.
    pub fn cutoff(&self) -> Result<Cutoff<D::Cost>, Stop> {
        match &self.findings().best {
            None => {
                let mut cutoff = Cutoff::new(self.first_bound);
                cutoff.far = cost::max(self.lookahead.far, self.first_bound);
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
