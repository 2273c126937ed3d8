//! An open list for any costs, on `priority-queue`'s binary heap.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use super::Ranked;
use crate::search::Cost;

pub(in crate::search) struct Heap<C: Cost, T> {
    queue: PriorityQueue<Ticket<C, T>, Priority<C>, FxBuildHasher>,
    issued: u64,
}

impl<C: Cost, T> Heap<C, T> {
    pub fn new() -> Heap<C, T> {
        Heap { queue: PriorityQueue::with_default_hasher(), issued: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, Ranked { g, h, item }: Ranked<C, T>) {
        self.issued += 1;
        let ticket = Ticket { number: self.issued, g, item };
        self.queue.push(ticket, Priority { f: g.clamped_sum(h), h });
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Ranked<C, T>> {
        let (Ticket { g, item, .. }, Priority { h, .. }) = self.queue.pop()?;
        Some(Ranked { g, h, item })
    }

    pub fn size(&self) -> (usize, usize) {
        // Beside each entry, the queue keeps its hash and three indexes.
        let entry = size_of::<(Ticket<C, T>, Priority<C>)>() + 4 * size_of::<usize>();
        (self.queue.len(), self.queue.capacity() * entry)
    }
}

/// The queue merges equal items and keeps the old one, so every node gets a number of its own.
struct Ticket<C, T> {
    number: u64,
    g: C,
    item: T,
}

impl<C, T> Hash for Ticket<C, T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

impl<C, T> PartialEq for Ticket<C, T> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl<C, T> Eq for Ticket<C, T> {}

/// Greatest for the lowest `f`, then the lowest `h`. NaN never gets this far.
#[derive(PartialEq)]
struct Priority<C> {
    f: C,
    h: C,
}

impl<C: Cost> Ord for Priority<C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.f, other.h).partial_cmp(&(self.f, self.h)).unwrap_or(Ordering::Equal)
    }
}

impl<C: Cost> PartialOrd for Priority<C> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Eq for Priority<C> {}
