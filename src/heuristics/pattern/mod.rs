//! Additive pattern databases (Korf and Felner 2002) that know the blank's region (Clausecker and
//! Reinefeld 2019).
//!
//! A *pattern* is a group of tiles. Its table holds, for every placing of those tiles and every
//! region of the other cells that the blank may be in, how many moves of those tiles it takes to
//! bring them home. No move belongs to two patterns, so the distances of a *partition* of the tiles
//! add up. The estimate is the greatest such sum over a few partitions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod builder;
mod candidates;
mod chooser;
mod cover;
mod database;
mod grid;
mod grouping;
mod index;
mod lookup;
mod order;
mod partition;
mod pool;
mod sieve;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use chooser::{Choice, Chooser, Question};
pub use database::PatternDatabase;
#[cfg(test)]
pub(super) use lookup::Lookup;
pub(crate) use table::{Pattern, Table};

/// The most cells on a board, and the most tiles in a pattern.
pub(crate) const MAX_CELLS: usize = 25;
pub(crate) const MAX_TILES: usize = 8;
/// The most partitions that a search reads.
const MAX_VIEWS: usize = 4;
