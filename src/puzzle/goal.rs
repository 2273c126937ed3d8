//! The arrangement to reach.

use std::fmt;

use super::{Board, Cell, Move, Name, Shape, Target, Tile};

/// What counts as solved. It reads and prints as on the command line.
///
/// ```
/// use fbound::puzzle::Goal;
///
/// let top_row: Goal = "1 2 3/* * */* * *".parse()?;
/// assert!(top_row.is_met_by(&"1 2 3/8 0 4/7 6 5".parse()?));
/// assert!(!Goal::Last.is_reachable_from(&"1 2 3/8 0 4/7 6 5".parse()?));
/// # Ok::<(), fbound::text::ReadError>(())
/// ```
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
    /// This many rows at the top, as in [`Last`](Goal::Last). The other cells may hold anything.
    Rows(usize),
    /// Likewise the top row and the left column.
    Fringe,
    /// One that leaves cells open, or names its own tiles. Boards with such tiles come from a
    /// [`Reader`](crate::text::Reader::goal) that knows the goal.
    Custom(Target),
}

/// A goal that does not fit the shape of the board to solve.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GoalError(String);

impl Goal {
    /// The goals that have a name, and are one board on every shape.
    pub const NAMED: &[Goal] = &[Goal::Last, Goal::First, Goal::Snail];

    /// The only shape that it fits, if it is written out cell by cell.
    pub fn shape(&self) -> Option<Shape> {
        match self {
            Goal::Board(board) => Some(board.shape()),
            Goal::Custom(target) => Some(target.shape()),
            _ => None,
        }
    }

    /// The solved board of this shape; or one of them, if there are several.
    pub fn board(&self, shape: Shape) -> Result<Board, GoalError> {
        if let Some(own) = self.shape().filter(|&own| own != shape) {
            return Err(GoalError(format!(
                "the goal has another size: it is {own} and the board is {shape}"
            )));
        }
        let area = shape.area() as u16;
        let tiles = match self {
            Goal::Rows(count) if *count > shape.rows() => {
                return Err(GoalError(format!(
                    "the goal is the top {count} rows, and a {shape} board has only {}",
                    shape.rows()
                )));
            }
            Goal::Last | Goal::Rows(_) | Goal::Fringe => {
                (1..=area).map(|number| Tile(number % area)).collect()
            }
            Goal::First => (0..area).map(Tile).collect(),
            Goal::Snail => spiral(shape),
            Goal::Board(board) => return Ok(board.clone()),
            Goal::Custom(target) => return Ok(target.board().clone()),
        };
        Ok(Board::from_permutation(shape, tiles))
    }

    /// Whether this board counts as solved.
    pub fn is_met_by(&self, board: &Board) -> bool {
        self.target(board.shape()).is_ok_and(|target| target.is_met_by(board))
    }

    /// Whether some moves solve this board. It takes no search.
    pub fn is_reachable_from(&self, board: &Board) -> bool {
        self.target(board.shape()).is_ok_and(|target| target.is_reachable_from(board))
    }

    /// Whether several boards may meet it, as it is partial or has identical tiles.
    pub(crate) fn is_loose(&self) -> bool {
        match self {
            Goal::Rows(_) | Goal::Fringe => true,
            Goal::Custom(target) => !target.is_one_board(),
            _ => false,
        }
    }

    pub(crate) fn target(&self, shape: Shape) -> Result<Target, GoalError> {
        let board = self.board(shape)?;
        let partial = |is_fixed: &dyn Fn((usize, usize)) -> bool| {
            let kind = |(cell, name): (Cell, Name)| is_fixed(shape.position(cell)).then_some(name);
            Target::new(shape, &Vec::from_iter(shape.cells().zip(board.named_tiles()).map(kind)))
        };
        Ok(match self {
            Goal::Rows(count) => partial(&|(row, _)| row < *count),
            Goal::Fringe => partial(&|(row, col)| row == 0 || col == 0),
            Goal::Custom(target) => target.clone(),
            _ => Target::exactly(board),
        })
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
            Goal::Rows(count) => write!(f, "rows:{count}"),
            Goal::Fringe => f.write_str("fringe"),
            Goal::Custom(target) => target.fmt(f),
        }
    }
}
