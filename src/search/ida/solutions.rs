//! Lists every optimal solution, one at a time.

use super::IdaStar;
use super::depth_first::DepthFirst;
use super::unit::{Cutoff, Halt, Problem, Unit};
use crate::search::cost::Arithmetic;
use crate::search::meter::Meter;
use crate::search::{Domain, Error, Heuristic, Outcome, Pruner, Solution, Statistics, Stop};

/// The iterator that [`IdaStar::solutions`] returns.
#[must_use]
pub struct Solutions<'a, D: Domain, H: Heuristic<D>, P> {
    problem: Problem<'a, D, H, P>,
    walker: DepthFirst<D, H::Memo>,
    /// At the optimal cost, until the listing ends.
    cutoff: Option<Cutoff<D::Cost>>,
    optimal_cost: f64,
    meter: Meter,
    stopped: Option<Stop>,
}

impl<'a, D: Domain, H: Heuristic<D>, P: Pruner<D>> IdaStar<'a, D, H, P> {
    /// Finds the optimal cost, then lazily lists every solution of that cost, in the order of
    /// [`Domain::actions`]. A solution ends at the first goal that it meets, and one that the
    /// pruner rejects is left out. Real costs count as equal within a relative 1e-12.
    ///
    /// ```
    /// use fbound::search::{IdaStar, from_fn, graph};
    ///
    /// let steps = |&(x, y): &(u8, u8)| [('E', (x + 1, y), 1_u32), ('N', (x, y + 1), 1)];
    /// let streets = graph(steps, |&corner| corner == (2, 1));
    /// let mut routes = Vec::new();
    /// for solution in IdaStar::new(&streets, from_fn(|_: &_| 0), (0, 0)).solutions()? {
    ///     routes.push(String::from_iter(solution?.actions.iter().map(|edge| edge.action)));
    /// }
    /// assert_eq!(routes, ["EEN", "ENE", "NEE"]);
    /// # Ok::<(), fbound::search::Error>(())
    /// ```
    pub fn solutions(mut self) -> Result<Solutions<'a, D, H, P>, Error<H::Error>> {
        while self.step()?.is_some() {}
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
    ) -> Result<Solutions<'a, D, H, P>, Error<H::Error>> {
        let IdaStar { problem, start, start_estimate, meter, .. } = self;
        let mut walker = DepthFirst::new();
        walker.begin(&Unit::root(&problem, start, start_estimate)?);
        let cutoff = cost.map(|cost| Cutoff::new(cost.with_rounding_margin()));
        let optimal_cost = cost.map_or(0.0, Arithmetic::to_f64);
        Ok(Solutions { problem, walker, cutoff, optimal_cost, meter, stopped })
    }
}

impl<D: Domain, H: Heuristic<D>, P> Solutions<'_, D, H, P> {
    /// The limit that cut the list short, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// The work so far.
    pub fn statistics(&mut self) -> Statistics {
        self.meter.statistics(self.walker.bytes())
    }
}

impl<D: Domain, H: Heuristic<D>, P: Pruner<D>> Iterator for Solutions<'_, D, H, P> {
    type Item = Result<Solution<D::Action, D::Cost>, Error<H::Error>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut cutoff = self.cutoff.take()?;
        match self.walker.next(&self.problem, &mut cutoff, &mut self.meter, self.optimal_cost) {
            Ok(solution) => {
                self.cutoff = solution.is_some().then_some(cutoff);
                solution.map(Ok)
            }
            Err(Halt::Stopped(reason)) => {
                self.stopped = Some(reason);
                None
            }
            Err(Halt::Failed(error)) => Some(Err(error)),
        }
    }
}
