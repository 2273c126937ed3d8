//! The flips and turns of a rectangle.

use super::{Cell, Shape};

/// Flips a shape's rows or columns, then perhaps swaps the two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    source: Shape,
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first and the main diagonal's mirror second.
    pub fn all(source: Shape) -> impl Iterator<Item = Symmetry> {
        (0..8).map(move |bits| Symmetry {
            source,
            transpose: bits & 1 != 0,
            flip_cols: bits & 2 != 0,
            flip_rows: bits & 4 != 0,
        })
    }

    /// The shape that it leads to.
    pub fn target(self) -> Shape {
        if self.transpose { self.source.transposed() } else { self.source }
    }

    pub fn apply(self, cell: Cell) -> Cell {
        let (row, col) = self.source.position(cell);
        let row = if self.flip_rows { self.source.rows() - 1 - row } else { row };
        let col = if self.flip_cols { self.source.cols() - 1 - col } else { col };
        if self.transpose { self.target().cell(col, row) } else { self.source.cell(row, col) }
    }
}
