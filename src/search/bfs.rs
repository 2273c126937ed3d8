//! Breadth-first search: expand every state at one depth before any at the next.

use std::marker::PhantomData;
use std::ops::Deref;

use super::cost::{self, Arithmetic};
use super::meter::{Meter, reserved};
use super::shards::Shards;
use super::trail::{Link, Trail};
use super::{Cost, Domain, Error, Limits, Outcome, Reached, Report, Statistics, Stop};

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
    level: Vec<Node<D>>,
    deeper: Vec<Node<D>>,
    /// How many of the deeper nodes are known not to be goals.
    tested: usize,
    seen: Shards<D::State, ()>,
    trail: Trail<D::Action>,
    /// A solution leaves every finished level, each time for at least its cheapest action's cost.
    lower_bound: D::Cost,
    cheapest_in_level: D::Cost,
    meter: Meter,
    failure: Option<Error>,
    borrow: PhantomData<&'a ()>,
}

struct Node<D: Domain> {
    state: D::State,
    path: Link,
    g: D::Cost,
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
            level: Vec::new(),
            deeper: Vec::new(),
            tested: 0,
            seen: Shards::new(),
            trail: Trail::new(),
            lower_bound: D::Cost::NOTHING,
            cheapest_in_level: D::Cost::NOTHING,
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
        let path = Link::start(self.starts.len());
        self.starts.push(state.clone());
        if self.seen.improve(&state, ()) {
            self.deeper.push(Node { state, path, g: D::Cost::NOTHING });
        }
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
        (self.domain, self.tested, self.failure) = (domain, 0, None);
        (self.lower_bound, self.cheapest_in_level) = (D::Cost::NOTHING, D::Cost::NOTHING);
        self.starts.clear();
        self.level.clear();
        self.deeper.clear();
        self.seen.clear();
        self.trail.clear();
        self.meter.restart();
        self.add_start(start);
    }

    /// The work so far.
    pub fn statistics(&self) -> Statistics {
        self.meter.peek(self.bytes())
    }

    /// Every state that it has seen. With no goal, a finished search has seen all that can be reached.
    pub fn reached(&self) -> Reached<D::State, D::Action, D::Cost> {
        Reached::new(&*self.domain, &self.starts, self.trail.clone(), None)
    }

    fn report(&mut self) -> Result<Report<D::Action, D::Cost>, Error> {
        let outcome = self.failure.clone().map_or_else(|| self.search(), Err);
        self.failure = outcome.as_ref().err().cloned();
        let statistics = self.meter.pause(self.bytes());
        Ok(Report { outcome: outcome?, statistics })
    }

    fn search(&mut self) -> Result<Outcome<D::Action, D::Cost>, Error> {
        let mut actions = Vec::new();
        loop {
            let untested = &self.deeper[self.tested..];
            if let Some(goal) = untested.iter().find(|node| self.domain.is_goal(&node.state)) {
                return Ok(Outcome::Solved(self.trail.solution(goal.path, goal.g)));
            }
            if self.level.is_empty() {
                std::mem::swap(&mut self.level, &mut self.deeper);
                self.level.reverse();
                let cheapest = std::mem::replace(&mut self.cheapest_in_level, D::Cost::CEILING);
                self.lower_bound = self.lower_bound.clamped_sum(cheapest);
            }
            self.tested = self.deeper.len();
            let Some(node) = self.level.pop() else { return Ok(Outcome::NoSolution) };
            if let Err(reason) = self.check_limits() {
                self.level.push(node);
                return Ok(Outcome::Stopped { reason, lower_bound: self.lower_bound });
            }
            self.meter.expanded += 1;
            let last = self.trail.last_action(node.path);
            self.domain.actions(&node.state, |action| {
                if !last.is_some_and(|last| self.domain.reverses(last, &action)) {
                    actions.push(action);
                }
            });
            for action in actions.drain(..) {
                self.meter.generated += 1;
                let action_cost = self.domain.cost(&node.state, &action);
                let g = cost::extend(node.g, action_cost)?;
                self.cheapest_in_level = cost::min(self.cheapest_in_level, action_cost);
                let state = self.domain.successor(&node.state, &action);
                if self.seen.improve(&state, ()) {
                    let path = self.trail.extend(node.path, action);
                    self.deeper.push(Node { state, path, g });
                }
            }
        }
    }

    #[inline]
    fn check_limits(&mut self) -> Result<(), Stop> {
        if !self.meter.is_due_or_idle() {
            return Ok(());
        }
        if self.trail.is_nearly_full() {
            return Err(Stop::Memory);
        }
        self.seen.maintain();
        self.meter.poll(self.bytes(), self.lower_bound.to_f64())
    }

    fn bytes(&self) -> usize {
        let states = self.seen.len() + self.level.len() + self.deeper.len();
        let lists = reserved(&self.level) + reserved(&self.deeper) + self.trail.bytes();
        lists + self.seen.bytes() + states * self.domain.heap_bytes()
    }
}
