//! The weights, worked out into tables for one permutation.

use super::offset_puzzle::Codes;
use super::slope;
use super::weights::Weights;
use crate::puzzle::{Cell, Move, Shape};
use crate::solver::approximate::permutation::Permutation;

/// For the terms of two neighbours, each offset is clamped to this many rows and columns. What is
/// left is the tile's *kind*.
const MAX_PAIR_OFFSET: i32 = 3;
const KINDS: usize = 64;
/// The binary places of a factor that is less than 1.
const FRACTION_BITS: u32 = 12;

/// What a tile with a given offset counts.
#[derive(Clone, Copy, Default)]
pub(super) struct TileTerms {
    anywhere: i32,
    far: i32,
    squared: u32,
    /// 0 for no tile.
    kind: u16,
    is_misplaced: bool,
}

/// The row or column through a cell.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub first: Cell,
    pub stride: u8,
    pub len: u8,
    /// That of the cell itself.
    pub place: u8,
}

pub(super) struct CellTerms {
    /// By direction. Off the board is the spare cell.
    pub neighbors: [Cell; 4],
    pub lines: [Line; 2],
    /// From -1/2 at the blank's home to 1/2 in the farthest corner.
    farness: i16,
    misplaced: i32,
    blank: i32,
    /// For the slope.
    charge: i32,
    /// What the blank counts on top, for each unit of the tiles' squared distances.
    outwardness: i32,
}

/// By the kinds of two tiles, and the direction from the first to the second.
pub(super) type PairTerms = Box<[[[i16; 4]; KINDS]; KINDS]>;

impl TileTerms {
    #[inline(always)]
    pub fn squared(&self) -> i32 {
        self.squared as i32
    }

    #[inline(always)]
    pub fn kind(&self) -> usize {
        usize::from(self.kind) % KINDS
    }
}

impl Line {
    /// Along the cell's row (axis 0) or column.
    fn through(shape: Shape, cell: Cell, axis: usize) -> Line {
        let (row, col) = shape.position(cell);
        let (place, len, stride) =
            [(col, shape.cols(), 1), (row, shape.rows(), shape.cols())][axis];
        let first = Cell((cell.index() - place * stride) as u16);
        Line { first, stride: stride as u8, len: len as u8, place: place as u8 }
    }
}

impl CellTerms {
    #[inline(always)]
    pub fn of_tile(&self, tile: &TileTerms) -> i32 {
        let far = ((i64::from(tile.far) * i64::from(self.farness)) >> FRACTION_BITS) as i32;
        tile.anywhere + far + i32::from(tile.is_misplaced) * self.misplaced
    }

    #[inline(always)]
    pub fn of_blank(&self, squares: i32) -> i32 {
        self.blank
            + self.charge
            + ((i64::from(self.outwardness) * i64::from(squares)) >> FRACTION_BITS) as i32
    }
}

/// A weight in eighths, with which the worst 100x100 board's rank still fits 32 bits.
pub(super) fn fixed(weight: f32) -> i32 {
    (8.0 * weight + 0.5_f32.copysign(weight)) as i32
}

/// By code.
pub(super) fn of_tiles<C: Codes>(shape: Shape, weights: &Weights) -> Vec<TileTerms> {
    let mut tiles = vec![TileTerms::default(); C::BASE * C::BASE];
    for offset in offsets(shape.rows() as i32 - 1, shape.cols() as i32 - 1) {
        let [anywhere, far] = weights.tile(offset).map(fixed);
        let (squared, kind) =
            ((offset[0] * offset[0] + offset[1] * offset[1]) as u32, kind(offset) as u16);
        tiles[C::encode(offset)] =
            TileTerms { anywhere, far, squared, kind, is_misplaced: squared > 0 };
    }
    tiles
}

pub(super) fn of_pairs(weights: &Weights) -> PairTerms {
    let mut pairs = Box::new([[[0; 4]; KINDS]; KINDS]);
    for (a, b) in offsets(MAX_PAIR_OFFSET, MAX_PAIR_OFFSET)
        .flat_map(|a| offsets(MAX_PAIR_OFFSET, MAX_PAIR_OFFSET).map(move |b| (a, b)))
    {
        let term = fixed(weights.pair(a, b)) as i16;
        let turned = [[a[1], a[0]], [b[1], b[0]]];
        for (direction, [a, b]) in [(Move::Down, [a, b]), (Move::Right, turned)] {
            pairs[kind(a)][kind(b)][direction as usize] = term;
            pairs[kind(b)][kind(a)][direction.opposite() as usize] = term;
        }
    }
    pairs
}

pub(super) fn of_cells(permutation: &Permutation, weights: &Weights) -> Vec<CellTerms> {
    const ONE: f32 = (1 << FRACTION_BITS) as f32;
    let shape = permutation.shape;
    let distance = |cell| shape.distance(cell, permutation.blank_home()) as f32;
    let farthest = shape.cells().map(distance).fold(1.0, f32::max);
    // The mean squared distance of a cell from the middle, which is half that of a random tile.
    let sides = [shape.rows(), shape.cols()].map(|side| side as f32);
    let spread = (sides[0].powi(2) + sides[1].powi(2) - 2.0) / 12.0;
    let outer_blank = weights.outer_blank / (2.0 * spread * shape.area() as f32);

    let cells = shape.cells().map(|cell| {
        let neighbors = Move::ALL.map(|direction| shape.neighbor(cell, direction));
        let walls = neighbors.iter().filter(|next| next.is_none()).count();
        let place = <[usize; 2]>::from(shape.position(cell));
        let outwards = [0, 1].map(|axis| (place[axis] as f32 - (sides[axis] - 1.0) / 2.0).powi(2));
        let farness = distance(cell) / farthest;
        CellTerms {
            neighbors: neighbors.map(|next| next.unwrap_or(Cell(shape.area() as u16))),
            lines: [0, 1].map(|axis| Line::through(shape, cell, axis)),
            farness: (ONE * (farness - 0.5)) as i16,
            misplaced: fixed(weights.cornered * walls as f32),
            blank: fixed(weights.far_blank * farness),
            charge: 0,
            outwardness: fixed(ONE * outer_blank * (outwards[0] + outwards[1] - spread)),
        }
    });
    cells.collect()
}

/// Charges the blank for the [`slope`] that the permutation has now.
pub(super) fn charge_for_slope<C: Codes>(
    cells: &mut [CellTerms],
    tiles: &[TileTerms],
    permutation: &Permutation,
    weights: &Weights,
) {
    let count = |cell: Cell, offset| cells[cell.index()].of_tile(&tiles[C::encode(offset)]);
    let charges = slope::charges(permutation, count, fixed(weights.heat) as f32);
    for (cell, charge) in cells.iter_mut().zip(charges) {
        cell.charge = (weights.slope * charge) as i32;
    }
}

fn kind(offset: [i32; 2]) -> usize {
    let [down, right] =
        offset.map(|lines| lines.clamp(-MAX_PAIR_OFFSET, MAX_PAIR_OFFSET) + MAX_PAIR_OFFSET);
    (1 + down * (2 * MAX_PAIR_OFFSET + 1) + right) as usize
}

/// Every offset of at most so many rows and columns.
fn offsets(rows: i32, cols: i32) -> impl Iterator<Item = [i32; 2]> {
    (-rows..=rows).flat_map(move |down| (-cols..=cols).map(move |right| [down, right]))
}
