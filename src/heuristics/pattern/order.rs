//! The order in which a pattern's tiles lie, reading the board row by row.
//!
//! An order is a `u32` with three bits for each tile, the first lowest. Its top eight bits are free.

use super::MAX_TILES;

/// Takes the tile at one place in an order and puts it in at another.
#[derive(Clone, Copy)]
struct Reorder {
    still: u32,
    passed: u32,
    mover: u32,
    /// Powers of two that shift the passed tiles and the mover, to the left by [`BIAS`] too many.
    passed_shift: u64,
    mover_shift: u64,
}

const BIAS: usize = 3 * MAX_TILES;

static REORDERS: [Reorder; MAX_TILES * MAX_TILES] = {
    let blank = Reorder { still: 0, passed: 0, mover: 0, passed_shift: 0, mover_shift: 0 };
    let mut all = [blank; MAX_TILES * MAX_TILES];
    let mut index = 0;
    while index < all.len() {
        let (from, to) = (3 * (index / MAX_TILES), 3 * (index % MAX_TILES));
        let (low, high) = if from < to { (from, to) } else { (to, from) };
        let (span, mover) = ((8 << high) - (1 << low), 7 << from);
        all[index] = Reorder {
            still: !span,
            passed: span & !mover,
            mover,
            passed_shift: if from < to { 1 << (BIAS - 3) } else { 1 << (BIAS + 3) },
            mover_shift: 1 << (BIAS + to - from),
        };
        index += 1;
    }
    all
};

/// Numbers the change of order when the tile in cell `from` of `occupied` moves to cell `to`.
#[inline(always)]
pub(super) fn change(occupied: u32, from: u32, to: u32) -> usize {
    let before = |cells: u32, cell: u32| (cells & !(u32::MAX << (cell % 32))).count_ones() as usize;
    MAX_TILES * before(occupied, from) + before(occupied ^ 1 << (from % 32), to)
}

pub(super) fn is_no_change(change: usize) -> bool {
    change / MAX_TILES == change % MAX_TILES
}

#[inline(always)]
pub(super) fn apply(order: u32, change: usize) -> u32 {
    let how = &REORDERS[change % REORDERS.len()];
    let passed = u64::from(order & how.passed) * how.passed_shift;
    let mover = u64::from(order & how.mover) * how.mover_shift;
    order & how.still | ((passed | mover) >> BIAS) as u32
}

/// Every order of this many tiles, in lexicographic sequence.
pub(super) fn all(tiles: usize) -> Vec<u32> {
    let mut orders = vec![(0, 0_u32)];
    for place in 0..tiles {
        let longer = orders.iter().flat_map(|&(order, used)| {
            let unused = (0..tiles as u32).filter(move |tile| used & 1 << tile == 0);
            unused.map(move |tile| (order | tile << (3 * place), used | 1 << tile))
        });
        orders = longer.collect();
    }
    orders.into_iter().map(|(order, _)| order).collect()
}
