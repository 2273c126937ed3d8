//! The stream of boards.

use std::io::Read;
use std::{fmt, str::FromStr};

use super::formats::{Formats, InputFormat};
use super::goals::Goals;
use super::item::Record;
use super::lines::{Buffer, Decoded, Lines, decoded};
use super::tile_set::TileSet;
use super::{Judge, ReadError};
use crate::puzzle::{Board, Goal, Shape};

/// Reads any number of boards, in any of the forms that people write, in constant memory.
///
/// It buffers its source, and calls `read` only when it needs more to decide on the next board.
/// It ends after the first error. Input without a board is an error.
pub struct Reader<R> {
    source: Decoded<R>,
    buffer: Buffer,
    formats: Formats,
    goals: Goals,
    record: Record,
    line: u64,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8 or UTF-16 text.
    pub fn new(source: R) -> Reader<R> {
        let (buffer, formats, goals, record) = Default::default();
        Reader {
            source: decoded(source),
            buffer,
            formats,
            goals,
            record,
            line: 0,
            has_ended: false,
        }
    }

    /// Sets the shape of every board. Each is then yielded as soon as its last line is read.
    #[must_use]
    pub fn size(mut self, size: Option<Shape>) -> Reader<R> {
        self.formats.output.settings.size = size;
        self
    }

    /// Reads this judge's format, which fixes the size too.
    #[must_use]
    pub fn judge(mut self, judge: Option<Judge>) -> Reader<R> {
        self.formats.judge = judge;
        self
    }

    /// Says what kind of text it is, so that nothing else is tried.
    #[must_use]
    pub fn format(mut self, format: InputFormat) -> Reader<R> {
        self.formats.format = format;
        self
    }

    /// Names the column of a table, or the key in JSON, that holds the board.
    #[must_use]
    pub fn column(mut self, name: Option<String>) -> Reader<R> {
        self.formats.output.settings.column = name;
        self
    }

    /// Passes over this many lines first.
    #[must_use]
    pub fn skip_lines(mut self, count: u64) -> Reader<R> {
        self.formats.lines_to_skip = count;
        self
    }

    /// Names the goal that the boards will be solved for.
    ///
    /// A board that the text labels as a goal is then skipped if it is this one. Any other is an
    /// error, since the boards beside it would be solved for the wrong goal.
    ///
    /// If the goal names its own tiles, every board must have its shape and hold those tiles.
    #[must_use]
    pub fn goal(mut self, goal: Goal) -> Reader<R> {
        self.formats.output.settings.tile_set = TileSet::of(&goal);
        self.formats.output.settings.goal = Some(goal);
        self
    }

    /// Takes each board's goal from the text: the one labelled so, its record's field, or else the
    /// next board. [`record`](Reader::record) gives it.
    ///
    /// ```
    /// use fbound::text::Reader;
    ///
    /// let table = "name,start,goal\nfirst,130867254,813047265\n";
    /// let mut reader = Reader::new(table.as_bytes()).goal_from_input(true);
    /// assert_eq!(reader.next().unwrap()?, "130867254".parse()?);
    /// assert_eq!(reader.record().goal, Some("813047265".parse()?));
    /// assert_eq!(reader.record().name.as_deref(), Some("first"));
    /// # Ok::<(), fbound::text::ReadError>(())
    /// ```
    #[must_use]
    pub fn goal_from_input(mut self, is_on: bool) -> Reader<R> {
        self.formats.output.settings.goal_from_input = is_on;
        self
    }

    /// Sets what to call with a remark for the user, such as that numbers were not read as tiles.
    #[must_use]
    pub fn on_notice(mut self, on_notice: impl FnMut(&str) + Send + 'static) -> Reader<R> {
        self.formats.output.notices.sink = Some(Box::new(on_notice));
        self
    }

    /// The line on which the last board began, counted from 1; 0 before the first.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What else the text says of the last board.
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn only_board(mut self) -> Result<Board, ReadError> {
        let board = self.next().unwrap_or_else(|| Err(ReadError::no_board()))?;
        match self.next().transpose()? {
            None => Ok(board),
            Some(_) => {
                Err(ReadError::at(self.line, "a second board begins here, and only one is wanted"))
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Result<Board, ReadError>> {
        if self.has_ended {
            return None;
        }
        let mut lines = Lines { source: &mut self.source, buffer: &mut self.buffer };
        let error = match self.goals.next_start(&mut self.formats, &mut lines) {
            Ok(Some(start)) => {
                (self.line, self.record) = (start.line, start.record);
                return Some(Ok(start.board));
            }
            Ok(None) => (self.line == 0).then(ReadError::no_board),
            Err(error) => Some(error),
        };
        self.has_ended = true;
        self.formats.output.notices.finish();
        error.map(Err)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.line).finish_non_exhaustive()
    }
}

/// Reads exactly one board, in any form that a [`Reader`] takes.
#[inline]
pub fn parse_board(text: &str, size: Option<Shape>) -> Result<Board, ReadError> {
    Reader::new(text.as_bytes()).size(size).only_board()
}

impl FromStr for Board {
    type Err = ReadError;

    #[inline]
    fn from_str(text: &str) -> Result<Board, ReadError> {
        parse_board(text, None)
    }
}
