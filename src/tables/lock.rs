//! Locks on files, where the file system has them.

use std::fs::{File, TryLockError};

#[derive(PartialEq)]
pub(crate) enum Lock {
    /// It lasts until the file is closed.
    Acquired,
    HeldByAnother,
    /// Systems say so in many ways: `ENOLCK` on NFS without its lock daemon, `ENOSYS` on Lustre,
    /// and `EOPNOTSUPP`, `EINVAL` or `EIO` elsewhere. So every error counts as this.
    Unavailable,
}

impl Lock {
    /// The file must be open for writing, and not just for appending: NFS refuses to lock one
    /// that is read-only, and Windows one that is append-only.
    pub fn try_on(file: &File) -> Lock {
        match file.try_lock() {
            Ok(()) => Lock::Acquired,
            Err(TryLockError::WouldBlock) => Lock::HeldByAnother,
            Err(TryLockError::Error(_)) => Lock::Unavailable,
        }
    }
}
