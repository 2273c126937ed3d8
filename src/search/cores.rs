//! A budget of threads that several searches share.

use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};

/// Every search occupies one core, and borrows more while nobody else needs them.
#[derive(Clone, Debug)]
pub(crate) struct Cores {
    count: Arc<AtomicUsize>,
    idle: Arc<AtomicIsize>,
}

/// A core in use, until this is dropped.
pub(crate) struct Core<'a>(&'a AtomicIsize);

impl Cores {
    pub fn new(count: usize) -> Cores {
        let cores = Cores { count: Arc::default(), idle: Arc::default() };
        cores.resize(count);
        cores
    }

    /// If there are now too few, borrowers leave as they finish their units.
    pub fn resize(&self, count: usize) {
        let count = count.clamp(1, 1 << 16);
        let before = self.count.swap(count, Relaxed);
        self.idle.fetch_add(count as isize - before as isize, Relaxed);
    }

    /// For a single search, whose caller's thread is the first.
    pub fn with_one_occupied(count: usize) -> Cores {
        let cores = Cores::new(count);
        cores.idle.fetch_sub(1, Relaxed);
        cores
    }

    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }

    /// Takes a core for a thread that runs anyway. If none is idle, a borrower will soon leave.
    pub fn occupy(&self) -> Core<'_> {
        self.idle.fetch_sub(1, Relaxed);
        Core(&self.idle)
    }

    pub fn borrow(&self) -> Option<Core<'_>> {
        let taken = self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1));
        taken.ok().map(|_| Core(&self.idle))
    }

    pub fn is_overdrawn(&self) -> bool {
        self.idle.load(Relaxed) < 0
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.fetch_add(1, Relaxed);
    }
}
