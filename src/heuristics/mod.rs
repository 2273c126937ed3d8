//! The puzzle's heuristics, and the names by which they are chosen.
//!
//! All are admissible and consistent, and none counts the blank.

mod distance_table;
mod linear_conflict;
pub(crate) mod pattern;
mod spec;
mod tile_sum;

pub(crate) use distance_table::DistanceTable;
pub(crate) use linear_conflict::LinearConflict;
pub use spec::{Grouping, HeuristicSpec, SpecError};
pub(crate) use tile_sum::{TileCost, TileSum};
