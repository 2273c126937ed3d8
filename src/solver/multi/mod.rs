//! Solving under the multi-tile metric.

use super::setup::Setup;
use super::{Answer, SolveError, Solver};
use crate::puzzle::Board;

#[derive(Default)]
pub(super) struct Tables {}

impl Solver {
    pub(super) fn prepare_multi(&self, _: &Setup) -> Result<super::Ready, SolveError> {
        Err(SolveError::Unsupported("the multi-tile metric is not written yet".into()))
    }

    pub(super) fn solve_multi(&self, _: &Board, _: &Setup) -> Result<Answer, SolveError> {
        let _ = &self.multi;
        Err(SolveError::Unsupported("the multi-tile metric is not written yet".into()))
    }
}
