//! Partial goals, identical tiles, and a cost for each tile.

use std::sync::{Arc, OnceLock};

use super::definition::{Footprint, PreparedTier, Rates, Rules, TableSize};
use super::single;
use super::single_space::Common;
use crate::heuristics::variant::{Pattern, Recipe, Size, TileDistances, VariantHeuristic, Views};
use crate::heuristics::{Explanation, Grouping, HeuristicSpec, Job, TileCost};
use crate::puzzle::{
    Board, Bytes, Layout, Metric, MoveTable, Packed, Slide, Target, TileCosts, Variant,
    VariantPuzzle, Weights,
};
use crate::search::{Instant, Lookahead};
use crate::solver::answer::SolveError;
use crate::solver::options::{Algorithm, Options};
use crate::solver::pruning::Pruning;
use crate::solver::search::{IdaTuning, Recorded, Search, Searcher, Space, record};
use crate::tables::Store;

const RATES: Rates = Rates {
    nodes_per_second: 15_000_000,
    loaded_bytes_per_second: 2_000_000_000,
    built_bytes_per_second: 10_000_000,
    copies_while_building: 2,
    least_cost_in_nodes: 10_000,
    forecasts: false,
};
const INDEX_PLACES_PER_NODE: u64 = 32;

pub(super) struct VariantRules {
    variant: Arc<Variant>,
    common: Arc<Common>,
    algorithm: Algorithm,
    /// By tier.
    specs: Vec<HeuristicSpec>,
    recipes: Vec<Recipe>,
    prunings: Vec<Pruning>,
    /// How far the tiles must go, whatever they cost.
    distances: OnceLock<TileDistances>,
}

impl VariantRules {
    pub fn new(target: Target, options: &Options) -> Result<VariantRules, SolveError> {
        let (shape, has_costs) = (target.shape(), options.costs != TileCosts::Unit);
        let common = Arc::new(Common::new(target.board().clone()));
        let weights = Weights::new(&options.costs, target.board())?;
        let variant = Arc::new(Variant::new(target, weights));
        let (specs, recipes): (Vec<_>, _) = tiers(&variant, options)?.into_iter().unzip();
        let pruning = |spec| match single::pruning(shape, spec, options) {
            Pruning::TEXTBOOK => Pruning::TEXTBOOK,
            // A sequence of moves may be cheaper than a shorter one that leads to the same board.
            _ if has_costs => Pruning::NO_UNDO,
            // These searches are too short to repay a deeper automaton.
            learned => learned.at_most(12),
        };
        // Without tables, IDA* would try each of the many ways to move tiles that do not matter.
        let needs_astar = options.algorithm == Algorithm::Auto
            && !options.textbook
            && shape.area() > Pattern::MAX_CELLS
            && !variant.target.is_one_board();
        Ok(VariantRules {
            algorithm: if needs_astar { Algorithm::AStar } else { options.algorithm_to_run() },
            prunings: specs.iter().map(pruning).collect(),
            distances: OnceLock::new(),
            variant,
            common,
            specs,
            recipes,
        })
    }

    fn searcher<S: Layout>(&self, tier: usize, store: &Store) -> Result<PreparedTier, SolveError> {
        let started = Instant::now();
        let (heuristic, table_bytes) =
            VariantHeuristic::<S>::new(&self.recipes[tier], &self.variant, store)?;
        let table_time = started.elapsed();
        let searcher: Box<dyn Searcher> = Box::new(VariantSpace {
            puzzle: VariantPuzzle::new(self.variant.clone()),
            heuristic,
            moves: self.common.move_table(self.prunings[tier], store)?,
            common: self.common.clone(),
            has_costs: self.weights().is_some(),
        });
        Ok(PreparedTier { searcher, table_bytes, table_time })
    }
}

/// The name and the recipe of each tier's heuristic.
fn tiers(variant: &Variant, options: &Options) -> Result<Vec<(HeuristicSpec, Recipe)>, SolveError> {
    use HeuristicSpec::{Auto, DistanceTable, Manhattan, Pdb, Zero};
    let tier = |spec: HeuristicSpec| recipe(variant, &spec).map(|recipe| (spec, recipe));
    let named = match &options.heuristic {
        _ if !options.algorithm.is_informed() => Zero,
        Auto if options.textbook || variant.target.shape().is_line() => Manhattan,
        Auto => {
            let last = tier(DistanceTable).or_else(|_| tier(Pdb(Grouping::Standard)));
            let small = tier(Pdb(Grouping::Small)).ok();
            let small = small.filter(|small| last.as_ref().is_ok_and(|last| last.1 != small.1));
            return Ok([tier(Manhattan).ok(), small, last.ok()].into_iter().flatten().collect());
        }
        named => named.clone(),
    };
    let unsuitable =
        |reason: &str| SolveError::Unsuitable { heuristic: named.clone(), reason: reason.into() };
    Ok(vec![tier(named.clone()).map_err(unsuitable)?])
}

