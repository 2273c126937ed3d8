//! The rows that are not yet boards. Input is read only when a row beyond them is asked for.

use std::io::Read;
use std::ops::Index;

use super::ReadError;
use super::lines::Lines;
use super::row::{End, Row};
use super::split::Splitter;

/// The most rows to look ahead: room for the tallest board, and for the one after it.
pub(super) const LOOK_AHEAD: usize = 256;

pub(super) struct Window<R> {
    lines: Lines<R>,
    pub splitter: Splitter,
    has_ended: bool,
    /// What cut the input short. The boards before it come first.
    pub failure: Option<ReadError>,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Window<R> {
        Window {
            lines: Lines::new(source),
            splitter: Splitter::default(),
            has_ended: false,
            failure: None,
        }
    }

    /// The row at this distance from the front, unless the input ends before it.
    #[inline]
    pub fn get(&mut self, at: usize) -> Option<&Row> {
        while at >= self.splitter.rows.len() && !self.has_ended {
            self.read_line();
        }
        self.splitter.rows.get(at)
    }

    /// The row, if it has been read already.
    pub fn peek(&self, at: usize) -> Option<&Row> {
        self.splitter.rows.get(at)
    }

    /// Whether another row follows the one at `at`, with an end weaker than `limit` between them.
    #[inline]
    pub fn continues(&mut self, at: usize, limit: End) -> bool {
        while self[at].end < limit && at + 1 == self.splitter.rows.len() && !self.has_ended {
            self.read_line();
        }
        self[at].end < limit && at + 1 < self.splitter.rows.len()
    }

    /// Whether the input was cut short right after this row, so that its board may be incomplete.
    pub fn is_cut_after(&self, at: usize) -> bool {
        self.failure.is_some() && at + 1 == self.splitter.rows.len() && self[at].end < End::Bracket
    }

    pub fn advance(&mut self, count: usize) {
        for _ in 0..count {
            if let Some(row) = self.splitter.rows.pop_front() {
                self.splitter.recycle(row);
            }
        }
    }

    fn read_line(&mut self) {
        self.split_line();
        while self.splitter.is_within_call() && !self.has_ended {
            self.split_line();
        }
    }

    fn split_line(&mut self) {
        let result = match self.lines.next() {
            Ok(Some((number, text))) => self.splitter.split(number, text),
            Ok(None) => {
                self.has_ended = true;
                self.splitter.finish()
            }
            Err(error) => Err(error),
        };
        if let Err(error) = result {
            (self.has_ended, self.failure) = (true, Some(error));
        }
    }
}

impl<R> Index<usize> for Window<R> {
    type Output = Row;

    #[inline]
    fn index(&self, at: usize) -> &Row {
        &self.splitter.rows[at]
    }
}
