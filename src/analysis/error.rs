//! Why an analysis gave no result.

use crate::puzzle::{GoalError, Shape};
use crate::search::Stop;
use crate::solver::SolveError;
use crate::tables::ByteSize;

/// Why an analysis gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AnalysisError {
    /// The solver could not work, or was cancelled.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// Two bits for each board do not fit the memory limit. `needed` is `None` past 64 bits.
    #[error(
        "{shape} has too many boards: at 2 bits each they need {}, and the memory limit is {limit}",
        needed.map_or("more memory than any machine has".to_owned(), |bytes| bytes.to_string())
    )]
    #[non_exhaustive]
    TooManyBoards { shape: Shape, needed: Option<ByteSize>, limit: ByteSize },
    /// No board is this far from the goal.
    #[error("no {shape} board is {depth} moves from the goal; the farthest are {deepest}")]
    #[non_exhaustive]
    NoSuchDepth { shape: Shape, depth: u16, deepest: u32 },
    /// A limit ended the search for a board of this depth.
    #[error("found no board {depth} moves from the goal, only one of {deepest}: {reason}")]
    #[non_exhaustive]
    DepthNotReached { depth: u16, deepest: u32, reason: Stop },
}

impl From<GoalError> for AnalysisError {
    fn from(error: GoalError) -> AnalysisError {
        SolveError::from(error).into()
    }
}
