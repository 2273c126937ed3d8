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

// `docs/architecture.md` follows one board through these.
mod answer;
mod approximate;
mod conflicts;
mod context;
mod custom;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod distributed;
mod forecast;
mod hint;
mod in_order;
mod listing;
mod optimal;
mod options;
mod plan;
mod proof;
mod pruning;
mod review;
mod rules;
mod search;
mod tier_cost;
mod tiers;
mod tree;
mod weight;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub use answer::{Answer, Ready, SolveError, Status, Trace};
#[doc(hidden)]
pub use conflicts::{Choice, Conflict};
pub use forecast::Forecast;
pub use hint::Hint;
pub use options::{Algorithm, Options};
pub use review::{Detour, Review};
#[doc(hidden)]
pub use tree::{Fate, SearchTree, TreeNode};

use crate::heuristics::Explanation;
use crate::puzzle::{Board, Move, Shape};
use crate::search::{Cancel, Limits};
use context::Context;
use proof::Proof;
use tiers::{Ladder, Tier};

/// Solves boards of any shape: optimally, unless its options ask for less. It keeps its tables
/// between boards, so make one and use it for all of them, from as many threads as you like.
pub struct Solver {
    context: Context,
    route: for<'a> fn(&'a Context, &'a Ladder, &'a Board) -> Result<Proof<'a>, SolveError>,
}

impl Solver {
    /// A solver with these options. No table is built or loaded until a board needs it.
    // The puzzle's searches and table builders are reached from here alone, through functions that
    // are generic or `#[inline]`. So if this is inline too, only a program that calls it compiles
    // them.
    #[cfg_attr(not(feature = "precompiled"), inline)]
    pub fn new(options: Options) -> Solver {
        let route = match options.approximate {
            true => approximate::solve,
            false => optimal::solve,
        };
        Solver { context: Context::new(options, rules::for_shape), route }
    }

    /// Solves one board. The moves were replayed on it before they are returned.
    pub fn solve(&self, board: &Board) -> Result<Answer, SolveError> {
        let (context, ladder) = self.context.for_board(board)?;
        Ok((self.route)(&context, &ladder, board)?.into_answer())
    }

    /// As [`solve`](Solver::solve), telling `watch` of each expansion of A*, greedy or depth-first
    /// search, or of each iteration of IDA* or iterative deepening.
    pub fn trace(
        &self,
        board: &Board,
        mut watch: impl FnMut(Trace<'_>),
    ) -> Result<Answer, SolveError> {
        self.context.options.allow(Choice::Trace)?;
        let (context, ladder) = self.context.for_board(board)?;
        Ok(optimal::trace(&context, &ladder, board, Some(&mut watch))?.into_answer())
    }

    /// As [`trace`](Solver::trace), with the search's first nodes, unless the board is unsolvable.
    #[doc(hidden)]
    pub fn tree(
        &self,
        board: &Board,
        watch: Option<&mut dyn FnMut(Trace<'_>)>,
    ) -> Result<(Answer, Option<SearchTree>), SolveError> {
        tree::solve(&self.context, board, watch)
    }

    /// Solves a board, and finds every first move that keeps the solution optimal.
    ///
    /// ```
    /// use fbound::puzzle::Move::{Left, Up};
    /// use fbound::solver::{Options, Solver};
    ///
    /// let hint = Solver::new(Options::new()).hint(&"8 6 7/2 5 4/3 0 1".parse()?)?;
    /// assert_eq!(hint.answer.length(), Some(31));
    /// assert!(hint.first_moves.contains(&vec![Left]) && hint.first_moves.contains(&vec![Up]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, board: &Board) -> Result<Hint, SolveError> {
        hint::hint(&self.context, board)
    }

    /// Finds which of these moves were wasted, whether or not they solve the board. The limits are
    /// for all of its searches together. An unsolvable board has no review.
    ///
    /// ```
    /// use fbound::puzzle::Move::{Down, Right, Up};
    /// use fbound::solver::{Options, Solver};
    ///
    /// let board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let review = Solver::new(Options::new()).review(&board, &[Right, Up, Down, Right])?.unwrap();
    /// let [detour] = &review.detours[..] else { unreachable!() };
    /// assert_eq!((detour.index, &detour.best[..]), (1, &[Right][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, board: &Board, moves: &[Move]) -> Result<Option<Review>, SolveError> {
        review::review(&self.context, board, moves)
    }

