//! The closed set of a domain that numbers its states: a hash map of pages of costs.
//!
//! Neighbours share a page, so the map stays small and many reads hit the processor's cache.

use rustc_hash::FxHashMap;

use super::shards::Shards;
use super::{Cost, Domain};

const LARGE: usize = 256;
const SMALL: usize = 4;

/// A short search would spend most of its time blanking large pages. So every search begins with
/// small ones, and moves to large ones when it has this many, unless its domain wants them small.
const ENLARGE_AT: usize = 256;

/// A state that was not seen has the cost `CEILING`.
pub(super) struct Pages<D: Domain> {
    large: FxHashMap<u64, Box<[D::Cost; LARGE]>>,
    small: Shards<u64, [D::Cost; SMALL]>,
}

impl<D: Domain> Pages<D> {
    pub fn new() -> Pages<D> {
        Pages { large: FxHashMap::default(), small: Shards::new() }
    }

    #[inline(always)]
    fn is_small(&self) -> bool {
        D::SMALL_PAGES || self.large.is_empty()
    }

    /// Records `cost` for state `number` and returns true, unless a path as cheap is known.
    #[inline(always)]
    pub fn improve(&mut self, number: u64, cost: D::Cost) -> bool {
        let known = if self.is_small() {
            let (page, place) = locate::<SMALL>(number);
            &mut self.small.map_for(&page).entry(page).or_insert([D::Cost::CEILING; _])[place]
        } else {
            let (page, place) = locate::<LARGE>(number);
            match self.large.get_mut(&page) {
                Some(costs) => &mut costs[place],
                None => &mut self.large_page(page)[place],
            }
        };
        let is_cheaper = cost < *known;
        if is_cheaper {
            *known = cost;
        }
        is_cheaper
    }

    #[cold]
    fn large_page(&mut self, page: u64) -> &mut [D::Cost; LARGE] {
        self.large.entry(page).or_insert_with(|| Box::new([D::Cost::CEILING; _]))
    }

    /// Whether a cheaper path to state `number` is known.
    #[inline(always)]
    pub fn beats(&self, number: u64, cost: D::Cost) -> bool {
        if self.is_small() {
            let (page, place) = locate::<SMALL>(number);
            self.small.get(&page).is_some_and(|costs| costs[place] < cost)
        } else {
            let (page, place) = locate::<LARGE>(number);
            self.large.get(&page).is_some_and(|costs| costs[place] < cost)
        }
    }

    pub fn prepare(&mut self) {
        self.small.prepare();
    }

    pub fn maintain(&mut self) {
        if D::SMALL_PAGES {
            self.small.maintain();
        } else if self.small.len() >= ENLARGE_AT {
            for (small_page, costs) in self.small.drain() {
                let (page, place) = locate::<LARGE>(small_page * SMALL as u64);
                self.large_page(page)[place..place + SMALL].copy_from_slice(&costs);
            }
        }
    }

    pub fn clear(&mut self) {
        self.large.clear();
        self.small.clear();
    }

    pub fn bytes(&self) -> usize {
        let large = self.large.len() * size_of::<[D::Cost; LARGE]>();
        large + self.large.capacity() * size_of::<[u64; 2]>() + self.small.bytes()
    }
}

/// A state's page, and its place there.
#[inline(always)]
fn locate<const SIZE: usize>(number: u64) -> (u64, usize) {
    (number / SIZE as u64, number as usize % SIZE)
}
