//! Automata that keep IDA* from trying redundant sequences of actions.

use std::ops::Range;

use super::Domain;

/// A finite automaton over actions, with numbered states. IDA* drops every path that it rejects.
///
/// Solutions stay optimal as long as it accepts at least one optimal path. It must not be used
/// beside duplicate detection, so A* takes none. To forbid only undoing the last action,
/// [`Domain::reverses`] is enough.
///
/// ```
/// use fbound::search::{Domain, Edge, IdaStar, Pruner, from_fn, graph};
///
/// /// Steps east and north commute, so never go east after going north.
/// struct EastFirst;
///
/// impl<S, D: Domain<Action = Edge<char, S, u32>>> Pruner<D> for EastFirst {
///     fn start(&self, _: &D::State) -> u32 {
///         0
///     }
///     fn step(&self, went_north: u32, edge: &D::Action) -> Option<u32> {
///         if edge.action == 'N' { Some(1) } else { (went_north == 0).then_some(0) }
///     }
/// }
///
/// let steps = |&(x, y): &(u8, u8)| [('E', (x + 1, y), 1_u32), ('N', (x, y + 1), 1)];
/// let streets = graph(steps, |&corner| corner == (20, 20));
/// let search = IdaStar::with_pruner(&streets, from_fn(|_: &_| 0), &EastFirst, (0, 0));
/// assert_eq!(search.solutions()?.count(), 1);
/// # Ok::<(), fbound::search::Error>(())
/// ```
pub trait Pruner<D: Domain> {
    /// The automaton's state for a search that starts in `state`.
    fn start(&self, state: &D::State) -> u32;

    /// The automaton's state after `action`, or `None` to reject the path.
    fn step(&self, automaton: u32, action: &D::Action) -> Option<u32>;

    /// A chance to refuse a search from `state`, with the reason.
    #[doc(hidden)]
    fn vet_start(&self, _domain: &D, _state: &D::State) -> Result<(), &'static str> {
        Ok(())
    }

    /// An automaton whose state tells which actions are possible can list them all in advance.
    /// IDA* then reads them from there, and asks neither the domain nor `step`.
    #[doc(hidden)]
    #[inline(always)]
    fn table(&self) -> Option<Transitions<'_, D::Action>> {
        None
    }
}

/// Accepts every path.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoPruner;

impl<D: Domain> Pruner<D> for NoPruner {
    fn start(&self, _: &D::State) -> u32 {
        0
    }

    #[inline(always)]
    fn step(&self, _: u32, _: &D::Action) -> Option<u32> {
        Some(0)
    }
}

/// An action that may be taken, and the automaton's state after it.
#[derive(Clone, Copy)]
pub struct Transition<A> {
    pub(crate) action: A,
    pub(crate) automaton: u32,
}

/// A table of transitions. In it, a state of the automaton is the place and length of its *row*.
pub struct Transitions<'a, A> {
    /// The rows, and then spare transitions, so that `width` can be copied from any row's place.
    pub(crate) all: &'a [Transition<A>],
    /// No row is longer, but for those of starts that no transition leads to.
    pub(crate) width: usize,
}

impl<A> Clone for Transitions<'_, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Transitions<'_, A> {}

impl<'a, A> Transitions<'a, A> {
    #[inline(always)]
    pub(crate) fn row(self, automaton: u32) -> &'a [Transition<A>] {
        &self.all[row_of(automaton)]
    }
}

/// No table's width is less. It is that of puzzles on a grid, where one move in four is pruned.
pub(super) const LEAST_WIDTH: usize = 3;
pub(super) const MAX_ROW: usize = (1 << LENGTH_BITS) - 1;
pub(super) const MAX_TRANSITIONS: usize = (1 << (u32::BITS - LENGTH_BITS)) - 1;
const LENGTH_BITS: u32 = 6;

pub(super) fn state_of(row: Range<usize>) -> u32 {
    assert!(row.len() <= MAX_ROW, "a table has at most 63 actions in a situation");
    assert!(row.start <= MAX_TRANSITIONS, "a table has under 2^26 actions in all");
    (row.start << LENGTH_BITS | row.len()) as u32
}

#[inline(always)]
pub(super) fn row_of(automaton: u32) -> Range<usize> {
    let start = automaton as usize >> LENGTH_BITS;
    start..start + automaton as usize % (1 << LENGTH_BITS)
}
