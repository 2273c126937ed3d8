//! Shortens a solution by cutting it into segments and solving each anew.

use super::beam::{Allowance, Attempt};
use super::budget::{Budget, Share};
use super::construct::append;
use super::permutation::{Permutation, backwards, step};
use super::workers::Workers;
use crate::puzzle::{Cell, Move};

/// Segments up to this long are solved optimally, and longer ones by a beam.
pub(super) const EXACT_LENGTH: usize = 28;

/// One pass over a solution.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub length: usize,
    /// Passes differ in where they cut, and in which direction they search.
    pub number: usize,
    /// For each thread.
    pub share: Share,
}

impl Pass {
    #[inline]
    pub fn run(
        self,
        permutation: &Permutation,
        moves: &[Move],
        workers: &Workers<'_>,
        budget: &Budget,
    ) -> Vec<Move> {
        // Cuts step on by the golden ratio, so that no two passes are alike.
        let first_cut = (self.number * self.length * 618 / 1000) % self.length;
        let (head, tail) = moves.split_at(moves.len().saturating_sub(first_cut));
        let mut blank = permutation.blank;
        let segments = head.rchunks(self.length).rev().chain([tail]).map(|segment| {
            let start = blank;
            blank = segment
                .iter()
                .fold(blank, |cell, &direction| step(permutation.shape, cell, direction));
            (start, segment)
        });
        let segments: Vec<(Cell, &[Move])> = segments.collect();
        let threads = workers.count();
        let shorter = workers.map(segments.len(), |number| {
            let (blank, segment) = segments[number];
            if budget.is_spent() {
                return None;
            }
            let part = Permutation::of_segment(permutation.shape, blank, segment);
            let portion = (threads * segment.len()) as f64 / moves.len() as f64;
            let allowance =
                workers.allowance(self.share.times(portion.min(1.0)), segment.len(), budget);
            self.shorten(&part, Allowance { variant: self.number / 2, ..allowance }, budget)
        });
        let mut joined = Vec::with_capacity(moves.len());
        for ((_, old), new) in segments.iter().zip(&shorter) {
            new.as_deref()
                .unwrap_or(old)
                .iter()
                .for_each(|&direction| append(&mut joined, direction));
        }
        joined
    }

    #[inline]
    fn shorten(
        self,
        part: &Permutation,
        allowance: Allowance,
        budget: &Budget,
    ) -> Option<Vec<Move>> {
        /// A few short segments are hard, and not worth it.
        const EXACT_NODES: f64 = 30_000.0;
        if part.manhattan() == allowance.length {
            None
        } else if allowance.length <= EXACT_LENGTH {
            let limit = Share { nodes: allowance.limit.nodes.min(EXACT_NODES), ..allowance.limit };
            let (moves, work) = part.solve_optimally(budget.limits(limit, allowance.memory));
            budget.charge(work);
            moves
        } else if self.number.is_multiple_of(2) {
            Attempt::new(&part.reversed(), budget, allowance).improve().map(backwards)
        } else {
            Attempt::new(part, budget, allowance).improve()
        }
    }
}
