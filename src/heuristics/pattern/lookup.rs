//! Reads a board's estimate out of the tables: from scratch, or by a step.

use std::sync::Arc;

#[cfg(target_arch = "x86_64")]
use super::avx2::{self, VectorSieve};
use super::partition::Partition;
use super::sieve::{self, Reader};
use super::table::{Pattern, Placing, Table};
use super::view::{Cells, View, WrongTable};
use crate::puzzle::{Board, Layout, Puzzle, Shape, Slide};
use crate::search::{Batch, Error, Estimate, Heuristic};

/// The views of a few partitions.
pub(crate) struct PatternSet {
    pub(super) shape: Shape,
    pub(super) views: Vec<View>,
    covers_every_tile: bool,
    #[cfg(target_arch = "x86_64")]
    vectors: Option<VectorSieve>,
}

impl PatternSet {
    pub fn new<E>(
        partitions: &[Partition],
        goal: &Board,
        mut table: impl FnMut(Pattern) -> Result<Arc<Table>, E>,
    ) -> Result<PatternSet, E> {
        let views = partitions.iter().map(|partition| View::new(partition, goal, &mut table));
        let (shape, views) = (goal.shape(), views.collect::<Result<Vec<_>, E>>()?);
        let covers_every_tile =
            shape.area() > 1 && views.iter().all(|view| view.covers_every_tile(shape));
        Ok(PatternSet {
            #[cfg(target_arch = "x86_64")]
            vectors: covers_every_tile.then(|| VectorSieve::new(&views, shape)).flatten(),
            covers_every_tile,
            shape,
            views,
        })
    }

    /// The number of views, and the most groups in one.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.views.len(), self.views.iter().map(|view| view.groups.len()).max().unwrap_or(0))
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

impl<S: Layout, const VIEWS: usize, const GROUPS: usize> Heuristic<Puzzle<S>>
    for Lookup<'_, VIEWS, GROUPS>
{
    type Memo = Memo<VIEWS, GROUPS>;
    type Error = WrongTable;

    fn evaluate(&self, state: &S) -> Result<Estimate<u32, Self::Memo>, WrongTable> {
        let mut memo = Memo { placings: [[Placing::default(); GROUPS]; VIEWS], sums: [0; VIEWS] };
        let cells = Cells::of(state, self.set.shape);
        for (v, view) in self.set.views.iter().enumerate() {
            for (g, group) in view.groups.iter().enumerate() {
                let (placing, distance) = group.distance(&cells)?;
                memo.placings[v][g] = placing;
                memo.sums[v] += distance as u16;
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
