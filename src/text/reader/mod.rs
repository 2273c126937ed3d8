//! The stream of boards.

use std::io::Read;
use std::{fmt, str::FromStr};

use super::finder::Finder;
use super::heading::{Heading, Numbers};
use super::judge::JudgeInput;
use super::label::size_in;
use super::row::{End, Row};
use super::token::Token;
use super::window::LOOK_AHEAD;
use super::{Judge, ReadError};
use crate::puzzle::{Board, Goal, Shape};

mod goals;
mod notices;

use notices::{Doubt, Notice};

/// Reads any number of boards, in any of the forms that people write, in constant memory.
///
/// It buffers its source, and calls `read` only when it needs more to decide on the next board.
/// It ends after the first error. Input without a board is an error.
pub struct Reader<R> {
    finder: Finder<R>,
    judge: Option<JudgeInput>,
    goal: Option<Goal>,
    on_notice: Box<dyn FnMut(&str) + Send>,
    /// Which notices were given; each is given once.
    has_noticed: [bool; Notice::COUNT],
    numbers: Numbers,
    /// The shape of the last board.
    shape: Option<Shape>,
    /// It was one list, and is square only for want of a size.
    is_shape_assumed: bool,
    /// The first board has no label above it.
    may_have_captions: bool,
    /// What the last board may be instead, as the next one will show.
    doubt: Option<Doubt>,
    line: u64,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8 or UTF-16 text.
    pub fn new(source: R) -> Reader<R> {
        Reader {
            finder: Finder::new(source),
            judge: None,
            goal: None,
            on_notice: Box::new(|_| {}),
            has_noticed: [false; Notice::COUNT],
            numbers: Numbers::default(),
            shape: None,
            is_shape_assumed: false,
            may_have_captions: false,
            doubt: None,
            line: 0,
            has_ended: false,
        }
    }

    /// Sets the shape of every board. Each is then yielded as soon as its last line is read.
    #[must_use]
    pub fn size(mut self, size: Option<Shape>) -> Reader<R> {
        self.finder.size = size;
        self
    }

    /// Reads this judge's format, which fixes the size too.
    #[must_use]
    pub fn judge(mut self, judge: Option<Judge>) -> Reader<R> {
        self.finder.rows.splitter.lexer.ignores_hash = judge.is_some();
        self.judge = judge.map(JudgeInput::new);
        self
    }

    /// Names the goal that the boards will be solved for.
    ///
    /// A board that the text labels as a goal is then skipped if it is this one. Any other is an
    /// error, since the boards beside it would be solved for the wrong goal.
    #[must_use]
    pub fn goal(mut self, goal: Goal) -> Reader<R> {
        if let Goal::Board(board) = &goal {
            self.finder.goal_shape = Some(board.shape());
        }
        self.goal = Some(goal);
        self
    }

    /// Sets what to call with a remark for the user, such as that numbers were not read as tiles.
    #[must_use]
    pub fn on_notice(mut self, on_notice: impl FnMut(&str) + Send + 'static) -> Reader<R> {
        self.on_notice = Box::new(on_notice);
        self
    }

    /// The line on which the last board began, counted from 1; 0 before the first.
    pub fn line(&self) -> u64 {
        self.line
    }

