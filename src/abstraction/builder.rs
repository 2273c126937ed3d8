//! Gets a table: from the cache if it is there and still fits its domain, or else by building it.

use xxhash_rust::xxh3::xxh3_64;

use super::distances::{self, Hints, Numbered, Steps};
use super::entries::Packing;
use super::{BuildError, Numbering, Table};
use crate::search::meter::Meter;
use crate::search::{Cost, Domain, Error, Instant, Limits, Stop};
use crate::tables::{Cache, Resources, Store, TableKey, Unavailable};

/// A stored table is held against its domain at this many states, and as many goals.
const SPOT_CHECKS: usize = 1000;

/// Builds the [`Table`] of a domain's distances to its nearest goal.
///
/// The domain is asked about every state that the numbering has, so it must cope with them all. It
/// may have any number of goals, and actions that are free. The build is quickest if each action
/// can be undone at the same cost, and costs are small whole numbers. Otherwise it takes up to one
/// pass over the table for each step of the longest path, or for each different distance.
#[must_use]
pub struct TableBuilder<'a, D, N> {
    domain: &'a D,
    numbering: N,
    limits: Limits,
    threads: usize,
    cache: Cache,
    name: String,
}

impl<'a, D: Domain + Sync, N: Numbering<State = D::State> + Sync> TableBuilder<'a, D, N> {
    /// On all cores, with no cache, and with no limit but half of the machine's memory.
    pub fn new(domain: &'a D, numbering: N) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (limits, cache, name) = (Limits::new(), Cache::none(), String::new());
        TableBuilder { domain, numbering, limits, threads, cache, name }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        TableBuilder { limits, ..self }
    }

    /// Builds on this many threads.
    pub fn threads(self, count: usize) -> Self {
        TableBuilder { threads: count, ..self }
    }

    /// Loads the table from `cache` if it is there, and otherwise stores it there if it can.
    ///
    /// **The key must change whenever the domain, its goals or the numbering do.** A stored table
    /// that fails a spot check against the domain is rebuilt, but that cannot see every change.
    pub fn cached(self, cache: Cache, key: &str) -> Self {
        // Any file system takes these characters, and the hash tells apart what they do not.
        let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
        let readable = String::from_iter(key.chars().take(60).map(plain));
        let name = format!("user-{readable}-{:016x}", xxh3_64(key.as_bytes()));
        TableBuilder { cache, name, ..self }
    }

    /// Builds or loads the table.
    pub fn build(self) -> Result<Table<N, D::Cost>, BuildError> {
        let TableBuilder { domain, numbering, limits, threads, cache, name } = self;
        let space = Numbered { domain, numbering: &numbering, size: numbering.size() };
        let Resources { threads, memory, .. } = Resources::granted(threads, limits.memory);
        let least_bytes = Packing::to_hold(space.size, 0).words().saturating_mul(size_of::<u64>());
        let too_big = |bytes| BuildError::TooBig { bytes, limit: memory };
        if least_bytes > memory {
            return Err(too_big(least_bytes));
        }

        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        let cancel = limits.cancel.clone().unwrap_or_default();
        let (mut meter, mut failure) = (Meter::start(limits), None);
        let key = TableKey { name: &name, words: None, is_current: &|words| suits(words, &space) };
        let words = cache.obtain(key, &|_| (), &cancel.or_at(deadline), || {
            distances::build(&space, Hints::NONE, threads, memory, &mut meter, &|_| ()).map_err(
                |error| {
                    failure = Some(error);
                    Unavailable::Cancelled
                },
            )
        });
        match words {
            Ok(words) if size_of_val(&words[..]) > memory => Err(too_big(size_of_val(&words[..]))),
            Ok(words) => Ok(Table::new(numbering, words)),
            Err(Unavailable::OutOfMemory) => Err(too_big(least_bytes)),
            // With no failure of its own, it was waiting for another process's build.
            Err(Unavailable::Cancelled) => Err(failure.unwrap_or_else(|| {
                if cancel.is_triggered() { Stop::Cancelled } else { Stop::Time }.into()
            })),
        }
    }
}

impl<N: Numbering + Send + Sync + 'static, C: Cost> Table<N, C> {
    /// As a [`TableBuilder`] gets it, but for a solver: once for all its boards, within its limits,
    /// and with notices. Only the `name` tells this table from others.
    pub(crate) fn from_store<D: Domain<State = N::State, Cost = C> + Sync>(
        domain: &D,
        numbering: N,
        hints: Hints,
        name: &str,
        store: &Store,
    ) -> Result<Self, Unavailable> {
        let table = store.once(name, || {
            let space = Numbered { domain, numbering: &numbering, size: numbering.size() };
            let is_current = &|words: &[u64]| Packing::of(words, space.size).is_some();
            let words = store.held(TableKey { name, words: None, is_current }, |progress| {
                let meter = &mut Meter::start(Limits::new().cancel(store.cancel.clone()));
                let (threads, memory) = (store.resources.threads, store.memory_left());
                distances::build(&space, hints, threads, memory, meter, progress).map_err(|error| {
                    match error {
                        BuildError::TooBig { .. } => Unavailable::OutOfMemory,
                        BuildError::Search(Error::Stopped(_)) => Unavailable::Cancelled,
                        _ => panic!("the solver's own abstraction is at fault: {error}"),
                    }
                })
            })?;
            Ok(Table::new(numbering, words))
        })?;
        Ok(Table::clone(&table))
    }
}

/// Whether some entries, and the first that say "goal", agree with those of their successors.
fn suits<D: Domain, N: Numbering<State = D::State>>(
    words: &[u64],
    space: &Numbered<'_, D, N>,
) -> bool {
    let size = space.size;
    let Some(packing) = Packing::of(words, size) else { return false };
    let entry = |number| packing.read(words[packing.word_of(number)], number);
    let spread = (0..size).step_by((size as usize / SPOT_CHECKS) | 1);
    let zeros = (0..size).filter(|&number| entry(number) == 0).take(SPOT_CHECKS);
    let mut steps = Steps::new();
    spread.chain(zeros).all(|number| match space.numbering.state(number) {
        Some(state) => space.backed_up(number, &state, entry, &mut steps) == Ok(entry(number)),
        None => true,
    })
}
