//! The edge of a breadth-first search: one level of states, and the next as far as it is known.

use super::cost::{self, Arithmetic};
use super::meter::{Meter, reserved};
use super::shards::Shards;
use super::trail::{Link, Trail};
use super::{Cost, Domain, Error, Solution, Stop};

pub(super) struct Frontier<D: Domain> {
    /// The nodes of this level that are yet to be expanded, the next one last.
    level: Vec<Node<D>>,
    deeper: Vec<Node<D>>,
    /// How many of the deeper nodes [`find_new`](Frontier::find_new) has passed over.
    tested: usize,
    seen: Shards<D::State, ()>,
    pub trail: Trail<D::Action>,
    /// A solution leaves every finished level, each time for at least its cheapest action's cost.
    pub lower_bound: D::Cost,
    cheapest_in_level: D::Cost,
    /// Room for one node's actions.
    actions: Vec<D::Action>,
}

struct Node<D: Domain> {
    state: D::State,
    path: Link,
    g: D::Cost,
}

/// A state, and the path to it.
type Found<'a, D> =
    (&'a <D as Domain>::State, Solution<<D as Domain>::Action, <D as Domain>::Cost>);

impl<D: Domain> Frontier<D> {
    pub fn new() -> Frontier<D> {
        Frontier {
            level: Vec::new(),
            deeper: Vec::new(),
            tested: 0,
            seen: Shards::new(),
            trail: Trail::new(),
            lower_bound: D::Cost::NOTHING,
            cheapest_in_level: D::Cost::NOTHING,
            actions: Vec::new(),
        }
    }

    pub fn add_start(&mut self, number: usize, state: D::State) {
        if self.seen.improve(&state, ()) {
            self.deeper.push(Node { state, path: Link::start(number), g: D::Cost::NOTHING });
        }
    }

    /// Generates the children of the level's next node, and keeps those that are new.
    #[inline(always)]
    pub fn expand_next(&mut self, domain: &D, meter: &mut Meter) -> Result<(), Error> {
        let Some(node) = self.level.pop() else { return Ok(()) };
        meter.expanded += 1;
        let last = self.trail.last_action(node.path);
        domain.actions(&node.state, |action| {
            if !last.is_some_and(|last| domain.reverses(last, &action)) {
                self.actions.push(action);
            }
        });
        for action in self.actions.drain(..) {
            meter.generated += 1;
            let action_cost = domain.cost(&node.state, &action);
            let g = cost::extend(node.g, action_cost)?;
            self.cheapest_in_level = cost::min(self.cheapest_in_level, action_cost);
            let state = domain.successor(&node.state, &action);
            if self.seen.improve(&state, ()) {
                let path = self.trail.extend(node.path, action);
                self.deeper.push(Node { state, path, g });
            }
        }
        Ok(())
    }

    pub fn is_between_levels(&self) -> bool {
        self.level.is_empty()
    }

    /// Begins the next level. Returns whether there is one.
    pub fn descend(&mut self) -> bool {
        std::mem::swap(&mut self.level, &mut self.deeper);
        self.level.reverse();
        let cheapest = std::mem::replace(&mut self.cheapest_in_level, D::Cost::CEILING);
        (self.lower_bound, self.tested) = (self.lower_bound.clamped_sum(cheapest), 0);
        !self.level.is_empty()
    }

    /// The first of the deeper nodes that is wanted. None is tested again once it has failed.
    #[inline(always)]
    pub fn find_new(&mut self, is_wanted: impl Fn(&D::State) -> bool) -> Option<Found<'_, D>> {
        let untested = &self.deeper[self.tested..];
        let Some(node) = untested.iter().find(|node| is_wanted(&node.state)) else {
            self.tested = self.deeper.len();
            return None;
        };
        Some((&node.state, self.trail.solution(node.path, node.g)))
    }

    /// The path to a state that waits to be expanded.
    pub fn path_to(&self, state: &D::State) -> Option<Solution<D::Action, D::Cost>> {
        let node = self.level.iter().chain(&self.deeper).find(|node| node.state == *state)?;
        Some(self.trail.solution(node.path, node.g))
    }

    pub fn has_seen(&self, state: &D::State) -> bool {
        self.seen.get(state).is_some()
    }

    /// How many nodes wait to be expanded.
    pub fn len(&self) -> usize {
        self.level.len() + self.deeper.len()
    }

    /// The search holds `other_bytes` besides this frontier, and has proven `lower_bound`.
    #[inline]
    pub fn check_limits(
        &mut self,
        domain: &D,
        meter: &mut Meter,
        other_bytes: usize,
        lower_bound: D::Cost,
    ) -> Result<(), Stop> {
        if !meter.is_due_or_idle() {
            return Ok(());
        }
        if self.trail.is_nearly_full() {
            return Err(Stop::Memory);
        }
        self.seen.maintain();
        meter.poll(self.bytes(domain) + other_bytes, lower_bound.to_f64())
    }

    pub fn bytes(&self, domain: &D) -> usize {
        let lists = reserved(&self.level) + reserved(&self.deeper) + self.trail.bytes();
        lists + self.seen.bytes() + (self.seen.len() + self.len()) * domain.heap_bytes()
    }

    /// Makes it as new, but keeps its room.
    pub fn clear(&mut self) {
        (self.lower_bound, self.cheapest_in_level) = (D::Cost::NOTHING, D::Cost::NOTHING);
        self.tested = 0;
        self.level.clear();
        self.deeper.clear();
        self.seen.clear();
        self.trail.clear();
    }
}
