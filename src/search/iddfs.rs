//! Iterative deepening (Korf 1985): depth-first searches to a depth of 1, 2, 3 and so on.
//!
//! It is IDA* where every action costs 1, and the estimate is 0 at a goal and 1 elsewhere. So a
//! node at the limit is generated and tested, but not expanded.

use std::convert::Infallible;

use super::flat_rate::FlatRate;
use super::{Domain, Error, Estimate, Heuristic, IdaStar, Iteration, Limits, NoPruner, Report};

/// An iterative-deepening search. Like [`Bfs`](super::Bfs), it finds a path with the fewest
/// actions, but it needs memory only for the path that it is on.
///
/// It never asks what an action costs: each cost and bound that it gives is a number of actions.
///
/// ```
/// use fbound::search::{Iddfs, graph};
///
/// let numbers = graph(|&n: &u32| [("+1", n + 1, 1), ("*3", n * 3, 1)], |&n| n == 28);
/// let mut search = Iddfs::new(&numbers, 1);
/// let first = search.step()?.unwrap();
/// assert_eq!((first.bound, first.generated, first.expanded), (1, 2, 1));
/// assert_eq!(search.run()?.solution().unwrap().cost, 4);
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[must_use]
pub struct Iddfs<'a, D: Domain>(
    IdaStar<'a, Steps<'a, D>, Blind<'a, D>, NoPruner, Box<Steps<'a, D>>>,
);

type Steps<'a, D> = FlatRate<'a, D, u64>;

impl<'a, D: Domain> Iddfs<'a, D> {
    /// A search from `start`, with no limits.
    pub fn new(domain: &'a D, start: D::State) -> Self {
        let ida = IdaStar::owning(
            Box::new(FlatRate { domain, cost: 1 }),
            Blind(domain),
            &NoPruner,
            start,
        );
        Iddfs(ida.minimal_bounds(true))
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Iddfs(self.0.limits(limits))
    }

    /// Searches to one more depth, as [`IdaStar::step`] does.
    pub fn step(&mut self) -> Result<Option<Iteration<u64>>, Error> {
        self.0.step()
    }

    /// Searches to the end.
    pub fn run(self) -> Result<Report<D::Action, u64>, Error> {
        self.0.run()
    }
}

/// The heuristic that knows only whether a state is a goal.
struct Blind<'a, D>(&'a D);

impl<D: Domain> Heuristic<Steps<'_, D>> for Blind<'_, D> {
    type Memo = ();
    type Error = Infallible;

    #[inline(always)]
    fn evaluate(&self, state: &D::State) -> Result<Estimate<u64>, Infallible> {
        Ok(Estimate::new(u64::from(!self.0.is_goal(state))))
    }
}
