//! Greedy best-first and depth-first search. Both are A* where every action is free.
//!
//! Then `f = h`, and no path to a state seems cheaper than the first, so none is expanded twice.
//! Among equals the open list yields its newest node. With `h` at zero too, it is a stack.

use std::convert::Infallible;

use super::flat_rate::FlatRate;
use super::{
    AStar, Cost, Domain, Error, Estimate, Expansion, Heuristic, Limits, OpenList, Outcome, Report,
    cost,
};

/// A greedy best-first search: always expand the node with the lowest `h`. It is quick where the
/// heuristic is good, but its path may be far from the cheapest.
///
/// ```
/// use fbound::search::{Greedy, from_fn, graph};
///
/// // The long step seems better, whatever it costs.
/// let line = graph(|&n: &u32| [("+1", n + 1, 1_u32), ("+3", n + 3, 10)], |&n| n == 6);
/// let report = Greedy::new(&line, from_fn(|&n: &u32| n.abs_diff(6)), 0).run()?;
/// assert_eq!(report.solution().unwrap().cost, 20);
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[must_use]
pub struct Greedy<'a, D: Domain, H: Heuristic<D>> {
    astar: AStar<'a, Free<'a, D>, Unchanged<H>, Box<Free<'a, D>>>,
    domain: &'a D,
    start: D::State,
    /// The states that [`step`](Greedy::step) has given since the start, each with its true `g`.
    taken: Vec<(D::State, D::Cost)>,
}

type Free<'a, D> = FlatRate<'a, D, <D as Domain>::Cost>;
type Step<D, E> = Result<Option<Expansion<<D as Domain>::State, <D as Domain>::Cost>>, Error<E>>;

impl<'a, D: Domain, H: Heuristic<D>> Greedy<'a, D, H> {
    /// A search from `start`, with no limits.
    pub fn new(domain: &'a D, heuristic: H, start: D::State) -> Self {
        let free = Box::new(FlatRate { domain, cost: D::Cost::NOTHING });
        let astar = AStar::owning(free, Unchanged(heuristic), start.clone());
        Greedy { astar, domain, start, taken: Vec::new() }.open_list(OpenList::Buckets)
    }

    /// Sets the limits. A search that one stops has proven no lower bound but zero.
    pub fn limits(self, limits: Limits) -> Self {
        Greedy { astar: self.astar.limits(limits.proving(|_| 0.0)), ..self }
    }

    pub(crate) fn open_list(self, kind: OpenList) -> Self {
        Greedy { astar: self.astar.open_list(kind), ..self }
    }

    /// As [`AStar::step`]. The node's `f` is its `h`.
    pub fn step(&mut self) -> Step<D, H::Error> {
        let Some(mut node) = self.astar.step()? else { return Ok(None) };
        if let Some((parent, action)) = self.astar.trail().newest() {
            let start = (&self.start, D::Cost::NOTHING);
            let (from, g) = parent.map_or(start, |at| (&self.taken[at].0, self.taken[at].1));
            node.g = cost::extend(g, self.domain.cost(from, action))?;
            self.taken.push((node.state.clone(), node.g));
        }
        Ok(Some(node))
    }

    /// Searches to the end.
    pub fn run(self) -> Result<Report<D::Action, D::Cost>, Error<H::Error>> {
        let (mut report, mut state) = (self.astar.run()?, self.start);
        match &mut report.outcome {
            Outcome::Solved(solution) => {
                for action in &solution.actions {
                    solution.cost = cost::extend(solution.cost, self.domain.cost(&state, action))?;
                    self.domain.apply(&mut state, action);
                }
            }
            Outcome::Stopped { lower_bound, .. } => *lower_bound = D::Cost::NOTHING,
            Outcome::NoSolution => {}
        }
        Ok(report)
    }
}

/// A depth-first search: always expand the newest node, so a state's last action is tried first.
/// It remembers the states that it has seen, and so ends in any finite space. Its path may be
/// very long.
///
/// ```
/// use fbound::search::{Dfs, graph};
///
/// // Two steps back would do, but it goes round the clock.
/// let clock = graph(|&n: &u32| [("back", (n + 11) % 12, 1), ("on", (n + 1) % 12, 1)], |&n| n == 10);
/// assert_eq!(Dfs::new(&clock, 0).run()?.solution().unwrap().cost, 10);
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[must_use]
pub struct Dfs<'a, D: Domain>(Greedy<'a, D, Zero>);

impl<'a, D: Domain> Dfs<'a, D> {
    /// A search from `start`, with no limits.
    pub fn new(domain: &'a D, start: D::State) -> Self {
        Dfs(Greedy::new(domain, Zero, start))
    }

    /// As [`Greedy::limits`].
    pub fn limits(self, limits: Limits) -> Self {
        Dfs(self.0.limits(limits))
    }

    /// As [`AStar::step`]. The node's `h` and `f` are zero.
    pub fn step(&mut self) -> Step<D, Infallible> {
        self.0.step()
    }

    /// Searches to the end.
    pub fn run(self) -> Result<Report<D::Action, D::Cost>, Error> {
        self.0.run()
    }
}

/// A domain's heuristic, as one of the domain without its costs.
struct Unchanged<H>(H);

impl<D: Domain, H: Heuristic<D>> Heuristic<Free<'_, D>> for Unchanged<H> {
    type Memo = H::Memo;
    type Error = H::Error;

    #[inline(always)]
    fn evaluate(&self, state: &D::State) -> Result<Estimate<D::Cost, H::Memo>, H::Error> {
        self.0.evaluate(state)
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<D::Cost, H::Memo>,
        action: &D::Action,
        child: &D::State,
    ) -> Result<Estimate<D::Cost, H::Memo>, H::Error> {
        self.0.update(parent, action, child)
    }

    #[inline(always)]
    fn is_dead_end(&self, estimate: &Estimate<D::Cost, H::Memo>) -> bool {
        self.0.is_dead_end(estimate)
    }
}

struct Zero;

impl<D: Domain> Heuristic<D> for Zero {
    type Memo = ();
    type Error = Infallible;

    fn evaluate(&self, _: &D::State) -> Result<Estimate<D::Cost>, Infallible> {
        Ok(Estimate::new(D::Cost::NOTHING))
    }
}
