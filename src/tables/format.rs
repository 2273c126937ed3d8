//! A table's file. `docs/tables.md` describes the layout.

use std::fs::File;
use std::io::{self, Read, Write};

use xxhash_rust::xxh3::Xxh3;

use super::Words;

const MAGIC: &[u8; 8] = b"FBOUNDTB";
const VERSION: u64 = 1;
const NAME_BYTES: usize = 96;
const HEADER_BYTES: usize = 32 + NAME_BYTES;
/// Small enough to be still in the processor's cache when it is hashed.
const CHUNK_WORDS: usize = 32 << 10;

/// Why a file in the cache cannot be trusted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// It does not begin as a table does.
    #[error("it is not an fbound table")]
    Foreign,
    /// Its format is not one that this release knows.
    #[error("its format version, {0}, is unknown to this release")]
    Version(u64),
    /// It is sound, but is not the table that its name says.
    #[error("it holds another table")]
    Misnamed,
    /// It is cut short, or has something appended.
    #[error("it has the wrong length")]
    Length,
    /// Its content has changed.
    #[error("its checksum is wrong")]
    Checksum,
    /// It could not be read.
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

fn name_field(name: &str) -> [u8; NAME_BYTES] {
    std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0))
}

pub(super) fn write(mut file: &File, name: &str, words: &[u64]) -> io::Result<()> {
    let mut buffer = Vec::new();
    let mut each_chunk = |take: &mut dyn FnMut(&[u8]) -> io::Result<()>| {
        words.chunks(CHUNK_WORDS).try_for_each(|chunk| {
            buffer.clear();
            buffer.extend(chunk.iter().map(|word| word.to_le()));
            take(bytemuck::cast_slice(&buffer))
        })
    };
    let mut hash = Xxh3::new();
    hash.update(&name_field(name));
    each_chunk(&mut |bytes| {
        hash.update(bytes);
        Ok(())
    })?;
    let numbers = [VERSION, words.len() as u64, hash.digest()].map(u64::to_le_bytes);
    file.write_all(&[MAGIC, numbers.as_flattened(), &name_field(name)].concat())?;
    each_chunk(&mut |bytes| file.write_all(bytes))
}

/// A file whose header is sound.
pub(super) struct Opened {
    file: File,
    words: usize,
    checksum: u64,
    hash: Xxh3,
}

impl Opened {
    pub fn new(mut file: File, name: &str) -> Result<Opened, Damage> {
        let mut header = Vec::new();
        (&mut file).take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        if !MAGIC.starts_with(&header[..header.len().min(MAGIC.len())]) {
            return Err(Damage::Foreign);
        }
        if header.len() < HEADER_BYTES {
            return Err(Damage::Length);
        }
        let [_, version, words, checksum] =
            std::array::from_fn(|field| u64::from_le_bytes(header.as_chunks().0[field]));
        if version != VERSION {
            return Err(Damage::Version(version));
        }
        if header[32..] != name_field(name) {
            return Err(Damage::Misnamed);
        }
        if words.checked_mul(8) != file.metadata()?.len().checked_sub(HEADER_BYTES as u64) {
            return Err(Damage::Length);
        }
        let mut hash = Xxh3::new();
        hash.update(&header[32..]);
        Ok(Opened { file, words: words.try_into().map_err(|_| Damage::Length)?, checksum, hash })
    }

    pub fn words(&self) -> usize {
        self.words
    }

    /// The table is copied, not mapped, so that nothing done to the file later can reach it.
    pub fn read_into(mut self, words: &mut Words) -> Result<(), Damage> {
        words.chunks_mut(CHUNK_WORDS).try_for_each(|chunk| self.read_chunk(chunk))?;
        self.finish()
    }

    pub fn verify(mut self) -> Result<(), Damage> {
        let mut chunk = vec![0; CHUNK_WORDS];
        for start in (0..self.words).step_by(CHUNK_WORDS) {
            self.read_chunk(&mut chunk[..CHUNK_WORDS.min(self.words - start)])?;
        }
        self.finish()
    }

    fn read_chunk(&mut self, chunk: &mut [u64]) -> io::Result<()> {
        self.file.read_exact(bytemuck::cast_slice_mut(chunk))?;
        self.hash.update(bytemuck::cast_slice(chunk));
        chunk.iter_mut().for_each(|word| *word = u64::from_le(*word));
        Ok(())
    }

    fn finish(self) -> Result<(), Damage> {
        if self.hash.digest() == self.checksum { Ok(()) } else { Err(Damage::Checksum) }
    }
}
