//! Zero, misplaced and Manhattan, where a tile has a cost and may have several goal cells.

use std::sync::Arc;

use crate::heuristics::{Part, TileCost};
use crate::puzzle::{Board, Cell, Layout, Slide, Tile, Variant};

/// Each tile needs at least the moves to the nearest of its goal cells, and pays for them itself.
/// One that the goal leaves free counts nothing.
pub(crate) struct TileDistances {
    variant: Arc<Variant>,
    /// By tile: its cost, and where its class begins among the `moves`.
    tiles: Vec<(u64, usize)>,
    /// By class and cell.
    moves: Vec<u8>,
}

impl TileDistances {
    pub fn new(cost: TileCost, variant: Arc<Variant>) -> TileDistances {
        let Variant { target, weights, classes, .. } = &*variant;
        let shape = target.shape();
        let (mut tiles, mut moves) = (vec![(0, 0); shape.area()], Vec::new());
        for class in classes {
            class.iter().for_each(|&tile| tiles[tile.index()] = (weights.of(tile), moves.len()));
            let homes =
                Vec::from_iter(target.homes(class[0]).filter(|_| !variant.is_free(class[0])));
            let nearest = |cell| homes.iter().map(|&home| shape.distance(cell, home)).min();
            moves.extend(
                shape.cells().map(|cell| cost.for_distance(nearest(cell).unwrap_or(0)) as u8),
            );
        }
        // The blank's cost of 0 is multiplied by the first class's moves, so there must be some.
        moves.resize(moves.len().max(shape.area()), 0);
        TileDistances { variant, tiles, moves }
    }

    pub fn bytes(variant: &Variant) -> u64 {
        (variant.classes.len() * variant.target.shape().area()) as u64
    }

    /// The moves alone, as if each cost 1.
    pub fn moves(&self, board: &Board) -> u32 {
        let tiles =
            board.shape().cells().zip(board.tiles()).filter(|&(cell, _)| cell != board.blank());
        tiles
            .map(|(cell, tile)| u32::from(self.moves[self.tiles[tile.index()].1 + cell.index()]))
            .sum()
    }

    pub(super) fn total(&self, state: &impl Layout) -> u64 {
        self.variant.target.shape().cells().map(|cell| self.term(state.tile(cell), cell)).sum()
    }

    /// What becomes of the total when `tile` slides.
    #[inline(always)]
    pub(super) fn after(&self, total: u64, tile: Tile, slide: Slide) -> u64 {
        total + self.term(tile, slide.to()) - self.term(tile, slide.from())
    }

    pub(super) fn parts(&self, board: &Board) -> Vec<Part> {
        Part::of_each_tile(board, |tile, cell| self.variant.weights.figure(self.term(tile, cell)))
    }

    #[inline(always)]
    fn term(&self, tile: Tile, cell: Cell) -> u64 {
        let (cost, start) = self.tiles[tile.index()];
        cost * u64::from(self.moves[start + cell.index()])
    }
}
