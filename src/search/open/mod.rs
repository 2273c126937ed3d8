//! A*'s open list: it yields the lowest `f` first and, among equals, prefers the lowest `h`.

mod buckets;
mod front;
mod heap;

use super::Cost;
use buckets::Buckets;
use front::Front;
use heap::Heap;

/// Emptied lists up to this capacity are kept for reuse.
const SMALL_LIST: usize = 1024;
/// Setting buckets or bands up takes longer than a short search does. So unless a kind is chosen,
/// a list has neither until this many nodes have joined it.
const FEW: usize = 2048;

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
    pub fn f(&self) -> C {
        self.g.clamped_sum(self.h)
    }
}

pub(super) enum Open<C: Cost, T> {
    /// With the number of nodes that have joined it.
    Few(Front<C, T>, usize),
    Buckets(Buckets<C, T>),
    Heap(Heap<C, T>),
}

impl<C: Cost, T> Open<C, T> {
    pub fn new() -> Open<C, T> {
        Open::Few(Front::new(), 0)
    }

    /// Moves the nodes to a list of this kind.
    #[cold]
    pub fn change_to(&mut self, kind: OpenList) {
        let mut changed = match kind {
            OpenList::Buckets => Open::Buckets(Buckets::new()),
            OpenList::Heap => Open::Heap(Heap::new()),
        };
        while let Some(node) = self.pop(|_, _| false) {
            changed.put_back(node);
        }
        *self = changed;
    }

    #[inline(always)]
    pub fn push(&mut self, mut node: Ranked<C, T>) {
        loop {
            match self {
                Open::Few(_, FEW) => self.change_to(OpenList::Buckets),
                Open::Few(few, joined) => {
                    *joined += 1;
                    return few.push(node);
                }
                Open::Heap(heap) => return heap.push(node),
                Open::Buckets(buckets) => {
                    let Err(misfit) = buckets.push(node) else { return };
                    node = misfit;
                    self.change_to(OpenList::Heap);
                }
            }
        }
    }

    /// As `push`, where speed does not matter.
    #[inline(never)]
    pub fn put_back(&mut self, node: Ranked<C, T>) {
        self.push(node);
    }

    /// Makes it as new. Only a list of few nodes keeps its room: after a longer search, the next
    /// may be short again.
    pub fn clear(&mut self) {
        match self {
            Open::Few(few, joined) => {
                *joined = 0;
                few.clear();
            }
            _ => *self = Open::new(),
        }
    }

    /// Takes the best node. On the way it may drop nodes that are stale, given their `g`, to save
    /// sorting them; the one that it returns can still be stale.
    #[inline(always)]
    pub fn pop(&mut self, is_stale: impl Fn(&T, C) -> bool) -> Option<Ranked<C, T>> {
        match self {
            Open::Few(few, _) => few.pop(),
            Open::Buckets(buckets) => buckets.pop(is_stale),
            Open::Heap(heap) => heap.pop(is_stale),
        }
    }

    /// The number of nodes, and the bytes reserved for them.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Open::Few(few, _) => (few.len(), few.bytes()),
            Open::Buckets(buckets) => buckets.size(),
            Open::Heap(heap) => heap.size(),
        }
    }
}
