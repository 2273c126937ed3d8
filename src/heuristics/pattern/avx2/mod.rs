//! The sieve of `sieve.rs`, eight children to an instruction. It keeps exactly the same children.
//!
//! The children are held as columns of numbers. Each view takes several short passes over them, so
//! that no pass waits for its own reads; then the survivors move to the front of every column.

mod flat_index;
mod lanes;

use std::arch::x86_64::{
    _mm256_add_epi32 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as and_not,
    _mm256_or_si256 as or, _mm256_slli_epi32 as left, _mm256_sllv_epi32 as left_by,
    _mm256_srli_epi32 as right, _mm256_srlv_epi32 as right_by, _mm256_sub_epi32 as sub,
    _mm256_xor_si256 as xor, *,
};
use std::cell::RefCell;

use arrayvec::ArrayVec;

use super::MAX_VIEWS;
use super::index::{HALF, LOW_CELLS};
use super::lookup::Memo;
use super::sieve::{self, Change};
use super::table::Placing;
use super::view::View;
use crate::puzzle::{Layout, Puzzle, Shape};
use crate::search::{Batch, MAX_CHILDREN, cpu};
use flat_index::{FlatIndex, KEYS, STEP_GROUP, STEP_TO, ViewIndex};
pub(super) use lanes::Tables;
use lanes::{Column, LANES, Places};
use lanes::{all, load, low_bits, packing, store, thrice_the_count};

const VECTORS: usize = MAX_CHILDREN / LANES;
// Where the parts of a step lie in a column that has it in its upper half.
const FROM: i32 = 16;
const TO: i32 = FROM + STEP_TO;
const GROUP: i32 = FROM + STEP_GROUP;

/// It exists only on a processor that has the features which the functions below enable.
pub(super) struct VectorSieve(FlatIndex);

#[repr(align(64))]
struct Columns {
    /// The child's number, and above it the key of its slide.
    child: Column,
    /// The greatest estimate that is within the bound.
    budget: Column,
    /// By view: the placing's cells and order, and the sum with the step above it.
    changes: [[Column; 3]; MAX_VIEWS],
    /// Where the placing's row is in the flat index, then the row's last word, then the entry's block.
    block: Column,
    /// The word of the row that tells the blank's region.
    regions: Column,
    /// Where the placing's order begins in its table, then the word that holds the entry.
    word: Column,
}

thread_local! {
    /// Kept, as clearing it for every batch would take too long.
    static COLUMNS: RefCell<Columns> = const {
        let zeros = [0; MAX_CHILDREN];
        let [child, budget, block, regions, word] = [zeros; 5];
        RefCell::new(Columns { child, budget, changes: [[zeros; 3]; _], block, regions, word })
    };
}

impl VectorSieve {
    /// The views must put every tile in a group.
    pub fn new(views: &[View], shape: Shape) -> Option<VectorSieve> {
        let suits = cpu::is_modern() && views.len() <= MAX_VIEWS;
        suits.then(|| FlatIndex::new(views, shape))?.map(VectorSieve)
    }

    #[inline(always)]
    pub fn sieve<S: Layout, const VIEWS: usize, const GROUPS: usize>(
        &self,
        tables: &[Tables<'_>],
        batch: &mut Batch<'_, Puzzle<S>, Memo<VIEWS, GROUPS>>,
    ) {
        // SAFETY: `self` was made only because `is_modern` found these features.
        COLUMNS.with_borrow_mut(|columns| unsafe { columns.sieve(&self.0, tables, batch) })
    }
}

/// A view's tables, by group.
pub(super) fn tables(view: &View) -> Tables<'_> {
    let table = |group: usize| &view.groups[group % view.groups.len()].table;
    Tables::new(std::array::from_fn(|group| bytemuck::cast_slice(&table(group).bits)))
}

/// The first child of each vector. Lanes past the last child hold leftovers, and are never kept.
#[inline(always)]
fn vectors(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(LANES).min(VECTORS)).map(|vector| LANES * vector)
}

