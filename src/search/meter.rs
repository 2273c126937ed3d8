//! Counts a search's work and holds it against the limits, out of the inner loops' way.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{Cancel, Limits, Progress, Statistics, Stop, locked};

/// Nodes between polls. Polls start close together and stay so while nodes are slow.
const FIRST_INTERVAL: u64 = 16;
const LONGEST_INTERVAL: u64 = 4096;
const SLOW_INTERVAL: Duration = Duration::from_millis(1);

/// One thread's counters. A loop adds to them, and polls when that [is due](Meter::is_due).
pub(super) struct Meter {
    pub generated: u64,
    pub expanded: u64,
    due: u64,
    interval: u64,
    polled: Duration,
    memory: usize,
    shared: Arc<Shared>,
}

struct Shared {
    limits: Limits,
    started: Instant,
    totals: Mutex<Totals>,
}

#[derive(Default)]
struct Totals {
    statistics: Statistics,
    memory: usize,
    stop: Option<Stop>,
    /// The count of generated nodes at which the present iteration is given up.
    budget_end: Option<u64>,
    /// The counts of generated nodes where the present iteration began, and should end.
    forecast: Option<(u64, u64)>,
}

impl Meter {
    /// Starts the clock, with the start state counted.
    pub fn start(limits: Limits) -> Meter {
        let shared = Shared { limits, started: Instant::now(), totals: Mutex::default() };
        let mut meter = Meter::of(Arc::new(shared));
        meter.generated = 1;
        meter
    }

    /// A meter for another thread of the same search.
    pub fn fork(&self) -> Meter {
        Meter::of(self.shared.clone())
    }

    fn of(shared: Arc<Shared>) -> Meter {
        let (interval, polled) = (FIRST_INTERVAL, Duration::ZERO);
        Meter { generated: 0, expanded: 0, due: 0, interval, polled, memory: 0, shared }
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.generated >= self.due
    }

    /// How many more nodes may be generated before a poll is due; for a loop that counts down.
    #[inline(always)]
    pub fn left(&self) -> i64 {
        self.due as i64 - self.generated as i64
    }

    /// As `is_due`, for searches that may expand many nodes in a row that have no children.
    #[inline(always)]
    pub fn is_due_or_idle(&self) -> bool {
        self.is_due() || self.expanded >= self.interval
    }

    /// Makes polls on every thread answer `Cancelled` once this many nodes are generated in all.
    pub fn set_budget_end(&mut self, generated: Option<u64>) {
        self.shared.totals().budget_end = generated;
        if generated.is_some() {
            self.due = 0;
        }
    }

    /// Lets progress reports tell how far an iteration has come between two counts of nodes.
    pub fn set_forecast(&self, forecast: Option<(u64, u64)>) {
        self.shared.totals().forecast = forecast;
    }

    /// Reports progress and checks every limit. `memory` is what this thread holds.
    #[cold]
    pub fn poll(&mut self, memory: usize, lower_bound: f64) -> Result<(), Stop> {
        let statistics = self.statistics(memory);
        let limits = &self.shared.limits;
        let Totals { stop, budget_end, forecast, .. } = *self.shared.totals();
        if let Some(report) = &limits.progress {
            let now = statistics.generated;
            let nodes = forecast.map(|(start, end)| (now - start, end.saturating_sub(now)));
            report(&Progress::new(lower_bound, statistics, nodes));
        }
        self.interval = match statistics.elapsed.saturating_sub(self.polled) > SLOW_INTERVAL {
            true => (self.interval / 2).max(1),
            false => (self.interval * 2).min(LONGEST_INTERVAL),
        };
        self.polled = statistics.elapsed;
        let nodes_left = limits.nodes.map(|nodes| nodes.saturating_sub(statistics.generated));
        let budget_left = budget_end.map(|end| end.saturating_sub(statistics.generated));
        self.due = nodes_left.into_iter().chain(budget_left).fold(self.interval, u64::min);
        let pool = limits.memory_pool.as_ref();
        let memory = pool.map_or(statistics.peak_memory, |pool| pool.load(Relaxed));

        if limits.cancel.as_ref().is_some_and(Cancel::is_triggered) {
            Err(Stop::Cancelled)
        } else if nodes_left == Some(0) {
            Err(Stop::Nodes)
        } else if limits.memory.is_some_and(|limit| memory > limit) {
            Err(Stop::Memory)
        } else if limits.time.is_some_and(|limit| statistics.elapsed >= limit) {
            Err(Stop::Time)
        } else if budget_left == Some(0) {
            Err(Stop::Cancelled)
        } else {
            stop.map_or(Ok(()), Err)
        }
    }

    /// Whether the search would pass its limit if it held this many more bytes.
    pub fn passes_memory_limit(&self, more: usize) -> bool {
        self.shared.limits.memory.is_some_and(|limit| self.memory + more > limit)
    }

    /// Whether less than a quarter of the time limit is left.
    pub fn is_short_of_time(&self) -> bool {
        self.shared.limits.time.is_some_and(|limit| self.shared.started.elapsed() > limit / 4 * 3)
    }

    /// Lets the search go on after [`stop_all`](Meter::stop_all).
    pub fn resume(&self) {
        self.shared.totals().stop = None;
    }

    /// Stops the search's other threads at their next poll.
    pub fn stop_all(&self) {
        self.shared.totals().stop = Some(Stop::Cancelled);
    }

    /// Adds this thread's counts to the totals, and returns those.
    pub fn statistics(&mut self, memory: usize) -> Statistics {
        let mut totals = self.shared.totals();
        totals.memory = totals.memory - self.memory + memory;
        if let Some(pool) = &self.shared.limits.memory_pool {
            pool.fetch_add(memory.wrapping_sub(self.memory), Relaxed);
        }
        self.memory = memory;
        self.due = self.due.saturating_sub(self.generated);
        totals.statistics.peak_memory = totals.statistics.peak_memory.max(totals.memory);
        totals.statistics.generated += std::mem::take(&mut self.generated);
        totals.statistics.expanded += std::mem::take(&mut self.expanded);
        Statistics { elapsed: self.shared.started.elapsed(), ..totals.statistics }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.statistics(0);
    }
}

impl Shared {
    fn totals(&self) -> MutexGuard<'_, Totals> {
        locked(&self.totals)
    }
}

/// The bytes that a vector has reserved.
pub(super) fn reserved<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
