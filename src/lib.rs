//! An A* and IDA* search engine, and an optimal solver for sliding-tile puzzles.

pub mod puzzle;
pub mod text;
