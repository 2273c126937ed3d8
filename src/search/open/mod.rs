//! A*'s open list: it yields the lowest `f` first and, among equals, prefers the lowest `h`.

mod buckets;
mod heap;

use super::Cost;
use buckets::Buckets;
use heap::Heap;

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
        while let Some(node) = self.pop() {
            heap.push(node);
        }
        heap.push(misfit);
        *self = Open::Heap(heap);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Ranked<C, T>> {
        match self {
            Open::Buckets(buckets) => buckets.pop(),
            Open::Heap(heap) => heap.pop(),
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
