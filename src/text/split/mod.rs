//! Lines to rows. Brackets and labels reach from one line to the next, so they are tracked here.

use std::collections::VecDeque;
use std::mem::take;

use super::ReadError;
use super::caption::Captions;
use super::label::{Key, Labels};
use super::lexer::Lexer;
use super::phrase::{Grouping, Phrase, grouping};
use super::record::Records;
use super::row::{End, Row, quote};
use super::sides::Sides;
use super::stated_goal::StatedGoals;
use super::token::{Gap, Kind, Token};
use super::transposed::{self, Matrix};
use super::window::LOOK_AHEAD;
use crate::puzzle::Shape;

mod brackets;
mod mixed;
mod words;

use brackets::Bracket;

#[derive(Default)]
pub(super) struct Splitter {
    pub lexer: Lexer,
    pub rows: VecDeque<Row>,
    /// The first numbers that were dropped as a label or comment: their line and text.
    pub dropped: Option<(u64, String)>,
    /// The first line that transposes something other than a board as written.
    pub transpose: Option<u64>,
    pub records: Records,
    pub goals: StatedGoals,
    pub captions: Captions,
    /// The last size that was stated, and its line.
    pub last_size: Option<(u64, Sides)>,
    /// Used rows, kept for their memory.
    spare: Vec<Vec<Token>>,
    phrases: Vec<Phrase>,
    labels: Labels,
    /// The keys among the last title's columns, which label the fields below them.
    headings: Vec<(u32, Key)>,
    brackets: Vec<Bracket>,
    matrix: Option<Matrix>,
    /// How many rows came before those that a size on this line would follow.
    unsized_from: u64,
    /// They stood in braces, so the next braces say nothing about them.
    has_closed_object: bool,
    /// The line is an object with just one list of lists, which holds boards whatever its key.
    has_one_list: bool,
    /// A list that is written an entry a line, until it closes.
    held: Option<Row>,
    row_count: u64,
    line: u64,
    columns: u32,
}

impl Splitter {
    pub fn split(&mut self, line: u64, text: &[u8]) -> Result<(), ReadError> {
        (self.line, self.columns) = (line, text.len() as u32);
        self.lexer.scan(text);
        let mut tokens = take(&mut self.lexer.tokens);
        let is_plain =
            !self.lexer.is_divided && self.brackets.is_empty() && self.headings.is_empty();
        let mut result = Ok(());
        if let Some(sign) = transposed::sign_in_comment(&self.lexer.comment) {
            return Err(transposed::refusal(line, &sign));
        } else if tokens.is_empty() {
            if text.trim_ascii().is_empty() {
                self.raise(End::Pause);
            }
        } else if is_plain && matches!(grouping(&tokens), Grouping::Single) {
            // Nothing but numbers: the tokens are the row.
            let row = self.row(take(&mut tokens), self.lexer.fields);
            self.push(row);
            tokens = self.spare.pop().unwrap_or_default();
        } else if self.is_bare_board(&tokens) {
            self.split_bare_board(&tokens);
        } else {
            result = self.split_line(&mut tokens, text);
        }
        self.lexer.tokens = tokens;
        self.read_comment();
        self.labels.end_line();
        result
    }

    /// Ends the input. Rows that a bracket leaves open may have been cut off.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.release();
        match (self.brackets.last(), self.rows.back()) {
            (Some(&Bracket { line, rows_before, .. }), Some(row))
                if rows_before < self.row_count && row.end != End::Closed =>
            {
                Err(ReadError::at(line, "a bracket opens here and never closes"))
            }
            _ => Ok(()),
        }
    }

    /// Whether the last rows wait for the arguments that follow them.
    #[inline]
    pub fn is_within_call(&self) -> bool {
        self.matrix.is_some() && self.rows.len() < LOOK_AHEAD
    }

    pub fn recycle(&mut self, row: Row) {
        if self.spare.len() < 256 {
            self.spare.push(row.tokens);
        }
    }

    pub fn note_dropped(&mut self, line: u64, tokens: &[Token]) {
        self.dropped.get_or_insert_with(|| (line, quote(tokens)));
    }

    /// Whether the line is just rows of equal length between slashes, as boards are printed.
    fn is_bare_board(&self, tokens: &[Token]) -> bool {
        let is_slash = |token: &Token| token.kind == Kind::Slash;
        let Some(width) = tokens.iter().position(is_slash).filter(|&width| width > 1) else {
            return false;
        };
        let is_spaced = |token: &Token| {
            token.kind == Kind::Number && token.gap == Gap::Space && token.len() < 6
        };
        self.brackets.is_empty()
            && self.headings.is_empty()
            && !self.lexer.is_mixed
            && self.lexer.fields == 0
            && tokens.split(is_slash).all(|row| row.len() == width && row.iter().all(is_spaced))
    }

    /// A short cut to what [`Self::split_tokens`] makes of such a line.
    fn split_bare_board(&mut self, tokens: &[Token]) {
        for entries in tokens.split(|token| token.kind == Kind::Slash) {
            let tokens = self.copy(entries);
            self.push(Row { end: End::Joined, ..self.row(tokens, 0) });
        }
        self.raise(End::Closed);
    }

    fn copy(&mut self, entries: &[Token]) -> Vec<Token> {
        let mut tokens = self.spare.pop().unwrap_or_default();
        tokens.clear();
        tokens.extend_from_slice(entries);
        tokens
    }

    fn row(&self, tokens: Vec<Token>, fields: u32) -> Row {
        let end = if self.brackets.is_empty() { End::Line } else { End::Wrapped };
        Row {
            line: self.line,
            tokens,
            end,
            fields,
            columns: self.columns,
            sides: self.labels.sides,
            ..Row::default()
        }
    }

    fn push(&mut self, mut row: Row) {
        if self.brackets.last().is_some_and(|bracket| bracket.is_aside) {
            return self.note_dropped(row.line, &row.tokens);
        }
        let is_title = row.is_doubtful && matches!(row.tokens[..], [only] if only.len() < 3);
        row.role = self.labels.take_role(is_title);
        self.captions.unused = self.captions.unused.filter(|_| is_title);
        self.rows.push_back(row);
        self.row_count += 1;
    }

    fn hold(&mut self, mut entry: Token) {
        entry.gap = Gap::Comma;
        let mut row = self.held.take().unwrap_or_else(|| self.row(Vec::new(), 0));
        row.tokens.push(entry);
        let is_full = row.tokens.len() > Shape::MAX_SIDE * Shape::MAX_SIDE;
        self.held = Some(row);
        if is_full {
            self.release();
        }
    }

    fn release(&mut self) {
        if let Some(row) = self.held.take() {
            self.push(row);
        }
    }

    /// Strengthens the end of the last row.
    fn raise(&mut self, end: End) {
        if let Some(row) = self.rows.back_mut() {
            row.end = row.end.max(end);
        }
    }
}
