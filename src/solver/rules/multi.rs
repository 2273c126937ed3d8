//! The multi-tile metric: a move slides any number of the tiles in the blank's row or column.

use std::sync::Arc;

use super::definition::{Footprint, PreparedTier, Rates, Rules, TableSize};
use crate::heuristics::multi::{self, Group, Lookup, Pattern, Table};
use crate::heuristics::{Grouping, HeuristicSpec, Job};
use crate::puzzle::multi::{MultiPuzzle, Shift};
use crate::puzzle::{Board, Metric};
use crate::search::{ActionTable, Instant, Lookahead};
use crate::solver::answer::SolveError;
use crate::solver::options::Options;
use crate::solver::pruning::Pruning;
use crate::solver::search::{IdaTuning, Space};
use crate::tables::Store;

const RATES: Rates = Rates {
    nodes_per_second: 12_500_000,
    loaded_bytes_per_second: 2_000_000_000,
    built_bytes_per_second: 37_500_000,
    copies_while_building: 1,
    least_cost_in_nodes: 10_000,
    forecasts: false,
};
/// Tables of fewer tiles than this are ready hardly any sooner.
const FEWEST_TILES: usize = 4;

pub(super) struct Multi {
    goal: Board,
    /// By tier: how many tiles each table follows. The first tier has no tables.
    tiles: Vec<usize>,
    specs: Vec<HeuristicSpec>,
}

impl Multi {
    pub fn new(goal: Board, options: &Options) -> Multi {
        let shape = goal.shape();
        let most = if options.algorithm.is_informed() { multi::most_tiles(shape) } else { 0 };
        let tiles = Vec::from_iter([0].into_iter().chain(FEWEST_TILES.min(most).max(1)..=most));
        let spec = |&tiles: &usize| match tiles {
            0 => HeuristicSpec::Zero,
            _ if multi::is_exact(shape, tiles) => HeuristicSpec::DistanceTable,
            _ if tiles == most => HeuristicSpec::Pdb(Grouping::Standard),
            _ => HeuristicSpec::Pdb(Grouping::Small),
        };
        Multi { specs: tiles.iter().map(spec).collect(), tiles, goal }
    }

    #[inline]
    fn groups(&self, tier: usize) -> Vec<Group> {
        if tier == 0 { Vec::new() } else { multi::groups(&self.goal, self.tiles[tier]) }
    }
}

impl Rules for Multi {
    fn goal(&self) -> &Board {
        &self.goal
    }

    fn metric(&self) -> Metric {
        Metric::Multi
    }

    fn stride(&self) -> u32 {
        self.metric().stride()
    }

    fn tiers(&self) -> &[HeuristicSpec] {
        &self.specs
    }

    #[inline]
    fn footprint(&self, tier: usize) -> Footprint {
        let mut patterns = Vec::from_iter(self.groups(tier).iter().map(|group| group.pattern));
        patterns.sort();
        patterns.dedup();
        let size =
            |one: Pattern| TableSize { name: one.name(), bytes: one.bytes(), index_nodes: 0 };
        Footprint {
            tables: patterns.into_iter().map(size).collect(),
            unstored_bytes: 0,
            pruning: Pruning::NO_UNDO,
        }
    }

    fn rates(&self) -> &'static Rates {
        &RATES
    }

    #[inline]
    fn prepare(&self, tier: usize, store: &Store) -> Result<PreparedTier, SolveError> {
        // Not in `new`, so that a board too big for this metric can still be reported unsolvable.
        MultiPuzzle::check(self.goal.shape()).map_err(SolveError::Unsupported)?;
        let (started, mut tables) = (Instant::now(), Vec::new());
        for group in self.groups(tier) {
            tables.push((group, Table::load(group.pattern, store)?));
        }
        let lookup = Lookup::new(&self.goal, tables);
        let space = MultiSpace {
            actions: Arc::new(lookup.puzzle().action_table()),
            is_batched: matches!(self.specs[tier], HeuristicSpec::Pdb(_)),
            lookup,
        };
        let table_bytes = self.footprint(tier).tables.iter().map(|table| table.bytes).sum();
        Ok(PreparedTier { searcher: Box::new(space), table_bytes, table_time: started.elapsed() })
    }
}

struct MultiSpace {
    lookup: Lookup,
    actions: Arc<ActionTable<Shift>>,
    is_batched: bool,
}

impl Space for MultiSpace {
    type Action = Shift;
    type Cost = u32;

    fn dispatch<J: Job<Shift>>(&self, job: J) -> J::Output {
        job.run(self.lookup.puzzle(), &self.lookup)
    }

    fn actions(&self) -> &Arc<ActionTable<Shift>> {
        &self.actions
    }

    fn tuning(&self) -> IdaTuning {
        // On seeded 4x4 boards, this saves over a quarter of the nodes.
        let lookahead = |bound, _| Lookahead { far: bound + 1, near: bound * 3 / 5 };
        IdaTuning {
            is_batched: self.is_batched,
            lookahead,
            stays_below_ceiling: false,
            has_many_bounds: false,
        }
    }
}
