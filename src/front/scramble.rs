//! Makes random boards, for `scramble` and for `compare`.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::time::Duration;

use super::Failure;
use super::values::Depths;
use crate::analysis::scrambles_at;
use crate::puzzle::{Board, Scrambler, Shape};
use crate::solver::Options;

/// How long to search for one board of a given depth, where no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// Which boards to make.
pub struct Order {
    pub shape: Shape,
    /// With several depths, of each.
    pub count: u64,
    /// With none, they differ from run to run.
    pub seed: Option<u64>,
    pub depths: Option<Depths>,
}

impl Order {
    /// Hands each board to `deliver`, until that breaks.
    pub fn boards(
        &self,
        mut options: Options,
        mut deliver: impl FnMut(Board) -> ControlFlow<()>,
    ) -> Result<(), Failure> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let Some(depths) = self.depths else {
            let goal = options.goal.board(self.shape).map_err(Failure::bad_input)?;
            let mut scrambler = Scrambler::new(seed);
            let _ = (0..self.count).try_for_each(|_| deliver(scrambler.uniform(&goal)));
            return Ok(());
        };
        if !options.limits.bound_the_work() {
            options.limits.time = Some(DEFAULT_TIME);
        }
        for board in scrambles_at(self.shape, &options, depths.all(), self.count, seed)? {
            if deliver(board?).is_break() {
                break;
            }
        }
        Ok(())
    }
}
