//! Tests a heuristic against true distances.

mod checker;
mod findings;

use std::time::Duration;

pub use findings::{Check, Inconsistency, Judged, Sample};

use super::AnalysisError;
use crate::puzzle::Shape;
use crate::solver::{Choice, Options, SolveError};
use checker::Checker;

/// Tests the options' heuristic for admissibility and consistency. `progress` hears the share done.
/// A weight plays no part, and approximate solving and the multi-tile metric are refused.
///
/// Up to 10 cells, it tests every board and every move. Beyond, it solves the sample's scrambles
/// optimally, within the options' limits, and tests every board on the way and every move from it.
/// If your own heuristic's `update` or `preview` differs from its `evaluate` there, that is an error.
///
/// ```
/// use fbound::analysis::{Sample, check};
/// use fbound::solver::Options;
///
/// let options = Options::new().heuristic("linear-conflict".parse()?);
/// let check = check("2x3".parse()?, &options, Sample::new(100, 1), |_| ())?;
/// assert!(check.exhaustive && check.overestimate.is_none() && check.inconsistency.is_none());
/// assert_eq!(check.states, 360);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(
    shape: Shape,
    options: &Options,
    sample: Sample,
    mut progress: impl FnMut(f64),
) -> Result<Check, AnalysisError> {
    let check = check_within(shape, options, sample, None, |_, share| progress(share))?;
    let error = check.failure.clone().or(check.stopped.map(|_| SolveError::Cancelled));
    error.map_or(Ok(check), |error| Err(error.into()))
}

/// As [`check`], but a test that is cancelled, runs out of `time` or meets a
/// [failure](Check::failure) of the heuristic still gives what it has found. `progress` sees that too.
///
/// Building tables does not count towards the time, unless the heuristic runs a command. A built-in
/// heuristic's sample has no such limit, since nearly all of its time goes into solving.
pub fn check_within(
    shape: Shape,
    options: &Options,
    sample: Sample,
    time: Option<Duration>,
    mut progress: impl FnMut(&Check, f64),
) -> Result<Check, AnalysisError> {
    options.allow(Choice::Check)?;
    Checker::new(shape, options, time, &mut progress)?.run(sample)
}
