//! Breadth-first search: expand every state at one depth before any at the next.

use std::marker::PhantomData;
use std::ops::Deref;

use super::frontier::Frontier;
use super::meter::Meter;
use super::{Domain, Error, Limits, Outcome, Reached, Report, Statistics};

/// A breadth-first search. It finds a path with the fewest actions, which is a cheapest one if all
/// actions cost the same.
///
/// ```
/// use fbound::search::{Bfs, graph};
///
/// let numbers = graph(|&n: &u32| [("+1", n + 1, 1_u32), ("*3", n * 3, 1)], |&n| n == 28);
/// let report = Bfs::new(&numbers, 1).run()?;
/// let actions = report.solution().unwrap().actions.iter().map(|edge| edge.action);
/// assert_eq!(String::from_iter(actions), "*3*3*3+1");
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[must_use]
pub struct Bfs<'a, D: Domain, R = &'a D> {
    domain: R,
    starts: Vec<D::State>,
    frontier: Frontier<D>,
    meter: Meter,
    failure: Option<Error>,
    borrow: PhantomData<&'a ()>,
}

impl<'a, D: Domain> Bfs<'a, D> {
    /// A search from `start`, with no limits.
    pub fn new(domain: &'a D, start: D::State) -> Self {
        Bfs::owning(domain, start)
    }
}

impl<D: Domain, R: Deref<Target = D>> Bfs<'_, D, R> {
    /// As [`AStar::owning`](super::AStar::owning).
    pub fn owning(domain: R, start: D::State) -> Self {
        let search = Bfs {
            domain,
            starts: Vec::new(),
            frontier: Frontier::new(),
            meter: Meter::start(Limits::new()),
            failure: None,
            borrow: PhantomData,
        };
        search.more_starts([start])
    }

    /// As [`AStar::more_starts`](super::AStar::more_starts).
    pub fn more_starts(mut self, starts: impl IntoIterator<Item = D::State>) -> Self {
        starts.into_iter().for_each(|start| self.add_start(start));
        self
    }

    fn add_start(&mut self, state: D::State) {
        self.frontier.add_start(self.starts.len(), state.clone());
        self.starts.push(state);
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Bfs { meter: Meter::start(limits), ..self }
    }

    /// Searches to the end.
    pub fn run(mut self) -> Result<Report<D::Action, D::Cost>, Error> {
        self.meter.wake();
        self.report()
    }

    /// As [`AStar::run_within`](super::AStar::run_within). After an error, it gives that error again.
    pub fn run_within(&mut self, limits: Limits) -> Result<Report<D::Action, D::Cost>, Error> {
        self.meter.begin_slice(limits);
        self.report()
    }

    /// As [`AStar::restart`](super::AStar::restart).
    pub fn restart(&mut self, domain: R, start: D::State) {
        (self.domain, self.failure) = (domain, None);
        self.starts.clear();
        self.frontier.clear();
        self.meter.restart();
        self.add_start(start);
    }

    /// The work so far.
    pub fn statistics(&self) -> Statistics {
        self.meter.peek(self.bytes())
    }

    /// Every state that it has seen. With no goal, a finished search has seen all that can be reached.
    pub fn reached(&self) -> Reached<D::State, D::Action, D::Cost> {
        Reached::new(&*self.domain, &self.starts, self.frontier.trail.clone(), None)
    }

    fn report(&mut self) -> Result<Report<D::Action, D::Cost>, Error> {
        let outcome = self.failure.clone().map_or_else(|| self.search(), Err);
        self.failure = outcome.as_ref().err().cloned();
        let statistics = self.meter.pause(self.bytes());
        Ok(Report { outcome: outcome?, statistics })
    }

    fn search(&mut self) -> Result<Outcome<D::Action, D::Cost>, Error> {
        let (domain, frontier) = (&*self.domain, &mut self.frontier);
        loop {
            // No path has fewer actions than the first, so a goal is accepted when it is generated.
            if let Some(solution) = frontier.find_new(|state| domain.is_goal(state)) {
                return Ok(Outcome::Solved(solution.1));
            }
            if frontier.is_between_levels() && !frontier.descend() {
                return Ok(Outcome::NoSolution);
            }
            let lower_bound = frontier.lower_bound;
            if let Err(reason) = frontier.check_limits(domain, &mut self.meter, 0, lower_bound) {
                return Ok(Outcome::Stopped { reason, lower_bound });
            }
            frontier.expand_next(domain, &mut self.meter)?;
        }
    }

    fn bytes(&self) -> usize {
        self.frontier.bytes(&self.domain)
    }
}
