//! IDA* (Korf 1985): depth-first searches that cut off where `f = g + h` passes a growing bound.
//!
//! This file chooses the bounds. A [`Round`] searches one of them, as one work [`Unit`] or, on
//! several threads, as many; and `depth_first` or `batched` searches a unit.
//! `part` lets a caller that keeps the bounds itself hand in the units, and `sample` estimates an
//! iteration's size.

mod batch;
mod batched;
mod bounds;
mod closest;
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

use std::marker::PhantomData;
use std::ops::Deref;

use super::cost::{self, Arithmetic};
use super::meter::Meter;
use super::{
    Cores, Cost, Domain, Error, Estimate, Heuristic, Limits, NoPruner, Outcome, Pruner, Report,
    Solution, Statistics, Stop,
};
use bounds::Bounds;
use closest::Closest;
pub(crate) use part::Part;
pub use round::Lookahead;
use round::{Findings, Remaining, Round, Walker};
use unit::{Halt, Held, Unit};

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
///
/// `R` and `Q` are how it holds the domain and the pruner: by reference, unless it is
/// [owning](IdaStar::owning).
#[must_use]
pub struct IdaStar<'a, D: Domain, H: Heuristic<D>, P: Pruner<D> = NoPruner, R = &'a D, Q = &'a P> {
    held: Held<R, H, Q>,
    start: D::State,
    bounds: Bounds<D::Cost>,
    lookahead: fn(D::Cost, u64) -> Lookahead<D::Cost>,
    /// The heuristic's answer for the start, once it has been asked.
    start_estimate: Option<Estimate<D::Cost, H::Memo>>,
    walker: Walker<D, H::Memo>,
    threads: Option<(Cores, parallel::Search<D, H, P>)>,
    unfinished: Option<Unfinished<D, H::Memo>>,
    closest: Closest<D>,
    meter: Meter,
    outcome: Option<Outcome<D::Action, D::Cost>>,
    borrow: PhantomData<&'a ()>,
}

/// An iteration that is yet to end.
struct Unfinished<D: Domain, M> {
    so_far: Iteration<D::Cost>,
    findings: Findings<D>,
    remaining: Remaining<D, M>,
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
        IdaStar::owning(domain, heuristic, pruner, start)
    }
}

