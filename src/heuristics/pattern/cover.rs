//! Generates the ways to cover a board with compact groups of cells.
//!
//! Tiles whose goal cells are near each other get in each other's way the most, and a table sees
//! that only within its own group. So a cover is *compact* if many pairs of neighbours share a group.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::grid::{Grid, members};
use super::partition::{Frame, Partition};
use super::table::Pattern;
use crate::puzzle::{Cell, Shape};

/// A smaller group adds almost nothing to the Manhattan distance.
const SMALLEST_GROUP: u32 = 3;

/// The covers of all cells but the blank's by as few connected groups as can be, of up to `largest`
/// cells each. They are the most compact ones, in that order: `wanted` and all that tie with those.
pub(super) fn compact(shape: Shape, blank: Cell, largest: u32, wanted: usize) -> Vec<Partition> {
    let grid = Grid::new(shape);
    let tiles = grid.all & !(1 << blank.0);
    if shape.is_line() {
        // No tile can pass another, so every partition gives the exact distance.
        let cells = Vec::from_iter(members(tiles).map(|cell| 1 << cell));
        return vec![Partition::new(cells.chunks(4).map(|group| group.iter().sum()))];
    }
    let mut covers = Vec::new();
    for groups in tiles.count_ones().div_ceil(largest).. {
        let smallest = SMALLEST_GROUP.min(tiles.count_ones() / groups);
        let mut search = CoverSearch { grid, smallest, largest, chosen: Vec::new(), covers };
        for pairs in (0..=search.most_pairs(tiles.count_ones(), groups)).rev() {
            if search.covers.len() < wanted {
                search.cover(tiles, groups, pairs);
            }
        }
        covers = search.covers;
        if !covers.is_empty() {
            break;
        }
    }
    covers
}

struct CoverSearch {
    grid: Grid,
    smallest: u32,
    largest: u32,
    chosen: Vec<u32>,
    covers: Vec<Partition>,
}

impl CoverSearch {
    /// Finds every cover of `free` by this many groups that hold exactly this many pairs of
    /// neighbours.
    fn cover(&mut self, free: u32, groups: u32, pairs: u32) {
        let cells = free.count_ones();
        if !(groups * self.smallest..=groups * self.largest).contains(&cells)
            || pairs > self.most_pairs(cells, groups).min(self.grid.neighbor_pairs(free))
        {
            return;
        }
        if groups > 1 {
            let first = free & free.wrapping_neg();
            self.grow(0, first, first | !free, &mut |search, group| {
                if let Some(rest) = pairs.checked_sub(search.grid.neighbor_pairs(group)) {
                    search.chosen.push(group);
                    search.cover(free & !group, groups - 1, rest);
                    search.chosen.pop();
                }
            });
        } else if pairs == self.grid.neighbor_pairs(free)
            && self.grid.region(free.trailing_zeros(), !free) == free
        {
            self.covers.push(Partition::new(self.chosen.iter().copied().chain([free])));
        }
    }

    /// Visits once each connected group that grows from `group` through `untried` cells, by the
    /// method of Redelmeier (1981). No cell that is `seen` is offered again.
    fn grow(&mut self, group: u32, untried: u32, seen: u32, visit: &mut dyn FnMut(&mut Self, u32)) {
        for cell in members(untried) {
            let grown = group | 1 << cell;
            if grown.count_ones() >= self.smallest {
                visit(self, grown);
            }
            if grown.count_ones() < self.largest {
                let new = self.grid.around(1 << cell) & !seen;
                self.grow(grown, untried & (!1 << cell) | new, seen | new, visit);
            }
        }
    }

    /// No groups of this many cells in all hold more pairs of neighbours.
    fn most_pairs(&self, cells: u32, groups: u32) -> u32 {
        /// By the cells in one group.
        const MOST: [u32; 9] = [0, 0, 1, 2, 4, 5, 7, 8, 10];
        // No entry is above 3/2 of its cells less 3/2, which gives the bound for smaller groups.
        (groups * MOST[self.largest as usize]).min(3 * (cells - groups) / 2)
    }
}

/// Picks up to `count` covers that complement each other, with tables of at most `bytes` in all.
///
/// The greatest of several sums gains most where one view sees a conflict that the others miss. So
/// each pick is the cover whose pairs of touching cells are [worth](worth_of_pair) the most, and a
/// pair counts half as much for each earlier view that groups it.
pub(super) fn complementary(
    covers: &[Partition],
    &Frame { shape, blank, .. }: &Frame,
    count: usize,
    bytes: u64,
) -> Vec<Partition> {
    let (mut views, mut left) = (Vec::new(), Vec::from_iter(covers));
    let row = |a| shape.cells().map(|b| worth_of_pair(a, b, blank, shape) << count).collect();
    let mut worth: Vec<Vec<u32>> = shape.cells().map(row).collect();
    while views.len() < count {
        let gain = |cover| touching(cover, shape).map(|(a, b)| worth[a][b]).sum::<u32>();
        left.sort_by_cached_key(|cover| Reverse(gain(cover)));
        let fits = |cover: &&Partition| {
            let tables = views.iter().chain([*cover]).flat_map(|view| view.patterns(shape, blank));
            let sizes = BTreeSet::from_iter(tables).into_iter().map(Pattern::estimated_bytes);
            views.is_empty() || sizes.sum::<u64>() <= bytes
        };
        let Some(best) = left.iter().copied().find(fits) else { break };
        for view in best.clone().with_mirror(shape, blank).into_iter().take(count - views.len()) {
            touching(&view, shape).for_each(|(a, b)| worth[a][b] /= 2);
            left.retain(|cover| **cover != view);
            views.push(view);
        }
    }
    views
}

/// What it is worth that two touching cells share a group. The last move is always that of a tile
/// beside the blank's home, and only a table that holds all of those can count on it.
fn worth_of_pair(a: Cell, b: Cell, blank: Cell, shape: Shape) -> u32 {
    let is_beside = |a: Cell, b: Cell| Grid::new(shape).around(1 << a.0) >> b.0 & 1 == 1;
    match (is_beside(a, b), is_beside(a, blank) && is_beside(b, blank)) {
        (_, true) => 8,
        (true, _) => 2,
        _ => 1,
    }
}

/// The pairs of cells that share a group, and touch at a side or a corner.
fn touching(cover: &Partition, shape: Shape) -> impl Iterator<Item = (usize, usize)> {
    let pairs = cover.groups().flat_map(|group| {
        let later = move |a: u32| members(group & (!1 << a)).map(move |b| (a as usize, b as usize));
        members(group).flat_map(later)
    });
    let cols = shape.cols();
    pairs.filter(move |(a, b)| b / cols - a / cols <= 1 && (a % cols).abs_diff(b % cols) <= 1)
}
