//! Numbers a table's entries.
//!
//! A *block* is a set of cells for the tiles and one region for the blank. Blocks are sorted by
//! their cells, then their region. A table holds, for each order of the tiles, a bit for each block,
//! padded to whole words. Most moves keep the order, so they land on the same page of memory.

use super::grid::{Grid, members};
use super::order;
use crate::puzzle::Shape;
use crate::tables::{Unavailable, Words};

pub(super) const LOW_CELLS: usize = 13;
pub(super) const HALF: usize = 12;

/// One for each set of cells: four bits a cell that number its region, then the first block.
pub(super) type Row = [u64; 2];
const FIRST_BLOCK_SHIFT: u32 = 36;

/// Depends only on the shape and the number of tiles, so tables share it.
pub(crate) struct Index {
    // Both ranks are sums over two halves, so that their tables stay in the cache.
    pub(super) low_cells: [u32; 1 << LOW_CELLS],
    pub(super) high_cells: [u32; 1 << HALF],
    pub(super) first_tiles: [u16; 1 << HALF],
    pub(super) last_tiles: [u16; 1 << HALF],
    rows: Words,
    pub(super) order_count: usize,
    pub(super) block_count: usize,
    pub(super) grid: Grid,
    pub(super) tiles: usize,
}

pub(super) fn choose(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |product, i| product * n.saturating_sub(i) as u64 / (i as u64 + 1))
}

/// Every set of `tiles` cells, ascending, by Gosper's hack.
fn placings(grid: Grid, tiles: usize) -> impl Iterator<Item = u32> {
    let next = |&cells: &u32| {
        let carried = cells + (cells & cells.wrapping_neg());
        Some(carried | (cells ^ carried) >> (cells.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |&cells| cells <= grid.all)
}

pub(super) fn regions(grid: Grid, occupied: u32) -> impl Iterator<Item = u32> {
    let mut free = grid.all & !occupied;
    std::iter::from_fn(move || {
        let region = grid.region(members(free).next()?, occupied);
        free &= !region;
        Some(region)
    })
}

/// Every block, as its cells and its region.
pub(super) fn blocks(grid: Grid, tiles: usize) -> impl Iterator<Item = (u32, u32)> {
    placings(grid, tiles)
        .flat_map(move |cells| regions(grid, cells).map(move |region| (cells, region)))
}

impl Index {
    pub fn new(shape: Shape, tiles: usize) -> Result<Index, Unavailable> {
        let grid = Grid::new(shape);
        let mut rows = Words::zeroed(2 * choose(shape.area(), tiles) as usize)?;
        let mut block_count = 0;
        for (row, cells) in rows.chunks_exact_mut(2).zip(placings(grid, tiles)) {
            row[1] = (block_count as u64) << FIRST_BLOCK_SHIFT;
            for (number, region) in (0..).zip(regions(grid, cells)) {
                for cell in members(region).take_while(|_| number > 0) {
                    row[cell as usize / 16] |= number << (4 * (cell % 16));
                }
                block_count += 1;
            }
        }

        // In the combinatorial number system, the rank of cells c1 < c2 < ... is
        // choose(c1, 1) + choose(c2, 2) + ...
        let binomials: [[u32; 16]; 32] =
            std::array::from_fn(|n| std::array::from_fn(|k| choose(n, k) as u32));
        let share = |cells: u32, earlier: usize| -> u32 {
            members(cells).zip(earlier + 1..).map(|(cell, k)| binomials[cell as usize][k]).sum()
        };
        let low_cells = std::array::from_fn(|cells| share(cells as u32, 0));
        let high_cells = std::array::from_fn(|cells| {
            let earlier = tiles.saturating_sub(cells.count_ones() as usize);
            share((cells as u32) << LOW_CELLS, earlier)
        });

        // An order's first four tiles fix its rank but for how the last ones stand among themselves.
        let orders = order::all(tiles);
        let endings: usize = (1..=tiles.saturating_sub(4)).product();
        let (mut first_tiles, mut last_tiles) = ([0; _], [0; _]);
        for (rank, &order) in orders.iter().enumerate() {
            first_tiles[order as usize % (1 << HALF)] = (rank / endings * endings) as u16;
            last_tiles[order as usize >> HALF] = (rank % endings) as u16;
        }
        let order_count = orders.len();
        Ok(Index {
            low_cells,
            high_cells,
            first_tiles,
            last_tiles,
            rows,
            order_count,
            block_count,
            grid,
            tiles,
        })
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[Row] {
        self.rows.as_chunks().0
    }

    /// The rank of a set of cells.
    #[inline(always)]
    pub(super) fn row_number(&self, cells: u32) -> usize {
        let (low, high) = (cells as usize % (1 << LOW_CELLS), cells as usize >> LOW_CELLS);
        (self.low_cells[low] + self.high_cells[high % (1 << HALF)]) as usize
    }

    #[inline(always)]
    pub(super) fn row(&self, cells: u32) -> &Row {
        &self.rows()[self.row_number(cells)]
    }

    #[inline(always)]
    pub(super) fn block(row: &Row, blank: u32) -> usize {
        let region = row[blank as usize / 16 % 2].wrapping_shr(4 * blank) & 15;
        ((row[1] >> FIRST_BLOCK_SHIFT) + region) as usize
    }

    #[inline(always)]
    pub(super) fn rank(&self, order: u32) -> usize {
        let half = |shift: usize| (order as usize >> shift) % (1 << HALF);
        usize::from(self.first_tiles[half(0)]) + usize::from(self.last_tiles[half(HALF)])
    }

    /// The word that holds an entry, and the entry's bit in it.
    #[inline(always)]
    pub(super) fn entry(&self, row: &Row, blank: u32, order: u32) -> (usize, u32) {
        let block = Index::block(row, blank);
        (self.rank(order) * self.words_per_order() + block / 64, block as u32 % 64)
    }

    #[inline(always)]
    pub(super) fn words_per_order(&self) -> usize {
        self.block_count.div_ceil(64)
    }

    pub fn words(&self) -> usize {
        self.order_count * self.words_per_order()
    }
}
