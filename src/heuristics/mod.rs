//! The puzzle's heuristics, and the names by which they are chosen.
//!
//! All that are built in are admissible and consistent, and none counts the blank.

mod distance_table;
mod external;
mod linear_conflict;
pub(crate) mod multi;
pub(crate) mod pattern;
mod spec;
#[cfg(test)]
mod tests;
mod tile_sum;
mod walking_distance;

pub(crate) use distance_table::DistanceTable;
pub(crate) use external::External;
pub(crate) use linear_conflict::LinearConflict;
pub use spec::{Grouping, HeuristicSpec, SpecError};
pub(crate) use tile_sum::{TileCost, TileSum};
pub(crate) use walking_distance::WalkingDistance;
