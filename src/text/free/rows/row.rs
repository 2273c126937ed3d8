//! A row: tokens that stand side by side, with what the text says about them.

use std::collections::VecDeque;
use std::ops::Range;

use super::Sides;
use crate::text::free::lex::Token;

/// What follows a row, from the weakest end to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    /// A slash or a bracket promises another row.
    Joined,
    /// The line ends inside a list, perhaps only because it was full.
    Wrapped,
    #[default]
    Line,
    /// The row's own brackets close.
    Bracket,
    /// An empty line or a title.
    Pause,
    /// No board goes on past here.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
    /// A sentence above the board speaks of a goal. It means this board only if another came first.
    Mention,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: u64,
    /// Never empty. Their fields count from the start of the row.
    pub tokens: Vec<Token>,
    pub end: End,
    /// How many delimiters the row has, around empty cells too.
    pub fields: u32,
    pub line_length: u32,
    /// The tokens that stand in one field, where every other field has just one.
    pub core: Option<Range<u32>>,
    /// The index that a lone word at its edge would have among the tokens.
    pub edge_word: Option<u32>,
    /// It stands among words, so it may be part of a title or comment.
    pub is_doubtful: bool,
    /// It follows a label such as `Board:` or `Start:`.
    pub is_named: bool,
    pub role: Option<Role>,
    /// A size that a label gives.
    pub sides: Sides,
}

/// The rows that are not yet boards.
#[derive(Default)]
pub struct Queue {
    pub rows: VecDeque<Row>,
    /// How many have been added, ever.
    pub count: u64,
    /// The memory of used rows.
    spare: Vec<Vec<Token>>,
}

impl Queue {
    pub fn copy(&mut self, entries: &[Token]) -> Vec<Token> {
        let mut tokens = self.spare.pop().unwrap_or_default();
        tokens.clear();
        tokens.extend_from_slice(entries);
        tokens
    }

    /// The rows that were added after the first `count`.
    pub fn since(&mut self, count: u64) -> impl Iterator<Item = &mut Row> {
        self.rows.iter_mut().rev().take((self.count - count) as usize)
    }

    /// Strengthens the end of the last row.
    pub fn end_with(&mut self, end: End) {
        self.rows.back_mut().into_iter().for_each(|row| row.end = row.end.max(end));
    }

    pub fn drop_front(&mut self, count: usize) {
        self.spare.truncate(super::LOOK_AHEAD);
        for _ in 0..count {
            self.spare.extend(self.rows.pop_front().map(|row| row.tokens));
        }
    }
}
