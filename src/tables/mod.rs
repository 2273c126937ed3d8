//! Big arrays that are built once and kept in a cache folder. Nothing here knows the puzzle.

mod byte_size;
mod cache;
mod format;
mod lock;
mod machine;
mod store;
mod words;

pub use byte_size::ByteSize;
pub use cache::{Cache, Event, StoredTable};
pub(crate) use cache::{Observer, TableKey};
pub use format::Damage;
pub(crate) use lock::Lock;
pub(crate) use machine::Resources;
pub(crate) use machine::share_heaps_under_ulimit;
pub(crate) use store::Store;
pub(crate) use words::Words;

/// Why a table could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unavailable {
    Cancelled,
    OutOfMemory,
}
