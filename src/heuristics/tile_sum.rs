//! Heuristics that add up a cost for each tile on its own: zero, misplaced and Manhattan.

use std::convert::Infallible;

use super::built_in::{BuiltIn, Supplies, Unprepared};
use super::dispatch::{Job, Puzzles};
use super::max::Parts;
use crate::puzzle::{Board, Cell, Layout, Move, Puzzle, Shape, Slide, Tile};
use crate::search::{Estimate, Heuristic};

/// Boards up to this size get a table of what each slide changes.
const TABLE_CELLS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) enum TileCost {
    Zero,
    /// 1 if the tile is not in its goal cell.
    Misplaced,
    /// The rows and columns between the tile and its goal cell.
    Manhattan,
}

pub(crate) struct TileSum {
    cost: TileCost,
    shape: Shape,
    /// The row and column of each cell, and of each tile's goal cell.
    places: Vec<[u8; 2]>,
    homes: Vec<[u8; 2]>,
    /// By tile and edge.
    changes: [[i8; 4 * TABLE_CELLS]; TABLE_CELLS],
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
                    sum.changes[tile.index()][slide.edge()] =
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

    #[inline(always)]
    pub fn change<S: Layout>(&self, tile: Tile, slide: Slide) -> i32 {
        match S::MAX_CELLS <= TABLE_CELLS {
            true => {
                self.changes[tile.index() % TABLE_CELLS][slide.edge() % (4 * TABLE_CELLS)].into()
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
        match self.cost {
            TileCost::Zero => 0,
            TileCost::Misplaced => u32::from(place != home),
            TileCost::Manhattan => (place[0].abs_diff(home[0]) + place[1].abs_diff(home[1])).into(),
        }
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

    #[inline]
    fn as_part(&self, parts: &mut Parts<'_>) -> Result<u32, String> {
        parts.estimate(self, |slots| slots.plain.next())
    }
}
