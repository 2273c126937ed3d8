//! What the lines say besides their rows, kept until the boards around them are known.

use std::collections::VecDeque;

use super::titles::Titles;
use super::{LOOK_AHEAD, Role, Sides};
use crate::puzzle::{Goal, Shape};
use crate::text::free::lex::{Key, Kind, Token};

/// The start of a line that holds more than a row.
pub struct Outline {
    pub line: u64,
    pub tokens: Vec<Token>,
    pub fields: u32,
    /// How many brackets are open where it begins.
    pub depth: usize,
    /// It gave a label, a size or a goal, or has had a notice.
    pub is_understood: bool,
}

impl Outline {
    pub fn new(line: u64, tokens: &[Token], fields: u32, depth: usize) -> Outline {
        // Enough for a label and a 4x4 board.
        let tokens = tokens[..tokens.len().min(24)].to_vec();
        Outline { line, tokens, fields, depth, is_understood: false }
    }
}

/// A goal that the text states without a labelled board.
pub enum Statement {
    Named(Goal),
    /// In a comment.
    Tiles(Vec<Token>),
}

#[derive(Default)]
pub struct Notes {
    pub outlines: VecDeque<Outline>,
    pub titles: Titles,
    /// Each with its line.
    pub goals: Vec<(u64, Statement)>,
    /// The last size that was stated, and its line.
    pub size: Option<(u64, Sides)>,
    /// Captions are labels that may stand below their board. These are the last of each role.
    pub start_caption: Option<u64>,
    pub goal_caption: Option<u64>,
    /// The role of the last caption, if no tiles have followed it.
    pub unused_caption: Option<Role>,
    /// The line on which the tiles of the last goal may go on.
    goal_goes_on: u64,
}

impl Notes {
    /// Returns the line's outline, which may be there already.
    pub fn add(&mut self, outline: Outline) -> &mut Outline {
        // Memory stays constant. Of a long text without boards, only the ends are kept.
        if self.outlines.len() == LOOK_AHEAD * 4 {
            self.outlines.remove(LOOK_AHEAD);
        }
        let at = self.outlines.partition_point(|it| it.line < outline.line);
        if self.outlines.get(at).is_none_or(|it| it.line != outline.line) {
            self.outlines.insert(at, outline);
        }
        &mut self.outlines[at]
    }

    /// Looks for a goal's name after the word `goal`, or in the field that is `under` it.
    pub(super) fn read_goal_names(&mut self, line: u64, tokens: &[Token], under: Option<u32>) {
        let is_plain = |it: &Token| it.kind == Kind::Word && it.key != Key::Filler;
        for (at, token) in tokens.iter().enumerate() {
            let Some(goal) = token.key.named_goal() else { continue };
            let mut before = tokens[..at].iter().rev().take(6);
            let key = before.find(|it| it.has_digit() || is_plain(it) && !it.is("the with"));
            let next = tokens.get(at + 1);
            // As in `snail goal`.
            let is_adjective = goal == Goal::Snail && next.is_some_and(|it| it.key == Key::Goal);
            // As in `Goal: first find the blank`.
            let is_adverb = token.is("first last")
                && at + 2 < tokens.len()
                && tokens[..at].last().is_some_and(|it| !it.is_entry())
                && next.is_some_and(|it| {
                    is_plain(it) && it.field == token.field && !it.is("cell square tile")
                });
            if key.is_some_and(|it| it.key == Key::Goal) && !is_adverb
                || is_adjective
                || under == Some(token.field)
            {
                self.add_goal(line, Statement::Named(goal));
            }
        }
    }

    /// Collects the tiles after the word `goal`, also from the comments right below it. Returns
    /// whether the comment is part of such a goal.
    pub(super) fn read_comment(&mut self, line: u64, comment: &[Token]) -> bool {
        self.read_goal_names(line, comment, None);
        let key = comment.iter().position(|token| token.key == Key::Goal);
        if key.is_some() {
            self.add_goal(line, Statement::Tiles(Vec::new()));
        } else if line != self.goal_goes_on {
            return false;
        }
        let marks = comment.iter().take(1).filter(|token| token.is("# ## *")).count();
        let rest = &comment[key.map_or(marks, |at| at + 1)..];
        let colon = rest.iter().position(|token| token.kind == Kind::Colon);
        let entries = rest[colon.map_or(0, |at| at + 1)..].iter().filter(|token| token.is_entry());
        let Some((_, Statement::Tiles(tokens))) = self.goals.last_mut() else { return false };
        tokens.extend(entries.take(Shape::MAX_SIDE.pow(2) - tokens.len()));
        self.goal_goes_on = line + 1;
        true
    }

    fn add_goal(&mut self, line: u64, statement: Statement) {
        // More goals than this between two boards add nothing to a single notice.
        self.goals.truncate(15);
        self.goals.push((line, statement));
    }

    /// Notes a line that ends in nothing but the label of a start or a goal.
    pub(super) fn read_caption(&mut self, line: u64, tokens: &[Token]) {
        let tail = tokens.rsplit(Token::has_digit).next().unwrap_or_default();
        let mut words = tail.iter().filter(|token| match token.kind {
            Kind::Word => token.key != Key::Filler && !token.is("the →"),
            _ => token.text() == b"}" || token.kind == Kind::Blank && token.len() > 1,
        });
        let (Some(word), None) = (words.next(), words.next()) else { return };
        // Code, a heading and a label with a colon speak of what follows them.
        let leads_on = |it: &Token| {
            if it.column > word.column { it.kind == Kind::Colon } else { it.is("## ### int") }
        };
        let (caption, role) = match word.key {
            _ if tail.iter().any(leads_on) => return,
            Key::Start => (&mut self.start_caption, Role::Start),
            Key::Goal => (&mut self.goal_caption, Role::Goal),
            Key::Toward if tail.iter().any(|it| it.key == Key::Filler) => {
                (&mut self.goal_caption, Role::Goal)
            }
            _ => return,
        };
        (*caption, self.unused_caption) = (Some(line), Some(role));
    }
}
