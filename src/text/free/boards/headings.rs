//! Rows above boards: titles, and lines that give a size, a count or a number.
//!
//! Boards are read on their own merit. A heading is only believed once they bear it out.

use std::fmt::Display;

use super::diagnose::Attempt;
use super::finder::{Finder, TINY};
use super::reading::{Layout, Reading, Spelling};
use crate::puzzle::Shape;
use crate::text::ReadError;
use crate::text::free::lex::Token;
use crate::text::free::rows::{End, LOOK_AHEAD, Row, counts_up, size_in};

pub(super) const SKIP_LINES: &str = "--skip-lines passes over a header";

pub(super) enum Heading {
    /// A side, an area, a count, or the number of the board.
    Number(u32),
    Size,
    /// The numbers of a table's columns.
    Columns,
    /// This many rows are part of a title or comment.
    Title(usize),
}

/// What the row at the front is, given that it begins no board. `None` if it is a mistake.
pub(super) fn heading(finder: &mut Finder<'_>) -> Option<Heading> {
    if finder.rows[0].is_doubtful {
        return title_height(finder).map(Heading::Title);
    }
    let is_mistake = |it: Attempt| it.is_near() && it.widths.len() == 1;
    if !(End::Line..End::Closed).contains(&finder.rows[0].end)
        || is_mistake(Attempt::nearest(finder))
    {
        return None;
    }
    let tokens = finder.rows[0].tokens.clone();
    let below = &finder.rows.get(1)?.tokens;
    let is_unlike = below.len() != tokens.len() || below[0].len() != tokens[0].len();
    // `1 2` is more likely a row than a size.
    if let Some(size) = size_in(&tokens).filter(|size| size.area() > 2) {
        let before = finder.sizes.announced.replace(size);
        let fits =
            |it: Shape| it.area() == size.area() && [size.rows(), size.cols()].contains(&it.rows());
        let found = finder.find(1).map(|found| fits(found.board.shape()));
        if found.unwrap_or_else(|| is_unlike && !Attempt::nearest(finder).is_near()) {
            // With no board right below it, it may as well be what is left of one.
            return Some(if found.is_some() { Heading::Size } else { Heading::Title(1) });
        }
        finder.sizes.announced = before;
    }
    let [token] = tokens[..] else {
        let fits =
            |it: Shape| it.area() == tokens.len() || [it.rows(), it.cols()] == [tokens.len(); 2];
        let is_columns =
            tokens.len() > 2 && counts_up(&tokens) && fits(finder.find(1)?.board.shape());
        return is_columns.then_some(Heading::Columns);
    };
    let is_heading = match token.is_long() {
        true => {
            is_unlike && finder.previous_reading.is_none() && !Attempt::nearest(finder).is_near()
        }
        // A count may be followed by a side.
        false => {
            is_unlike || finder.find(1).is_some() || token.len() == 1 && finder.find(2).is_some()
        }
    };
    let number = token.number().filter(|_| is_heading)?;
    finder.sizes.announced =
        Shape::new(number as usize, number as usize).ok().or(finder.sizes.announced);
    Some(Heading::Number(number))
}

/// How many rows the title at the front takes, unless it is nearly a board.
fn title_height(finder: &mut Finder<'_>) -> Option<usize> {
    let row = finder.rows[0].clone();
    // A board has one blank, so rows that each begin with `#` and are too short for a 3x3 board are comments.
    let is_comment = |row: &Row| row.tokens[0].is("#") && row.tokens.len() < 9;
    let height = (0..LOOK_AHEAD)
        .take_while(|&at| finder.rows.get(at).is_some_and(is_comment))
        .count()
        .max(1);
    let is_number = matches!(row.tokens[..], [only] if !only.is_long() && row.end != End::Joined);
    // As in `Board 1 (2x2)`.
    let has_size =
        matches!(row.tokens[..], [number, size] if number.len() < 3 && size_in(&[size]).is_some());
    let names_columns = row.tokens.len() > 2
        && (b'a'..=b'z')
            .zip(&row.tokens)
            .all(|(letter, it)| it.text().eq_ignore_ascii_case(&[letter]));
    let is_title = height > 1
        || has_size
        || names_columns && finder.find(1).is_some()
        || is_number && (row.tokens[0].len() < 3 || finder.find(1).is_some());
    if !is_title && Attempt::nearest(finder).is_near() && !is_above_square(finder, &row) {
        return None;
    }
    let rows = &finder.rows;
    (height..).find(|&at| {
        rows.peek(at).is_none_or(|it| it.line != row.line) || rows[at - 1].end != End::Joined
    })
}