impl Columns {
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn sieve<S: Layout, const VIEWS: usize, const GROUPS: usize>(
        &mut self,
        flat: &FlatIndex,
        tables: &[Tables<'_>],
        batch: &mut Batch<'_, Puzzle<S>, Memo<VIEWS, GROUPS>>,
    ) {
        let mut count = batch.len().min(MAX_CHILDREN);
        let mut parents = ArrayVec::<_, MAX_CHILDREN>::new();
        // Leftover lanes must name a child too.
        self.child[(count - 1) / LANES * LANES..][..LANES].fill(0);
        for child in 0..count {
            let ((state, parent), &slide) = (batch.parent(child), batch.action(child));
            self.child[child] =
                (flat_index::key(state.tile(slide.from()), slide) << 16 | child) as u32;
            self.budget[child] = batch.g(child);
            parents.push(&parent.memo);
        }
        // `Batch::budget`, for eight children at a time.
        let (bound, (deep, far)) = (batch.bound(), batch.allowance());
        for start in vectors(count) {
            let g = load(&self.budget, start);
            let f = _mm256_blendv_epi8(all(far), all(bound), _mm256_cmpgt_epi32(all(deep), g));
            store(&mut self.budget, start, sub(_mm256_max_epu32(f, g), g));
        }

        for (v, (tables, view)) in tables.iter().zip(&flat.views).enumerate().take(VIEWS) {
            self.pick(v, count, view, &parents);
            self.move_tiles(v, count);
            self.rank(v, count, flat.all(), view);
            self.read_rows(v, count, flat.all());
            let mut words = ArrayVec::new();
            self.locate(v, count, tables, &mut words);
            for (start, words) in vectors(count).zip(&words) {
                self.word[start..start + LANES].copy_from_slice(&words.map(|word| *word));
            }
            count = self.settle(v, count);
        }

        sieve::report_cut(batch, count);
        for place in 0..count.min(MAX_CHILDREN) {
            let change = |v: usize| {
                let [cells, order, sum] = self.changes[v].each_ref().map(|column| column[place]);
                Change {
                    placing: Placing { cells, order },
                    sum: sum as u16,
                    group: (sum >> GROUP) as u16,
                }
            };
            sieve::keep(batch, self.child[place] as usize % MAX_CHILDREN, tables.len(), change);
        }
    }

    /// Fetches from each parent the placing that the child changes.
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn pick<const VIEWS: usize, const GROUPS: usize>(
        &mut self,
        v: usize,
        count: usize,
        view: &ViewIndex,
        parents: &[&Memo<VIEWS, GROUPS>],
    ) {
        let [cells, order, sum] = &mut self.changes[v];
        for start in vectors(count) {
            for lane in 0..LANES {
                let (place, child) = (start + lane, self.child[start + lane] as usize);
                let (parent, step) = (parents[child & 0xffff], view.steps[(child >> 16) % KEYS]);
                let group = usize::from(step >> STEP_GROUP) % GROUPS;
                Placing { cells: cells[place], order: order[place] } = parent.placings[v][group];
                sum[place] = u32::from(parent.sums[v]) | u32::from(step) << FROM;
            }
        }
    }

    /// `Placing::moved`: takes the tile out of the order at one place, and puts it in at another.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn move_tiles(&mut self, v: usize, count: usize) {
        let [cells, order, step] = &mut self.changes[v];
        let below = |shift| sub(left_by(all(1), shift), all(1));
        for start in vectors(count) {
            let step = load(step, start);
            let (from, to) = (low_bits(right::<FROM>(step), 5), low_bits(right::<TO>(step), 5));
            let others = xor(load(cells, start), left_by(all(1), from));
            store(cells, start, or(others, left_by(all(1), to)));

            let place = |cell| low_bits(thrice_the_count(and(others, below(cell))), 5);
            let (out, into) = (place(from), place(to));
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
    fn rank(&mut self, v: usize, count: usize, flat: &[u32], view: &ViewIndex) {
        let [cells, order, step] = &self.changes[v];
        for start in vectors(count) {
            let group = right::<GROUP>(load(step, start));
            let index = _mm256_permutevar8x32_epi32(bytemuck::cast(view.indexes), group);
            let part = |part: u32, place| Places::new(flat, add(add(index, all(part)), place));
            let (cells, order) = (load(cells, start), load(order, start));
            let low = part(0, low_bits(cells, LOW_CELLS));
            let high = part(flat_index::HIGH_CELLS, right::<{ LOW_CELLS as i32 }>(cells));
            let first = part(flat_index::FIRST_TILES, low_bits(order, HALF));
            let last =
                part(flat_index::LAST_TILES, low_bits(right::<{ HALF as i32 }>(order), HALF));
            for lane in 0..LANES {
                let row = low.read(lane).wrapping_add(high.read(lane));
                cpu::prefetch(flat.as_ptr().wrapping_add(row as usize));
                self.block[start + lane] = row;
                self.word[start + lane] = first.read(lane).wrapping_add(last.read(lane));
            }
        }
    }

    /// Reads the two words of each row that `Index::block` needs.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn read_rows(&mut self, v: usize, count: usize, flat: &[u32]) {
        for start in vectors(count) {
            let (row, step) = (load(&self.block, start), load(&self.changes[v][2], start));
            let regions = Places::new(flat, add(row, low_bits(right::<{ FROM + 3 }>(step), 2)));
            let last = Places::new(flat, add(row, all(3)));
            for lane in 0..LANES {
                self.regions[start + lane] = regions.read(lane);
                self.block[start + lane] = last.read(lane);
            }
        }
    }

    /// `Index::entry`, in 32-bit words. It prefetches the entries.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn locate<'a>(
        &mut self,
        v: usize,
        count: usize,
        tables: &Tables<'a>,
        words: &mut ArrayVec<[&'a u32; LANES], VECTORS>,
    ) {
        for start in vectors(count) {
            let step = load(&self.changes[v][2], start);
            let nibble = left::<2>(low_bits(right::<FROM>(step), 3));
            let region = low_bits(right_by(load(&self.regions, start), nibble), 4);
            let block = add(right::<4>(load(&self.block, start)), region);
            store(&mut self.block, start, block);
            let word = add(load(&self.word, start), right::<5>(block));
            words.push(tables.find(right::<GROUP>(step), word));
            lanes::prefetch(&words[words.len() - 1]);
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
            let bit = low_bits(load(&self.block, start), 5);
            let stored = left::<31>(right_by(load(&self.word, start), bit));
            // The top bit, where the move went downhill.
            let closer = and(xor(further, stored), all(1 << 31));
            let sum = sub(add(load(sums, start), all(1)), right::<30>(closer));
            store(order, start, xor(further, closer));
            store(sums, start, sum);

            let is_cut =
                _mm256_cmpgt_epi32(low_bits(sum, FROM as usize), load(&self.budget, start));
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
