//! One pattern's table.
//!
//! A line's distance is that of its nearest board. Two lines that share a board differ by at most
//! 1, so the distance modulo 3 tells whether a move went up, down or neither; and a distance from
//! scratch is the number of steps downhill to the goal.

use std::sync::Arc;

use super::index::{self, Index, Line, Size};
use super::{Pattern, builder};
use crate::puzzle::Cell;
use crate::puzzle::multi::{Axis, Slider};
use crate::search::Cancel;
use crate::search::threads::Pool;
use crate::tables::{Store, Unavailable, Words};

/// Smaller tables are built in milliseconds, on one thread, and are neither announced nor stored.
const LEAST_STORED_BYTES: u64 = 1 << 20;

/// The low and the high bits of 64 entries' codes.
pub(super) type Pair = [u64; 2];

/// What is stored for a distance. While a table is built, 0 stands for none yet.
pub(super) fn code(distance: u32) -> u32 {
    distance % 3 + 1
}

#[inline(always)]
pub(super) fn read([low, high]: &Pair, rank: usize) -> u32 {
    (low >> (rank % 64) & 1 | (high >> (rank % 64) & 1) << 1) as u32
}

/// The distance with this code that is within 1 of `near`.
#[inline(always)]
pub(super) fn decode(code: u32, near: u8) -> u8 {
    near.wrapping_add(((code + 2 * u32::from(near)) % 3) as u8).wrapping_sub(1)
}

impl Size {
    #[inline(always)]
    pub(super) fn pairs_per_block(self) -> usize {
        self.orders.div_ceil(64)
    }
}

pub(crate) struct Table {
    pattern: Pattern,
    pub(super) index: Index,
    words: Words,
}

impl Table {
    /// The table from the store, which loads or builds it the first time.
    #[inline]
    pub fn load(pattern: Pattern, store: &Store) -> Result<Arc<Table>, Unavailable> {
        let name = pattern.name();
        store.once(&name, || {
            let words = if pattern.bytes() >= LEAST_STORED_BYTES {
                store.words(&name, pattern.words(), |cancel, progress| {
                    builder::build(pattern, cancel, progress)
                })?
            } else {
                let pool = Pool::new(1).ok_or(Unavailable::OutOfMemory)?;
                pool.install(|| builder::build(pattern, &Cancel::new(), |_| ()))?
            };
            Ok(Table { pattern, index: Index::new(pattern.shape, pattern.tiles()), words })
        })
    }

    #[inline(always)]
    pub(super) fn pairs(&self) -> &[Pair] {
        self.words.as_chunks().0
    }

    /// Which pair holds a line's entry, and the line's rank.
    #[inline(always)]
    pub(super) fn place(&self, line: Line) -> (usize, usize) {
        let rank = self.index.rank(line.order);
        (line.block * self.index.size.pairs_per_block() + rank / 64, rank)
    }

    pub(super) fn code_of(&self, line: Line) -> u32 {
        let (pair, rank) = self.place(line);
        read(&self.pairs()[pair], rank)
    }

    /// The whole distance of a marked board's line. `None` if the way downhill does not end at the
    /// goal, which means that the table is wrong.
    pub(super) fn distance(&self, mut marked: u64, mut blank: Cell, mut axis: Axis) -> Option<u8> {
        let Pattern { shape, cells, blank: home } = self.pattern;
        let line = |marked, blank, axis| self.index.line(&self.index.locator(axis, blank), marked);
        let goals = Axis::BOTH.map(|axis| line(index::marked(cells), home, axis));
        for steps in 0..u8::MAX {
            let here = line(marked, blank, axis);
            if goals.contains(&here) {
                return Some(steps);
            }
            // Codes repeat every three distances, so d - 1 has the code of d + 2.
            let nearer = code(self.code_of(here) + 1);
            (marked, blank) = axis
                .line(shape, blank)
                .map(|end| (Slider::new(shape, blank, end).apply(marked), end))
                .find(|&(marked, end)| self.code_of(line(marked, end, axis.other())) == nearer)?;
            axis = axis.other();
        }
        None
    }
}
