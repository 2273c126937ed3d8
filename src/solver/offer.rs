//! A tier that is not ready yet: what it costs, and how it is made.

use std::time::Instant;

use super::SolveError;
use super::prepared::Plan;
use super::store::Store;
use super::tiers::Tier;
use crate::heuristics::{DistanceTable, HeuristicSpec};
use crate::puzzle::{Board, MoveTable};
use crate::tables::ByteSize;

/// Rough rates, from which prices follow.
pub(super) const NODES_PER_SECOND: u64 = 30_000_000;
const BUILT_BYTES_PER_SECOND: u64 = 25_000_000;
const LOADED_BYTES_PER_SECOND: u64 = 2_000_000_000;
const NODES_PER_INDEX_ROW: u64 = 2;

pub(super) struct Offer {
    pub spec: HeuristicSpec,
    pub plan: Plan,
    pub pruning: Pruning,
    /// In nodes, once it has been worked out.
    pub price: Option<u64>,
    pub is_cached: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Pruning {
    Textbook,
    Depth(u8),
}

impl Offer {
    /// Works out the price, and returns whether the tier fits the limits on memory and building.
    pub fn appraise(&mut self, store: &Store, goal: &Board) -> bool {
        if self.price.is_some() {
            return true;
        }
        let (nodes, bytes) = self.needs(store, goal);
        let patterns = self.plan.patterns(goal);
        self.price = Some(nodes);
        self.is_cached = patterns.iter().all(|&pattern| store.is_cached(pattern));
        bytes <= store.memory_left() as u64 && store.may_build(&patterns)
    }

    /// The price in nodes, and the memory needed at the peak.
    fn needs(&self, store: &Store, goal: &Board) -> (u64, u64) {
        if let Plan::DistanceTable = self.plan {
            let bytes = DistanceTable::bytes_for(goal.shape().area()) as u64;
            return (bytes, bytes);
        }
        let (mut nodes, mut total, mut peak) = (0, 0, 0);
        let mut patterns = self.plan.patterns(goal);
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.tiles()));
        for pattern in patterns.into_iter().filter(|&pattern| !store.is_loaded(pattern)) {
            let bytes = pattern.estimated_bytes();
            let (rate, copies) = match store.is_cached(pattern) {
                true => (LOADED_BYTES_PER_SECOND, 1),
                false => (BUILT_BYTES_PER_SECOND, 3),
            };
            nodes += bytes * NODES_PER_SECOND / rate + NODES_PER_INDEX_ROW * pattern.placings();
            peak = peak.max(total + copies * bytes);
            total += bytes;
        }
        (nodes, peak)
    }

    pub fn check_memory(&self, store: &Store, goal: &Board) -> Result<(), SolveError> {
        let (needed, left) =
            (ByteSize(self.needs(store, goal).1), ByteSize(store.memory_left() as u64));
        if needed > left {
            let reason = format!(
                "its tables need about {needed} to get ready, and the memory limit leaves {left}"
            );
            return Err(SolveError::Unsuitable { heuristic: self.spec.clone(), reason });
        }
        Ok(())
    }

    pub fn prepare(&self, store: &Store, goal: &Board) -> Result<Tier, SolveError> {
        self.check_memory(store, goal)?;
        let was_cached =
            self.plan.patterns(goal).into_iter().any(|pattern| store.is_cached(pattern));
        let started = Instant::now();
        let (heuristic, table_bytes) = self.plan.prepare(goal, store)?;
        let table_time = started.elapsed();
        let moves = match self.pruning {
            Pruning::Textbook => MoveTable::textbook(goal.shape()),
            Pruning::Depth(depth) => {
                MoveTable::new(goal.shape(), &store.automaton(goal.shape(), depth)?)
            }
        };
        Ok(Tier { spec: self.spec.clone(), heuristic, moves, table_bytes, table_time, was_cached })
    }
}
