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
pub trait Heuristic<D: Domain> {
    /// A small value kept with each node, from which its children's estimates follow; often `()`.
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

    /// Decides for every child in a batch whether it is within the bound.
    ///
    /// A heuristic that reads big tables overrides this to prefetch all of its entries before it
    /// reads any, so that the cache misses overlap.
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

/// Every estimate passes through here before a search relies on it, but for a sieve's own.
#[inline(always)]
pub(super) fn checked<C: Cost, M, E>(
    answer: Result<Estimate<C, M>, E>,
) -> Result<Estimate<C, M>, Error<E>> {
    match answer {
        Ok(estimate) if estimate.value.is_valid() => Ok(estimate),
        Ok(_) => Err(Error::InvalidEstimate),
        Err(error) => Err(Error::Heuristic(error)),
    }
}
