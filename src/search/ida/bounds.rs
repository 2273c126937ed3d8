//! Chooses each iteration's bound.

use crate::search::{Cost, cost};

/// When nearly every node has an `f` of its own, raising the bound to the least `f` that was cut
/// off adds a node or two an iteration. So the stride grows until the work at least doubles.
pub(super) struct Bounds<C> {
    /// No solution costs less: every smaller `f` was searched in full.
    pub proven: C,
    /// The nodes that the last iteration generated.
    pub last_work: u64,
    /// Keeps the stride at nothing.
    pub minimal: bool,
    /// How far the next bound goes past `proven`.
    stride: C,
}

impl<C: Cost> Bounds<C> {
    pub fn new() -> Bounds<C> {
        Bounds { proven: C::NOTHING, last_work: 0, minimal: false, stride: C::NOTHING }
    }

    /// The bound for the next iteration.
    pub fn begin(&mut self, start_estimate: C) -> C {
        self.proven = cost::max(self.proven, start_estimate);
        self.proven.clamped_sum(self.stride)
    }

    /// Learns from an iteration that found no solution.
    pub fn end(&mut self, bound: C, least_cut: C, work: u64) {
        if !self.minimal && work < 2 * self.last_work {
            let gap = least_cut.clamped_difference(bound);
            // A wide gap says nothing of what lies behind it, so it only gets the stride started.
            let first = cost::min(gap, bound.halved().halved().halved());
            self.stride = cost::max(self.stride.clamped_sum(self.stride), first);
        } else if work > 4 * self.last_work {
            self.stride = self.stride.halved();
        }
        self.proven = least_cut;
        self.last_work = work;
    }
}
