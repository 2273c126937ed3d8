//! The arrangement to reach.

use std::fmt;

use super::{Board, Cell, Move, Shape, Tile};

/// What counts as solved. The named goals fit every shape.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`.
    #[default]
    Last,
    /// `0 1 2/3 4 5/6 7 8`.
    First,
    /// `1 2 3/8 0 4/7 6 5`: a clockwise spiral that ends with the blank.
    Snail,
    /// Exactly this board.
    Board(Board),
}

/// A goal that is a board of another shape than the one to solve.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the goal has another size: it is {goal} and the board is {board}")]
pub struct GoalError {
    goal: Shape,
    board: Shape,
}

impl Goal {
    /// The goals that have a name.
    pub const NAMED: &[Goal] = &[Goal::Last, Goal::First, Goal::Snail];

    /// The solved board of this shape.
    pub fn board(&self, shape: Shape) -> Result<Board, GoalError> {
        let area = shape.area() as u16;
        let tiles = match self {
            Goal::Last => (1..=area).map(|number| Tile(number % area)).collect(),
            Goal::First => (0..area).map(Tile).collect(),
            Goal::Snail => spiral(shape),
            Goal::Board(board) if board.shape() == shape => return Ok(board.clone()),
            Goal::Board(board) => return Err(GoalError { goal: board.shape(), board: shape }),
        };
        Ok(Board::from_permutation(shape, tiles))
    }
}

fn spiral(shape: Shape) -> Box<[Tile]> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles = vec![Tile::BLANK; shape.area()];
    let (mut cell, mut heading) = (Cell(0), 0);
    for number in 1..shape.area() as u16 {
        tiles[cell.index()] = Tile(number);
        cell = loop {
            match shape.neighbor(cell, CLOCKWISE[heading % 4]) {
                Some(next) if tiles[next.index()] == Tile::BLANK => break next,
                _ => heading += 1,
            }
        };
    }
    tiles.into()
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Last => f.write_str("last"),
            Goal::First => f.write_str("first"),
            Goal::Snail => f.write_str("snail"),
            Goal::Board(board) => board.fmt(f),
        }
    }
}
