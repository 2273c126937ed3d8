//! Estimates of the cost that remains.

use std::convert::Infallible;

use super::{Batch, Cost, Domain, Error};

/// A heuristic's answer for one state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate<C, M = ()> {
    /// The estimated cost from the state to the nearest goal: `h`.
    pub value: C,
    /// Whatever else [`Heuristic::update`] needs to know about a parent.
    pub memo: M,
}

impl<C> Estimate<C> {
    /// An estimate with no memo.
    #[inline(always)]
    pub fn new(value: C) -> Estimate<C> {
        Estimate { value, memo: () }
    }
}

/// Estimates the cost from a state to the nearest goal.
///
/// Solutions are optimal if it is admissible: never above the true cost. It need not be
/// consistent. For a plain closure, see [`from_fn`].
///
/// ```
/// use fbound::search::{AStar, Domain, Error, Estimate, Heuristic, graph};
///
/// /// Reads its estimates from a table, and fails beyond the table's end.
/// struct Table(Vec<u32>);
///
/// impl<D: Domain<State = usize, Cost = u32>> Heuristic<D> for Table {
///     type Memo = ();
///     type Error = usize;
///
///     fn evaluate(&self, &state: &usize) -> Result<Estimate<u32>, usize> {
///         self.0.get(state).map(|&value| Estimate::new(value)).ok_or(state)
///     }
/// }
///
/// let line = graph(|&n: &usize| [((), n + 1, 1_u32)], |&n| n == 2);
/// assert!(AStar::new(&line, Table(vec![2, 1, 0]), 0).run().is_ok());
/// assert_eq!(AStar::new(&line, Table(vec![2, 1]), 0).run(), Err(Error::Heuristic(2)));
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{D}`",
    note = "a closure becomes one through `fbound::search::from_fn(|state: &YourState| ...)`",
    note = "a table of distances becomes one through `table.heuristic(|state: &YourState| ...)`"
)]
pub trait Heuristic<D: Domain> {
    /// A small value kept with each node, from which its children's estimates follow; often `()`.
    /// Those of fbound's own heuristics are their own affair, and may change: name one as `H::Memo`.
    type Memo: Copy;
    /// How it can fail; [`Infallible`] if it cannot.
    type Error;

    /// Estimates a state from scratch.
    fn evaluate(&self, state: &D::State) -> Result<Estimate<D::Cost, Self::Memo>, Self::Error>;

    /// Estimates `child`, which `action` led to, given its parent's estimate.
    /// The result must be what [`evaluate`](Heuristic::evaluate) gives.
    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<D::Cost, Self::Memo>,
        action: &D::Action,
        child: &D::State,
    ) -> Result<Estimate<D::Cost, Self::Memo>, Self::Error> {
        let _ = (parent, action);
        self.evaluate(child)
    }

    /// As [`update`](Heuristic::update), but from the parent's state, before the child is made.
    /// Where this gives an estimate, depth-first IDA* never makes a child that it cuts off.
    #[inline(always)]
    fn preview(
        &self,
        parent: &Estimate<D::Cost, Self::Memo>,
        action: &D::Action,
        parent_state: &D::State,
    ) -> Option<Estimate<D::Cost, Self::Memo>> {
        let _ = (parent, action, parent_state);
        None
    }

    /// Whether this estimate of its own says that no goal can be reached. No search expands such a
    /// state. Give it the value [`Cost::CEILING`], which alone only puts a state last.
    #[inline(always)]
    fn is_dead_end(&self, estimate: &Estimate<D::Cost, Self::Memo>) -> bool {
        let _ = estimate;
        false
    }

    /// Decides for every child in a batch whether it is within the bound.
    ///
    /// A heuristic that reads big tables overrides this to [prefetch](super::prefetch) all of its
    /// entries before it reads any, so that the cache misses overlap.
    #[inline(always)]
    fn sieve(&self, batch: &mut Batch<'_, D, Self::Memo>) -> Result<(), Error<Self::Error>> {
        batch.sieve_one_by_one(self)
    }
}

impl<D: Domain, H: Heuristic<D>> Heuristic<D> for &H {
    type Memo = H::Memo;
    type Error = H::Error;

    #[inline(always)]
    fn evaluate(&self, state: &D::State) -> Result<Estimate<D::Cost, H::Memo>, H::Error> {
        H::evaluate(self, state)
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<D::Cost, H::Memo>,
        action: &D::Action,
        child: &D::State,
    ) -> Result<Estimate<D::Cost, H::Memo>, H::Error> {
        H::update(self, parent, action, child)
    }

    #[inline(always)]
    fn preview(
        &self,
        parent: &Estimate<D::Cost, H::Memo>,
        action: &D::Action,
        parent_state: &D::State,
    ) -> Option<Estimate<D::Cost, H::Memo>> {
        H::preview(self, parent, action, parent_state)
    }

    #[inline(always)]
    fn is_dead_end(&self, estimate: &Estimate<D::Cost, H::Memo>) -> bool {
        H::is_dead_end(self, estimate)
    }

    #[inline(always)]
    fn sieve(&self, batch: &mut Batch<'_, D, H::Memo>) -> Result<(), Error<H::Error>> {
        H::sieve(self, batch)
    }
}

/// Makes a heuristic of a closure from a state to its estimate.
pub fn from_fn<S, C, F: Fn(&S) -> C>(estimate: F) -> FromFn<F> {
    FromFn(estimate)
}

/// The heuristic that [`from_fn`] returns.
#[derive(Clone, Copy, Debug)]
pub struct FromFn<F>(F);

impl<D: Domain, F: Fn(&D::State) -> D::Cost> Heuristic<D> for FromFn<F> {
    type Memo = ();
    type Error = Infallible;

    #[inline(always)]
    fn evaluate(&self, state: &D::State) -> Result<Estimate<D::Cost>, Infallible> {
        Ok(Estimate::new(self.0(state)))
    }
}

/// As [`from_fn`], for a closure that answers `None` at a [dead end](Heuristic::is_dead_end).
///
/// ```
/// use fbound::search::{AStar, Outcome, from_partial_fn, graph};
///
/// // Counting up in twos never gives 7. Past it, the search need not go on.
/// let evens = graph(|&n: &i32| [((), n + 2, 1)], |&n| n == 7);
/// let gap = from_partial_fn(|&n: &i32| (n <= 7).then_some((7 - n) / 2));
/// assert_eq!(AStar::new(&evens, gap, 0).run()?.outcome, Outcome::NoSolution);
/// # Ok::<(), fbound::search::Error>(())
/// ```
pub fn from_partial_fn<S, C, F: Fn(&S) -> Option<C>>(estimate: F) -> FromPartialFn<F> {
    FromPartialFn(estimate)
}

