//! Pictures, charts and prose: results as people see them, for any front end. Nothing here touches
//! a terminal or names a file. It serves fbound's own front ends, and is no part of the stable API.

pub mod animation;
pub mod answer;
pub(crate) mod census;
pub mod chart;
pub(crate) mod check;
pub mod comparison;
mod emphasis;
pub(crate) mod explanation;
pub mod figures;
pub(crate) mod forecast;
pub(crate) mod grid;
pub(crate) mod markup;
pub mod moves;
pub mod page;
pub(crate) mod review;
pub mod tree;
pub(crate) mod verification;

pub use emphasis::{Emphasis, Paint, unpainted};
