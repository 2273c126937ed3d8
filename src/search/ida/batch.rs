//! The children of many nodes, as a heuristic sees them.

use std::hint::select_unpredictable;

use super::unit::{Cutoff, Node};
use crate::search::cost::{self, Arithmetic};
use crate::search::heuristic::checked;
use crate::search::pruner::{self, Transition};
use crate::search::trail::{Link, TrailWriter};
use crate::search::{Cost, Domain, Error, Estimate, Heuristic, cpu};

/// The most children in a [`Batch`].
pub const MAX_CHILDREN: usize = 512;

/// Children for [`Heuristic::sieve`] to hold against the bound, numbered from 0.
///
/// A child is only its parent and an action. Those that the sieve [keeps](Batch::keep) become
/// nodes. It reports those that it drops: each with [`cut`](Batch::cut), or all at once with
/// [`cut_rest`](Batch::cut_rest). If it leaves a child unaccounted for, the search decides the
/// whole batch anew by [`Heuristic::update`], which is slower but gives the right answer.
///
/// ```
/// use fbound::search::{Batch, Error, Estimate, Heuristic, IdaStar, MAX_CHILDREN, prefetch};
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
///         // Ask for every entry before any is read.
///         let mut places = [0; MAX_CHILDREN];
///         for child in 0..batch.len() {
///             places[child] = batch.state(child) as usize;
///             prefetch(&self.0[places[child]]);
///         }
///         for child in 0..batch.len() {
///             let h = self.0[places[child]];
///             match batch.g(child) + h {
///                 f if f > batch.bound_for(child) => batch.cut(f),
///                 _ => batch.keep(child).value = h,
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
    domain: &'a D,
    table: Option<&'a [Transition<D::Action>]>,
    children: &'a [Child<'a, D, M>],
    /// Old nodes for the survivors to be written over, and room in the trail for their last steps.
    places: std::slice::IterMut<'a, Linked<D, M>>,
    pub(super) steps: TrailWriter<'a, D::Action>,
    pub(super) cutoff: Cutoff<D::Cost>,
    /// How many children the sieve has reported as dropped.
    pub(super) reported: usize,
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

pub(super) struct Child<'a, D: Domain, M> {
    pub parent: &'a Linked<D, M>,
    pub transition: Transition<D::Action>,
    pub g: D::Cost,
}

