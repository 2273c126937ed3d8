//! Jobs that are built on solving: comparing and checking heuristics, counting boards, making
//! boards of a given depth, and verifying solutions. Most take their goal, limits and machine from
//! a solver's [`Options`](crate::solver::Options).

mod census;
mod check;
mod compare;
mod dijkstra;
mod error;
mod scramble;
mod summary;
mod two_bit_bfs;
mod verify;

pub use census::{Census, census};
pub use check::{Check, Inconsistency, Judged, Sample, check};
pub use compare::{Comparison, Contender, Ratio, Run};
pub use error::AnalysisError;
pub use scramble::scrambles;
pub use summary::Summary;
pub use verify::{Excess, Verification, verify};
