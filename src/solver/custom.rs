//! What a user's own heuristic needs of the solver: its searches, and its tables.

use std::error::Error;
use std::sync::Arc;

use super::rules::CustomSearches;
use super::{Options, SolveError, Solver};
use crate::heuristics::{
    BuiltIn, Custom, Grouping, HeuristicSpec, Made, PatternDatabase, PuzzleHeuristic, Supplies,
    Unpacked,
};
use crate::puzzle::{Board, Goal, Metric, Puzzle, TileCosts};
use crate::search::{Heuristic, from_fn};

impl HeuristicSpec {
    /// Your own heuristic, as a function of a board and its goal.
    ///
    /// It is asked only about solvable boards, perhaps from several threads. Its answers are not
    /// called optimal unless you declare it [`admissible`](HeuristicSpec::admissible).
    ///
    /// ```
    /// use fbound::heuristics::HeuristicSpec;
    /// use fbound::puzzle::Tile;
    /// use fbound::solver::{Options, Solver};
    ///
    /// let misplaced = HeuristicSpec::from_fn("misplaced", |board, goal| {
    ///     let pairs = board.tiles().iter().zip(goal.tiles());
    ///     pairs.filter(|&(tile, home)| tile != home && *tile != Tile::BLANK).count() as u32
    /// });
    /// let answer = Solver::new(Options::new().heuristic(misplaced)).solve(&"413726058".parse()?)?;
    /// assert_eq!((answer.length(), answer.optimal), (Some(6), false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fn(
        name: &str,
        estimate: impl Fn(&Board, &Board) -> u32 + Send + Sync + 'static,
    ) -> HeuristicSpec {
        of_function(name, Arc::new(estimate))
    }

    /// Your own heuristic, as a type. `make` is called when a solver first meets a goal, and may
    /// refuse it.
    ///
    /// The searches are compiled for that type, so an incremental heuristic runs nearly as fast
    /// as a built-in one. Otherwise it is as [`from_fn`](HeuristicSpec::from_fn).
    ///
    /// ```
    /// use fbound::heuristics::HeuristicSpec;
    /// use fbound::puzzle::{Board, Cell, Layout, Puzzle, Slide, Tile};
    /// use fbound::search::{Estimate, Heuristic};
    /// use std::convert::Infallible;
    ///
    /// struct Misplaced {
    ///     goal: Board,
    /// }
    ///
    /// impl Misplaced {
    ///     fn cost(&self, tile: Tile, cell: Cell) -> u32 {
    ///         u32::from(tile != Tile::BLANK && tile != self.goal.tile(cell))
    ///     }
    /// }
    ///
    /// impl<S: Layout> Heuristic<Puzzle<S>> for Misplaced {
    ///     type Memo = ();
    ///     type Error = Infallible;
    ///
    ///     fn evaluate(&self, board: &S) -> Result<Estimate<u32>, Infallible> {
    ///         let cells = self.goal.shape().cells();
    ///         Ok(Estimate::new(cells.map(|cell| self.cost(board.tile(cell), cell)).sum()))
    ///     }
    ///
    ///     // Optional: only the tile that slid has changed its cost.
    ///     fn update(&self, parent: &Estimate<u32>, slide: &Slide, child: &S) -> Result<Estimate<u32>, Infallible> {
    ///         let tile = child.tile(slide.to());
    ///         Ok(Estimate::new(parent.value + self.cost(tile, slide.to()) - self.cost(tile, slide.from())))
    ///     }
    /// }
    ///
    /// let mine = HeuristicSpec::custom("mine", |goal| Ok(Misplaced { goal: goal.clone() }));
    /// ```
    pub fn custom<H: PuzzleHeuristic>(
        name: &str,
        make: impl Fn(&Board) -> Result<H, Box<dyn Error + Send + Sync>> + Send + Sync + 'static,
    ) -> HeuristicSpec {
        let make = move |goal: &Board| {
            let heuristic = Arc::new(make(goal).map_err(|refusal| refusal.to_string())?);
            let searches = Box::new(CustomSearches::new(heuristic.clone()));
            let estimate = Box::new(move |board: &Board| {
                let estimate = Heuristic::<Puzzle>::evaluate(&*heuristic, board);
                estimate.map(|estimate| estimate.value).map_err(|error| error.to_string())
            });
            Ok(Made { estimate, searches })
        };
        HeuristicSpec::Custom(Custom::new(name, Box::new(make)))
    }
}

/// All of a program's closures share one compiled copy of the searches.
#[inline]
fn of_function(
    name: &str,
    estimate: Arc<dyn Fn(&Board, &Board) -> u32 + Send + Sync>,
) -> HeuristicSpec {
    HeuristicSpec::custom(name, move |goal| {
        let (shape, goal, estimate) = (goal.shape(), goal.clone(), estimate.clone());
        Ok(Unpacked::new(shape, from_fn(move |board: &Board| estimate(board, &goal))))
    })
}

impl PatternDatabase {
    /// Loads or builds the tables for this goal. The options give the cache, the threads and the
    /// limit on memory.
    ///
    /// ```
    /// use fbound::heuristics::{Grouping, PatternDatabase};
    /// use fbound::solver::Options;
    /// use fbound::tables::Cache;
    ///
    /// let options = Options::new().cache(Cache::none());
    /// let tables = PatternDatabase::new(&"123456780".parse()?, &Grouping::Standard, &options)?;
    /// assert_eq!(tables.estimate(&"413726058".parse()?), Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg_attr(not(feature = "precompiled"), inline)]
    pub fn new(
        goal: &Board,
        grouping: &Grouping,
        options: &Options,
    ) -> Result<PatternDatabase, SolveError> {
        let options = options.exact().metric(Metric::Single).costs(TileCosts::Unit);
        let options = options.goal(Goal::Board(goal.clone()));
        let exec_timeout = options.exec_timeout;
        let solver = Solver::new(options.heuristic(HeuristicSpec::Pdb(grouping.clone())));
        solver.accepts(goal.shape())?;
        let supplies = Supplies { goal, store: &solver.context.store, exec_timeout };
        Ok(PatternDatabase::prepare(grouping, &supplies)?)
    }
}
