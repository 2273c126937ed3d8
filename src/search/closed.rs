//! The closed set: the cheapest known cost of each state seen.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use super::pages::Pages;
use super::shards::Shards;
use super::{Cost, Domain};

/// A*'s closed set, which keeps the states that the domain numbers apart from the others.
pub(super) struct Closed<D: Domain> {
    states: Shards<D::State, D::Cost>,
    numbered: Pages<D>,
}

impl<D: Domain> Closed<D> {
    pub fn new() -> Closed<D> {
        Closed { states: Shards::new(), numbered: Pages::new() }
    }

    /// Records `cost` for `state` and returns true, unless a path as cheap is known.
    #[inline(always)]
    pub fn improve(&mut self, domain: &D, state: &D::State, cost: D::Cost) -> bool {
        match domain.number(state) {
            Some(number) if cost < D::Cost::CEILING => self.numbered.improve(number, cost),
            // A page cannot tell the greatest cost from none.
            Some(number) if self.numbered.beats(number, cost) => false,
            _ => self.states.improve(state, cost),
        }
    }

    /// Whether a cheaper path to `state` is known.
    #[inline(always)]
    pub fn beats(&self, domain: &D, state: &D::State, cost: D::Cost) -> bool {
        match domain.number(state) {
            Some(number) => self.numbered.beats(number, cost),
            None => self.states.get(state).is_some_and(|known| *known < cost),
        }
    }

    /// Makes some room, for states of the start's kind.
    pub fn prepare(&mut self, domain: &D, start: &D::State) {
        match domain.number(start) {
            Some(_) => self.numbered.prepare(),
            None => self.states.prepare(),
        }
    }

    pub fn clear(&mut self) {
        self.states.clear();
        self.numbered.clear();
    }

    /// Call it every few thousand states.
    pub fn maintain(&mut self) {
        self.states.maintain();
        self.numbered.maintain();
    }

    pub fn bytes(&self, domain: &D) -> usize {
        self.states.bytes() + self.states.len() * domain.heap_bytes() + self.numbered.bytes()
    }
}

impl<S: Clone + Eq + Hash, C: Copy + PartialOrd> Shards<S, C> {
    /// Records `cost` for `state` and returns true, unless a path as cheap is known.
    #[inline(always)]
    pub fn improve(&mut self, state: &S, cost: C) -> bool {
        let map = self.map_for(state);
        // A second lookup is cheaper than a needless clone of a state that owns memory.
        if std::mem::needs_drop::<S>() && map.get(state).is_some_and(|known| *known <= cost) {
            return false;
        }
        match map.entry(state.clone()) {
            Entry::Occupied(known) if *known.get() <= cost => return false,
            Entry::Occupied(mut known) => *known.get_mut() = cost,
            Entry::Vacant(unknown) => drop(unknown.insert(cost)),
        }
        true
    }
}
