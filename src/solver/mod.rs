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
mod attempt;
mod batch;
mod combined;
mod inspect;
mod listing;
mod options;
mod prepared;
mod setup;
mod store;
mod tiers;

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use rustc_hash::FxHashMap;

pub use answer::{Answer, Ready, SolveError, Status, Trace};
pub use options::{Algorithm, Options};

use crate::heuristics::{TileCost, TileSum};
use crate::puzzle::{Board, Move, Shape};
use crate::search::{Cores, Limits, Outcome, Statistics, Stop};
use attempt::Attempt;
use setup::Setup;
use store::Store;

/// Solves boards of any shape, optimally. It keeps its tables between boards, so make one and use
/// it for all of them, from as many threads as you like.
pub struct Solver {
    options: Options,
    setups: Mutex<FxHashMap<Shape, Arc<Setup>>>,
    store: Store,
    cores: Cores,
    /// The bytes that all running searches hold.
    memory_pool: Arc<AtomicUsize>,
    /// Held by every search, and exclusively by one that needs all of the memory.
    turn: RwLock<()>,
}

type Tracer<'a, 'b> = Option<&'a mut (dyn FnMut(Trace<'_>) + 'b)>;

impl Solver {
    /// A solver with these options. No table is built or loaded until a board needs it.
    pub fn new(options: Options) -> Solver {
        Solver {
            setups: Mutex::default(),
            store: Store::new(&options),
            cores: Cores::new(options.threads),
            memory_pool: Arc::default(),
            turn: RwLock::default(),
            options,
        }
    }

    /// Solves one board. The moves were replayed on it before they are returned.
    pub fn solve(&self, board: &Board) -> Result<Answer, SolveError> {
        self.solve_traced(board, None)
    }

    /// As [`solve`](Solver::solve), telling `watch` of each A* expansion or IDA* iteration.
    pub fn trace(
        &self,
        board: &Board,
        mut watch: impl FnMut(Trace<'_>),
    ) -> Result<Answer, SolveError> {
        self.solve_traced(board, Some(&mut watch))
    }

    /// Builds or loads every table that boards of this shape may use.
    /// Under `auto` those are the strongest that fit, and all later boards start with them.
    pub fn prepare(&self, shape: Shape) -> Result<Ready, SolveError> {
        let setup = self.setup(shape)?;
        let tier = setup.tiers.climb_all(&self.store, &setup.goal)?;
        Ok(Ready { heuristic: tier.spec.clone(), table_bytes: tier.table_bytes })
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
        let setup = Arc::new(Setup::new(shape, &self.options)?);
        setups.insert(shape, setup.clone());
        Ok(setup)
    }

    fn solve_traced(
        &self,
        board: &Board,
        mut tracer: Tracer<'_, '_>,
    ) -> Result<Answer, SolveError> {
        let setup = self.setup(board.shape())?;
        let mut answer =
            Answer::unsearched(self.options.algorithm_to_run(), setup.tiers.first_spec());
        if !board.can_reach(&setup.goal) {
            return Ok(answer);
        }
        let _core = self.cores.occupy();
        let (mut is_alone, mut foreseen) = (false, 0);
        answer.status = loop {
            let (tier, patience) = match setup.tiers.choose(&self.store, &setup.goal, foreseen) {
                Err(SolveError::Cancelled) => break Status::Stopped(Stop::Cancelled),
                chosen => chosen?,
            };
            answer.heuristic = tier.spec.clone();
            let limits = self.limits_after(&answer.statistics);
            let attempt = Attempt {
                solver: self,
                board,
                tier: &tier,
                limits: limits.clone().nodes(limits.nodes.into_iter().chain(patience).min()),
                lower_bound: answer.lower_bound,
                patience: patience.filter(|&nodes| tiers::can_wait_for(nodes, &limits)),
                tracer: tracer.as_deref_mut(),
            };
            let turn = (is_alone.then(|| self.turn.write()), (!is_alone).then(|| self.turn.read()));
            let (report, next_work) = tier.heuristic.dispatch(&setup, attempt)?;
            drop(turn);
            setup.tiers.spend(report.statistics.generated);
            answer.add_work(report.statistics);
            foreseen = next_work;

            let (reason, lower_bound) = match report.outcome {
                Outcome::Solved(solution) => {
                    let moves = solution.actions.iter().map(|slide| slide.direction()).collect();
                    break Status::Solved(replayed(board, moves, &setup.goal)?);
                }
                Outcome::NoSolution => return Err(SolveError::WrongSolution),
                Outcome::Stopped { reason, lower_bound } => (reason, lower_bound),
            };
            answer.lower_bound = answer.lower_bound.max(lower_bound);
            let limits = self.limits_after(&answer.statistics);
            let was_crowded = report.statistics.peak_memory <= limits.memory.unwrap_or(0);
            match reason {
                // The tier's patience ran out, not the user's.
                Stop::Nodes if patience.is_some() && limits.nodes != Some(0) => {}
                Stop::Memory if was_crowded && !is_alone => is_alone = true,
                reason => break Status::Stopped(reason),
            }
        };
        if !answer.heuristic.is_proven() {
            // The search's bounds are no more certain than its estimates.
            answer.lower_bound = TileSum::new(TileCost::Manhattan, &setup.goal).total(board);
        } else if let Status::Solved(moves) = &answer.status {
            (answer.lower_bound, answer.optimal) = (moves.len() as u32, true);
        }
        Ok(answer)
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

/// Nothing here is left half-changed by a panic, so a poisoned lock is as good as any.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
