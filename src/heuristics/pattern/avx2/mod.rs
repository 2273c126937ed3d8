//! The sieve of `sieve.rs`, eight children to an instruction. It keeps exactly the same children.
//!
//! The children are held as columns of numbers. Each view takes several short passes over them, so
//! that no pass waits for its own reads; then the survivors move to the front of every column.

mod atlas;
mod lanes;

use std::arch::x86_64::{
    _mm256_add_epi32 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as and_not,
    _mm256_or_si256 as or, _mm256_slli_epi32 as left, _mm256_sllv_epi32 as left_by,
    _mm256_srli_epi32 as right, _mm256_srlv_epi32 as right_by, _mm256_sub_epi32 as sub,
    _mm256_xor_si256 as xor, *,
};
use std::cell::RefCell;

use arrayvec::ArrayVec;

use super::index::{HALF, LOW_CELLS};
use super::lookup::{Memo, View};
use super::sieve::{self, Change};
use super::table::Placing;
use crate::puzzle::{Layout, Puzzle, Shape};
use crate::search::{Batch, MAX_CHILDREN, cpu};
use atlas::{Atlas, Chart};
use lanes::{Column, LANES, all, gather, load, low_bits, packing, store, thrice_the_count};

const MAX_VIEWS: usize = 4;
const GROUP_SHIFT: i32 = 16;

/// It exists only on a processor that has the features which the functions below enable.
pub(super) struct VectorSieve(Atlas);

#[repr(align(64))]
struct Columns {
    /// The child's number, the tile that moves and the slide's edge, a byte each.
    child: Column,
    /// The greatest estimate that is within the bound.
    budget: Column,
    /// By view: the placing's cells and order, and the sum with the group's number above it.
    changes: [[Column; 3]; MAX_VIEWS],
    /// The cells that the tile goes from (low byte) and to, in the table's frame.
    ends: Column,
    /// Where the placing's row is in the atlas.
    row: Column,
    /// The number of the entry's word in its table, and later the word itself.
    word: Column,
    bit: Column,
}

thread_local! {
    /// Kept, as clearing it for every batch would take a thirtieth of the time.
    static COLUMNS: RefCell<Columns> = const {
        let zeros = [0; MAX_CHILDREN];
        let [child, budget, ends, row, word, bit] = [zeros; 6];
        RefCell::new(Columns { child, budget, changes: [[zeros; 3]; _], ends, row, word, bit })
    };
}

impl VectorSieve {
    /// The views must put every tile in a group.
    pub fn new(views: &[View], shape: Shape) -> Option<VectorSieve> {
        let suits = cpu::is_modern() && views.len() <= MAX_VIEWS;
        suits.then(|| Atlas::new(views, shape))?.map(VectorSieve)
    }

    #[inline(always)]
    pub fn sieve<S: Layout, const VIEWS: usize, const GROUPS: usize>(
        &self,
        views: &[View],
        batch: &mut Batch<'_, Puzzle<S>, Memo<VIEWS, GROUPS>>,
    ) {
        // SAFETY: `self` was made only because `is_modern` found these features.
        COLUMNS.with_borrow_mut(|columns| unsafe { columns.sieve(&self.0, views, batch) })
    }
}

/// The first child of each vector. Lanes past the last child hold leftovers, and are never kept.
fn vectors(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(LANES).min(MAX_CHILDREN / LANES)).map(|vector| LANES * vector)
}

impl Columns {
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn sieve<S: Layout, const VIEWS: usize, const GROUPS: usize>(
        &mut self,
        atlas: &Atlas,
        views: &[View],
        batch: &mut Batch<'_, Puzzle<S>, Memo<VIEWS, GROUPS>>,
    ) {
        let mut count = batch.len().min(MAX_CHILDREN);
        let mut parents: ArrayVec<_, MAX_CHILDREN> = ArrayVec::new();
        for child in 0..count {
            let ((state, parent), slide) = (batch.parent(child), batch.action(child));
            let tile = u32::from(state.tile(slide.from()).0);
            self.child[child] = child as u32 | tile << 8 | (slide.edge() as u32) << 16;
            self.budget[child] = batch.budget(child);
            parents.push(&parent.memo);
        }

        for (v, (view, chart)) in views.iter().zip(&atlas.charts).enumerate().take(VIEWS) {
            let tables: [&[u32]; GROUPS] = std::array::from_fn(|group| {
                bytemuck::cast_slice(&view.groups[group % view.groups.len()].table.bits)
            });
            let [cells, order, sum] = &mut self.changes[v];
            for place in 0..count.min(MAX_CHILDREN) {
                let [child, tile, edge, _] = self.child[place].to_le_bytes().map(usize::from);
                let (parent, group) =
                    (parents[child], usize::from(view.group_of[tile % 32]) % GROUPS);
                Placing { cells: cells[place], order: order[place] } = parent.placings[v][group];
                sum[place] = parent.sums[v] as u32 | (group as u32) << GROUP_SHIFT;
                self.ends[place] = chart.ends[group % LANES][edge % atlas::EDGES].into();
            }
            self.move_tiles(v, count);
            self.rank(v, count, atlas.all(), chart);
            self.locate(v, count, atlas.all(), &tables);
            for (word, sum) in self.word[..count].iter_mut().zip(&self.changes[v][2]) {
                *word = tables[(sum >> GROUP_SHIFT) as usize % GROUPS][*word as usize];
            }
            count = self.settle(v, count);
        }

        sieve::report_cut(batch, count);
        for place in 0..count.min(MAX_CHILDREN) {
            let changes = std::array::from_fn(|v| {
                let [cells, order, sum] = self.changes[v].each_ref().map(|column| column[place]);
                let (sum, group) = ((sum % (1 << GROUP_SHIFT)) as i32, sum >> GROUP_SHIFT);
                Change { placing: Placing { cells, order }, sum, group }
            });
            sieve::keep(batch, self.child[place] as usize % MAX_CHILDREN, views.len(), &changes);
        }
    }