    fn next_board(&mut self) -> Result<Option<(Board, u64)>, ReadError> {
        if let Some(judge) = &mut self.judge {
            return judge.next(&mut self.finder.rows);
        }
        while let Some(row) = self.finder.rows.get(0) {
            let line = row.line;
            if let Some(size) = self.finder.size {
                self.finder.divide_front(size.area());
            }
            if self.finder.habit.is_none() && self.finder.skip_numbered_header() {
                continue;
            }
            let Some(found) = self.finder.find(0) else {
                self.skip_row()?;
                continue;
            };
            let splitter = &mut self.finder.rows.splitter;
            if let Some(line) = splitter.records.check(&splitter.rows, &found)? {
                self.remark_on_gap(line);
            }
            let is_goal = self.check_goal(&found)?;
            self.remark_on(&found);
            let is_in_batch = self.finder.rows[found.height - 1].end != End::Pause;
            self.finder.habit = is_in_batch.then_some((found.reading, found.height));
            self.finder.rows.advance(found.height);
            if !is_goal {
                self.numbers.count(found.board.shape())?;
                return Ok(Some((found.board, line)));
            }
        }
        self.finder.rows.failure.take().map_or(Ok(()), Err)?;
        if let Some(line) = self.finder.rows.splitter.records.finish()? {
            self.remark_on_gap(line);
        }
        if let Some(line) = self.finder.rows.splitter.transpose {
            self.notice(Notice::Transpose, || {
                format!("line {line}: this transpose is ignored; boards are read as written")
            });
        }
        if self.numbers.boards > 1 {
            self.check_last_label()?;
        }
        self.remark_on_stated_goals(u64::MAX);
        self.remark_on_late_size(u64::MAX);
        if self.line > 0
            && let Some(notice) = self.numbers.finish()?
        {
            (self.on_notice)(&notice);
        }
        Ok(None)
    }

    /// Passes over the row at the front, which begins no board, if it is a title or heading.
    fn skip_row(&mut self) -> Result<(), ReadError> {
        let finder = &mut self.finder;
        let row = finder.rows[0].clone();
        finder.rows.splitter.records.note(row.line, &row.tokens, row.fields, 0);
        let mut height = 1;
        if row.is_doubtful {
            let is_brief =
                matches!(row.tokens[..], [token] if !token.is_long() && row.end != End::Joined);
            let is_title = is_brief && (row.tokens[0].len() < 3 || finder.find(1).is_some());
            // A board has one blank, so short rows that each begin with `#` are comments.
            let is_hashed = |row: &Row| row.tokens[0].text() == b"#" && row.tokens.len() < 9;
            while is_hashed(&row)
                && height < LOOK_AHEAD
                && finder.rows.get(height).is_some_and(is_hashed)
            {
                height += 1;
            }
            if !is_title && height == 1 && finder.nearest().is_near() && !finder.is_title_of_grid()
            {
                return Err(finder.diagnose());
            }
            while finder.rows.peek(height).is_some_and(|next| next.line == row.line)
                && finder.rows[height - 1].end == End::Joined
            {
                height += 1;
            }
            let tokens: Vec<Token> = match is_hashed(&row) {
                true => row.tokens.clone(),
                false => (0..height).flat_map(|at| finder.rows[at].tokens.clone()).collect(),
            };
            if tokens.iter().filter(|token| token.has_digit()).count() > 1
                || tokens.iter().any(Token::is_long)
            {
                finder.rows.splitter.note_dropped(row.line, &tokens);
            }
        } else {
            match finder.heading().ok_or_else(|| finder.diagnose())? {
                Heading::Number(number) => self.numbers.note(row.line, number)?,
                Heading::Size => {}
                Heading::Columns => finder.rows.splitter.note_dropped(row.line, &row.tokens),
            }
        }

        finder.rows.advance(height);
        // A label above a size line is meant for the board.
        if finder.rows.get(0).is_some() {
            let next = &mut finder.rows.splitter.rows[0];
            next.role = next
                .role
                .or(row.role.filter(|_| !row.is_doubtful || size_in(&row.tokens).is_some()));
        }
        finder.habit = None;
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Result<Board, ReadError>> {
        if self.has_ended {
            return None;
        }
        let error = match self.next_board() {
            Ok(Some((board, line))) => {
                self.line = line;
                return Some(Ok(board));
            }
            Ok(None) => {
                self.remark_on_dropped();
                (self.line == 0).then(ReadError::no_board)
            }
            Err(error) => Some(error),
        };
        self.has_ended = true;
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
    let mut reader = Reader::new(text.as_bytes()).size(size);
    let board = reader.next().unwrap_or_else(|| Err(ReadError::no_board()))?;
    match reader.next().transpose()? {
        None => Ok(board),
        Some(_) => {
            Err(ReadError::at(reader.line(), "a second board begins here, and only one is wanted"))
        }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    #[inline]
    fn from_str(text: &str) -> Result<Board, ReadError> {
        parse_board(text, None)
    }
}
