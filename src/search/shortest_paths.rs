//! All cheapest paths at once, as the graph of the steps that lie on any of them.
//!
//! A step from `u` to `v` is *tight* if `g(u) + cost = g(v)`. The cheapest paths are exactly those
//! that go from a start to a cheapest goal by tight steps.

use std::hash::Hash;

use super::{Cost, Domain, Reached, Solution};

/// What [`AStar::shortest_paths`](super::AStar::shortest_paths) returns.
///
/// A path ends at the first goal that it meets. Real costs count as equal within a relative 1e-12,
/// or 1e-6 for `f32`. If no goal can be reached, the graph is empty.
///
/// ```
/// use fbound::search::{AStar, from_fn, graph};
///
/// let steps = |&(x, y): &(u32, u32)| [('E', (x + 1, y), 1), ('N', (x, y + 1), 1)];
/// let streets = graph(steps, |&corner| corner == (20, 20));
/// let routes = AStar::new(&streets, from_fn(|_: &_| 0), (0, 0)).shortest_paths()?;
/// assert_eq!((routes.cost(), routes.count()), (Some(40), Some(137_846_528_820)));
/// assert_eq!(routes.states().len(), 21 * 21);
/// assert_eq!(routes.paths().nth(1).unwrap().actions[19].action, 'N');
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShortestPaths<S, A, C> {
    cost: Option<C>,
    states: Vec<S>,
    /// For each state, the actions out of it and the places that they lead to. A goal has none.
    steps: Vec<Vec<(A, usize)>>,
    /// The number and the place of each start that is on a path.
    starts: Vec<(usize, usize)>,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> ShortestPaths<S, A, C> {
    /// `reached` must hold every state of every path that costs `cost`, at its least `g`.
    pub(super) fn new(
        domain: &impl Domain<State = S, Action = A, Cost = C>,
        reached: &Reached<S, A, C>,
        cost: Option<C>,
    ) -> Self {
        let visits = &reached.visits;
        let (mut tight, mut on_path) = (Vec::new(), Vec::new());
        for (from, visit) in visits.iter().enumerate() {
            if !cost.is_some_and(|cost| visit.cost <= cost.with_rounding_margin()) {
                continue;
            }
            if domain.is_goal(&visit.state) {
                on_path.push(from);
                continue;
            }
            domain.actions(&visit.state, |action| {
                let g = visit.cost.checked_sum(domain.cost(&visit.state, &action));
                if let Some(&to) = reached.places.get(&domain.successor(&visit.state, &action))
                    && g.is_some_and(|g| g <= visits[to].cost.with_rounding_margin())
                {
                    tight.push((from, action, to));
                }
            });
        }

        // Go back from the goals along the tight steps.
        let mut backward = Vec::from_iter(tight.iter().map(|&(from, _, to)| (to, from)));
        backward.sort_unstable();
        let mut is_on_path = vec![false; visits.len()];
        while let Some(place) = on_path.pop() {
            if !std::mem::replace(&mut is_on_path[place], true) {
                let steps = &backward[backward.partition_point(|&(to, _)| to < place)..];
                on_path.extend(steps.iter().take_while(|step| step.0 == place).map(|step| step.1));
            }
        }

        let mut states = Vec::new();
        let places = Vec::from_iter(visits.iter().zip(is_on_path).map(|(visit, is_on_path)| {
            is_on_path.then(|| {
                states.push(visit.state.clone());
                states.len() - 1
            })
        }));
        let mut steps = vec![Vec::new(); states.len()];
        for (from, action, to) in tight {
            if let (Some(from), Some(to)) = (places[from], places[to]) {
                steps[from].push((action, to));
            }
        }
        // A start that was given twice has the place of the first, and counts once.
        let mut starts: Vec<(usize, usize)> = Vec::new();
        for (number, &start) in reached.starts.iter().enumerate() {
            let is_new = |&place: &usize| starts.last().is_none_or(|last| last.1 < place);
            starts.extend(places[start].filter(is_new).map(|place| (number, place)));
        }
        ShortestPaths { cost, states, steps, starts }
    }

    /// What each path costs, if there is one.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    /// The states that lie on any of the paths, starts and goals included.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The graph's edges: each action that lies on any of the paths, between its two states.
    pub fn steps(&self) -> impl Iterator<Item = (&S, &A, &S)> {
        self.states.iter().zip(&self.steps).flat_map(move |(from, steps)| {
            steps.iter().map(move |(action, to)| (from, action, &self.states[*to]))
        })
    }

    /// The number of paths, worked out without listing them. It is `None` if that is too big for a
    /// `u128`, or has no end because a path can go round a cycle that costs nothing.
    pub fn count(&self) -> Option<u128> {
        let mut arrivals_left = vec![0_usize; self.states.len()];
        self.steps.iter().flatten().for_each(|&(_, to)| arrivals_left[to] += 1);
        let mut counts = vec![0_u128; self.states.len()];
        self.starts.iter().for_each(|&(_, place)| counts[place] = 1);

        // A state's count is final once every step into it has been counted.
        let starts = self.starts.iter().map(|&(_, place)| place);
        let mut finals = Vec::from_iter(starts.filter(|&place| arrivals_left[place] == 0));
        let mut total = 0_u128;
        while let Some(from) = finals.pop() {
            if self.steps[from].is_empty() {
                total = total.checked_add(counts[from])?;
            }
            for &(_, to) in &self.steps[from] {
                counts[to] = counts[to].checked_add(counts[from])?;
                arrivals_left[to] -= 1;
                finals.extend((arrivals_left[to] == 0).then_some(to));
            }
        }
        arrivals_left.iter().all(|&left| left == 0).then_some(total)
    }

    /// Lists the paths that repeat no state, one at a time, in the order of the starts and of
    /// [`Domain::actions`].
    pub fn paths(&self) -> impl Iterator<Item = Solution<A, C>> {
        self.starts.iter().flat_map(move |&(start, place)| {
            // Each state of the present path, and how many of its steps have been tried.
            let mut path = vec![(place, 0)];
            let mut is_on_path = vec![false; self.states.len()];
            std::iter::from_fn(move || {
                loop {
                    let (place, tried) = path.pop()?;
                    let step = self.steps[place].get(tried);
                    is_on_path[place] = step.is_some();
                    if let Some(&(_, to)) = step {
                        path.push((place, tried + 1));
                        path.extend((!is_on_path[to]).then_some((to, 0)));
                    } else if tried == 0 {
                        let taken = path.iter().map(|&(from, tried)| &self.steps[from][tried - 1]);
                        let actions = taken.map(|(action, _)| action.clone()).collect();
                        return Some(Solution { actions, cost: self.cost?, start });
                    }
                }
            })
        })
    }
}
