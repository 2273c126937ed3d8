//! Heuristics by name.

use std::{fmt, str::FromStr};

/// Which heuristic to use. It reads and prints as on the command line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicSpec {
    /// Starts with what is free, and moves to bigger tables as the work justifies them.
    #[default]
    Auto,
    /// Always 0.
    Zero,
    /// The number of tiles that are not in their goal cells.
    Misplaced,
    /// The sum of each tile's rows and columns from its goal cell.
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its line to let others pass.
    LinearConflict,
    /// Additive pattern databases, for boards of up to 25 cells.
    Pdb(Grouping),
    /// The exact distance, for boards of up to 10 cells.
    DistanceTable,
}

/// How pattern databases divide the tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grouping {
    /// `pdb`: the usual choice for the shape, which is 7-8 on 4x4 and 6-6-6-6 on 5x5.
    #[default]
    Standard,
    /// `pdb:small`: groups whose tables build in a blink, which are 6-6-3 on 4x4.
    Small,
    /// `pdb:6-6-3`, for 4x4.
    SixSixThree,
    /// `pdb:7-8`, for 4x4.
    SevenEight,
    /// `pdb:6-6-6-6`, for 5x5.
    FourSixes,
}

/// Text that names no heuristic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

const NAMES: [(&str, HeuristicSpec); 11] = [
    ("auto", HeuristicSpec::Auto),
    ("zero", HeuristicSpec::Zero),
    ("misplaced", HeuristicSpec::Misplaced),
    ("manhattan", HeuristicSpec::Manhattan),
    ("linear-conflict", HeuristicSpec::LinearConflict),
    ("distance-table", HeuristicSpec::DistanceTable),
    ("pdb", HeuristicSpec::Pdb(Grouping::Standard)),
    ("pdb:small", HeuristicSpec::Pdb(Grouping::Small)),
    ("pdb:6-6-3", HeuristicSpec::Pdb(Grouping::SixSixThree)),
    ("pdb:7-8", HeuristicSpec::Pdb(Grouping::SevenEight)),
    ("pdb:6-6-6-6", HeuristicSpec::Pdb(Grouping::FourSixes)),
];

impl FromStr for HeuristicSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<HeuristicSpec, SpecError> {
        let named = NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        named.map(|(_, spec)| spec).ok_or_else(|| {
            SpecError(format!("the heuristics are {}", NAMES.map(|(name, _)| name).join(", ")))
        })
    }
}

impl fmt::Display for HeuristicSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES.iter().find(|(_, spec)| spec == self).ok_or(fmt::Error)?.0)
    }
}
