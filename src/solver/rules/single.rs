//! The usual rules: a move slides one tile.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::definition::{Footprint, PreparedTier, Rates, Rules, TableSize};
use crate::heuristics::pattern::{self, Pattern};
use crate::heuristics::{
    DistanceTable, Grouping, HeuristicSpec, Job, Needs, Prepared, Puzzles, Supplies, TileCost,
    TileSum,
};
use crate::puzzle::{Automaton, Board, Metric, MoveTable, Shape, Slide};
use crate::search::{Lookahead, locked};
use crate::solver::answer::SolveError;
use crate::solver::options::{Algorithm, Options};
use crate::solver::pruning::Pruning;
use crate::solver::search::{IdaTuning, Space};
use crate::tables::Store;

const RATES: Rates = Rates {
    nodes_per_second: 30_000_000,
    loaded_bytes_per_second: 2_000_000_000,
    built_bytes_per_second: 25_000_000,
    copies_while_building: 3,
    least_cost_in_nodes: 50_000,
    forecasts: true,
};
const NODES_PER_INDEX_ROW: u64 = 2;

pub(super) struct Single {
    common: Arc<Common>,
    /// By tier.
    specs: Vec<HeuristicSpec>,
    needs: Vec<Needs>,
    prunings: Vec<Pruning>,
    exec_timeout: Duration,
}

/// What all the tiers share.
struct Common {
    puzzles: Puzzles,
    move_tables: Mutex<FxHashMap<Pruning, Arc<MoveTable>>>,
}

impl Single {
    #[inline]
    pub fn new(goal: Board, options: &Options) -> Result<Single, SolveError> {
        let specs = heuristics(goal.shape(), options);
        let needs = specs.iter().map(|spec| {
            spec.needs(&goal).map_err(|fault| SolveError::Unsuitable {
                heuristic: fault.part.unwrap_or_else(|| spec.clone()),
                reason: fault.reason,
            })
        });
        Ok(Single {
            needs: needs.collect::<Result<_, _>>()?,
            prunings: specs.iter().map(|spec| pruning(goal.shape(), spec, options)).collect(),
            specs,
            common: Arc::new(Common { puzzles: Puzzles::new(goal), move_tables: Mutex::default() }),
            exec_timeout: options.exec_timeout,
        })
    }
}

/// The heuristic of each tier.
fn heuristics(shape: Shape, options: &Options) -> Vec<HeuristicSpec> {
    use HeuristicSpec::{Auto, LinearConflict, Manhattan, Pdb, Zero};
    match (&options.heuristic, shape.area()) {
        _ if options.algorithm == Algorithm::Bfs => vec![Zero],
        (Auto, _) if options.textbook => vec![Manhattan],
        (Auto, _) if shape.is_line() => vec![LinearConflict],
        (Auto, ..=DistanceTable::MAX_CELLS) => vec![LinearConflict, HeuristicSpec::DistanceTable],
        (Auto, _) if (shape.rows(), shape.cols()) == (4, 4) => {
            vec![LinearConflict, Pdb(Grouping::SixSixThree), Pdb(Grouping::SevenEight)]
        }
        (Auto, ..=pattern::MAX_CELLS) => {
            vec![LinearConflict, Pdb(Grouping::Small), Pdb(Grouping::Standard)]
        }
        (Auto, _) => vec![LinearConflict],
        (named, _) => vec![named.clone()],
    }
}

/// The pruning that goes with a tier's heuristic.
fn pruning(shape: Shape, spec: &HeuristicSpec, options: &Options) -> Pruning {
    let is_5x5 = (shape.rows(), shape.cols()) == (5, 5);
    let deep = match shape.area() {
        _ if shape.is_line() => Pruning::NO_UNDO,
        ..=DistanceTable::MAX_CELLS => Pruning::to_depth(8),
        ..=Automaton::MAX_CELLS => Pruning::to_depth(12),
        _ => Pruning::NO_UNDO,
    };
    match spec {
        _ if options.algorithm_to_run() != Algorithm::IdaStar => Pruning::NO_UNDO,
        _ if options.textbook => Pruning::TEXTBOOK,
        _ if options.is_uniform => deep,
        // Two more moves take a second or two to learn, and save a sixth of the nodes.
        HeuristicSpec::Pdb(Grouping::Standard) if is_5x5 => Pruning::to_depth(14),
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
        TileSum::new(TileCost::Manhattan, self.goal()).total(board)
    }

    fn is_solvable(&self, board: &Board) -> bool {
        board.can_reach(self.goal())
    }

    fn stride(&self) -> u32 {
        self.metric().stride()
    }

    fn tiers(&self) -> &[HeuristicSpec] {
        &self.specs
    }

    fn footprint(&self, tier: usize) -> Footprint {
        let Needs { patterns, unstored_bytes } = &self.needs[tier];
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
        &RATES
    }

    #[inline]
    fn prepare(&self, tier: usize, store: &Store) -> Result<PreparedTier, SolveError> {
        let supplies = Supplies { goal: self.goal(), store, exec_timeout: self.exec_timeout };
        let started = Instant::now();
        let (heuristic, table_bytes) =
            Prepared::new(&self.specs[tier], &self.needs[tier], &supplies)?;
        let table_time = started.elapsed();
        let moves = self.common.move_table(self.prunings[tier], store)?;
        let searcher = Box::new(SingleSpace { common: self.common.clone(), heuristic, moves });
        Ok(PreparedTier { searcher, table_bytes, table_time })
    }

    fn unit_pruning(&self) -> Pruning {
        self.prunings[self.prunings.len() - 1]
    }
}

impl Common {
    fn move_table(&self, pruning: Pruning, store: &Store) -> Result<Arc<MoveTable>, SolveError> {
        let mut tables = locked(&self.move_tables);
        if let Some(table) = tables.get(&pruning) {
            return Ok(table.clone());
        }
        let table = pruning.move_table(self.puzzles.goal.shape(), store)?;
        Ok(tables.entry(pruning).or_insert(Arc::new(table)).clone())
    }
}

struct SingleSpace {
    common: Arc<Common>,
    heuristic: Prepared,
    moves: Arc<MoveTable>,
}

impl Space for SingleSpace {
    type Action = Slide;

    fn dispatch<J: Job<Slide>>(&self, job: J) -> J::Output {
        self.heuristic.dispatch(&self.common.puzzles, job)
    }

    fn actions(&self) -> &Arc<MoveTable> {
        &self.moves
    }

    fn actions_under(&self, pruning: Pruning, store: &Store) -> Result<Arc<MoveTable>, SolveError> {
        self.common.move_table(pruning, store)
    }

    fn tuning(&self) -> IdaTuning {
        let is_batched = self.heuristic.reads_big_tables();
        IdaTuning { is_batched, lookahead, stays_below_ceiling: true }
    }
}

/// Most of a tree's nodes lie at a depth that grows with the logarithm of its size. Letting only
/// those a little deeper look ahead adds about a fifth to an iteration, on seeded boards.
fn lookahead(bound: u32, last_work: u64) -> Lookahead<u32> {
    let depth = 5 + 3 * last_work.max(1).ilog2() / 2;
    Lookahead { far: bound + Metric::Single.stride(), near: bound.saturating_sub(depth) }
}
