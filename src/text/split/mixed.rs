//! Rows from a line that has words, brackets or several kinds of separator.

use std::mem::take;

use super::Splitter;
use crate::text::ReadError;
use crate::text::label::{Key, is_named};
use crate::text::phrase::{Grouping, Phrase, find_phrases, grouping};
use crate::text::record::key_without_board;
use crate::text::row::End;
use crate::text::sides::Sides;
use crate::text::token::{Kind, Token};

/// Whether the tokens end an object whose tiles all stand in one list of lists.
fn is_one_list(tokens: &[Token], phrases: &[Phrase]) -> bool {
    let mut kept = phrases.iter().filter(|phrase| phrase.is_kept);
    let (Some(only), None) = (kept.next(), kept.next()) else { return false };
    let before = tokens[..only.tokens.start].iter().rev();
    only.entries > 8
        && !tokens.iter().any(Token::is_long)
        && tokens[tokens.len() - 1].text() == b"}"
        && before.take_while(|token| token.kind == Kind::Open).count() > 1
}

impl Splitter {
    pub(super) fn split_tokens(&mut self, tokens: &[Token]) -> Result<(), ReadError> {
        let mut phrases = take(&mut self.phrases);
        find_phrases(tokens, &mut phrases);
        if self.lexer.is_mixed
            && let Some(key) = key_without_board(tokens, &phrases)
        {
            return Err(ReadError::at(
                self.line,
                format!("one \"{key}\" holds no board, unlike the others; correct it or remove it"),
            ));
        }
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
        // A size may follow its board, on the same line or within the same braces.
        if self.brackets.is_empty() {
            self.unsized_from = self.row_count;
        }
        self.has_one_list = has_words && self.brackets.is_empty() && is_one_list(tokens, &phrases);
        let mut has_sized_rows = false;
        let mut at = 0;
        for phrase in &phrases {
            self.punctuate(&tokens[at..phrase.tokens.start])?;
            at = phrase.tokens.end;
            let own = &tokens[phrase.tokens.clone()];
            let is_label = has_words && (phrase.entries <= 3 || !phrase.is_kept);
            let sides = self.labels.sides;
            let is_side = is_label && self.labels.measure(own);
            if is_side || self.labels.sides != sides {
                has_sized_rows |= self.size_last_rows();
            }
            if phrase.is_kept && !is_side {
                let begins_with_tiles = phrase.tokens.start == 0
                    && own.iter().take_while(|token| token.has_digit()).count() > 1;
                let is_doubtful = has_words && !begins_with_tiles
                    || !has_digits
                    || own[0].kind != Kind::Junk && own[0].text().starts_with(b"#");
                self.split_phrase(tokens, phrase, is_doubtful)?;
            } else {
                self.punctuate(own)?;
                if (!has_words || phrase.tokens.start == 0) && own.iter().any(Token::has_digit) {
                    self.note_dropped(self.line, own);
                }
            }
        }
        self.punctuate(&tokens[at..])?;
        if has_sized_rows && self.labels.sides.is_firm && self.brackets.is_empty() {
            self.labels.sides = Sides::default();
        }
        let sides = &mut self.labels.sides;
        sides.is_stray |= sides.is_firm && sides.area().is_none() && self.brackets.is_empty();
        self.phrases = phrases;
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
        if is_doubtful && is_named(&tokens[..phrase.tokens.start]) {
            let count = (self.row_count - first_row) as usize;
            self.rows.iter_mut().rev().take(count).for_each(|row| row.is_named = true);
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
            let mut tokens = self.copy(group);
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
}
