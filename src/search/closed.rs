//! The closed set: the cheapest known cost of each state seen.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Domain;
use super::cost::Arithmetic;
use super::pages::Pages;

/// A map that grows holds its old and its new table at once. So a big set is split into shards
/// that grow one at a time, which takes a third off the peak and keeps pauses short.
const SHARDS: usize = 64;
const SPLIT_AT: usize = 900_000;

/// A*'s closed set, which keeps the states that the domain numbers apart from the others.
pub(super) struct Closed<D: Domain> {
    pub states: States<D::State, D::Cost>,
    pub numbered: Pages<D::Cost>,
}

impl<D: Domain> Closed<D> {
    pub fn new() -> Closed<D> {
        Closed { states: States::new(), numbered: Pages::new() }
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
            None => self.states.beats(state, cost),
        }
    }
}

/// A cost for each state, in `whole` until that is split into `shards`.
pub(super) struct States<S, C> {
    whole: FxHashMap<S, C>,
    shards: Option<Box<[FxHashMap<S, C>; SHARDS]>>,
}

impl<S: Clone + Eq + Hash, C: Copy + PartialOrd> States<S, C> {
    pub fn new() -> States<S, C> {
        States { whole: FxHashMap::default(), shards: None }
    }

    /// Records `cost` for `state` and returns true, unless a path as cheap is known.
    #[inline(always)]
    pub fn improve(&mut self, state: &S, cost: C) -> bool {
        let map = match &mut self.shards {
            Some(shards) => &mut shards[shard(state)],
            None => &mut self.whole,
        };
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

    #[inline(always)]
    fn beats(&self, state: &S, cost: C) -> bool {
        let map = self.shards.as_ref().map_or(&self.whole, |shards| &shards[shard(state)]);
        map.get(state).is_some_and(|known| *known < cost)
    }

    /// Splits the set if it has grown big. Call it every few thousand states.
    pub fn maintain(&mut self) {
        if self.whole.len() > SPLIT_AT {
            let room = self.whole.len() / SHARDS;
            let empty = |_| FxHashMap::with_capacity_and_hasher(room, FxBuildHasher);
            let shards = self.shards.insert(Box::new(std::array::from_fn(empty)));
            for (state, cost) in std::mem::take(&mut self.whole) {
                shards[shard(&state)].insert(state, cost);
            }
        }
    }

    fn maps(&self) -> impl Iterator<Item = &FxHashMap<S, C>> {
        self.shards.iter().flat_map(|shards| shards.iter()).chain([&self.whole])
    }

    pub fn len(&self) -> usize {
        self.maps().map(FxHashMap::len).sum()
    }

    pub fn bytes(&self) -> usize {
        self.maps().map(|map| map.capacity() * 8 / 7).sum::<usize>() * (size_of::<(S, C)>() + 1)
    }
}

/// The maps themselves use a hash's lowest and highest bits, so this mixes it again.
/// Inlined, it would be computed for small sets too.
#[inline(never)]
fn shard(state: &impl Hash) -> usize {
    let mixed = FxBuildHasher.hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (u64::BITS - SHARDS.ilog2())) as usize
}
