//! What free text calls a board: the words before it on its line, or a short title right above it.
//!
//! A title plays no part in reading the board.

use std::collections::VecDeque;

use super::LOOK_AHEAD;
use crate::text::free::lex::{Content, Key, Kind, Line};

const MAX_BYTES: usize = 80;
/// A longer line is a remark.
const MAX_WORDS: usize = 4;

/// The start of each recent line that may have one, with its number.
#[derive(Default)]
pub struct Titles(VecDeque<(u64, Vec<u8>)>);

impl Titles {
    pub(super) fn note(&mut self, line: &Line<'_>) {
        let may_have_title = match &line.tokens[..] {
            [] => !line.comment.is_empty(),
            [only] => only.kind == Kind::Word,
            // As in `7. 867254301`.
            [first, second, ..] if line.content != Content::Anything => {
                first.text().ends_with(b".") || second.is_long()
            }
            _ => true,
        };
        if may_have_title {
            if self.0.len() == 2 * LOOK_AHEAD {
                self.0.pop_front();
            }
            self.0.push_back((line.number, line.text[..line.text.len().min(MAX_BYTES)].to_vec()));
        }
    }

    /// What stands before this column of a line.
    pub fn before(&self, line: u64, column: u32) -> Option<&str> {
        title(self.line(line)?.get(..column as usize)?)
    }

    /// All of a line, if it is a title. A header of columns is none, nor a remark such as `6 moves`.
    pub fn whole(&self, line: u64) -> Option<&str> {
        let text = self.line(line).filter(|text| text.len() < MAX_BYTES)?;
        let is_word = |word: &str| word.chars().filter(|it| it.is_alphabetic()).count() > 1;
        title(text).filter(|title| {
            title.starts_with(char::is_alphabetic)
                && title.split(' ').any(is_word)
                && title.split_whitespace().count() <= MAX_WORDS
        })
    }

    /// Forgets the lines up to this one.
    pub fn pass(&mut self, line: u64) {
        self.0.drain(..self.0.partition_point(|(number, _)| *number <= line));
    }

    fn line(&self, line: u64) -> Option<&[u8]> {
        self.0.iter().find(|(number, _)| *number == line).map(|(_, text)| &text[..])
    }
}

/// The text without the punctuation around it, unless it is code, several fields, or a label such
/// as `Start:`, which any board may have.
fn title(text: &[u8]) -> Option<&str> {
    let is_trim = |it: char| it.is_whitespace() || ":,;|.()[]{}\"'#/%->".contains(it);
    let title = str::from_utf8(text).ok()?.trim_matches(is_trim);
    // Stars may be emphasis or a comment's, but not in `A*`.
    let title = if title.starts_with('*') {
        title.trim_matches(|it| it == '*' || is_trim(it))
    } else {
        title
    };
    let keys = || title.split([' ', ':']).filter(|word| !word.is_empty()).map(Key::of);
    let is_plain = !title.contains(|it: char| "\t,;|=<\\([{\"".contains(it))
        && (title.contains(char::is_alphabetic) || title.parse::<u64>().is_ok());
    (is_plain && keys().any(|key| key != Key::Filler) && !keys().any(Key::is_label))
        .then_some(title)
}
