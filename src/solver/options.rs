//! What a solver is asked to do.

use std::{fmt, sync::Arc, time::Duration};

use crate::heuristics::HeuristicSpec;
use crate::puzzle::Goal;
use crate::search::{Limits, OpenList};
use crate::tables::{Cache, Event, Observer};

/// Which search to run. Each gives an optimal solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest, which is IDA*.
    #[default]
    Auto,
    /// A*. It expands no board twice, but must remember them all.
    AStar,
    /// IDA*, with move pruning. It needs next to no memory.
    IdaStar,
    /// Breadth-first search, which uses no heuristic.
    Bfs,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Algorithm] =
        &[Algorithm::Auto, Algorithm::AStar, Algorithm::IdaStar, Algorithm::Bfs];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Auto => "auto",
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
            Algorithm::Bfs => "bfs",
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

    /// The search to run.
    pub fn algorithm(self, algorithm: Algorithm) -> Options {
        Options { algorithm, ..self }
    }

    /// The heuristic that guides it.
    pub fn heuristic(self, heuristic: HeuristicSpec) -> Options {
        Options { heuristic, ..self }
    }

    /// A*'s open list.
    pub fn open_list(self, open_list: OpenList) -> Options {
        Options { open_list, ..self }
    }

    /// Runs IDA* as Korf did in 1985: on one thread a board, depth first, trying up, left, right
    /// and down, and pruning only the move that undoes the last. `auto` then means Manhattan.
    pub fn textbook(self, textbook: bool) -> Options {
        Options { textbook, ..self }
    }

    /// How long an `exec:` heuristic may take over one answer; by default, 10 seconds.
    pub fn exec_timeout(self, exec_timeout: Duration) -> Options {
        Options { exec_timeout, ..self }
    }

    /// The most threads at work at once, from 1 to 4,096.
    pub fn threads(self, threads: usize) -> Options {
        Options { threads: threads.clamp(1, 4096), ..self }
    }

    /// Time and nodes are limited for each board, and do not count building or loading tables.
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

    pub(crate) fn algorithm_to_run(&self) -> Algorithm {
        match self.algorithm {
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
