//! The puzzle as a state space with a partial goal, identical tiles, or a cost for each tile.
//!
//! Tiles that have the same goal cells and the same cost form a *class*. A state holds the first
//! tile of a class in the place of each, so boards that differ in nothing that matters are one state.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::target::Kind;
use super::{
    Board, BoardDomain, Cell, Layout, Move, Name, Puzzle, Slide, Target, Tile, TileCosts, Weights,
};
use crate::search::{Domain, Undo};

/// A goal and the tiles' costs.
pub(crate) struct Variant {
    pub target: Target,
    pub weights: Weights,
    /// The tiles of each class, in order. The blank is in none.
    pub classes: Vec<Vec<Tile>>,
    /// By tile: the first tile of its class.
    firsts: Vec<Tile>,
}

impl Variant {
    pub fn new(target: Target, weights: Weights) -> Variant {
        let (mut numbers, mut classes) = (FxHashMap::default(), Vec::<Vec<Tile>>::new());
        let mut firsts = vec![Tile::BLANK];
        for tile in (1..target.shape().area() as u16).map(Tile) {
            let number =
                *numbers.entry((target.kind(tile), weights.of(tile))).or_insert(classes.len());
            classes.resize(numbers.len(), Vec::new());
            classes[number].push(tile);
            firsts.push(classes[number][0]);
        }
        Variant { target, weights, classes, firsts }
    }

    /// What each tile of the class with this number costs.
    pub fn cost_of(&self, class: usize) -> u64 {
        self.weights.of(self.classes[class][0])
    }

    /// Whether the goal lets this tile end anywhere that no other tile must.
    pub fn is_free(&self, tile: Tile) -> bool {
        self.target.kind(tile).is_none()
    }
}

pub(crate) struct VariantPuzzle<S> {
    /// It makes the moves.
    ordinary: Puzzle<S>,
    variant: Arc<Variant>,
    /// The cells that are not open, with what each must hold.
    demands: Vec<(Cell, Kind)>,
}

impl<S: Layout> VariantPuzzle<S> {
    pub fn new(variant: Arc<Variant>) -> VariantPuzzle<S> {
        let (target, goal) = (&variant.target, variant.target.board());
        let kinds = goal.shape().cells().zip(goal.tiles().iter().map(|&tile| target.kind(tile)));
        let demands = kinds.filter(|(_, kind)| kind.is_some()).collect();
        VariantPuzzle { ordinary: Puzzle::with_layout(goal), variant, demands }
    }

    /// The same puzzle, whose states are whole boards.
    pub fn with_boards(&self) -> VariantPuzzle<Board> {
        VariantPuzzle::new(self.variant.clone())
    }
}

impl<S: Layout> Domain for VariantPuzzle<S> {
    type State = S;
    type Action = Slide;
    type Cost = u64;

    const UNDO: Option<Undo<Self>> = match Puzzle::<S>::UNDO {
        Some(_) => Some(|_, state, slide| state.move_tile(slide.to(), slide.from())),
        None => None,
    };
    const CHECK_CYCLES: bool = false;
    const SMALL_PAGES: bool = true;

    #[inline(always)]
    fn actions(&self, state: &S, visit: impl FnMut(Slide)) {
        self.ordinary.actions(state, visit)
    }

    #[inline(always)]
    fn cost(&self, state: &S, slide: &Slide) -> u64 {
        self.variant.weights.of(state.tile(slide.from()))
    }

    #[inline(always)]
    fn apply(&self, state: &mut S, slide: &Slide) {
        self.ordinary.apply(state, slide)
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        self.demands.iter().all(|&(cell, kind)| self.variant.target.kind(state.tile(cell)) == kind)
    }

    #[inline(always)]
    fn reverses(&self, last: &Slide, next: &Slide) -> bool {
        self.ordinary.reverses(last, next)
    }

    #[inline(always)]
    fn number(&self, state: &S) -> Option<u64> {
        state.number()
    }

    fn heap_bytes(&self) -> usize {
        self.ordinary.heap_bytes()
    }
}

impl<S: Layout> BoardDomain for VariantPuzzle<S> {
    fn state(&self, board: &Board) -> S {
        let firsts = board.tiles().iter().map(|tile| self.variant.firsts[tile.index()]);
        S::pack(&Board::from_permutation(board.shape(), firsts.collect()))
    }

    /// The tiles of a class are dealt out in order. Free ones that it cannot tell apart show as `*`.
    fn board(&self, state: &S) -> Board {
        let Variant { target, weights, classes, .. } = &*self.variant;
        let (goal, shape) = (target.board(), target.shape());
        let (mut tiles, mut names) =
            (vec![Tile::BLANK; shape.area()], vec![Name::BLANK; shape.area()]);
        for class in classes {
            let is_any = self.variant.is_free(class[0])
                && (class.len() > 1 || weights.costs == TileCosts::Unit);
            let cells = shape.cells().filter(|&cell| state.tile(cell) == class[0]);
            for (&tile, cell) in class.iter().zip(cells) {
                tiles[cell.index()] = tile;
                names[tile.index()] = if is_any { Name::ANY } else { goal.name(tile) };
            }
        }
        Board::from_permutation(shape, tiles.into()).with_names(Some(Arc::new(names)))
    }

    fn steps(&self, slide: Slide) -> impl Iterator<Item = Move> {
        self.ordinary.steps(slide)
    }

    fn figure(&self, cost: u64) -> u32 {
        self.variant.weights.figure(cost)
    }
}