/// Whether up to three numbers in a title stand above a square of 3x3 or more that needs none of them.
fn is_above_square(finder: &mut Finder<'_>, row: &Row) -> bool {
    row.tokens.len() <= 3
        && row.end != End::Joined
        && !row.is_named
        && finder.find(1).is_some_and(|found| {
            let shape = found.board.shape();
            let is_spare = |token: &Token| token.number() < Some(shape.area() as u32);
            shape.rows() == shape.cols() && shape.rows() > 2 && row.tokens.iter().all(is_spare)
        })
}

/// Whether the front row numbers the columns above lines with an index, as pandas writes them.
/// Such a row would be a board itself.
pub(super) fn is_numbered_header(finder: &mut Finder<'_>) -> bool {
    let (row, count) = (&finder.rows[0], finder.rows[0].tokens.len());
    // The index's own column leaves a gap in front, or has a name.
    let has_gap =
        row.tokens[0].field > 0 || row.tokens[0].column > 0 && finder.sizes.given.is_none();
    let is_alone = row.end == End::Line && row.role.is_none();
    if count < TINY
        || !has_gap
        || !is_alone
        || !counts_up(&row.tokens)
        || !finder.rows.continues(0, End::Pause)
    {
        return false;
    }
    // Below it come the index and a few columns with names.
    let length = finder.rows[1].tokens.len();
    let is_header = (count + 1..=count + count / 3).contains(&length);
    let reading = Reading(Spelling::Numbers, Layout::Within { skip: 1, count, length });
    finder.previous_reading = (is_header && count > TINY).then_some((reading, 1));
    is_header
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
    has_later: bool,
}

impl Numbers {
    pub fn note(&mut self, line: u64, number: u32) -> Result<(), ReadError> {
        if self.boards == 0 && self.first.is_none() {
            self.first = Some((line, number));
            return Ok(());
        }
        self.has_later = true;
        unexplained(self.pending.replace((line, number)))
    }

    pub fn announces(&self, count: u32) -> bool {
        self.first.is_some_and(|(_, number)| number == count)
    }

    pub fn count(&mut self, shape: Shape) -> Result<(), ReadError> {
        self.boards += 1;
        let (area, side) = (shape.area() as u64, shape.rows() as u64);
        let describes = |&(_, number): &(u64, u32)| {
            [self.boards - 1, self.boards, area - 1, area].contains(&number.into())
                || side * side == area && side == u64::from(number)
        };
        if self.boards == 1 && self.pending.is_none() && self.first.as_ref().is_some_and(describes)
        {
            self.described = Some(shape);
        }
        unexplained(self.pending.take().filter(|number| !describes(number)))
    }

    /// Checks the count at the end. Returns the first line if it is only taken for a size.
    pub fn finish(&self, may_be_pairs: bool) -> Result<Option<(u64, u32)>, ReadError> {
        unexplained(self.pending)?;
        let is_count =
            |count: u64| count == self.boards || may_be_pairs && count * 2 == self.boards;
        let Some((line, number)) = self.first.filter(|&(_, number)| !is_count(number.into()))
        else {
            return Ok(None);
        };
        match self.described {
            Some(_)
                if number > 0 && (self.boards == 1 || may_be_pairs && self.boards == 2)
                    || self.has_later =>
            {
                Ok(None)
            }
            Some(shape) if shape.rows() == number as usize => Ok(self.first),
            _ => {
                let count = miscount(number.into(), self.boards);
                Err(ReadError::at(
                    line,
                    format!(
                        "{count}, so the first line fits neither a size nor a count; {SKIP_LINES}"
                    ),
                ))
            }
        }
    }
}

fn unexplained(number: Option<(u64, u32)>) -> Result<(), ReadError> {
    let Some((line, number)) = number else { return Ok(()) };
    Err(ReadError::at(
        line,
        format!("{number} is neither a board nor the size or number of the next one; {SKIP_LINES}"),
    ))
}

pub fn miscount(announced: u64, found: impl Display) -> String {
    let boards = if announced == 1 { "board was" } else { "boards were" };
    format!("{announced} {boards} announced and {found} found")
}