    /// Solves a board with the alphabetically first of its optimal solutions, by the blank's
    /// letters. That is the same whatever the heuristic, the threads or the cache; but a
    /// heuristic that overestimates may give a later or a longer one.
    pub fn solve_canonical(&self, board: &Board) -> Result<Answer, SolveError> {
        listing::first(&self.context, board)
    }

    /// Calls `visit` with each optimal solution, in alphabetical order, until it breaks.
    ///
    /// Returns the last of them; or, if there is none or a limit cut the list short, says so.
    /// A heuristic that is not [proven](crate::heuristics::HeuristicSpec::is_proven) is refused, as
    /// it could hide solutions.
    pub fn for_each_solution(
        &self,
        board: &Board,
        mut visit: impl FnMut(&Answer) -> ControlFlow<()>,
    ) -> Result<Answer, SolveError> {
        listing::all(&self.context, board, &mut visit)
    }

    /// Takes the heuristic's estimate of a board apart, with no search. Under `auto`, that is
    /// the one that [`prepare`](Solver::prepare) gives. A weight plays no part.
    ///
    /// An unsolvable board has an estimate only where a built-in heuristic defines one.
    ///
    /// ```
    /// use fbound::solver::{Options, Solver};
    ///
    /// let solver = Solver::new(Options::new().heuristic("manhattan".parse()?));
    /// let explanation = solver.explain(&"8 6 7/2 5 4/3 0 1".parse()?)?.unwrap();
    /// assert_eq!(explanation.estimate, 21);
    /// assert_eq!((&explanation.parts[0].name[..], explanation.parts[0].value), ("tile 1", 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, board: &Board) -> Result<Option<Explanation>, SolveError> {
        self.context.options.allow(Choice::Explanation)?;
        let ladder = self.context.ladder_for(board)?;
        let tier = ladder.climb_all(false)?;
        match tier.searcher.explain(board) {
            Err(_) if !ladder.rules.is_solvable(board) => Ok(None),
            explained => Ok(Some(explained?.named(&tier.spec))),
        }
    }

    /// Tells within a few seconds how long a board's solution and its search are likely to be.
    /// With a `bound`, the work is that of IDA*'s one whole iteration for that bound.
    ///
    /// It builds no big table, and takes no account of limits on time or nodes. An unsolvable board
    /// has no forecast.
    ///
    /// ```
    /// use fbound::solver::{Options, Solver};
    ///
    /// let board = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let forecast = Solver::new(Options::new()).forecast(&board, None)?.unwrap();
    /// assert_eq!((forecast.length_low, forecast.length_high), (31, 31));
    /// assert!(forecast.generated < 1e6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg_attr(not(feature = "precompiled"), inline)]
    pub fn forecast(
        &self,
        board: &Board,
        bound: Option<u32>,
    ) -> Result<Option<Forecast>, SolveError> {
        forecast::careful(&self.context, board, bound)
    }

    /// A quicker and rougher forecast, which neither waits for nor alters a search that is running.
    #[cfg_attr(not(feature = "precompiled"), inline)]
    pub(crate) fn glance(
        &self,
        board: &Board,
        cancel: Cancel,
    ) -> Result<Option<Forecast>, SolveError> {
        forecast::glance(&self.context, board, cancel)
    }

    /// Builds or loads the tables for boards of this shape.
    ///
    /// Under `auto` those are the strongest that fit, and all later boards start with them. The
    /// [pools](crate::heuristics::Grouping::Pool), which take minutes and gigabytes, are left until
    /// a board needs them, or you name one.
    pub fn prepare(&self, shape: Shape) -> Result<Ready, SolveError> {
        Ok(self.best_tier(shape)?.ready())
    }

    /// As [`prepare`](Solver::prepare), with the pools; for `fbound tables build`.
    pub(crate) fn prepare_all(&self, shape: Shape) -> Result<Ready, SolveError> {
        Ok(self.context.ladder(shape)?.climb_all(true)?.ready())
    }

    /// Runs `work` on every item with the solver's threads, and hands the results to `deliver` in
    /// the items' order, each as soon as it can, until `deliver` breaks. Items are taken only as
    /// they are needed, so any number run in constant memory.
    ///
    /// ```
    /// use fbound::puzzle::Board;
    /// use fbound::solver::{Options, Solver};
    /// use std::ops::ControlFlow;
    ///
    /// let boards: [Board; 2] = ["1 2 3/4 5 6/7 0 8".parse()?, "8 6 7/2 5 4/3 0 1".parse()?];
    /// let solver = Solver::new(Options::new());
    /// let mut lengths = Vec::new();
    /// solver.in_order(boards.iter(), |board| solver.solve(board), |answer| {
    ///     lengths.push(answer.unwrap().lower_bound);
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(lengths, [1, 31]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn in_order<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        deliver: impl FnMut(R) -> ControlFlow<()> + Send,
    ) {
        in_order::run(self.context.cores.count(), items, work, deliver)
    }

    /// Says that about this many more boards are to come, so that `auto` loads the tables that it
    /// has in the cache sooner.
    #[doc(hidden)]
    pub fn expect_boards(&self, count: u64) {
        self.context.waiting.store(count, Relaxed);
    }

    /// Calls `work` with a solver for this goal, or else with this one. The two share their tables,
    /// threads and memory.
    #[doc(hidden)]
    pub fn with_goal<T>(&self, goal: Option<&Board>, work: impl FnOnce(&Solver) -> T) -> T {
        let Some(goal) = goal else { return work(self) };
        work(&Solver { context: self.context.with_goal(goal), route: self.route })
    }

    /// The memory that its big tables hold.
    #[doc(hidden)]
    pub fn table_bytes(&self) -> usize {
        self.context.store.memory_used()
    }

    pub(crate) fn options(&self) -> &Options {
        &self.context.options
    }

    /// The route by which boards are solved in work units, for fbound's own front ends.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn distributed(&self) -> distributed::Distributed<'_> {
        distributed::Distributed(&self.context)
    }

    /// Fails if the goal or the heuristic does not suit the shape or the memory. It builds nothing.
    pub(crate) fn accepts(&self, shape: Shape) -> Result<(), SolveError> {
        self.context.ladder(shape)?.check_memory()
    }

    /// Prepares the best tier for good, as [`prepare`](Solver::prepare) does.
    pub(crate) fn best_tier(&self, shape: Shape) -> Result<Arc<Tier>, SolveError> {
        self.context.ladder(shape)?.climb_all(false)
    }

    /// Begins a search and drops it. The first one loads its code from the disk, which takes as
    /// long as a hundred short searches.
    pub(crate) fn warm_up(&self, board: &Board) -> Result<(), SolveError> {
        let context = self.context.for_task(Limits::new().nodes(200), None);
        (self.route)(&context, &*self.context.ladder_for(board)?, board).map(drop)
    }

    /// The best tier's estimate of a board, which must be solvable.
    pub(crate) fn estimate(&self, board: &Board) -> Result<u64, SolveError> {
        self.context.ladder_for(board)?.climb_all(false)?.searcher.estimate(board)
    }

    /// Fails if the heuristic's updates near this solvable board differ from its estimates.
    pub(crate) fn test_updates(&self, board: &Board) -> Result<(), SolveError> {
        self.best_tier(board.shape())?.searcher.test_updates(board)
    }
}
