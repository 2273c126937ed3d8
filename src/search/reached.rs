//! The states that a search has reached, each with the cheapest path that it found there.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::trail::{Link, Trail};
use super::{Cost, Domain, Solution};

/// What [`AStar::reached`](super::AStar::reached) and [`Bfs::reached`](super::Bfs::reached) return.
///
/// A*'s paths are cheapest ones if its heuristic is consistent, as zero is. Those of a
/// breadth-first search have the fewest actions.
///
/// ```
/// use fbound::search::{AStar, Limits, from_fn, graph};
///
/// // Where can one get for at most 3?
/// let line = graph(|&n: &i32| [("back", n - 1, 2), ("on", n + 1, 1)], |_| false);
/// let mut search = AStar::new(&line, from_fn(|_: &i32| 0), 0).max_cost(3);
/// search.run_within(Limits::new())?;
/// let reached = search.reached();
/// assert_eq!(reached.iter().len(), 5);
/// assert_eq!((reached.cost(&-1), reached.cost(&-2)), (Some(2), None));
/// assert_eq!(reached.path(&3).unwrap().actions.len(), 3);
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reached<S, A, C> {
    pub(super) visits: Vec<Visit<S, C>>,
    pub(super) places: FxHashMap<S, usize>,
    /// The place of each start.
    pub(super) starts: Vec<usize>,
    trail: Trail<A>,
}

#[derive(Clone, Debug)]
pub(super) struct Visit<S, C> {
    pub state: S,
    pub cost: C,
    path: Link,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Reached<S, A, C> {
    /// A search keeps no states with its paths, so this finds them by taking the actions again.
    pub(super) fn new(
        domain: &impl Domain<State = S, Action = A, Cost = C>,
        starts: &[S],
        trail: Trail<A>,
        left_out: Option<Link>,
    ) -> Self {
        let mut reached = Reached {
            visits: Vec::with_capacity(starts.len() + trail.len()),
            places: FxHashMap::with_capacity_and_hasher(trail.len(), Default::default()),
            starts: Vec::new(),
            trail: Trail::new(),
        };
        for (number, state) in starts.iter().cloned().enumerate() {
            let place = reached.add(Visit { state, cost: C::NOTHING, path: Link::start(number) });
            reached.starts.push(place);
        }
        let at_starts = Vec::from_iter(reached.starts.iter().map(|&place| (place, C::NOTHING)));
        trail.fold(&at_starts, |&(place, g), action, path| {
            let parent = &reached.visits[place].state;
            let cost = g.clamped_sum(domain.cost(parent, action));
            let visit = Visit { state: domain.successor(parent, action), cost, path };
            (if Some(path) == left_out { place } else { reached.add(visit) }, cost)
        });
        Reached { trail, ..reached }
    }

    /// Keeps the cheaper of two visits to a state, and returns its place.
    fn add(&mut self, visit: Visit<S, C>) -> usize {
        match self.places.entry(visit.state.clone()) {
            Entry::Vacant(unknown) => {
                self.visits.push(visit);
                *unknown.insert(self.visits.len() - 1)
            }
            Entry::Occupied(known) => {
                let earlier = &mut self.visits[*known.get()];
                if visit.cost < earlier.cost {
                    *earlier = visit;
                }
                *known.get()
            }
        }
    }

    /// Each state with the cost of its path, in the order in which they were first reached.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, C)> {
        self.visits.iter().map(|visit| (&visit.state, visit.cost))
    }

    /// The cost of the path to `state`, if it was reached.
    pub fn cost(&self, state: &S) -> Option<C> {
        self.places.get(state).map(|&place| self.visits[place].cost)
    }

    /// The path to `state`, if it was reached.
    pub fn path(&self, state: &S) -> Option<Solution<A, C>> {
        let Visit { cost, path, .. } = self.visits[*self.places.get(state)?];
        Some(self.trail.solution(path, cost))
    }
}
