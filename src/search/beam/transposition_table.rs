//! A transposition table: it remembers the states of the last few levels, and forgets older ones.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::search::Cost;
use crate::search::cpu::prefetch;
use crate::search::meter::reserved;

const FIRST_SLOTS: usize = 1 << 12;
const SLOTS_PER_NODE: usize = 2;

pub(super) enum TranspositionTable<S, C> {
    /// When the newer map is full, it takes the older one's place.
    States { newer: FxHashMap<S, C>, older: FxHashMap<S, C> },
    /// A slot holds one state's hash and cost, until another state needs it. That is faster, but
    /// takes states with equal hashes for equal.
    Hashes(Vec<(u64, C)>),
}

impl<S: Clone + Eq + Hash, C: Cost> TranspositionTable<S, C> {
    /// For a table of hashes.
    pub const BYTES_PER_NODE: usize = 2 * SLOTS_PER_NODE * size_of::<(u64, C)>();

    pub fn new(trusts_hashes: bool) -> Self {
        match trusts_hashes {
            true => Self::Hashes(vec![(0, C::CEILING); FIRST_SLOTS]),
            false => Self::States { newer: FxHashMap::default(), older: FxHashMap::default() },
        }
    }

    /// Makes room for a level of this many nodes, by forgetting.
    pub fn fit(&mut self, nodes: usize) {
        let wanted = FIRST_SLOTS.max(SLOTS_PER_NODE * nodes);
        match self {
            Self::States { newer, older } if newer.len() >= wanted => {
                std::mem::swap(newer, older);
                newer.clear();
            }
            Self::Hashes(slots) if slots.len() < wanted => {
                *slots = vec![(0, C::CEILING); wanted.next_power_of_two()];
            }
            _ => {}
        }
    }

    /// The key for [`improve`](Self::improve). This also starts to fetch the state's slot.
    #[inline(always)]
    pub fn key(&self, state: &S) -> u64 {
        let Self::Hashes(slots) = self else { return 0 };
        let hash = FxBuildHasher.hash_one(state);
        prefetch(slots.as_ptr().wrapping_add(hash as usize & (slots.len() - 1)));
        hash
    }

    /// Records a state, unless it is remembered at no greater cost. Returns whether it did.
    #[inline(always)]
    pub fn improve(&mut self, state: &S, key: u64, g: C) -> bool {
        match self {
            Self::States { newer, older } => {
                let known = newer.get(state).or_else(|| older.get(state));
                let is_better = known.is_none_or(|&known| g < known);
                if is_better {
                    newer.insert(state.clone(), g);
                }
                is_better
            }
            Self::Hashes(slots) => {
                let place = key as usize & (slots.len() - 1);
                let is_better = slots[place].0 != key || g < slots[place].1;
                if is_better {
                    slots[place] = (key, g);
                }
                is_better
            }
        }
    }

    /// `heap_bytes` is what each state owns.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        match self {
            Self::States { newer, older } => {
                (newer.capacity() + older.capacity()) * 8 / 7 * (size_of::<(S, C)>() + 1)
                    + (newer.len() + older.len()) * heap_bytes
            }
            Self::Hashes(slots) => reserved(slots),
        }
    }
}
