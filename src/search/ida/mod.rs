//! IDA* (Korf 1985): depth-first searches that cut off where `f = g + h` passes a growing bound.
//!
//! This file chooses the bounds. A [`Round`] searches one of them, as one work [`Unit`] or, on
//! several threads, as many; and `depth_first` or `batched` searches a unit.
//! `part` lets a caller that keeps the bounds itself hand in the units, and `sample` estimates an
//! iteration's size.

mod batch;
mod batched;
mod bounds;
mod depth_first;
mod parallel;
mod part;
mod round;
mod sample;
mod solutions;
mod unit;

pub use batch::{Batch, MAX_CHILDREN};
pub use sample::TreeSize;
pub use solutions::{AllSolutions, Solutions};

use super::cost::{self, Arithmetic};
use super::meter::Meter;
use super::{
    Cores, Domain, Error, Estimate, Heuristic, Limits, NoPruner, Outcome, Pruner, Report,
    Statistics, Stop,
};
use bounds::Bounds;
pub(crate) use part::Part;
pub(crate) use round::Lookahead;
use round::{Findings, Round, Walker};
use unit::{Halt, Problem, Unit};

/// An IDA* search. It finds a cheapest path if the heuristic is admissible, and needs memory only
/// for the path that it is on.
///
/// ```
/// use fbound::search::{IdaStar, from_fn, graph};
///
/// let line = graph(|&n: &u32| [("+1", n + 1, 1.0), ("+3", n + 3, 2.5)], |&n| n == 7);
/// let heuristic = from_fn(|&n: &u32| f64::from(7_u32.saturating_sub(n)) * 0.8);
/// let report = IdaStar::new(&line, heuristic, 0).threads(2).run()?;
/// assert_eq!(report.solution().unwrap().cost, 6.0);
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[must_use]
pub struct IdaStar<'a, D: Domain, H: Heuristic<D>, P: Pruner<D> = NoPruner> {
    problem: Problem<'a, D, H, P>,
    start: D::State,
    bounds: Bounds<D::Cost>,
    lookahead: fn(D::Cost, u64) -> Lookahead<D::Cost>,
    /// The heuristic's answer for the start, once it has been asked.
    start_estimate: Option<Estimate<D::Cost, H::Memo>>,
    walker: Walker<D, H::Memo>,
    threads: Option<(Cores, parallel::Search<D, H, P>)>,
    meter: Meter,
    outcome: Option<Outcome<D::Action, D::Cost>>,
}

/// One of IDA*'s depth-first searches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Iteration<C> {
    /// The greatest `f` that it let through.
    pub bound: C,
    /// The children that it generated.
    pub generated: u64,
    /// The nodes that it expanded.
    pub expanded: u64,
    /// Whether it was given up because its bound, raised by more than the least, let in too much.
    /// The next bound is then lower.
    pub abandoned: bool,
}

impl<'a, D: Domain, H: Heuristic<D>> IdaStar<'a, D, H> {
    /// A depth-first search from `start`, on one thread, with no limits.
    pub fn new(domain: &'a D, heuristic: H, start: D::State) -> Self {
        IdaStar::with_pruner(domain, heuristic, &NoPruner, start)
    }
}

impl<'a, D: Domain, H: Heuristic<D>, P: Pruner<D>> IdaStar<'a, D, H, P> {
    /// As [`new`](IdaStar::new), but only along the paths that `pruner` accepts.
    pub fn with_pruner(domain: &'a D, heuristic: H, pruner: &'a P, start: D::State) -> Self {
        IdaStar {
            problem: Problem { domain, heuristic, pruner },
            start,
            bounds: Bounds::new(),
            lookahead: |bound, _| Lookahead { far: bound, near: D::Cost::NOTHING },
            start_estimate: None,
            walker: Walker::new(false),
            threads: None,
            meter: Meter::start(Limits::new()),
            outcome: None,
        }
    }

    /// Sets the limits. The clock and the counts start anew.
    pub fn limits(self, limits: Limits) -> Self {
        IdaStar { meter: Meter::start(limits), ..self }
    }

    /// Expands up to 160 nodes at a time, so that [`Heuristic::sieve`] can overlap their table
    /// reads. This has no effect unless [`Domain::CHECK_CYCLES`] is off.
    pub fn batched(self, batched: bool) -> Self {
        IdaStar { walker: Walker::new(batched && !D::CHECK_CYCLES), ..self }
    }

    /// Always takes the least `f` that was cut off as the next bound, as Korf did.
    ///
    /// By default, the bound grows faster whenever an iteration fails to double the work, as with
    /// real costs, and the last iteration goes on by branch and bound. An iteration whose bound
    /// proves far too high is abandoned for a lower one. Both ways are exact.
    pub fn minimal_bounds(mut self, minimal: bool) -> Self {
        self.bounds.minimal = minimal;
        self
    }

    /// Chooses the lookahead for each bound, given the nodes of the iteration before.
    /// Has an effect only on batches, through a sieve that reads [`Batch::budget`].
    pub(crate) fn lookahead(self, lookahead: fn(D::Cost, u64) -> Lookahead<D::Cost>) -> Self {
        IdaStar { lookahead, ..self }
    }

    /// Takes over from another search, before an iteration that should generate this many nodes.
    pub(crate) fn expecting(mut self, nodes: Option<u64>) -> Self {
        nodes.into_iter().for_each(|nodes| self.bounds.expect(nodes));
        self
    }

