//! Gives each placing of a pattern its own entry in a table.
//!
//! A number has three parts: which cells the tiles take, where the blank is among the others, and
//! which piece is in which of the taken cells. Sets of cells are ranked in the combinatorial number
//! system: if the `i`th lowest cell of a set has `n` cells below it, it adds `n` choose `i`.

use std::sync::Arc;

use super::cells::{Cells, Grid, each};
use crate::abstraction::Numbering;

/// Enough for every board of up to ten cells.
pub(super) const MAX_PIECES: usize = 8;

/// Where a pattern's tiles are, and the blank.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Placing {
    /// By piece.
    pub cells: [Cells; MAX_PIECES],
    pub blank: Cells,
}

impl Placing {
    #[inline(always)]
    pub fn taken(&self) -> Cells {
        self.cells.iter().fold(0, |taken, cells| taken | cells)
    }
}

/// The binomial coefficient, for an `n` of up to about 100; or `u64::MAX` if it is more.
pub(super) fn choose(n: usize, k: usize) -> u64 {
    let ways =
        (0..k).fold(1, |ways: u128, at| ways * n.saturating_sub(at) as u128 / (at as u128 + 1));
    ways.try_into().unwrap_or(u64::MAX)
}

/// In how many ways pieces of these sizes can fill as many cells.
pub(super) fn arrangements(counts: &[usize]) -> u64 {
    let ways = (0..counts.len()).map(|at| choose(counts[at..].iter().sum(), counts[at]));
    ways.fold(1, u64::saturating_mul)
}

/// What one cell of a set adds to a number, by how many cells lie below it.
/// With no padding, those of many tables would fall into the same few sets of the processor's cache.
type Terms = [u64; Cells::BITS as usize + 8];

/// Those of each cell of a set, if its rank counts `weight` times.
fn terms(count: usize, weight: u64) -> impl Iterator<Item = Terms> {
    (1..=count).map(move |i| std::array::from_fn(|n| choose(n, i).saturating_mul(weight)))
}

/// Takes the next `terms`, one for each cell. Only cells that are `among` these count as lying below.
#[inline(always)]
fn rank<'a>(cells: Cells, among: Cells, terms: &mut impl Iterator<Item = &'a Terms>) -> u64 {
    let below = each(cells).map(|cell| (among & (cell - 1)).count_ones() as usize);
    below.zip(terms).map(|(below, terms)| terms[below]).sum()
}

/// The other way. From the highest cell down, each takes the greatest term that fits the number.
#[inline(always)]
fn unrank(number: &mut u64, among: Cells, terms: &[Terms]) -> Cells {
    let cell = |terms: &Terms| {
        let below = terms.partition_point(|&term| term <= *number) - 1;
        *number -= terms[below];
        each(among).nth(below).unwrap_or(0)
    };
    terms.iter().rev().map(cell).sum()
}

/// Every region that so many tiles can leave to the blank. If the other tiles move for free, all
/// cells of a region are equally far from the goal, and can share one entry.
pub(super) struct Regions {
    /// By the rank of the taken cells, and the blank's cell.
    numbers: Vec<u32>,
    /// By that number: the taken cells, and one cell of the region.
    regions: Vec<(Cells, Cells)>,
}

impl Regions {
    pub fn new(grid: Grid, tiles: usize) -> Regions {
        let (area, terms) = (grid.all.count_ones() as usize, Vec::from_iter(terms(tiles, 1)));
        let mut numbers = vec![0; choose(area, tiles) as usize * area];
        let mut regions = Vec::new();
        for (mut rank, numbers) in (0..).zip(numbers.chunks_mut(area)) {
            let taken = unrank(&mut rank, grid.all, &terms);
            let mut left = grid.all ^ taken;
            while let Some(blank) = each(left).next() {
                let region = grid.region(blank, taken);
                each(region).for_each(|cell| {
                    numbers[cell.trailing_zeros() as usize] = regions.len() as u32
                });
                regions.push((taken, blank));
                left ^= region;
            }
        }
        Regions { numbers, regions }
    }
}

pub(super) struct Placings {
    area: u64,
    /// How many tiles each piece has.
    counts: Vec<usize>,
    arrangements: u64,
    taken_terms: Vec<Terms>,
    /// For all pieces but the last, which gets the cells that the others leave.
    piece_terms: Vec<Terms>,
    /// Without them, each cell of the blank has its own entry.
    regions: Option<Arc<Regions>>,
}

impl Placings {
    pub fn new(area: usize, counts: Vec<usize>, regions: Option<Arc<Regions>>) -> Placings {
        let piece = |next: usize| terms(counts[next - 1], arrangements(&counts[next..]));
        Placings {
            area: area as u64,
            arrangements: arrangements(&counts),
            taken_terms: terms(counts.iter().sum(), 1).collect(),
            piece_terms: (1..counts.len()).flat_map(piece).collect(),
            counts,
            regions,
        }
    }

    #[inline(always)]
    fn free_cells(&self) -> u64 {
        self.area - self.taken_terms.len() as u64
    }
}

impl Numbering for Placings {
    type State = Placing;

    fn size(&self) -> u64 {
        let outlines = match &self.regions {
            Some(regions) => regions.regions.len() as u64,
            None => choose(self.area as usize, self.taken_terms.len()) * self.free_cells(),
        };
        outlines * self.arrangements
    }

    #[inline(always)]
    fn number(&self, placing: &Placing) -> Option<u64> {
        let (taken, blank) = (placing.taken(), placing.blank);
        let set = rank(taken, Cells::MAX, &mut self.taken_terms.iter());
        let outline = match &self.regions {
            Some(regions) => {
                regions.numbers[(set * self.area) as usize + blank.trailing_zeros() as usize].into()
            }
            None => set * self.free_cells() + u64::from((!taken & (blank - 1)).count_ones()),
        };
        let (mut number, mut left) = (outline * self.arrangements, taken);
        let terms = &mut self.piece_terms.iter();
        for &cells in placing.cells.iter().take(self.counts.len().saturating_sub(1)) {
            number += rank(cells, left, terms);
            left ^= cells;
        }
        Some(number)
    }

    #[inline(always)]
    fn state(&self, number: u64) -> Option<Placing> {
        let (outline, mut number) = (number / self.arrangements, number % self.arrangements);
        let (mut left, blank) = match &self.regions {
            Some(regions) => regions.regions[outline as usize],
            None => {
                let taken =
                    unrank(&mut (outline / self.free_cells()), Cells::MAX, &self.taken_terms);
                (taken, each(!taken).nth((outline % self.free_cells()) as usize)?)
            }
        };
        let (mut placing, mut terms) =
            (Placing { blank, ..Placing::default() }, &self.piece_terms[..]);
        for (cells, &count) in placing.cells.iter_mut().zip(&self.counts) {
            *cells =
                terms.split_off(..count).map_or(left, |terms| unrank(&mut number, left, terms));
            left ^= *cells;
        }
        Some(placing)
    }
}
