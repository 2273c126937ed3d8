//! The perfect heuristic for small boards: every distance, from one BFS out of the goal.

use std::convert::Infallible;

use super::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable};
use super::dispatch::{Job, Puzzles};
use super::max::Parts;
use crate::puzzle::{Board, Cell, Layout, Packed, Puzzle, Slide};
use crate::search::{Domain, Estimate, Heuristic};

const UNREACHED: u8 = u8::MAX;

pub(crate) struct DistanceTable {
    cells: u16,
    /// By the arrangement's rank.
    distances: Vec<u8>,
}

impl DistanceTable {
    pub const MAX_CELLS: usize = 10;

    /// One byte for each arrangement of this many cells.
    fn bytes_for(cells: usize) -> usize {
        (1..=cells).product()
    }

    pub fn new(goal: &Board) -> DistanceTable {
        let cells = goal.shape().area();
        assert!(cells <= DistanceTable::MAX_CELLS);
        let distances = vec![UNREACHED; DistanceTable::bytes_for(cells)];
        let mut table = DistanceTable { cells: cells as u16, distances };
        let puzzle = Puzzle::<Packed>::with_layout(goal);
        let mut level = vec![Packed::pack(goal)];
        let rank = table.rank(&level[0]);
        table.distances[rank] = 0;
        let mut distance = 0;
        while !level.is_empty() {
            distance += 1;
            for state in std::mem::take(&mut level) {
                puzzle.actions(&state, |slide| {
                    let child = puzzle.successor(&state, &slide);
                    let rank = table.rank(&child);
                    if table.distances[rank] == UNREACHED {
                        table.distances[rank] = distance;
                        level.push(child);
                    }
                });
            }
        }
        table
    }

    /// The arrangement's place in lexicographic order, from its Lehmer code.
    #[inline(always)]
    fn rank(&self, state: &impl Layout) -> usize {
        // Nibble `t` counts the tiles under `t` that have not yet been met.
        let mut smaller: u64 = 0xfedc_ba98_7654_3210;
        (0..self.cells).fold(0, |rank, cell| {
            let shift = 4 * state.tile(Cell(cell)).0;
            let digit = (smaller >> shift & 15) as usize;
            smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << shift);
            rank * usize::from(self.cells - cell) + digit
        })
    }
}

impl<S: Layout> Heuristic<Puzzle<S>> for DistanceTable {
    type Memo = ();
    type Error = Infallible;

    #[inline(always)]
    fn evaluate(&self, state: &S) -> Result<Estimate<u32>, Infallible> {
        Ok(Estimate::new(self.distances[self.rank(state)].into()))
    }
}

impl BuiltIn for DistanceTable {
    type Choice = ();

    fn needs((): &(), goal: &Board) -> Result<Needs, Unsuitable> {
        let (most, shape) = (DistanceTable::MAX_CELLS, goal.shape());
        if shape.area() > most {
            return Err(format!("it serves boards of up to {most} cells, not {shape}").into());
        }
        let unstored_bytes = DistanceTable::bytes_for(shape.area()) as u64;
        Ok(Needs { unstored_bytes, ..Needs::default() })
    }

    fn prepare((): &(), supplies: &Supplies<'_>) -> Result<DistanceTable, Unprepared> {
        Ok(DistanceTable::new(supplies.goal))
    }

    fn own_bytes(&self) -> u64 {
        self.distances.len() as u64
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        job.run(puzzles.packed(), self)
    }

    fn as_part(&self, parts: &mut Parts<'_>) -> Result<u32, String> {
        parts.estimate(self, |_| None)
    }
}
