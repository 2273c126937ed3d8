//! Sets of cells as bit masks.

use crate::puzzle::{Cell, Shape, Symmetry};

pub(super) fn mask(cells: impl IntoIterator<Item = Cell>) -> u32 {
    cells.into_iter().fold(0, |mask, cell| mask | 1 << cell.0)
}

pub(super) fn members(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(lowest)
    })
}

pub(super) fn image(cells: u32, symmetry: Symmetry) -> u32 {
    mask(members(cells).map(|cell| symmetry.apply(Cell(cell as u16))))
}

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub all: u32,
    cols: usize,
    first_col: u32,
    /// Every other cell, as on a chessboard.
    dark: u32,
}

impl Grid {
    pub fn new(shape: Shape) -> Grid {
        let (rows, cols) = (shape.rows(), shape.cols());
        let (mut first_col, mut dark) = (0, 0);
        for row in 0..rows {
            first_col |= 1 << (row * cols);
            dark |= (0xaaaa_aaaa_u32 >> (row % 2) & !(u32::MAX << cols)) << (row * cols);
        }
        Grid { all: !(u32::MAX << shape.area()), cols, first_col, dark }
    }

    /// How many pairs of these cells are next to each other.
    pub fn neighbor_pairs(self, cells: u32) -> u32 {
        let (across, down) = (cells & (cells & !self.first_col) >> 1, cells & cells >> self.cols);
        across.count_ones() + down.count_ones()
    }

    /// The cells next to any of these.
    pub fn around(self, cells: u32) -> u32 {
        let sideways = (cells & !self.first_col) >> 1 | (cells << 1) & !self.first_col;
        (sideways | cells << self.cols | cells >> self.cols) & self.all
    }

    /// The cells that the blank can reach from `start` without moving a tile in `occupied`.
    pub fn region(self, start: u32, occupied: u32) -> u32 {
        let mut region = 1 << start;
        loop {
            let grown = region | self.around(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Every move that opens to a blank in `region`, as the cells that a tile goes from and to.
    pub fn moves(self, occupied: u32, region: u32) -> impl Iterator<Item = (u32, u32)> {
        let movable = members(self.around(region) & occupied);
        movable.flat_map(move |from| {
            members(self.around(1 << from) & region).map(move |to| (from, to))
        })
    }

    /// The parity of any number of moves that takes tiles from one set of cells to another.
    pub fn parity(self, from: u32, to: u32) -> u32 {
        ((from ^ to) & self.dark).count_ones() % 2
    }
}
