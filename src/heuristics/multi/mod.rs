//! Pattern databases for multi-tile moves.
//!
//! One such move can bring tiles of several patterns nearer, so tables cannot be added up. Each
//! follows a few tiles and the blank, counts every move, and the estimate is the greatest.
//!
//! An entry is not a board but a *line*: the boards that differ only in where the blank is along
//! its row, or along its column. The axes take turns, so all of a node's children are one line, and
//! one read tells how near the best of them is. That prunes a level earlier than an entry for each
//! board would, and on 4x4 there are half as many lines as boards.

mod builder;
mod index;
mod lookup;
mod pattern;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use lookup::Lookup;
pub(crate) use pattern::{Group, Pattern, groups, is_exact, most_tiles};
pub(crate) use table::Table;

/// One more would make a 4x4 table eight times as big, at half a gigabyte.
const MAX_TILES: usize = 7;
const MAX_VIEWS: usize = 4;
