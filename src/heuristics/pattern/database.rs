//! Pattern databases as a heuristic: on their own, or as a part of another.

use std::{fmt, sync::Arc};

use super::lookup::{Lookup, PatternSet};
use super::pool::Pool;
use super::view::{Cells, Group};
use super::{MAX_CELLS, Table};
use crate::heuristics::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable, assert_shape};
use crate::heuristics::dispatch::{Job, Puzzles};
use crate::heuristics::room::Room;
use crate::heuristics::{Explanation, Grouping, HeuristicError, Part, Source};
use crate::puzzle::{Board, Layout, Packed, Puzzle, Slide};
use crate::search::{Estimate, Heuristic, cpu};

/// Additive pattern databases, for boards of up to 25 cells. Clones share their tables.
///
/// This is for calling, wrapping and combining, and reads the tables one board at a time. To search
/// with them alone, name them by [`HeuristicSpec::Pdb`](crate::heuristics::HeuristicSpec::Pdb):
/// that reads them in batches, which is several times faster.
#[derive(Clone)]
pub struct PatternDatabase(pub(in crate::heuristics) Arc<PatternSet>);

impl PatternDatabase {
    /// Its estimate of a board. Some unsolvable boards have none. It panics if the board has
    /// another shape than the goal.
    #[track_caller]
    pub fn estimate(&self, board: &Board) -> Option<u32> {
        assert_shape(board, self.0.shape);
        Some(self.evaluate(board).ok()?.value)
    }

    #[inline(always)]
    fn greatest(&self, sums: u64) -> Estimate<u32, u64> {
        let sum = |view| (sums >> (view * SUM_BITS)) as u32 % (1 << SUM_BITS);
        Estimate { value: (0..self.0.views.len()).map(sum).fold(0, u32::max), memo: sums }
    }
}

/// The memo is just each view's sum, in this many bits.
const SUM_BITS: usize = 10;

impl<S: Layout> Heuristic<Puzzle<S>> for PatternDatabase {
    type Memo = u64;
    type Error = HeuristicError;

    fn evaluate(&self, state: &S) -> Result<Estimate<u32, u64>, HeuristicError> {
        let (cells, mut sums) = (Cells::of(state, self.0.shape), 0);
        for (number, view) in self.0.views.iter().enumerate() {
            for group in &view.groups {
                let (_, distance) = group.distance(&cells).map_err(|wrong| {
                    HeuristicError(format!("unless the board is unsolvable, {wrong}"))
                })?;
                sums += u64::from(distance) << (number * SUM_BITS);
            }
        }
        Ok(self.greatest(sums))
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32, u64>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32, u64>, HeuristicError> {
        let (cells, mut sums) = (Cells::of(child, self.0.shape), parent.memo);
        let tile = child.tile(slide.to()).index() % 32;
        for (number, view) in self.0.views.iter().enumerate() {
            if let Some(group) = view.groups.get(usize::from(view.group_of[tile])) {
                sums = sums.wrapping_add_signed(group.change(slide, &cells) << (number * SUM_BITS));
            }
        }
        Ok(self.greatest(sums))
    }
}

impl BuiltIn for PatternDatabase {
    type Choice = Grouping;

    const READS_BIG_TABLES: bool = true;

    #[inline]
    fn needs(grouping: &Grouping, goal: &Board) -> Result<Needs, Unsuitable> {
        let partitions = grouping.partitions(goal)?;
        let fixed = partitions.iter().flat_map(|one| one.patterns(goal.shape(), goal.blank()));
        let pool = grouping.pool_level().map(|level| Pool::of(goal.shape(), level));
        Ok(Needs::of_patterns(fixed.chain(pool.iter().flat_map(|pool| pool.patterns.clone()))))
    }

    #[inline]
    fn prepare(grouping: &Grouping, supplies: &Supplies<'_>) -> Result<Self, Unprepared> {
        let Supplies { goal, store, .. } = supplies;
        let partitions = grouping.partitions(goal).map_err(Unprepared::Failed)?;
        let set = PatternSet::new(&partitions, goal, |pattern| Table::load(pattern, store))?;
        Ok(PatternDatabase(Arc::new(set)))
    }

    /// The smaller a node's memo, the faster the search, so the usual sizes have their own.
    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        let set = &*self.0;
        match (set.shape.area() <= Packed::MAX_CELLS, set.dimensions()) {
            (true, (..=2, ..=2)) => job.run(puzzles.packed(), &Lookup::<2, 2>::new(set)),
            (true, (..=2, ..=4)) => job.run(puzzles.packed(), &Lookup::<2, 4>::new(set)),
            (false, (..=2, ..=4)) => job.run(puzzles.bytes(), &Lookup::<2, 4>::new(set)),
            (_, (3.., _)) => job.run(puzzles.bytes(), &Lookup::<4, 4>::new(set)),
            _ => job.run(puzzles.bytes(), &Lookup::<2, MAX_CELLS>::new(set)),
        }
    }

    /// A call costs little beside its reads, and keeps its long code out of the other parts' way.
    #[inline(never)]
    fn as_part<S: Layout>(&self, room: &mut Room<'_, S>) -> Result<u32, String> {
        cpu::with_best_instructions(
            #[inline(always)]
            || {
                let bits = (self.0.views.len() * SUM_BITS) as u32;
                room.by_memo(self, bits, |sums| sums, |sums| sums).map_err(|error| error.0)
            },
        )
    }

    fn explain(&self, _: &Puzzles, board: &Board) -> Result<Explanation, String> {
        let cells = Cells::of(board, self.0.shape);
        let part = |(letter, group): (char, &Group)| {
            let (_, value) = group.distance(&cells).map_err(|wrong| wrong.to_string())?;
            let (name, mut tiles) = (format!("group {letter}"), group.tiles.clone());
            tiles.sort();
            Ok(Part { name, value, tiles, source: Source::Group(letter) })
        };
        let mut views = Vec::new();
        for (number, view) in (1..).zip(&self.0.views) {
            let parts = ('A'..).zip(&view.groups).map(part).collect::<Result<_, String>>()?;
            views.push(Explanation::sum(parts).named(format_args!("partition {number}")));
        }
        Ok(if views.len() == 1 { views.remove(0) } else { Explanation::greatest(views) })
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").finish_non_exhaustive()
    }
}