    /// Skips the iterations below a cost that no solution is known to beat.
    pub fn lower_bound(mut self, known: D::Cost) -> Self {
        self.bounds.proven = cost::max(self.bounds.proven, known);
        self
    }

    /// Searches to the end.
    pub fn run(mut self) -> Result<Report<D::Action, D::Cost>, Error<H::Error>> {
        while self.step()?.is_some() {}
        let statistics = self.statistics();
        Ok(Report { outcome: self.outcome.unwrap_or(Outcome::NoSolution), statistics })
    }

    /// Runs one iteration. Returns `None` once the search has ended, and [`run`](IdaStar::run)
    /// then tells how. After an error, the next call runs the same iteration again.
    pub fn step(&mut self) -> Result<Option<Iteration<D::Cost>>, Error<H::Error>> {
        if self.outcome.is_some() {
            return Ok(None);
        }
        let root = self.root()?;
        let bound = self.bounds.begin(root.node.estimate.value);
        let lookahead = (self.lookahead)(bound, self.bounds.last_work);
        let round = Round::new(bound, self.bounds.proven, lookahead);
        let before = self.statistics();
        let (budget, end) = (self.bounds.budget(), |nodes| before.generated.saturating_add(nodes));
        self.meter.set_budget_end(budget.map(end));
        self.meter.set_forecast(self.bounds.forecast().map(|nodes| (before.generated, end(nodes))));

        let (problem, walker, meter) = (&self.problem, &mut self.walker, &mut self.meter);
        let result = match &self.threads {
            Some((cores, search)) if parallel::pays(self.bounds.last_work) => {
                let units = parallel::units_wanted(self.bounds.last_work, cores);
                search(problem, &round, root, units, walker, meter, cores)
            }
            _ => round.search(problem, &root, walker, meter),
        };

        self.meter.set_budget_end(None);
        let after = self.statistics();
        let generated = after.generated - before.generated;
        let expanded = after.expanded - before.expanded;
        let Findings { best, least_cut } = round.into_findings();

        // Why a solution is optimal. Take any path to a goal. An iteration that ran to its end has
        // either followed that path all the way, or cut it off at a node. In the first case the
        // path is no cheaper than `best`. In the second it costs at least that node's `f`, because
        // `h` never overestimates; and so at least `least_cut`.
        let is_complete = result.is_ok();
        let is_optimal = |cost: D::Cost| {
            // Earlier iterations have ruled out all that is cheaper, so this one need not finish.
            let meets_proven_bound = cost <= self.bounds.proven;
            // Until there was a solution, only an `f` above the bound was cut off. From then on,
            // branch and bound cut off only what could not beat that solution.
            let is_within_bound = cost <= bound;
            // The lookahead finds solutions beyond the bound. Such a one may yet be beaten.
            let beats_every_cut = least_cut.is_none_or(|cut| cost <= cut);
            meets_proven_bound || is_complete && (is_within_bound || beats_every_cut)
        };
        let mut abandoned = false;
        match (result, best.filter(|best| is_optimal(best.cost)), least_cut) {
            (Err(Halt::Failed(error)), ..) => return Err(error),
            (_, Some(best), _) => self.outcome = Some(Outcome::Solved(best)),
            // The meter says `Cancelled` when the iteration's own budget runs out, too.
            (Err(Halt::Stopped(Stop::Cancelled)), ..)
                if budget.is_some_and(|budget| generated >= budget) =>
            {
                self.bounds.retreat();
                abandoned = true;
            }
            (Err(Halt::Stopped(reason)), ..) => {
                self.outcome = Some(Outcome::Stopped { reason, lower_bound: self.bounds.proven });
            }
            (Ok(()), None, Some(least_cut)) => self.bounds.end(bound, least_cut, generated),
            // Nothing was cut off, so every path was followed to its end.
            (Ok(()), None, None) => self.outcome = Some(Outcome::NoSolution),
        }
        Ok(Some(Iteration { bound, generated, expanded, abandoned }))
    }

    fn root(&mut self) -> Result<Unit<D, H::Memo>, Error<H::Error>> {
        let root = Unit::root(&self.problem, self.start.clone(), self.start_estimate)?;
        self.start_estimate = Some(root.node.estimate);
        Ok(root)
    }

    /// No solution costs less than this.
    pub(crate) fn proven(&self) -> D::Cost {
        self.bounds.proven
    }

    pub(crate) fn statistics(&mut self) -> Statistics {
        self.meter.statistics(self.walker.bytes())
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }
}

impl<D, H, P> IdaStar<'_, D, H, P>
where
    D: Domain<State: Sync, Action: Send + Sync> + Sync,
    H: Heuristic<D, Memo: Sync, Error: Send> + Sync,
    P: Pruner<D> + Sync,
{
    /// Spreads big iterations over this many threads. The cost found stays the same; which
    /// solution of that cost is found, and the counts, may then vary from run to run.
    pub fn threads(self, count: usize) -> Self {
        self.cores(Cores::with_one_occupied(count))
    }

    pub(crate) fn cores(self, cores: Cores) -> Self {
        let search: parallel::Search<D, H, P> = parallel::search;
        IdaStar { threads: (cores.count() > 1).then_some((cores, search)), ..self }
    }
}
