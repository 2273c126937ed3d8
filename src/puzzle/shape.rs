//! The rectangle that tiles slide in, and its cells.

use std::{fmt, str::FromStr};

use super::Move;

/// A place on a board, numbered row by row from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u16);

impl Cell {
    /// The cell's number, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A board's rows and columns, written `3x4` for 3 rows of 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    rows: u8,
    cols: u8,
}

/// Why there is no such shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A side is 0.
    #[error("a board needs at least one row and one column")]
    Empty,
    /// A side is longer than [`Shape::MAX_SIDE`].
    #[error("a board has at most {0} rows and {0} columns", Shape::MAX_SIDE)]
    TooLarge,
    /// The text is not of the form `RxC`.
    #[error("a size is rows x columns, such as 3x3 or 2x4")]
    Unreadable,
}

impl Shape {
    /// The most rows, and the most columns, that a board can have.
    pub const MAX_SIDE: usize = 100;

    /// The shape with these sides, each from 1 to [`Shape::MAX_SIDE`].
    pub fn new(rows: usize, cols: usize) -> Result<Shape, ShapeError> {
        if rows == 0 || cols == 0 {
            Err(ShapeError::Empty)
        } else if rows.max(cols) > Shape::MAX_SIDE {
            Err(ShapeError::TooLarge)
        } else {
            Ok(Shape { rows: rows as u8, cols: cols as u8 })
        }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.area() as u16).map(Cell)
    }

    /// The row and column of a cell, counted from 0.
    #[inline]
    pub fn position(self, cell: Cell) -> (usize, usize) {
        let cols = u16::from(self.cols);
        ((cell.0 / cols).into(), (cell.0 % cols).into())
    }

    /// The number of steps along rows and columns from one cell to another.
    #[inline]
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        let (from, to) = (self.position(from), self.position(to));
        (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u32
    }

    /// The cell next to `cell` in a direction, unless that is off the board.
    #[inline]
    pub fn neighbor(self, cell: Cell, direction: Move) -> Option<Cell> {
        let (row, col) = self.position(cell);
        match direction {
            Move::Down => (row + 1 < self.rows()).then(|| self.cell(row + 1, col)),
            Move::Left => (col > 0).then(|| self.cell(row, col - 1)),
            Move::Right => (col + 1 < self.cols()).then(|| self.cell(row, col + 1)),
            Move::Up => (row > 0).then(|| self.cell(row - 1, col)),
        }
    }

    #[inline]
    pub(crate) fn cell(self, row: usize, col: usize) -> Cell {
        Cell((row * self.cols() + col) as u16)
    }

    pub(crate) fn transposed(self) -> Shape {
        Shape { rows: self.cols, cols: self.rows }
    }

    /// Whether the board is a single row or column, where tiles cannot pass each other.
    pub(crate) fn is_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let side = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => {
                Err(ShapeError::Unreadable)
            }
            digits => digits.parse().map_err(|_| ShapeError::TooLarge),
        };
        let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Unreadable)?;
        Shape::new(side(rows)?, side(cols)?)
    }
}
