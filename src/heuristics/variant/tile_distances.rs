//! Zero, misplaced and Manhattan, where a tile has a cost and may have several goal cells.

use rustc_hash::FxHashMap;

use crate::heuristics::TileCost;
use crate::puzzle::{Board, Cell, Layout, Slide, Tile, Variant};

/// Each tile needs at least the moves to the nearest of its goal cells, and pays for them itself.
/// One that the goal leaves free counts nothing.
pub(crate) struct TileDistances {
    /// By tile: its cost, and where its map begins among the `moves`.
    tiles: Vec<(u64, usize)>,
    /// By cell: its place in a map.
    places: Vec<usize>,
    /// Maps of the moves from each cell, whose rows are twice as long as the board's. All tiles that
    /// have one goal cell share a map of twice the height: each begins where that cell is in the middle.
    moves: Vec<u8>,
}

impl TileDistances {
    pub fn new(cost: TileCost, variant: &Variant) -> TileDistances {
        let (target, shape) = (&variant.target, variant.target.shape());
        let (rows, cols, mut moves) = (shape.rows(), shape.cols(), Vec::new());
        let mut add_map = |height: usize, homes: &[(usize, usize)]| {
            let nearest = |at: usize| {
                let (row, col) = (at / (2 * cols), at % (2 * cols));
                homes
                    .iter()
                    .map(|home| row.abs_diff(home.0) + col.abs_diff(home.1))
                    .min()
                    .unwrap_or(0)
            };
            let start = moves.len();
            moves.extend(
                (0..height * 2 * cols).map(|at| cost.for_distance(nearest(at) as u32) as u8),
            );
            start
        };
        let (nowhere, shared) = (add_map(rows, &[]), add_map(2 * rows, &[(rows, cols)]));
        let mut homes = FxHashMap::<_, Vec<_>>::default();
        for (cell, &tile) in shape.cells().zip(target.board().tiles()) {
            homes.entry(target.kind(tile)).or_default().push(shape.position(cell));
        }
        let starts = FxHashMap::from_iter(homes.into_iter().map(|(kind, homes)| match homes[..] {
            _ if kind.is_none() => (kind, nowhere),
            [(row, col)] => (kind, shared + (rows - row) * 2 * cols + cols - col),
            _ => (kind, add_map(rows, &homes)),
        }));
        let tile = |number| (variant.weights.of(Tile(number)), starts[&target.kind(Tile(number))]);
        let place = |(row, col)| row * 2 * cols + col;
        TileDistances {
            tiles: (0..shape.area() as u16).map(tile).collect(),
            places: shape.cells().map(|cell| place(shape.position(cell))).collect(),
            moves,
        }
    }

    /// The moves alone, as if each cost 1.
    pub fn all_moves(&self, board: &Board) -> u32 {
        let tiles =
            board.shape().cells().zip(board.tiles()).filter(|&(cell, _)| cell != board.blank());
        tiles.map(|(cell, &tile)| u32::from(self.moves(tile, cell))).sum()
    }

    pub(super) fn total(&self, state: &impl Layout) -> u64 {
        (0..self.places.len() as u16)
            .map(|cell| self.term(state.tile(Cell(cell)), Cell(cell)))
            .sum()
    }

    /// What becomes of the total when `tile` slides.
    #[inline(always)]
    pub(super) fn after(&self, total: u64, tile: Tile, slide: Slide) -> u64 {
        total + self.term(tile, slide.to()) - self.term(tile, slide.from())
    }

    /// The blank costs nothing.
    #[inline(always)]
    pub(super) fn term(&self, tile: Tile, cell: Cell) -> u64 {
        self.tiles[tile.index()].0 * u64::from(self.moves(tile, cell))
    }

    #[inline(always)]
    fn moves(&self, tile: Tile, cell: Cell) -> u8 {
        self.moves[self.tiles[tile.index()].1 + self.places[cell.index()]]
    }
}
