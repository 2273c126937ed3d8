//! The sliding-tile puzzle: shapes, boards, goals and moves.

mod board;
mod domain;
mod goal;
mod layout;
mod metric;
mod moves;
pub(crate) mod multi;
mod pruning;
mod random;
mod shape;
mod symmetry;

pub use board::{Board, BoardError, IllegalMove, Tile};
pub(crate) use domain::BoardDomain;
pub use domain::{Puzzle, Slide};
pub use goal::{Goal, GoalError};
pub use layout::Layout;
pub(crate) use layout::{Bytes, Packed};
pub use metric::Metric;
pub use moves::Move;
pub(crate) use pruning::{MoveAutomaton, MoveTable};
pub use random::Scrambler;
pub use shape::{Cell, Shape, ShapeError};
pub(crate) use symmetry::Symmetry;
