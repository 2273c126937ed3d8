//! Jobs that are built on solving: comparing and checking heuristics, counting boards, making
//! boards of a given depth, and verifying solutions. Most take their goal, limits and machine from
//! a solver's [`Options`](crate::solver::Options).

mod census;
mod check;
mod compare;
mod contender;
mod dijkstra;
mod error;
mod scramble;
mod summary;
mod two_bit_bfs;
mod verify;

pub use census::{Census, census};
pub use check::{Check, Inconsistency, Judged, Sample, check, check_within};
pub use compare::Comparison;
pub use contender::{Contender, Ratio, Run};
pub use error::AnalysisError;
pub use scramble::scrambles;
pub(crate) use scramble::scrambles_at;
pub use summary::{Median, Summary};
pub use verify::{Excess, Verification, verify};
