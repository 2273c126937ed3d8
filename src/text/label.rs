//! What the words around a board say about it: that it is a goal, or what shape it has.

use super::token::{Kind, Token};
use crate::puzzle::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
}

/// A word that changes what the numbers after it mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Role(Role),
    Rows,
    Cols,
}

const START: &str = "start starting initial init begin source from scramble scrambled current \
    startzustand anfang inicial inicio départ 初始 初期 시작 초기 начальное";
const GOAL: &str = "goal goals target final end desired destination to → ziel zielzustand \
    objetivo meta but objectif 目标 目標 목표 цель целевое";

impl Key {
    pub fn of(token: &Token) -> Option<Key> {
        if token.kind != Kind::Word {
            return None;
        }
        // Names in code are several words: `goal_state`, `goalState`.
        let mut words = String::new();
        let mut after_lower = false;
        for letter in token.to_string().chars() {
            words.extend((after_lower && letter.is_uppercase()).then_some(' '));
            words.extend(letter.to_lowercase());
            after_lower = letter.is_lowercase();
        }
        let among = |word: &str, list: &str| {
            // Some scripts put no space between words.
            list.split(' ').any(|each| each == word || !each.is_ascii() && word.starts_with(each))
        };
        words.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic()).find_map(
            |word| match word {
                "rows" | "nrows" | "height" => Some(Key::Rows),
                "cols" | "ncols" | "columns" | "width" => Some(Key::Cols),
                _ if among(word, START) => Some(Key::Role(Role::Start)),
                _ if among(word, GOAL) => Some(Key::Role(Role::Goal)),
                _ => None,
            },
        )
    }
}

/// The labels that wait for the next row.
#[derive(Default)]
pub(super) struct Labels {
    pub role: Option<Role>,
    pub shape: Option<Shape>,
    /// The key that the next number answers.
    side: Option<Key>,
    sides: [Option<u32>; 2],
    words_since_role: usize,
    has_colon_since_role: bool,
}

impl Labels {
    /// Takes note of a word or colon.
    pub fn read(&mut self, token: &Token) {
        if token.kind == Kind::Colon {
            self.has_colon_since_role = true;
        } else if token.kind == Kind::Word {
            match Key::of(token) {
                Some(key) => self.set(key),
                None => {
                    // A sentence that only mentions a goal, or describes it, labels no board.
                    self.words_since_role += 1;
                    let is_code = token.text().contains(&b'.') || CODE.contains(&token.text());
                    let has_moved_on =
                        self.words_since_role > 4 || self.has_colon_since_role && !is_code;
                    self.role = self.role.filter(|&role| role == Role::Start || !has_moved_on);
                    self.side = None;
                }
            }
        }
    }

    pub fn set(&mut self, key: Key) {
        self.side = None;
        match key {
            Key::Role(role) => {
                (self.role, self.words_since_role, self.has_colon_since_role) =
                    (Some(role), 0, false);
            }
            side => self.side = Some(side),
        }
    }

    /// Takes note of numbers that give a size. True if they answer a key, and so are no tiles.
    pub fn measure(&mut self, tokens: &[Token]) -> bool {
        let mut entries = tokens.iter().filter(|token| token.is_entry());
        let (Some(side), Some(entry), None) = (self.side.take(), entries.next(), entries.next())
        else {
            let entries: Vec<Token> =
                tokens.iter().copied().filter(Token::is_entry).take(4).collect();
            let within = || entries.chunks(1).find_map(size_in);
            self.shape = size_in(&entries).or_else(within).or(self.shape);
            return false;
        };
        self.sides[usize::from(side == Key::Cols)] = entry.number();
        if let [Some(rows), Some(cols)] = self.sides {
            self.shape = Shape::new(rows as usize, cols as usize).ok();
            self.sides = [None; 2];
        }
        true
    }
}

/// Words that stand between a name and its array.
const CODE: [&[u8]; 9] =
    [b"new", b"int", b"array", b"vec", b"list", b"tuple", b"matrix", b"u8", b"usize"];

/// The shape that `3 4`, `3x4` or `3 x 4` names.
pub(super) fn size_in(tokens: &[Token]) -> Option<Shape> {
    let (rows, cols) = match tokens {
        [size] if size.kind == Kind::Glyphs => {
            return str::from_utf8(size.text()).ok()?.parse().ok();
        }
        [rows, cols] => (rows, cols),
        [rows, by, cols] if matches!(by.text(), b"x" | b"X" | b"*" | b"by") => (rows, cols),
        _ => return None,
    };
    Shape::new(rows.number()? as usize, cols.number()? as usize).ok()
}
