//! The threads and the memory that one board has at its disposal for now.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::beam::Allowance;
use super::budget::{Budget, Share};
use crate::search::{Cores, locked, threads};

/// The caller's thread, and the cores that were idle. They go back when this is dropped.
pub(super) struct Workers<'a> {
    borrowed: Vec<Box<dyn Sync + 'a>>,
    /// The limit for all searches, and one thread's part of it.
    memory: usize,
    own_memory: usize,
}

impl<'a> Workers<'a> {
    pub fn gather(cores: &'a Cores, memory: usize) -> Workers<'a> {
        let borrowed = std::iter::from_fn(|| cores.borrow()).map(|core| Box::new(core) as _);
        Workers { borrowed: borrowed.collect(), memory, own_memory: memory / cores.count() }
    }

    pub fn count(&self) -> usize {
        1 + self.borrowed.len()
    }

    /// For one thread's attempt at a solution of about this length.
    pub fn allowance(&self, aim: Share, length: usize, budget: &Budget) -> Allowance {
        let Workers { memory, own_memory, .. } = *self;
        Allowance {
            aim,
            limit: budget.left().split(self.count()),
            memory,
            own_memory,
            length,
            variant: 0,
        }
    }

    /// The results of the jobs from 0 to `count`, in order.
    pub fn map<R: Send>(&self, count: usize, job: impl Fn(usize) -> R + Sync) -> Vec<R> {
        let (taken, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(count)));
        let work = || {
            while let Some(number) = Some(taken.fetch_add(1, Relaxed)).filter(|&n| n < count) {
                let result = job(number);
                locked(&results).push((number, result));
            }
        };
        threads::on_each(self.count().min(count), work);
        let mut results = std::mem::take(&mut *locked(&results));
        results.sort_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
