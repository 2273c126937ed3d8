//! Lets the parts of a `max(…)` update their estimates, within a memo of 64 bits.

use super::dispatch::Puzzles;
use crate::puzzle::{Layout, Puzzle, Slide};
use crate::search::{Estimate, Heuristic, cpu};

/// A* stores this with every node, so it is small, and its low alignment keeps padding out.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
pub(super) struct Bits(u64);

/// The room in one node's memo, which the parts take in turn as they estimate that node.
///
/// A part finds in its bits what it left there for the parent. One that finds too few bits
/// starts from scratch at every node.
pub(crate) struct Room<'a, S> {
    pub(super) puzzles: &'a Puzzles,
    pub(super) state: &'a S,
    /// The slide that led to the state, unless it is the start.
    pub(super) slide: Option<&'a Slide>,
    pub(super) memo: Bits,
    /// How many of the memo's bits the parts before have taken.
    pub(super) taken: u32,
}

impl<S: Layout> Room<'_, S> {
    /// For a part that updates from its parent's value. That must be less than cells², so that it
    /// fits in 2·log₂(cells) bits.
    #[inline(always)]
    pub(super) fn by_value<H>(&mut self, part: &H) -> Result<u32, H::Error>
    where
        H: Heuristic<Puzzle<S>, Memo = ()>,
    {
        let bits = 2 * S::MAX_CELLS.next_power_of_two().ilog2();
        self.estimate(part, bits, |kept| Estimate::new(kept as u32), |one| one.value.into())
    }

    /// For a part that updates from its parent's memo alone, and can pack that into `bits`.
    #[inline(always)]
    pub(super) fn by_memo<H: Heuristic<Puzzle<S>>>(
        &mut self,
        part: &H,
        bits: u32,
        pack: impl FnOnce(H::Memo) -> u64,
        unpack: impl FnOnce(u64) -> H::Memo,
    ) -> Result<u32, H::Error> {
        self.estimate(
            part,
            bits,
            |kept| Estimate { value: 0, memo: unpack(kept) },
            |one| pack(one.memo),
        )
    }

    #[inline(always)]
    fn estimate<H: Heuristic<Puzzle<S>>>(
        &mut self,
        part: &H,
        bits: u32,
        restore: impl FnOnce(u64) -> Estimate<u32, H::Memo>,
        keep: impl FnOnce(Estimate<u32, H::Memo>) -> u64,
    ) -> Result<u32, H::Error> {
        if self.taken + bits > u64::BITS {
            return Ok(from_scratch(part, self.state)?.value);
        }
        let kept = self.memo.0 >> self.taken & !(u64::MAX << bits);
        let estimate = match self.slide {
            Some(slide) => part.update(&restore(kept), slide, self.state)?,
            None => from_scratch(part, self.state)?,
        };
        self.memo.0 ^= (kept ^ keep(estimate)) << self.taken;
        self.taken += bits;
        Ok(estimate.value)
    }
}

/// Inlined, its long loops would take the registers that the updates need.
#[inline(never)]
fn from_scratch<S: Layout, H: Heuristic<Puzzle<S>>>(
    part: &H,
    state: &S,
) -> Result<Estimate<u32, H::Memo>, H::Error> {
    cpu::with_best_instructions(
        #[inline(always)]
        || part.evaluate(state),
    )
}
