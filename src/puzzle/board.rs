//! An arrangement of tiles, and what moves do to it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Cell, Move, Name, Shape};

/// The number on a tile; 0 is the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub u16);

impl Tile {
    /// The gap that tiles slide into.
    pub const BLANK: Tile = Tile(0);

    /// The tile's number, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A shape filled with the blank and the tiles from 1 up, each once.
///
/// It prints as `8 6 7/2 5 4/3 0 1`. If it was read for a goal that names its own tiles, it prints
/// those [names](Board::name). They play no part in comparing boards.
#[derive(Clone, Debug, Eq)]
pub struct Board {
    shape: Shape,
    blank: Cell,
    tiles: Box<[Tile]>,
    names: Names,
}

/// By tile, unless each tile's name is its number.
pub(crate) type Names = Option<Arc<Vec<Name>>>;

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Board) -> bool {
        (self.blank, self.shape, &self.tiles) == (other.blank, other.shape, &other.tiles)
    }
}

impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tiles.hash(state);
    }
}

/// Why some numbers are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BoardError {
    /// There are more or fewer numbers than cells.
    #[error("{found} tiles do not fill {shape}, which has {} cells", shape.area())]
    #[non_exhaustive]
    WrongCount { found: usize, shape: Shape },
    /// A number is too big for the shape.
    #[error("{tile} does not fit a {shape} board, whose tiles go up to {}", shape.area() - 1)]
    #[non_exhaustive]
    OutOfRange { tile: Tile, shape: Shape },
    /// A number occurs twice, so another is missing.
    #[error("{}", describe_repeat(*tile, *missing))]
    #[non_exhaustive]
    Repeated { tile: Tile, missing: Tile },
}

fn describe_repeat(tile: Tile, missing: Tile) -> String {
    match (tile, missing) {
        (Tile::BLANK, _) => format!("there are two blanks and {missing} is missing"),
        (_, Tile::BLANK) => format!("tile {tile} appears twice and the blank is missing"),
        _ => format!("tile {tile} appears twice and {missing} is missing"),
    }
}

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} ({attempted}) takes the blank off the board", index + 1)]
#[non_exhaustive]
pub struct IllegalMove {
    /// The move's place in its sequence, counted from 0.
    pub index: usize,
    /// The move itself.
    pub attempted: Move,
}

impl Board {
    /// The board with these numbers, row by row, 0 for the blank.
    pub fn new(shape: Shape, numbers: impl IntoIterator<Item = u16>) -> Result<Board, BoardError> {
        let tiles: Box<[Tile]> = numbers.into_iter().map(Tile).collect();
        if tiles.len() != shape.area() {
            return Err(BoardError::WrongCount { found: tiles.len(), shape });
        }
        let mut seen = vec![false; tiles.len()];
        let mut repeated = None;
        for &tile in &tiles {
            let seen = seen.get_mut(tile.index()).ok_or(BoardError::OutOfRange { tile, shape })?;
            if std::mem::replace(seen, true) {
                repeated.get_or_insert(tile);
            }
        }
        match repeated.zip(seen.iter().position(|&seen| !seen)) {
            Some((tile, missing)) => {
                Err(BoardError::Repeated { tile, missing: Tile(missing as u16) })
            }
            None => Ok(Board::from_permutation(shape, tiles)),
        }
    }

    /// For tiles that are known to hold each number once.
    pub(crate) fn from_permutation(shape: Shape, tiles: Box<[Tile]>) -> Board {
        let blank = tiles.iter().position(|&tile| tile == Tile::BLANK).expect("a permutation");
        Board { shape, blank: Cell(blank as u16), tiles, names: None }
    }

    pub(crate) fn with_names(self, names: Names) -> Board {
        Board { names, ..self }
    }

    pub(crate) fn names(&self) -> &Names {
        &self.names
    }

    /// What is written on one of its tiles.
    pub fn name(&self, tile: Tile) -> Name {
        let name = self.names.as_ref().and_then(|names| names.get(tile.index()));
        name.copied().unwrap_or(Name::Number(tile.0))
    }

