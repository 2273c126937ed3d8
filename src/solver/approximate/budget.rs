//! The time and nodes that a board may take, and how they are shared out.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::search::{Cancel, Instant, Limits, Progress, Statistics, locked};

/// A rough figure for a beam's nodes a second, until there is a measured one.
const RATE: f64 = 2e7;

/// An amount of work. Either part is infinite if it is not limited.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub seconds: f64,
    pub nodes: f64,
}

impl Share {
    pub fn times(self, factor: f64) -> Share {
        Share { seconds: self.seconds * factor, nodes: self.nodes * factor }
    }

    /// For each of several threads.
    pub fn split(self, threads: usize) -> Share {
        Share { nodes: self.nodes / threads as f64, ..self }
    }

    pub fn less(self, work: &Statistics) -> Share {
        let seconds = (self.seconds - work.elapsed.as_secs_f64()).max(0.0);
        Share { seconds, nodes: (self.nodes - work.generated as f64).max(0.0) }
    }

    /// How many times `work` fits in.
    pub fn holds(self, work: &Statistics) -> f64 {
        let by_time = self.seconds / work.elapsed.as_secs_f64().max(1e-9);
        by_time.min(self.nodes / work.generated.max(1) as f64)
    }

    pub fn rough_nodes(self) -> f64 {
        self.nodes.min(self.seconds * RATE)
    }
}

/// One board's account, which all of its threads draw on.
pub(super) struct Budget {
    limits: Limits,
    total: Share,
    deadline: Option<Instant>,
    account: Arc<Account>,
}

struct Account {
    lower_bound: AtomicU32,
    /// When the clock started, and the work of the searches that have ended.
    work: Mutex<(Instant, Statistics)>,
}

impl Account {
    fn statistics(&self) -> Statistics {
        let (started, work) = *locked(&self.work);
        Statistics { elapsed: started.elapsed(), ..work }
    }
}

impl Budget {
    /// Starts the clock. With no limit on time or nodes, there is one second.
    pub fn new(limits: Limits, deadline: Option<Instant>) -> Budget {
        let default = if limits.nodes.is_some() { f64::INFINITY } else { 1.0 };
        let seconds = limits.time.map_or(default, |time| time.as_secs_f64());
        let total = Share { seconds, nodes: limits.nodes.map_or(f64::INFINITY, |n| n as f64) };
        let work = Mutex::new((Instant::now(), Statistics::default()));
        Budget {
            limits,
            total,
            deadline,
            account: Arc::new(Account { lower_bound: 0.into(), work }),
        }
    }

    pub fn total(&self) -> Share {
        self.total
    }

    pub fn left(&self) -> Share {
        let left = self.total.less(&self.statistics());
        let to_deadline = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Share {
            seconds: to_deadline.map_or(left.seconds, |time| time.as_secs_f64().min(left.seconds)),
            ..left
        }
    }

    pub fn is_spent(&self) -> bool {
        self.is_cancelled() || self.left().rough_nodes() < 1.0
    }

    pub fn is_cancelled(&self) -> bool {
        self.limits.cancel.as_ref().is_some_and(Cancel::is_triggered)
    }

    pub fn statistics(&self) -> Statistics {
        self.account.statistics()
    }

    pub fn charge(&self, work: Statistics) {
        locked(&self.account.work).1.include(work);
    }

    /// Runs `job` with the clock stopped.
    pub fn off_the_clock<T>(&self, job: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = job();
        locked(&self.account.work).0 += started.elapsed();
        result
    }

    /// Sets the lower bound that progress reports tell.
    pub fn show_bound(&self, lower_bound: u32) {
        self.account.lower_bound.store(lower_bound, Relaxed);
    }

    /// For one search. The user hears of the whole board's progress, not of that search's.
    pub fn limits(&self, share: Share, memory: usize) -> Limits {
        let mut limits = (self.limits.clone())
            .time(Duration::try_from_secs_f64(share.seconds).ok())
            .nodes(share.nodes.is_finite().then_some(share.nodes as u64))
            .memory(memory);
        if let Some(report) = limits.progress.take() {
            let account = self.account.clone();
            limits = limits.progress(move |own| {
                let mut statistics = account.statistics();
                statistics.generated += own.statistics.generated;
                statistics.expanded += own.statistics.expanded;
                let lower_bound = account.lower_bound.load(Relaxed).into();
                report(&Progress { lower_bound, statistics, remaining: None, share: None });
            });
        }
        limits
    }
}
