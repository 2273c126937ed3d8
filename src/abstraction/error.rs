//! Why there is no table.

use crate::search::{Error, Stop};

/// Why [`TableBuilder::build`](super::TableBuilder::build) failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The numbering does not lead from this number to a state and back.
    #[error("the numbering does not lead from the number {0} to a state and back")]
    Misnumbered(u64),
    /// An action leads out of the numbered states, from the one that has this number.
    #[error("an action of state number {0} leads to a state that has no number")]
    UnnumberedSuccessor(u64),
    /// No numbered state is a goal.
    #[error(
        "no state that has a number is a goal; does the numbering fit the states, and the goal?"
    )]
    NoGoal,
    /// The domain was asked twice about one state, and its answers differ.
    #[error("the domain gives different actions or costs for the same state")]
    Inconstant,
    /// It takes more memory than the limit, or than the system gives.
    #[error(
        "the table needs at least {bytes} bytes, which cannot be had under a memory limit of {limit}"
    )]
    #[non_exhaustive]
    #[allow(missing_docs)]
    TooBig { bytes: usize, limit: usize },
    /// A cost is at fault, or another limit was reached.
    #[error(transparent)]
    Search(#[from] Error),
}

impl From<Stop> for BuildError {
    fn from(reason: Stop) -> BuildError {
        Error::Stopped(reason).into()
    }
}
