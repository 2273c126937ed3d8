//! Counts a search's work and holds it against the limits, out of the inner loops' way.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::{Cancel, Instant, Limits, Progress, Statistics, Stop, locked};

/// Nodes between polls. Polls start close together and stay so while nodes are slow.
const FIRST_INTERVAL: u64 = 16;
const LONGEST_INTERVAL: u64 = 4096;
const SLOW_INTERVAL: Duration = Duration::from_millis(1);

/// One thread's counters. A loop adds to them, and polls when that [is due](Meter::is_due).
pub(crate) struct Meter {
    pub generated: u64,
    pub expanded: u64,
    due: u64,
    interval: u64,
    polled: Duration,
    memory: usize,
    /// The time at which the clock was stopped.
    paused: Option<Duration>,
    /// The search's own limits, while those of a slice stand in for them.
    own_limits: Option<Limits>,
    shared: Arc<Shared>,
}

struct Shared {
    limits: Limits,
    started: Instant,
    /// The work before that, which does not count against the limits.
    earlier: Statistics,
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
        let mut meter = Meter::after(Statistics::default(), limits);
        meter.generated = 1;
        meter
    }

    fn after(earlier: Statistics, limits: Limits) -> Meter {
        let (started, is_unlimited) = (Instant::now(), limits.are_none());
        let totals = Mutex::new(Totals { statistics: earlier, ..Totals::default() });
        let mut meter = Meter::of(Arc::new(Shared { limits, started, earlier, totals }));
        // A poll takes as long as several nodes, which a short search would notice.
        if is_unlimited {
            (meter.due, meter.interval) = (LONGEST_INTERVAL, LONGEST_INTERVAL);
        }
        meter
    }

    /// Starts anew under the search's own limits.
    pub fn restart(&mut self) {
        *self = Meter::start(self.take_own_limits());
    }

    /// Counts on under other limits, which hold until [`pause`](Meter::pause).
    pub fn begin_slice(&mut self, limits: Limits) {
        let own_limits = self.take_own_limits();
        self.renew(limits);
        self.own_limits = Some(own_limits);
    }

    /// After a pause, counts on under the search's own limits.
    #[inline(always)]
    pub fn wake(&mut self) {
        if self.paused.is_some() {
            let limits = self.take_own_limits();
            self.renew(limits);
        }
    }

    fn take_own_limits(&mut self) -> Limits {
        self.own_limits.take().unwrap_or_else(|| self.shared.limits.clone())
    }

    /// Counts on, under limits that begin now.
    fn renew(&mut self, limits: Limits) {
        let mut earlier = self.counts(0);
        // The wait before a search's first node is not its own time.
        if earlier.expanded > 0 {
            earlier.elapsed = self.elapsed();
        }
        let interval = self.interval;
        *self = Meter::after(earlier, limits);
        self.interval = self.interval.min(interval);
    }

    /// Stops the clock until the search goes on, and returns the totals.
    pub fn pause(&mut self, memory: usize) -> Statistics {
        let statistics = self.statistics(memory);
        self.paused = Some(statistics.elapsed);
        statistics
    }

    /// A meter for another thread of the same search.
    pub fn fork(&self) -> Meter {
        Meter::of(self.shared.clone())
    }

    fn of(shared: Arc<Shared>) -> Meter {
        let (interval, polled, paused) = (FIRST_INTERVAL, shared.earlier.elapsed, None);
        Meter {
            generated: 0,
            expanded: 0,
            due: 0,
            interval,
            polled,
            memory: 0,
            paused,
            own_limits: None,
            shared,
        }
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
        let has_worked = self.expanded > 0;
        let statistics = self.statistics(memory);
        let Shared { limits, earlier, .. } = &*self.shared;
        let Totals { stop, budget_end, forecast, .. } = *self.shared.totals();
        if let Some(report) = &limits.progress {
            let now = statistics.generated;
            let nodes = forecast.map(|(start, end)| (now - start, end.saturating_sub(now)));
            report(&Progress::new(lower_bound, statistics, nodes));
        }
        self.interval = match statistics.elapsed.saturating_sub(self.polled) > SLOW_INTERVAL {
            true => (self.interval / 2).max(1),
            false if has_worked => (self.interval * 2).min(LONGEST_INTERVAL),
            false => self.interval,
        };
        self.polled = statistics.elapsed;
        let (generated, elapsed) =
            (statistics.generated - earlier.generated, statistics.elapsed - earlier.elapsed);
        let has_got_on = generated > 0 || statistics.expanded > earlier.expanded;
        let nodes_left = limits.nodes.map(|nodes| nodes.saturating_sub(generated));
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
        } else if limits.time.is_some_and(|limit| elapsed >= limit) && has_got_on {
            // However short its slices of time, a search gets on in each.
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

    /// The totals, with this thread's counts. `memory` is what this thread holds.
    pub fn peek(&self, memory: usize) -> Statistics {
        Statistics { elapsed: self.elapsed(), ..self.counts(memory) }
    }

    /// As [`peek`](Meter::peek), and other threads see this one's counts from now on.
    pub fn statistics(&mut self, memory: usize) -> Statistics {
        Statistics { elapsed: self.elapsed(), ..self.hand_in(memory) }
    }

    fn elapsed(&self) -> Duration {
        self.paused.unwrap_or_else(|| self.shared.earlier.elapsed + self.shared.started.elapsed())
    }

    fn counts(&self, memory: usize) -> Statistics {
        self.added_to(&self.shared.totals(), memory)
    }

    fn added_to(&self, totals: &Totals, memory: usize) -> Statistics {
        Statistics {
            generated: totals.statistics.generated + self.generated,
            expanded: totals.statistics.expanded + self.expanded,
            peak_memory: totals.statistics.peak_memory.max(totals.memory - self.memory + memory),
            elapsed: Duration::ZERO,
        }
    }

    fn hand_in(&mut self, memory: usize) -> Statistics {
        let mut totals = self.shared.totals();
        totals.statistics = self.added_to(&totals, memory);
        totals.memory = totals.memory - self.memory + memory;
        if let Some(pool) = &self.shared.limits.memory_pool {
            pool.fetch_add(memory.wrapping_sub(self.memory), Relaxed);
        }
        self.due = self.due.saturating_sub(self.generated);
        (self.generated, self.expanded, self.memory) = (0, 0, memory);
        totals.statistics
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if Arc::strong_count(&self.shared) > 1 || self.shared.limits.memory_pool.is_some() {
            self.hand_in(0);
        }
    }
}

impl Shared {
    fn totals(&self) -> MutexGuard<'_, Totals> {
        locked(&self.totals)
    }
}

/// The bytes that a vector has reserved.
pub(crate) fn reserved<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
