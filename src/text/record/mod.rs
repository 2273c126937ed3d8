//! Tells a title from a record whose board is spoilt or missing, which looks like its neighbours.

use std::collections::VecDeque;

use super::ReadError;
use super::finder::Found;
use super::phrase::Phrase;
use super::reading::Layout;
use super::row::Row;
use super::token::{Kind, Token};
use super::window::LOOK_AHEAD;

mod outline;

use outline::Outline;

/// What stands around a board.
#[derive(Default)]
struct Frame {
    /// The last line of the board.
    line: u64,
    /// The area of a board on one line, or else 0.
    area: usize,
    /// The line's delimiters, if some of them part the board from other fields.
    fields: u32,
    /// The field in which the board begins.
    field: u32,
    number: Option<u32>,
    label: Vec<Token>,
}

/// The lines since the last board.
#[derive(Default)]
pub(super) struct Records {
    outlines: VecDeque<Outline>,
    last: Frame,
    /// The first name in the table's header, which may be repeated.
    header: Option<Token>,
}

impl Records {
    /// Keeps a line, which `is_nested` if it begins within brackets.
    pub fn note(&mut self, line: u64, tokens: &[Token], fields: u32, is_nested: bool) {
        let at = self.outlines.partition_point(|outline| outline.line < line);
        if line <= self.last.line || self.outlines.get(at).is_some_and(|next| next.line == line) {
            return;
        }
        self.outlines.insert(at, Outline::new(line, tokens, fields, is_nested));
        if self.outlines.len() > LOOK_AHEAD * 4 {
            self.outlines.remove(LOOK_AHEAD);
        }
    }

    /// Checks the lines above a board, whose rows are at the front. Returns one that is in doubt.
    #[inline]
    pub fn check(&mut self, rows: &VecDeque<Row>, found: &Found) -> Result<Option<u64>, ReadError> {
        let (first, last) = (&rows[0], &rows[found.height - 1]);
        let area = if first.line == last.line { found.board.shape().area() } else { 0 };
        let mut frame =
            Frame { line: last.line, area, field: first.tokens[0].field, ..Frame::default() };
        if let Layout::Within { skip, count, .. } = found.reading.layout {
            let inner = first.tokens[skip + count - 1].field - first.tokens[skip].field;
            frame.fields = if first.fields > inner { first.fields } else { 0 };
            frame.field = first.tokens[skip].field;
            frame.number = first.tokens[0].number().filter(|_| skip > 0);
        }
        let doubt = match self.outlines.is_empty() {
            true => None,
            false => self.check_outlines(rows, found, &mut frame)?,
        };
        self.last = frame;
        Ok(doubt)
    }

