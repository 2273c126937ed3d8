//! One row or column, and the tiles that must leave it.

use crate::puzzle::{Cell, Shape};

/// A row (axis 0) or a column (axis 1).
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Line {
    pub axis: usize,
    pub number: u8,
}

impl Line {
    /// The rows, and then the columns.
    pub fn all(shape: Shape) -> impl Iterator<Item = Line> {
        let rows = (0..shape.rows() as u8).map(|number| Line { axis: 0, number });
        rows.chain((0..shape.cols() as u8).map(|number| Line { axis: 1, number }))
    }

    #[inline(always)]
    pub fn cells(self, shape: Shape) -> impl Iterator<Item = Cell> {
        let (first, stride, len) = match self.axis {
            0 => (usize::from(self.number) * shape.cols(), 1, shape.cols()),
            _ => (usize::from(self.number), shape.cols(), shape.rows()),
        };
        (0..len).map(move |step| Cell((first + step * stride) as u16))
    }

    /// How far along this line a row and column are, if they are on it.
    #[inline(always)]
    pub fn place_of(self, position: [u8; 2]) -> Option<u8> {
        (position[self.axis] == self.number).then_some(position[1 - self.axis])
    }
}

/// Counts the values that a longest increasing run leaves out, by patience sorting.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The least value that a run of each length can end in, as a set.
    ends: u128,
    pub left_out: u32,
}

impl Run {
    pub const EMPTY: Run = Run { ends: 0, left_out: 0 };

    #[inline(always)]
    pub const fn push(&mut self, value: u8) {
        let bit = 1 << value;
        let greater = self.ends & !(bit - 1);
        self.left_out += (greater != 0) as u32;
        self.ends ^= bit | greater & greater.wrapping_neg();
    }
}

/// Which values one longest increasing run leaves out, by their places in the list.
pub(super) fn left_out(values: &[u8]) -> Vec<usize> {
    // The length of the longest run that ends at each value.
    let mut lengths = Vec::new();
    for value in values {
        let before = values.iter().zip(&lengths).filter(|(earlier, _)| *earlier < value);
        lengths.push(1 + before.map(|(_, &length)| length).max().unwrap_or(0));
    }
    // Going backwards, the first value with each length is in a longest run.
    let (mut wanted, mut places) = (lengths.iter().copied().max().unwrap_or(0), Vec::new());
    for place in (0..values.len()).rev() {
        match lengths[place] == wanted {
            true => wanted -= 1,
            false => places.insert(0, place),
        }
    }
    places
}
