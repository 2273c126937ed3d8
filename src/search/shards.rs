//! An `FxHashMap` that is split into several once it has grown big.
//!
//! A map that grows holds its old and its new table at once. Shards grow one at a time, which takes
//! a third off the peak and keeps pauses short.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARDS: usize = 64;
/// Shortly before a map of 2^16 slots is full. It still fits the processor's cache, so splitting
/// it costs little.
const SPLIT_AT: usize = 50_000;
/// A map begins with room for this many, which spares a short search most steps of growth.
const FIRST_ROOM: usize = 100;

/// The entries are in `whole` until that is split into `shards`.
pub(super) struct Shards<K, V> {
    whole: FxHashMap<K, V>,
    shards: Option<Box<[FxHashMap<K, V>; SHARDS]>>,
}

impl<K: Eq + Hash, V> Shards<K, V> {
    pub fn new() -> Shards<K, V> {
        Shards { whole: FxHashMap::default(), shards: None }
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.shards.as_ref().map_or(&self.whole, |shards| &shards[shard(key)]).get(key)
    }

    /// The map that `key` belongs in.
    #[inline(always)]
    pub fn map_for(&mut self, key: &K) -> &mut FxHashMap<K, V> {
        match &mut self.shards {
            Some(shards) => &mut shards[shard(key)],
            None => &mut self.whole,
        }
    }

    /// Call it before the first entry.
    pub fn prepare(&mut self) {
        self.whole.reserve(FIRST_ROOM);
    }

    /// Keeps the room, unless there is so much that emptying it would slow the next search down.
    pub fn clear(&mut self) {
        if self.shards.is_some() || self.whole.capacity() > 16 * self.whole.len().max(FIRST_ROOM) {
            *self = Shards::new();
        }
        self.whole.clear();
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (K, V)> + use<K, V> {
        let Shards { whole, shards } = std::mem::replace(self, Shards::new());
        shards.into_iter().flat_map(|shards| *shards).chain([whole]).flatten()
    }

    /// Splits the map if it has grown big. Call it every few thousand entries.
    pub fn maintain(&mut self) {
        if self.whole.len() > SPLIT_AT {
            let room = 2 * SPLIT_AT / SHARDS;
            let empty = |_| FxHashMap::with_capacity_and_hasher(room, FxBuildHasher);
            let shards = self.shards.insert(Box::new(std::array::from_fn(empty)));
            for (key, value) in std::mem::take(&mut self.whole) {
                shards[shard(&key)].insert(key, value);
            }
        }
    }

    fn maps(&self) -> impl Iterator<Item = &FxHashMap<K, V>> {
        self.shards.iter().flat_map(|shards| shards.iter()).chain([&self.whole])
    }

    pub fn len(&self) -> usize {
        self.maps().map(FxHashMap::len).sum()
    }

    pub fn bytes(&self) -> usize {
        self.maps().map(|map| map.capacity() * 8 / 7).sum::<usize>() * (size_of::<(K, V)>() + 1)
    }
}

/// The maps themselves use a hash's lowest and highest bits, so this mixes it again.
/// Inlined, it would be computed for small maps too.
#[inline(never)]
fn shard(key: &impl Hash) -> usize {
    let mixed = FxBuildHasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (u64::BITS - SHARDS.ilog2())) as usize
}
