//! What is written on a tile.

use std::fmt;

/// What is written on a tile: its own number, unless a [goal](super::Target) names the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Name {
    /// The blank's is 0.
    Number(u16),
    /// From `A` to `Z`.
    Letter(char),
}

impl Name {
    pub(crate) const BLANK: Name = Name::Number(0);
    /// Shown for a tile that a partial goal leaves free.
    pub(crate) const ANY: Name = Name::Letter('*');
    /// Pictures have room for four digits.
    pub(crate) const GREATEST: u16 = 9999;

    /// The number, or the letter's place in the alphabet.
    pub(crate) fn number(self) -> u16 {
        match self {
            Name::Number(number) => number,
            Name::Letter(letter) => letter as u16 % 32,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Number(number) => number.fmt(f),
            Name::Letter(letter) => letter.fmt(f),
        }
    }
}
