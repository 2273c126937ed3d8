//! The greatest of several heuristics, chosen at run time. It also carries a lone `exec:`.

use std::fmt::Display;

use super::prepared::Prepared;
use crate::heuristics::WalkingDistance;
use crate::heuristics::pattern::{self, Lookup};
use crate::puzzle::{Board, Puzzle, Slide};
use crate::search::{Estimate, Heuristic};

pub(super) struct Combined<'a>(pub &'a [Prepared]);

/// Room for one part's estimate of a node.
type Slot<H> = Option<Estimate<u32, <H as Heuristic<Puzzle>>::Memo>>;

/// Parts take the slots of their kind in turn. One that finds none left starts from scratch.
#[derive(Clone, Copy, Default)]
pub(super) struct Memo {
    plain: [Option<Estimate<u32>>; 2],
    walking: Slot<WalkingDistance>,
    patterns: [Slot<Lookup<'static, 2, 4>>; 2],
    four_views: Slot<Lookup<'static, 4, 4>>,
}

impl Combined<'_> {
    fn estimate(
        &self,
        mut memo: Memo,
        slide: Option<&Slide>,
        board: &Board,
    ) -> Result<Estimate<u32, Memo>, String> {
        let (mut plain, mut patterns) = (memo.plain.iter_mut(), memo.patterns.iter_mut());
        let (mut walking, mut value) = (Some(&mut memo.walking), 0);
        let mut four_views = Some(&mut memo.four_views);
        for part in self.0 {
            let node = (slide, board);
            value = value.max(match part {
                Prepared::TileSum(part) => step(&**part, plain.next(), node),
                Prepared::LinearConflict(part) => step(&**part, plain.next(), node),
                Prepared::DistanceTable(part) => step(part, None, node),
                Prepared::WalkingDistance(part) => step(&**part, walking.take(), node),
                Prepared::Patterns(set) => match set.dimensions() {
                    (..=2, ..=4) => step(&Lookup::<2, 4>::unbatched(set), patterns.next(), node),
                    (3.., _) => step(&Lookup::<4, 4>::unbatched(set), four_views.take(), node),
                    _ => step(&Lookup::<2, { pattern::MAX_CELLS }>::unbatched(set), None, node),
                },
                Prepared::External(part) => step(part, None, node),
                Prepared::Max(parts) => step(&Combined(parts), None, node),
            }?);
        }
        Ok(Estimate { value, memo })
    }
}

/// One part's estimate, from the parent's if the slot holds that. The slot then holds the child's.
fn step<H: Heuristic<Puzzle, Error: Display>>(
    part: &H,
    slot: Option<&mut Slot<H>>,
    (slide, board): (Option<&Slide>, &Board),
) -> Result<u32, String> {
    let estimate = match (slot.as_deref(), slide) {
        (Some(Some(parent)), Some(slide)) => part.update(parent, slide, board),
        _ => part.evaluate(board),
    };
    let estimate = estimate.map_err(|error| error.to_string())?;
    if let Some(slot) = slot {
        *slot = Some(estimate);
    }
    Ok(estimate.value)
}

impl Heuristic<Puzzle> for Combined<'_> {
    type Memo = Memo;
    type Error = String;

    fn evaluate(&self, board: &Board) -> Result<Estimate<u32, Memo>, String> {
        self.estimate(Memo::default(), None, board)
    }

    fn update(
        &self,
        parent: &Estimate<u32, Memo>,
        slide: &Slide,
        child: &Board,
    ) -> Result<Estimate<u32, Memo>, String> {
        self.estimate(parent.memo, Some(slide), child)
    }
}
