//! A*'s open list: it yields the lowest `f` first and, among equals, prefers the lowest `h`.

mod buckets;
mod front;
mod heap;

use super::Cost;
use buckets::Buckets;
use heap::Heap;

/// Emptied lists up to this capacity are kept for reuse.
const SMALL_LIST: usize = 1024;

/// How A* keeps the nodes that it has yet to expand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpenList {
    /// A bucket for each value of `f`: much the faster for small integer costs. A* moves to the
    /// heap by itself if costs are real, or if the values of `f` spread over more than 4,096.
    #[default]
    Buckets,
    /// A binary heap, for any costs.
    Heap,
}

pub(super) struct Ranked<C, T> {
    pub g: C,
    pub h: C,
    pub item: T,
}

impl<C: Cost, T> Ranked<C, T> {
    #[inline(always)]
    fn f(&self) -> C {
        self.g.clamped_sum(self.h)
    }
}

pub(super) enum Open<C: Cost, T> {
    Buckets(Buckets<C, T>),
    Heap(Heap<C, T>),
}

impl<C: Cost, T> Open<C, T> {
    pub fn new(kind: OpenList) -> Open<C, T> {
        match kind {
            OpenList::Buckets => Open::Buckets(Buckets::new()),
            OpenList::Heap => Open::Heap(Heap::new()),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, node: Ranked<C, T>) {
        match self {
            Open::Heap(heap) => heap.push(node),
            Open::Buckets(buckets) => {
                if let Err(misfit) = buckets.push(node) {
                    self.move_to_heap(misfit);
                }
            }
        }
    }

    #[cold]
    fn move_to_heap(&mut self, misfit: Ranked<C, T>) {
        let mut heap = Heap::new();
        while let Some(node) = self.pop(|_, _| false) {
            heap.push(node);
        }
        heap.push(misfit);
        *self = Open::Heap(heap);
    }

    /// Takes the best node. On the way it may drop nodes that are stale, given their `g`, to save
    /// sorting them; the one that it returns can still be stale.
    #[inline(always)]
    pub fn pop(&mut self, is_stale: impl Fn(&T, C) -> bool) -> Option<Ranked<C, T>> {
        match self {
            Open::Buckets(buckets) => buckets.pop(is_stale),
            Open::Heap(heap) => heap.pop(is_stale),
        }
    }

    /// The number of nodes, and the bytes reserved for them.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Open::Buckets(buckets) => buckets.size(),
            Open::Heap(heap) => heap.size(),
        }
    }
}
