//! Looks a whole batch of children up at once, so that their cache misses overlap.
//!
//! Each view takes three passes: one prefetches the index's rows, one the entries, and one reads them.
//! Only the children that survive one view are looked up in the next.

use arrayvec::ArrayVec;

use super::index::{Index, Row};
use super::lookup::Memo;
use super::table::Placing;
use super::view::View;
use crate::puzzle::{Layout, Puzzle};
use crate::search::{Batch, MAX_CHILDREN, cpu};

/// All that it takes to follow one tile's move in one view, with no pointer to chase.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Reader<'a> {
    cell_map: &'a [u8; 32],
    index: &'a Index,
    rows: &'a [Row],
    bits: &'a [u64],
    stride: usize,
    group: usize,
}

/// By tile. Tiles in no group get the first group's reader, and must not be looked up.
pub(super) fn readers(view: &View) -> [Reader<'_>; 32] {
    view.group_of.map(|group| {
        let group = usize::from(group) % view.groups.len();
        let (table, cell_map) = (&view.groups[group].table, &view.groups[group].cell_map);
        let (index, bits) = (&*table.index, &*table.bits);
        Reader { cell_map, index, rows: index.rows(), bits, stride: index.words_per_order(), group }
    })
}

/// A child that no view has cut off yet.
#[derive(Clone, Copy)]
struct Candidate<'a, M> {
    parent: &'a M,
    /// Its number in the batch.
    child: u16,
    /// The greatest estimate that is within the bound.
    budget: u16,
    /// The tile that moves, and its cells before and after.
    bytes: [u8; 3],
}

/// A candidate's look at one view, while its entry is on the way.
struct Probe<'a> {
    row: &'a Row,
    /// The table, from the placing's order on.
    words: &'a [u64],
    placing: Placing,
    /// The blank's cell, until the row has turned that into a block.
    place: u32,
    group: u16,
}

/// What a child changes in one view.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub placing: Placing,
    pub sum: u16,
    pub group: u16,
}

#[inline(always)]
pub(super) fn sieve<S: Layout, const VIEWS: usize, const GROUPS: usize>(
    views: &[[Reader<'_>; 32]],
    batch: &mut Batch<'_, Puzzle<S>, Memo<VIEWS, GROUPS>>,
) {
    let mut candidates: ArrayVec<_, MAX_CHILDREN> = ArrayVec::new();
    for child in 0..batch.len().min(MAX_CHILDREN) {
        let ((state, parent), slide) = (batch.parent(child), batch.action(child));
        let bytes = [state.tile(slide.from()).0, slide.from().0, slide.to().0].map(|n| n as u8);
        let budget = batch.budget(child).min(u16::MAX.into()) as u16;
        candidates.push(Candidate { parent: &parent.memo, child: child as u16, budget, bytes });
    }
    let mut changes = vec![[Change::default(); VIEWS]; candidates.len()];
    let mut candidates = &mut candidates[..];

    for (v, readers) in views.iter().enumerate().take(VIEWS) {
        let mut probes: ArrayVec<_, MAX_CHILDREN> = ArrayVec::new();
        for child in &*candidates {
            let [tile, from, to] = child.bytes.map(|byte| usize::from(byte) % 32);
            let Reader { cell_map, index, rows, bits, stride, group } = readers[tile];
            let (from, to) = (cell_map[from].into(), cell_map[to].into());
            let placing = child.parent.placings[v][group % GROUPS].moved(from, to);
            let row = &rows[index.row_number(placing.cells)];
            cpu::prefetch(row);
            let words = &bits[index.rank(placing.order) * stride..];
            probes.push(Probe { row, words, placing, place: from, group: group as u16 });
        }
        for probe in &mut probes {
            probe.place = Index::block(probe.row, probe.place) as u32;
            cpu::prefetch(probe.words.as_ptr().wrapping_add(probe.place as usize / 64));
        }
        let mut kept = 0;
        for (place, probe) in (0..candidates.len()).zip(&probes) {
            let (child, mut placing) = (candidates[place], probe.placing);
            let stored = probe.words[probe.place as usize / 64].wrapping_shr(probe.place);
            let sum = child.parent.sums[v].wrapping_add_signed(placing.settle(stored));
            let change = Change { placing, sum, group: probe.group };
            changes[usize::from(child.child)][v] = change;
            candidates[kept] = child;
            kept += usize::from(sum <= child.budget);
        }
        candidates = &mut candidates[..kept];
    }

    report_cut(batch, candidates.len());
    for child in candidates {
        let child = usize::from(child.child);
        keep(batch, child, views.len(), |v| changes[child][v]);
    }
}

#[inline(always)]
pub(super) fn report_cut<S: Layout, M: Copy>(
    batch: &mut Batch<'_, Puzzle<S>, M>,
    survivors: usize,
) {
    if survivors < batch.len() {
        // Every `f` in one search has the same parity.
        let (bound, f) = (batch.bound(), batch.g(0) - 1 + batch.parent(0).1.value);
        batch.cut_rest(bound + 1 + (bound + 1 + f) % 2);
    }
}

/// Makes a node of a child, given its changes in the first so many views.
#[inline(always)]
pub(super) fn keep<S: Layout, const VIEWS: usize, const GROUPS: usize>(
    batch: &mut Batch<'_, Puzzle<S>, Memo<VIEWS, GROUPS>>,
    child: usize,
    views: usize,
    change: impl Fn(usize) -> Change,
) {
    let (estimate, mut value) = (batch.keep(child), 0);
    for v in 0..views.min(VIEWS) {
        let Change { placing, sum, group } = change(v);
        estimate.memo.placings[v][usize::from(group) % GROUPS] = placing;
        estimate.memo.sums[v] = sum;
        value = value.max(sum);
    }
    estimate.value = value.into();
}
