//! Lines to rows. Brackets and labels reach from one line to the next, so they are tracked here.

use std::collections::VecDeque;
use std::mem::take;

use super::ReadError;
use super::label::{Key, Labels};
use super::lexer::Lexer;
use super::phrase::{Grouping, Phrase, find_phrases, grouping, tidy};
use super::row::{End, Row, quote};
use super::token::{Gap, Kind, Token};
use crate::puzzle::Shape;

const MAX_DEPTH: usize = 8;

#[derive(Default)]
pub(super) struct Splitter {
    pub lexer: Lexer,
    pub rows: VecDeque<Row>,
    /// The first numbers that were dropped as a label or comment: their line and text.
    pub dropped: Option<(u64, String)>,
    /// Used rows, kept for their memory.
    spare: Vec<Vec<Token>>,
    phrases: Vec<Phrase>,
    labels: Labels,
    /// The keys among the last title's columns, which label the fields below them.
    headings: Vec<(u32, Key)>,
    /// For each open bracket, its line and how many rows came before it.
    brackets: Vec<(u64, u64)>,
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
        let is_plain = !self.lexer.is_mixed && self.brackets.is_empty() && self.headings.is_empty();
        let mut result = Ok(());
        if tokens.is_empty() {
            if text.trim_ascii().is_empty() {
                self.raise(End::Pause);
            }
        } else if is_plain && matches!(grouping(&tokens), Grouping::Single) {
            // Nothing but numbers: the tokens are the row.
            let row = self.row(take(&mut tokens), self.lexer.fields);
            self.push(row);
            tokens = self.spare.pop().unwrap_or_default();
        } else {
            tidy(&mut tokens, self.brackets.len());
            result = self.split_tokens(&tokens);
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
            (Some(&(line, before)), Some(row))
                if before < self.row_count && row.end != End::Closed =>
            {
                Err(ReadError::at(line, "a bracket opens here and never closes"))
            }
            _ => Ok(()),
        }
    }

    pub fn recycle(&mut self, row: Row) {
        if self.spare.len() < 256 {
            self.spare.push(row.tokens);
        }
    }

    pub fn note_dropped(&mut self, line: u64, tokens: &[Token]) {
        self.dropped.get_or_insert_with(|| (line, quote(tokens)));
    }

    /// A short comment can be a label, and one of only numbers could have been tiles.
    fn read_comment(&mut self) {
        if self.lexer.comment.is_empty() {
            return;
        }
        let comment = take(&mut self.lexer.comment);
        let is_trailing = self.rows.back().is_some_and(|row| row.line == self.line);
        if is_trailing && comment.len() > 2 && comment.iter().all(|token| token.kind != Kind::Word)
        {
            self.note_dropped(self.line, &comment);
        } else if !is_trailing && comment.len() <= 4 {
            comment
                .iter()
                .filter(|token| token.kind != Kind::Symbol)
                .for_each(|token| self.labels.read(token));
        }
    }

    fn split_tokens(&mut self, tokens: &[Token]) -> Result<(), ReadError> {
        let mut phrases = take(&mut self.phrases);
        find_phrases(tokens, &mut phrases);
        let has_words = tokens.iter().any(|token| token.kind == Kind::Word);
        let has_digits = tokens.iter().any(Token::has_digit);
        if !has_digits
            && (has_words
                || tokens.iter().all(|token| matches!(token.kind, Kind::Symbol | Kind::Colon))
                    && tokens.iter().map(Token::len).sum::<usize>() > 2)
        {
            // A title, or a rule.
            phrases.clear();
        }
        if has_words && !has_digits {
            self.raise(End::Pause);
            let keys = tokens.iter().filter_map(|token| Some((token.field, Key::of(token)?)));
            let is_table = self.brackets.is_empty()
                && tokens.windows(2).all(|pair| pair[0].field < pair[1].field);
            self.headings = keys.filter(|_| is_table && tokens.len() > 1).take(8).collect();
        }
        let (first_row, shape) = (self.row_count, self.labels.shape);
        let mut at = 0;
        for phrase in &phrases {
            self.punctuate(&tokens[at..phrase.tokens.start])?;
            at = phrase.tokens.end;
            let own = &tokens[phrase.tokens.clone()];
            let is_label = has_words && (phrase.entries <= 3 || !phrase.is_kept);
            let is_side = is_label && self.labels.measure(own);
            if phrase.is_kept && !is_side {
                let begins_with_tiles = phrase.tokens.start == 0
                    && own.iter().take_while(|token| token.has_digit()).count() > 1;
                let is_doubtful = has_words && !begins_with_tiles
                    || !has_digits
                    || own[0].text().starts_with(b"#");
                self.split_phrase(tokens, phrase, is_doubtful)?;
            } else {
                self.punctuate(own)?;
                if (!has_words || phrase.tokens.start == 0) && own.iter().any(Token::has_digit) {
                    self.note_dropped(self.line, own);
                }
            }
        }
        self.punctuate(&tokens[at..])?;
        if self.labels.shape != shape {
            // A size may follow its board, on the same line or within the same braces.
            let first_row =
                self.brackets.last().map_or(first_row, |&(_, before)| before.min(first_row));
            let count = (self.row_count - first_row).min(2) as usize;
            self.rows.iter_mut().rev().take(count).for_each(|row| row.shape = self.labels.shape);
        }
        self.phrases = phrases;
        Ok(())
    }

    /// Follows the brackets and labels among tokens that are no tiles.
    fn punctuate(&mut self, tokens: &[Token]) -> Result<(), ReadError> {
        for token in tokens {
            match token.kind {
                Kind::Open if self.brackets.len() == MAX_DEPTH => {
                    return Err(ReadError::at(
                        self.line,
                        format!("brackets nest more than {MAX_DEPTH} deep"),
                    ));
                }
                Kind::Open => {
                    self.release();
                    self.brackets.push((self.line, self.row_count));
                }
                Kind::Close => {
                    self.release();
                    if token.text() == b"}"
                        && self.brackets.last().is_some_and(|&(_, before)| before < self.row_count)
                    {
                        // The keys of one object say nothing about the next.
                        self.labels.role = None;
                    }
                    let before = self.brackets.pop().map_or(self.row_count, |(_, before)| before);
                    match (self.row_count - before, self.rows.back_mut()) {
                        (0, _) | (_, None) => {}
                        (1, Some(row)) if row.end <= End::Line => {
                            row.end =
                                if self.brackets.is_empty() { End::Bracket } else { End::Joined };
                        }
                        (1, _) if self.brackets.is_empty() => self.raise(End::Bracket),
                        (1, _) => {}
                        _ => self.raise(End::Closed),
                    }
                }
                _ => self.labels.read(token),
            }
        }
        Ok(())
    }

    fn split_phrase(
        &mut self,
        tokens: &[Token],
        phrase: &Phrase,
        is_doubtful: bool,
    ) -> Result<(), ReadError> {
        let first_row = self.row_count;
        let mut at = phrase.tokens.start;
        let mut has_slashes = false;
        for stretch in tokens[phrase.tokens.clone()].chunk_by(|a, b| a.is_entry() == b.is_entry()) {
            if stretch[0].is_entry() {
                let after = tokens.get(at + stretch.len());
                let fields = at.checked_sub(1).map_or(0, |before| tokens[before].field)
                    ..after.map_or(self.lexer.fields, |token| token.field);
                let is_alone = tokens.len() == 1
                    && !self.brackets.is_empty()
                    && (stretch[0].len() < 3 || self.held.is_some() || stretch[0].value == 0);
                if is_alone {
                    self.hold(stretch[0]);
                } else {
                    self.split_entries(stretch, fields, is_doubtful);
                }
            } else {
                has_slashes |= stretch[0].kind == Kind::Slash;
                let closed = stretch.iter().filter(|token| token.kind == Kind::Close).count();
                self.punctuate(stretch)?;
                if let Some(row) =
                    self.rows.back_mut().filter(|row| closed < 2 && row.end < End::Closed)
                {
                    row.end = End::Joined;
                }
            }
            at += stretch.len();
        }
        let after = &tokens[phrase.tokens.end..];
        let closing = after.iter().take_while(|token| token.kind == Kind::Close).count();
        let is_outermost = closing >= self.brackets.len()
            || after.get(closing).is_some_and(|token| token.kind != Kind::Open);
        if self.row_count - first_row > 1 && (has_slashes || is_outermost) {
            self.raise(End::Closed);
        }
        Ok(())
    }

    fn split_entries(
        &mut self,
        entries: &[Token],
        fields: std::ops::Range<u32>,
        is_doubtful: bool,
    ) {
        self.release();
        for &(field, key) in &self.headings {
            let under = entries.iter().position(|entry| entry.field == field);
            if let (Some(at), Key::Rows | Key::Cols) = (under, key) {
                self.labels.set(key);
                self.labels.measure(&entries[at..=at]);
            }
        }
        let grouping = grouping(entries);
        let mut groups = entries
            .chunk_by(|_, next| match grouping {
                Grouping::Rows(inner) => Some(next.gap) == inner,
                _ => true,
            })
            .peekable();
        let mut base = fields.start;
        while let Some(group) = groups.next() {
            let heading = self.headings.iter().find(|(field, _)| *field == group[0].field);
            if let Some(&(_, key @ Key::Role(_))) = heading {
                self.labels.set(key);
            }
            let mut tokens = self.spare.pop().unwrap_or_default();
            tokens.clear();
            tokens.extend_from_slice(group);
            tokens.iter_mut().for_each(|token| token.field = token.field.saturating_sub(base));
            let next = groups.peek().map(|next| next[0].field);
            let mut row = self.row(
                tokens,
                next.map_or(fields.end, |next| next.saturating_sub(1)).saturating_sub(base),
            );
            base = next.unwrap_or(base);
            row.is_doubtful = is_doubtful;
            if next.is_some() {
                row.end = End::Joined;
            }
            if let Grouping::Core(core) = &grouping {
                row.core = Some(core.clone());
            }
            self.push(row);
        }
    }

    fn row(&self, tokens: Vec<Token>, fields: u32) -> Row {
        let end = if self.brackets.is_empty() { End::Line } else { End::Wrapped };
        Row {
            line: self.line,
            tokens,
            end,
            fields,
            columns: self.columns,
            shape: self.labels.shape,
            ..Row::default()
        }
    }

    fn push(&mut self, mut row: Row) {
        let is_title = row.is_doubtful && matches!(row.tokens[..], [only] if only.len() < 3);
        row.role = self.labels.take_role(is_title);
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
