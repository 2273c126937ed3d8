//! The ways to count moves.

use std::fmt;

use super::Move;

/// What counts as one move. Under either, a solution is a list of single steps of the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One tile slides.
    #[default]
    Single,
    /// Any number of tiles in the blank's row or column slide together.
    Multi,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Metric] = &[Metric::Single, Metric::Multi];

    /// `single` or `multi`.
    pub fn name(self) -> &'static str {
        match self {
            Metric::Single => "single",
            Metric::Multi => "multi",
        }
    }

    /// Groups steps into moves.
    pub fn split(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> {
        steps.chunk_by(move |step, next| self == Metric::Multi && step == next)
    }

    /// How many moves these steps make.
    ///
    /// ```
    /// use fbound::puzzle::{Metric, Move::*};
    ///
    /// assert_eq!(Metric::Single.length(&[Right, Right, Down]), 3);
    /// assert_eq!(Metric::Multi.length(&[Right, Right, Down]), 2);
    /// ```
    pub fn length(self, steps: &[Move]) -> usize {
        match self {
            Metric::Single => steps.len(),
            Metric::Multi => self.split(steps).count(),
        }
    }

    /// The lengths of a board's solutions differ by multiples of this. A single step takes the
    /// blank to the other colour of a chessboard, so all of them are odd or all are even.
    pub(crate) fn stride(self) -> u32 {
        if self == Metric::Single { 2 } else { 1 }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
