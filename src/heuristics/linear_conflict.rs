//! Manhattan distance plus linear conflicts (Hansson, Mayer and Yung 1992).
//!
//! Tiles in their goal row cannot pass each other there, so all but a longest increasing run of
//! them must step out and back: 2 more moves each. Counting 2 for each *pair* would overestimate.
//! The same goes for columns.

use std::convert::Infallible;

use super::built_in::{BuiltIn, Supplies, Unprepared};
use super::dispatch::{Job, Puzzles};
use super::max::Parts;
use super::{TileCost, TileSum};
use crate::puzzle::{Board, Cell, Layout, Puzzle, Shape, Slide, Tile};
use crate::search::{Estimate, Heuristic};

pub(crate) struct LinearConflict {
    shape: Shape,
    manhattan: TileSum,
}

/// A row (axis 0) or a column (axis 1).
#[derive(Clone, Copy)]
struct Line {
    axis: usize,
    number: u8,
}

/// Counts the tiles that a longest increasing run leaves out, by patience sorting.
#[derive(Clone, Copy, Default)]
struct Run {
    /// The least value that a run of each length can end in, as a set.
    ends: u128,
    left_out: u32,
}

impl Run {
    #[inline(always)]
    fn push(&mut self, value: u8) {
        let bit = 1 << value;
        let greater = self.ends & !(bit - 1);
        self.left_out += u32::from(greater != 0);
        self.ends ^= bit | greater & greater.wrapping_neg();
    }
}

impl LinearConflict {
    pub fn new(goal: &Board) -> LinearConflict {
        LinearConflict { shape: goal.shape(), manhattan: TileSum::new(TileCost::Manhattan, goal) }
    }

    /// How many tiles must leave a line, with `tile_in` telling what is in each cell.
    #[inline(always)]
    fn leavers(&self, Line { axis, number }: Line, tile_in: impl Fn(Cell) -> Tile) -> u32 {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let (first, stride, len) = match axis {
            0 => (usize::from(number) * cols, 1, cols),
            _ => (usize::from(number), cols, rows),
        };
        let mut run = Run::default();
        for step in 0..len {
            let tile = tile_in(Cell((first + step * stride) as u16));
            let home = self.manhattan.home(tile);
            if tile != Tile::BLANK && home[axis] == number {
                run.push(home[1 - axis]);
            }
        }
        run.left_out
    }
}

impl<S: Layout> Heuristic<Puzzle<S>> for LinearConflict {
    type Memo = ();
    type Error = Infallible;

    fn evaluate(&self, state: &S) -> Result<Estimate<u32>, Infallible> {
        let rows = (0..self.shape.rows() as u8).map(|number| Line { axis: 0, number });
        let cols = (0..self.shape.cols() as u8).map(|number| Line { axis: 1, number });
        let leavers = rows.chain(cols).map(|line| self.leavers(line, |cell| state.tile(cell)));
        Ok(Estimate::new(self.manhattan.total(state) + 2 * leavers.sum::<u32>()))
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32>, Infallible> {
        let tile = child.tile(slide.to());
        let mut change = self.manhattan.change::<S>(tile, *slide);

        // The tile crosses from one line to the next. That matters only if either is its own.
        let (from, to) = (self.manhattan.place(slide.from()), self.manhattan.place(slide.to()));
        let axis = usize::from(from[0] == to[0]);
        let line = Line { axis, number: self.manhattan.home(tile)[axis] };
        if line.number == from[axis] || line.number == to[axis] {
            let before = self.leavers(line, |cell| match cell {
                _ if cell == slide.from() => tile,
                _ if cell == slide.to() => Tile::BLANK,
                _ => child.tile(cell),
            });
            change += 2 * (self.leavers(line, |cell| child.tile(cell)) as i32 - before as i32);
        }
        Ok(Estimate::new(parent.value.wrapping_add_signed(change)))
    }
}

impl BuiltIn for LinearConflict {
    type Choice = ();

    fn prepare((): &(), supplies: &Supplies<'_>) -> Result<LinearConflict, Unprepared> {
        Ok(LinearConflict::new(supplies.goal))
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        puzzles.run(self, job)
    }

    #[inline]
    fn as_part(&self, parts: &mut Parts<'_>) -> Result<u32, String> {
        parts.estimate(self, |slots| slots.plain.next())
    }
}
