//! Heuristics that add up a cost for each tile on its own: zero, misplaced and Manhattan.

use std::{convert::Infallible, fmt};

use super::built_in::{BuiltIn, Supplies, Unprepared, assert_shape};
use super::dispatch::{Job, Puzzles};
use super::explanation::{Explanation, Part};
use super::room::Room;
use crate::puzzle::{Board, Cell, Layout, Move, Puzzle, Shape, Slide, Tile};
use crate::search::{Estimate, Heuristic};

/// Boards up to this size get a table of what each slide changes.
const TABLE_CELLS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TileCost {
    Zero,
    /// 1 if the tile is not in its goal cell.
    Misplaced,
    /// The rows and columns between the tile and its goal cell.
    Manhattan,
}

impl TileCost {
    /// What a tile counts that is this many rows and columns from its goal cell.
    #[inline(always)]
    pub fn for_distance(self, distance: u32) -> u32 {
        match self {
            TileCost::Zero => 0,
            TileCost::Misplaced => distance.min(1),
            TileCost::Manhattan => distance,
        }
    }
}

#[derive(Clone)]
pub(crate) struct TileSum {
    cost: TileCost,
    shape: Shape,
    /// The row and column of each cell, and of each tile's goal cell.
    places: Vec<[u8; 2]>,
    homes: Vec<[u8; 2]>,
    /// By edge and tile: a search knows the edge sooner.
    changes: [[i8; TABLE_CELLS]; 4 * TABLE_CELLS],
}

impl TileSum {
    pub fn new(cost: TileCost, goal: &Board) -> TileSum {
        let shape = goal.shape();
        let place = |cell| <[usize; 2]>::from(shape.position(cell)).map(|line| line as u8);
        let places = shape.cells().map(place).collect();
        let homes = goal.cells_by_tile().into_iter().map(place).collect();
        let mut sum = TileSum { cost, shape, places, homes, changes: [[0; _]; _] };
        if shape.area() <= TABLE_CELLS {
            for slide in shape
                .cells()
                .flat_map(|at| Move::ALL.map(|direction| Slide::new(shape, at, direction)))
            {
                for &tile in goal.tiles() {
                    sum.changes[slide.edge()][tile.index()] =
                        sum.computed_change(tile, slide) as i8;
                }
            }
        }
        sum
    }

    #[inline(always)]
    pub fn place(&self, cell: Cell) -> [u8; 2] {
        self.places[cell.index()]
    }

    #[inline(always)]
    pub fn home(&self, tile: Tile) -> [u8; 2] {
        self.homes[tile.index()]
    }

    pub fn total(&self, state: &impl Layout) -> u32 {
        let tiles = self.shape.cells().map(|cell| (state.tile(cell), cell));
        tiles.filter(|&(tile, _)| tile != Tile::BLANK).map(|(tile, at)| self.cost(tile, at)).sum()
    }

    /// Each tile's cost, by its number.
    pub fn parts(&self, board: &Board) -> Vec<Part> {
        Part::of_each_tile(board, |tile, cell| self.cost(tile, cell))
    }

    #[inline(always)]
    pub fn change<S: Layout>(&self, tile: Tile, slide: Slide) -> i32 {
        match S::MAX_CELLS <= TABLE_CELLS {
            true => {
                self.changes[slide.edge() % (4 * TABLE_CELLS)][tile.index() % TABLE_CELLS].into()
            }
            false => self.computed_change(tile, slide),
        }
    }

    #[inline(always)]
    fn computed_change(&self, tile: Tile, slide: Slide) -> i32 {
        self.cost(tile, slide.to()) as i32 - self.cost(tile, slide.from()) as i32
    }

    #[inline(always)]
    fn cost(&self, tile: Tile, cell: Cell) -> u32 {
        let (place, home) = (self.place(cell), self.home(tile));
        self.cost.for_distance((place[0].abs_diff(home[0]) + place[1].abs_diff(home[1])).into())
    }
}

impl<S: Layout> Heuristic<Puzzle<S>> for TileSum {
    type Memo = ();
    type Error = Infallible;

    fn evaluate(&self, state: &S) -> Result<Estimate<u32>, Infallible> {
        Ok(Estimate::new(self.total(state)))
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32>, Infallible> {
        let change = self.change::<S>(child.tile(slide.to()), *slide);
        Ok(Estimate::new(parent.value.wrapping_add_signed(change)))
    }

    #[inline(always)]
    fn preview(&self, parent: &Estimate<u32>, slide: &Slide, state: &S) -> Option<Estimate<u32>> {
        let change = self.change::<S>(state.tile(slide.from()), *slide);
        Some(Estimate::new(parent.value.wrapping_add_signed(change)))
    }
}

impl BuiltIn for TileSum {
    type Choice = TileCost;

    fn prepare(&cost: &TileCost, supplies: &Supplies<'_>) -> Result<TileSum, Unprepared> {
        Ok(TileSum::new(cost, supplies.goal))
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        puzzles.run(self, job)
    }

    #[inline(always)]
    fn as_part<S: Layout>(&self, room: &mut Room<'_, S>) -> Result<u32, String> {
        room.by_value(self).map_err(|never| match never {})
    }

    fn explain(&self, _: &Puzzles, board: &Board) -> Result<Explanation, String> {
        Ok(Explanation::sum(self.parts(board)))
    }
}

/// Gives one kind of [`TileSum`] a public name. The solver runs them all as the one type.
macro_rules! public_tile_sum {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(TileSum);

        impl $name {
            /// For this goal.
            pub fn new(goal: &Board) -> $name {
                $name(TileSum::new(TileCost::$name, goal))
            }

            /// Its estimate of a board. It panics if that has another shape than the goal.
            #[track_caller]
            pub fn estimate(&self, board: &Board) -> u32 {
                assert_shape(board, self.0.shape);
                self.0.total(board)
            }
        }

        impl<S: Layout> Heuristic<Puzzle<S>> for $name {
            type Memo = ();
            type Error = Infallible;

            fn evaluate(&self, state: &S) -> Result<Estimate<u32>, Infallible> {
                self.0.evaluate(state)
            }

            #[inline(always)]
            fn update(
                &self,
                parent: &Estimate<u32>,
                slide: &Slide,
                child: &S,
            ) -> Result<Estimate<u32>, Infallible> {
                self.0.update(parent, slide, child)
            }

            #[inline(always)]
            fn preview(
                &self,
                parent: &Estimate<u32>,
                slide: &Slide,
                state: &S,
            ) -> Option<Estimate<u32>> {
                self.0.preview(parent, slide, state)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

public_tile_sum! {
    /// Always 0.
    Zero
}
public_tile_sum! {
    /// The number of tiles that are not in their goal cells.
    Misplaced
}
public_tile_sum! {
    /// The sum of each tile's rows and columns from its goal cell.
    Manhattan
}
