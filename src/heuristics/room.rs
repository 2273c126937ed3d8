//! Lets the parts of a `max(…)` update their estimates, within a memo of a fixed size.

use bytemuck::Pod;

use super::dispatch::Puzzles;
use crate::puzzle::{Layout, Puzzle, Slide};
use crate::search::{Estimate, Heuristic};

/// A* stores this with every node. It holds, say, walking distance and one other heuristic.
pub(super) type Words = [u32; 3];

/// The node that the parts estimate in turn, and the words of its memo that none has taken yet.
///
/// A part finds in its words what it left there for the parent. One that finds too few words
/// starts from scratch at every node.
pub(crate) struct Room<'a, S> {
    pub(super) puzzles: &'a Puzzles,
    pub(super) state: &'a S,
    /// The slide that led to the state, unless it is the start.
    pub(super) slide: Option<&'a Slide>,
    pub(super) words: &'a mut [u32],
}

impl<S: Layout> Room<'_, S> {
    /// For a part that updates from its parent's value.
    #[inline(always)]
    pub(super) fn by_value<H>(&mut self, part: &H) -> Result<u32, H::Error>
    where
        H: Heuristic<Puzzle<S>, Memo = ()>,
    {
        self.estimate(part, Estimate::new, |estimate| estimate.value)
    }

    /// For a part that updates from its parent's memo alone.
    #[inline(always)]
    pub(super) fn by_memo<H>(&mut self, part: &H) -> Result<u32, H::Error>
    where
        H: Heuristic<Puzzle<S>, Memo: Pod>,
    {
        self.estimate(part, |memo| Estimate { value: 0, memo }, |estimate| estimate.memo)
    }

    #[inline(always)]
    fn estimate<H: Heuristic<Puzzle<S>>, Kept: Pod>(
        &mut self,
        part: &H,
        restore: impl FnOnce(Kept) -> Estimate<u32, H::Memo>,
        keep: impl FnOnce(Estimate<u32, H::Memo>) -> Kept,
    ) -> Result<u32, H::Error> {
        let Some(words) = self.words.split_off_mut(..size_of::<Kept>() / size_of::<u32>()) else {
            return Ok(part.evaluate(self.state)?.value);
        };
        let kept: &mut Kept = bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(words));
        let estimate = match self.slide {
            Some(slide) => part.update(&restore(*kept), slide, self.state)?,
            None => part.evaluate(self.state)?,
        };
        *kept = keep(estimate);
        Ok(estimate.value)
    }
}
