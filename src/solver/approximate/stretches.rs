//! Shortens a solution by cutting it into stretches and solving each anew.

use super::budget::{Budget, Share};
use super::construct::append;
use super::crew::Crew;
use super::descent::{Descent, Plan};
use super::exact;
use super::task::{Task, step};
use crate::puzzle::{Cell, Move};

/// Stretches up to this long are solved optimally, and longer ones by a beam.
pub(super) const EXACT_LENGTH: usize = 28;

/// One pass over a solution.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub length: usize,
    /// Passes differ in where they cut, and in which way they search.
    pub number: usize,
    /// For each thread.
    pub share: Share,
}

impl Sweep {
    pub fn run(self, task: &Task, moves: &[Move], crew: &Crew<'_>, budget: &Budget) -> Vec<Move> {
        // Cuts step on by the golden ratio, so that no two passes are alike.
        let first_cut = (self.number * self.length * 618 / 1000) % self.length;
        let (head, tail) = moves.split_at(moves.len().saturating_sub(first_cut));
        let mut blank = task.blank;
        let stretches = head.rchunks(self.length).rev().chain([tail]).map(|stretch| {
            let start = blank;
            blank = stretch.iter().fold(blank, |cell, &way| step(task.shape, cell, way));
            (start, stretch)
        });
        let stretches: Vec<(Cell, &[Move])> = stretches.collect();
        let threads = crew.size();
        let shorter = crew.map(stretches.len(), |number| {
            let (blank, stretch) = stretches[number];
            if budget.is_spent() {
                return None;
            }
            let part = Task::of_stretch(task.shape, blank, stretch);
            let portion = (threads * stretch.len()) as f64 / moves.len() as f64;
            let plan = crew.plan(self.share.times(portion.min(1.0)), stretch.len(), budget);
            self.shorten(&part, Plan { variant: self.number / 2, ..plan }, budget)
        });
        let mut joined = Vec::with_capacity(moves.len());
        for ((_, old), new) in stretches.iter().zip(&shorter) {
            new.as_deref().unwrap_or(old).iter().for_each(|&way| append(&mut joined, way));
        }
        joined
    }

    fn shorten(self, part: &Task, plan: Plan, budget: &Budget) -> Option<Vec<Move>> {
        /// A few short stretches are hard, and not worth it.
        const EXACT_NODES: f64 = 30_000.0;
        if part.manhattan() == plan.length {
            None
        } else if plan.length <= EXACT_LENGTH {
            let limit = Share { nodes: plan.limit.nodes.min(EXACT_NODES), ..plan.limit };
            let (moves, work) = exact::solve(part, budget.limits(limit, plan.memory));
            budget.charge(work);
            moves
        } else if self.number.is_multiple_of(2) {
            Descent::new(&part.reversed(), budget, plan).improve().map(backwards)
        } else {
            Descent::new(part, budget, plan).improve()
        }
    }
}

/// The moves that undo these.
pub(super) fn backwards(moves: Vec<Move>) -> Vec<Move> {
    moves.into_iter().rev().map(Move::opposite).collect()
}
