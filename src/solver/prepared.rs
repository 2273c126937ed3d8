//! Turns a heuristic's name into the heuristic, and runs jobs on it without a dynamic call a node.

use std::fmt::Display;

use super::SolveError;
use super::combined::Combined;
use super::setup::Setup;
use super::store::Store;
use crate::heuristics::pattern::{self, Lookup, Partition, Pattern, PatternSet};
use crate::heuristics::{
    DistanceTable, External, HeuristicSpec, LinearConflict, TileCost, TileSum, WalkingDistance,
};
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
    WalkingDistance,
    Patterns(Vec<Partition>),
    External(String),
    Max(Vec<Plan>),
}

pub(crate) enum Prepared {
    TileSum(Box<TileSum>),
    LinearConflict(Box<LinearConflict>),
    DistanceTable(DistanceTable),
    WalkingDistance(Box<WalkingDistance>),
    Patterns(PatternSet),
    External(External),
    Max(Vec<Prepared>),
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
            // Where tiles cannot pass each other, the two are the same.
            HeuristicSpec::WalkingDistance if goal.shape().is_line() => {
                Plan::TileSum(TileCost::Manhattan)
            }
            HeuristicSpec::WalkingDistance if !WalkingDistance::serves(goal.shape()) => {
                let (cells, side) = (WalkingDistance::MAX_CELLS, WalkingDistance::MAX_SIDE);
                return Err(unsuitable(format!(
                    "its table is too big on {}; it serves up to {cells} cells with no side over {side}",
                    goal.shape()
                )));
            }
            HeuristicSpec::WalkingDistance => Plan::WalkingDistance,
            HeuristicSpec::Exec(command) => Plan::External(command.clone()),
            HeuristicSpec::Max(parts) if parts.contains(&HeuristicSpec::Auto) => {
                return Err(unsuitable("auto is no fixed heuristic; name one, such as pdb".into()));
            }
            HeuristicSpec::Max(parts) => {
                let mut plans = Vec::new();
                for part in parts {
                    match Plan::new(part, goal)? {
                        Plan::Max(inner) => plans.extend(inner),
                        plan => plans.push(plan),
                    }
                }
                Plan::Max(plans)
            }
        })
    }

    /// The pattern tables that it needs, each once.
    pub fn patterns(&self, goal: &Board) -> Vec<Pattern> {
        let mut patterns: Vec<Pattern> = match self {
            Plan::Patterns(partitions) => {
                partitions.iter().flat_map(|one| one.patterns(goal)).collect()
            }
            Plan::Max(plans) => plans.iter().flat_map(|plan| plan.patterns(goal)).collect(),
            _ => Vec::new(),
        };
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
            Plan::WalkingDistance => {
                let heuristic = Box::new(WalkingDistance::new(goal));
                let bytes = heuristic.bytes();
                (Prepared::WalkingDistance(heuristic), bytes)
            }
            Plan::External(command) => (Prepared::External(store.external(command, goal)?), 0),
            Plan::Max(plans) => {
                // Parts may share pattern tables, so those are counted once, here.
                let (mut parts, mut bytes) = (Vec::new(), self.fetch_patterns(goal, store)?);
                for plan in plans {
                    let (part, own_bytes) = plan.prepare(goal, store)?;
                    bytes += own_bytes - plan.fetch_patterns(goal, store)?;
                    parts.push(part);
                }
                (Prepared::Max(parts), bytes)
            }
            Plan::Patterns(partitions) => {
                let bytes = self.fetch_patterns(goal, store)?;
                let set = PatternSet::new(partitions, goal, |pattern| store.table(pattern))?;
                (Prepared::Patterns(set), bytes)
            }
        })
    }

    /// Gets its pattern tables into the store, and returns their size.
    fn fetch_patterns(&self, goal: &Board, store: &Store) -> Result<u64, SolveError> {
        // The biggest first: a build takes three times a table's size.
        let mut patterns = self.patterns(goal);
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.tiles()));
        patterns.into_iter().map(|pattern| Ok(store.table(pattern)?.bytes())).sum()
    }
}

impl Prepared {
    /// Whether its reads miss the processor's caches, so that batches pay.
    pub fn reads_big_tables(&self) -> bool {
        matches!(self, Prepared::Patterns(_))
    }

    pub(super) fn dispatch<J: Job>(&self, setup: &Setup, job: J) -> J::Output {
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
            Prepared::WalkingDistance(heuristic) => job.run(setup.packed(), &**heuristic),
            Prepared::External(_) => job.run(setup.boxed(), &Combined(std::slice::from_ref(self))),
            Prepared::Max(parts) => job.run(setup.boxed(), &Combined(parts)),
            // The smaller a node, the faster the search, so the usual sizes have their own.
            Prepared::Patterns(set) => match (area <= Packed::MAX_CELLS, set.dimensions()) {
                (true, (..=2, ..=2)) => job.run(setup.packed(), &Lookup::<2, 2>::new(set)),
                (true, (..=2, ..=4)) => job.run(setup.packed(), &Lookup::<2, 4>::new(set)),
                (false, (..=2, ..=4)) => job.run(setup.bytes(), &Lookup::<2, 4>::new(set)),
                (_, (3.., _)) => job.run(setup.bytes(), &Lookup::<4, 4>::new(set)),
                _ => job.run(setup.bytes(), &Lookup::<2, { pattern::MAX_CELLS }>::new(set)),
            },
        }
    }
}