impl<D, H, P, R, Q> IdaStar<'_, D, H, P, R, Q>
where
    D: Domain,
    H: Heuristic<D>,
    P: Pruner<D>,
    R: Deref<Target = D>,
    Q: Deref<Target = P>,
{
    /// As [`with_pruner`](IdaStar::with_pruner), with the domain and the pruner each in a `Box`, an
    /// `Rc` or an `Arc`, so that the search can be stored and returned. For no pruner, pass
    /// `&NoPruner`: the type is then `IdaStar<'static, D, H, NoPruner, Box<D>>`.
    pub fn owning(domain: R, heuristic: H, pruner: Q, start: D::State) -> Self {
        IdaStar {
            held: Held { domain, heuristic, pruner },
            start,
            bounds: Bounds::new(),
            lookahead: |bound, _| Lookahead { far: bound, near: D::Cost::NOTHING },
            start_estimate: None,
            walker: Walker::new(false),
            threads: None,
            unfinished: None,
            closest: Closest::UNWANTED,
            meter: Meter::start(Limits::new()),
            outcome: None,
            borrow: PhantomData,
        }
    }

    /// Sets the limits. The clock and the counts start anew, and a search that was stopped goes on.
    pub fn limits(mut self, limits: Limits) -> Self {
        Outcome::forget_stop(&mut self.outcome);
        IdaStar { meter: Meter::start(limits), ..self }
    }

    /// As [`AStar::max_cost`](super::AStar::max_cost).
    pub fn max_cost(mut self, cost: D::Cost) -> Self {
        Outcome::forget_stop(&mut self.outcome);
        self.bounds.max_cost = cost.with_rounding_margin();
        IdaStar { unfinished: None, ..self }
    }

    /// Expands many nodes at a time, so that [`Heuristic::sieve`] can overlap their children's table
    /// reads. This has no effect unless [`Domain::CHECK_CYCLES`] is off.
    pub fn batched(self, batched: bool) -> Self {
        IdaStar { walker: Walker::new(batched && !D::CHECK_CYCLES), unfinished: None, ..self }
    }

    /// Always takes the least `f` that was cut off as the next bound, as Korf did.
    ///
    /// By default, the bound grows faster whenever an iteration fails to double the work, as with
    /// real costs, and the last iteration goes on by branch and bound. An iteration whose bound
    /// proves far too high is abandoned for a lower one. Both ways are exact.
    pub fn minimal_bounds(mut self, minimal: bool) -> Self {
        self.bounds.minimal = minimal;
        IdaStar { unfinished: None, ..self }
    }

    /// Chooses the [`Lookahead`] for each bound, given the nodes of the iteration before. It has an
    /// effect only on [batches](IdaStar::batched), and a sieve of your own must read
    /// [`Batch::bound_for`]. With costs of 1, try `|bound, _| Lookahead { far: bound + 1, near: bound / 2 }`.
    pub fn lookahead(self, lookahead: fn(D::Cost, u64) -> Lookahead<D::Cost>) -> Self {
        IdaStar { lookahead, ..self }
    }

    /// Keeps track of the [best partial path](IdaStar::best_partial_path) from now on. Outside
    /// batches, that makes the cheapest nodes take about three times as long.
    pub fn track_partial_path(self) -> Self {
        IdaStar { closest: Closest::below(D::Cost::CEILING), ..self }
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
        self.finish()?;
        let statistics = self.statistics();
        Ok(Report { outcome: self.outcome.unwrap_or(Outcome::NoSolution), statistics })
    }

    /// As [`AStar::run_within`](super::AStar::run_within). It goes on from the very node where it
    /// stopped, but other [threads](IdaStar::threads) begin their last subtrees again.
    pub fn run_within(
        &mut self,
        limits: Limits,
    ) -> Result<Report<D::Action, D::Cost>, Error<H::Error>> {
        self.meter.begin_slice(limits);
        Outcome::forget_stop(&mut self.outcome);
        let result = self.finish();
        let statistics = self.meter.pause(self.walker.bytes());
        let outcome = self.outcome.clone().unwrap_or(Outcome::NoSolution);
        Outcome::forget_stop(&mut self.outcome);
        result.map(|()| Report { outcome, statistics })
    }

    fn finish(&mut self) -> Result<(), Error<H::Error>> {
        while self.step()?.is_some() {}
        Ok(())
    }

    /// Runs one iteration. Returns `None` once the search has ended, and [`run`](IdaStar::run)
    /// then tells how. After an error, the next call runs the same iteration again.
    pub fn step(&mut self) -> Result<Option<Iteration<D::Cost>>, Error<H::Error>> {
        if self.outcome.is_some() {
            return Ok(None);
        }
        self.meter.wake();
        if self.unfinished.is_none() {
            self.begin_iteration()?;
        }
        let Some(Unfinished { so_far: mut iteration, findings, mut remaining }) =
            self.unfinished.take()
        else {
            return Ok(None);
        };
        let (bound, budget) = (iteration.bound, self.bounds.budget());
        let lookahead = self.lookahead_for(bound);
        let findings = Findings { closest: Closest::below(self.closest.h), ..findings };
        let round = Round::new(bound, self.bounds.proven, lookahead, findings);
        let result = self.search(&round, &mut remaining, &mut iteration);
        let Findings { best, least_cut, closest } = round.into_findings();
        self.closest.merge(&[], closest);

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
        match (result, best, least_cut) {
            (Err(Halt::Failed(error)), ..) => return Err(error),
            (_, Some(best), _) if is_optimal(best.cost) => {
                self.outcome = Some(Outcome::Solved(best))
            }
            // The meter says `Cancelled` when the iteration's own budget runs out, too.
            (Err(Halt::Stopped(Stop::Cancelled)), ..)
                if budget.is_some_and(|budget| iteration.generated >= budget) =>
            {
                self.bounds.retreat();
                iteration.abandoned = true;
            }
            (Err(Halt::Stopped(reason)), best, _) => {
                let findings = Findings { best, least_cut, ..Findings::NONE };
                self.unfinished = Some(Unfinished { so_far: iteration, findings, remaining });
                self.stop(reason);
            }
            (Ok(()), _, Some(least_cut)) => self.bounds.end(bound, least_cut, iteration.generated),
            // Nothing was cut off, so every path was followed to its end.
            (Ok(()), _, None) => self.outcome = Some(Outcome::NoSolution),
        }
        Ok(Some(iteration))
    }

    fn lookahead_for(&self, bound: D::Cost) -> Lookahead<D::Cost> {
        // That is the bound if the start is a dead end, and nothing can be added to it.
        if bound == D::Cost::CEILING {
            return Lookahead { far: bound, near: D::Cost::NOTHING };
        }
        let Lookahead { far, near } = (self.lookahead)(bound, self.bounds.last_work);
        Lookahead { far: cost::min(far, self.bounds.max_cost), near }
    }

    fn begin_iteration(&mut self) -> Result<(), Error<H::Error>> {
        let root = self.root()?;
        match self.bounds.begin(root.node.estimate.value) {
            None => self.stop(Stop::Cost),
            Some(bound) => {
                self.unfinished = Some(Unfinished {
                    so_far: Iteration { bound, generated: 0, expanded: 0, abandoned: false },
                    findings: Findings::NONE,
                    remaining: Remaining { begun: None, waiting: vec![root] },
                })
            }
        }
        Ok(())
    }

    /// Searches the units that remain of an iteration, and adds the work to its counts.
    fn search(
        &mut self,
        round: &Round<D>,
        remaining: &mut Remaining<D, H::Memo>,
        iteration: &mut Iteration<D::Cost>,
    ) -> Result<(), Halt<H::Error>> {
        let (problem, walker, meter) = (&self.held.problem(), &mut self.walker, &mut self.meter);
        let before = meter.statistics(walker.bytes());
        let began = before.generated.saturating_sub(iteration.generated);
        let end =
            |nodes: u64| before.generated.saturating_add(nodes.saturating_sub(iteration.generated));
        meter.set_budget_end(self.bounds.budget().map(end));
        meter.set_forecast(self.bounds.forecast().map(|nodes| (began, end(nodes))));

        let mut search_remaining = || loop {
            if let Some(unit) = &remaining.begun {
                round.go_on(problem, unit, walker, meter)?;
                remaining.begun = None;
            }
            if let Some((cores, search)) = &self.threads
                && parallel::pays(self.bounds.last_work)
            {
                let units = parallel::units_wanted(self.bounds.last_work, cores);
                return search(problem, round, remaining, units, walker, meter, cores);
            }
            let Some(unit) = remaining.waiting.pop() else { return Ok(()) };
            walker.begin(remaining.begun.insert(unit));
        };
        let result = search_remaining();

        meter.set_budget_end(None);
        let after = meter.statistics(walker.bytes());
        iteration.generated += after.generated - before.generated;
        iteration.expanded += after.expanded - before.expanded;
        result
    }

    fn stop(&mut self, reason: Stop) {
        self.outcome = Some(Outcome::Stopped { reason, lower_bound: self.bounds.proven });
    }

    fn root(&mut self) -> Result<Unit<D, H::Memo>, Error<H::Error>> {
        let root = Unit::root(&self.held.problem(), self.start.clone(), self.start_estimate)?;
        self.start_estimate = Some(root.node.estimate);
        Ok(root)
    }

    /// No solution costs less than this.
    pub(crate) fn proven(&self) -> D::Cost {
        self.bounds.proven
    }

    /// The work so far.
    pub fn statistics(&self) -> Statistics {
        self.meter.peek(self.walker.bytes())
    }

    /// As [`AStar::best_partial_path`](super::AStar::best_partial_path), of the nodes within the
    /// bounds so far. It is `None` without [`track_partial_path`](IdaStar::track_partial_path).
    pub fn best_partial_path(&self) -> Option<Solution<D::Action, D::Cost>> {
        self.closest.path.clone()
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }
}

impl<D, H, P, R, Q> IdaStar<'_, D, H, P, R, Q>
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
