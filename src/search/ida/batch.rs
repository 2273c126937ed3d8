//! The children of a few dozen nodes, as a heuristic sees them.

use super::unit::{Cutoff, Node};
use crate::search::cost::{self, Arithmetic};
use crate::search::heuristic::checked;
use crate::search::pruner::{self, Transition};
use crate::search::trail::{Link, Trail};
use crate::search::{Domain, Error, Estimate, Heuristic, cpu};

/// The most children in a [`Batch`].
pub const MAX_CHILDREN: usize = 128;

/// Children for [`Heuristic::sieve`] to hold against the bound, numbered from 0.
///
/// A child is only its parent and an action. Those that the sieve [keeps](Batch::keep) become
/// nodes; if it drops any, it must say so with [`cut`](Batch::cut).
///
/// ```
/// use fbound::search::{Batch, Error, Estimate, Heuristic, IdaStar, MAX_CHILDREN};
/// use std::convert::Infallible;
/// # struct Line;
/// # impl fbound::search::Domain for Line {
/// #     type State = u32;
/// #     type Action = u32;
/// #     type Cost = u32;
/// #     const CHECK_CYCLES: bool = false;
/// #     fn actions(&self, &place: &u32, visit: impl FnMut(u32)) {
/// #         (1..=place.min(2)).for_each(visit);
/// #     }
/// #     fn cost(&self, _: &u32, _: &u32) -> u32 { 1 }
/// #     fn apply(&self, place: &mut u32, step: &u32) { *place -= step }
/// #     fn is_goal(&self, &place: &u32) -> bool { place == 0 }
/// # }
///
/// /// For `Line`, a domain that walks down to 0 by steps of 1 or 2.
/// struct Table(Vec<u32>);
///
/// impl Heuristic<Line> for Table {
///     type Memo = ();
///     type Error = Infallible;
///
///     fn evaluate(&self, &place: &u32) -> Result<Estimate<u32>, Infallible> {
///         Ok(Estimate::new(self.0[place as usize]))
///     }
///
///     fn sieve(&self, batch: &mut Batch<'_, Line, ()>) -> Result<(), Error> {
///         // No read waits for the one before it.
///         let mut values = [0; MAX_CHILDREN];
///         for child in 0..batch.len() {
///             values[child] = self.0[(batch.parent(child).0 - batch.action(child)) as usize];
///         }
///         for child in 0..batch.len() {
///             match batch.g(child) + values[child] {
///                 f if f > batch.bound() => batch.cut(f),
///                 _ => batch.keep(child).value = values[child],
///             }
///         }
///         Ok(())
///     }
/// }
///
/// let report = IdaStar::new(&Line, Table(vec![0, 1, 1, 2, 2, 2]), 5).batched(true).run()?;
/// assert_eq!(report.solution().unwrap().cost, 3);
/// # Ok::<(), fbound::search::Error>(())
/// ```
pub struct Batch<'a, D: Domain, M> {
    pub(super) domain: &'a D,
    pub(super) table: Option<&'a [Transition<D::Action>]>,
    pub(super) parents: &'a [Linked<D, M>],
    pub(super) children: &'a [Child<D>],
    pub(super) survivors: &'a mut Vec<Linked<D, M>>,
    pub(super) trail: &'a mut Trail<D::Action>,
    pub(super) cutoff: Cutoff<D::Cost>,
}

pub(super) struct Linked<D: Domain, M> {
    pub node: Node<D, M>,
    pub path: Link,
}

impl<D: Domain, M: Copy> Clone for Linked<D, M> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Linked { node: self.node.clone(), path: self.path }
    }
}

pub(super) struct Child<D: Domain> {
    pub parent: u32,
    pub transition: Transition<D::Action>,
    pub g: D::Cost,
}

#[allow(clippy::len_without_is_empty)]
impl<'a, D: Domain, M: Copy> Batch<'a, D, M> {
    /// The number of children: from 1 to [`MAX_CHILDREN`].
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.children.len()
    }

    /// The greatest `g + h` that a child may have.
    #[inline(always)]
    pub fn bound(&self) -> D::Cost {
        self.cutoff.bound
    }

    /// The greatest `h` that a child may have, with the allowance for those near a goal.
    #[inline(always)]
    pub(crate) fn budget(&self, child: usize) -> D::Cost {
        let (Cutoff { bound, far, near, .. }, g) = (self.cutoff, self.g(child));
        cost::max(bound.clamped_difference(g), cost::min(far.clamped_difference(g), near))
    }

    /// The state and the estimate of a child's parent.
    #[inline(always)]
    pub fn parent(&self, child: usize) -> (&'a D::State, &'a Estimate<D::Cost, M>) {
        let parent = &self.parents[self.children[child].parent as usize].node;
        (&parent.state, &parent.estimate)
    }

    /// The action that leads to a child.
    #[inline(always)]
    pub fn action(&self, child: usize) -> &'a D::Action {
        &self.children[child].transition.action
    }

    /// The cost of the path to a child.
    #[inline(always)]
    pub fn g(&self, child: usize) -> D::Cost {
        self.children[child].g
    }

    /// Makes a node of a child. Returns a copy of its parent's estimate, to be turned into its own.
    #[inline(always)]
    pub fn keep(&mut self, child: usize) -> &mut Estimate<D::Cost, M> {
        let Child { transition: Transition { action, automaton }, parent, g } =
            &self.children[child];
        if let Some(table) = self.table {
            cpu::prefetch(table.as_ptr().wrapping_add(pruner::row_of(*automaton).start));
        }
        // Unlike a push, this copies the parent straight to its new place.
        let place = self.survivors.len();
        self.survivors.extend_from_slice(std::slice::from_ref(&self.parents[*parent as usize]));
        let Linked { node, path } = &mut self.survivors[place];
        *path = self.trail.extend(*path, action.clone());
        (node.g, node.automaton) = (*g, *automaton);
        self.domain.apply(&mut node.state, action);
        &mut node.estimate
    }

    /// Reports that children were dropped, of which none has a `g + h` under `f`. The next
    /// iteration's bound comes from this, so `f` must be above the present one.
    #[inline(always)]
    pub fn cut(&mut self, f: D::Cost) {
        assert!(self.cutoff.cuts(f), "a sieve dropped a child that is within the bound");
    }

    #[inline(always)]
    pub(crate) fn sieve_one_by_one<H: Heuristic<D, Memo = M> + ?Sized>(
        &mut self,
        heuristic: &H,
    ) -> Result<(), Error<H::Error>> {
        for child in 0..self.len() {
            let ((state, estimate), action) = (self.parent(child), self.action(child));
            let state = self.domain.successor(state, action);
            let estimate = checked(heuristic.update(estimate, action, &state))?;
            if !self.cutoff.cuts(self.g(child).clamped_sum(estimate.value)) {
                *self.keep(child) = estimate;
            }
        }
        Ok(())
    }
}
