//! A heuristic for single moves, with all else that a search needs.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::heuristics::pattern::{Choice, Chooser, Question};
use crate::heuristics::{Explanation, Job, Prepared, PuzzleHeuristic, Puzzles, UpdateTest};
use crate::puzzle::{Board, Metric, Move, MoveTable, Slide};
use crate::search::{Lookahead, Part, locked};
use crate::solver::answer::SolveError;
use crate::solver::pruning::Pruning;
use crate::solver::search::{
    Fitted, IdaTuning, Recorded, Sample, Sampling, Search, Searcher, Space, UnitSearch, record,
};
use crate::tables::Store;

/// What all the tiers for one goal share.
pub(super) struct Common {
    pub puzzles: Puzzles,
    move_tables: Arc<Mutex<FxHashMap<Pruning, Arc<MoveTable>>>>,
}

impl Common {
    pub fn new(goal: Board) -> Common {
        Common { puzzles: Puzzles::new(goal), move_tables: Arc::default() }
    }

    /// For another goal of the same shape.
    fn with_goal(&self, goal: Board) -> Common {
        Common { puzzles: Puzzles::new(goal), move_tables: self.move_tables.clone() }
    }

    pub fn move_table(
        &self,
        pruning: Pruning,
        store: &Store,
    ) -> Result<Arc<MoveTable>, SolveError> {
        let mut tables = locked(&self.move_tables);
        if let Some(table) = tables.get(&pruning) {
            return Ok(table.clone());
        }
        let table = pruning.move_table(self.puzzles.goal.shape(), store)?;
        Ok(tables.entry(pruning).or_insert(Arc::new(table)).clone())
    }
}

/// The searches with a user's heuristic. They are compiled where its type is known, in the user's
/// program, and come back here inside a `HeuristicSpec`.
pub(in crate::solver) struct CustomSearches(
    Box<dyn Fn(SingleSpace) -> Box<dyn Searcher> + Send + Sync>,
);

impl CustomSearches {
    pub fn new<H: PuzzleHeuristic>(heuristic: Arc<H>) -> CustomSearches {
        CustomSearches(Box::new(move |space| {
            Box::new(CustomSpace { space, heuristic: heuristic.clone() })
        }))
    }
}

pub(super) struct SingleSpace {
    pub common: Arc<Common>,
    pub heuristic: Arc<Prepared>,
    pub moves: Arc<MoveTable>,
    /// The pool that the heuristic's views come from, if there is one.
    pub chooser: Option<Chooser>,
}

impl SingleSpace {
    #[inline]
    pub fn into_searcher(self) -> Box<dyn Searcher> {
        if let Prepared::Custom(made) = &*self.heuristic.clone()
            && let Some(CustomSearches(compiled)) = made.searches.downcast_ref()
        {
            return compiled(self);
        }
        Box::new(self)
    }
}

impl Space for SingleSpace {
    type Action = Slide;
    type Cost = u32;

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
        IdaTuning { is_batched, lookahead, stays_below_ceiling: true, has_many_bounds: false }
    }

    #[inline]
    fn sample(&self, sampling: Sampling<'_>) -> Result<Sample, SolveError> {
        self.dispatch(sampling.job(self.actions()))
    }

    #[inline]
    fn search_units(
        &self,
        units: UnitSearch<'_>,
        moves: &MoveTable,
    ) -> Result<Part<Move, u32>, SolveError> {
        self.dispatch(units.job(moves, self.tuning()))
    }

    #[inline]
    fn record(&self, search: Search<'_, '_>) -> Result<Vec<Recorded>, SolveError> {
        record(self, self.common.puzzles.boxed(), search)
    }

    fn explain(&self, board: &Board) -> Result<Explanation, SolveError> {
        self.heuristic.explain(&self.common.puzzles, board).map_err(SolveError::Heuristic)
    }

    #[inline]
    fn fit(&self, sampling: Sampling<'_>, goal: &Board) -> Result<Option<Fitted>, SolveError> {
        let Some(chooser) = &self.chooser else { return Ok(None) };
        let Sampling { board: start, bound, width, limits } = sampling;
        let pruner = self.moves.starting_in(start.blank().index());
        let question = Question { start, goal, pruner, bound, width, limits };
        let Choice { database, statistics } =
            chooser.choose(question).map_err(SolveError::Heuristic)?;
        let space = SingleSpace {
            common: Arc::new(self.common.with_goal(goal.clone())),
            heuristic: Arc::new(Prepared::Pdb(Box::new(database))),
            moves: self.moves.clone(),
            chooser: None,
        };
        Ok(Some(Fitted { searcher: space.into_searcher(), statistics }))
    }
}

/// The same space, which hands a user's heuristic to the searches as its own type.
struct CustomSpace<H> {
    space: SingleSpace,
    heuristic: Arc<H>,
}

impl<H: PuzzleHeuristic> Space for CustomSpace<H> {
    type Action = Slide;
    type Cost = u32;

    fn dispatch<J: Job<Slide>>(&self, job: J) -> J::Output {
        self.space.common.puzzles.run(&*self.heuristic, job)
    }

    fn actions(&self) -> &Arc<MoveTable> {
        self.space.actions()
    }

    fn actions_under(&self, pruning: Pruning, store: &Store) -> Result<Arc<MoveTable>, SolveError> {
        self.space.actions_under(pruning, store)
    }

    fn tuning(&self) -> IdaTuning {
        self.space.tuning()
    }

    fn sample(&self, sampling: Sampling<'_>) -> Result<Sample, SolveError> {
        self.dispatch(sampling.job(self.actions()))
    }

    fn search_units(
        &self,
        units: UnitSearch<'_>,
        moves: &MoveTable,
    ) -> Result<Part<Move, u32>, SolveError> {
        self.dispatch(units.job(moves, self.tuning()))
    }

    fn record(&self, search: Search<'_, '_>) -> Result<Vec<Recorded>, SolveError> {
        record(self, self.space.common.puzzles.boxed(), search)
    }

    fn explain(&self, board: &Board) -> Result<Explanation, SolveError> {
        Space::explain(&self.space, board)
    }

    fn test_updates(&self, board: &Board) -> Result<(), SolveError> {
        self.dispatch(UpdateTest(board)).map_err(SolveError::Heuristic)
    }
}

/// Most of a tree's nodes lie at a depth that grows with the logarithm of its size. Letting only
/// those a little deeper look ahead adds about a fifth to an iteration, on seeded boards.
fn lookahead(bound: u32, last_work: u64) -> Lookahead<u32> {
    let depth = 5 + 3 * last_work.max(1).ilog2() / 2;
    let far = bound.saturating_add(Metric::Single.stride());
    Lookahead { far, near: bound.saturating_sub(depth) }
}
