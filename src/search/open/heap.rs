//! An open list for any costs, on `priority-queue`'s binary heap.
//!
//! The heap orders narrow bands of `f`, not nodes. Joining a band takes one lookup, and a band's
//! nodes are compared only when it comes to the front.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use super::front::Front;
use super::{Ranked, SMALL_LIST};
use crate::search::Cost;
use crate::search::meter::reserved;

/// Values of `f` share a band if they agree in this many leading bits.
const BAND_BITS: u32 = 13;

pub(in crate::search) struct Heap<C, T> {
    /// The nodes of band `front_band` and below.
    front: Front<C, T>,
    front_band: u64,
    bands: PriorityQueue<Band<C, T>, Reverse<u64>, FxBuildHasher>,
    spare: Vec<Vec<Ranked<C, T>>>,
    len: usize,
    /// What the lists in `bands` and `spare` have reserved.
    list_bytes: usize,
}

impl<C: Cost, T> Heap<C, T> {
    pub fn new() -> Heap<C, T> {
        let (front, bands) = (Front::new(), PriorityQueue::with_default_hasher());
        Heap { front, front_band: 0, bands, spare: Vec::new(), len: 0, list_bytes: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: Ranked<C, T>) {
        self.len += 1;
        // The bits of a float rise with its value, and no `f` is negative, not even -0.
        let number = node.f().to_f64().to_bits() >> (f64::MANTISSA_DIGITS - BAND_BITS);
        if number <= self.front_band {
            return self.front.push(node);
        }
        let join = |nodes: &mut Vec<_>| {
            self.list_bytes -= reserved(nodes);
            nodes.push(node);
            self.list_bytes += reserved(nodes);
        };
        if let Some((band, _)) = self.bands.get_mut(&number) {
            join(&mut band.nodes);
        } else {
            let mut nodes = self.spare.pop().unwrap_or_default();
            join(&mut nodes);
            self.bands.push(Band { number, nodes }, Reverse(number));
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, is_stale: impl Fn(&T, C) -> bool) -> Option<Ranked<C, T>> {
        loop {
            if let Some(node) = self.front.pop() {
                self.len -= 1;
                return Some(node);
            }
            self.advance(&is_stale)?;
        }
    }

    /// Brings the next band to the front, if there is one.
    fn advance(&mut self, is_stale: impl Fn(&T, C) -> bool) -> Option<()> {
        let (Band { number, mut nodes }, _) = self.bands.pop()?;
        self.front_band = number;
        self.list_bytes -= reserved(&nodes);
        self.len -= nodes.len();
        nodes.retain(|node| !is_stale(&node.item, node.g));
        self.len += nodes.len();
        let emptied = self.front.refill(nodes);
        if emptied.capacity() <= SMALL_LIST {
            self.list_bytes += reserved(&emptied);
            self.spare.push(emptied);
        }
        Some(())
    }

    pub fn size(&self) -> (usize, usize) {
        // Beside each band, the queue keeps its priority, its hash and three indexes.
        let band = size_of::<Band<C, T>>() + 5 * size_of::<usize>();
        (self.len, self.front.bytes() + self.list_bytes + self.bands.capacity() * band)
    }
}

/// The queue finds a band by its number alone.
struct Band<C, T> {
    number: u64,
    nodes: Vec<Ranked<C, T>>,
}

impl<C, T> Borrow<u64> for Band<C, T> {
    fn borrow(&self) -> &u64 {
        &self.number
    }
}

impl<C, T> Hash for Band<C, T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

impl<C, T> PartialEq for Band<C, T> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl<C, T> Eq for Band<C, T> {}
