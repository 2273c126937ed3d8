//! Reads a board's estimate out of the tables: from scratch, or by a step.

use std::sync::Arc;

#[cfg(target_arch = "x86_64")]
use super::avx2::{self, VectorSieve};
use super::partition::Partition;
use super::sieve::{self, Reader};
use super::table::{Pattern, Placing, Table};
use crate::puzzle::{Board, Cell, Layout, Puzzle, Slide, Tile};
use crate::search::{Batch, Error, Estimate, Heuristic, cpu};

/// The tables of a few partitions, fitted to one goal. Each partition is a *view* of the board.
pub(crate) struct PatternSet {
    views: Vec<View>,
    covers_every_tile: bool,
    #[cfg(target_arch = "x86_64")]
    vectors: Option<VectorSieve>,
}

pub(super) struct View {
    pub groups: Vec<Group>,
    /// By tile: its group, and its number in that group's orders.
    pub group_of: [u8; 32],
    number_of: [u8; 32],
}

pub(super) struct Group {
    pub table: Arc<Table>,
    /// Each cell of the board, in the table's own orientation.
    pub cell_map: [u8; 32],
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
        let covers_every_tile = shape.area() > 1 && views.iter().all(covers);
        Ok(PatternSet {
            #[cfg(target_arch = "x86_64")]
            vectors: covers_every_tile.then(|| VectorSieve::new(&views, shape)).flatten(),
            covers_every_tile,
            views,
        })
    }

    /// The number of views, and the most groups in one.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.views.len(), self.views.iter().map(|view| view.groups.len()).max().unwrap_or(0))
    }
}

impl Group {
    #[inline(always)]
    pub fn cell(&self, cell: Cell) -> u32 {
        self.cell_map[cell.index() % 32].into()
    }
}

/// A [`PatternSet`] as a heuristic whose memo has room for this many views and groups in each.
pub(crate) struct Lookup<'a, const VIEWS: usize, const GROUPS: usize> {
    set: &'a PatternSet,
    /// For batches; empty unless every tile is in a group.
    readers: Vec<[Reader<'a>; 32]>,
    #[cfg(target_arch = "x86_64")]
    tables: Vec<avx2::Tables<'a>>,
}

impl<'a, const VIEWS: usize, const GROUPS: usize> Lookup<'a, VIEWS, GROUPS> {
    /// For one node at a time. It costs nothing to make.
    #[inline(always)]
    pub fn unbatched(set: &'a PatternSet) -> Self {
        Lookup {
            set,
            readers: Vec::new(),
            #[cfg(target_arch = "x86_64")]
            tables: Vec::new(),
        }
    }

    pub fn new(set: &'a PatternSet) -> Self {
        let (views, groups) = set.dimensions();
        assert!(views <= VIEWS && groups <= GROUPS);
        let views = set.views.iter().filter(|_| set.covers_every_tile);
        Lookup {
            set,
            #[cfg(target_arch = "x86_64")]
            tables: views.clone().map(avx2::tables).collect(),
            readers: views.map(sieve::readers).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Memo<const VIEWS: usize, const GROUPS: usize> {
    pub(super) placings: [[Placing; GROUPS]; VIEWS],
    pub(super) sums: [u16; VIEWS],
}

impl<const VIEWS: usize, const GROUPS: usize> Memo<VIEWS, GROUPS> {
    #[inline(always)]
    fn value(&self) -> u32 {
        self.sums.into_iter().fold(0, u16::max).into()
    }
}

/// A table does not lead to the goal, although its checksum is right.
#[derive(Debug, thiserror::Error)]
#[error("table {0} is wrong; `fbound tables remove {0}` has it built anew")]
pub(crate) struct WrongTable(String);

impl<S: Layout, const VIEWS: usize, const GROUPS: usize> Heuristic<Puzzle<S>>
    for Lookup<'_, VIEWS, GROUPS>
{
    type Memo = Memo<VIEWS, GROUPS>;
    type Error = WrongTable;

    fn evaluate(&self, state: &S) -> Result<Estimate<u32, Self::Memo>, WrongTable> {
        let mut memo = Memo { placings: [[Placing::default(); GROUPS]; VIEWS], sums: [0; VIEWS] };
        for (v, view) in self.set.views.iter().enumerate() {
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
                let blank = group.cell(state.blank_cell());
                let distance = cpu::with_best_instructions(
                    #[inline(always)]
                    || group.table.distance(placing, blank),
                );
                memo.sums[v] += distance.ok_or_else(|| WrongTable(pattern.name()))? as u16;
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
        for (v, view) in self.set.views.iter().enumerate().take(VIEWS) {
            let g = usize::from(view.group_of[tile]);
            let Some(group) = view.groups.get(g) else { continue };
            let from = group.cell(slide.from());
            let mut placing = memo.placings[v][g].moved(from, group.cell(slide.to()));
            let change = placing.settle(group.table.read(placing, from));
            memo.sums[v] = memo.sums[v].wrapping_add_signed(change);
            memo.placings[v][g] = placing;
        }
        Ok(Estimate { value: memo.value(), memo })
    }

    #[inline(always)]
    fn sieve(&self, batch: &mut Batch<'_, Puzzle<S>, Self::Memo>) -> Result<(), Error<WrongTable>> {
        if self.readers.is_empty() {
            return batch.sieve_one_by_one(self);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(vectors) = &self.set.vectors {
            vectors.sieve(&self.tables, batch);
            return Ok(());
        }
        sieve::sieve(&self.readers, batch);
        Ok(())
    }
}
