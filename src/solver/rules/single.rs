//! The usual rules: a move slides one tile.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::definition::{Footprint, PreparedTier, Rates, Rules, TableSize};
use super::single_space::{Common, SingleSpace};
use crate::heuristics::pattern::{self, Chooser, Pattern};
use crate::heuristics::{
    DistanceTable, Grouping, HeuristicSpec, Manhattan, Needs, Prepared, Supplies,
};
use crate::puzzle::{Board, Metric, MoveAutomaton, Shape};
use crate::search::Instant;
use crate::solver::answer::SolveError;
use crate::solver::options::{Algorithm, Options};
use crate::solver::pruning::Pruning;
use crate::solver::weight::Weight;
use crate::tables::Store;

const RATES: Rates = Rates {
    nodes_per_second: 30_000_000,
    loaded_bytes_per_second: 2_000_000_000,
    built_bytes_per_second: 25_000_000,
    copies_while_building: 3,
    least_cost_in_nodes: 50_000,
    forecasts: true,
};
/// On over 16 cells, an entry has more moves and lies deeper.
const LARGE_BOARD_RATES: Rates = Rates { built_bytes_per_second: 15_000_000, ..RATES };
const NODES_PER_INDEX_ROW: u64 = 2;

pub(super) struct Single {
    common: Arc<Common>,
    /// By tier.
    specs: Vec<HeuristicSpec>,
    /// Worked out when they are first needed, which for a pool takes a tenth of a second.
    needs: Vec<OnceLock<Needs>>,
    prunings: Vec<Pruning>,
    exec_timeout: Duration,
}

impl Single {
    #[inline]
    pub fn new(goal: Board, options: &Options) -> Result<Single, SolveError> {
        let specs = heuristics(goal.shape(), options);
        let first = specs[0].needs(&goal).map_err(|fault| SolveError::Unsuitable {
            heuristic: fault.part.unwrap_or_else(|| specs[0].clone()),
            reason: fault.reason,
        })?;
        let later = specs[1..].iter().map(|_| OnceLock::new());
        Ok(Single {
            needs: [OnceLock::from(first)].into_iter().chain(later).collect(),
            prunings: specs.iter().map(|spec| pruning(goal.shape(), spec, options)).collect(),
            specs,
            common: Arc::new(Common::new(goal)),
            exec_timeout: options.exec_timeout,
        })
    }

    #[inline]
    fn needs(&self, tier: usize) -> &Needs {
        let needs = || self.specs[tier].needs(self.goal()).ok();
        self.needs[tier].get_or_init(|| needs().expect("`auto` has only tiers that suit the goal"))
    }
}

/// The heuristic of each tier.
fn heuristics(shape: Shape, options: &Options) -> Vec<HeuristicSpec> {
    use HeuristicSpec::{Auto, LinearConflict, Manhattan, Pdb, Zero};
    match (&options.heuristic, shape.area()) {
        _ if !options.algorithm.is_informed() => vec![Zero],
        (Auto, _) if options.textbook => vec![Manhattan],
        (Auto, _) if shape.is_line() => vec![LinearConflict],
        (Auto, ..=DistanceTable::MAX_CELLS) => vec![LinearConflict, HeuristicSpec::DistanceTable],
        (Auto, _) if (shape.rows(), shape.cols()) == (4, 4) => {
            vec![LinearConflict, Pdb(Grouping::SixSixThree), Pdb(Grouping::SevenEight)]
        }
        (Auto, ..=pattern::MAX_CELLS) => {
            let pools = Grouping::POOLS.into_iter().take(pools(shape, options));
            let groupings = [Grouping::Small, Grouping::Standard].into_iter().chain(pools);
            [LinearConflict].into_iter().chain(groupings.map(Pdb)).collect()
        }
        (Auto, _) => vec![LinearConflict],
        (named, _) => vec![named.clone()],
    }
}

