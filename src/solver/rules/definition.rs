//! What the solver needs to know about a set of rules.

use std::time::Duration;

use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Metric, Move, Weights};
use crate::solver::answer::SolveError;
use crate::solver::options::{Algorithm, Options};
use crate::solver::pruning::Pruning;
use crate::solver::search::Searcher;
use crate::tables::Store;

/// What counts as a solution on one shape, and the heuristics that help to find one.
///
/// The heuristics come in *tiers*, numbered from 0. The first is ready at once, or is the one that
/// the user named. Each of the others is stronger than the one before, and has bigger tables.
pub(in crate::solver) trait Rules: Send + Sync {
    /// The solved board, or one of them.
    fn goal(&self) -> &Board;

    fn metric(&self) -> Metric;

    /// What each tile costs, unless every move costs 1.
    fn weights(&self) -> Option<&Weights> {
        None
    }

    /// What these steps cost, which is what an optimal solution has least of.
    fn cost(&self, board: &Board, steps: &[Move]) -> u64 {
        match self.weights() {
            Some(weights) => weights.total(board, steps),
            None => self.metric().length(steps) as u64,
        }
    }

    fn is_goal(&self, board: &Board) -> bool {
        board == self.goal()
    }

    fn is_solvable(&self, board: &Board) -> bool {
        board.can_reach(self.goal())
    }

    /// The costs of a board's solutions differ by multiples of this, and leave the same
    /// remainder as the blank's distance from its cell in the goal. If in doubt, it is 1.
    fn stride(&self) -> u32;

    /// A lower bound on the moves that takes no search, and trusts no heuristic of the user's.
    fn obvious_bound(&self, _: &Board) -> u32 {
        0
    }

    /// The search that the options stand for.
    fn algorithm(&self, options: &Options) -> Algorithm {
        options.algorithm_to_run()
    }

    /// The name of each tier's heuristic.
    fn tiers(&self) -> &[HeuristicSpec];

    /// The tables that a tier needs. This builds nothing.
    fn footprint(&self, tier: usize) -> Footprint;

    fn rates(&self) -> &'static Rates;

    /// Loads or builds a tier's tables.
    fn prepare(&self, tier: usize, store: &Store) -> Result<PreparedTier, SolveError>;

    /// The one pruning under which all work units are searched, whichever tier searches them.
    /// Each automaton drops other paths, so units that were pruned unalike leave gaps.
    fn unit_pruning(&self) -> Pruning {
        Pruning::NO_UNDO
    }
}

pub(in crate::solver) struct PreparedTier {
    pub searcher: Box<dyn Searcher>,
    pub table_bytes: u64,
    /// What the heuristic took to get ready, without the move pruning.
    pub table_time: Duration,
}

pub(in crate::solver) struct Footprint {
    /// In the order in which they are loaded.
    pub tables: Vec<TableSize>,
    /// Of a table that is made anew in every run, at about a byte for each node's time.
    pub unstored_bytes: u64,
    pub pruning: Pruning,
}

pub(in crate::solver) struct TableSize {
    pub name: String,
    pub bytes: u64,
    /// The nodes that could be searched while its index is made, whether it is cached or not.
    pub index_nodes: u64,
}

/// Rough speeds, from which follows what a tier costs.
pub(in crate::solver) struct Rates {
    pub nodes_per_second: u64,
    pub loaded_bytes_per_second: u64,
    pub built_bytes_per_second: u64,
    /// While a table is built, it takes this many times its size.
    pub copies_while_building: u64,
    /// No table is worth even a look at the cache before this many nodes.
    pub least_cost_in_nodes: u64,
    /// Whether work that is still to come counts as work done: IDA*'s next iteration, and the
    /// boards that are waiting.
    pub forecasts: bool,
}

impl Rates {
    pub fn time_for(&self, nodes: u64) -> Duration {
        Duration::from_secs_f64(nodes as f64 / self.nodes_per_second as f64)
    }
}
