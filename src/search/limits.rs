//! What a caller sets to bound, stop and watch a search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::{Instant, Statistics};

/// When to give up, and whom to keep informed. By default nothing is limited.
///
/// ```
/// use fbound::search::{Cancel, Limits, Outcome, Stop, astar};
/// use std::time::Duration;
///
/// let cancel = Cancel::new();
/// let limits = Limits::new()
///     .time(Duration::from_secs(10))
///     .memory(512 << 20)
///     .cancel(cancel.clone())
///     .progress(|progress| eprintln!("at least {}", progress.lower_bound));
///
/// cancel.trigger();
/// let report = astar(0_u32, |&n| [((), n + 1, 1_u32)], |_| 0, |_| false, limits)?;
/// assert_eq!(report.outcome, Outcome::Stopped { reason: Stop::Cancelled, lower_bound: 0 });
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory: Option<usize>,
    /// The bytes held by all the searches that share the memory limit.
    pub(crate) memory_pool: Option<Arc<AtomicUsize>>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) progress: Option<Arc<ProgressFn>>,
}

type ProgressFn = dyn Fn(&Progress) + Send + Sync;

impl Limits {
    /// No limits.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Stops after this much time on the clock.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Limits {
        Limits { time: time.into(), ..self }
    }

    /// Stops once this many nodes are generated. On one thread, it stops at the same node each time.
    pub fn nodes(self, nodes: impl Into<Option<u64>>) -> Limits {
        Limits { nodes: nodes.into(), ..self }
    }

    /// Stops once the search's own lists have reserved more than this many bytes.
    pub fn memory(self, bytes: impl Into<Option<usize>>) -> Limits {
        Limits { memory: bytes.into(), ..self }
    }

    /// Stops once `cancel` is triggered.
    pub fn cancel(self, cancel: Cancel) -> Limits {
        Limits { cancel: Some(cancel), ..self }
    }

    /// Calls `report` from the searching threads, every few thousand nodes at the latest.
    pub fn progress(self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Limits {
        Limits { progress: Some(Arc::new(report)), ..self }
    }

    /// Whether time or nodes are limited.
    pub(crate) fn bound_the_work(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// Whether there is nothing to check, and nobody to tell.
    pub(super) fn are_none(&self) -> bool {
        let Limits { time, nodes, memory, memory_pool, cancel, progress } = self;
        let has_no_bounds = time.is_none() && nodes.is_none() && memory.is_none();
        has_no_bounds && memory_pool.is_none() && cancel.is_none() && progress.is_none()
    }

    /// Makes the reports of progress include the work of earlier searches.
    pub(crate) fn counting_from(mut self, earlier: Statistics) -> Limits {
        let Some(report) = self.progress.take() else { return self };
        self.progress(move |progress| {
            let mut statistics = earlier;
            statistics.include(progress.statistics);
            report(&Progress { statistics, ..*progress });
        })
    }

    /// For a search whose `f` is no lower bound: `proven` tells what it does prove.
    pub(crate) fn proving(mut self, proven: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Limits {
        let Some(report) = self.progress.take() else { return self };
        self.progress(move |progress| {
            report(&Progress { lower_bound: proven(progress.lower_bound), ..*progress })
        })
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// A flag that stops searches from another thread. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// A flag that is not yet triggered.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Stops every search that watches this flag, now or later.
    pub fn trigger(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`trigger`](Cancel::trigger) was called.
    pub fn is_triggered(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// A clone that also counts as triggered from `deadline` on.
    pub(crate) fn or_at(&self, deadline: Option<Instant>) -> Cancel {
        Cancel {
            flag: self.flag.clone(),
            deadline: self.deadline.into_iter().chain(deadline).min(),
        }
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// No solution costs less than this, if the heuristic is admissible.
    pub lower_bound: f64,
    /// The work so far.
    pub statistics: Statistics,
    /// About what share of IDA*'s present iteration is done, from 0 to 1, once there is a forecast.
    pub share: Option<f64>,
    /// About how long the rest of that iteration will take, unless a solution ends it early.
    pub remaining: Option<Duration>,
}

impl Progress {
    /// `iteration` holds the nodes that it has taken, and those that it should still take.
    pub(crate) fn new(
        lower_bound: f64,
        statistics: Statistics,
        iteration: Option<(u64, u64)>,
    ) -> Progress {
        // An iteration that outlasts its forecast is taken to be nearly done.
        let nodes = iteration.map(|(done, left)| (done as f64, left.max(done / 100).max(1) as f64));
        let seconds_per_node = statistics.elapsed.as_secs_f64() / statistics.generated as f64;
        let time = |(_, left)| Duration::try_from_secs_f64(left * seconds_per_node).ok();
        let share = nodes.map(|(done, left)| done / (done + left));
        Progress { lower_bound, statistics, share, remaining: nodes.and_then(time) }
    }
}
