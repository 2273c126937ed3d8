//! Charts of a comparison, as SVG. Each shows what was not solved.
//!
//! `plots` decides what is drawn, `axis` where the labels go, and `canvas` draws it.

mod axis;
mod canvas;
mod plots;

use std::error::Error;

use super::comparison::{self, Named};
use crate::search::Limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Mean work against the optimal length.
    Depth,
    /// How many boards each contender solves within an amount of work.
    Cactus,
    /// Each board's work, against that of the first contender.
    Scatter,
}

impl Kind {
    pub const ALL: &[Kind] = &[Kind::Depth, Kind::Cactus, Kind::Scatter];

    pub fn name(self) -> &'static str {
        ["depth", "cactus", "scatter"][self as usize]
    }
}

/// `source` says what the boards are. There must be a contender.
pub fn picture(
    kind: Kind,
    source: &str,
    limits: &Limits,
    all: &[Named<'_>],
) -> Result<String, Box<dyn Error>> {
    let named = comparison::without_failures(all);
    let mut figure = match kind {
        Kind::Depth => plots::by_depth(&named),
        Kind::Cactus => plots::cactus(&named),
        Kind::Scatter => plots::scatter(&named),
    };
    let failed = all.iter().filter(|(_, contender)| contender.failure.is_some());
    figure.notes.extend(failed.map(|(name, _)| format!("Failed, and not drawn: {name}")));
    figure.notes.push(comparison::limits(limits));
    canvas::draw(&comparison::heading(source, all), &figure)
}
