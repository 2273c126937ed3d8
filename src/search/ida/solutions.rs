//! Lists every optimal solution, one at a time.

use std::marker::PhantomData;
use std::ops::Deref;

use super::IdaStar;
use super::depth_first::DepthFirst;
use super::unit::{Cutoff, Halt, Held, Unit};
use crate::search::cost::Arithmetic;
use crate::search::meter::{Meter, reserved};
use crate::search::{Cost, Domain, Error, Heuristic, Outcome, Pruner, Solution, Statistics, Stop};

/// The iterator that [`IdaStar::solutions`] returns. If it ends, a limit may have
/// [stopped](Solutions::stopped) it.
#[must_use]
pub struct Solutions<'a, D: Domain, H: Heuristic<D>, P, R = &'a D, Q = &'a P> {
    held: Held<R, H, Q>,
    walker: DepthFirst<D, H::Memo>,
    /// At the optimal cost, until the listing ends.
    cutoff: Option<Cutoff<D::Cost>>,
    optimal_cost: D::Cost,
    meter: Meter,
    stopped: Option<Stop>,
    borrow: PhantomData<fn() -> (&'a (), P)>,
}

/// What [`IdaStar::all_solutions`] found.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum AllSolutions<A, C> {
    /// These are all. If there are none, no goal can be reached.
    Complete(Vec<Solution<A, C>>),
    /// A limit came first, so there may be more.
    Stopped {
        /// Which limit.
        reason: Stop,
        /// Those that were found until then. Each is optimal.
        found: Vec<Solution<A, C>>,
    },
}

impl<'a, D, H, P, R, Q> IdaStar<'a, D, H, P, R, Q>
where
    D: Domain,
    H: Heuristic<D>,
    P: Pruner<D>,
    R: Deref<Target = D>,
    Q: Deref<Target = P>,
{
    /// Finds the optimal cost, and then every solution of that cost, in the order of
    /// [`Domain::actions`]. A solution ends at the first goal that it meets, and one that the
    /// pruner rejects is left out. Real costs count as equal within a relative 1e-12, or 1e-6
    /// for `f32`. The solutions count against the memory limit.
    ///
    /// ```
    /// use fbound::search::{AllSolutions, IdaStar, from_fn, graph};
    ///
    /// let steps = |&(x, y): &(u8, u8)| [('E', (x + 1, y), 1_u32), ('N', (x, y + 1), 1)];
    /// let streets = graph(steps, |&corner| corner == (2, 1));
    /// match IdaStar::new(&streets, from_fn(|_: &_| 0), (0, 0)).all_solutions()? {
    ///     AllSolutions::Complete(routes) => assert_eq!(routes.len(), 3),
    ///     AllSolutions::Stopped { .. } => unreachable!("no limit is set"),
    /// }
    /// # Ok::<(), fbound::search::Error>(())
    /// ```
    pub fn all_solutions(self) -> Result<AllSolutions<D::Action, D::Cost>, Error<H::Error>> {
        let (mut solutions, mut found, mut bytes) = (self.solutions()?, Vec::new(), 0);
        while let Some(solution) = solutions.next().transpose()? {
            bytes += reserved(&solution.actions);
            found.push(solution);
            if solutions.meter.passes_memory_limit(bytes + reserved(&found)) {
                return Ok(AllSolutions::Stopped { reason: Stop::Memory, found });
            }
        }
        Ok(match solutions.stopped {
            None => AllSolutions::Complete(found),
            Some(reason) => AllSolutions::Stopped { reason, found },
        })
    }

    /// As [`all_solutions`](IdaStar::all_solutions), but lazily, for lists too long to hold.
    ///
    /// **A limit ends the iterator just as the last solution does**, even before the first. Under
    /// limits, ask [`Solutions::stopped`] afterwards.
    ///
    /// ```
    /// use fbound::search::{IdaStar, Limits, Stop, from_fn, graph};
    ///
    /// let line = graph(|&n: &u32| [((), n + 1, 1_u32)], |&n| n == 1000);
    /// let search = IdaStar::new(&line, from_fn(|_: &_| 0), 0).limits(Limits::new().nodes(10));
    /// let mut solutions = search.solutions()?;
    /// assert_eq!(solutions.by_ref().count(), 0);
    /// assert_eq!(solutions.stopped(), Some(Stop::Nodes));
    /// # Ok::<(), fbound::search::Error>(())
    /// ```
    pub fn solutions(mut self) -> Result<Solutions<'a, D, H, P, R, Q>, Error<H::Error>> {
        self.finish()?;
        match self.outcome.take() {
            Some(Outcome::Solved(solution)) => self.solutions_up_to(Some(solution.cost), None),
            Some(Outcome::Stopped { reason, .. }) => self.solutions_up_to(None, Some(reason)),
            _ => self.solutions_up_to(None, None),
        }
    }

    /// As `solutions`, for a caller that knows the optimal cost.
    pub(crate) fn solutions_up_to(
        self,
        cost: Option<D::Cost>,
        stopped: Option<Stop>,
    ) -> Result<Solutions<'a, D, H, P, R, Q>, Error<H::Error>> {
        let IdaStar { held, start, start_estimate, mut meter, .. } = self;
        meter.wake();
        let mut walker = DepthFirst::new();
        walker.begin(&Unit::root(&held.problem(), start, start_estimate)?);
        let cutoff = cost.map(|cost| Cutoff::new(cost.with_drift_margin()));
        let optimal_cost = cost.unwrap_or(D::Cost::NOTHING);
        Ok(Solutions { held, walker, cutoff, optimal_cost, meter, stopped, borrow: PhantomData })
    }
}

impl<D: Domain, H: Heuristic<D>, P, R, Q> Solutions<'_, D, H, P, R, Q> {
    /// The limit that cut the list short, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// The work so far.
    pub fn statistics(&mut self) -> Statistics {
        self.meter.statistics(self.walker.bytes())
    }
}

impl<D, H, P, R, Q> Iterator for Solutions<'_, D, H, P, R, Q>
where
    D: Domain,
    H: Heuristic<D>,
    P: Pruner<D>,
    R: Deref<Target = D>,
    Q: Deref<Target = P>,
{
    type Item = Result<Solution<D::Action, D::Cost>, Error<H::Error>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut cutoff = self.cutoff.take()?;
        let (problem, optimal) = (self.held.problem(), self.optimal_cost);
        loop {
            match self.walker.next(&problem, &mut cutoff, &mut self.meter, optimal.to_f64()) {
                Ok(Some(dearer)) if dearer.cost > optimal.with_rounding_margin() => {}
                Ok(solution) => {
                    self.cutoff = solution.is_some().then_some(cutoff);
                    return solution.map(Ok);
                }
                Err(Halt::Stopped(reason)) => {
                    self.stopped = Some(reason);
                    return None;
                }
                Err(Halt::Failed(error)) => return Some(Err(error)),
            }
        }
    }
}
