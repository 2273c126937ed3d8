//! Pattern databases for any [`Domain`](crate::search::Domain). Nothing here knows the puzzle.
//!
//! An *abstraction* forgets part of a state, so that few enough states are left to store the
//! distance of each. If every real path has an abstract one that costs no more, and goals map to
//! goals, then that distance is an admissible and consistent heuristic (Culberson and Schaeffer 1998).
//!
//! 1. Write the abstract domain, and choose a [`Numbering`] of its states.
//! 2. Build its [`Table`] of distances with a [`TableBuilder`].
//! 3. Give [`Table::heuristic`] the map from real states to abstract ones.
//!
//! ```
//! use fbound::abstraction::{Enumeration, TableBuilder};
//! use fbound::search::{AStar, Limits, graph};
//!
//! // Flip pancakes until they are in the goal's order.
//! let pancakes = |goal: [u8; 8]| {
//!     let flip = |mut stack: [u8; 8], count| {
//!         stack[..count].reverse();
//!         (count, stack, 1)
//!     };
//!     graph(move |&stack: &[u8; 8]| (2..=8).map(move |count| flip(stack, count)), move |&stack| stack == goal)
//! };
//! let sorted = [0, 1, 2, 3, 4, 5, 6, 7];
//! // The abstraction cannot tell the four smallest apart.
//! let blur = |stack: &[u8; 8]| stack.map(|size| size.max(3));
//! let blurred = pancakes(blur(&sorted));
//!
//! let numbering = Enumeration::new(&blurred, [blur(&sorted)], Limits::new())?;
//! let table = TableBuilder::new(&blurred, numbering).build()?;
//! let report = AStar::new(&pancakes(sorted), table.heuristic(blur), [7, 0, 1, 2, 3, 4, 5, 6]).run()?;
//! assert_eq!(report.solution().unwrap().cost, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod check;
mod database;
mod distances;
mod entries;
mod enumeration;
mod error;
mod numbering;
mod table;

pub use builder::TableBuilder;
pub use check::Verdict;
pub use database::PatternDatabase;
pub(crate) use distances::Hints;
pub use enumeration::Enumeration;
pub use error::BuildError;
pub use numbering::{Digits, Multisets, Numbering, Permutations, Unnumbered};
pub use table::Table;
