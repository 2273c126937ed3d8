//! Walking distance (Takahashi 2002).
//!
//! Forget where in its row each tile is, and know it only by its goal row. What is left is a small
//! puzzle in which the blank changes places with any tile of the row above or below, and one BFS
//! solves it for good. It bounds the vertical moves; the same for columns bounds the horizontal.

use std::{convert::Infallible, fmt, hint::select_unpredictable};

use rustc_hash::FxHashMap;

use super::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable, assert_shape};
use super::dispatch::{Job, Puzzles};
use super::room::Room;
use super::{Explanation, HeuristicError, HeuristicSpec, Part};
use crate::puzzle::{Board, Layout, Puzzle, Shape, Slide, Tile};
use crate::search::{Estimate, Heuristic};

/// The fewest vertical moves that sort the tiles into their rows, if any tile of a row may move,
/// plus the same for columns.
#[derive(Clone)]
pub struct WalkingDistance {
    shape: Shape,
    /// The goal row and column of each tile.
    homes: [[u8; 2]; Self::MAX_CELLS],
    /// For rows, and for columns.
    axes: [Axis; 2],
}

/// For each line and each goal line, three bits that count such tiles.
type Tally = u128;

/// A tally's number in its table, and in the low byte its distance.
type Entry = u32;

#[derive(Clone, Default)]
struct Axis {
    lines: usize,
    entries: FxHashMap<Tally, Entry>,
    /// By a tally's number, whether the blank goes to a later line, and the tile's goal line.
    next: Vec<Entry>,
    /// By a tally's number.
    distances: Vec<u8>,
    /// How many bits hold any number.
    bits: u32,
}

impl Axis {
    fn new(lines: usize, width: usize, blank: usize) -> Axis {
        let mut axis = Axis { lines, ..Axis::default() };
        let full: Tally = (0..lines).map(|line| width as Tally * axis.one(line, line)).sum();
        let mut queue = vec![(full - axis.one(blank, blank), blank, 0)];
        axis.entries.insert(queue[0].0, 0);
        let mut expanded = 0;
        while let Some(&(tally, blank, distance)) = queue.get(expanded) {
            expanded += 1;
            for line in [blank.wrapping_sub(1), blank + 1] {
                for home in 0..lines {
                    if line >= lines || tally & (7 * axis.one(line, home)) == 0 {
                        axis.next.push(0);
                        continue;
                    }
                    let child = tally - axis.one(line, home) + axis.one(blank, home);
                    axis.next.push(*axis.entries.entry(child).or_insert_with(|| {
                        queue.push((child, line, distance + 1));
                        (queue.len() as u32 - 1) << 8 | (distance + 1)
                    }));
                }
            }
        }
        axis.next.shrink_to_fit();
        axis.distances = queue.iter().map(|&(_, _, distance)| distance as u8).collect();
        axis.bits = queue.len().next_power_of_two().ilog2();
        axis
    }

    /// The entry of the tally whose number is in the lowest bits.
    #[inline(always)]
    fn entry(&self, packed: u64) -> Entry {
        let number = packed as u32 & !(u32::MAX << self.bits);
        number << 8 | u32::from(self.distances[number as usize])
    }

    /// The tally of a single tile.
    fn one(&self, line: usize, home: usize) -> Tally {
        1 << (3 * (line * self.lines + home))
    }

    fn bytes(&self) -> usize {
        let entries = self.entries.capacity() * size_of::<(Tally, Entry)>();
        entries + size_of_val(&self.next[..]) + self.distances.len()
    }
}

impl WalkingDistance {
    /// Within both of these, a table has under half a million entries. Beyond, it has millions.
    const MAX_CELLS: usize = 16;
    const MAX_SIDE: usize = 6;

    fn check(shape: Shape) -> Result<(), String> {
        let (cells, side) = (Self::MAX_CELLS, Self::MAX_SIDE);
        if shape.is_line() {
            Err(format!("on {shape}, tiles cannot pass each other; use Manhattan distance"))
        } else if shape.area() > cells || shape.rows().max(shape.cols()) > side {
            Err(format!(
                "its table is too big on {shape}; it serves up to {cells} cells with no side over {side}"
            ))
        } else {
            Ok(())
        }
    }

    /// For this goal, which must have at most 16 cells, and sides of 2 to 6.
    pub fn new(goal: &Board) -> Result<WalkingDistance, HeuristicError> {
        let shape = goal.shape();
        WalkingDistance::check(shape)
            .map_err(|reason| HeuristicError(format!("cannot use walking distance: {reason}")))?;
        let mut homes = [[0; 2]; Self::MAX_CELLS];
        for (home, cell) in homes.iter_mut().zip(goal.cells_by_tile()) {
            *home = <[usize; 2]>::from(shape.position(cell)).map(|line| line as u8);
        }
        let (rows, cols, (row, col)) = (shape.rows(), shape.cols(), shape.position(goal.blank()));
        let vertical = Axis::new(rows, cols, row);
        let horizontal =
            if (rows, row) == (cols, col) { vertical.clone() } else { Axis::new(cols, rows, col) };
        Ok(WalkingDistance { shape, homes, axes: [vertical, horizontal] })
    }

