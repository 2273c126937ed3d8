//! A board and its goal as one permutation, which can be reversed and cut down to size.

use std::ops::Range;

use crate::puzzle::{Board, Cell, Move, Shape, Tile};
use crate::search::{Limits, Statistics};
use crate::solver::search;

/// For each cell, the *home* to which its tile, or the blank, must go.
#[derive(Clone)]
pub(super) struct Permutation {
    pub shape: Shape,
    pub homes: Vec<Cell>,
    pub blank: Cell,
}

/// Some rows, and some columns.
type Window = [Range<usize>; 2];

impl Permutation {
    pub fn new(board: &Board, goal: &Board) -> Permutation {
        let cells = goal.cells_by_tile();
        let homes = board.tiles().iter().map(|tile| cells[tile.index()]).collect();
        Permutation { shape: board.shape(), homes, blank: board.blank() }
    }

    /// The one that `moves` solve from `blank`, cut down to the cells that they visit and those
    /// around them.
    pub fn of_segment(shape: Shape, blank: Cell, moves: &[Move]) -> Permutation {
        let walk = moves.iter().scan(blank, |cell, &direction| {
            *cell = step(shape, *cell, direction);
            Some(*cell)
        });
        let [rows, cols] = window_around(shape, walk.chain([blank]));
        let widened = |lines: Range<usize>, side: usize| {
            lines.start.saturating_sub(1)..side.min(lines.end + 1)
        };
        let window = [widened(rows, shape.rows()), widened(cols, shape.cols())];
        let (part, inside) = view(shape, &window);
        let mut undoing =
            Permutation { shape: part, homes: part.cells().collect(), blank: inside(blank) };
        undoing.play(moves);
        undoing.reversed()
    }

    /// From the goal to the board.
    pub fn reversed(&self) -> Permutation {
        Permutation { shape: self.shape, homes: self.cells_by_home(), blank: self.blank_home() }
    }

    /// The smallest rectangle that holds the blank and all that is misplaced, with room to turn.
    /// Any solution of it solves this permutation too.
    pub fn cropped(&self) -> Permutation {
        let shape = self.shape;
        let misplaced = shape.cells().filter(|cell| self.homes[cell.index()] != *cell);
        let [rows, cols] = window_around(shape, misplaced.chain([self.blank]));
        let roomy = |lines: Range<usize>, side: usize| {
            let end = side.min(lines.end.max(lines.start + 3));
            lines.start.min(end.saturating_sub(3))..end
        };
        let window = [roomy(rows, shape.rows()), roomy(cols, shape.cols())];
        let (part, inside) = view(shape, &window);
        let [rows, cols] = window.clone();
        let cells = rows.flat_map(|row| cols.clone().map(move |col| shape.cell(row, col)));
        let homes = cells.map(|cell| inside(self.homes[cell.index()])).collect();
        Permutation { shape: part, homes, blank: inside(self.blank) }
    }

    pub fn blank_home(&self) -> Cell {
        self.homes[self.blank.index()]
    }

    pub fn cells_by_home(&self) -> Vec<Cell> {
        let mut cells = vec![Cell(0); self.homes.len()];
        self.shape.cells().zip(&self.homes).for_each(|(cell, home)| cells[home.index()] = cell);
        cells
    }

    /// How far down and how far right the content of a cell must go.
    pub fn offset(&self, cell: Cell) -> [i32; 2] {
        let (here, home) =
            (self.shape.position(cell), self.shape.position(self.homes[cell.index()]));
        [home.0 as i32 - here.0 as i32, home.1 as i32 - here.1 as i32]
    }

    pub fn manhattan(&self) -> usize {
        let tiles = self.shape.cells().filter(|&cell| cell != self.blank);
        tiles.map(|cell| self.shape.distance(cell, self.homes[cell.index()]) as usize).sum()
    }

    pub fn play(&mut self, moves: &[Move]) {
        for &direction in moves {
            let next = step(self.shape, self.blank, direction);
            self.homes.swap(self.blank.index(), next.index());
            self.blank = next;
        }
    }

    /// A shortest solution, unless a limit comes first.
    #[inline]
    pub fn solve_optimally(&self, limits: Limits) -> (Option<Vec<Move>>, Statistics) {
        let (area, blank) = (self.shape.area() as u16, self.blank_home());
        let tile = |home: Cell| Tile((home.0 + area - blank.0) % area);
        let board = self.homes.iter().copied().map(tile).collect();
        let goal = self.shape.cells().map(tile).collect();
        let [board, goal] = [board, goal].map(|tiles| Board::from_permutation(self.shape, tiles));
        search::without_tables(board, &goal, limits)
    }
}

/// Where a move takes the blank, given that it stays on the board.
#[inline(always)]
pub(super) fn step(shape: Shape, blank: Cell, direction: Move) -> Cell {
    let cols = shape.cols() as i16;
    Cell(blank.0.wrapping_add_signed([cols, -1, 1, -cols][direction as usize]))
}

/// The moves that undo these.
pub(super) fn backwards(moves: Vec<Move>) -> Vec<Move> {
    moves.into_iter().rev().map(Move::opposite).collect()
}

fn window_around(shape: Shape, cells: impl Iterator<Item = Cell>) -> Window {
    let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
    for (row, col) in cells.map(|cell| shape.position(cell)) {
        (top, left, bottom, right) = (top.min(row), left.min(col), bottom.max(row), right.max(col));
    }
    [top..bottom + 1, left..right + 1]
}

/// The window's shape, and what it calls the cells that are in it.
fn view(shape: Shape, [rows, cols]: &Window) -> (Shape, impl Fn(Cell) -> Cell) {
    let part = Shape::new(rows.len(), cols.len()).expect("a part of a shape is a shape");
    (part, move |cell| {
        let (row, col) = shape.position(cell);
        part.cell(row - rows.start, col - cols.start)
    })
}
