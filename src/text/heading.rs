//! Lines above boards that give their size, their count or their number.
//!
//! Boards are read on their own merit. A heading is only believed once they bear it out.

use std::io::Read;

use super::ReadError;
use super::finder::Finder;
use super::label::size_in;
use super::reading::{Layout, Reading};
use super::row::{End, Spelling};
use super::token::Token;
use crate::puzzle::Shape;

#[derive(Clone, Copy)]
pub(super) enum Heading {
    /// A side, an area, a count, or the number of the board.
    Number(u32),
    Size,
    /// The numbers of a table's columns.
    Columns,
}

impl<R: Read> Finder<R> {
    /// What the row at the front, which begins no board, says about those below it.
    pub fn heading(&mut self) -> Option<Heading> {
        let is_whole =
            !(End::Line..End::Closed).contains(&self.rows[0].end) || self.nearest().is_near_line();
        if is_whole || self.rows.get(1).is_none() {
            return None;
        }
        let tokens = self.rows[0].tokens.clone();
        let below = &self.rows[1].tokens;
        let is_unlike = below.len() != tokens.len() || below[0].len() != tokens[0].len();
        if let Some(size) = size_in(&tokens).filter(|size| size.area() > 2) {
            let before = self.announced.replace(size);
            let fits = |shape: Shape| {
                shape.area() == size.area() && [size.rows(), size.cols()].contains(&shape.rows())
            };
            if self
                .find(1)
                .map_or(is_unlike && !self.nearest().is_near(), |found| fits(found.board.shape()))
            {
                return Some(Heading::Size);
            }
            self.announced = before;
        }
        if let [token] = tokens[..] {
            let is_heading = match token.len() {
                1 => is_unlike || self.find(1).is_some() || self.find(2).is_some(),
                _ if token.is_long() => {
                    is_unlike && self.habit.is_none() && !self.nearest().is_near()
                }
                _ => is_unlike || self.find(1).is_some(),
            };
            let number = token.number().filter(|_| is_heading)?;
            self.announced = Shape::new(number as usize, number as usize).ok().or(self.announced);
            return Some(Heading::Number(number));
        }
        let fits = |shape: Shape| {
            shape.area() == tokens.len()
                || (shape.rows(), shape.cols()) == (tokens.len(), tokens.len())
        };
        let is_columns = tokens.len() > 2
            && counts_up(&tokens)
            && self.find(1).is_some_and(|found| fits(found.board.shape()));
        is_columns.then_some(Heading::Columns)
    }

    /// Whether the row at the front is a few numbers in a title, above a square that needs none.
    pub fn is_title_of_grid(&mut self) -> bool {
        if self.rows[0].tokens.len() > 3 || self.rows[0].end == End::Joined || self.rows[0].is_named
        {
            return false;
        }
        self.find(1).is_some_and(|found| {
            let shape = found.board.shape();
            let is_spare =
                |token: &Token| token.number().is_none_or(|n| (n as usize) < shape.area());
            shape.rows() == shape.cols()
                && shape.rows() > 2
                && self.rows[0].tokens.iter().all(is_spare)
        })
    }

    /// Passes over column numbers that would be a board, where each line below has an index too.
    pub fn skip_numbered_header(&mut self) -> bool {
        let (row, count) = (&self.rows[0], self.rows[0].tokens.len());
        // The index's own column leaves a gap in front, or has a name.
        let has_gap = row.tokens[0].field > 0 || row.tokens[0].column > 0 && self.size.is_none();
        let has_gap = has_gap && row.end == End::Line && row.role.is_none();
        if count < 4 || !has_gap || !counts_up(&row.tokens) || !self.rows.continues(0, End::Pause) {
            return false;
        }
        let below = self.rows.get(1).map_or(0, |row| row.tokens.len());
        if !(count + 1..=count + count / 3).contains(&below) {
            return false;
        }
        let header = self.rows[0].clone();
        self.rows.splitter.note_dropped(header.line, &header.tokens);
        self.rows.advance(1);
        let layout = Layout::Within { skip: 1, count, length: below };
        self.habit = (count > 4).then_some((Reading { spelling: Spelling::Numbers, layout }, 1));
        true
    }
}

/// Whether the tokens count from 0 or from 1.
pub(super) fn counts_up(tokens: &[Token]) -> bool {
    let counts_from = |first| (first..).zip(tokens).all(|(n, token)| token.number() == Some(n));
    counts_from(0) || counts_from(1)
}

/// Checks lone numbers against the boards that follow them.
#[derive(Default)]
pub(super) struct Numbers {
    pub boards: u64,
    /// The line and value of the number above all boards, which may count them.
    first: Option<(u64, u32)>,
    /// The shape of the first board, if that number could describe it.
    described: Option<Shape>,
    /// A later number, which must describe the next board.
    pending: Option<(u64, u32)>,
    has_others: bool,
}

impl Numbers {
    pub fn note(&mut self, line: u64, number: u32) -> Result<(), ReadError> {
        if self.boards == 0 && self.first.is_none() {
            self.first = Some((line, number));
            return Ok(());
        }
        self.has_others = true;
        self.pending.replace((line, number)).map_or(Ok(()), |stray| Err(unexplained(stray)))
    }

    /// Counts a board.
    pub fn count(&mut self, shape: Shape) -> Result<(), ReadError> {
        self.boards += 1;
        let describes = |number: u32| {
            let is_side = shape.rows() == number as usize && shape.cols() == shape.rows();
            let is_ordinal = [self.boards - 1, self.boards].contains(&number.into());
            is_side || is_ordinal || [shape.area() - 1, shape.area()].contains(&(number as usize))
        };
        if self.boards == 1
            && self.pending.is_none()
            && self.first.is_some_and(|(_, number)| describes(number))
        {
            self.described = Some(shape);
        }
        match self.pending.take() {
            Some(stray) if !describes(stray.1) => Err(unexplained(stray)),
            _ => Ok(()),
        }
    }

    /// Checks the count at the end of the input. Returns a notice where it is in doubt.
    pub fn finish(&self) -> Result<Option<String>, ReadError> {
        if let Some(stray) = self.pending {
            return Err(unexplained(stray));
        }
        let Some((line, number)) =
            self.first.filter(|&(_, number)| u64::from(number) != self.boards)
        else {
            return Ok(None);
        };
        match self.described {
            Some(_) if self.boards == 1 && number > 0 || self.has_others => Ok(None),
            Some(shape) if shape.rows() == number as usize => Ok(Some(format!(
                "line {line}: {number} is read as the size, since {} boards follow",
                self.boards
            ))),
            _ => {
                let count = miscount(number.into(), self.boards);
                Err(ReadError::at(
                    line,
                    format!("{count}, so the first line fits neither a size nor a count"),
                ))
            }
        }
    }
}

fn unexplained((line, number): (u64, u32)) -> ReadError {
    ReadError::at(
        line,
        format!("{number} is neither a board nor the size or number of the next one"),
    )
}

pub(super) fn miscount(announced: u64, found: impl std::fmt::Display) -> String {
    let boards = if announced == 1 { "board was" } else { "boards were" };
    format!("{announced} {boards} announced and {found} found")
}
