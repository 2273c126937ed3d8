//! A finished table of distances.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::entries::{Packing, UNKNOWN};
use super::{Numbering, Unnumbered};
use crate::search::{Cost, prefetch};
use crate::tables::Words;

/// The distance from each state of a domain to its nearest goal. Its clones share the entries.
///
/// An entry takes one byte if all distances are integers below 255, and else two, four or eight.
pub struct Table<N, C> {
    numbering: Arc<N>,
    words: Arc<Words>,
    packing: Packing,
    cost: PhantomData<C>,
}

impl<N, C> fmt::Debug for Table<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("entries", &self.packing.size).finish_non_exhaustive()
    }
}

impl<N, C> Clone for Table<N, C> {
    fn clone(&self) -> Self {
        Table { numbering: self.numbering.clone(), words: self.words.clone(), ..*self }
    }
}

impl<N: Numbering, C: Cost> Table<N, C> {
    pub(super) fn new(numbering: N, words: Words) -> Self {
        let packing = Packing::of(&words, numbering.size()).expect("it was built or checked so");
        Table { numbering: Arc::new(numbering), words: Arc::new(words), packing, cost: PhantomData }
    }

    /// The cost of a cheapest path from `state` to a goal, if there is one.
    #[inline(always)]
    pub fn distance(&self, state: &N::State) -> Result<Option<C>, Unnumbered> {
        Ok(self.read(self.number(state)?))
    }

    /// Each distance that occurs, from the least up, and the number of states at it.
    pub fn counts(&self) -> Vec<(C, u64)> {
        let mut counts = BTreeMap::new();
        for code in (0..self.packing.size).map(|number| self.code(number)) {
            *counts.entry(code).or_default() += 1;
        }
        counts.remove(&UNKNOWN);
        counts.into_iter().map(|(code, count)| (C::from_table_code(code), count)).collect()
    }

    /// The memory that the entries take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// The states from which a goal can be reached, with their distances.
    pub(super) fn solvable(&self) -> impl Iterator<Item = (N::State, C)> {
        (0..self.packing.size).filter_map(|number| {
            let distance = self.read(number)?;
            Some((self.numbering.state(number)?, distance))
        })
    }

    #[inline(always)]
    pub(super) fn number(&self, state: &N::State) -> Result<u64, Unnumbered> {
        self.numbering.number(state).filter(|&number| number < self.packing.size).ok_or(Unnumbered)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, number: u64) {
        prefetch(self.words.as_ptr().wrapping_add(self.packing.word_of(number)));
    }

    #[inline(always)]
    pub(super) fn read(&self, number: u64) -> Option<C> {
        Some(self.code(number)).filter(|&code| code != UNKNOWN).map(C::from_table_code)
    }

    #[inline(always)]
    fn code(&self, number: u64) -> u64 {
        self.packing.read(self.words[self.packing.word_of(number)], number)
    }
}
