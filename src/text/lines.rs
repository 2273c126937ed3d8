//! Bytes to lines of UTF-8, with the refusal of binary files and endless lines.

use std::io::{self, Chain, Empty, ErrorKind, Read};
use std::mem::replace;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;

/// The most bytes in a line, and in a record of several lines.
pub(super) const MAX_BYTES: usize = 1 << 20;
const CHUNK: usize = 8 << 10;

/// Gives each line with its number.
pub(super) trait Source {
    fn next_line(&mut self) -> Result<Option<(u64, &[u8])>, ReadError>;
}

pub(super) type Decoded<R> = DecodeReaderBytes<Chain<R, Empty>, Vec<u8>>;

/// UTF-16 after its byte order mark, and otherwise UTF-8. What does not decode becomes U+FFFD.
pub(super) fn decoded<R: Read>(bytes: R) -> Decoded<R> {
    // The decoder reads again after the end, and a terminal would wait for a second Ctrl-D.
    let bytes = bytes.chain(io::empty());
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes)
}

/// A place in the text.
#[derive(Clone, Copy, Default)]
pub(super) struct Bookmark {
    offset: u64,
    lines_before: u64,
}

impl Bookmark {
    pub fn line(self) -> u64 {
        self.lines_before + 1
    }

    /// The place after `text`, which begins here.
    pub fn after(self, text: &[u8]) -> Bookmark {
        let lines = text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        Bookmark {
            offset: self.offset + text.len() as u64,
            lines_before: self.lines_before + lines,
        }
    }
}

/// The text that has been read, and not yet used.
#[derive(Default)]
pub(super) struct Buffer {
    /// The text from the offset `start` on. Every line in it ends in `\n` alone.
    text: Vec<u8>,
    start: u64,
    next: Bookmark,
    /// The offset from which text is kept, so that it can be read again.
    kept: Option<u64>,
    follows_nul: bool,
    follows_return: bool,
    has_ended: bool,
    /// The first line with bytes that did not decode.
    undecoded: Option<u64>,
}

pub(super) struct Lines<'a> {
    pub source: &'a mut dyn Read,
    pub buffer: &'a mut Buffer,
}

impl Lines<'_> {
    pub fn undecoded(&self) -> Option<u64> {
        self.buffer.undecoded
    }

    pub fn here(&self) -> Bookmark {
        self.buffer.next
    }

    /// Keeps the text from this place on, and lets go of all before it.
    pub fn keep_from(&mut self, place: Option<Bookmark>) {
        self.buffer.kept = place.map(|place| place.offset);
    }

    /// What has been read from a place on that is kept.
    pub fn since(&self, place: Bookmark) -> &[u8] {
        let Buffer { text, start, next, .. } = &*self.buffer;
        &text[(place.offset - start) as usize..(next.offset - start) as usize]
    }

    /// The place must be kept, or on the last line that was read.
    pub fn rewind(&mut self, place: Bookmark) {
        self.buffer.next = place;
    }

    /// Moves to the next line that is not empty, and returns its first character.
    pub fn skip_empty(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            let place = self.here();
            let Some((_, line)) = self.next_line()? else { return Ok(None) };
            if let Some(&first) = line.trim_ascii().first() {
                self.rewind(place);
                return Ok(Some(first));
            }
        }
    }

    /// Reads once.
    fn fill(&mut self) -> Result<(), ReadError> {
        let Buffer { text, start, next, kept, follows_nul, follows_return, has_ended, .. } =
            self.buffer;
        let used = kept.unwrap_or(next.offset) - *start;
        text.drain(..used as usize);
        *start += used;
        let mut chunk = [0; CHUNK];
        let chunk = match self.source.read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            count => &chunk[..count.map_err(ReadError::io)?],
        };
        let is_special = |byte: &u8| matches!(byte, 0 | b'\r');
        // Most text needs no change, and is far quicker to copy than to filter.
        if chunk.iter().fold(*follows_nul | *follows_return, |any, byte| any | is_special(byte)) {
            text.extend(chunk.iter().filter_map(|&byte| match byte {
                // A lone NUL takes no room. Two in a row are kept, and show a binary file.
                0 => replace(follows_nul, true).then_some(0),
                _ => {
                    let is_second_half = replace(follows_return, byte == b'\r') && byte == b'\n';
                    *follows_nul = false;
                    (!is_second_half).then_some(if byte == b'\r' { b'\n' } else { byte })
                }
            }));
        } else {
            text.extend_from_slice(chunk);
        }
        *has_ended = chunk.is_empty();
        text.extend(text.last().is_some_and(|&last| *has_ended && last != b'\n').then_some(b'\n'));
        Ok(())
    }
}

impl Source for Lines<'_> {
    fn next_line(&mut self) -> Result<Option<(u64, &[u8])>, ReadError> {
        let (number, mut length) = (self.here().line(), 0);
        let first = loop {
            let first = (self.buffer.next.offset - self.buffer.start) as usize;
            let rest = &self.buffer.text[first + length..];
            let control = rest.iter().position(|&byte| byte < b' ');
            length += control.unwrap_or(rest.len());
            match control.map(|at| rest[at]) {
                _ if length > MAX_BYTES => {
                    return Err(ReadError::at(number, "a line holds at most 1 MiB"));
                }
                Some(b'\n') => break first,
                Some(byte) if is_binary(byte) => {
                    let cause =
                        "this is a binary file, not text; save the boards as text or CSV, in UTF-8";
                    return Err(ReadError::at(number, cause));
                }
                Some(_) => length += 1,
                None if self.buffer.has_ended => return Ok(None),
                None => self.fill()?,
            }
        };
        let Buffer { text, next, undecoded, .. } = self.buffer;
        let line = &text[first..first + length];
        if undecoded.is_none()
            && !line.is_ascii()
            && String::from_utf8_lossy(line).contains('\u{fffd}')
        {
            *undecoded = Some(number);
        }
        *next = Bookmark { offset: next.offset + length as u64 + 1, lines_before: number };
        Ok(Some((number, line)))
    }
}

/// Text has no control characters but white space, the end of a DOS file, and colour codes.
pub(super) fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=8 | 0x0e..=0x19)
}

/// A text that is at hand, whose lines are numbered from `number` on.
pub(super) struct Excerpt<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

impl Source for Excerpt<'_> {
    fn next_line(&mut self) -> Result<Option<(u64, &[u8])>, ReadError> {
        if self.text.is_empty() {
            return Ok(None);
        }
        // Most fields are one line, and `contains` is the quicker search.
        let end =
            self.text.contains(&b'\n').then(|| self.text.iter().position(|&byte| byte == b'\n'));
        let line = end.flatten().map_or(self.text, |end| &self.text[..=end]);
        (self.number, self.text) = (self.number + 1, &self.text[line.len()..]);
        Ok(Some((self.number - 1, line.strip_suffix(b"\n").unwrap_or(line))))
    }
}
