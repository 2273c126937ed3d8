//! Reads a board's estimate out of the tables: from scratch, by a step, or for a whole batch.

use std::sync::Arc;

use super::index::Row;
use super::partition::Partition;
use super::table::{Pattern, Placing, Table};
use crate::puzzle::{Board, Cell, Layout, Puzzle, Slide, Tile};
use crate::search::{Batch, Error, Estimate, Heuristic, MAX_CHILDREN, cpu};

/// The tables of a few partitions, fitted to one goal. Each partition is a *view* of the board.
pub(crate) struct PatternSet {
    views: Vec<View>,
    covers_every_tile: bool,
}

struct View {
    groups: Vec<Group>,
    /// By tile: its group, and its number in that group's orders.
    group_of: [u8; 32],
    number_of: [u8; 32],
}

struct Group {
    table: Arc<Table>,
    /// Each cell of the board, in the table's own orientation.
    cell_map: [u8; 32],
}

/// The group of the blank, and of any tile that a partition leaves out.
const NO_GROUP: u8 = u8::MAX;

impl PatternSet {
    pub fn new<E>(
        partitions: &[Partition],
        goal: &Board,
        mut table: impl FnMut(Pattern) -> Result<Arc<Table>, E>,
    ) -> Result<PatternSet, E> {
        let shape = goal.shape();
        let mut views = Vec::new();
        for Partition(groups) in partitions {
            let mut view =
                View { groups: Vec::new(), group_of: [NO_GROUP; 32], number_of: [0; 32] };
            for homes in groups {
                let (pattern, symmetry) = Pattern::canonical(shape, homes, goal.blank());
                let mut cell_map = [0; 32];
                shape
                    .cells()
                    .for_each(|cell| cell_map[cell.index()] = symmetry.apply(cell).0 as u8);
                for home in homes {
                    let tile = goal.tiles()[home.index()].index();
                    let earlier = pattern.cells & ((1 << cell_map[home.index()]) - 1);
                    view.group_of[tile] = view.groups.len() as u8;
                    view.number_of[tile] = earlier.count_ones() as u8;
                }
                view.groups.push(Group { table: table(pattern)?, cell_map });
            }
            views.push(view);
        }
        let covers = |view: &View| !view.group_of[1..shape.area()].contains(&NO_GROUP);
        Ok(PatternSet { covers_every_tile: views.iter().all(covers), views })
    }

    /// The number of views, and the most groups in one.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.views.len(), self.views.iter().map(|view| view.groups.len()).max().unwrap_or(0))
    }
}

impl Group {
    #[inline(always)]
    fn cell(&self, cell: Cell) -> u32 {
        self.cell_map[cell.index() % 32].into()
    }
}

/// A [`PatternSet`] as a heuristic whose memo has room for this many views and groups in each.
pub(crate) struct Lookup<'a, const VIEWS: usize, const GROUPS: usize>(pub &'a PatternSet);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Memo<const VIEWS: usize, const GROUPS: usize> {
    placings: [[Placing; GROUPS]; VIEWS],
    sums: [i32; VIEWS],
}

impl<const VIEWS: usize, const GROUPS: usize> Memo<VIEWS, GROUPS> {
    #[inline(always)]
    fn value(&self) -> u32 {
        self.sums.into_iter().fold(0, i32::max) as u32
    }
}

/// A table does not lead to the goal, although its checksum is right.
#[derive(Debug, thiserror::Error)]
#[error("table {0} is wrong; `fbound tables remove {0}` has it built anew")]
pub(crate) struct WrongTable(String);

/// One child's look at one view, between the passes of a sieve.
#[derive(Clone, Copy)]
struct Probe<'a> {
    table: &'a Table,
    row: &'a Row,
    word: &'a u64,
    /// The blank's cell after the first pass, and the entry's bit after the second.
    small: u32,
}

/// What a child changes in one view.
#[derive(Clone, Copy, Default)]
struct Change {
    placing: Placing,
    sum: i32,
    group: u32,
}

