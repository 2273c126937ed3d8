//! Every small table that a lookup needs, in one array, so that a vector of offsets can reach them.

use std::sync::Arc;

use super::lanes::LANES;
use crate::heuristics::pattern::index::{HALF, Index, LOW_CELLS};
use crate::heuristics::pattern::view::View;
use crate::puzzle::{Move, Shape, Slide, Tile};
use crate::tables::Words;

/// More than any board with pattern tables has.
const EDGES: usize = 128;
pub(super) const KEYS: usize = 32 * EDGES;

/// Numbers a slide of one tile.
#[inline(always)]
pub(super) fn key(tile: Tile, slide: Slide) -> usize {
    tile.index() * EDGES + slide.edge()
}

// Where a step's parts begin, after the five bits of the cell that the tile leaves.
pub(super) const STEP_TO: i32 = 5;
pub(super) const STEP_GROUP: i32 = 10;

// An index's parts, from its offset on. Both ranks come ready scaled: the cells' as the offset of
// their row, and the order's as the number of its first 32-bit word in a table.
pub(super) const HIGH_CELLS: u32 = 1 << LOW_CELLS;
pub(super) const FIRST_TILES: u32 = HIGH_CELLS + (1 << HALF);
pub(super) const LAST_TILES: u32 = FIRST_TILES + (1 << HALF);
const ROWS: u32 = LAST_TILES + (1 << HALF);

pub(super) struct FlatIndex {
    words: Words,
    pub views: Vec<ViewIndex>,
}

/// The part that differs from view to view. A view has at most as many groups as there are lanes.
pub(super) struct ViewIndex {
    /// By [`key`]: the cells that the tile goes from and to, in its table's frame, and its group.
    pub steps: [u16; KEYS],
    /// Where each group's index is in the flat index.
    pub indexes: [u32; LANES],
}

impl FlatIndex {
    /// `None` if there are too many groups, or a table is too big for 32-bit offsets.
    pub fn new(views: &[View], shape: Shape) -> Option<FlatIndex> {
        let mut all: Vec<u32> = Vec::new();
        let mut placed: Vec<(&Arc<Index>, u32)> = Vec::new();
        let mut view_indexes = Vec::new();
        for View { groups, group_of, .. } in views {
            let mut view = ViewIndex { steps: [0; _], indexes: [0; LANES] };
            for (number, group) in groups.iter().enumerate() {
                let index = &group.table.index;
                u32::try_from(2 * index.words()).ok()?;
                let known = placed.iter().find(|(known, _)| Arc::ptr_eq(known, index));
                let offset = known.map_or_else(|| append(&mut all, index), |known| known.1);
                placed.push((index, offset));
                *view.indexes.get_mut(number)? = offset;
                for slide in shape
                    .cells()
                    .flat_map(|at| Move::ALL.map(|direction| Slide::new(shape, at, direction)))
                {
                    let ends = group.cell(slide.from()) | group.cell(slide.to()) << STEP_TO;
                    let tiles = (0..32).map(Tile);
                    for tile in tiles.filter(|tile| usize::from(group_of[tile.index()]) == number) {
                        view.steps[key(tile, slide)] = ends as u16 | (number as u16) << STEP_GROUP;
                    }
                }
            }
            view_indexes.push(view);
        }
        let mut words = Words::zeroed(all.len() / 2).ok()?;
        bytemuck::cast_slice_mut(&mut words).copy_from_slice(&all);
        Some(FlatIndex { words, views: view_indexes })
    }

    #[inline(always)]
    pub fn all(&self) -> &[u32] {
        bytemuck::cast_slice(&self.words)
    }
}

fn append(all: &mut Vec<u32>, index: &Index) -> u32 {
    let (start, stride) = (all.len() as u32, 2 * index.words_per_order() as u32);
    // Entries that no real placing reads may wrap.
    all.extend(index.low_cells.iter().map(|rank| rank.wrapping_mul(4).wrapping_add(start + ROWS)));
    all.extend(index.high_cells.iter().map(|rank| rank.wrapping_mul(4)));
    let ranks = index.first_tiles.iter().chain(&index.last_tiles);
    all.extend(ranks.map(|&rank| u32::from(rank) * stride));
    all.extend_from_slice(bytemuck::cast_slice(index.rows()));
    start
}
