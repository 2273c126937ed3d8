//! The four moves.

use std::fmt;

/// Where the blank goes. The tile that it changes places with goes the opposite way.
///
/// Moves are ordered as their letters are: `D`, `L`, `R`, `U`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// The blank goes down one row.
    Down,
    /// The blank goes left one column.
    Left,
    /// The blank goes right one column.
    Right,
    /// The blank goes up one row.
    Up,
}

impl Move {
    /// Every move, in alphabetical order.
    pub const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    /// The move that undoes this one.
    #[inline]
    pub fn opposite(self) -> Move {
        Move::ALL[3 - self as usize]
    }

    /// `D`, `L`, `R` or `U`.
    pub fn letter(self) -> char {
        ['D', 'L', 'R', 'U'][self as usize]
    }

    pub(crate) fn word(self) -> &'static str {
        ["down", "left", "right", "up"][self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
