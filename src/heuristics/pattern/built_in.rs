//! Pattern databases as a heuristic that is chosen by name.

use super::{Lookup, MAX_CELLS, PatternSet, Table, partitions};
use crate::heuristics::Grouping;
use crate::heuristics::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable};
use crate::heuristics::dispatch::{Job, Puzzles};
use crate::heuristics::max::Parts;
use crate::puzzle::{Board, Layout, Packed, Slide};

impl BuiltIn for PatternSet {
    type Choice = Grouping;

    const READS_BIG_TABLES: bool = true;

    #[inline]
    fn needs(grouping: &Grouping, goal: &Board) -> Result<Needs, Unsuitable> {
        let partitions = partitions(grouping, goal)?;
        Ok(Needs::of_patterns(partitions.iter().flat_map(|partition| partition.patterns(goal))))
    }

    #[inline]
    fn prepare(grouping: &Grouping, supplies: &Supplies<'_>) -> Result<PatternSet, Unprepared> {
        let Supplies { goal, store, .. } = supplies;
        let partitions = partitions(grouping, goal).map_err(Unprepared::Failed)?;
        Ok(PatternSet::new(&partitions, goal, |pattern| Table::load(pattern, store))?)
    }

    /// The smaller a node's memo, the faster the search, so the usual sizes have their own.
    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        match (puzzles.goal.shape().area() <= Packed::MAX_CELLS, self.dimensions()) {
            (true, (..=2, ..=2)) => job.run(puzzles.packed(), &Lookup::<2, 2>::new(self)),
            (true, (..=2, ..=4)) => job.run(puzzles.packed(), &Lookup::<2, 4>::new(self)),
            (false, (..=2, ..=4)) => job.run(puzzles.bytes(), &Lookup::<2, 4>::new(self)),
            (_, (3.., _)) => job.run(puzzles.bytes(), &Lookup::<4, 4>::new(self)),
            _ => job.run(puzzles.bytes(), &Lookup::<2, MAX_CELLS>::new(self)),
        }
    }

    #[inline]
    fn as_part(&self, parts: &mut Parts<'_>) -> Result<u32, String> {
        match self.dimensions() {
            (..=2, ..=4) => {
                parts.estimate(&Lookup::<2, 4>::unbatched(self), |slots| slots.two_views.next())
            }
            (3.., _) => {
                parts.estimate(&Lookup::<4, 4>::unbatched(self), |slots| slots.four_views.take())
            }
            _ => parts.estimate(&Lookup::<2, MAX_CELLS>::unbatched(self), |_| None),
        }
    }
}
