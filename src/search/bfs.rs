//! Breadth-first search: expand every state at one depth before any at the next.

use super::cost::{self, Arithmetic};
use super::meter::{Meter, reserved};
use super::shards::Shards;
use super::trail::{Link, Trail};
use super::{Domain, Error, Limits, Outcome, Report, Solution, Stop};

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
pub struct Bfs<'a, D: Domain> {
    domain: &'a D,
    level: Vec<Node<D>>,
    deeper: Vec<Node<D>>,
    seen: Shards<D::State, ()>,
    trail: Trail<D::Action>,
    meter: Meter,
}

struct Node<D: Domain> {
    state: D::State,
    path: Link,
    g: D::Cost,
}

impl<'a, D: Domain> Bfs<'a, D> {
    /// A search from `start`, with no limits.
    pub fn new(domain: &'a D, start: D::State) -> Self {
        let mut seen = Shards::new();
        seen.improve(&start, ());
        Bfs {
            domain,
            level: Vec::new(),
            deeper: vec![Node { state: start, path: Link::START, g: D::Cost::NOTHING }],
            seen,
            trail: Trail::new(),
            meter: Meter::start(Limits::new()),
        }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Bfs { meter: Meter::start(limits), ..self }
    }

    /// Searches to the end.
    pub fn run(mut self) -> Result<Report<D::Action, D::Cost>, Error> {
        let outcome = self.search()?;
        Ok(Report { outcome, statistics: self.meter.statistics(self.bytes()) })
    }

    fn search(&mut self) -> Result<Outcome<D::Action, D::Cost>, Error> {
        // A solution leaves every finished level, each time for at least its cheapest action's cost.
        let mut lower_bound = D::Cost::NOTHING;
        if let Some(solution) = self.solution_from(0) {
            return Ok(Outcome::Solved(solution));
        }
        let mut actions = Vec::new();
        while !self.deeper.is_empty() {
            std::mem::swap(&mut self.level, &mut self.deeper);
            self.level.reverse();
            let mut cheapest = D::Cost::CEILING;
            while let Some(node) = self.level.pop() {
                if let Err(reason) = self.check_limits(lower_bound) {
                    return Ok(Outcome::Stopped { reason, lower_bound });
                }
                self.meter.expanded += 1;
                let last = self.trail.last_action(node.path);
                self.domain.actions(&node.state, |action| {
                    if !last.is_some_and(|last| self.domain.reverses(last, &action)) {
                        actions.push(action);
                    }
                });
                let first_child = self.deeper.len();
                for action in actions.drain(..) {
                    self.meter.generated += 1;
                    let action_cost = self.domain.cost(&node.state, &action);
                    let g = cost::extend(node.g, action_cost)?;
                    cheapest = cost::min(cheapest, action_cost);
                    let state = self.domain.successor(&node.state, &action);
                    if self.seen.improve(&state, ()) {
                        let path = self.trail.extend(node.path, action);
                        self.deeper.push(Node { state, path, g });
                    }
                }
                if let Some(solution) = self.solution_from(first_child) {
                    return Ok(Outcome::Solved(solution));
                }
            }
            lower_bound = lower_bound.clamped_sum(cheapest);
        }
        Ok(Outcome::NoSolution)
    }

    /// The path to a goal among the next level's nodes from `first` on.
    #[inline]
    fn solution_from(&self, first: usize) -> Option<Solution<D::Action, D::Cost>> {
        let goal = self.deeper[first..].iter().find(|node| self.domain.is_goal(&node.state))?;
        Some(Solution { actions: self.trail.actions(goal.path), cost: goal.g })
    }

    #[inline]
    fn check_limits(&mut self, lower_bound: D::Cost) -> Result<(), Stop> {
        if !self.meter.is_due_or_idle() {
            return Ok(());
        }
        if self.trail.is_nearly_full() {
            return Err(Stop::Memory);
        }
        self.seen.maintain();
        self.meter.poll(self.bytes(), lower_bound.to_f64())
    }

    fn bytes(&self) -> usize {
        let states = self.seen.len() + self.level.len() + self.deeper.len();
        let lists = reserved(&self.level) + reserved(&self.deeper) + self.trail.bytes();
        lists + self.seen.bytes() + states * self.domain.heap_bytes()
    }
}
