//! The nodes with the lowest values of `f`, in exact order.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Ranked;
use crate::search::Cost;
use crate::search::meter::reserved;

/// How far from the end of the sorted list a node may be inserted.
const REACH: usize = 4;

/// Nearly every node that joins late is among the very best, so a sorted list serves, and is much
/// faster than a heap. The heap takes the exceptions.
pub(in crate::search) struct Front<C, T> {
    /// The best is last.
    sorted: Vec<Ranked<C, T>>,
    stragglers: BinaryHeap<Ranked<C, T>>,
}

impl<C: Cost, T> Front<C, T> {
    pub fn new() -> Front<C, T> {
        Front { sorted: Vec::with_capacity(32), stragglers: BinaryHeap::new() }
    }

    /// Takes in `nodes` when it is empty, and gives back an empty list.
    pub fn refill(&mut self, mut nodes: Vec<Ranked<C, T>>) -> Vec<Ranked<C, T>> {
        // Stable, so that the order of ties does not depend on the size of a node.
        nodes.sort();
        std::mem::replace(&mut self.sorted, nodes)
    }

    #[inline(always)]
    pub fn push(&mut self, node: Ranked<C, T>) {
        let len = self.sorted.len();
        if len > REACH && node < self.sorted[len - REACH - 1] {
            return self.stragglers.push(node);
        }
        let better = self.sorted.iter().rev().take_while(|&other| node < *other).count();
        self.sorted.insert(len - better, node);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Ranked<C, T>> {
        match self.stragglers.peek() {
            Some(straggler) if self.sorted.last().is_none_or(|last| last < straggler) => {
                self.stragglers.pop()
            }
            _ => self.sorted.pop(),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.sorted.len() + self.stragglers.len()
    }

    pub fn clear(&mut self) {
        self.sorted.clear();
        self.stragglers.clear();
    }

    pub fn bytes(&self) -> usize {
        reserved(&self.sorted) + self.stragglers.capacity() * size_of::<Ranked<C, T>>()
    }
}

/// Greatest for the lowest `f`, then the lowest `h`.
impl<C: Cost, T> Ord for Ranked<C, T> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.f().rank(), other.h.rank()).cmp(&(self.f().rank(), self.h.rank()))
    }
}

impl<C: Cost, T> PartialOrd for Ranked<C, T> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// Sorting calls this one, so it is written without a branch.
    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        let (f, other_f) = (self.f().rank(), other.f().rank());
        (f > other_f) | (f == other_f) & (self.h.rank() > other.h.rank())
    }
}

impl<C: Cost, T> PartialEq for Ranked<C, T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost, T> Eq for Ranked<C, T> {}
