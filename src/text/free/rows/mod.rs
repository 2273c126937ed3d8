//! The second stage: groups tokens into rows, and notes what else the lines say.

mod brackets;
mod column_order;
mod labels;
mod notes;
mod phrases;
mod row;
mod sides;
mod splitter;
mod tidy;
mod titles;

use std::ops::Index;
use std::sync::Arc;

pub(in crate::text) use brackets::{MAX_DEPTH, too_deep};
pub(in crate::text) use column_order::{check_names, numbered_name};
pub(super) use notes::{Notes, Outline, Statement};
pub(super) use row::{End, Role, Row};
pub(in crate::text) use sides::Sides;
pub(super) use sides::{counts_up, size_in};

use super::lex::{Lexer, Token};
use crate::text::ReadError;
use crate::text::lines::Source;
use crate::text::notices::Notices;
use crate::text::tile_set::TileSet;
use splitter::Splitter;

/// The most rows to look ahead: room for the tallest board, and for the one after it.
pub(super) const LOOK_AHEAD: usize = 256;

/// What this stage keeps between boards.
#[derive(Default)]
pub(in crate::text) struct Rows {
    lexer: Lexer,
    splitter: Splitter,
    has_ended: bool,
    /// What cut the input short. The boards before it come first.
    failure: Option<ReadError>,
}

impl Rows {
    pub fn for_judge() -> Rows {
        Rows { lexer: Lexer::for_judge(), ..Rows::default() }
    }

    pub fn expect(&mut self, tiles: &Option<Arc<TileSet>>) {
        self.lexer.expect(tiles);
    }

    /// Begins another text, whose boards have these sides.
    pub fn restart(&mut self, sides: Sides) {
        self.lexer.restart();
        self.splitter.restart(sides);
        (self.has_ended, self.failure) = (false, None);
    }
}

/// A view of the next rows. Input is read only when a row beyond them is asked for.
pub(in crate::text) struct Window<'a> {
    pub state: &'a mut Rows,
    pub source: &'a mut dyn Source,
    pub notices: &'a mut Notices,
}

impl Window<'_> {
    /// The row at this distance from the front, unless the input ends before it.
    #[inline]
    pub fn get(&mut self, at: usize) -> Option<&Row> {
        while self.peek(at).is_none() && self.read_line() {}
        self.peek(at)
    }

    /// The row, if it has been read already.
    pub fn peek(&self, at: usize) -> Option<&Row> {
        self.state.splitter.queue.rows.get(at)
    }

    /// Whether another row follows the one at `at`, with an end weaker than `limit` between them.
    #[inline]
    pub fn continues(&mut self, at: usize, limit: End) -> bool {
        while self[at].end < limit && self.peek(at + 1).is_none() && self.read_line() {}
        self[at].end < limit && self.peek(at + 1).is_some()
    }

    /// Whether the input was cut short right after this row, so that its board may be incomplete.
    pub fn is_cut_after(&self, at: usize) -> bool {
        self.has_failed() && self.peek(at + 1).is_none() && self[at].end < End::Bracket
    }

    pub fn has_failed(&self) -> bool {
        self.state.failure.is_some()
    }

    pub fn take_failure(&mut self) -> Result<(), ReadError> {
        self.state.failure.take().map_or(Ok(()), Err)
    }

    pub fn advance(&mut self, count: usize) {
        self.state.splitter.queue.drop_front(count);
    }

    pub(in crate::text::free) fn notes(&mut self) -> &mut Notes {
        &mut self.state.splitter.notes
    }

    /// Gives the front row this role, unless it has one.
    pub fn hand_on(&mut self, role: Option<Role>) {
        self.get(0);
        let front = self.state.splitter.queue.rows.front_mut();
        front.into_iter().for_each(|row| row.role = row.role.or(role));
    }

    /// Cuts the front row into rows of `width` tokens.
    pub fn divide_front(&mut self, width: usize) {
        let rows = &mut self.state.splitter.queue.rows;
        let Some(mut whole) = rows.pop_front() else { return };
        for tokens in std::mem::take(&mut whole.tokens).rchunks(width).map(<[Token]>::to_vec) {
            rows.push_front(Row { tokens, core: None, edge_word: None, ..whole.clone() });
        }
    }

    /// Returns whether there was more to read.
    fn read_line(&mut self) -> bool {
        let Rows { lexer, splitter, has_ended, failure } = self.state;
        let had_ended = *has_ended;
        while !*has_ended {
            *failure = match self.source.next_line() {
                Ok(Some((number, text))) => splitter.split(lexer.scan(number, text), self.notices),
                Ok(None) => splitter.finish().inspect(|()| *has_ended = true),
                Err(error) => Err(error),
            }
            .err();
            *has_ended |= failure.is_some();
            if !splitter.awaits_arguments() {
                break;
            }
        }
        !had_ended
    }
}

impl Index<usize> for Window<'_> {
    type Output = Row;

    #[inline]
    fn index(&self, at: usize) -> &Row {
        &self.state.splitter.queue.rows[at]
    }
}
