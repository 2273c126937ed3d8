//! An open list with one stack for each integer value of `f`.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Ranked, SMALL_LIST};
use crate::search::Cost;

/// More buckets than this would mostly be empty, and slow to step over.
const MAX_BUCKETS: usize = 4096;

pub(in crate::search) struct Buckets<C, T> {
    /// `buckets[i]` holds the nodes whose `f` is `lowest + i`.
    buckets: VecDeque<Bucket<C, T>>,
    lowest: usize,
    spare: Vec<Vec<(C, T)>>,
    len: usize,
    capacity: usize,
}

struct Bucket<C, T> {
    f: C,
    /// Each node with its `g`.
    nodes: Vec<(C, T)>,
    /// The runs of `nodes` that are yet to be sorted, from the bottom up.
    unsorted: Vec<Range<usize>>,
    /// Only the nodes above this many are ready to be taken. At first, none are.
    unready: usize,
}

impl<C: Cost, T> Buckets<C, T> {
    pub fn new() -> Buckets<C, T> {
        Buckets { buckets: VecDeque::new(), lowest: 0, spare: Vec::new(), len: 0, capacity: 0 }
    }

    /// Gives the node back if there can be no bucket for it.
    #[inline(always)]
    pub(super) fn push(&mut self, node: Ranked<C, T>) -> Result<(), Ranked<C, T>> {
        let f = node.f();
        let Some(number) = f.bucket() else { return Err(node) };
        if number.wrapping_sub(self.lowest) >= self.buckets.len() && !self.extend_to(number) {
            return Err(node);
        }
        let bucket = &mut self.buckets[number - self.lowest];
        bucket.f = f;
        if bucket.nodes.len() == bucket.nodes.capacity() {
            // Big buckets grow by an eighth, so that the memory limit counts little that is unused.
            self.capacity -= bucket.nodes.capacity();
            let len = bucket.nodes.len();
            bucket.nodes.reserve_exact(len.clamp(8, 1 << 16).max(len / 8));
            self.capacity += bucket.nodes.capacity();
        }
        bucket.nodes.push((node.g, node.item));
        self.len += 1;
        Ok(())
    }

    /// Adds buckets up or down to `number`, if that does not make too many.
    fn extend_to(&mut self, number: usize) -> bool {
        if self.buckets.is_empty() {
            self.lowest = number;
        }
        let end = (self.lowest + self.buckets.len()).max(number + 1);
        if end - self.lowest.min(number) > MAX_BUCKETS {
            return false;
        }
        let mut empty = || Bucket {
            f: C::NOTHING,
            nodes: self.spare.pop().unwrap_or_default(),
            unsorted: Vec::new(),
            unready: usize::MAX,
        };
        while self.lowest > number {
            self.buckets.push_front(empty());
            self.lowest -= 1;
        }
        self.buckets.resize_with(end - self.lowest, empty);
        true
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, is_stale: impl Fn(&T, C) -> bool) -> Option<Ranked<C, T>> {
        loop {
            let bucket = self.buckets.front_mut()?;
            if bucket.nodes.len() > bucket.unready {
                let (g, item) = bucket.nodes.pop()?;
                self.len -= 1;
                return Some(Ranked { g, h: bucket.f.clamped_difference(g), item });
            }
            self.advance(&is_stale);
        }
    }

    /// Makes more of the first bucket's nodes ready, or drops that bucket if it is empty.
    fn advance(&mut self, is_stale: impl Fn(&T, C) -> bool) {
        let bucket = &mut self.buckets[0];
        if bucket.unready == usize::MAX {
            self.len -= bucket.nodes.len();
            bucket.nodes.retain(|(g, item)| !is_stale(item, *g));
            self.len += bucket.nodes.len();
            // The children that join it later need no sorting: they are deeper than all in it.
            bucket.sort_top(0..bucket.nodes.len());
        } else if let Some(run) = bucket.unsorted.pop() {
            bucket.sort_top(run);
        } else {
            let emptied = std::mem::take(&mut bucket.nodes);
            self.buckets.pop_front();
            self.lowest += 1;
            match emptied.capacity() {
                0 => {}
                1..=SMALL_LIST => self.spare.push(emptied),
                big => self.capacity -= big,
            }
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.len, self.capacity * size_of::<(C, T)>())
    }
}

impl<C: Cost, T> Bucket<C, T> {
    /// Brings a run's deepest nodes to its top, in order of `g`, and puts off sorting the others.
    /// The last bucket is the biggest by far, and the search mostly ends near its top.
    ///
    /// This is a radix sort, in place. The standard unstable sort orders ties by methods that depend
    /// on the items' size, so two heuristics with equal values but unequal memos would get unequal
    /// counts.
    fn sort_top(&mut self, mut run: Range<usize>) {
        let g = |node: &(C, T)| node.0.bucket().unwrap_or(0);
        loop {
            let nodes = &mut self.nodes[run.clone()];
            if nodes.len() <= 32 {
                // An insertion sort is quicker for a few, and leaves ties alone. The standard
                // stable sort does too, but would add kilobytes of code to each kind of search.
                for next in 1..nodes.len() {
                    let mut place = next;
                    while place > 0 && g(&nodes[place - 1]) > g(&nodes[place]) {
                        nodes.swap(place - 1, place);
                        place -= 1;
                    }
                }
                break;
            }
            let differing = nodes.iter().fold(0, |bits, node| bits | (g(node) ^ g(&nodes[0])));
            let Some(bit) = differing.checked_ilog2() else { break };
            let mut lower = 0;
            for place in 0..nodes.len() {
                let is_lower = g(&nodes[place]) >> bit & 1 == 0;
                nodes.swap(lower, place);
                lower += usize::from(is_lower);
            }
            self.unsorted.push(run.start..run.start + lower);
            run.start += lower;
        }
        self.unready = run.start;
    }
}
