//! The tables that are in memory, each loaded from the cache or built once.

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::{Cache, Event, Observer, Resources, TableKey, Unavailable, Words};
use crate::search::threads::Pool;
use crate::search::{Cancel, Instant, locked};

/// Its clones share the tables.
#[derive(Clone)]
pub(crate) struct Store {
    cache: Cache,
    observer: Arc<Observer>,
    pub cancel: Cancel,
    pub resources: Resources,
    memory_used: Arc<AtomicUsize>,
    loaded: Arc<Mutex<FxHashMap<String, Arc<dyn Any + Send + Sync>>>>,
}

impl Store {
    pub fn new(
        cache: Cache,
        observer: Arc<Observer>,
        cancel: Cancel,
        resources: Resources,
    ) -> Store {
        Store {
            cache,
            observer,
            cancel,
            resources,
            memory_used: Arc::default(),
            loaded: Arc::default(),
        }
    }

    /// The same store, but its builds are cancelled at `deadline` too.
    pub fn until(&self, deadline: Option<Instant>) -> Store {
        Store { cancel: self.cancel.or_at(deadline), ..self.clone() }
    }

    /// What the big tables take.
    pub fn memory_used(&self) -> usize {
        self.memory_used.load(Relaxed)
    }

    /// What they leave of the memory limit.
    pub fn memory_left(&self) -> usize {
        self.resources.memory.saturating_sub(self.memory_used())
    }

    /// Lowers this clone's memory limit, so that no more than this is left.
    pub fn leave_at_most(&mut self, bytes: usize) {
        self.resources.memory -= self.memory_left().saturating_sub(bytes);
    }

    /// The same, but with room under `ulimit` for a search's last step of growth.
    pub fn memory_for_searches(&self) -> usize {
        let allocatable = self.resources.allocatable.saturating_sub(self.memory_used());
        self.memory_left().min(allocatable / 2)
    }

    pub fn is_loaded(&self, name: &str) -> bool {
        locked(&self.loaded).contains_key(name)
    }

    pub fn is_cached(&self, name: &str) -> bool {
        self.cache.has(name)
    }

    pub fn must_build(&self, name: &str) -> bool {
        !self.is_loaded(name) && !self.is_cached(name)
    }

    /// Whether the cache's disk can take this many bytes, and keep a quarter as much again free.
    pub fn can_store(&self, bytes: u64) -> bool {
        self.cache.free_space().is_none_or(|free| free >= bytes + bytes / 4)
    }

    /// Runs a pool's `prepare`, and tells first of the tables that it will build, given their sizes.
    pub fn announcing<T>(&self, heuristic: &str, sizes: &[u64], prepare: impl FnOnce() -> T) -> T {
        let (tables, bytes, folder) = (sizes.len(), sizes.iter().sum(), self.cache.folder());
        (self.observer)(&match tables {
            0 => Event::Loading { heuristic },
            _ => Event::Upcoming { heuristic, tables, bytes, folder },
        });
        let prepared = prepare();
        (self.observer)(&Event::Over {});
        prepared
    }

    /// What has this name, from `make` the first time. Other threads wait meanwhile, so `make`
    /// must not call this or [`is_loaded`](Store::is_loaded).
    pub fn once<T: Any + Send + Sync>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<T, Unavailable>,
    ) -> Result<Arc<T>, Unavailable> {
        let mut loaded = locked(&self.loaded);
        if !loaded.contains_key(name) {
            loaded.insert(name.to_owned(), Arc::new(make()?));
        }
        Ok(loaded[name].clone().downcast().expect("a name stands for one type"))
    }

    /// A big table's words: from the cache, or else from `build`, which runs on all threads and
    /// reports the share that it has done. They count against the memory limit from now on.
    pub fn words(
        &self,
        name: &str,
        words: usize,
        build: impl FnOnce(&Cancel, &(dyn Fn(f64) + Sync)) -> Result<Words, Unavailable> + Send,
    ) -> Result<Words, Unavailable> {
        self.held(TableKey { name, words: Some(words), is_current: &|_| true }, |progress| {
            let pool = Pool::new(self.resources.threads).ok_or(Unavailable::OutOfMemory)?;
            pool.install(|| build(&self.cancel, progress))
        })
    }

    /// The same, for a `build` that starts its own threads.
    pub fn held(
        &self,
        key: TableKey<'_>,
        build: impl FnOnce(&(dyn Fn(f64) + Sync)) -> Result<Words, Unavailable>,
    ) -> Result<Words, Unavailable> {
        let name = key.name;
        let table =
            self.obtain(key, || build(&|share| (self.observer)(&Event::Progress { name, share })))?;
        self.memory_used.fetch_add(size_of_val(&table[..]), Relaxed);
        Ok(table)
    }

    /// The same store, but what it builds stays in memory, and gets no notice.
    pub fn unstored(&self) -> Store {
        Store { cache: Cache::none(), observer: Arc::new(|_| ()), ..self.clone() }
    }

    /// Words from the cache, or else from `build`, which runs on this thread.
    pub fn obtain(
        &self,
        key: TableKey<'_>,
        build: impl FnOnce() -> Result<Words, Unavailable>,
    ) -> Result<Words, Unavailable> {
        self.cache.obtain(key, &*self.observer, &self.cancel, build)
    }
}
