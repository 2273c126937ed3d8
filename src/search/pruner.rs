//! Automata that keep IDA* from trying redundant sequences of actions.

use super::Domain;

/// A finite automaton over actions, with numbered states. IDA* drops every path that it rejects.
///
/// Solutions stay optimal as long as it accepts at least one optimal path. It must not be used
/// beside duplicate detection, so A* takes none. To forbid only undoing the last action,
/// [`Domain::reverses`] is enough.
pub trait Pruner<D: Domain> {
    /// The automaton's state for a search that starts in `state`.
    fn start(&self, state: &D::State) -> u32;

    /// The automaton's state after `action`, or `None` to reject the path.
    fn step(&self, automaton: u32, action: &D::Action) -> Option<u32>;

    /// Pushes an item for each action that may follow `last`, so that the first pops first.
    /// An automaton that knows its domain can do this without unpredictable branches.
    #[doc(hidden)]
    #[inline(always)]
    fn push_allowed<T>(
        &self,
        domain: &D,
        (state, automaton, last): (&D::State, u32, Option<&D::Action>),
        stack: &mut Vec<T>,
        item: impl Fn(D::Action, u32) -> T,
    ) {
        let first = stack.len();
        domain.actions(state, |action| {
            if !last.is_some_and(|last| domain.reverses(last, &action))
                && let Some(next) = self.step(automaton, &action)
            {
                stack.push(item(action, next));
            }
        });
        stack[first..].reverse();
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