    /// Its estimate of a board. It panics if that has another shape than the goal.
    #[track_caller]
    pub fn estimate(&self, board: &Board) -> u32 {
        assert_shape(board, self.shape);
        estimate(self.entries(board)).value
    }

    fn entries(&self, state: &impl Layout) -> [Entry; 2] {
        let mut tallies = [0; 2];
        for cell in self.shape.cells().filter(|&cell| state.tile(cell) != Tile::BLANK) {
            let ((row, col), home) =
                (self.shape.position(cell), self.homes[state.tile(cell).index()].map(usize::from));
            tallies[0] += self.axes[0].one(row, home[0]);
            tallies[1] += self.axes[1].one(col, home[1]);
        }
        // The small puzzle has no parity, so it reaches even the tallies of an unsolvable board.
        [0, 1].map(|axis| self.axes[axis].entries[&tallies[axis]])
    }

    /// The estimate after a slide of `tile`.
    #[inline(always)]
    fn step(
        &self,
        [rows, cols]: [Entry; 2],
        tile: Tile,
        slide: &Slide,
    ) -> Estimate<u32, [Entry; 2]> {
        let (axis, later) = (slide.axis(), usize::from(slide.from() > slide.to()));
        let Axis { lines, next, .. } = &self.axes[axis];
        let number = select_unpredictable(axis == 0, rows, cols) as usize >> 8;
        let entry =
            next[(2 * number + later) * lines + usize::from(self.homes[tile.index()][axis])];
        estimate([
            select_unpredictable(axis == 0, entry, rows),
            select_unpredictable(axis == 0, cols, entry),
        ])
    }
}

#[inline(always)]
fn distance(entry: Entry) -> u32 {
    entry & 255
}

#[inline(always)]
fn estimate(memo: [Entry; 2]) -> Estimate<u32, [Entry; 2]> {
    Estimate { value: distance(memo[0]) + distance(memo[1]), memo }
}

impl<S: Layout> Heuristic<Puzzle<S>> for WalkingDistance {
    type Memo = [Entry; 2];
    type Error = Infallible;

    fn evaluate(&self, state: &S) -> Result<Estimate<u32, [Entry; 2]>, Infallible> {
        Ok(estimate(self.entries(state)))
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32, [Entry; 2]>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32, [Entry; 2]>, Infallible> {
        Ok(self.step(parent.memo, child.tile(slide.to()), slide))
    }

    #[inline(always)]
    fn preview(
        &self,
        parent: &Estimate<u32, [Entry; 2]>,
        slide: &Slide,
        state: &S,
    ) -> Option<Estimate<u32, [Entry; 2]>> {
        Some(self.step(parent.memo, state.tile(slide.from()), slide))
    }
}

impl BuiltIn for WalkingDistance {
    type Choice = ();

    /// Where tiles cannot pass each other, the two are the same.
    fn equivalent(shape: Shape) -> Option<HeuristicSpec> {
        shape.is_line().then_some(HeuristicSpec::Manhattan)
    }

    fn needs((): &(), goal: &Board) -> Result<Needs, Unsuitable> {
        WalkingDistance::check(goal.shape())?;
        Ok(Needs::default())
    }

    fn prepare((): &(), supplies: &Supplies<'_>) -> Result<WalkingDistance, Unprepared> {
        WalkingDistance::new(supplies.goal).map_err(|error| Unprepared::Failed(error.0))
    }

    fn own_bytes(&self) -> u64 {
        self.axes.iter().map(|axis| axis.bytes() as u64).sum()
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        job.run(puzzles.packed(), self)
    }

    #[inline(always)]
    fn as_part<S: Layout>(&self, room: &mut Room<'_, S>) -> Result<u32, String> {
        // Only the numbers are kept, which on 4x4 leaves room for a pattern database.
        let [rows, cols] = &self.axes;
        let pack =
            |memo: [Entry; 2]| u64::from(memo[0] >> 8) << cols.bits | u64::from(memo[1] >> 8);
        let unpack = |both| [rows.entry(both >> cols.bits), cols.entry(both)];
        room.by_memo(self, rows.bits + cols.bits, pack, unpack).map_err(|never| match never {})
    }

    fn explain(&self, _: &Puzzles, board: &Board) -> Result<Explanation, String> {
        let [rows, cols] = self.entries(board).map(distance);
        let parts = [
            Part::of_board("vertical moves, to sort the tiles into their rows", rows),
            Part::of_board("horizontal moves, to sort them into their columns", cols),
        ];
        Ok(Explanation::sum(parts.into()))
    }
}

impl fmt::Debug for WalkingDistance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WalkingDistance").finish_non_exhaustive()
    }
}
