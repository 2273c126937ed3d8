//! Numbers the lines of a pattern.
//!
//! A *marked* board has four bits a cell: `2 * i + 1` for the pattern's tile `i`, and otherwise 0.
//! A line is named by the board that has the blank in its middle, read row by row without the
//! blank. The row or column and the places of the pattern's tiles make its *block*, and their
//! order makes its *rank* there.

use super::MAX_TILES;
use crate::puzzle::multi::{Axis, Slider};
use crate::puzzle::{Cell, Shape};

/// The bit of each cell that says whether it is marked.
const FLAGS: u64 = u64::MAX / 15;
/// The last four tiles of an order, which has three bits a tile and the first highest.
const TAIL_BITS: u32 = 12;

/// `BINOMIALS[k][n]` is the number of ways to choose `k` of `n`.
static BINOMIALS: [[u16; 16]; MAX_TILES + 1] = {
    let mut table = [[0; 16]; MAX_TILES + 1];
    table[0] = [1; 16];
    let mut at = 16;
    while at < 16 * table.len() {
        let (k, n) = (at / 16, at % 16);
        if n > 0 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
        }
        at += 1;
    }
    table
};

/// How many lines a pattern has.
#[derive(Clone, Copy)]
pub(super) struct Size {
    /// The blocks of one row or column.
    pub placings: usize,
    pub blocks: usize,
    /// The lines of one block.
    pub orders: usize,
}

impl Size {
    pub fn new(shape: Shape, tiles: usize) -> Size {
        let placings = usize::from(BINOMIALS[tiles][shape.area() - 1]);
        let blocks = placings * (shape.rows() + shape.cols());
        Size { placings, blocks, orders: (1..=tiles).product() }
    }
}

pub(super) struct Index {
    pub shape: Shape,
    pub tiles: usize,
    pub size: Size,
    /// An order's rank is the sum of what these hold for its head and its tail.
    heads: [u16; 1 << TAIL_BITS],
    tails: [u16; 1 << TAIL_BITS],
}

/// Finds a board's line, for one axis and one cell of the blank.
#[derive(Clone, Copy, Default)]
pub(super) struct Locator {
    to_middle: Slider,
    before_blank: u64,
    first_block: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Line {
    pub block: usize,
    pub order: u32,
}

impl Index {
    pub fn new(shape: Shape, tiles: usize) -> Index {
        let size = Size::new(shape, tiles);
        let mut index = Index { shape, tiles, size, heads: [0; _], tails: [0; _] };
        let tail_orders: usize = (1..=tiles.min(4)).product();
        for (rank, order) in index.orders().into_iter().enumerate() {
            index.heads[(order >> TAIL_BITS) as usize] = (rank - rank % tail_orders) as u16;
            index.tails[(order % (1 << TAIL_BITS)) as usize] = (rank % tail_orders) as u16;
        }
        index
    }

    /// Every order, by rank.
    pub fn orders(&self) -> Vec<u32> {
        let mut orders = vec![(0, 0_u32)];
        for _ in 0..self.tiles {
            let longer = orders.iter().flat_map(|&(order, used)| {
                let unused = (0..self.tiles as u32).filter(move |tile| used & 1 << tile == 0);
                unused.map(move |tile| (order << 3 | tile, used | 1 << tile))
            });
            orders = longer.collect();
        }
        orders.into_iter().map(|(order, _)| order).collect()
    }

    #[inline(always)]
    pub fn rank(&self, order: u32) -> usize {
        let [head, tail] = [order >> TAIL_BITS, order].map(|half| half as usize % (1 << TAIL_BITS));
        usize::from(self.heads[head] + self.tails[tail])
    }

    /// The rows' blocks come first, then the columns'.
    pub fn locator(&self, axis: Axis, blank: Cell) -> Locator {
        let (shape, (row, col)) = (self.shape, self.shape.position(blank));
        let (number, middle) = match axis {
            Axis::Horizontal => (row, shape.cell(row, shape.cols() / 2)),
            Axis::Vertical => (shape.rows() + col, shape.cell(shape.rows() / 2, col)),
        };
        Locator {
            to_middle: Slider::new(shape, blank, middle),
            before_blank: (1 << (4 * middle.0)) - 1,
            first_block: number * self.size.placings,
        }
    }

    #[inline(always)]
    pub fn line(&self, locator: &Locator, marked: u64) -> Line {
        let marked = locator.to_middle.apply(marked);
        let marks = marked & locator.before_blank | marked >> 4 & !locator.before_blank;
        let (mut flags, mut line) = (marks & FLAGS, Line { block: locator.first_block, order: 0 });
        for binomials in BINOMIALS[1..].iter().take(self.tiles) {
            let shift = flags.trailing_zeros() % 64;
            line.block += usize::from(binomials[shift as usize / 4]);
            line.order = line.order << 3 | (marks >> 1 >> shift & 7) as u32;
            flags &= flags.wrapping_sub(1);
        }
        line
    }
}

/// The marked board that has the pattern's tiles in these cells, in their own order.
pub(super) fn marked(cells: u16) -> u64 {
    let cells = (0..16).filter(|cell| cells & 1 << cell != 0);
    cells.zip(0_u64..).map(|(cell, tile)| (2 * tile + 1) << (4 * cell)).sum()
}
