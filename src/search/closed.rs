//! The closed set: the cheapest known cost of each state seen.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// A map that grows holds its old and its new table at once. So a big set is split into shards
/// that grow one at a time, which takes a third off the peak and keeps pauses short.
const SHARDS: usize = 64;
const SPLIT_AT: usize = 900_000;

pub(super) struct Closed<S, C> {
    shards: Vec<FxHashMap<S, C>>,
}

impl<S: Clone + Eq + Hash, C: Copy + PartialOrd> Closed<S, C> {
    pub fn new() -> Closed<S, C> {
        Closed { shards: vec![FxHashMap::default()] }
    }

    /// Records `cost` for `state` and returns true, unless a path as cheap is known.
    #[inline(always)]
    pub fn improve(&mut self, state: &S, cost: C) -> bool {
        match self.shard(state).entry(state.clone()) {
            Entry::Occupied(known) if *known.get() <= cost => return false,
            Entry::Occupied(mut known) => *known.get_mut() = cost,
            Entry::Vacant(unknown) => drop(unknown.insert(cost)),
        }
        true
    }

    /// Whether a cheaper path to `state` is known.
    #[inline(always)]
    pub fn beats(&mut self, state: &S, cost: C) -> bool {
        self.shard(state).get(state).is_some_and(|known| *known < cost)
    }

    #[inline(always)]
    fn shard(&mut self, state: &S) -> &mut FxHashMap<S, C> {
        // The maps themselves use a hash's lowest and highest bits.
        let shard = match self.shards.len() {
            1 => 0,
            _ => (FxBuildHasher.hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as usize,
        };
        &mut self.shards[shard % SHARDS]
    }

    /// Splits the set if it has grown big. Call it every few thousand states.
    pub fn maintain(&mut self) {
        if self.shards.len() == 1 && self.shards[0].len() > SPLIT_AT {
            let whole = std::mem::take(&mut self.shards[0]);
            self.shards.resize_with(SHARDS, FxHashMap::default);
            for (state, cost) in whole {
                self.shard(&state).insert(state, cost);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(FxHashMap::len).sum()
    }

    pub fn bytes(&self) -> usize {
        let slots = self.shards.iter().map(|shard| shard.capacity() * 8 / 7).sum::<usize>();
        slots * (size_of::<(S, C)>() + 1)
    }
}
