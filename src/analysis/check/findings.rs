//! What the test of a heuristic covers, and what it finds.

use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, TileCosts};
use crate::search::Stop;
use crate::solver::SolveError;

/// The scrambles to solve where there are too many boards to test them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// How many.
    pub count: u64,
    /// The same seed gives the same sample.
    pub seed: u64,
}

impl Sample {
    /// `count` scrambles from this seed.
    pub fn new(count: u64, seed: u64) -> Sample {
        Sample { count, seed }
    }
}

/// A board with the heuristic's estimate and its true distance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Judged {
    pub board: Board,
    pub estimate: u32,
    pub distance: u32,
}

/// One move across which the estimate changes by more than the move costs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The board before the move.
    pub from: Judged,
    /// The board after it.
    pub neighbor: Board,
    /// The estimate after it.
    pub neighbor_estimate: u32,
}

/// What [`check`](super::check) found. Under tile costs, estimates and distances are
/// [the figures of costs](TileCosts::value).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Check {
    /// The heuristic that was tested.
    pub heuristic: HeuristicSpec,
    /// What the tiles cost.
    pub costs: TileCosts,
    /// Whether every solvable board was tested, so that a pass is a proof.
    pub exhaustive: bool,
    /// The boards that were tested.
    pub states: u64,
    /// The limit that ended the test early, if one did.
    pub stopped: Option<Stop>,
    /// The heuristic's own fault that ended it early, if one did.
    pub failure: Option<SolveError>,
    /// How many boards there are, if they are few enough to test them all. They are then tested
    /// in order of their distance.
    pub total: Option<u64>,
    /// The greatest distance of a tested board.
    pub farthest: u32,
    /// The sample's scrambles whose solutions were tested in full.
    pub(crate) scrambles: u64,
    /// The sample's scrambles that a limit kept from being solved, which were left out.
    pub unsolved: u64,
    /// The boards whose estimate is above their distance.
    pub overestimated: u64,
    /// The one of them that is nearest to the goal. If there is none, the heuristic is admissible.
    pub overestimate: Option<Judged>,
    /// The inconsistency that is nearest to the goal. If there is none, it is consistent.
    pub inconsistency: Option<Inconsistency>,
    /// The boards whose estimate is their distance.
    pub exact: u64,
    /// The sum of the estimates.
    pub total_estimate: u64,
    /// The sum of the distances.
    pub total_distance: u64,
    /// The most that an estimate falls short.
    pub widest_gap: u32,
}
