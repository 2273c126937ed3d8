//! The sliding-tile puzzle: shapes, boards, goals and moves.

mod board;
mod goal;
mod moves;
mod random;
mod shape;

pub use board::{Board, BoardError, IllegalMove, Tile};
pub use goal::{Goal, GoalError};
pub use moves::Move;
pub use random::Scrambler;
pub use shape::{Cell, Shape, ShapeError};
