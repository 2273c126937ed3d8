//! Turns a heuristic's name into the heuristic, and runs jobs on it without a dynamic call a node.

use std::fmt::Display;

use super::SolveError;
use super::setup::Setup;
use super::store::Store;
use crate::heuristics::pattern::{self, Lookup, Partition, Pattern, PatternSet};
use crate::heuristics::{DistanceTable, HeuristicSpec, LinearConflict, TileCost, TileSum};
use crate::puzzle::{Board, Bytes, Layout, Packed, Puzzle};
use crate::search::Heuristic;

/// Work that needs a heuristic. It is compiled for each heuristic and each size of board.
pub(super) trait Job {
    type Output;

    fn run<S, H>(self, puzzle: &Puzzle<S>, heuristic: &H) -> Self::Output
    where
        S: Layout,
        H: Heuristic<Puzzle<S>, Memo: Sync, Error: Display + Send> + Sync;
}

/// A heuristic that is known to suit a goal, but has no tables yet.
pub(super) enum Plan {
    TileSum(TileCost),
    LinearConflict,
    DistanceTable,
    Patterns(Vec<Partition>),
}

pub(super) enum Prepared {
    TileSum(Box<TileSum>),
    LinearConflict(Box<LinearConflict>),
    DistanceTable(DistanceTable),
    Patterns(PatternSet),
}

impl Plan {
    pub fn new(spec: &HeuristicSpec, goal: &Board) -> Result<Plan, SolveError> {
        let unsuitable = |reason| SolveError::Unsuitable { heuristic: spec.clone(), reason };
        Ok(match spec {
            HeuristicSpec::Zero => Plan::TileSum(TileCost::Zero),
            HeuristicSpec::Misplaced => Plan::TileSum(TileCost::Misplaced),
            HeuristicSpec::Manhattan => Plan::TileSum(TileCost::Manhattan),
            HeuristicSpec::Auto | HeuristicSpec::LinearConflict => Plan::LinearConflict,
            HeuristicSpec::DistanceTable if goal.shape().area() > DistanceTable::MAX_CELLS => {
                let (most, shape) = (DistanceTable::MAX_CELLS, goal.shape());
                return Err(unsuitable(format!(
                    "it serves boards of up to {most} cells, not {shape}"
                )));
            }
            HeuristicSpec::DistanceTable => Plan::DistanceTable,
            HeuristicSpec::Pdb(grouping) => {
                Plan::Patterns(pattern::partitions(grouping, goal).map_err(unsuitable)?)
            }
        })
    }

    /// The pattern tables that it needs, each once.
    pub fn patterns(&self, goal: &Board) -> Vec<Pattern> {
        let Plan::Patterns(partitions) = self else { return Vec::new() };
        let mut patterns: Vec<Pattern> =
            partitions.iter().flat_map(|one| one.patterns(goal)).collect();
        patterns.sort();
        patterns.dedup();
        patterns
    }

    /// The heuristic, and the size of its tables.
    pub fn prepare(&self, goal: &Board, store: &Store) -> Result<(Prepared, u64), SolveError> {
        Ok(match self {
            Plan::TileSum(cost) => (Prepared::TileSum(Box::new(TileSum::new(*cost, goal))), 0),
            Plan::LinearConflict => {
                (Prepared::LinearConflict(Box::new(LinearConflict::new(goal))), 0)
            }
            Plan::DistanceTable => {
                let bytes = DistanceTable::bytes_for(goal.shape().area()) as u64;
                (Prepared::DistanceTable(DistanceTable::new(goal)), bytes)
            }
            Plan::Patterns(partitions) => {
                // The biggest first: a build takes three times a table's size.
                let mut patterns = self.patterns(goal);
                patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.tiles()));
                let mut bytes = 0;
                for pattern in patterns {
                    bytes += store.table(pattern)?.bytes();
                }
                let set = PatternSet::new(partitions, goal, |pattern| store.table(pattern))?;
                (Prepared::Patterns(set), bytes)
            }
        })
    }
}

impl Prepared {
    /// Whether its reads miss the processor's caches, so that batches pay.
    pub fn reads_big_tables(&self) -> bool {
        matches!(self, Prepared::Patterns(_))
    }

    pub fn dispatch<J: Job>(&self, setup: &Setup, job: J) -> J::Output {
        let area = setup.goal.shape().area();
        macro_rules! on_any_size {
            ($heuristic:expr) => {
                match area {
                    ..=Packed::MAX_CELLS => job.run(setup.packed(), $heuristic),
                    ..=Bytes::MAX_CELLS => job.run(setup.bytes(), $heuristic),
                    _ => job.run(setup.boxed(), $heuristic),
                }
            };
        }
        match self {
            Prepared::TileSum(heuristic) => on_any_size!(&**heuristic),
            Prepared::LinearConflict(heuristic) => on_any_size!(&**heuristic),
            Prepared::DistanceTable(heuristic) => job.run(setup.packed(), heuristic),
            // The smaller a node, the faster the search, so the usual sizes have their own.
            Prepared::Patterns(set) => match (area <= Packed::MAX_CELLS, set.dimensions()) {
                (true, (..=2, ..=2)) => job.run(setup.packed(), &Lookup::<2, 2>(set)),
                (true, (..=2, ..=4)) => job.run(setup.packed(), &Lookup::<2, 4>(set)),
                (false, (..=2, ..=4)) => job.run(setup.bytes(), &Lookup::<2, 4>(set)),
                _ => job.run(setup.bytes(), &Lookup::<2, { pattern::MAX_CELLS }>(set)),
            },
        }
    }
}
