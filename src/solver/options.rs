//! What a solver is asked to do.

use std::{fmt, sync::Arc, time::Duration};

use super::weight::Weight;
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Goal, Metric, TileCosts};
use crate::search::{Limits, OpenList};
use crate::tables::{Cache, Event, Observer, Resources};

/// Which search to run, or which one ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest: IDA*, or A* under a weight of 2 or more.
    #[default]
    Auto,
    /// A*. It expands no board twice, but must remember them all.
    AStar,
    /// IDA*, with move pruning. It needs next to no memory.
    IdaStar,
    /// Breadth-first search, which uses no heuristic.
    Bfs,
    /// Beam search and its helpers, which only [`Options::approximate`] runs.
    Beam,
    /// Greedy best-first search. It is quick, and its solution is seldom optimal.
    Greedy,
    /// Depth-first search, which uses no heuristic. Its solution may pass half of all boards.
    Dfs,
    /// Iterative deepening, which uses no heuristic.
    Iddfs,
    /// Breadth-first search from both the board and the goal.
    Bidirectional,
}

impl Algorithm {
    /// The main algorithms. Each gives an optimal solution.
    pub const ALL: &[Algorithm] =
        &[Algorithm::Auto, Algorithm::AStar, Algorithm::IdaStar, Algorithm::Bfs];

    /// Every algorithm that can be chosen; for fbound's own front ends.
    #[doc(hidden)]
    pub const CHOICES: &[Algorithm] = {
        use Algorithm::*;
        &[Auto, AStar, IdaStar, Bfs, Greedy, Dfs, Iddfs, Bidirectional]
    };

    /// Whether a heuristic guides it.
    pub fn is_informed(self) -> bool {
        use Algorithm::*;
        !matches!(self, Bfs | Dfs | Iddfs | Bidirectional)
    }