/// How many of the pools `auto` may use. They serve only the optimal search by IDA*, and a pool
/// is of no use on a shape whose hardest boards take less time than it takes to build.
fn pools(shape: Shape, options: &Options) -> usize {
    let is_plain =
        options.algorithm_to_run() == Algorithm::IdaStar && options.weight == Weight::ONE;
    match shape.area() {
        _ if !is_plain || options.approximate => 0,
        ..=16 => 0,
        17..=19 => 1,
        20 => 2,
        _ => Grouping::POOLS.len(),
    }
}

/// The pruning that goes with a tier's heuristic.
pub(super) fn pruning(shape: Shape, spec: &HeuristicSpec, options: &Options) -> Pruning {
    let is_5x5 = (shape.rows(), shape.cols()) == (5, 5);
    let deep = match shape.area() {
        _ if shape.is_line() => Pruning::NO_UNDO,
        ..=DistanceTable::MAX_CELLS => Pruning::to_depth(8),
        ..=MoveAutomaton::MAX_CELLS => Pruning::to_depth(12),
        _ => Pruning::NO_UNDO,
    };
    match spec {
        _ if options.algorithm_to_run() != Algorithm::IdaStar => Pruning::NO_UNDO,
        _ if options.textbook => Pruning::TEXTBOOK,
        _ if options.is_uniform => deep,
        // Two more moves take a second or two to learn, and save a sixth of the nodes.
        HeuristicSpec::Pdb(Grouping::Standard) if is_5x5 => Pruning::to_depth(14),
        _ if is_5x5 && spec.pool_level().is_some() => Pruning::to_depth(14),
        HeuristicSpec::Pdb(_) => deep,
        // The other tiers of `auto` are for short searches, which no automaton would repay.
        _ if options.heuristic == HeuristicSpec::Auto => Pruning::NO_UNDO,
        _ => deep,
    }
}

impl Rules for Single {
    fn goal(&self) -> &Board {
        &self.common.puzzles.goal
    }

    fn metric(&self) -> Metric {
        Metric::Single
    }

    fn obvious_bound(&self, board: &Board) -> u32 {
        Manhattan::new(self.goal()).estimate(board)
    }

    fn stride(&self) -> u32 {
        self.metric().stride()
    }

    fn tiers(&self) -> &[HeuristicSpec] {
        &self.specs
    }

    #[inline]
    fn footprint(&self, tier: usize) -> Footprint {
        let Needs { patterns, unstored_bytes } = self.needs(tier);
        let size = |pattern: &Pattern| TableSize {
            name: pattern.name(),
            bytes: pattern.estimated_bytes(),
            index_nodes: NODES_PER_INDEX_ROW * pattern.placings(),
        };
        Footprint {
            tables: patterns.iter().map(size).collect(),
            unstored_bytes: *unstored_bytes,
            pruning: self.prunings[tier],
        }
    }

    fn rates(&self) -> &'static Rates {
        if self.goal().shape().area() > 16 { &LARGE_BOARD_RATES } else { &RATES }
    }

    #[inline]
    fn prepare(&self, tier: usize, store: &Store) -> Result<PreparedTier, SolveError> {
        let supplies = Supplies { goal: self.goal(), store, exec_timeout: self.exec_timeout };
        let started = Instant::now();
        let (heuristic, table_bytes) =
            Prepared::new(&self.specs[tier], self.needs(tier), &supplies)?;
        let load = |level| Chooser::load(self.goal().shape(), level, store);
        let chooser = self.specs[tier].pool_level().map(load).transpose()?;
        let table_time = started.elapsed();
        let moves = self.common.move_table(self.prunings[tier], store)?;
        let space = SingleSpace {
            common: self.common.clone(),
            heuristic: heuristic.into(),
            moves,
            chooser,
        };
        Ok(PreparedTier { searcher: space.into_searcher(), table_bytes, table_time })
    }

    fn unit_pruning(&self) -> Pruning {
        self.prunings[self.prunings.len() - 1]
    }
}
