//! Cuts JSON and JSON Lines into values, each small enough to hold, and has `serde_json` parse them.

use serde_json::value::RawValue;

use super::json_records::{Earlier, Records};
use super::json_values::{Document, list_of_boards};
use super::record::Output;
use crate::text::ReadError;
use crate::text::free::{MAX_DEPTH, resembles_board, too_deep};
use crate::text::lines::{Bookmark, Lines, MAX_BYTES, Source};

pub(super) struct Json {
    /// Where the next value begins.
    cursor: Bookmark,
    /// The arrays and objects that are read piece by piece: the bracket, and its place.
    open: Vec<(u8, Bookmark)>,
    /// Whether the user said that it is JSON, so that nothing else will do.
    is_forced: bool,
    earlier: Earlier,
}

impl Json {
    pub fn new(cursor: Bookmark, is_forced: bool) -> Json {
        Json { cursor, open: Vec::new(), is_forced, earlier: Earlier::default() }
    }

    /// Reads one value, or one bracket. Returns whether JSON goes on.
    pub fn read(&mut self, lines: &mut Lines<'_>, output: &mut Output) -> Result<bool, ReadError> {
        // Until it has given a board, all of it may turn out to be free text.
        let is_open = |place: &Bookmark| {
            output.last_board.is_none() && lines.since(*place).len() <= 2 * MAX_BYTES
        };
        let restart =
            self.open.first().map(|&(_, place)| place).filter(is_open).unwrap_or(self.cursor);
        lines.keep_from(Some(restart));
        let Some((start, first)) = skip_space(lines, self.cursor)? else {
            return self.open.last().map_or(Ok(false), |&(_, place)| Err(never_closes(place)));
        };
        if !self.open.is_empty() && b",]}".contains(&first) {
            self.open.pop_if(|_| first != b',');
            self.cursor = start.after(&[first]);
            return Ok(true);
        }
        match self.read_value(lines, start, output)? {
            Some(doubt) if self.is_forced => Err(doubt),
            // Free text reads the literals of most languages, and explains a list that is no board.
            Some(_) => {
                lines.rewind(restart);
                Ok(false)
            }
            None => Ok(true),
        }
    }

    /// Delivers the boards of the value at `start`, or enters it. Returns why it may be no JSON.
    fn read_value(
        &mut self,
        lines: &mut Lines<'_>,
        start: Bookmark,
        output: &mut Output,
    ) -> Result<Option<ReadError>, ReadError> {
        let invalid = |line, cause: &str| {
            Ok(Some(ReadError::at(line, format!("this is not valid JSON: {cause}"))))
        };
        let (key, start) = match self.open.last() {
            Some((b'{', _)) => match member(lines, start)? {
                Some((key, value)) => (Some(key), value),
                None => return invalid(start.line(), "a key is missing"),
            },
            _ => (None, start),
        };
        let length = match is_list_of_records(lines, start)? {
            true => None,
            false => match length_of_value(lines, start, self.open.len()) {
                Err(error) if !error.is_io() && output.last_board.is_none() => {
                    return Ok(Some(error));
                }
                length => length?,
            },
        };
        let (text, rest) = lines.since(start).split_at(length.unwrap_or(1));
        if length.is_none() {
            self.open.push((text[0], start));
            self.cursor = start.after(text);
            return if self.open.len() > MAX_DEPTH {
                Err(too_deep(start.line()))
            } else {
                Ok(None)
            };
        }
        let value = match serde_json::from_slice::<&RawValue>(text) {
            Ok(value) => value,
            Err(error) => {
                let line = start.line() + error.line().saturating_sub(1) as u64;
                return invalid(
                    line,
                    error.to_string().split(" at line").next().unwrap_or_default(),
                );
            }
        };
        let next = rest.iter().find(|byte| !b" \t,".contains(byte));
        let has_records = match (text[0], next) {
            (b'{', Some(b'\n' | b'{')) => true,
            // Any other array may be only a row of a board, as the next lines will show.
            (b'[', Some(b'\n')) if self.open.is_empty() => {
                text[1] == b'\n' || list_of_boards(value, output).is_some()
            }
            _ => false,
        };
        if !has_records && self.open.is_empty() && !self.is_forced {
            return invalid(start.line(), "it holds no records");
        }
        let document = Document::new(value.get(), start.line());
        let mut records = Records { document, earlier: &mut self.earlier, output };
        records.read_all(value, key, !self.open.is_empty())?;
        self.cursor = start.after(text);
        Ok(None)
    }
}