    /// Whether it always finds an optimal solution, given an admissible heuristic and no weight.
    pub fn is_optimal(self) -> bool {
        !matches!(self, Algorithm::Greedy | Algorithm::Dfs | Algorithm::Beam)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Auto => "auto",
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
            Algorithm::Bfs => "bfs",
            Algorithm::Beam => "beam",
            Algorithm::Greedy => "greedy",
            Algorithm::Dfs => "dfs",
            Algorithm::Iddfs => "iddfs",
            Algorithm::Bidirectional => "bidirectional",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a [`Solver`](super::Solver) works. The defaults are those of `fbound solve`.
#[derive(Clone)]
#[must_use]
pub struct Options {
    pub(crate) goal: Goal,
    pub(crate) metric: Metric,
    pub(crate) costs: TileCosts,
    pub(crate) weight: Weight,
    pub(crate) approximate: bool,
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: HeuristicSpec,
    pub(crate) open_list: OpenList,
    pub(crate) textbook: bool,
    /// Every heuristic gets the same pruning and order, on one thread, so that node counts compare.
    pub(crate) is_uniform: bool,
    pub(crate) exec_timeout: Duration,
    pub(crate) threads: usize,
    pub(crate) limits: Limits,
    pub(crate) cache: Cache,
    pub(crate) build_limit: u64,
    pub(crate) observer: Arc<Observer>,
}

impl Default for Options {
    fn default() -> Options {
        Options::new()
    }
}

impl Options {
    /// The blank last, everything on `auto`, all cores, and the user's cache folder.
    pub fn new() -> Options {
        Options {
            goal: Goal::default(),
            metric: Metric::default(),
            costs: TileCosts::default(),
            weight: Weight::ONE,
            approximate: false,
            algorithm: Algorithm::default(),
            heuristic: HeuristicSpec::default(),
            open_list: OpenList::default(),
            textbook: false,
            is_uniform: false,
            exec_timeout: Duration::from_secs(10),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            limits: Limits::new(),
            cache: Cache::default(),
            build_limit: u64::MAX,
            observer: Arc::new(|_| ()),
        }
    }

    /// The arrangement to reach.
    pub fn goal(self, goal: Goal) -> Options {
        Options { goal, ..self }
    }

    /// What counts as one move. [`Metric::Multi`] serves boards of up to 16 cells, and chooses its
    /// own heuristic.
    pub fn metric(self, metric: Metric) -> Options {
        Options { metric, ..self }
    }

    /// What it costs to slide each tile. An optimal solution is then a cheapest one.
    pub fn costs(self, costs: TileCosts) -> Options {
        Options { costs, ..self }
    }

    /// Multiplies the heuristic by `weight`: the search is faster, and its solution at most that
    /// many times as long as the optimum. It is rounded down to thousandths, from 1 to 1,000.
    pub fn weight(self, weight: f64) -> Options {
        Options { weight: Weight::new(weight), ..self }
    }

    /// Finds some solution at once, and shortens it until the time limit; by default, a second.
    /// It chooses its own algorithm and heuristic.
    pub fn approximate(self, approximate: bool) -> Options {
        Options { approximate, ..self }
    }

    /// The search to run.
    pub fn algorithm(self, algorithm: Algorithm) -> Options {
        Options { algorithm, ..self }
    }

    /// The heuristic that guides it. An [uninformed](Algorithm::is_informed) search has no use for one.
    pub fn heuristic(self, heuristic: HeuristicSpec) -> Options {
        Options { heuristic, ..self }
    }

    /// The open list of A* and of greedy search. It has no effect on the others.
    pub fn open_list(self, open_list: OpenList) -> Options {
        Options { open_list, ..self }
    }

    /// Runs IDA* as Korf did in 1985: on one thread a board, depth first, trying up, left, right
    /// and down, and pruning only the move that undoes the last. `auto` then means Manhattan,
    /// which is all that this changes for A*.
    pub fn textbook(self, textbook: bool) -> Options {
        Options { textbook, ..self }
    }

    /// How long an `exec:` heuristic may take over one answer; by default, 10 seconds.
    pub fn exec_timeout(self, exec_timeout: Duration) -> Options {
        Options { exec_timeout, ..self }
    }

    /// The most threads at work at once, from 1 to 4,096. Under a tight `ulimit` there are fewer.
    /// Under `ulimit -v`, a solver also has the process's threads share glibc's heaps.
    pub fn threads(self, threads: usize) -> Options {
        Options { threads: threads.clamp(1, 4096), ..self }
    }

    /// Time and nodes are limited for each board, and do not count building or loading tables;
    /// but `auto` keeps the wait for tables from taking a board much past its time limit.
    /// Memory is limited for all tables and searches together; by default, to half the machine's.
    pub fn limits(self, limits: Limits) -> Options {
        Options { limits, ..self }
    }

    /// Where tables are kept.
    pub fn cache(self, cache: Cache) -> Options {
        Options { cache, ..self }
    }

    /// Keeps `auto` from building more than this many bytes of pattern tables for one heuristic.
    /// Tables in the cache are used whatever their size.
    pub fn build_limit(self, bytes: u64) -> Options {
        Options { build_limit: bytes, ..self }
    }

    /// Tells `observer` when a table is built, or found damaged.
    pub fn on_table_event(self, observer: impl Fn(&Event<'_>) + Send + Sync + 'static) -> Options {
        Options { observer: Arc::new(observer), ..self }
    }

    /// The threads and the memory, as far as the system allows them.
    pub(crate) fn resources(&self) -> Resources {
        Resources::granted(self.threads, self.limits.memory)
    }

    /// The fastest optimal search for the same puzzle, within the same limits.
    pub(crate) fn exact(&self) -> Options {
        let plain = self.clone().weight(1.0).approximate(false).textbook(false);
        plain.algorithm(Algorithm::Auto).heuristic(HeuristicSpec::Auto)
    }

    /// Whether the tiles have costs, or the goal may be partial or have identical tiles.
    #[doc(hidden)]
    pub fn is_variant(&self) -> bool {
        self.costs != TileCosts::Unit || self.goal.is_loose()
    }

    /// The search that the algorithm stands for.
    pub(crate) fn algorithm_to_run(&self) -> Algorithm {
        match self.algorithm {
            // Under a heavy weight IDA* wanders, and A* finds far shorter solutions.
            Algorithm::Auto if self.weight.factor() >= 2.0 && !self.textbook => Algorithm::AStar,
            Algorithm::Auto => Algorithm::IdaStar,
            chosen => chosen,
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("goal", &self.goal)
            .field("algorithm", &self.algorithm)
            .field("heuristic", &self.heuristic)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
