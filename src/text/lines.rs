//! Bytes to lines: encodings, line ends, and the refusal of binary files and endless lines.

use std::io::{ErrorKind, Read};

use super::{ReadError, unicode};

const MAX_LINE: usize = 1 << 20;
const CHUNK: usize = 1 << 15;

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or else some code page.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Lines<R> {
    source: R,
    encoding: Option<Encoding>,
    chunk: Vec<u8>,
    /// How many bytes at the front of `chunk` wait for the rest of their character.
    undecoded: usize,
    decoded: Vec<u8>,
    start: usize,
    after_return: bool,
    ended: bool,
    number: u64,
    simplified: String,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Lines<R> {
        Lines {
            source,
            encoding: None,
            chunk: Vec::new(),
            undecoded: 0,
            decoded: Vec::new(),
            start: 0,
            after_return: false,
            ended: false,
            number: 0,
            simplified: String::new(),
        }
    }

    /// The next line's number, and its text with digits and punctuation in ASCII.
    pub fn next(&mut self) -> Result<Option<(u64, &[u8])>, ReadError> {
        let (mut length, mut plain) = (0, true);
        let ending = loop {
            let rest = &self.decoded[self.start + length..];
            let unusual = rest.iter().position(|byte| !(b' '..=b'~').contains(byte));
            length += unusual.unwrap_or(rest.len());
            if length > MAX_LINE {
                return Err(ReadError::at(self.number + 1, "a line holds at most 1 MiB"));
            }
            match unusual.map(|at| rest[at]) {
                Some(b'\n') if length == 0 && self.after_return => {
                    self.start += 1;
                    self.after_return = false;
                }
                Some(ending @ (b'\n' | b'\r')) => break Some(ending),
                Some(0..=8 | 0x0e..=0x19) => {
                    let cause = "this is a binary file, not text; save the boards as text or CSV";
                    return Err(ReadError::at(self.number + 1, cause));
                }
                Some(byte) => {
                    plain &= byte == b'\t';
                    length += 1;
                }
                None if !self.ended => self.fill()?,
                None if length == 0 => return Ok(None),
                None => break None,
            }
        };
        let line = &self.decoded[self.start..self.start + length];
        self.start += length + usize::from(ending.is_some());
        self.after_return = ending == Some(b'\r');
        self.number += 1;
        if plain {
            return Ok(Some((self.number, line)));
        }
        unicode::simplify(line, &mut self.simplified);
        Ok(Some((self.number, self.simplified.as_bytes())))
    }

    /// Reads once, and decodes what came.
    fn fill(&mut self) -> Result<(), ReadError> {
        self.decoded.drain(..self.start);
        self.start = 0;
        // The buffer starts small, since most sources are one short string.
        self.chunk.resize((self.chunk.len() * 2).clamp(256, CHUNK), 0);
        let count = match self.source.read(&mut self.chunk[self.undecoded..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result.map_err(ReadError::io)?,
        };
        self.ended = count == 0;
        let bytes = &self.chunk[..self.undecoded + count];
        self.encoding = self.encoding.or_else(|| detect(bytes, self.ended));
        let used = match self.encoding {
            None => 0,
            Some(Encoding::Bytes) => {
                self.decoded.extend_from_slice(bytes);
                bytes.len()
            }
            Some(Encoding::Utf16(unit)) => decode_utf16(bytes, unit, &mut self.decoded),
        };
        let filled = bytes.len();
        self.chunk.copy_within(used..filled, 0);
        self.undecoded = filled - used;
        if self.ended && self.undecoded > 0 {
            return Err(ReadError::at(self.number + 1, "the text ends inside a UTF-16 character"));
        }
        Ok(())
    }
}

/// The text of a whole file.
pub(super) fn decode(bytes: &[u8]) -> String {
    let mut decoded = Vec::new();
    let bytes = match detect(bytes, true) {
        Some(Encoding::Utf16(unit)) => {
            decode_utf16(bytes, unit, &mut decoded);
            &decoded
        }
        _ => bytes,
    };
    unicode::characters(bytes).collect()
}

/// UTF-16 shows by its byte order mark, or by the zero half of its first character.
fn detect(bytes: &[u8], ended: bool) -> Option<Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(Encoding::Utf16(u16::from_le_bytes)),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(Encoding::Utf16(u16::from_be_bytes)),
        [] | [_] if !ended => None,
        _ => Some(Encoding::Bytes),
    }
}

/// Appends the whole characters among `bytes` as UTF-8, and returns how many bytes they took.
fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, decoded: &mut Vec<u8>) -> usize {
    let mut units = bytes.as_chunks::<2>().0;
    if let [whole @ .., last] = units
        && (0xd800..0xdc00).contains(&unit(*last))
    {
        units = whole;
    }
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
        decoded.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
    }
    units.len() * 2
}
