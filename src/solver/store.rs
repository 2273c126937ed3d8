//! The tables that a solver has in memory, each fetched from the cache or built once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Options, SolveError, locked};
use crate::heuristics::External;
use crate::heuristics::pattern::{Index, Pattern, Table};
use crate::puzzle::{Automaton, Board, Shape};
use crate::search::Cancel;
use crate::tables::{Cache, Event, Observer, Recipe, Unavailable, Words, default_memory_limit};

/// Shallower automata are made faster than they are read.
const CACHED_PRUNING_DEPTH: u8 = 9;

pub(super) struct Store {
    cache: Cache,
    observer: Arc<Observer>,
    cancel: Cancel,
    threads: usize,
    exec_timeout: Duration,
    build_limit: u64,
    memory_limit: usize,
    memory_used: AtomicUsize,
    indexes: Mutex<FxHashMap<(Shape, usize), Arc<Index>>>,
    tables: Mutex<FxHashMap<Pattern, Arc<Table>>>,
}

impl Store {
    pub fn new(options: &Options) -> Store {
        Store {
            cache: options.cache.clone(),
            observer: options.observer.clone(),
            cancel: options.limits.cancel.clone().unwrap_or_default(),
            threads: options.threads,
            exec_timeout: options.exec_timeout,
            build_limit: options.build_limit,
            memory_limit: options.limits.memory.unwrap_or_else(default_memory_limit),
            memory_used: AtomicUsize::new(0),
            indexes: Mutex::default(),
            tables: Mutex::default(),
        }
    }

    /// What the tables leave of the memory limit.
    pub fn memory_left(&self) -> usize {
        self.memory_limit.saturating_sub(self.memory_used.load(Relaxed))
    }

    pub fn is_loaded(&self, pattern: Pattern) -> bool {
        locked(&self.tables).contains_key(&pattern)
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.cache.has(name)
    }

    pub fn is_cached(&self, pattern: Pattern) -> bool {
        self.has_file(&pattern.name())
    }

    /// Whether those of the patterns that are not at hand are within the limit on building.
    pub fn may_build(&self, patterns: &[Pattern]) -> bool {
        let missing = patterns.iter().filter(|&&one| !self.is_loaded(one) && !self.is_cached(one));
        missing.map(|pattern| pattern.estimated_bytes()).sum::<u64>() <= self.build_limit
    }

    pub fn table(&self, pattern: Pattern) -> Result<Arc<Table>, SolveError> {
        let mut tables = locked(&self.tables);
        if let Some(table) = tables.get(&pattern) {
            return Ok(table.clone());
        }
        let (name, index) = (&pattern.name(), self.index(pattern)?);
        let bits = self.words(name, index.words(), |cancel, progress| {
            Table::build(pattern, &index, cancel, progress)
        })?;
        let table = Arc::new(Table::new(pattern, index, bits));
        tables.insert(pattern, table.clone());
        Ok(table)
    }

    /// A table from the cache, or else from `build`, which runs on the solver's threads
    /// and reports the share that it has done. The caller keeps it.
    pub fn words(
        &self,
        name: &str,
        words: usize,
        build: impl FnOnce(&Cancel, &(dyn Fn(f64) + Sync)) -> Result<Words, Unavailable> + Send,
    ) -> Result<Words, SolveError> {
        let recipe = Recipe { name, words: Some(words) };
        let table = self.cache.obtain(recipe, (&*self.observer, &self.cancel), || {
            let progress = |share| (self.observer)(&Event::Progress { name, share });
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
            pool.map_err(|_| Unavailable::OutOfMemory)?.install(|| build(&self.cancel, &progress))
        })?;
        self.memory_used.fetch_add(words * size_of::<u64>(), Relaxed);
        Ok(table)
    }

    fn index(&self, pattern: Pattern) -> Result<Arc<Index>, Unavailable> {
        let mut indexes = locked(&self.indexes);
        let key = (pattern.shape, pattern.tiles());
        if let Some(index) = indexes.get(&key) {
            return Ok(index.clone());
        }
        let index = Arc::new(Index::new(pattern.shape, pattern.tiles())?);
        indexes.insert(key, index.clone());
        Ok(index)
    }

    /// Starts the program of an `exec:` heuristic.
    pub fn external(&self, command: &str, goal: &Board) -> Result<External, SolveError> {
        External::start(command, goal, self.exec_timeout, self.cancel.clone())
            .map_err(SolveError::Heuristic)
    }

    /// The automaton that prunes redundant sequences of up to `depth` moves.
    pub fn automaton(&self, shape: Shape, depth: u8) -> Result<Automaton, SolveError> {
        if depth <= 2 {
            return Ok(Automaton::no_undo(shape));
        }
        let learn = || {
            Automaton::learn(shape, depth, || self.cancel.is_triggered())
                .ok_or(Unavailable::Cancelled)
        };
        if depth < CACHED_PRUNING_DEPTH {
            return Ok(learn()?);
        }
        let recipe = Recipe { name: &format!("pruning-{shape}-{depth}moves"), words: None };
        let build = || Words::collect(learn()?.to_words());
        Ok(Automaton::from_words(&self.cache.obtain(
            recipe,
            (&*self.observer, &self.cancel),
            build,
        )?))
    }
}