    /// Checks the lines below the last board.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        let below: Vec<Outline> = self.outlines.drain(..).collect();
        self.check_passed(&below, None)
    }

    #[inline(never)]
    fn check_outlines(
        &mut self,
        rows: &VecDeque<Row>,
        found: &Found,
        frame: &mut Frame,
    ) -> Result<Option<u64>, ReadError> {
        let first = &rows[0];
        let is_beside = |line| line + 1 == first.line || line == frame.line + 1;
        let mut near = self.outlines.iter().take_while(|outline| outline.line <= frame.line + 1);
        if frame.area == 0
            && let Some(error) =
                near.find_map(|row| row.spoilt_row(first, found).filter(|_| is_beside(row.line)))
        {
            return Err(error);
        }
        let count = self.outlines.partition_point(|outline| outline.line < first.line);
        let mut passed: Vec<Outline> = self.outlines.drain(..count).collect();
        if let Some(own) = self.outlines.front().filter(|own| own.line == first.line) {
            let span = |row: &Row| row.tokens[row.tokens.len() - 1].field - row.tokens[0].field;
            let inner: u32 = rows.iter().take(found.height).map(span).sum();
            let between = if inner > 0 { found.height as u32 - 1 } else { 0 };
            let start = own.tokens.iter().find(|token| token.column == first.tokens[0].column);
            // The row's own fields count from the token before it.
            frame.field +=
                start.map_or(0, |token| token.field.saturating_sub(first.tokens[0].field));
            if frame.area > 0 && own.fields > inner + between {
                frame.fields = own.fields;
            }
            if own.tokens[0].column < first.tokens[0].column {
                frame.number = own.tokens[0].number();
            }
            frame.label = own.label();
        }
        // A label may stand above its board.
        if frame.label.is_empty()
            && let Some(at) = passed.iter().rposition(|outline| !outline.label().is_empty())
            && passed[at].is_open()
        {
            frame.label = passed.remove(at).label();
        }
        while self.outlines.front().is_some_and(|outline| outline.line <= frame.line) {
            self.outlines.pop_front();
        }
        self.check_passed(&passed, Some(frame))?;
        // Among boards with a name each, another name may have lost its board, or be a remark.
        let are_named = [&self.last, &*frame].iter().all(|it| it.area > 0 && !it.label.is_empty())
            && !is_same(&self.last.label, &frame.label);
        Ok(match &passed[..] {
            [only] if are_named && !only.label().is_empty() => Some(only.line),
            _ => None,
        })
    }

    /// Fails at the first of these lines, between the last board and the `next`, that is a record.
    fn check_passed(&mut self, passed: &[Outline], next: Option<&Frame>) -> Result<(), ReadError> {
        let (last, model) = (&self.last, next.unwrap_or(&self.last));
        let mut is_under_header = false;
        for outline in passed {
            let (follows, start) = (outline.line == last.line + 1, outline.tokens[0]);
            let is_header_again = self.header.is_some_and(|name| name.text() == start.text());
            let has_fields = outline.fields > 0 && !is_header_again;
            let is_like_next = has_fields && next.is_some_and(|next| next.fields == outline.fields);
            let is_last = outline.line == passed[passed.len() - 1].line;
            let is_in_table = has_fields && follows && last.fields > 0
                || is_like_next && (is_under_header || is_last && !outline.names(model.field));
            let is_in_sequence = start.number().is_some_and(|number| {
                last.number == number.checked_sub(1)
                    && number > 0
                    && next.is_none_or(|next| next.number > Some(number))
                    && outline.words() <= usize::from(next.is_some())
            });
            let has_label = !model.label.is_empty()
                && is_same(&outline.label(), &model.label)
                && !outline.has_other_value();
            let is_in_batch = follows && last.area > 0 && model.area > 0;
            if is_in_table
                || is_in_sequence
                || has_label
                || is_in_batch && outline.is_placeholder()
                || [last, model].iter().any(|frame| outline.is_nearly_compact(frame))
            {
                let fault = "has no board that can be read, unlike the lines like it; \
                    correct it or remove it";
                return Err(ReadError::about(outline.line, fault.into()));
            }
            if is_like_next && outline.names(model.field) {
                (is_under_header, self.header) = (true, Some(start));
            }
        }
        Ok(())
    }
}

/// Among several objects on one line, the key of their boards, if it once has another value.
pub(super) fn key_without_board(tokens: &[Token], phrases: &[Phrase]) -> Option<Token> {
    tokens.iter().filter(|token| token.kind == Kind::Close && token.text() == b"}").nth(1)?;
    let is_key = |at: &usize| {
        tokens[*at].kind == Kind::Word
            && tokens.get(at + 1).is_some_and(|it| it.kind == Kind::Colon)
    };
    let has_board = |key: &usize| {
        let opened = tokens[key + 2..].iter().take_while(|token| token.kind == Kind::Open).count();
        let at = phrases.binary_search_by_key(&(key + 2 + opened), |phrase| phrase.tokens.start);
        at.is_ok_and(|at| {
            phrases[at].is_kept && (phrases[at].entries > 3 || tokens[key + 2 + opened].len() > 2)
        })
    };
    let keys = || (0..tokens.len()).filter(is_key);
    let key = tokens[keys().find(has_board)?];
    let holds_object = |at: usize| tokens.get(at + 2).is_some_and(|value| value.text() == b"{");
    keys()
        .any(|at| tokens[at].text() == key.text() && !has_board(&at) && !holds_object(at))
        .then_some(key)
}

fn is_same(a: &[Token], b: &[Token]) -> bool {
    a.iter().map(Token::text).eq(b.iter().map(Token::text))
}