fn recipe(variant: &Variant, spec: &HeuristicSpec) -> Result<Recipe, &'static str> {
    let tables = |size| {
        let reason = "its tables serve up to 64 cells, and must hold all the tiles that are alike";
        Views::of(variant, size).map(Recipe::Tables).ok_or(reason)
    };
    match spec {
        HeuristicSpec::Zero => Ok(Recipe::TileSum(TileCost::Zero)),
        HeuristicSpec::Misplaced => Ok(Recipe::TileSum(TileCost::Misplaced)),
        HeuristicSpec::Manhattan => Ok(Recipe::TileSum(TileCost::Manhattan)),
        HeuristicSpec::Pdb(Grouping::Small) => tables(Size::Small),
        HeuristicSpec::Pdb(Grouping::Standard) => tables(Size::Standard),
        HeuristicSpec::DistanceTable => Views::exact(variant, Size::Standard)
            .map(Recipe::Tables)
            .ok_or("this puzzle has too many boards for one table; use pdb"),
        _ => {
            Err("it does not serve partial goals, identical tiles or tile costs; those have auto, \
                  zero, misplaced, manhattan, pdb:small, pdb and distance-table")
        }
    }
}

impl Rules for VariantRules {
    fn goal(&self) -> &Board {
        self.variant.target.board()
    }

    fn metric(&self) -> Metric {
        Metric::Single
    }

    fn weights(&self) -> Option<&Weights> {
        Some(&self.variant.weights).filter(|weights| weights.costs != TileCosts::Unit)
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.variant.target.is_met_by(board)
    }

    fn is_solvable(&self, board: &Board) -> bool {
        self.variant.target.is_reachable_from(board)
    }

    fn stride(&self) -> u32 {
        let has_parity = self.weights().is_none() && self.variant.target.fixes_the_blank();
        if has_parity { self.metric().stride() } else { 1 }
    }

    fn obvious_bound(&self, board: &Board) -> u32 {
        let manhattan = || TileDistances::new(TileCost::Manhattan, &self.variant);
        self.distances.get_or_init(manhattan).all_moves(board)
    }

    fn algorithm(&self, _: &Options) -> Algorithm {
        self.algorithm
    }

    fn tiers(&self) -> &[HeuristicSpec] {
        &self.specs
    }

    fn footprint(&self, tier: usize) -> Footprint {
        let size = |one: &Pattern| TableSize {
            name: one.name(),
            bytes: one.bytes(),
            index_nodes: one.index_size() / INDEX_PLACES_PER_NODE,
        };
        let tables = match &self.recipes[tier] {
            Recipe::TileSum(_) => Vec::new(),
            Recipe::Tables(views) => views.patterns().into_iter().map(size).collect(),
        };
        Footprint { tables, unstored_bytes: 0, pruning: self.prunings[tier] }
    }

    fn rates(&self) -> &'static Rates {
        &RATES
    }

    #[inline]
    fn prepare(&self, tier: usize, store: &Store) -> Result<PreparedTier, SolveError> {
        match self.goal().shape().area() {
            ..=Packed::MAX_CELLS => self.searcher::<Packed>(tier, store),
            ..=Bytes::MAX_CELLS => self.searcher::<Bytes>(tier, store),
            _ => self.searcher::<Board>(tier, store),
        }
    }
}

struct VariantSpace<S: Layout> {
    puzzle: VariantPuzzle<S>,
    heuristic: VariantHeuristic<S>,
    moves: Arc<MoveTable>,
    common: Arc<Common>,
    has_costs: bool,
}

impl<S: Layout> Space for VariantSpace<S> {
    type Action = Slide;
    type Cost = u64;

    fn dispatch<J: Job<Slide, u64>>(&self, job: J) -> J::Output {
        job.run(&self.puzzle, &self.heuristic)
    }

    fn actions(&self) -> &Arc<MoveTable> {
        &self.moves
    }

    fn actions_under(&self, pruning: Pruning, store: &Store) -> Result<Arc<MoveTable>, SolveError> {
        self.common.move_table(pruning, store)
    }

    fn tuning(&self) -> IdaTuning<u64> {
        IdaTuning {
            is_batched: matches!(self.heuristic, VariantHeuristic::Tables(..)),
            lookahead: |bound, _| Lookahead { far: bound, near: 0 },
            stays_below_ceiling: true,
            has_many_bounds: self.has_costs,
        }
    }

    fn record(&self, search: Search<'_, '_>) -> Result<Vec<Recorded>, SolveError> {
        record(self, &self.puzzle.with_boards(), search)
    }

    fn explain(&self, board: &Board) -> Result<Explanation, SolveError> {
        self.heuristic.explain(&self.puzzle, board).map_err(SolveError::Heuristic)
    }
}
