//! A locked file of checksummed lines, in which a line replaces the earlier ones of its number.
//!
//! No line depends on another, so one that is torn or damaged only brings an older one back.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::error::Fault;
use super::offsets::Offsets;
use crate::tables::Lock;

const MAGIC: &str = "fbound checkpoint ";
const VERSION: &str = "1";
/// What a machine that dies may lose of the lines that were written.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);
/// A process that was just told to stop needs a moment to let go.
const LOCK_WAIT: Duration = Duration::from_secs(2);
/// The file is written anew, without its outdated lines, when it has doubled and grown this much.
const SLACK_BYTES: u64 = 1 << 20;

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    header: String,
    latest: Offsets,
    /// How many whole lines were passed over because their checksums are wrong.
    pub damaged: usize,
    /// Where the last whole line ends.
    end: u64,
    /// Whether the file may go on after that.
    may_have_torn_tail: bool,
    rewrite_at: u64,
    synced: Instant,
}

impl Journal {
    /// Shows `visit` the latest line of each number, in rising order. A file that is new, or was
    /// cut off within this very header, gets the header.
    pub fn open(
        path: &Path,
        setup: &str,
        mut visit: impl FnMut(u64, &str) -> Result<(), Fault>,
    ) -> Result<Journal, Fault> {
        let mut file = lock(path)?;
        let (path, header, mut start) = (fs::canonicalize(path)?, header(setup), Vec::new());
        (&file).take(header.len() as u64).read_to_end(&mut start)?;
        if let Some(rest @ [_, ..]) = header.as_bytes().strip_prefix(&start[..]) {
            file.write_all(rest)?;
            file.sync_all()?;
            sync_folder(&path);
        }
        let (latest, damaged, end) = scan(&file, setup)?;
        let mut journal = Journal {
            path,
            file,
            header,
            latest,
            damaged,
            end,
            may_have_torn_tail: true,
            rewrite_at: SLACK_BYTES,
            synced: Instant::now(),
        };
        for number in journal.latest.numbers() {
            let text = journal.read(number)?.unwrap_or_default();
            journal.rewrite_at += 2 * text.len() as u64;
            visit(number, &text)?;
        }
        Ok(journal)
    }

    /// Those that have a line, in rising order.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.latest.numbers()
    }

    /// The text of the latest line of this number.
    pub fn read(&self, number: u64) -> Result<Option<String>, Fault> {
        let Some(offset) = self.latest.get(number) else { return Ok(None) };
        let (mut reader, mut line) = (BufReader::with_capacity(512, &self.file), Vec::new());
        reader.seek(SeekFrom::Start(offset))?;
        reader.read_until(b'\n', &mut line)?;
        match numbered(&line) {
            Some((found, text)) if found == number => Ok(Some(text.to_owned())),
            _ => Err(Fault::Damaged("something else has written to it".into())),
        }
    }

    pub fn append(&mut self, number: u64, text: &str) -> io::Result<()> {
        if std::mem::replace(&mut self.may_have_torn_tail, true) {
            self.file.set_len(self.end)?;
        }
        let line = with_checksum(&format!("{number}\t{text}"));
        self.file.seek(SeekFrom::Start(self.end))?;
        self.file.write_all(line.as_bytes())?;
        self.latest.set(number, self.end);
        (self.end, self.may_have_torn_tail) = (self.end + line.len() as u64, false);
        if self.end > self.rewrite_at {
            // Where the folder takes no second file, this one only grows.
            let _ = self.rewrite();
            self.rewrite_at = 2 * self.end + SLACK_BYTES;
        }
        if self.synced.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.file.sync_data()?;
        self.synced = Instant::now();
        Ok(())
    }

    /// The new file is whole and locked before it takes the name.
    fn rewrite(&mut self) -> Result<(), Fault> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let new = tempfile::Builder::new().prefix(".fbound-checkpoint").tempfile_in(folder)?;
        let mut writer = BufWriter::new(new.as_file());
        writer.write_all(self.header.as_bytes())?;
        let (mut latest, mut end) = (Offsets::default(), self.header.len() as u64);
        for number in self.numbers() {
            let line =
                with_checksum(&format!("{number}\t{}", self.read(number)?.unwrap_or_default()));
            writer.write_all(line.as_bytes())?;
            latest.set(number, end);
            end += line.len() as u64;
        }
        writer.flush()?;
        drop(writer);
        new.as_file().set_permissions(self.file.metadata()?.permissions())?;
        new.as_file().sync_all()?;
        try_lock(new.as_file())?;
        self.file = new.persist(&self.path).map_err(io::Error::from)?;
        (self.latest, self.end) = (latest, end);
        sync_folder(&self.path);
        Ok(())
    }
}