    pub(crate) fn has_letters(&self) -> bool {
        self.names.iter().flat_map(|names| names.iter()).any(|it| matches!(it, Name::Letter('A'..)))
    }

    /// The names of the tiles, row by row.
    pub(crate) fn named_tiles(&self) -> impl Iterator<Item = Name> {
        self.tiles.iter().map(|&tile| self.name(tile))
    }

    /// Whether they show the same names, whichever of two identical tiles is which.
    pub(crate) fn looks_like(&self, other: &Board) -> bool {
        self.shape == other.shape && self.named_tiles().eq(other.named_tiles())
    }

    /// Becomes another board of the same shape.
    #[inline(always)]
    pub(super) fn refill(&mut self, blank: Cell, tile_in: impl Fn(Cell) -> Tile) {
        self.blank = blank;
        (0..).zip(&mut self.tiles).for_each(|(cell, tile)| *tile = tile_in(Cell(cell)));
    }

    /// The rows and columns.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Where the blank is.
    #[inline]
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// Where each tile is, indexed by its number.
    pub fn cells_by_tile(&self) -> Vec<Cell> {
        let mut cells = vec![Cell(0); self.tiles.len()];
        for (cell, tile) in self.shape.cells().zip(&self.tiles) {
            cells[tile.index()] = cell;
        }
        cells
    }

    /// Moves the blank and returns the tile that slid; at the edge, does nothing.
    pub fn slide(&mut self, direction: Move) -> Option<Tile> {
        let cell = self.shape.neighbor(self.blank, direction)?;
        let tile = self.tiles[cell.index()];
        self.move_blank(cell);
        Some(tile)
    }

    /// The board after these moves.
    pub fn after(&self, moves: &[Move]) -> Result<Board, IllegalMove> {
        let mut board = self.clone();
        for (index, &attempted) in moves.iter().enumerate() {
            board.slide(attempted).ok_or(IllegalMove { index, attempted })?;
        }
        Ok(board)
    }

    /// Whether some moves lead from this board to `goal`.
    pub fn can_reach(&self, goal: &Board) -> bool {
        if self.shape != goal.shape {
            return false;
        }
        if self.shape.is_line() {
            let is_tile = |tile: &&Tile| **tile != Tile::BLANK;
            return self.tiles.iter().filter(is_tile).eq(goal.tiles.iter().filter(is_tile));
        }
        // A move is one swap and one step of the blank, so the two parities change together.
        self.swaps_to(goal) % 2 == self.shape.distance(self.blank, goal.blank) % 2
    }

    /// The fewest swaps of two cells' contents that turn this board into `goal`.
    fn swaps_to(&self, goal: &Board) -> u32 {
        let homes = goal.cells_by_tile();
        let mut targets: Vec<usize> = self.tiles.iter().map(|t| homes[t.index()].index()).collect();
        let mut swaps = 0;
        for cell in 0..targets.len() {
            while targets[cell] != cell {
                let target = targets[cell];
                targets.swap(cell, target);
                swaps += 1;
            }
        }
        swaps
    }

    /// The same board, but for the tiles in two cells, neither of them the blank's.
    pub(crate) fn with_swap(&self, first: Cell, second: Cell) -> Board {
        let mut board = self.clone();
        board.tiles.swap(first.index(), second.index());
        board
    }

    /// Swaps the blank with the tile in `cell`.
    #[inline]
    pub(crate) fn move_blank(&mut self, cell: Cell) {
        self.tiles.swap(self.blank.index(), cell.index());
        self.blank = cell;
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_letters = self.has_letters();
        for (cell, name) in self.named_tiles().enumerate() {
            if cell > 0 {
                f.write_str(if cell % self.shape.cols() == 0 { "/" } else { " " })?;
            }
            write!(
                f,
                "{}",
                if has_letters && name == Name::BLANK { Name::Letter('_') } else { name }
            )?;
        }
        Ok(())
    }
}
