//! The greatest of several heuristics that are chosen at run time.

use std::cmp::Reverse;

use super::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable};
use super::catalog::Prepared;
use super::dispatch::{Job, Puzzles};
use super::room::{Bits, Room};
use super::{Explanation, HeuristicSpec};
use crate::puzzle::{Board, Layout, Puzzle, Slide};
use crate::search::{Estimate, Heuristic, cpu};

/// Those with tables come first: they lose the most if they find no [`Room`] in the memo.
pub(crate) struct Max(Vec<Alternative>);

struct Alternative {
    heuristic: Prepared,
    spec: HeuristicSpec,
    /// Its place as the user wrote them.
    place: usize,
}

/// The parts of a `max(…)`, with those of any `max(…)` within it.
fn flattened(specs: &[HeuristicSpec]) -> Vec<HeuristicSpec> {
    let parts = specs.iter().flat_map(|spec| match spec {
        HeuristicSpec::Max(inner) => flattened(inner),
        part => vec![part.clone()],
    });
    parts.collect()
}

impl BuiltIn for Max {
    type Choice = [HeuristicSpec];

    #[inline]
    fn needs(parts: &[HeuristicSpec], goal: &Board) -> Result<Needs, Unsuitable> {
        if parts.contains(&HeuristicSpec::Auto) {
            return Err(String::from("auto is no fixed heuristic; name one, such as pdb").into());
        }
        let mut patterns = Vec::new();
        for part in parts {
            let blame = |fault: Unsuitable| Unsuitable {
                part: fault.part.or_else(|| Some(part.clone())),
                reason: fault.reason,
            };
            patterns.extend(part.needs(goal).map_err(blame)?.patterns);
        }
        Ok(Needs::of_patterns(patterns))
    }

    #[inline]
    fn prepare(specs: &[HeuristicSpec], supplies: &Supplies<'_>) -> Result<Max, Unprepared> {
        let mut parts = Vec::new();
        for (place, spec) in flattened(specs).into_iter().enumerate() {
            parts.push(Alternative { heuristic: Prepared::of(&spec, supplies)?, spec, place });
        }
        parts.sort_by_key(|Alternative { heuristic, .. }| {
            Reverse((heuristic.reads_big_tables(), heuristic.own_bytes()))
        });
        Ok(Max(parts))
    }

    fn own_bytes(&self) -> u64 {
        self.0.iter().map(|part| part.heuristic.own_bytes()).sum()
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        puzzles.run(&Greatest { parts: &self.0, puzzles }, job)
    }

    fn explain(&self, puzzles: &Puzzles, board: &Board) -> Result<Explanation, String> {
        let mut parts = Vec::from_iter(&self.0);
        parts.sort_by_key(|part| part.place);
        let explain = |part: &Alternative| {
            part.heuristic.explain(puzzles, board).map(|one| one.named(&part.spec))
        };
        parts.into_iter().map(explain).collect::<Result<_, _>>().map(Explanation::greatest)
    }
}

/// A [`Max`] as a search sees it.
struct Greatest<'a> {
    parts: &'a [Alternative],
    puzzles: &'a Puzzles,
}

impl Greatest<'_> {
    /// It holds the code of every heuristic, which is too much to copy into every search.
    #[inline(never)]
    fn estimate<S: Layout>(
        &self,
        memo: Bits,
        slide: Option<&Slide>,
        state: &S,
    ) -> Result<Estimate<u32, Bits>, String> {
        cpu::with_best_instructions(
            #[inline(always)]
            || {
                let mut room = Room { puzzles: self.puzzles, state, slide, memo, taken: 0 };
                let mut value = 0;
                for part in self.parts {
                    value = value.max(part.heuristic.as_part(&mut room)?);
                }
                Ok(Estimate { value, memo: room.memo })
            },
        )
    }
}

impl<S: Layout> Heuristic<Puzzle<S>> for Greatest<'_> {
    type Memo = Bits;
    type Error = String;

    #[inline(always)]
    fn evaluate(&self, state: &S) -> Result<Estimate<u32, Bits>, String> {
        self.estimate(Bits::default(), None, state)
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32, Bits>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32, Bits>, String> {
        self.estimate(parent.memo, Some(slide), child)
    }
}
