//! The one place that starts threads for searches and tables, and the lock that they share data by.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope};

/// Starts threads that may borrow from the caller of [`with_helpers`].
pub struct Helpers<'scope, 'env>(&'scope Scope<'scope, 'env>);

impl<'scope> Helpers<'scope, '_> {
    /// Runs `work` on a new thread, unless the system refuses one.
    pub fn start(&self, work: impl FnOnce() + Send + 'scope) -> io::Result<()> {
        Builder::new().spawn_scoped(self.0, work).map(drop)
    }
}

/// Runs `work` on this thread, and then waits for the helpers that it started.
pub fn with_helpers<'env, T>(work: impl for<'scope> FnOnce(Helpers<'scope, 'env>) -> T) -> T {
    std::thread::scope(|scope| work(Helpers(scope)))
}

/// Runs `work` on `count` threads at once, of which this is one. There are fewer if the system
/// refuses some, so each must take its jobs from a common supply until that is empty.
pub fn on_each(count: usize, work: impl Fn() + Sync) {
    with_helpers(|helpers| {
        let _ = (1..count).try_for_each(|_| helpers.start(&work));
        work();
    })
}

/// The threads on which parallel iterators run. A browser has none, and there they run in turn.
pub(crate) struct Pool(Option<rayon::ThreadPool>);

impl Pool {
    /// `None` if the system refuses the threads.
    pub fn new(count: usize) -> Option<Pool> {
        match cfg!(target_family = "wasm") {
            true => Some(Pool(None)),
            false => {
                Some(Pool(Some(rayon::ThreadPoolBuilder::new().num_threads(count).build().ok()?)))
            }
        }
    }

    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

/// Locks a mutex, poisoned or not: nothing in this crate is left half-changed by a panic.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
