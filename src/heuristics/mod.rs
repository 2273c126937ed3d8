//! The puzzle's heuristics: by name, for a [`Solver`](crate::solver::Solver), and as values.
//!
//! All that are built in are admissible and consistent, and none counts the blank. Each is made
//! for one goal. Call it, give it to a search, or combine it with your own:
//!
//! ```
//! use fbound::heuristics::{HeuristicSpec, LinearConflict, Manhattan, WalkingDistance};
//! use fbound::search::Max;
//! use fbound::solver::{Options, Solver};
//!
//! let (board, goal) = ("8 6 7/2 5 4/3 0 1".parse()?, "1 2 3/4 5 6/7 8 0".parse()?);
//! assert_eq!(Manhattan::new(&goal).estimate(&board), 21);
//!
//! let both = HeuristicSpec::custom("both", |goal| {
//!     Ok(Max(LinearConflict::new(goal), WalkingDistance::new(goal)?))
//! });
//! let answer = Solver::new(Options::new().heuristic(both.admissible())).solve(&board)?;
//! assert!(answer.optimal && answer.length() == Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod built_in;
mod catalog;
mod custom;
mod dispatch;
mod distance_table;
mod explanation;
mod external;
mod linear_conflict;
mod max;
pub(crate) mod multi;
pub(crate) mod pattern;
mod room;
mod spec;
#[cfg(test)]
mod tests;
mod tile_sum;
mod unpacked;
mod update_test;
pub(crate) mod variant;
mod walking_distance;

pub use built_in::HeuristicError;
pub(crate) use built_in::{BuiltIn, Needs, Supplies, Unprepared};
pub use catalog::HeuristicSpec;
pub(crate) use catalog::Prepared;
pub use custom::Custom;
pub(crate) use custom::{Made, whole_estimate};
pub use dispatch::PuzzleHeuristic;
pub(crate) use dispatch::{Evaluation, Job, Puzzles, Shareable};
pub use distance_table::DistanceTable;
pub(crate) use explanation::Source;
pub use explanation::{Explanation, Part};
pub use linear_conflict::LinearConflict;
pub use pattern::PatternDatabase;
pub use spec::{Grouping, SpecError};
pub(crate) use tile_sum::TileCost;
pub use tile_sum::{Manhattan, Misplaced, Zero};
pub use unpacked::Unpacked;
pub(crate) use update_test::UpdateTest;
pub use walking_distance::WalkingDistance;
