//! Brackets, which end rows and bound what a label says.

use super::Splitter;
use crate::text::ReadError;
use crate::text::row::End;
use crate::text::sides::Sides;
use crate::text::token::{Kind, Token};

const MAX_DEPTH: usize = 8;

pub(super) struct Bracket {
    pub line: u64,
    pub rows_before: u64,
    /// It holds moves or the like, under a key of an object.
    pub is_aside: bool,
    /// The sides that were stated outside it.
    sides: Sides,
}

impl Splitter {
    /// Follows the brackets and labels among tokens that are no tiles.
    pub(super) fn punctuate(&mut self, tokens: &[Token]) -> Result<(), ReadError> {
        for token in tokens {
            match token.kind {
                Kind::Open if self.brackets.len() == MAX_DEPTH => {
                    return Err(ReadError::at(
                        self.line,
                        format!("brackets nest more than {MAX_DEPTH} deep"),
                    ));
                }
                Kind::Open => self.open(token),
                Kind::Close => self.close(token),
                _ => self.labels.read(token),
            }
        }
        Ok(())
    }

    /// Gives the rows of the list that has just ended the size that follows them.
    pub(super) fn size_last_rows(&mut self) -> bool {
        let count = (self.row_count - self.unsized_from) as usize;
        let sides = self.labels.sides;
        self.last_size = Some((self.line, sides));
        self.rows.iter_mut().rev().take(count).for_each(|row| row.sides = sides);
        count > 0
    }

    fn open(&mut self, token: &Token) {
        self.release();
        let is_object = token.text() == b"{";
        if is_object && self.has_closed_object {
            self.unsized_from = self.row_count;
        }
        let is_aside = !is_object
            && !self.has_one_list
            && self.brackets.last().is_some_and(|outer| outer.is_aside || self.labels.is_aside);
        let (line, rows_before, sides) = (self.line, self.row_count, self.labels.sides);
        self.brackets.push(Bracket { line, rows_before, is_aside, sides });
    }

    fn close(&mut self, token: &Token) {
        self.release();
        self.labels.is_aside = false;
        let Some(bracket) = self.brackets.pop() else { return };
        if bracket.rows_before == self.row_count {
            // A call without tiles may size anything, such as a button.
            self.labels.sides.is_stray |=
                token.text() == b")" && self.labels.sides != bracket.sides;
            return;
        }
        // The keys of one object say nothing about the next.
        (self.labels.sides, self.unsized_from) = (bracket.sides, bracket.rows_before);
        self.has_closed_object = token.text() == b"}";
        if self.has_closed_object {
            self.labels.role = None;
        }
        match (self.row_count - bracket.rows_before, self.rows.back_mut()) {
            (_, None) => {}
            (1, Some(row)) if row.end <= End::Line => {
                row.end = if self.brackets.is_empty() { End::Bracket } else { End::Joined };
            }
            (1, _) if self.brackets.is_empty() => self.raise(End::Bracket),
            (1, _) => {}
            _ => self.raise(End::Closed),
        }
    }
}
