//! An A* and IDA* search engine, and a fast optimal solver for sliding-tile puzzles.
//!
//! To solve a puzzle, use [`solver`]:
//!
//! ```
//! use fbound::solver::{Options, Solver};
//!
//! let board = "1 2 3/4 0 6/7 5 8".parse()?;
//! let answer = Solver::new(Options::new()).solve(&board)?;
//! assert_eq!(String::from_iter(answer.moves().unwrap().iter().map(|direction| direction.letter())), "DR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To search a problem of your own, use [`search`], and [`abstraction`] for its pattern databases.
//! With `default-features = false`, none of the command line's dependencies are built.

// What only the front ends use is dead without the command. The full build finds what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod abstraction;
pub mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod front;
pub mod heuristics;
pub mod puzzle;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod render;
pub mod search;
pub mod solver;
pub mod tables;
pub mod text;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../docs/abstraction.md")]
struct Abstraction;

#[cfg(doctest)]
#[doc = include_str!("../docs/solver.md")]
struct SolverGuide;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/multi.md")]
struct Multi;

#[cfg(doctest)]
#[doc = include_str!("../docs/variants.md")]
struct Variants;

#[cfg(doctest)]
#[doc = include_str!("../docs/approximate.md")]
struct Approximate;
