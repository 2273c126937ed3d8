//! The sliding-tile puzzle: shapes, boards, goals and moves.

mod board;
mod costs;
mod domain;
mod goal;
mod layout;
mod metric;
mod moves;
pub(crate) mod multi;
mod name;
mod pruning;
mod random;
mod shape;
mod symmetry;
mod target;
mod variant;

pub use board::{Board, BoardError, IllegalMove, Tile};
pub(crate) use costs::Weights;
pub use costs::{CostsError, TileCosts};
pub(crate) use domain::BoardDomain;
pub use domain::{Puzzle, Slide};
pub use goal::{Goal, GoalError};
pub use layout::Layout;
pub(crate) use layout::{Bytes, Packed};
pub use metric::Metric;
pub use moves::Move;
pub use name::Name;
pub(crate) use pruning::{MoveAutomaton, MoveTable};
pub use random::Scrambler;
pub use shape::{Cell, Shape, ShapeError};
pub(crate) use symmetry::Symmetry;
pub(crate) use target::Kind;
pub use target::Target;
pub(crate) use variant::{Variant, VariantPuzzle};
