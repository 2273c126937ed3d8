//! Why a checkpoint cannot be used.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
#[error("checkpoint {}: {fault}", path.display())]
pub struct CheckpointError {
    pub(super) path: PathBuf,
    pub(super) fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("this is not an fbound checkpoint; name a new file")]
    Foreign,
    #[error("its format version, {0}, is unknown to this release; use a later one")]
    Version(String),
    #[error("another process is using it")]
    InUse,
    #[error("it was made with {0}; repeat that, or name a new file")]
    OtherSetup(String),
    #[error("it is for another input, {0}; give the same boards, or name a new file")]
    OtherInput(String),
    #[error("it is damaged: {0}; name a new file")]
    Damaged(String),
}

impl CheckpointError {
    /// Whether reading or writing failed. Otherwise the file was refused.
    pub fn is_io(&self) -> bool {
        matches!(self.fault, Fault::Io(_))
    }
}