    /// `Placing::moved`: takes the tile out of the order at one place, and puts it in at another.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn move_tiles(&mut self, v: usize, count: usize) {
        let [cells, order, _] = &mut self.changes[v];
        let below = |shift| sub(left_by(all(1), shift), all(1));
        for start in vectors(count) {
            let ends = load(&self.ends, start);
            let (from, to) = (low_bits(ends, 8), right::<8>(ends));
            let others = xor(load(cells, start), left_by(all(1), from));
            store(cells, start, or(others, left_by(all(1), to)));

            let [out, into] = [from, to].map(|cell| thrice_the_count(and(others, below(cell))));
            let tiles = low_bits(load(order, start), 2 * HALF);
            let mover = left_by(low_bits(right_by(tiles, out), 3), into);
            let closed = or(and(below(out), tiles), and_not(below(out), right::<3>(tiles)));
            let opened = or(and(below(into), closed), left::<3>(and_not(below(into), closed)));
            let phase = xor(load(order, start), tiles);
            store(order, start, or(phase, or(opened, mover)));
        }
    }

    /// `Index::row_number` and `Index::rank`. It prefetches the rows.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn rank(&mut self, v: usize, count: usize, atlas: &[u32], chart: &Chart) {
        let [cells, order, sum] = &self.changes[v];
        for start in vectors(count) {
            let group = right::<GROUP_SHIFT>(load(sum, start));
            let index = _mm256_permutevar8x32_epi32(bytemuck::cast(chart.indexes), group);
            let read = |part: u32, place| gather(atlas, add(add(index, all(part)), place));
            let (cells, order) = (load(cells, start), load(order, start));
            let low = read(0, low_bits(cells, LOW_CELLS));
            let high = read(atlas::HIGH_CELLS, right::<{ LOW_CELLS as i32 }>(cells));
            store(&mut self.row, start, add(low, high));
            let first = read(atlas::FIRST_TILES, low_bits(order, HALF));
            let last = read(atlas::LAST_TILES, low_bits(right::<{ HALF as i32 }>(order), HALF));
            store(&mut self.word, start, add(first, last));
            for &row in &self.row[start..start + LANES] {
                cpu::prefetch(atlas.as_ptr().wrapping_add(row as usize));
            }
        }
    }

    /// `Index::entry`, in 32-bit words. It prefetches the entries.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn locate<const GROUPS: usize>(
        &mut self,
        v: usize,
        count: usize,
        atlas: &[u32],
        tables: &[&[u32]; GROUPS],
    ) {
        for start in vectors(count) {
            let (row, blank) = (load(&self.row, start), low_bits(load(&self.ends, start), 8));
            let regions = gather(atlas, add(row, right::<3>(blank)));
            let region = low_bits(right_by(regions, left::<2>(low_bits(blank, 3))), 4);
            let block = add(right::<4>(gather(atlas, add(row, all(3)))), region);
            let word = add(load(&self.word, start), right::<5>(block));
            store(&mut self.word, start, word);
            store(&mut self.bit, start, low_bits(block, 5));
            for lane in start..start + LANES {
                let table = tables[(self.changes[v][2][lane] >> GROUP_SHIFT) as usize % GROUPS];
                cpu::prefetch(table.as_ptr().wrapping_add(self.word[lane] as usize));
            }
        }
    }

    /// `Placing::settle`. Packs the survivors to the front, and counts them.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn settle(&mut self, v: usize, count: usize) -> usize {
        let mut kept = 0;
        for start in vectors(count) {
            let [_, order, sums] = &mut self.changes[v];
            let further = add(load(order, start), all(1 << 30));
            let stored = left::<31>(right_by(load(&self.word, start), load(&self.bit, start)));
            // The top bit, where the move went downhill.
            let closer = and(xor(further, stored), all(1 << 31));
            let sum = sub(add(load(sums, start), all(1)), right::<30>(closer));
            store(order, start, xor(further, closer));
            store(sums, start, sum);

            let value = low_bits(sum, GROUP_SHIFT as usize);
            let is_cut = _mm256_cmpgt_epi32(value, load(&self.budget, start));
            let in_use = u8::MAX >> LANES.saturating_sub(count - start);
            let survivors = !_mm256_movemask_ps(_mm256_castsi256_ps(is_cut)) as u8 & in_use;
            let (packing, changes) = (packing(survivors), self.changes[..=v].as_flattened_mut());
            let pack = |column: &mut Column| {
                store(column, kept, _mm256_permutevar8x32_epi32(load(column, start), packing))
            };
            [&mut self.child, &mut self.budget].into_iter().for_each(pack);
            changes.iter_mut().for_each(pack);
            kept += survivors.count_ones() as usize;
        }
        kept
    }
}
