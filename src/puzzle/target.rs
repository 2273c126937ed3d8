//! A goal for one shape: which boards meet it, and which can reach it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Board, Cell, Move, Name, Shape, Tile};

/// A goal that may leave cells open, and may name its own tiles. It is read as a
/// [`Goal`](super::Goal), and prints as `1 2 3/* * */* * *` or `R R G/G B B/Y Y _`.
#[derive(Clone, Debug, Eq)]
pub struct Target {
    /// One of the boards that meet it.
    board: Board,
    /// By tile. Tiles of one kind may stand in for each other.
    kinds: Box<[Kind]>,
}

/// Tiles cost by their names, so here the names count.
impl PartialEq for Target {
    fn eq(&self, other: &Target) -> bool {
        (&self.board, self.board.names(), &self.kinds)
            == (&other.board, other.board.names(), &other.kinds)
    }
}

impl Hash for Target {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.board, &self.kinds).hash(state);
    }
}

/// The name that a goal asks for in a cell; `None` where any tile will do.
pub(crate) type Kind = Option<Name>;

impl Target {
    /// Only this board meets it.
    pub(super) fn exactly(board: Board) -> Target {
        let kinds = (0..board.shape().area() as u16).map(|number| Some(Name::Number(number)));
        Target { board, kinds: kinds.collect() }
    }

    /// Asks for these kinds, cell by cell. The blank must be among them once, or else a cell must
    /// be open. The tiles are numbered in the order of their names.
    pub(crate) fn new(shape: Shape, cells: &[Kind]) -> Target {
        let names = filled(cells);
        let mut homes = Vec::from_iter(0..cells.len());
        homes.sort_by_key(|&cell| names[cell]);
        let mut tiles = vec![Tile::BLANK; cells.len()];
        (0..).zip(&homes).for_each(|(number, &cell)| tiles[cell] = Tile(number));
        let is_ordinary =
            names.iter().zip(&tiles).all(|(&name, tile)| name == Name::Number(tile.0));
        let names =
            (!is_ordinary).then(|| Arc::new(homes.iter().map(|&cell| names[cell]).collect()));
        Target {
            board: Board::from_permutation(shape, tiles.into()).with_names(names),
            kinds: homes.iter().map(|&cell| cells[cell]).collect(),
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn shape(&self) -> Shape {
        self.board.shape()
    }

    pub(crate) fn kind(&self, tile: Tile) -> Kind {
        self.kinds[tile.index()]
    }

    pub(crate) fn is_home(&self, tile: Tile, cell: Cell) -> bool {
        self.kind(tile) == self.kind(self.board.tiles()[cell.index()])
    }

    /// The cells in which a tile, or the blank, may end.
    pub(crate) fn homes(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        self.shape().cells().filter(move |&cell| self.is_home(tile, cell))
    }

    /// How many of the tiles could be left out, if one of each kind stayed.
    pub(crate) fn twins(&self) -> usize {
        self.kinds.len() - 1 - FxHashSet::from_iter(&self.kinds[1..]).len()
    }

    /// Whether one board alone meets it, however the tiles are named.
    pub(crate) fn is_one_board(&self) -> bool {
        self.twins() == 0 && self.fixes_the_blank()
    }

    pub(crate) fn fixes_the_blank(&self) -> bool {
        self.homes(Tile::BLANK).count() == 1
    }

    /// The same goal for the tiles of this board. Only a board tells what the free ones are called.
    pub(crate) fn for_tiles_of(self, board: &Board) -> Target {
        Target { board: self.board.with_names(board.names().clone()), ..self }
    }

    pub(crate) fn is_met_by(&self, board: &Board) -> bool {
        board.shape() == self.shape()
            && self.shape().cells().zip(board.tiles()).all(|(cell, &tile)| self.is_home(tile, cell))
    }

    pub(crate) fn is_reachable_from(&self, board: &Board) -> bool {
        let shape = self.shape();
        if board.shape() != shape {
            false
        } else if let Some(tour) = tour(shape) {
            let mut board = board.clone();
            self.is_met_by(&board)
                || tour.into_iter().any(|way| board.slide(way).is_some() && self.is_met_by(&board))
        } else {
            // A swap of two tiles changes the parity. If they are twins, the goal cannot tell.
            self.twins() > 0
                || self.homes(Tile::BLANK).any(|cell| {
                    let mut end = self.board.clone();
                    end.move_blank(cell);
                    board.can_reach(&end)
                })
        }
    }

    /// Two cells of a board that cannot reach it, whose tiles to swap so that the board can. If it
    /// is possible, the swap brings both tiles home, or else one.
    pub(crate) fn swap_for(&self, board: &Board) -> Option<[Cell; 2]> {
        let tile = |cell: Cell| board.tiles()[cell.index()];
        let cells = || self.shape().cells().rev().filter(|&cell| cell != board.blank());
        let homes = self.board.cells_by_tile();
        let homeward = cells().map(|cell| [homes[tile(cell).index()], cell]);
        let mutual = homeward.clone().filter(|&[home, cell]| self.is_home(tile(home), cell));
        let any = cells().flat_map(|second| cells().map(move |first| [first, second]));
        let mut pair = mutual.chain(homeward).chain(any).find(|&[first, second]| {
            first != second
                && first != board.blank()
                && self.is_reachable_from(&board.with_swap(first, second))
        })?;
        pair.sort();
        Some(pair)
    }
}

/// Where tiles cannot pass each other, moves that lead through every board that can be reached.
/// Those that would take the blank off the board are to be skipped.
fn tour(shape: Shape) -> Option<Vec<Move>> {
    use Move::{Down, Left, Right, Up};
    match (shape.rows(), shape.cols()) {
        (1, cols) => Some([[Left].repeat(cols), [Right].repeat(cols)].concat()),
        (rows, 1) => Some([[Up].repeat(rows), [Down].repeat(rows)].concat()),
        // Three laps bring the tiles back, and one more makes up for the moves that are skipped.
        (2, 2) => Some([Right, Down, Left, Up].repeat(4)),
        _ => None,
    }
}

/// A name for each cell. Open cells get the lowest that are not taken, and the last the blank.
fn filled(cells: &[Kind]) -> Vec<Name> {
    let taken = FxHashSet::from_iter(cells.iter().flatten().copied());
    let mut others = match taken.iter().any(|name| matches!(name, Name::Letter(_))) {
        true => Vec::from_iter(('A'..='Z').map(Name::Letter)),
        false => Vec::from_iter((1..cells.len() as u16).map(Name::Number)),
    };
    others.retain(|name| !taken.contains(name));
    let mut others = others.into_iter().cycle();
    let blank = cells.iter().rposition(Option::is_none).filter(|_| !taken.contains(&Name::BLANK));
    let name = |(cell, &kind): (usize, &Kind)| match kind {
        Some(name) => name,
        None if Some(cell) == blank => Name::BLANK,
        None => others.next().unwrap_or(Name::ANY),
    };
    cells.iter().enumerate().map(name).collect()
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |(number, kind): (u16, &Kind)| match kind {
            Some(_) => self.board.name(Tile(number)),
            None => Name::ANY,
        };
        let names = Arc::new((0..).zip(&self.kinds).map(name).collect());
        self.board.clone().with_names(Some(names)).fmt(f)
    }
}
