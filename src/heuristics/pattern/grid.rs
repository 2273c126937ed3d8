//! Sets of cells as bit masks.

use crate::puzzle::{Cell, Shape};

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
        let those = |test: &dyn Fn(Cell) -> bool| mask(shape.cells().filter(|&cell| test(cell)));
        Grid {
            all: mask(shape.cells()),
            cols: shape.cols(),
            first_col: those(&|cell| shape.position(cell).1 == 0),
            dark: those(&|cell| shape.distance(Cell(0), cell) % 2 == 1),
        }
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
