//! The greatest of several heuristics that are chosen at run time.

use std::fmt::Display;

use super::HeuristicSpec;
use super::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable};
use super::catalog::Prepared;
use super::dispatch::{Job, Puzzles};
use super::pattern::Lookup;
use super::walking_distance::WalkingDistance;
use crate::puzzle::{Board, Puzzle, Slide};
use crate::search::{Estimate, Heuristic};

pub(crate) struct Max(Vec<Prepared>);

/// Room for one part's estimate of a node, from which it updates those of the children.
type Slot<H> = Option<Estimate<u32, <H as Heuristic<Puzzle>>::Memo>>;

/// A memo has a fixed size, so there are a few slots of each type.
#[derive(Clone, Copy, Default)]
struct Memo {
    plain: [Option<Estimate<u32>>; 2],
    walking: Slot<WalkingDistance>,
    two_views: [Slot<Lookup<'static, 2, 4>>; 2],
    four_views: Slot<Lookup<'static, 4, 4>>,
}

/// The node that the parts estimate in turn, and the slots that none of them has taken yet.
pub(crate) struct Parts<'a> {
    pub(super) puzzles: &'a Puzzles,
    pub(super) board: &'a Board,
    /// The slide that led to the board, unless it is the start.
    slide: Option<&'a Slide>,
    pub(super) plain: std::slice::IterMut<'a, Option<Estimate<u32>>>,
    pub(super) walking: Option<&'a mut Slot<WalkingDistance>>,
    pub(super) two_views: std::slice::IterMut<'a, Slot<Lookup<'static, 2, 4>>>,
    pub(super) four_views: Option<&'a mut Slot<Lookup<'static, 4, 4>>>,
}

impl<'a> Parts<'a> {
    /// One part's estimate: from the parent's, if the slot that it takes holds that, and otherwise
    /// from scratch. The slot then holds the child's.
    #[inline]
    pub(super) fn estimate<H: Heuristic<Puzzle, Error: Display, Memo: 'a>>(
        &mut self,
        part: &H,
        take_slot: impl FnOnce(&mut Self) -> Option<&'a mut Slot<H>>,
    ) -> Result<u32, String> {
        let slot = take_slot(self);
        let estimate = match (slot.as_deref(), self.slide) {
            (Some(Some(parent)), Some(slide)) => part.update(parent, slide, self.board),
            _ => part.evaluate(self.board),
        };
        let estimate = estimate.map_err(|error| error.to_string())?;
        if let Some(slot) = slot {
            *slot = Some(estimate);
        }
        Ok(estimate.value)
    }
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
        for spec in specs {
            match Prepared::of(spec, supplies)? {
                Prepared::Max(inner) => parts.extend(inner.0),
                part => parts.push(part),
            }
        }
        Ok(Max(parts))
    }

    fn own_bytes(&self) -> u64 {
        self.0.iter().map(Prepared::own_bytes).sum()
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        job.run(puzzles.boxed(), &Greatest { parts: &self.0, puzzles })
    }
}

/// A [`Max`] as a search sees it.
struct Greatest<'a> {
    parts: &'a [Prepared],
    puzzles: &'a Puzzles,
}

impl Greatest<'_> {
    #[inline]
    fn estimate(
        &self,
        mut memo: Memo,
        slide: Option<&Slide>,
        board: &Board,
    ) -> Result<Estimate<u32, Memo>, String> {
        let mut parts = Parts {
            puzzles: self.puzzles,
            board,
            slide,
            plain: memo.plain.iter_mut(),
            walking: Some(&mut memo.walking),
            two_views: memo.two_views.iter_mut(),
            four_views: Some(&mut memo.four_views),
        };
        let mut value = 0;
        for part in self.parts {
            value = value.max(part.as_part(&mut parts)?);
        }
        Ok(Estimate { value, memo })
    }
}

impl Heuristic<Puzzle> for Greatest<'_> {
    type Memo = Memo;
    type Error = String;

    #[inline]
    fn evaluate(&self, board: &Board) -> Result<Estimate<u32, Memo>, String> {
        self.estimate(Memo::default(), None, board)
    }

    #[inline]
    fn update(
        &self,
        parent: &Estimate<u32, Memo>,
        slide: &Slide,
        child: &Board,
    ) -> Result<Estimate<u32, Memo>, String> {
        self.estimate(parent.memo, Some(slide), child)
    }
}
