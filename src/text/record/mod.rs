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
    /// The last word before the board.
    key: Option<Token>,
    /// How many brackets are open where the label's line begins.
    depth: usize,
}

/// Whether a line is a record that has lost its board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    None,
    Possible,
    Certain,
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
    /// Keeps a line, which begins within `depth` brackets.
    pub fn note(&mut self, line: u64, tokens: &[Token], fields: u32, depth: usize) {
        let at = self.outlines.partition_point(|outline| outline.line < line);
        if line <= self.last.line || self.outlines.get(at).is_some_and(|next| next.line == line) {
            return;
        }
        self.outlines.insert(at, Outline::new(line, tokens, fields, depth));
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

    /// Checks the lines below the last board. Returns one that is in doubt.
    pub fn finish(&mut self) -> Result<Option<u64>, ReadError> {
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
            (frame.label, frame.key, frame.depth) =
                (own.label(), own.key(first.tokens[0].column), own.depth);
        }
        // A label may stand above its board.
        if frame.label.is_empty()
            && let Some(at) = passed.iter().rposition(|outline| !outline.label().is_empty())
            && passed[at].is_open()
        {
            let above = passed.remove(at);
            (frame.label, frame.key, frame.depth) =
                (above.label(), above.key(u32::MAX), above.depth);
        }
        while self.outlines.front().is_some_and(|outline| outline.line <= frame.line) {
            self.outlines.pop_front();
        }
        let doubt = self.check_passed(&passed, Some(frame))?;
        // Among boards with a name each, another name may have lost its board, or be a remark.
        let are_named = [&self.last, &*frame].iter().all(|it| it.area > 0 && !it.label.is_empty())
            && !is_same(&self.last.label, &frame.label);
        Ok(match &passed[..] {
            [only] if are_named && !only.label().is_empty() => Some(only.line),
            _ => doubt,
        })
    }

    /// Fails at the first of these lines, between the last board and the `next`, that is a record.
    fn check_passed(
        &mut self,
        passed: &[Outline],
        next: Option<&Frame>,
    ) -> Result<Option<u64>, ReadError> {
        let (last, model) = (&self.last, next.unwrap_or(&self.last));
        let is_between = next.is_some() && is_same(&last.label, &model.label);
        let header = self.header;
        let is_header =
            |it: &Outline| header.is_some_and(|name| name.text() == it.tokens[0].text());
        let table_goes_on =
            next.is_some_and(|next| next.fields > 0) && !passed.iter().any(is_header);
        let (mut is_under_header, mut doubt) = (false, None);
        for outline in passed {
            let (follows, start) = (outline.line == last.line + 1, outline.tokens[0]);
            let is_header_again = self.header.is_some_and(|name| name.text() == start.text());
            let has_fields =
                outline.fields > 0 && !is_header_again && !outline.is_about_columns(next.is_none());
            let is_like_next = has_fields && next.is_some_and(|next| next.fields == outline.fields);
            let is_last = outline.line == passed[passed.len() - 1].line;
            let is_below_record = has_fields && follows && last.fields > 0;
            let is_word = |token: &Token| token.field == model.field && token.kind == Kind::Word;
            let in_table = match is_like_next && is_under_header {
                _ if is_below_record && table_goes_on => Loss::Certain,
                _ if is_below_record && outline.fields == last.fields => Loss::Possible,
                true if outline.tokens.iter().any(is_word) => Loss::Possible,
                true => Loss::Certain,
                _ if is_like_next && is_last && !outline.names(model.field) => Loss::Certain,
                _ => Loss::None,
            };
            let loss = in_table.max(outline.loss_under_label(model, is_between));
            let is_in_sequence = start.number().is_some_and(|number| {
                last.number == number.checked_sub(1)
                    && number > 0
                    && next.is_none_or(|next| next.number > Some(number))
                    && outline.words() <= usize::from(next.is_some())
            });
            let is_in_batch = follows && last.area > 0 && model.area > 0;
            if loss == Loss::Certain
                || is_in_sequence
                || is_in_batch && outline.is_placeholder()
                || [last, model].iter().any(|frame| outline.is_nearly_compact(frame))
            {
                let fault = "has no board that can be read, unlike the lines like it; \
                    correct it or remove it";
                return Err(ReadError::about(outline.line, fault.into()));
            }
            if loss == Loss::Possible {
                doubt = doubt.or(Some(outline.line));
            } else if is_like_next && outline.names(model.field) {
                (is_under_header, self.header) = (true, Some(start));
            }
        }
        Ok(doubt)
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
    let depths = tokens.iter().scan(0, |depth, token| {
        *depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        Some(*depth)
    });
    let keys = || depths.clone().enumerate().filter(|(at, _)| is_key(at));
    let (first, depth) = keys().find(|(at, _)| has_board(at))?;
    let holds_object = |at: usize| tokens.get(at + 2).is_some_and(|value| value.text() == b"{");
    keys()
        .filter(|&(at, own)| own == depth && tokens[at].text() == tokens[first].text())
        .any(|(at, _)| !has_board(&at) && !holds_object(at))
        .then_some(tokens[first])
}

fn is_same(a: &[Token], b: &[Token]) -> bool {
    a.iter().map(Token::text).eq(b.iter().map(Token::text))
}