/// The heuristic that [`from_partial_fn`] returns.
#[derive(Clone, Copy, Debug)]
pub struct FromPartialFn<F>(F);

impl<D: Domain, F: Fn(&D::State) -> Option<D::Cost>> Heuristic<D> for FromPartialFn<F> {
    /// Whether it is a dead end.
    type Memo = bool;
    type Error = Infallible;

    #[inline(always)]
    fn evaluate(&self, state: &D::State) -> Result<Estimate<D::Cost, bool>, Infallible> {
        let value = self.0(state);
        Ok(Estimate { value: value.unwrap_or(D::Cost::CEILING), memo: value.is_none() })
    }

    #[inline(always)]
    fn is_dead_end(&self, estimate: &Estimate<D::Cost, bool>) -> bool {
        estimate.memo
    }
}

/// Every estimate passes through here before a search relies on it, but for a sieve's own.
#[inline(always)]
pub(crate) fn checked<C: Cost, M, E>(
    answer: Result<Estimate<C, M>, E>,
) -> Result<Estimate<C, M>, Error<E>> {
    match answer {
        Ok(estimate) if estimate.value.is_valid() => Ok(estimate),
        Ok(_) => Err(Error::InvalidEstimate),
        Err(error) => Err(Error::Heuristic(error)),
    }
}
