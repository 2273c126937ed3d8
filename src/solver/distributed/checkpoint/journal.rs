//! A locked file of checksummed lines, in which a line replaces the earlier ones of its number.
//!
//! No line depends on another, so one that is torn or damaged only brings an older one back.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::error::Fault;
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
    /// Where the last whole line ends.
    end: u64,
    /// Whether the file may go on after that.
    is_ragged: bool,
    rewrite_at: u64,
    synced: Instant,
}

#[derive(Default)]
pub(super) struct Contents {
    pub setup: String,
    pub latest: BTreeMap<u64, String>,
    pub damaged: usize,
    end: u64,
}

impl Journal {
    /// A file that is new, or was cut off within this very header, gets the header.
    pub fn open(path: &Path, setup: &str) -> Result<(Journal, Contents), Fault> {
        let mut file = lock(path)?;
        let (path, header, mut start) = (fs::canonicalize(path)?, header(setup), Vec::new());
        (&file).take(header.len() as u64).read_to_end(&mut start)?;
        if let Some(rest @ [_, ..]) = header.as_bytes().strip_prefix(&start[..]) {
            file.write_all(rest)?;
            file.sync_all()?;
            sync_folder(&path);
        }
        let contents = read(&file)?;
        let live: usize = contents.latest.values().map(String::len).sum();
        let (end, rewrite_at) = (contents.end, 2 * live as u64 + SLACK_BYTES);
        let journal =
            Journal { path, file, end, is_ragged: true, rewrite_at, synced: Instant::now() };
        Ok((journal, contents))
    }

    pub fn append(&mut self, number: u64, text: &str) -> io::Result<()> {
        if std::mem::replace(&mut self.is_ragged, true) {
            self.file.set_len(self.end)?;
            self.file.seek(SeekFrom::Start(self.end))?;
        }
        let line = sealed(&format!("{number}\t{text}"));
        self.file.write_all(line.as_bytes())?;
        (self.end, self.is_ragged) = (self.end + line.len() as u64, false);
        if self.end > self.rewrite_at {
            // Where the folder takes no second file, this one only grows.
            self.is_ragged = self.rewrite().is_err();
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
        let contents = read(&self.file)?;
        let folder = self.path.parent().unwrap_or(&self.path);
        let new = tempfile::Builder::new().prefix(".fbound-checkpoint").tempfile_in(folder)?;
        let mut writer = BufWriter::new(new.as_file());
        writer.write_all(header(&contents.setup).as_bytes())?;
        for (number, text) in &contents.latest {
            writer.write_all(sealed(&format!("{number}\t{text}")).as_bytes())?;
        }
        let end = writer.stream_position()?;
        drop(writer);
        new.as_file().set_permissions(self.file.metadata()?.permissions())?;
        new.as_file().sync_all()?;
        try_lock(new.as_file())?;
        (self.file, self.end) = (new.persist(&self.path).map_err(io::Error::from)?, end);
        sync_folder(&self.path);
        Ok(())
    }
}

fn header(setup: &str) -> String {
    format!("{MAGIC}{VERSION}\n{}", sealed(setup))
}

fn sealed(text: &str) -> String {
    format!("{:016x}\t{text}\n", xxh3_64(text.as_bytes()))
}

fn unsealed(line: &[u8]) -> Option<&str> {
    let (checksum, text) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once('\t')?;
    (u64::from_str_radix(checksum, 16) == Ok(xxh3_64(text.as_bytes()))).then_some(text)
}

fn read(mut file: &File) -> Result<Contents, Fault> {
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
    let mut contents = Contents { end: line.len() as u64, ..Contents::default() };
    let mut next = |line: &mut Vec<u8>| {
        line.clear();
        reader.read_until(b'\n', line).map(|_| line.ends_with(b"\n"))
    };
    next(&mut line)?;
    let setup = unsealed(&line).ok_or_else(|| Fault::Damaged("line 2 cannot be read".into()))?;
    (contents.setup, contents.end) = (setup.to_owned(), contents.end + line.len() as u64);
    while next(&mut line)? {
        contents.end += line.len() as u64;
        let entry = unsealed(&line).and_then(|text| text.split_once('\t'));
        match entry.map(|(number, text)| (number.parse(), text)) {
            Some((Ok(number @ 1..), text)) => drop(contents.latest.insert(number, text.to_owned())),
            _ => contents.damaged += 1,
        }
    }
    Ok(contents)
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

/// Makes the file's name last, where the system lets a folder be synced.
fn sync_folder(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}
