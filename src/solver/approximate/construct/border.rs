//! The outer row or column that is placed next.

use crate::puzzle::{Cell, Shape};
use crate::solver::approximate::permutation::Permutation;

/// One side of a board, with coordinates in which it is the top row, placed from left to right.
#[derive(Clone, Copy)]
pub(in crate::solver::approximate) struct Border {
    shape: Shape,
    is_column: bool,
    is_last: bool,
    runs_backwards: bool,
}

impl Border {
    /// A short side, away from the blank's home, starting at the end that the blank is nearer to.
    /// There is none once the permutation is down to three rows and three columns.
    pub fn next(permutation: &Permutation) -> Option<Border> {
        let shape = permutation.shape;
        let is_column = shape.cols() > shape.rows();
        let turned = |(row, col)| if is_column { (col, row) } else { (row, col) };
        let (depth, len) = turned((shape.rows(), shape.cols()));
        let is_last = 2 * turned(shape.position(permutation.blank_home())).0 < depth;
        let runs_backwards = 2 * turned(shape.position(permutation.blank)).1 >= len;
        (depth > 3).then_some(Border { shape, is_column, is_last, runs_backwards })
    }

    pub fn len(self) -> usize {
        if self.is_column { self.shape.rows() } else { self.shape.cols() }
    }

    /// The cell that is `inwards` from the side's cell number `along`.
    pub fn cell(self, inwards: usize, along: usize) -> Cell {
        let depth = self.shape.area() / self.len();
        let line = if self.is_last { depth - 1 - inwards } else { inwards };
        let place = if self.runs_backwards { self.len() - 1 - along } else { along };
        if self.is_column { self.shape.cell(place, line) } else { self.shape.cell(line, place) }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.len()).map(move |along| self.cell(0, along))
    }
}
