//! Chooses each iteration's bound.

use crate::search::{Cost, cost};

/// A bound that goes past what is proven may take this many times the last iteration's nodes.
const BUDGET_FACTOR: u64 = 16;
const SMALLEST_BUDGET: u64 = 4096;

/// When nearly every node has an `f` of its own, raising the bound to the least `f` that was cut
/// off adds a node or two an iteration. So the stride grows until the work at least doubles.
///
/// A stride can land deep in a part of the tree that grows much faster. So such an iteration has a
/// budget, as in budgeted tree search (Helmert and others, 2019).
pub(super) struct Bounds<C> {
    /// No solution costs less: every smaller `f` was searched in full.
    pub proven: C,
    /// The nodes that the last complete iteration generated.
    pub last_work: u64,
    /// Those of the iteration before it.
    earlier_work: u64,
    /// Keeps the stride at nothing.
    pub minimal: bool,
    /// No bound is greater.
    pub max_cost: C,
    /// How far the next bound goes past `proven`.
    stride: C,
    /// After a budget runs out, one iteration takes no stride, so that the search always advances.
    retreating: bool,
}

impl<C: Cost> Bounds<C> {
    pub fn new() -> Bounds<C> {
        let (proven, stride, max_cost) = (C::NOTHING, C::NOTHING, C::CEILING);
        Bounds {
            proven,
            last_work: 0,
            earlier_work: 0,
            minimal: false,
            max_cost,
            stride,
            retreating: false,
        }
    }

    /// The bound for the next iteration, unless every solution is known to cost too much.
    pub fn begin(&mut self, start_estimate: C) -> Option<C> {
        self.proven = cost::max(self.proven, start_estimate);
        (self.proven <= self.max_cost).then(|| self.bound())
    }

    fn bound(&self) -> C {
        match self.minimal || self.retreating {
            true => self.proven,
            false => cost::min(self.proven.clamped_sum(self.stride), self.max_cost),
        }
    }

    /// The nodes that this iteration may generate, unless any search would have to finish it.
    pub fn budget(&self) -> Option<u64> {
        let nodes = self.last_work.saturating_mul(BUDGET_FACTOR).max(SMALLEST_BUDGET);
        (self.bound() > self.proven).then_some(nodes)
    }

    /// The nodes that this iteration will take, if the work grows as it last did.
    pub fn forecast(&self) -> Option<u64> {
        let (last, earlier) = (self.last_work as f64, self.earlier_work as f64);
        (earlier > 0.0).then(|| (last * last / earlier) as u64)
    }

    /// Makes up a past from which [`forecast`](Bounds::forecast) gives about this many nodes.
    pub fn expect(&mut self, nodes: u64) {
        const USUAL_GROWTH: u64 = 6;
        self.last_work = nodes / USUAL_GROWTH;
        self.earlier_work = self.last_work / USUAL_GROWTH;
    }

    /// Learns from an iteration that ran out of its budget.
    pub fn retreat(&mut self) {
        self.stride = self.stride.halved().halved();
        self.retreating = true;
    }

    /// Learns from a complete iteration that found no solution.
    pub fn end(&mut self, bound: C, least_cut: C, work: u64) {
        if work / 2 < self.last_work {
            let gap = least_cut.clamped_difference(bound);
            // A wide gap says nothing of what lies behind it, so it only gets the stride started.
            let first = cost::min(gap, bound.halved().halved().halved());
            let stride = cost::max(self.stride.clamped_sum(self.stride), first);
            self.stride = cost::min(stride, least_cut);
        } else if work / 4 > self.last_work {
            self.stride = self.stride.halved();
        }
        self.proven = least_cut;
        self.earlier_work = std::mem::replace(&mut self.last_work, work);
        self.retreating = false;
    }
}
