//! The closed set of a domain that numbers its states: a hash map of pages of costs.
//!
//! Neighbours share a page, so the map stays small and most reads hit the processor's cache.

use rustc_hash::FxHashMap;

use super::Cost;

const PAGE: usize = 256;

/// A state that was not seen has the cost `CEILING`.
pub(super) struct Pages<C>(FxHashMap<u64, Box<[C; PAGE]>>);

impl<C: Cost> Pages<C> {
    pub fn new() -> Pages<C> {
        Pages(FxHashMap::default())
    }

    /// Records `cost` for state `number` and returns true, unless a path as cheap is known.
    #[inline(always)]
    pub fn improve(&mut self, number: u64, cost: C) -> bool {
        let page = match self.0.get_mut(&(number / PAGE as u64)) {
            Some(page) => page,
            None => self.add_page(number / PAGE as u64),
        };
        let known = &mut page[number as usize % PAGE];
        let is_cheaper = cost < *known;
        if is_cheaper {
            *known = cost;
        }
        is_cheaper
    }

    #[cold]
    fn add_page(&mut self, page: u64) -> &mut Box<[C; PAGE]> {
        self.0.entry(page).or_insert(Box::new([C::CEILING; PAGE]))
    }

    /// Whether a cheaper path to state `number` is known.
    #[inline(always)]
    pub fn beats(&self, number: u64, cost: C) -> bool {
        self.0.get(&(number / PAGE as u64)).is_some_and(|page| page[number as usize % PAGE] < cost)
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<[C; PAGE]>() + self.0.capacity() * size_of::<[u64; 2]>()
    }
}
