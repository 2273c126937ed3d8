//! The puzzle's heuristics, and the names by which they are chosen.
//!
//! All that are built in are admissible and consistent, and none counts the blank.

mod built_in;
mod catalog;
mod dispatch;
mod distance_table;
mod external;
mod linear_conflict;
mod max;
pub(crate) mod multi;
pub(crate) mod pattern;
mod spec;
#[cfg(test)]
mod tests;
mod tile_sum;
mod walking_distance;
mod weighted;

pub(crate) use built_in::{Needs, Supplies, Unprepared};
pub use catalog::HeuristicSpec;
pub(crate) use catalog::Prepared;
pub(crate) use dispatch::{Evaluation, Job, Puzzles, Shareable};
pub(crate) use distance_table::DistanceTable;
pub(crate) use linear_conflict::LinearConflict;
pub use spec::{Grouping, SpecError};
pub(crate) use tile_sum::{TileCost, TileSum};
pub(crate) use weighted::{Weight, Weighted};