fn header(setup: &str) -> String {
    format!("{MAGIC}{VERSION}\n{}", with_checksum(setup))
}

fn with_checksum(text: &str) -> String {
    format!("{:016x}\t{text}\n", xxh3_64(text.as_bytes()))
}

fn verified(line: &[u8]) -> Option<&str> {
    let (checksum, text) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once('\t')?;
    (u64::from_str_radix(checksum, 16) == Ok(xxh3_64(text.as_bytes()))).then_some(text)
}

fn numbered(line: &[u8]) -> Option<(u64, &str)> {
    let (number, text) = verified(line)?.split_once('\t')?;
    Some((number.parse().ok().filter(|&number| number > 0)?, text))
}

/// Checks the header. Returns the latest lines, the count of damaged ones, and where the last ends.
fn scan(mut file: &File, setup: &str) -> Result<(Offsets, usize, u64), Fault> {
    file.rewind()?;
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    (&mut reader).take(64).read_until(b'\n', &mut line)?;
    let version = line.strip_prefix(MAGIC.as_bytes()).and_then(|rest| rest.strip_suffix(b"\n"));
    let version =
        version.filter(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit));
    let version = String::from_utf8_lossy(version.ok_or(Fault::Foreign)?);
    if version != VERSION {
        return Err(Fault::Version(version.into()));
    }
    let (mut latest, mut damaged, mut end) = (Offsets::default(), 0, line.len() as u64);
    let mut next = |line: &mut Vec<u8>| {
        line.clear();
        reader.read_until(b'\n', line).map(|_| line.ends_with(b"\n"))
    };
    next(&mut line)?;
    let found = verified(&line).ok_or_else(|| Fault::Damaged("line 2 cannot be read".into()))?;
    if found != setup {
        let (goal, heuristic) = found.split_once('\t').unwrap_or_default();
        return Err(Fault::OtherSetup(format!("--goal '{goal}' --heuristic '{heuristic}'")));
    }
    end += line.len() as u64;
    while next(&mut line)? {
        match numbered(&line) {
            Some((number, _)) => latest.set(number, end),
            None => damaged += 1,
        }
        end += line.len() as u64;
    }
    Ok((latest, damaged, end))
}

fn lock(path: &Path) -> Result<File, Fault> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Fault::Foreign);
    }
    let started = Instant::now();
    loop {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        match try_lock(&file) {
            // Whoever had the lock may have put a new file in this one's place.
            Ok(()) if is_same(&file.metadata()?, &path.metadata()?) => return Ok(file),
            Ok(()) | Err(Fault::InUse) if started.elapsed() < LOCK_WAIT => {
                std::thread::sleep(LOCK_WAIT / 40);
            }
            locked => return locked.and(Err(Fault::InUse)),
        }
    }
}

/// Some cluster file systems have no locks, and are where checkpoints are needed most.
fn try_lock(file: &File) -> Result<(), Fault> {
    if Lock::try_on(file) == Lock::HeldByAnother { Err(Fault::InUse) } else { Ok(()) }
}

#[cfg(unix)]
fn is_same(a: &fs::Metadata, b: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

#[cfg(not(unix))]
fn is_same(a: &fs::Metadata, b: &fs::Metadata) -> bool {
    (a.len(), a.modified().ok()) == (b.len(), b.modified().ok())
}

/// Lets a new or renamed file survive a crash, where the system lets a folder be synced.
fn sync_folder(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}
