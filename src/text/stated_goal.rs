//! Goals that the text states without a labelled board: by name, or within a comment.

use super::label::{Key, Role, is_among, is_filler};
use super::row::Spelling;
use super::tally::Tally;
use super::token::{Kind, Token};
use crate::puzzle::{Board, Goal, Shape};

/// More statements than this between two boards add nothing to a single notice.
const MOST_KEPT: usize = 16;

pub(super) enum Statement {
    Named(Goal),
    Tiles(Vec<Token>),
}

impl Statement {
    /// The goal, if it is one for boards of this shape.
    pub fn goal(&self, shape: Shape) -> Option<Goal> {
        let board = |tokens: &[Token], spelling: Spelling| -> Option<Board> {
            let (mut tiles, mut tally) = (Vec::new(), Tally::default());
            spelling.spell(tokens, &mut tiles);
            tally.is_board(tiles.get(..shape.area())?).then(|| tally.board(shape))
        };
        match self {
            Statement::Named(goal) => Some(goal.clone()),
            Statement::Tiles(tokens) => [Spelling::Numbers, Spelling::Hex, Spelling::Digits]
                .into_iter()
                .find_map(|spelling| board(tokens, spelling))
                .map(Goal::Board),
        }
    }
}

#[derive(Default)]
pub(super) struct StatedGoals {
    /// Those not yet compared with the goal in force, each with its line.
    pub statements: Vec<(u64, Statement)>,
    /// The line on which the last statement's tiles may go on.
    next_line: u64,
}

impl StatedGoals {
    /// Looks for a name after the word `goal`, or in the field that is `under` it.
    pub fn read_names(&mut self, line: u64, tokens: &[Token], under: Option<u32>) {
        let is_link = |token: &&Token| {
            !token.has_digit()
                && (token.kind != Kind::Word || is_filler(token) || is_among(token, "the with"))
        };
        for (at, token) in tokens.iter().enumerate() {
            let Some(goal) = named(token) else { continue };
            let key = tokens[..at].iter().rev().take(6).find(|token| !is_link(token));
            let is_adjective = goal == Goal::Snail && tokens.get(at + 1).is_some_and(is_goal);
            // As in `Goal: first find the blank`.
            let is_adverb = goal != Goal::Snail
                && at + 2 < tokens.len()
                && token.text().iter().all(u8::is_ascii_alphabetic)
                && tokens[..at].last().is_some_and(|before| !before.is_entry())
                && tokens.get(at + 1).is_some_and(|next| {
                    (next.kind, next.field) == (Kind::Word, token.field)
                        && !is_filler(next)
                        && !is_among(next, "cell square tile")
                });
            if key.is_some_and(is_goal) && !is_adverb || is_adjective || under == Some(token.field)
            {
                self.push(line, Statement::Named(goal));
            }
        }
    }

    /// Collects the tiles after the word `goal`, also from the comments right below it.
    pub fn read_comment(&mut self, line: u64, comment: &[Token]) {
        self.read_names(line, comment, None);
        let key = comment.iter().position(is_goal);
        if key.is_some() {
            self.push(line, Statement::Tiles(Vec::new()));
        } else if line != self.next_line {
            return;
        }
        let marks = comment.iter().take_while(|token| matches!(token.text(), b"#" | b"##")).count();
        let rest = &comment[key.map_or(marks, |at| at + 1)..];
        let colon = rest.iter().position(|token| token.kind == Kind::Colon);
        let entries = rest[colon.map_or(0, |at| at + 1)..].iter().filter(|token| token.is_entry());
        if let Some((_, Statement::Tiles(tokens))) = self.statements.last_mut() {
            tokens.extend(entries.take(Shape::MAX_SIDE * Shape::MAX_SIDE - tokens.len()));
            self.next_line = line + 1;
        }
    }

    fn push(&mut self, line: u64, statement: Statement) {
        self.statements.truncate(MOST_KEPT - 1);
        self.statements.push((line, statement));
    }
}

fn is_goal(token: &Token) -> bool {
    Key::of(token) == Some(Key::Role(Role::Goal))
}

/// The goal that a word names, as in `FIRST.` or `blank_first`.
pub(super) fn named(token: &Token) -> Option<Goal> {
    let text = if token.kind == Kind::Word { token.text() } else { return None };
    let word = text.rsplit(|byte| !byte.is_ascii_alphabetic()).find(|word| !word.is_empty())?;
    let names = [
        ("last", Goal::Last),
        ("first", Goal::First),
        ("snail", Goal::Snail),
        ("spiral", Goal::Snail),
    ];
    names.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes())).map(|it| it.1)
}
