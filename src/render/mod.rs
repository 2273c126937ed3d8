//! Pictures, charts and prose: results as people see them, for any front end. Nothing here touches
//! a terminal or names a file. It serves fbound's own front ends, and is no part of the stable API.

pub mod animation;
pub mod answer;
pub mod census;
pub mod chart;
pub mod check;
pub mod comparison;
mod emphasis;
pub mod explanation;
pub mod figures;
pub mod forecast;
pub mod grid;
pub mod markup;
pub mod moves;
pub mod page;
pub mod review;
pub mod tree;
pub mod verification;

pub use emphasis::{Emphasis, Paint, unpainted};
