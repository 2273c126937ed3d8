//! Walking distance (Takahashi 2002).
//!
//! Forget where in its row each tile is, and know it only by its goal row. What is left is a small
//! puzzle in which the blank changes places with any tile of the row above or below, and one BFS
//! solves it for good. It bounds the vertical moves; the same for columns bounds the horizontal.

use std::convert::Infallible;

use rustc_hash::FxHashMap;

use super::HeuristicSpec;
use super::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable};
use super::dispatch::{Job, Puzzles};
use super::max::Parts;
use crate::puzzle::{Board, Layout, Move, Puzzle, Shape, Slide, Tile};
use crate::search::{Estimate, Heuristic};

pub(crate) struct WalkingDistance {
    shape: Shape,
    /// The goal row and column of each tile.
    homes: Vec<[usize; 2]>,
    /// For rows, and for columns.
    axes: [Axis; 2],
}

/// For each line and each goal line, three bits that count such tiles.
type Tally = u128;

/// A tally's number in its table, and in the low byte its distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Entry(u32);

impl Entry {
    fn number(self) -> usize {
        (self.0 >> 8) as usize
    }

    fn distance(self) -> u32 {
        self.0 & 255
    }
}

#[derive(Clone)]
struct Axis {
    lines: usize,
    entries: FxHashMap<Tally, Entry>,
    /// By a tally's number, whether the blank goes to a later line, and the tile's goal line.
    next: Vec<Entry>,
}

impl Axis {
    fn new(lines: usize, width: usize, blank: usize) -> Axis {
        let mut axis = Axis { lines, entries: FxHashMap::default(), next: Vec::new() };
        let full: Tally = (0..lines).map(|line| width as Tally * axis.one(line, line)).sum();
        let mut queue = vec![(full - axis.one(blank, blank), blank, 0)];
        axis.entries.insert(queue[0].0, Entry(0));
        let mut expanded = 0;
        while let Some(&(tally, blank, distance)) = queue.get(expanded) {
            expanded += 1;
            for line in [blank.wrapping_sub(1), blank + 1] {
                for home in 0..lines {
                    if line >= lines || tally & (7 * axis.one(line, home)) == 0 {
                        axis.next.push(Entry::default());
                        continue;
                    }
                    let child = tally - axis.one(line, home) + axis.one(blank, home);
                    axis.next.push(*axis.entries.entry(child).or_insert_with(|| {
                        queue.push((child, line, distance + 1));
                        Entry((queue.len() as u32 - 1) << 8 | (distance + 1))
                    }));
                }
            }
        }
        axis.next.shrink_to_fit();
        axis
    }

    /// The tally of a single tile.
    fn one(&self, line: usize, home: usize) -> Tally {
        1 << (3 * (line * self.lines + home))
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.next[..]) + self.entries.capacity() * size_of::<(Tally, Entry)>()
    }
}

impl WalkingDistance {
    /// Within both of these, a table has under half a million entries. Beyond, it has millions.
    const MAX_CELLS: usize = 16;
    const MAX_SIDE: usize = 6;

    fn serves(shape: Shape) -> bool {
        shape.area() <= Self::MAX_CELLS && shape.rows().max(shape.cols()) <= Self::MAX_SIDE
    }

    pub fn new(goal: &Board) -> WalkingDistance {
        let shape = goal.shape();
        assert!(WalkingDistance::serves(shape));
        let homes: Vec<[usize; 2]> =
            goal.cells_by_tile().into_iter().map(|cell| shape.position(cell).into()).collect();
        let (rows, cols, [row, col]) = (shape.rows(), shape.cols(), homes[Tile::BLANK.index()]);
        let vertical = Axis::new(rows, cols, row);
        let horizontal =
            if (rows, row) == (cols, col) { vertical.clone() } else { Axis::new(cols, rows, col) };
        WalkingDistance { shape, homes, axes: [vertical, horizontal] }
    }
}

#[inline(always)]
fn estimate(memo: [Entry; 2]) -> Estimate<u32, [Entry; 2]> {
    Estimate { value: memo[0].distance() + memo[1].distance(), memo }
}

impl<S: Layout> Heuristic<Puzzle<S>> for WalkingDistance {
    type Memo = [Entry; 2];
    type Error = Infallible;

    fn evaluate(&self, state: &S) -> Result<Estimate<u32, [Entry; 2]>, Infallible> {
        let mut tallies = [0; 2];
        for cell in self.shape.cells().filter(|&cell| state.tile(cell) != Tile::BLANK) {
            let ((row, col), home) =
                (self.shape.position(cell), self.homes[state.tile(cell).index()]);
            tallies[0] += self.axes[0].one(row, home[0]);
            tallies[1] += self.axes[1].one(col, home[1]);
        }
        // The moves that solve a board also lead from its tallies to the goal's, so both are known.
        Ok(estimate([0, 1].map(|axis| self.axes[axis].entries[&tallies[axis]])))
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32, [Entry; 2]>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32, [Entry; 2]>, Infallible> {
        let axis = usize::from(matches!(slide.direction(), Move::Left | Move::Right));
        let later = usize::from(slide.from() > slide.to());
        let home = self.homes[child.tile(slide.to()).index()][axis];
        let (Axis { lines, next, .. }, mut memo) = (&self.axes[axis], parent.memo);
        memo[axis] = next[(2 * memo[axis].number() + later) * lines + home];
        Ok(estimate(memo))
    }
}

impl BuiltIn for WalkingDistance {
    type Choice = ();

    /// Where tiles cannot pass each other, the two are the same.
    fn equivalent(shape: Shape) -> Option<HeuristicSpec> {
        shape.is_line().then_some(HeuristicSpec::Manhattan)
    }

    fn needs((): &(), goal: &Board) -> Result<Needs, Unsuitable> {
        let (shape, cells, side) = (goal.shape(), Self::MAX_CELLS, Self::MAX_SIDE);
        if WalkingDistance::serves(shape) {
            return Ok(Needs::default());
        }
        Err(Unsuitable::from(format!(
            "its table is too big on {shape}; it serves up to {cells} cells with no side over {side}"
        )))
    }

    fn prepare((): &(), supplies: &Supplies<'_>) -> Result<WalkingDistance, Unprepared> {
        Ok(WalkingDistance::new(supplies.goal))
    }

    fn own_bytes(&self) -> u64 {
        self.axes.iter().map(|axis| axis.bytes() as u64).sum()
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        job.run(puzzles.packed(), self)
    }

    #[inline]
    fn as_part(&self, parts: &mut Parts<'_>) -> Result<u32, String> {
        parts.estimate(self, |slots| slots.walking.take())
    }
}