/// The place and the byte of the next character that is no white space.
fn skip_space(
    lines: &mut Lines<'_>,
    mut place: Bookmark,
) -> Result<Option<(Bookmark, u8)>, ReadError> {
    loop {
        let text = lines.since(place);
        let (space, rest) = text.split_at(text.len() - text.trim_ascii_start().len());
        let first = rest.first().copied();
        place = place.after(space);
        if first.is_some() || lines.next_line()?.is_none() {
            return Ok(first.map(|first| (place, first)));
        }
    }
}

/// The key at `start`, and where its value begins.
fn member(lines: &mut Lines<'_>, start: Bookmark) -> Result<Option<(String, Bookmark)>, ReadError> {
    let mut keys = serde_json::Deserializer::from_slice(lines.since(start)).into_iter::<String>();
    let Some(Ok(key)) = keys.next() else { return Ok(None) };
    let end = start.after(&lines.since(start)[..keys.byte_offset()]);
    let Some((colon, b':')) = skip_space(lines, end)? else { return Ok(None) };
    Ok(skip_space(lines, colon.after(b":"))?.map(|(value, _)| (key, value)))
}

/// Reads lines until the value at `start` ends. `None` if it is too long to hold.
fn length_of_value(
    lines: &mut Lines<'_>,
    start: Bookmark,
    outer: usize,
) -> Result<Option<usize>, ReadError> {
    let (mut length, mut depth, mut in_string, mut is_escaped) = (0, 0, false, false);
    while length <= MAX_BYTES {
        for &byte in &lines.since(start)[length..] {
            match byte {
                // No string goes on past its line, and the parser will say so.
                b'\n' if in_string => return Ok(Some(length)),
                _ if is_escaped => is_escaped = false,
                b'\\' if in_string => is_escaped = true,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b'[' | b'{' if outer + depth == MAX_DEPTH => return Err(too_deep(start.line())),
                b'[' | b'{' => depth += 1,
                b']' | b'}' if depth == 1 => return Ok(Some(length + 1)),
                b']' | b'}' | b',' | b' ' | b'\n' if depth == 0 => return Ok(Some(length.max(1))),
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            length += 1;
        }
        lines.next_line()?.ok_or_else(|| never_closes(start))?;
    }
    Ok(None)
}

/// Whether this is an array of objects, or of boards with a line each. Its elements are then
/// answered as they come.
fn is_list_of_records(lines: &mut Lines<'_>, start: Bookmark) -> Result<bool, ReadError> {
    if lines.since(start)[0] != b'[' {
        return Ok(false);
    }
    // The first row of a board may be a board too, but then the second is none.
    let mut place = start.after(b"[");
    for _ in 0..2 {
        let Some((element, first)) = skip_space(lines, place)? else { return Ok(false) };
        let text = lines.since(element);
        let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let is_whole =
            matches!(line.trim_ascii_end(), [b'[', .., b']', b','] | [b'"', .., b'"', b',']);
        if first == b'{' || !is_whole || !resembles_board(&String::from_utf8_lossy(line)) {
            return Ok(first == b'{');
        }
        place = element.after(line);
    }
    Ok(true)
}

fn never_closes(place: Bookmark) -> ReadError {
    ReadError::at(place.line(), "a bracket opens here and never closes")
}
