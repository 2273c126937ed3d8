//! Where one board's estimate comes from.

use crate::puzzle::{Board, Cell, Tile};

/// A heuristic's estimate of one board, taken apart; from
/// [`Solver::explain`](crate::solver::Solver::explain).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The heuristic's name, or that of one partition of a pattern database.
    pub name: String,
    /// Its estimate: moves, or the [figure of a cost](crate::puzzle::TileCosts::value).
    pub estimate: u32,
    /// They add up to the estimate. Where there are alternatives, they are those of the greatest.
    pub parts: Vec<Part>,
    /// Where the estimate is the greatest of several, each of those.
    pub alternatives: Vec<Explanation>,
}

/// One term of an estimate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Such as `tile 8`, `row 2` or `group A`. Rows and columns count from 1.
    pub name: String,
    /// What it adds.
    pub value: u32,
    /// The one tile, the tiles that must leave the line, or the group's tiles; otherwise none.
    pub tiles: Vec<Tile>,
    pub(crate) source: Source,
}

/// What a part is about, which tells how to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Tile,
    Row,
    Column,
    /// With its letter.
    Group(char),
    Board,
}

impl Part {
    /// A part that belongs to no tiles in particular.
    pub(super) fn of_board(name: &str, value: u32) -> Part {
        Part { name: name.to_owned(), value, tiles: Vec::new(), source: Source::Board }
    }

    /// A part for each tile, in order, given what it counts in its cell.
    pub(super) fn of_each_tile(board: &Board, value: impl Fn(Tile, Cell) -> u32) -> Vec<Part> {
        let part = |(tile, cell)| Part {
            name: format!("tile {}", board.name(tile)),
            value: value(tile, cell),
            tiles: vec![tile],
            source: Source::Tile,
        };
        (0..).map(Tile).zip(board.cells_by_tile()).skip(1).map(part).collect()
    }
}

/// These leave the name empty, for whoever knows it to fill in.
impl Explanation {
    pub(super) fn sum(parts: Vec<Part>) -> Explanation {
        let estimate = parts.iter().map(|part| part.value).sum();
        Explanation { name: String::new(), estimate, parts, alternatives: Vec::new() }
    }

    pub(super) fn greatest(alternatives: Vec<Explanation>) -> Explanation {
        // Among equals, the first.
        let greatest = alternatives.iter().rev().max_by_key(|one| one.estimate);
        let parts = greatest.map(|one| one.parts.clone()).unwrap_or_default();
        Explanation { alternatives, ..Explanation::sum(parts) }
    }

    pub(crate) fn named(self, name: impl ToString) -> Explanation {
        Explanation { name: name.to_string(), ..self }
    }
}
