//! Short solutions for boards that are too hard to solve optimally.

use super::setup::Setup;
use super::{Answer, SolveError, Solver};
use crate::puzzle::Board;

impl Solver {
    pub(super) fn solve_approximately(&self, _: &Board, _: &Setup) -> Result<Answer, SolveError> {
        Err(SolveError::Unsupported("approximate solving is not written yet".into()))
    }
}