impl<S: Layout, const VIEWS: usize, const GROUPS: usize> Heuristic<Puzzle<S>>
    for Lookup<'_, VIEWS, GROUPS>
{
    type Memo = Memo<VIEWS, GROUPS>;
    type Error = WrongTable;

    fn evaluate(&self, state: &S) -> Result<Estimate<u32, Self::Memo>, WrongTable> {
        let mut memo = Memo { placings: [[Placing::default(); GROUPS]; VIEWS], sums: [0; VIEWS] };
        for (v, view) in self.0.views.iter().enumerate() {
            for (g, group) in view.groups.iter().enumerate() {
                let pattern = group.table.pattern;
                let mut tiles = [Tile::BLANK; 32];
                for cell in pattern.shape.cells() {
                    tiles[group.cell(cell) as usize] = state.tile(cell);
                }
                let placing = &mut memo.placings[v][g];
                for (cell, tile) in tiles.iter().enumerate().rev() {
                    if usize::from(view.group_of[tile.index()]) == g {
                        placing.cells |= 1 << cell;
                        placing.order =
                            placing.order << 3 | u32::from(view.number_of[tile.index()]);
                    }
                }
                let distance = group.table.distance(placing, group.cell(state.blank_cell()));
                memo.sums[v] += distance.ok_or_else(|| WrongTable(pattern.name()))? as i32;
            }
        }
        Ok(Estimate { value: memo.value(), memo })
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32, Self::Memo>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32, Self::Memo>, WrongTable> {
        let tile = child.tile(slide.to()).index() % 32;
        let mut memo = parent.memo;
        for (v, view) in self.0.views.iter().enumerate().take(VIEWS) {
            let g = usize::from(view.group_of[tile]);
            let Some(group) = view.groups.get(g) else { continue };
            let from = group.cell(slide.from());
            let mut placing = memo.placings[v][g].moved(from, group.cell(slide.to()));
            memo.sums[v] += placing.settle(group.table.read(placing, from));
            memo.placings[v][g] = placing;
        }
        Ok(Estimate { value: memo.value(), memo })
    }

    /// Each view takes three passes: find and prefetch the index's row, find and prefetch the
    /// entry, read it. Only the children that survive one view are looked up in the next.
    #[inline(always)]
    fn sieve(&self, batch: &mut Batch<'_, Puzzle<S>, Self::Memo>) -> Result<(), Error<WrongTable>> {
        let views = &self.0.views[..self.0.views.len().min(VIEWS)];
        if !self.0.covers_every_tile {
            return batch.sieve_one_by_one(self);
        }
        let unused = Probe { table: &views[0].groups[0].table, row: &[0; 2], word: &0, small: 0 };
        let mut probes = [unused; MAX_CHILDREN];
        let mut changes = [[Change::default(); VIEWS]; MAX_CHILDREN];
        let mut alive: [u8; MAX_CHILDREN] = std::array::from_fn(|child| child as u8);
        let mut count = batch.len();
        let bound = batch.bound();

        for (v, view) in views.iter().enumerate() {
            for (probe, &child) in probes.iter_mut().zip(&alive[..count]) {
                let child = usize::from(child) % MAX_CHILDREN;
                let ((state, parent), slide) = (batch.parent(child), batch.action(child));
                let g = usize::from(view.group_of[state.tile(slide.from()).index() % 32]);
                let group = &view.groups[g];
                let from = group.cell(slide.from());
                let placing =
                    parent.memo.placings[v][g % GROUPS].moved(from, group.cell(slide.to()));
                changes[child][v] = Change { placing, sum: parent.memo.sums[v], group: g as u32 };
                (probe.table, probe.small) = (&group.table, from);
                probe.row = group.table.index.row(placing.cells);
                cpu::prefetch(probe.row);
            }
            for (probe, &child) in probes.iter_mut().zip(&alive[..count]) {
                let order = changes[usize::from(child) % MAX_CHILDREN][v].placing.order;
                let (word, bit) = probe.table.index.entry(probe.row, probe.small, order);
                (probe.word, probe.small) = (&probe.table.bits[word], bit);
                cpu::prefetch(probe.word);
            }
            let mut kept = 0;
            for (place, probe) in probes[..count].iter().enumerate() {
                let child = usize::from(alive[place]) % MAX_CHILDREN;
                let change = &mut changes[child][v];
                change.sum += change.placing.settle(probe.word.wrapping_shr(probe.small));
                alive[kept % MAX_CHILDREN] = child as u8;
                kept += usize::from(batch.g(child) + change.sum as u32 <= bound);
            }
            count = kept;
        }

        if count < batch.len() {
            // Every `f` in one search has the same parity.
            let f = batch.g(0) - 1 + batch.parent(0).1.value;
            batch.cut(bound + 1 + (bound + 1 + f) % 2);
        }
        for &child in &alive[..count] {
            let child = usize::from(child) % MAX_CHILDREN;
            let estimate = batch.keep(child);
            let mut value = 0;
            for (v, change) in changes[child].iter().enumerate() {
                estimate.memo.placings[v][change.group as usize % GROUPS] = change.placing;
                estimate.memo.sums[v] = change.sum;
                value = value.max(change.sum);
            }
            estimate.value = value as u32;
        }
        Ok(())
    }
}