#[allow(clippy::len_without_is_empty)]
impl<'a, D: Domain, M: Copy> Batch<'a, D, M> {
    #[inline(always)]
    pub(super) fn new(
        domain: &'a D,
        table: Option<&'a [Transition<D::Action>]>,
        children: &'a [Child<'a, D, M>],
        places: &'a mut [Linked<D, M>],
        steps: TrailWriter<'a, D::Action>,
        cutoff: Cutoff<D::Cost>,
    ) -> Self {
        Batch { domain, table, children, places: places.iter_mut(), steps, cutoff, reported: 0 }
    }

    /// The number of children: from 1 to [`MAX_CHILDREN`].
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.children.len()
    }

    /// The iteration's bound on `g + h`.
    #[inline(always)]
    pub fn bound(&self) -> D::Cost {
        self.cutoff.bound
    }

    /// From this `g` on, children may go past the bound, as far as this `f`.
    #[inline(always)]
    pub(crate) fn allowance(&self) -> (D::Cost, D::Cost) {
        (self.cutoff.far.clamped_difference(self.cutoff.near), self.cutoff.far)
    }

    /// The greatest `g + h` that this child may have: the [bound](Batch::bound), or more under a
    /// [`Lookahead`](super::Lookahead).
    #[inline(always)]
    pub fn bound_for(&self, child: usize) -> D::Cost {
        let (deep, far) = self.allowance();
        if self.g(child) < deep { self.bound() } else { far }
    }

    /// The greatest `h` that a child may have, or zero.
    #[inline(always)]
    pub(crate) fn budget(&self, child: usize) -> D::Cost {
        self.bound_for(child).clamped_difference(self.g(child))
    }

    /// The state that a child would have.
    #[inline(always)]
    pub fn state(&self, child: usize) -> D::State {
        self.domain.successor(self.parent(child).0, self.action(child))
    }

    /// The state and the estimate of a child's parent.
    #[inline(always)]
    pub fn parent(&self, child: usize) -> (&'a D::State, &'a Estimate<D::Cost, M>) {
        let parent = &self.children[child].parent.node;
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
    /// Nothing checks the value that is written there, which must be neither negative nor NaN.
    ///
    /// # Panics
    ///
    /// If it is called more often than the batch has children.
    #[inline(always)]
    pub fn keep(&mut self, child: usize) -> &mut Estimate<D::Cost, M> {
        let &Child { transition: Transition { ref action, automaton }, parent, g } =
            &self.children[child];
        if let Some(table) = self.table {
            cpu::prefetch(table.as_ptr().wrapping_add(pruner::row_of(automaton).start));
        }
        let Linked { node, path } = self.places.next().expect("no child is kept twice");
        node.state.clone_from(&parent.node.state);
        self.domain.apply(&mut node.state, action);
        (node.g, node.automaton) = (g, automaton);
        node.estimate = parent.node.estimate;
        *path = self.steps.extend(parent.path, action.clone());
        &mut node.estimate
    }

    /// Reports that a child was dropped whose `g + h` is at least `f`. The next iteration's bound
    /// comes from this.
    ///
    /// # Panics
    ///
    /// If `f` is within the present bound.
    #[inline(always)]
    pub fn cut(&mut self, f: D::Cost) {
        assert!(self.cutoff.cuts(f), "a sieve dropped a child that is within the bound");
        self.reported += 1;
    }

    /// As [`cut`](Batch::cut), for every child that is not kept: none has a `g + h` under `f`.
    ///
    /// # Panics
    ///
    /// If `f` is within the present bound.
    #[inline(always)]
    pub fn cut_rest(&mut self, f: D::Cost) {
        self.cut(f);
        self.reported = MAX_CHILDREN;
    }

    /// Stands in for a sieve that lost track of a child. The cheapest path might lead through that
    /// child, so to pass over it could end the search with a dearer path, or with none.
    #[cold]
    #[inline(never)]
    pub(super) fn sieve_plainly<H: Heuristic<D, Memo = M>>(
        &mut self,
        heuristic: &H,
    ) -> Result<(), Error<H::Error>> {
        for child in 0..self.len() {
            let (parent, action) = (self.parent(child).1, self.action(child));
            let estimate = checked(heuristic.update(parent, action, &self.state(child)))?;
            if !self.cutoff.cuts(self.g(child).clamped_sum(estimate.value)) {
                *self.keep(child) = estimate;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn sieve_one_by_one<H: Heuristic<D, Memo = M> + ?Sized>(
        &mut self,
        heuristic: &H,
    ) -> Result<(), Error<H::Error>> {
        /// Few enough that their estimates fit on the stack, however big a memo is.
        const GROUP: usize = 64;
        let (mut least_cut, mut dropped) = (D::Cost::CEILING, 0);
        for first in (0..self.len()).step_by(GROUP) {
            let (mut kept, mut count) = ([(0, *self.parent(first).1); GROUP], 0);
            let group = first..self.len().min(first + GROUP);
            for child in group.clone() {
                let ((state, parent), action) = (self.parent(child), self.action(child));
                let estimate = checked(match heuristic.preview(parent, action, state) {
                    Some(estimate) => Ok(estimate),
                    None => heuristic.update(parent, action, &self.state(child)),
                })?;
                // Which are kept is unpredictable, so every one is written, and only some count.
                let f = self.g(child).clamped_sum(estimate.value);
                let is_cut = f > self.bound_for(child);
                least_cut = cost::min(least_cut, select_unpredictable(is_cut, f, D::Cost::CEILING));
                kept[count % GROUP] = (child as u32, estimate);
                count += usize::from(!is_cut);
            }
            dropped += group.len() - count;
            for &(child, estimate) in &kept[..count] {
                *self.keep(child as usize) = estimate;
            }
        }
        if dropped > 0 {
            self.cut_rest(least_cut);
        }
        Ok(())
    }
}
