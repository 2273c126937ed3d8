//! A numbering for states that have no formula: a hash map of them all.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Numbering;
use crate::search::meter::{Meter, reserved};
use crate::search::{Domain, Error, Limits};

/// Numbers the states of any domain in the order in which a breadth-first search meets them.
///
/// It needs no formula, but holds every state twice, is made on one thread, and is not cached. So
/// it suits up to some millions of states.
#[derive(Clone, Debug)]
pub struct Enumeration<S> {
    states: Vec<S>,
    numbers: FxHashMap<S, u64>,
}

impl<S: Clone + Eq + Hash> Enumeration<S> {
    /// Of all that can be reached from `seeds`. If every action can be undone, the goals will do.
    /// If not, give the starts of your searches. A limit gives [`Error::Stopped`].
    pub fn new(
        domain: &impl Domain<State = S>,
        seeds: impl IntoIterator<Item = S>,
        limits: Limits,
    ) -> Result<Self, Error> {
        let mut found = Enumeration { states: Vec::new(), numbers: FxHashMap::default() };
        seeds.into_iter().for_each(|seed| found.add(seed));
        let (mut meter, mut next) = (Meter::start(limits), 0);
        while let Some(state) = found.states.get(next).cloned() {
            if meter.is_due_or_idle() {
                let map = found.numbers.capacity() * size_of::<(S, u64)>();
                let owned = 2 * found.states.len() * domain.heap_bytes();
                meter.poll(reserved(&found.states) + map + owned, 0.0).map_err(Error::Stopped)?;
            }
            meter.expanded += 1;
            domain.actions(&state, |action| {
                meter.generated += 1;
                found.add(domain.successor(&state, &action));
            });
            next += 1;
        }
        Ok(found)
    }

    fn add(&mut self, state: S) {
        self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() as u64 - 1
        });
    }
}

impl<S: Clone + Eq + Hash> Numbering for Enumeration<S> {
    type State = S;

    fn size(&self) -> u64 {
        self.states.len() as u64
    }

    #[inline]
    fn number(&self, state: &S) -> Option<u64> {
        self.numbers.get(state).copied()
    }

    fn state(&self, number: u64) -> Option<S> {
        self.states.get(usize::try_from(number).ok()?).cloned()
    }
}
