//! Solves boards: picks the algorithm, the heuristic and the tables, and runs them.
//!
//! ```
//! use fbound::puzzle::Board;
//! use fbound::solver::{Options, Solver};
//!
//! let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
//! let answer = Solver::new(Options::new()).solve(&board)?;
//! assert_eq!(answer.moves().unwrap().len(), 31);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod approximate;
mod attempt;
mod batch;
#[doc(hidden)]
pub mod checkpoint;
mod climb;
mod combined;
mod hint;
mod inspect;
mod listing;
mod multi;
mod offer;
mod options;
mod prepared;
mod setup;
mod store;
mod tiers;
#[doc(hidden)]
pub mod units;
mod weighted;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock};

use rustc_hash::FxHashMap;

pub use answer::{Answer, Ready, SolveError, Status, Trace};
pub use hint::Hint;
pub use options::{Algorithm, Options};

use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Metric, Move, Shape};
use crate::search::{Cores, Limits, Statistics, locked};
use setup::Setup;
use store::Store;

/// Solves boards of any shape: optimally, unless its options ask for less. It keeps its tables
/// between boards, so make one and use it for all of them, from as many threads as you like.
pub struct Solver {
    options: Options,
    setups: Arc<Mutex<FxHashMap<Shape, Arc<Setup>>>>,
    store: Arc<Store>,
    multi: Arc<multi::Tables>,
    cores: Cores,
    /// The bytes that all running searches hold.
    memory_pool: Arc<AtomicUsize>,
    /// Held by every search, and exclusively by one that needs all of the memory.
    turn: Arc<RwLock<()>>,
    waiting: AtomicU64,
}

type Tracer<'a, 'b> = Option<&'a mut (dyn FnMut(Trace<'_>) + 'b)>;

/// What one call asks beyond the options.
#[derive(Default)]
struct Request<'a, 'b> {
    /// Earlier work that counts against the same limits.
    spent: Statistics,
    /// No solution is shorter than this, and the search may stop once it has proven them all longer.
    only_length: Option<u32>,
    tracer: Tracer<'a, 'b>,
}

impl Solver {
    /// A solver with these options. No table is built or loaded until a board needs it.
    pub fn new(options: Options) -> Solver {
        Solver {
            setups: Arc::default(),
            store: Arc::new(Store::new(&options)),
            multi: Arc::default(),
            cores: Cores::new(options.threads),
            memory_pool: Arc::default(),
            turn: Arc::default(),
            waiting: AtomicU64::new(0),
            options,
        }
    }

    /// Solves one board. The moves were replayed on it before they are returned.
    pub fn solve(&self, board: &Board) -> Result<Answer, SolveError> {
        self.answer(board, Request::default())
    }

    /// As [`solve`](Solver::solve), telling `watch` of each A* expansion or IDA* iteration.
    pub fn trace(
        &self,
        board: &Board,
        mut watch: impl FnMut(Trace<'_>),
    ) -> Result<Answer, SolveError> {
        self.options.require_plain_search("a trace")?;
        self.answer(board, Request { tracer: Some(&mut watch), ..Request::default() })
    }

    /// Builds or loads every table that boards of this shape may use.
    /// Under `auto` those are the strongest that fit, and all later boards start with them.
    pub fn prepare(&self, shape: Shape) -> Result<Ready, SolveError> {
        let setup = self.setup(shape)?;
        if self.options.metric == Metric::Multi {
            return self.prepare_multi(&setup);
        }
        let tier = setup.tiers.climb_all(&self.store, &setup.goal)?;
        Ok(Ready { heuristic: tier.spec.clone(), table_bytes: tier.table_bytes })
    }

    /// Says that about this many more boards are to come, so that `auto` loads the tables that it
    /// has in the cache sooner.
    #[doc(hidden)]
    pub fn expect_boards(&self, count: u64) {
        self.waiting.store(count, Relaxed);
    }

    /// A solver of one thread, with this one's tables and other limits.
    fn with_limits(&self, limits: Limits) -> Solver {
        Solver {
            options: self.options.clone().limits(limits),
            setups: self.setups.clone(),
            store: self.store.clone(),
            multi: self.multi.clone(),
            cores: Cores::new(1),
            memory_pool: self.memory_pool.clone(),
            turn: self.turn.clone(),
            waiting: AtomicU64::new(0),
        }
    }

    fn setup(&self, shape: Shape) -> Result<Arc<Setup>, SolveError> {
        /// Input of ever new shapes must not fill the memory.
        const MAX_SETUPS: usize = 64;
        let mut setups = locked(&self.setups);
        if let Some(setup) = setups.get(&shape) {
            return Ok(setup.clone());
        }
        if setups.len() >= MAX_SETUPS {
            setups.retain(|shape, _| shape.area() <= crate::heuristics::pattern::MAX_CELLS);
        }
        self.options.check()?;
        let setup = Arc::new(Setup::new(shape, &self.options)?);
        setups.insert(shape, setup.clone());
        Ok(setup)
    }

    fn answer(&self, board: &Board, request: Request<'_, '_>) -> Result<Answer, SolveError> {
        let setup = self.setup(board.shape())?;
        let Options { metric, approximate, .. } = self.options;
        let answer = if !board.can_reach(&setup.goal) {
            let heuristic = match metric {
                Metric::Multi => HeuristicSpec::Zero,
                Metric::Single => setup.tiers.first_spec(),
            };
            Answer::unsearched(self.options.algorithm_to_run(), heuristic)
        } else if approximate {
            self.solve_approximately(board, &setup)?
        } else if metric == Metric::Multi {
            self.solve_multi(board, &setup, request)?
        } else {
            self.solve_by_tiers(board, &setup, request)?
        };
        Ok(Answer { metric, ..answer })
    }

    /// What is left of the user's limits after this much work on a board.
    fn limits_after(&self, spent: &Statistics) -> Limits {
        let limits = &self.options.limits;
        Limits {
            time: limits.time.map(|time| time.saturating_sub(spent.elapsed)),
            nodes: limits.nodes.map(|nodes| nodes.saturating_sub(spent.generated)),
            memory: Some(self.store.memory_left()),
            memory_pool: Some(self.memory_pool.clone()),
            ..limits.clone()
        }
    }
}

/// No fault in a search or a table can put out moves that do not solve the board.
fn replayed(board: &Board, moves: Vec<Move>, goal: &Board) -> Result<Vec<Move>, SolveError> {
    match board.after(&moves) {
        Ok(end) if end == *goal => Ok(moves),
        _ => Err(SolveError::WrongSolution),
    }
}
