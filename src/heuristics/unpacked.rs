//! Runs a heuristic that reads a whole `Board` in a search that packs its boards.

use crate::puzzle::{Layout, Puzzle, Shape, Slide};
use crate::search::{Estimate, Heuristic};

/// Makes a [`PuzzleHeuristic`](super::PuzzleHeuristic) of one that reads only [`Board`](crate::puzzle::Board)s, such as
/// a closure, by unpacking each board for it. That takes a few nanoseconds.
///
/// ```
/// use fbound::heuristics::{HeuristicSpec, Manhattan, Unpacked};
/// use fbound::puzzle::Board;
/// use fbound::search::{Sum, from_fn};
///
/// let wary = HeuristicSpec::custom("wary of corners", |goal| {
///     let corner = goal.tiles()[0];
///     let penalty = from_fn(move |board: &Board| 2 * u32::from(board.tiles()[0] != corner));
///     Ok(Sum(Manhattan::new(goal), Unpacked::new(goal.shape(), penalty)))
/// });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Unpacked<H> {
    shape: Shape,
    heuristic: H,
}

impl<H: Heuristic<Puzzle>> Unpacked<H> {
    /// For boards of this shape.
    pub fn new(shape: Shape, heuristic: H) -> Unpacked<H> {
        Unpacked { shape, heuristic }
    }
}

impl<S: Layout, H: Heuristic<Puzzle>> Heuristic<Puzzle<S>> for Unpacked<H> {
    type Memo = H::Memo;
    type Error = H::Error;

    #[inline(always)]
    fn evaluate(&self, state: &S) -> Result<Estimate<u32, H::Memo>, H::Error> {
        state.with_board(self.shape, |board| self.heuristic.evaluate(board))
    }

    #[inline(always)]
    fn is_dead_end(&self, estimate: &Estimate<u32, H::Memo>) -> bool {
        self.heuristic.is_dead_end(estimate)
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32, H::Memo>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32, H::Memo>, H::Error> {
        child.with_board(self.shape, |board| self.heuristic.update(parent, slide, board))
    }
}
