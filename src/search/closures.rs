//! Searching a space that closures describe.

use std::{cell::RefCell, hash::Hash, marker::PhantomData};

use super::{AStar, Cost, Domain, Error, IdaStar, Limits, Report, from_fn};

/// One step of a path through a [`Graph`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge<A, S, C> {
    /// The label that the successor closure gave to the step.
    pub action: A,
    /// The state that it leads to.
    pub state: S,
    /// Its cost.
    pub cost: C,
}

/// The [`Domain`] that [`graph`] returns.
pub struct Graph<S, F, G> {
    successors: F,
    is_goal: G,
    state: PhantomData<fn(&S)>,
}

/// Makes a [`Domain`] of two closures, for [`AStar`], [`IdaStar`] or [`Bfs`](super::Bfs).
///
/// `successors` lists `(action, next state, cost)` for a state. The action is any label, or `()`.
pub fn graph<S, I, F, G>(successors: F, is_goal: G) -> Graph<S, F, G>
where
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    Graph { successors, is_goal, state: PhantomData }
}

impl<A, S, C, I, F, G> Domain for Graph<S, F, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (A, S, C)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = Edge<A, S, C>;
    type Cost = C;

    #[inline(always)]
    fn actions(&self, state: &S, mut visit: impl FnMut(Edge<A, S, C>)) {
        for (action, state, cost) in (self.successors)(state) {
            visit(Edge { action, state, cost });
        }
    }

    #[inline(always)]
    fn cost(&self, _: &S, edge: &Edge<A, S, C>) -> C {
        edge.cost
    }

    #[inline(always)]
    fn apply(&self, state: &mut S, edge: &Edge<A, S, C>) {
        state.clone_from(&edge.state);
    }

    #[inline(always)]
    fn successor(&self, _: &S, edge: &Edge<A, S, C>) -> S {
        edge.state.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}

/// Finds a cheapest path with A*. `successors` lists `(action, next state, cost)` for a state, and
/// `heuristic` must never overestimate the cost that remains.
///
/// ```
/// use fbound::search::{Limits, astar};
///
/// // A knight's way across a chessboard.
/// let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
/// let report = astar(
///     (0_i32, 0_i32),
///     |&(x, y)| jumps.map(|jump| (jump, (x + jump.0, y + jump.1), 1_u32)),
///     |&(x, y)| (x.abs_diff(7) + y.abs_diff(7)) / 3,
///     |&square| square == (7, 7),
///     Limits::new().nodes(1_000_000),
/// )?;
/// assert_eq!(report.solution().unwrap().actions.len(), 6);
/// # Ok::<(), fbound::search::Error>(())
/// ```
pub fn astar<A: Clone, S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (A, S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
    limits: Limits,
) -> Result<Report<Edge<A, S, C>, C>, Error> {
    let space = graph(shared(successors), shared(is_goal));
    AStar::new(&space, from_fn(shared(heuristic)), start).limits(limits).run()
}

/// As [`astar`], but with IDA*, which needs memory only for the path that it is on.
///
/// ```
/// use fbound::search::{Limits, idastar};
///
/// let steps = |&n: &u32| [("+1", n + 1, 0.5), ("*2", n * 2, 0.75)];
/// let report = idastar(1, steps, |_| 0.0, |&n| n == 9, Limits::new())?;
/// assert_eq!(report.solution().unwrap().cost, 2.5);
/// # Ok::<(), fbound::search::Error>(())
/// ```
pub fn idastar<A: Clone, S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (A, S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
    limits: Limits,
) -> Result<Report<Edge<A, S, C>, C>, Error> {
    let space = graph(shared(successors), shared(is_goal));
    IdaStar::new(&space, from_fn(shared(heuristic)), start).limits(limits).run()
}

/// Lets a search on one thread call a closure that changes what it captures.
fn shared<S, T>(closure: impl FnMut(&S) -> T) -> impl Fn(&S) -> T {
    let closure = RefCell::new(closure);
    #[inline(always)]
    move |state| closure.borrow_mut()(state)
}
