//! A transposition table: it remembers the states of the last few levels, and forgets older ones.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::search::Cost;
use crate::search::cpu::prefetch;
use crate::search::meter::reserved;

const FIRST_SLOTS: usize = 1 << 12;
const SLOTS_PER_NODE: usize = 2;

/// A slot holds one state's fingerprint and cost, until another state needs it.
pub(super) struct TranspositionTable<C> {
    slots: Vec<(u64, C)>,
}

impl<C: Cost> TranspositionTable<C> {
    pub const BYTES_PER_NODE: usize = 2 * SLOTS_PER_NODE * size_of::<(u64, C)>();

    pub fn new() -> TranspositionTable<C> {
        TranspositionTable { slots: vec![(0, C::CEILING); FIRST_SLOTS] }
    }

    /// Makes room for a level of this many nodes. Growing forgets everything.
    pub fn fit(&mut self, nodes: usize) {
        if self.slots.len() < SLOTS_PER_NODE * nodes {
            self.slots = vec![(0, C::CEILING); (SLOTS_PER_NODE * nodes).next_power_of_two()];
        }
    }

    /// Also starts to fetch the state's slot.
    #[inline(always)]
    pub fn fingerprint(&self, state: &impl Hash) -> u64 {
        let fingerprint = FxBuildHasher.hash_one(state);
        prefetch(self.slots.as_ptr().wrapping_add(self.place(fingerprint)));
        fingerprint
    }

    /// Records a state, unless it is remembered at no greater cost. Returns whether it did.
    #[inline(always)]
    pub fn improve(&mut self, fingerprint: u64, g: C) -> bool {
        let place = self.place(fingerprint);
        let slot = &mut self.slots[place];
        let is_better = slot.0 != fingerprint || g < slot.1;
        if is_better {
            *slot = (fingerprint, g);
        }
        is_better
    }

    #[inline(always)]
    fn place(&self, fingerprint: u64) -> usize {
        fingerprint as usize & (self.slots.len() - 1)
    }

    pub fn bytes(&self) -> usize {
        reserved(&self.slots)
    }
}
