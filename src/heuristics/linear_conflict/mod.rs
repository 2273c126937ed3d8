//! Manhattan distance plus linear conflicts (Hansson, Mayer and Yung 1992).
//!
//! Tiles in their goal row cannot pass each other there, so all but a longest increasing run of
//! them must step out and back: 2 more moves each. Counting 2 for each *pair* would overestimate.
//! The same goes for columns.

mod codes;
mod line;

use std::{convert::Infallible, fmt};

use super::built_in::{BuiltIn, Supplies, Unprepared, assert_shape};
use super::dispatch::{Job, Puzzles};
use super::explanation::{Explanation, Part, Source};
use super::room::Room;
use super::tile_sum::{TileCost, TileSum};
use crate::puzzle::{Board, Cell, Layout, Puzzle, Shape, Slide, Tile};
use crate::search::{Estimate, Heuristic};
use codes::Codes;
use line::{Line, Run};

/// Manhattan distance, plus 2 for each tile that must leave its line to let others pass.
#[derive(Clone)]
pub struct LinearConflict {
    shape: Shape,
    manhattan: TileSum,
    /// The faster way, where the lines are short enough for it.
    codes: Option<Box<Codes>>,
}

impl LinearConflict {
    /// For this goal.
    pub fn new(goal: &Board) -> LinearConflict {
        let manhattan = TileSum::new(TileCost::Manhattan, goal);
        LinearConflict { shape: goal.shape(), codes: Codes::new(goal, &manhattan), manhattan }
    }

    /// Its estimate of a board. It panics if that has another shape than the goal.
    #[track_caller]
    pub fn estimate(&self, board: &Board) -> u32 {
        assert_shape(board, self.shape);
        self.total(board)
    }

    fn total(&self, state: &impl Layout) -> u32 {
        let penalties = match &self.codes {
            Some(codes) => codes.penalties(self.shape, state),
            None => Line::all(self.shape)
                .map(|line| 2 * self.leavers(line, |cell| state.tile(cell)))
                .sum(),
        };
        self.manhattan.total(state) + penalties
    }

    /// The place where a tile belongs in a line, if that is its own.
    #[inline(always)]
    fn home_in(&self, line: Line, tile: Tile) -> Option<u8> {
        line.place_of(self.manhattan.home(tile)).filter(|_| tile != Tile::BLANK)
    }

    /// How many tiles must leave a line, with `tile_in` telling what is in each cell.
    #[inline(always)]
    fn leavers(&self, line: Line, tile_in: impl Fn(Cell) -> Tile) -> u32 {
        let mut run = Run::EMPTY;
        for cell in line.cells(self.shape) {
            if let Some(home) = self.home_in(line, tile_in(cell)) {
                run.push(home);
            }
        }
        run.left_out
    }

    /// What a slide of `tile` has added to the estimate, on lines of any length.
    #[inline(always)]
    fn counted_change<S: Layout>(&self, tile: Tile, slide: Slide, child: &S) -> i32 {
        let change = self.manhattan.change::<S>(tile, slide);
        // The tile crosses from one line to the next. That matters only if either is its own.
        let (from, to) = (self.manhattan.place(slide.from()), self.manhattan.place(slide.to()));
        let line = Line { axis: slide.axis(), number: self.manhattan.home(tile)[slide.axis()] };
        if line.place_of(from).or(line.place_of(to)).is_none() {
            return change;
        }
        let before = self.leavers(line, |cell| match cell {
            _ if cell == slide.from() => tile,
            _ if cell == slide.to() => Tile::BLANK,
            _ => child.tile(cell),
        });
        change + 2 * (self.leavers(line, |cell| child.tile(cell)) as i32 - before as i32)
    }

    /// The tiles that must leave a line. Where there is a choice of them, this is one.
    fn conflict(&self, line: Line, board: &Board) -> Part {
        let tiles = line.cells(self.shape).map(|cell| board.tile(cell));
        let (own, homes): (Vec<Tile>, Vec<u8>) =
            tiles.filter_map(|tile| Some((tile, self.home_in(line, tile)?))).unzip();
        let tiles = Vec::from_iter(line::left_out(&homes).into_iter().map(|place| own[place]));
        let (noun, source) = [("row", Source::Row), ("column", Source::Column)][line.axis];
        Part {
            name: format!("{noun} {}", line.number + 1),
            value: 2 * tiles.len() as u32,
            tiles,
            source,
        }
    }
}

impl<S: Layout> Heuristic<Puzzle<S>> for LinearConflict {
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
        let tile = child.tile(slide.to());
        let change = match &self.codes {
            Some(codes) => codes.change(tile, *slide, child, true),
            None => self.counted_change(tile, *slide, child),
        };
        Ok(Estimate::new(parent.value.wrapping_add_signed(change)))
    }

    #[inline(always)]
    fn preview(&self, parent: &Estimate<u32>, slide: &Slide, state: &S) -> Option<Estimate<u32>> {
        let change = self.codes.as_ref()?.change(state.tile(slide.from()), *slide, state, false);
        Some(Estimate::new(parent.value.wrapping_add_signed(change)))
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

    #[inline(always)]
    fn as_part<S: Layout>(&self, room: &mut Room<'_, S>) -> Result<u32, String> {
        room.by_value(self).map_err(|never| match never {})
    }

    fn explain(&self, _: &Puzzles, board: &Board) -> Result<Explanation, String> {
        let conflicts = Line::all(self.shape).map(|line| self.conflict(line, board));
        let mut parts = self.manhattan.parts(board);
        parts.extend(conflicts.filter(|conflict| conflict.value > 0));
        Ok(Explanation::sum(parts))
    }
}

impl fmt::Debug for LinearConflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LinearConflict").finish_non_exhaustive()
    }
}
