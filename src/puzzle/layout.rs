//! Three ways to hold a board during a search, by size.

use std::hash::Hash;

use super::{Board, Cell, Shape, Tile};

/// A board as a search holds it: in 4 bits a cell up to 16 cells, a byte a cell up to 31, and
/// beyond that as a [`Board`]. A heuristic that is written for any `S: Layout` runs on them all.
pub trait Layout: Clone + Eq + Hash + Send + Sync + 'static + Sealed {
    #[doc(hidden)]
    const MAX_CELLS: usize;
    /// Whether a clone allocates.
    #[doc(hidden)]
    const IS_BOXED: bool = false;

    /// What is in one of the board's cells.
    fn tile(&self, cell: Cell) -> Tile;
    /// Where the blank is.
    fn blank(&self) -> Cell;

    #[doc(hidden)]
    fn pack(board: &Board) -> Self;

    /// Moves the tile in `from` to `to`, where the blank is.
    #[doc(hidden)]
    fn move_tile(&mut self, from: Cell, to: Cell);

    /// A number that no other board of this shape has, if 64 bits hold one.
    #[doc(hidden)]
    #[inline(always)]
    fn number(&self) -> Option<u64> {
        None
    }

    /// A bit for each cell that holds this tile, which is not the blank; for up to 64 cells.
    #[doc(hidden)]
    fn cells_of(&self, tile: Tile) -> u64;

    #[doc(hidden)]
    fn unpack(&self, shape: Shape) -> Board {
        Board::from_permutation(shape, shape.cells().map(|cell| self.tile(cell)).collect())
    }

    /// Lends it out as a [`Board`]. Each thread reuses one, so this allocates nothing.
    #[doc(hidden)]
    #[inline(always)]
    fn with_board<T>(&self, shape: Shape, read: impl FnOnce(&Board) -> T) -> T {
        let spare = SPARE.take().filter(|board| board.shape() == shape);
        let mut board = spare.unwrap_or_else(|| self.unpack(shape));
        board.refill(self.blank(), |cell| self.tile(cell));
        let result = read(&board);
        SPARE.set(Some(board));
        result
    }
}

thread_local! {
    static SPARE: std::cell::Cell<Option<Board>> = const { std::cell::Cell::new(None) };
}

/// It cannot be named outside the crate, so there are no other layouts.
pub trait Sealed {}

impl Sealed for Packed {}
impl Sealed for Bytes {}
impl Sealed for Board {}

/// Four bits a cell. Its low alignment keeps padding out of A*'s lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub struct Packed(u64);

/// A 1 in every nibble.
const ONES: u64 = u64::MAX / 15;

impl Layout for Packed {
    const MAX_CELLS: usize = 16;

    fn pack(board: &Board) -> Packed {
        Packed(board.tiles().iter().rev().fold(0, |bits, tile| bits << 4 | u64::from(tile.0)))
    }

    #[inline(always)]
    fn tile(&self, cell: Cell) -> Tile {
        Tile(self.0.wrapping_shr(4 * u32::from(cell.0)) as u16 & 15)
    }

    #[inline(always)]
    fn blank(&self) -> Cell {
        // Subtracting 1 from every nibble first borrows in the lowest one that is zero.
        let zeros = self.0.wrapping_sub(ONES) & !self.0 & (ONES << 3);
        Cell(zeros.trailing_zeros() as u16 / 4)
    }

    #[inline(always)]
    fn move_tile(&mut self, from: Cell, to: Cell) {
        let tile = u64::from(self.tile(from).0);
        let at = |cell: Cell| tile.wrapping_shl(4 * u32::from(cell.0));
        self.0 ^= at(from) ^ at(to);
    }

