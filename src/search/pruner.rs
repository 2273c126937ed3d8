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

    /// An automaton whose state tells which actions are possible can list them all in advance.
    /// IDA* then reads them from there, and asks neither the domain nor `step`.
    #[doc(hidden)]
    #[inline(always)]
    fn table(&self) -> Option<&[Transition<D::Action>]> {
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

/// In a table, a state is the place and number of its transitions, usually at most this many.
/// A table ends with as many spare ones, so that a fixed number can be copied from any place.
pub(crate) const ROW: usize = 3;
const COUNT_BITS: u32 = 6;

pub(crate) fn state_of(row: Range<usize>) -> u32 {
    assert!(row.len() < 1 << COUNT_BITS, "a table has at most 63 actions in a situation");
    assert!(row.start < 1 << (u32::BITS - COUNT_BITS), "a table has under 2^26 actions in all");
    (row.start << COUNT_BITS | row.len()) as u32
}

#[inline(always)]
pub(crate) fn row_of(automaton: u32) -> Range<usize> {
    let start = automaton as usize >> COUNT_BITS;
    start..start + automaton as usize % (1 << COUNT_BITS)
}

/// Calls `visit` with each transition out of a node that `last` led to.
#[inline(always)]
pub(super) fn for_each_allowed<D: Domain>(
    domain: &D,
    pruner: &impl Pruner<D>,
    state: &D::State,
    automaton: u32,
    last: Option<&D::Action>,
    mut visit: impl FnMut(Transition<D::Action>),
) {
    match pruner.table() {
        Some(table) => table[row_of(automaton)].iter().cloned().for_each(visit),
        None => domain.actions(state, |action| {
            if !last.is_some_and(|last| domain.reverses(last, &action))
                && let Some(automaton) = pruner.step(automaton, &action)
            {
                visit(Transition { action, automaton });
            }
        }),
    }
}
