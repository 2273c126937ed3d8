//! Which tiles the tables follow.

use super::index::Size;
use super::{MAX_TILES, MAX_VIEWS};
use crate::puzzle::{Board, Cell, Shape, Symmetry};

/// All that a table's content depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pattern {
    pub(super) shape: Shape,
    /// The goal cell of the blank, and those of the tiles.
    pub(super) blank: Cell,
    pub(super) cells: u16,
}

impl Pattern {
    pub fn name(self) -> String {
        let Pattern { shape, blank, cells } = self;
        format!("multi-{shape}-{}tiles-{cells:04x}-blank{}", self.tiles(), blank.0)
    }

    pub(super) fn tiles(self) -> usize {
        self.cells.count_ones() as usize
    }

    pub fn words(self) -> usize {
        let size = Size::new(self.shape, self.tiles());
        2 * size.blocks * size.pairs_per_block()
    }

    pub fn bytes(self) -> u64 {
        (size_of::<u64>() * self.words()) as u64
    }
}

/// Some of a goal's tiles, as the least of their flips and turns, so that those share a table.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub pattern: Pattern,
    pub(super) symmetry: Symmetry,
}

impl Group {
    fn new(goal: &Board, cells: &[Cell]) -> Group {
        let images = Symmetry::all(goal.shape()).map(|symmetry| {
            let cells = cells.iter().map(|&cell| 1 << symmetry.apply(cell).0).sum();
            let (shape, blank) = (symmetry.target(), symmetry.apply(goal.blank()));
            Group { pattern: Pattern { shape, blank, cells }, symmetry }
        });
        images.min_by_key(|group| group.pattern).expect("there are eight")
    }
}

/// The most tiles that a table for this shape follows. A single line needs no table: one move at
/// most solves it.
pub(crate) fn most_tiles(shape: Shape) -> usize {
    if shape.is_line() { 0 } else { MAX_TILES.min(shape.area() - 3) }
}

/// Whether a table leaves only two tiles out. Solvability tells those apart, so it loses nothing.
pub(crate) fn is_exact(shape: Shape, tiles: usize) -> bool {
    tiles + 3 >= shape.area()
}

/// The tiles nearest to each of the board's four sides. Groups that have little in common did best
/// on seeded boards, and more than four took more time than they saved.
#[inline]
pub(crate) fn groups(goal: &Board, tiles: usize) -> Vec<Group> {
    let (shape, blank) = (goal.shape(), goal.blank());
    let from_sides = |cell| -> [usize; MAX_VIEWS] {
        let (row, col) = shape.position(cell);
        [row, col, shape.rows() - 1 - row, shape.cols() - 1 - col]
    };
    let nearest_to = |side: usize| {
        let mut cells = Vec::from_iter(shape.cells().filter(|&cell| cell != blank));
        // Ties go by what flips and turns keep, so that mirror images share their tables.
        cells.sort_by_key(|&cell| {
            let sides = from_sides(cell);
            let from_ends = sides[(side + 1) % 4].min(sides[(side + 3) % 4]);
            (sides[side], from_ends, shape.distance(cell, blank))
        });
        Group::new(goal, &cells[..tiles])
    };
    // The long sides' groups are the weaker, and a child that one view cuts off needs no other.
    let sides = if shape.rows() < shape.cols() { [1, 3, 0, 2] } else { [0, 2, 1, 3] };
    let count = if is_exact(shape, tiles) { 1 } else { MAX_VIEWS };
    sides.into_iter().take(count).map(nearest_to).collect()
}
