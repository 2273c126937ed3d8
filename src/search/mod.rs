//! A*, IDA* and other searches over any state space. Nothing here knows the puzzle.
//!
//! Start with [`astar`] or [`idastar`], which need only closures:
//!
//! ```
//! use fbound::search::{Limits, astar};
//!
//! // From 1 to 22, where adding one costs 1 and doubling costs 2.
//! let successors = |&n: &u32| [("+1", n + 1, 1), ("*2", n * 2, 2)];
//! let report = astar(1, successors, |_| 0, |&n| n == 22, Limits::new())?;
//! assert_eq!(report.solution().unwrap().cost, 9);
//! # Ok::<(), fbound::search::Error>(())
//! ```
//!
//! For more speed, implement [`Domain`] and perhaps [`Heuristic`], and hand them to [`AStar`],
//! [`IdaStar`] or [`Bfs`]. The textbook's other searches are here too: [`Greedy`], [`Dfs`],
//! [`Iddfs`], [`Bidirectional`] and [`Beam`].

mod action_table;
mod astar;
mod beam;
mod bfs;
mod bidirectional;
mod closed;
mod closures;
mod combined;
mod cores;
pub(crate) mod cost;
pub(crate) mod cpu;
mod domain;
mod flat_rate;
mod frontier;
mod greedy;
pub(crate) mod heuristic;
mod ida;
mod iddfs;
mod limits;
pub(crate) mod meter;
pub(crate) mod move_pruning;
mod open;
mod pages;
pub(crate) mod pruner;
mod reached;
mod report;
mod shards;
mod shortest_paths;
pub(crate) mod threads;
mod trail;
mod weighted;

pub use action_table::ActionTable;
pub(crate) use action_table::FromStart;
pub use astar::{AStar, Expansion};
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub use closures::{Edge, Graph, astar, graph, idastar};
pub use combined::{Max, PartError, Sum};
pub(crate) use cores::Cores;
pub use cost::Cost;
pub use cpu::prefetch;
pub use domain::{Domain, Undo};
pub use greedy::{Dfs, Greedy};
pub use heuristic::{Estimate, FromFn, FromPartialFn, Heuristic, from_fn, from_partial_fn};
pub(crate) use ida::Part;
pub use ida::{
    AllSolutions, Batch, IdaStar, Iteration, Lookahead, MAX_CHILDREN, Solutions, TreeSize,
};
pub use iddfs::Iddfs;
pub use limits::{Cancel, Limits, Progress};
pub use move_pruning::MovePruning;
pub use open::OpenList;
pub use pruner::{NoPruner, Pruner};
pub use reached::Reached;
pub use report::{Error, Outcome, Report, Solution, Statistics, Stop};
pub use shortest_paths::ShortestPaths;
#[doc(hidden)]
pub use threads::locked;
pub use weighted::Weighted;

// The standard clock panics in a browser.
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;
#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;
