//! A domain whose costs are replaced, so that A* and IDA* can serve as searches that ignore them.

use super::{Cost, Domain, Undo};

/// The same domain, but every action has this cost.
pub(super) struct FlatRate<'a, D, C> {
    pub domain: &'a D,
    pub cost: C,
}

impl<D: Domain, C: Cost> Domain for FlatRate<'_, D, C> {
    type State = D::State;
    type Action = D::Action;
    type Cost = C;

    const UNDO: Option<Undo<Self>> = match D::UNDO {
        Some(_) => Some(|flat, state, action| {
            D::UNDO.inspect(|undo| undo(flat.domain, state, action));
        }),
        None => None,
    };
    const CHECK_CYCLES: bool = D::CHECK_CYCLES;
    const FEW_DUPLICATES: bool = D::FEW_DUPLICATES;
    const SMALL_PAGES: bool = D::SMALL_PAGES;

    #[inline(always)]
    fn actions(&self, state: &D::State, visit: impl FnMut(D::Action)) {
        self.domain.actions(state, visit)
    }

    #[inline(always)]
    fn cost(&self, _: &D::State, _: &D::Action) -> C {
        self.cost
    }

    #[inline(always)]
    fn apply(&self, state: &mut D::State, action: &D::Action) {
        self.domain.apply(state, action)
    }

    #[inline(always)]
    fn is_goal(&self, state: &D::State) -> bool {
        self.domain.is_goal(state)
    }

    #[inline(always)]
    fn successor(&self, state: &D::State, action: &D::Action) -> D::State {
        self.domain.successor(state, action)
    }

    #[inline(always)]
    fn reverses(&self, last: &D::Action, next: &D::Action) -> bool {
        self.domain.reverses(last, next)
    }

    #[inline(always)]
    fn number(&self, state: &D::State) -> Option<u64> {
        self.domain.number(state)
    }

    fn heap_bytes(&self) -> usize {
        self.domain.heap_bytes()
    }
}
