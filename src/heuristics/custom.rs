//! A user's own heuristic, as the catalog sees it. `solver/custom.rs` makes these.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::{fmt, sync::Arc};

use super::built_in::{BuiltIn, Supplies, Unprepared};
use super::dispatch::{FromScratch, Job, Puzzles};
use crate::puzzle::{Board, Slide};

type Maker = dyn Fn(&Board) -> Result<Made, String> + Send + Sync;

/// What [`HeuristicSpec::custom`](super::HeuristicSpec::custom) and
/// [`from_fn`](super::HeuristicSpec::from_fn) hold. It equals only its own clones.
#[derive(Clone)]
pub struct Custom {
    pub(super) name: Arc<str>,
    pub(super) is_admissible: bool,
    /// Wrapped, so that a `HeuristicSpec` may pass through `catch_unwind`.
    make: Arc<AssertUnwindSafe<Box<Maker>>>,
}

/// A user's heuristic for one goal.
pub(crate) struct Made {
    /// From scratch, which is how it runs as a part of `max(…)`.
    pub estimate: Box<dyn Fn(&Board) -> Result<u32, String> + Send + Sync>,
    /// The searches that were compiled for its type. Only the solver knows what this is.
    pub searches: Box<dyn Any + Send + Sync>,
}

/// Distances are whole, so rounding up keeps an estimate admissible; but not past a rounding error.
pub(crate) fn whole_estimate(value: f64) -> Option<u32> {
    /// Far beyond any distance, and far enough below `u32::MAX` for every `g + h` to be exact.
    const MAX_ESTIMATE: f64 = 1e9;
    (0.0..=MAX_ESTIMATE).contains(&value).then(|| (value - 1e-6).ceil() as u32)
}

impl Custom {
    pub(crate) fn new(name: &str, make: Box<Maker>) -> Custom {
        Custom { name: name.into(), is_admissible: false, make: Arc::new(AssertUnwindSafe(make)) }
    }
}

impl BuiltIn for Made {
    type Choice = Custom;

    fn prepare(custom: &Custom, supplies: &Supplies<'_>) -> Result<Made, Unprepared> {
        (custom.make.0)(supplies.goal).map_err(|reason| Unprepared::Refused(custom.clone(), reason))
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        job.run(puzzles.boxed(), &FromScratch(&self.estimate))
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Custom) -> bool {
        Arc::ptr_eq(&self.make, &other.make) && self.is_admissible == other.is_admissible
    }
}

impl Eq for Custom {}

impl Hash for Custom {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Custom")
            .field("name", &self.name)
            .field("is_admissible", &self.is_admissible)
            .finish_non_exhaustive()
    }
}