    #[inline(always)]
    fn cells_of(&self, tile: Tile) -> u64 {
        // A 1 in each nibble that does not differ from the tile. Then those bits close ranks.
        let differences = self.0 ^ (ONES * u64::from(tile.0));
        let differences = differences | differences >> 1;
        let bits = !(differences | differences >> 2) & ONES;
        let bits = (bits | bits >> 3) & 0x0303_0303_0303_0303;
        let bits = (bits | bits >> 6) & 0x000f_000f_000f_000f;
        bits.wrapping_mul(0x0001_0010_0100_1000) >> 48
    }

    /// The tiles in reading order, then the blank's cell. A slide along a row keeps that order, so
    /// half of A*'s steps stay in the page of its closed set that it has just read.
    #[inline(always)]
    fn number(&self) -> Option<u64> {
        let blank = self.blank().0;
        let before = self.0 & ((1 << (4 * blank)) - 1);
        Some((self.0 ^ before) | before << 4 | u64::from(blank))
    }
}

/// A byte a cell, and in the last byte the blank's cell: one vector register.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bytes([u8; 32]);

impl Layout for Bytes {
    const MAX_CELLS: usize = 31;

    fn pack(board: &Board) -> Bytes {
        let mut bytes = [0; 32];
        bytes.iter_mut().zip(board.tiles()).for_each(|(byte, tile)| *byte = tile.0 as u8);
        bytes[31] = board.blank().0 as u8;
        Bytes(bytes)
    }

    #[inline(always)]
    fn tile(&self, cell: Cell) -> Tile {
        Tile(self.0[cell.index() % 32].into())
    }

    #[inline(always)]
    fn blank(&self) -> Cell {
        Cell(self.0[31].into())
    }

    #[inline(always)]
    fn move_tile(&mut self, from: Cell, to: Cell) {
        self.0[to.index() % 32] = std::mem::take(&mut self.0[from.index() % 32]);
        self.0[31] = from.0 as u8;
    }

    #[inline(always)]
    fn cells_of(&self, tile: Tile) -> u64 {
        // Of a byte's 128, less its difference from the tile, the top bit stays only if there is none.
        const LOW: u64 = u64::MAX / 255;
        let cells = self.0.as_chunks().0.iter().rev().fold(0, |cells, &eight| {
            let differences = u64::from_le_bytes(eight) ^ (LOW * u64::from(tile.0));
            let tops = ((LOW << 7) - differences) & (LOW << 7);
            cells << 8 | tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
        });
        cells & !(1 << Bytes::MAX_CELLS)
    }
}

impl Layout for Board {
    const MAX_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;
    const IS_BOXED: bool = true;

    fn pack(board: &Board) -> Board {
        board.clone().with_names(None)
    }

    #[inline(always)]
    fn tile(&self, cell: Cell) -> Tile {
        self.tiles()[cell.index()]
    }

    #[inline(always)]
    fn blank(&self) -> Cell {
        self.blank()
    }

    #[inline(always)]
    fn move_tile(&mut self, from: Cell, _: Cell) {
        self.move_blank(from);
    }

    #[inline(always)]
    fn cells_of(&self, tile: Tile) -> u64 {
        self.tiles().iter().rev().fold(0, |cells, &held| cells << 1 | u64::from(held == tile))
    }

    #[inline(always)]
    fn with_board<T>(&self, _: Shape, read: impl FnOnce(&Board) -> T) -> T {
        read(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Scrambler};

    #[test]
    fn a_board_can_be_read_back_from_its_number() {
        for (rows, cols) in [(4, 4), (2, 8), (3, 5), (3, 3), (1, 2)] {
            let goal = Goal::Last.board(Shape::new(rows, cols).unwrap()).unwrap();
            let mut scrambler = Scrambler::new(1);
            for board in (0..1000).map(|_| scrambler.uniform(&goal)) {
                let number = Packed::pack(&board).number().unwrap();
                let digit = |place| (number >> (4 * place)) as u16 & 15;
                let mut tiles = Vec::from_iter((1..rows * cols).map(|place| Tile(digit(place))));
                tiles.insert(digit(0).into(), Tile::BLANK);
                assert_eq!(tiles, board.tiles());
            }
        }
    }
}
