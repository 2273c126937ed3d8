//! The sliding-tile puzzle: shapes, boards, goals and moves.

mod board;
mod domain;
mod goal;
mod layout;
mod moves;
mod pruning;
mod random;
mod shape;
mod symmetry;

pub use board::{Board, BoardError, IllegalMove, Tile};
pub use goal::{Goal, GoalError};
pub use moves::Move;
pub use random::Scrambler;
pub use shape::{Cell, Shape, ShapeError};
pub use domain::{Puzzle, Slide};
pub(crate) use layout::{Bytes, Layout, Packed};
pub(crate) use pruning::Automaton;
pub(crate) use symmetry::Symmetry;
