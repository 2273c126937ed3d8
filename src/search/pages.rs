//! The closed set of a domain that numbers its states: a hash map of pages of costs.
//!
//! Neighbours share a page, so the map stays small and many reads hit the processor's cache.

use rustc_hash::FxHashMap;

use super::Domain;
use super::cost::Arithmetic;
use super::shards::Shards;

const LARGE: usize = 256;
const SMALL: usize = 4;

/// A domain uses pages of one of the two sizes. A state that was not seen has the cost `CEILING`.
pub(super) struct Pages<D: Domain> {
    large: FxHashMap<u64, Box<[D::Cost; LARGE]>>,
    small: Shards<u64, [D::Cost; SMALL]>,
}

impl<D: Domain> Pages<D> {
    pub fn new() -> Pages<D> {
        Pages { large: FxHashMap::default(), small: Shards::new() }
    }

    /// A state's page, and its place there.
    #[inline(always)]
    fn locate(number: u64) -> (u64, usize) {
        let size = if D::SMALL_PAGES { SMALL } else { LARGE };
        (number / size as u64, number as usize % size)
    }

    /// Records `cost` for state `number` and returns true, unless a path as cheap is known.
    #[inline(always)]
    pub fn improve(&mut self, number: u64, cost: D::Cost) -> bool {
        let (page, place) = Self::locate(number);
        let known = if D::SMALL_PAGES {
            &mut self.small.map_for(&page).entry(page).or_insert([D::Cost::CEILING; _])[place]
        } else if let Some(costs) = self.large.get_mut(&page) {
            &mut costs[place]
        } else {
            &mut self.add_large(page)[place]
        };
        let is_cheaper = cost < *known;
        if is_cheaper {
            *known = cost;
        }
        is_cheaper
    }

    #[cold]
    fn add_large(&mut self, page: u64) -> &mut [D::Cost; LARGE] {
        self.large.entry(page).or_insert(Box::new([D::Cost::CEILING; _]))
    }

    /// Whether a cheaper path to state `number` is known.
    #[inline(always)]
    pub fn beats(&self, number: u64, cost: D::Cost) -> bool {
        let (page, place) = Self::locate(number);
        match D::SMALL_PAGES {
            true => self.small.get(&page).is_some_and(|costs| costs[place] < cost),
            false => self.large.get(&page).is_some_and(|costs| costs[place] < cost),
        }
    }

    pub fn maintain(&mut self) {
        self.small.maintain();
    }

    pub fn bytes(&self) -> usize {
        let large = self.large.len() * size_of::<[D::Cost; LARGE]>();
        large + self.large.capacity() * size_of::<[u64; 2]>() + self.small.bytes()
    }
}
