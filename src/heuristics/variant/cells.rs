//! Sets of cells, with a bit for each.

use crate::puzzle::{Move, Shape};

pub(super) type Cells = u64;

/// Each cell of a set, as a set of its own, from the lowest up.
#[inline(always)]
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// A shape of up to 64 cells.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub all: Cells,
    cols: u32,
    /// The cells that have a neighbour on their right.
    inner: Cells,
}

impl Grid {
    pub fn new(shape: Shape) -> Grid {
        let inner = shape.cells().filter(|&cell| shape.neighbor(cell, Move::Right).is_some());
        Grid {
            all: shape.cells().map(|cell| 1 << cell.0).sum(),
            cols: shape.cols() as u32,
            inner: inner.map(|cell| 1 << cell.0).sum(),
        }
    }

    /// The cells next to any of these.
    #[inline(always)]
    pub fn beside(self, cells: Cells) -> Cells {
        let sideways = (cells & self.inner) << 1 | cells >> 1 & self.inner;
        (sideways | cells.unbounded_shl(self.cols) | cells.unbounded_shr(self.cols)) & self.all
    }

    /// The cells that the blank can reach without moving a tile in the `taken` ones.
    #[inline(always)]
    pub fn region(self, blank: Cells, taken: Cells) -> Cells {
        let (mut region, mut edge) = (0, blank);
        while edge != 0 {
            region |= edge;
            edge = self.beside(edge) & !taken & !region;
        }
        region
    }
}
