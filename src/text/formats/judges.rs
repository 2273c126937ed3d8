//! The input and output formats of online judges.

use std::collections::VecDeque;
use std::{fmt, str::FromStr};

use crate::puzzle::{Board, Move, Shape};
use crate::text::error::{ReadError, UnknownName, by_name};
use crate::text::free::{Spelling, Token, Window, miscount};
use crate::text::item::{Item, Items, Start};

/// An online judge's problem, which fixes how boards are read and answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Judge {
    /// Baekjoon 1525: 3 lines of 3 numbers. The answer is the number of moves.
    Boj1525,
    /// Baekjoon 11112: a count, then 3x3 boards with `#` for the blank. Likewise.
    Boj11112,
    /// POJ 1077: boards of 9 tokens with `x` for the blank. The answer is the moves in lower case.
    Poj1077,
    /// UVa 10181: a count, then 4x4 boards. The answer is the moves in upper case.
    Uva10181,
}

impl Judge {
    /// Every judge.
    pub const ALL: &[Judge] = &[Judge::Boj1525, Judge::Boj11112, Judge::Poj1077, Judge::Uva10181];

    /// The name that parses as this judge, such as `boj1525`.
    pub fn name(self) -> &'static str {
        match self {
            Judge::Boj1525 => "boj1525",
            Judge::Boj11112 => "boj11112",
            Judge::Poj1077 => "poj1077",
            Judge::Uva10181 => "uva10181",
        }
    }

    /// The line that the judge expects for a solution, or for an unsolvable board, without its end.
    pub fn answer(self, solution: Option<&[Move]>) -> String {
        let letters = |moves: &[Move]| moves.iter().map(|step| step.letter()).collect::<String>();
        match (self, solution) {
            (Judge::Boj1525 | Judge::Boj11112, Some(moves)) => moves.len().to_string(),
            (Judge::Poj1077, Some(moves)) => letters(moves).to_ascii_lowercase(),
            (Judge::Uva10181, Some(moves)) => letters(moves),
            (Judge::Boj1525, None) => "-1".into(),
            (Judge::Boj11112, None) => "impossible".into(),
            (Judge::Poj1077, None) => "unsolvable".into(),
            (Judge::Uva10181, None) => "This puzzle is not solvable.".into(),
        }
    }

    fn shape(self) -> Shape {
        let side = if self == Judge::Uva10181 { 4 } else { 3 };
        Shape::new(side, side).expect("a small square")
    }

    fn begins_with_count(self) -> bool {
        matches!(self, Judge::Boj11112 | Judge::Uva10181)
    }
}

impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Judge {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Judge, UnknownName> {
        by_name("judge", Judge::ALL, Judge::name, text)
    }
}

/// Reads as a contestant's program does: tile after tile, whatever the lines.
pub(super) struct JudgeInput {
    judge: Judge,
    /// Tiles and their lines.
    tiles: VecDeque<(u16, u64)>,
    /// The count and its line.
    announced: Option<(u64, u64)>,
    found: u64,
}

impl JudgeInput {
    pub fn new(judge: Judge) -> JudgeInput {
        JudgeInput { judge, tiles: VecDeque::new(), announced: None, found: 0 }
    }

    /// Delivers the next board. Returns whether there is one.
    pub fn read(&mut self, mut rows: Window<'_>, items: &mut Items) -> Result<bool, ReadError> {
        let shape = self.judge.shape();
        while self.tiles.len() < shape.area() {
            let Some(row) = rows.get(0) else { break };
            row.tokens.iter().try_for_each(|token| self.take(token, row.line))?;
            rows.advance(1);
        }
        let count = self.tiles.len().min(shape.area());
        if count < shape.area() {
            rows.take_failure()?;
        }
        match (self.announced, self.tiles.front()) {
            (Some((announced, line)), None) if announced != self.found => {
                Err(ReadError::at(line, miscount(announced, self.found)))
            }
            (_, None) => Ok(false),
            (Some((announced, _)), Some(&(_, line))) if announced == self.found => {
                Err(ReadError::at(line, miscount(announced, "more")))
            }
            (_, Some(&(_, line))) => {
                self.found += 1;
                let tiles = self.tiles.drain(..count).map(|(tile, _)| tile);
                let board = Board::new(shape, tiles).map_err(|error| ReadError::at(line, error))?;
                items.push_back(Item::Start(Start::new(board, line)));
                Ok(true)
            }
        }
    }

    fn take(&mut self, token: &Token, line: u64) -> Result<(), ReadError> {
        if self.judge.begins_with_count() && self.announced.is_none() {
            let cause =
                || format!("{} begins with the number of boards, not with {token}", self.judge);
            let count = token.number().ok_or_else(|| ReadError::at(line, cause()))?;
            self.announced = Some((count.into(), line));
            return Ok(());
        }
        let is_compact = self.judge.shape().area() < 10 && [3, 9].contains(&token.len());
        let mut push = |tile: u32| {
            let tile = u16::try_from(tile)
                .map_err(|_| ReadError::at(line, format!("{token} is no tile")))?;
            self.tiles.push_back((tile, line));
            Ok(())
        };
        match is_compact {
            true => token.text().iter().try_for_each(|&glyph| push(Spelling::Digits.glyph(glyph))),
            false => push(token.value),
        }
    }
}
