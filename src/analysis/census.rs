//! Counts the boards at each distance from the goal.

use super::AnalysisError;
use super::two_bit_bfs::TwoBitBfs;
use crate::puzzle::{Board, Shape};
use crate::solver::{Choice, Options};

const MAX_HARDEST: usize = 10_000;

/// How far the solvable boards of one shape are from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of boards at each distance, from 0 up.
    pub counts: Vec<u64>,
    /// The boards at the greatest distance, up to 10,000 of them.
    pub hardest: Vec<Board>,
}

/// Visits every solvable board with all of the options' threads, in two bits a board, and counts
/// moves by their metric. `progress` hears the share that is done.
///
/// ```
/// use fbound::{analysis::census, solver::Options};
///
/// let census = census("2x2".parse()?, &Options::new(), |_| ())?;
/// assert_eq!(census.counts, [1, 2, 2, 2, 2, 2, 1]);
/// assert_eq!(census.hardest[0].to_string(), "0 3/2 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn census(
    shape: Shape,
    options: &Options,
    mut progress: impl FnMut(f64),
) -> Result<Census, AnalysisError> {
    options.allow(Choice::Census)?;
    let mut bfs = TwoBitBfs::new(shape, options)?;
    let mut counts = vec![1];
    while let Some(count) = bfs.advance()? {
        counts.push(count);
        progress(counts.iter().sum::<u64>() as f64 / bfs.total() as f64);
    }
    Ok(Census { counts, hardest: bfs.boards().take(MAX_HARDEST).collect() })
}
