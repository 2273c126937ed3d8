//! One pattern's table.
//!
//! Every move of a pattern's tile changes its distance by exactly 1, and the tiles' cells give the
//! distance's parity. So one bit an entry, bit 1 of the distance, tells whether a move went up or
//! down; and a distance from scratch is the number of steps downhill to the goal.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::grid::{Grid, image, members};
use super::index::{self, Index};
use super::{builder, order};
use crate::puzzle::{Cell, Shape, Symmetry};
use crate::search::{cpu, locked};
use crate::tables::{Store, Unavailable, Words};

/// All that a table's content depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pattern {
    pub shape: Shape,
    /// The goal cells of the tiles.
    pub(super) cells: u32,
    /// The lowest cell of the blank's region in the goal.
    pub(super) blank: u32,
}

impl Pattern {
    /// The least of a group's flips and turns, so that they all share a table; and the symmetry
    /// that leads to it.
    pub(super) fn canonical(shape: Shape, group: u32, blank: Cell) -> (Pattern, Symmetry) {
        let images = Symmetry::all(shape).map(|symmetry| {
            let (shape, cells) = (symmetry.target(), image(group, symmetry));
            let region = Grid::new(shape).region(symmetry.apply(blank).0.into(), cells);
            (Pattern { shape, cells, blank: region.trailing_zeros() }, symmetry)
        });
        images.min_by_key(|&(pattern, _)| pattern).expect("there are eight")
    }

    pub fn name(self) -> String {
        format!(
            "pattern-{}-{}tiles-{:07x}-blank{}",
            self.shape,
            self.tiles(),
            self.cells,
            self.blank
        )
    }

    pub fn tiles(self) -> usize {
        self.cells.count_ones() as usize
    }

    /// The table's size, within a few percent.
    pub fn estimated_bytes(self) -> u64 {
        Pattern::bytes_of(self.shape, self.tiles())
    }

    /// The same for any group of this many tiles, from a sample of their placings.
    pub(super) fn bytes_of(shape: Shape, tiles: usize) -> u64 {
        const SAMPLES: u64 = 512;
        static KNOWN: Mutex<BTreeMap<(Shape, usize), u64>> = Mutex::new(BTreeMap::new());
        *locked(&KNOWN).entry((shape, tiles)).or_insert_with(|| {
            let (grid, area) = (Grid::new(shape), shape.area());
            let mut random: u64 = 1;
            let mut blocks = 0;
            for _ in 0..SAMPLES {
                let mut cells: u32 = 0;
                while (cells.count_ones() as usize) < tiles {
                    random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                    cells |= 1 << ((random >> 33) % area as u64);
                }
                blocks += index::regions(grid, cells).count() as u64;
            }
            let orders: u64 = (1..=tiles as u64).product();
            orders * (index::choose(area, tiles) * blocks / SAMPLES).next_multiple_of(64) / 8
        })
    }

    /// The number of ways to choose the tiles' cells.
    pub fn placings(self) -> u64 {
        index::choose(self.shape.area(), self.tiles())
    }
}

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Placing {
    pub cells: u32,
    /// The tiles' order, and in the top two bits their distance modulo 4.
    pub order: u32,
}

const PHASE_SHIFT: u32 = 30;

impl Placing {
    /// After a tile's move, but with the distance as it was.
    #[inline(always)]
    pub fn moved(self, from: u32, to: u32) -> Placing {
        let order = order::apply(self.order, order::change(self.cells, from, to));
        Placing { cells: self.cells ^ 1 << (from % 32) ^ 1 << (to % 32), order }
    }

    /// Brings the distance up to date with the bit stored for a moved placing. Returns 1 or -1.
    #[inline(always)]
    pub fn settle(&mut self, stored: u64) -> i16 {
        let if_further = self.order.wrapping_add(1 << PHASE_SHIFT) >> (PHASE_SHIFT + 1);
        let change = 1 - 2 * ((if_further ^ stored as u32) & 1) as i16;
        self.order = self.order.wrapping_add((change as u32) << PHASE_SHIFT);
        change
    }
}

pub(crate) struct Table {
    pub(super) pattern: Pattern,
    pub(super) index: Arc<Index>,
    pub(super) bits: Words,
}

impl Table {
    /// The table from the store, which loads or builds it the first time.
    #[inline]
    pub fn load(pattern: Pattern, store: &Store) -> Result<Arc<Table>, Unavailable> {
        let (name, shape, tiles) = (pattern.name(), pattern.shape, pattern.tiles());
        let index = store.once(&format!("index-{shape}-{tiles}"), || Index::new(shape, tiles))?;
        store.once(&name, || {
            let bits = store.words(&name, index.words(), |cancel, progress| {
                builder::build(pattern, &index, cancel, progress)
            })?;
            Ok(Table { pattern, index, bits })
        })
    }

    pub fn bytes(&self) -> u64 {
        8 * self.bits.len() as u64
    }

    /// A word whose lowest bit is the entry.
    #[inline(always)]
    pub(super) fn read(&self, placing: Placing, blank: u32) -> u64 {
        let (word, bit) = self.index.entry(self.index.row(placing.cells), blank, placing.order);
        self.bits[word] >> bit
    }

    /// Starts to fetch what [`read`](Table::read) will need.
    #[inline(always)]
    pub(super) fn prefetch(&self, placing: Placing, blank: u32) {
        let (word, _) = self.index.entry(self.index.row(placing.cells), blank, placing.order);
        cpu::prefetch(self.bits.as_ptr().wrapping_add(word));
    }

    /// Notes in a placing its distance modulo 4.
    #[inline(always)]
    pub(super) fn note_phase(&self, placing: &mut Placing, blank: u32) {
        let phase = 2 * (self.read(*placing, blank) as u32 & 1)
            + self.index.grid.parity(placing.cells, self.pattern.cells);
        placing.order |= phase << PHASE_SHIFT;
    }

    /// The whole distance of a placing, which is also noted in it. `None` if stepping downhill does
    /// not end at the goal, which means that the board is unsolvable or the table wrong.
    #[inline(always)]
    pub(super) fn distance(&self, start: &mut Placing, mut blank: u32) -> Option<u32> {
        const LONGER_THAN_ANY: u32 = 1024;
        let grid = self.index.grid;
        self.note_phase(start, blank);

        let mut placing = *start;
        'walk: for steps in 0..LONGER_THAN_ANY {
            let region = grid.region(blank, placing.cells);
            // `Grid::moves` as plain loops, so that they are compiled with the caller's instructions.
            for from in members(grid.around(region) & placing.cells) {
                for to in members(grid.around(1 << from) & region) {
                    let mut next = placing.moved(from, to);
                    if next.settle(self.read(next, from)) < 0 {
                        (placing, blank) = (next, from);
                        continue 'walk;
                    }
                }
            }
            let is_home =
                placing.cells == self.pattern.cells && self.index.rank(placing.order) == 0;
            return (is_home && region & 1 << self.pattern.blank != 0).then_some(steps);
        }
        None
    }
}
