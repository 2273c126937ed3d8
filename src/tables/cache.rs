//! The folder in which tables are kept between runs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::format::{self, Opened};
use super::{Damage, Lock, Unavailable, Words};
use crate::search::{Cancel, Instant};

const EXTENSION: &str = "fbt";
const SPARE_DISK: u64 = 16 << 20;
const PARTIAL: &str = ".fbt-partial";

/// Where tables are kept. Any number of processes may share one folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: Option<PathBuf>,
}

/// A table's file in a [`Cache`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTable {
    /// The file's name, without its extension.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
}

/// Something that happened to a table, which a person may want to hear of.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event<'a> {
    /// The builds for a pool are about to begin: this many `tables`, of about `bytes` in all.
    #[doc(hidden)]
    #[non_exhaustive]
    Upcoming { heuristic: &'a str, tables: usize, bytes: u64, folder: Option<&'a Path> },
    /// A pool that needs no build is about to be read from the cache, which may take many seconds.
    #[doc(hidden)]
    #[non_exhaustive]
    Loading { heuristic: &'a str },
    /// The work on that pool has ended, finished or not.
    #[doc(hidden)]
    #[non_exhaustive]
    Over {},
    /// A build begins. Without a `path`, the table will stay in memory.
    #[non_exhaustive]
    Building { name: &'a str, bytes: Option<u64>, path: Option<&'a Path> },
    /// This share of a build is done, from 0 to 1.
    #[non_exhaustive]
    Progress { name: &'a str, share: f64 },
    /// A build has ended, finished or not.
    #[non_exhaustive]
    Built { name: &'a str, elapsed: Duration },
    /// Another process is building the table.
    #[non_exhaustive]
    Waiting { name: &'a str },
    /// A file cannot be trusted, so its table will be built anew.
    #[non_exhaustive]
    Damaged { path: &'a Path, damage: &'a Damage },
    /// A table could not be stored, and is used from memory.
    #[non_exhaustive]
    NotSaved { path: &'a Path, error: &'a io::Error },
}

pub(crate) type Observer = dyn Fn(&Event<'_>) + Send + Sync;

/// Names a table.
pub(crate) struct TableKey<'a> {
    pub name: &'a str,
    /// Its length, if that is known before it is built.
    pub words: Option<usize>,
    /// Tells whether a sound file is still the table, where the name alone does not settle that.
    pub is_current: &'a dyn Fn(&[u64]) -> bool,
}

impl Default for Cache {
    /// `FBOUND_CACHE_DIR`, or else `fbound` in the platform's cache folder. A browser has neither.
    fn default() -> Cache {
        let chosen = std::env::var_os("FBOUND_CACHE_DIR").filter(|folder| !folder.is_empty());
        Cache { folder: chosen.map(PathBuf::from).or_else(usual_folder) }
    }
}

#[cfg(not(target_family = "wasm"))]
fn usual_folder() -> Option<PathBuf> {
    use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
    Some(choose_native_strategy().ok()?.cache_dir().join("fbound"))
}

#[cfg(target_family = "wasm")]
fn usual_folder() -> Option<PathBuf> {
    None
}

impl Cache {
    /// The cache in this folder, which is made when it is first needed.
    pub fn at(folder: impl Into<PathBuf>) -> Cache {
        Cache { folder: Some(folder.into()) }
    }

    /// No cache: tables are built in memory, and no file is touched.
    pub fn none() -> Cache {
        Cache { folder: None }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The stored tables, by name.
    pub fn list(&self) -> io::Result<Vec<StoredTable>> {
        let mut tables = Vec::new();
        for path in self.files()? {
            if path.extension().is_some_and(|extension| extension == EXTENSION)
                && let (Some(name), Ok(metadata)) = (path.file_stem(), path.metadata())
                && metadata.is_file()
            {
                let name = name.to_string_lossy().into_owned();
                tables.push(StoredTable { name, path, bytes: metadata.len() });
            }
        }
        tables.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(tables)
    }

    /// Deletes what killed builds left behind. A build that is running is not disturbed.
    pub(crate) fn remove_leftovers(&self) -> io::Result<()> {
        for path in self.files()? {
            if path.to_string_lossy().ends_with(PARTIAL) && is_abandoned(&path) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    fn files(&self) -> io::Result<Vec<PathBuf>> {
        match self.folder.as_ref().map(fs::read_dir) {
            None => Ok(Vec::new()),
            Some(Err(error)) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Some(entries) => entries?.map(|entry| Ok(entry?.path())).collect(),
        }
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(format!("{name}.{EXTENSION}")))
    }

    /// Whether there is a file for this table, sound or not.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.path(name).is_some_and(|path| path.is_file())
    }

    /// That of the disk that the folder is on, or will be.
    pub(crate) fn free_space(&self) -> Option<u64> {
        std::path::absolute(self.folder()?).ok()?.ancestors().find_map(free_space)
    }

    /// Loads a table, or else builds it and tries to store it.
    pub(crate) fn obtain(
        &self,
        key: TableKey<'_>,
        observer: &Observer,
        cancel: &Cancel,
        build: impl FnOnce() -> Result<Words, Unavailable>,
    ) -> Result<Words, Unavailable> {
        let (name, path) = (key.name, self.path(key.name));
        let mut _lock = None;
        if let Some(path) = &path {
            if let Some(words) = load(path, &key, &|_| ())? {
                return Ok(words);
            }
            // Whoever held the lock has probably just built this table.
            _lock = lock(path, || observer(&Event::Waiting { name }), cancel)?;
            if let Some(words) = load(path, &key, observer)? {
                return Ok(words);
            }
        }
        let bytes = key.words.map(|words| 8 * words as u64);
        observer(&Event::Building { name, bytes, path: path.as_deref() });
        let started = Instant::now();
        let words = build();
        observer(&Event::Built { name, elapsed: started.elapsed() });
        let words = words?;
        if let Some(path) = &path {
            let _ = self.remove_leftovers();
            if let Err(error) = save(path, name, &words) {
                observer(&Event::NotSaved { path, error: &error });
            }
        }
        Ok(words)
    }
}

impl StoredTable {
    /// Reads the whole file and checks it.
    pub fn verify(&self) -> Result<(), Damage> {
        Opened::new(File::open(&self.path)?, &self.name)?.verify()
    }

    /// Deletes the file. A process that is using the table has its own copy.
    pub fn remove(&self) -> io::Result<()> {
        let _ = fs::remove_file(self.path.with_extension("fbt-lock"));
        fs::remove_file(&self.path)
    }
}

fn load(
    path: &Path,
    key: &TableKey<'_>,
    observer: &Observer,
) -> Result<Option<Words>, Unavailable> {
    if !path.is_file() {
        return Ok(None);
    }
    let damage = match File::open(path).map_err(Damage::from).and_then(|f| Opened::new(f, key.name))
    {
        Err(damage) => damage,
        Ok(file) if key.words.is_some_and(|words| words != file.words()) => Damage::Length,
        Ok(file) => {
            let mut words = Words::zeroed(file.words())?;
            match file.read_into(&mut words) {
                Ok(()) if (key.is_current)(&words) => return Ok(Some(words)),
                Ok(()) => Damage::Misnamed,
                Err(damage) => damage,
            }
        }
    };
    observer(&Event::Damaged { path, damage: &damage });
    Ok(None)
}

/// Closing the file would not free its lock if the process has forked meanwhile, as Python's do.
struct BuildLock(File);

impl Drop for BuildLock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// The lock only saves work. Where there can be none, each process builds for itself.
fn lock(
    path: &Path,
    on_wait: impl FnOnce(),
    cancel: &Cancel,
) -> Result<Option<BuildLock>, Unavailable> {
    let _ = path.parent().map(fs::create_dir_all);
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path.with_extension("fbt-lock"));
    let Ok(file) = file else { return Ok(None) };
    let mut on_wait = Some(on_wait);
    while Lock::try_on(&file) == Lock::HeldByAnother {
        if cancel.is_triggered() {
            return Err(Unavailable::Cancelled);
        }
        on_wait.take().into_iter().for_each(|announce| announce());
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(Some(BuildLock(file)))
}

/// Whoever writes a partial table holds its lock. Without a lock to ask, its age must tell.
fn is_abandoned(partial: &Path) -> bool {
    const LONGEST_PAUSE: Duration = Duration::from_secs(3600);
    let file = File::options().write(true).open(partial);
    let age = || partial.metadata().ok()?.modified().ok()?.elapsed().ok();
    match file.as_ref().map_or(Lock::Unavailable, Lock::try_on) {
        Lock::Acquired => true,
        Lock::HeldByAnother => false,
        Lock::Unavailable => age().is_some_and(|age| age > LONGEST_PAUSE),
    }
}

/// Writes under another name and renames, so that nobody ever sees half a table.
fn save(path: &Path, name: &str, words: &[u64]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // A cache must not be what fills a disk.
    if free_space(folder).is_some_and(|free| free < size_of_val(words) as u64 + SPARE_DISK) {
        return Err(io::Error::new(io::ErrorKind::StorageFull, "the disk is nearly full"));
    }
    // Made as any file is, and not private to its owner, so that a team can share the folder.
    let create = |path: &Path| File::create_new(path);
    let file = tempfile::Builder::new().prefix(name).suffix(PARTIAL).make_in(folder, create)?;
    // Tells `remove_leftovers` that this one is alive.
    Lock::try_on(file.as_file());
    format::write(file.as_file(), name, words)?;
    file.persist(path)?;
    Ok(())
}

#[cfg(unix)]
fn free_space(folder: &Path) -> Option<u64> {
    // Some file systems report no size at all.
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_space(_: &Path) -> Option<u64> {
    None
}
