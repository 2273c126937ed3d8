//! The perfect heuristic for small boards: every distance, from one BFS out of the goal.

use std::{convert::Infallible, fmt};

use super::HeuristicError;
use super::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable, assert_shape};
use super::dispatch::{Job, Puzzles};
use super::room::Room;
use crate::puzzle::{Board, Cell, Layout, Packed, Puzzle, Shape, Slide};
use crate::search::{Domain, Estimate, Heuristic};

const UNREACHED: u8 = u8::MAX;

/// The exact distance of every board of up to 10 cells.
#[derive(Clone)]
pub struct DistanceTable {
    shape: Shape,
    /// By the arrangement's rank.
    distances: Vec<u8>,
}

impl DistanceTable {
    pub(crate) const MAX_CELLS: usize = 10;

    fn check(shape: Shape) -> Result<(), String> {
        let most = DistanceTable::MAX_CELLS;
        match shape.area() <= most {
            true => Ok(()),
            false => Err(format!("it serves boards of up to {most} cells, not {shape}")),
        }
    }

    /// One byte for each arrangement of this many cells.
    fn bytes_for(cells: usize) -> usize {
        (1..=cells).product()
    }

    /// For this goal, which must have at most 10 cells.
    pub fn new(goal: &Board) -> Result<DistanceTable, HeuristicError> {
        let shape = goal.shape();
        DistanceTable::check(shape)
            .map_err(|reason| HeuristicError(format!("cannot use a distance table: {reason}")))?;
        let distances = vec![UNREACHED; DistanceTable::bytes_for(shape.area())];
        let mut table = DistanceTable { shape, distances };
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
        Ok(table)
    }

    /// A board's distance, unless it is unsolvable. It panics if that has another shape than the
    /// goal.
    #[track_caller]
    pub fn estimate(&self, board: &Board) -> Option<u32> {
        assert_shape(board, self.shape);
        let distance = self.distances[self.rank(board)];
        (distance != UNREACHED).then_some(distance.into())
    }

    /// The arrangement's place in lexicographic order, from its Lehmer code.
    #[inline(always)]
    fn rank(&self, state: &impl Layout) -> usize {
        // Nibble `t` counts the tiles under `t` that have not yet been met.
        let mut smaller: u64 = 0xfedc_ba98_7654_3210;
        let cells = self.shape.area() as u16;
        (0..cells).fold(0, |rank, cell| {
            let shift = 4 * state.tile(Cell(cell)).0;
            let digit = (smaller >> shift & 15) as usize;
            smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << shift);
            rank * usize::from(cells - cell) + digit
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
        DistanceTable::check(goal.shape())?;
        let unstored_bytes = DistanceTable::bytes_for(goal.shape().area()) as u64;
        Ok(Needs { unstored_bytes, ..Needs::default() })
    }

    fn prepare((): &(), supplies: &Supplies<'_>) -> Result<DistanceTable, Unprepared> {
        DistanceTable::new(supplies.goal).map_err(|error| Unprepared::Failed(error.0))
    }

    fn own_bytes(&self) -> u64 {
        self.distances.len() as u64
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        job.run(puzzles.packed(), self)
    }

    #[inline(always)]
    fn as_part<S: Layout>(&self, room: &mut Room<'_, S>) -> Result<u32, String> {
        let Ok(estimate) = self.evaluate(room.state);
        Ok(estimate.value)
    }
}

impl fmt::Debug for DistanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceTable").finish_non_exhaustive()
    }
}
