//! What the words around a board say about it: that it is a goal, or what shape it has.

use super::token::{Kind, Token};
use crate::puzzle::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
    /// A sentence above the board speaks of a goal. It means this board only if another came first.
    Mention,
}

/// A word that changes what the numbers after it mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Role(Role),
    /// A word such as `to` or `end`, which names a goal only right before a board.
    Toward,
    Rows,
    Cols,
}

const START: &str = "start starting initial init begin source from scramble scrambled current \
    startzustand anfang inicial inicio départ 初始 初期 시작 초기 начальное";
const GOAL: &str = "goal target desired destination ziel zielzustand objetivo objectif 目标 目標 \
    목표 цель целевое";
const TOWARD: &str = "to → end final finish solved meta but";
/// Words that add nothing to a label.
const FILLER: &str = "state board puzzle position configuration config grid matrix is \
    new int array np.array vec list tuple u8 usize";
/// Words that name a goal, so that no board does.
const NAMED: &str = "blank last first snail spiral true false";

fn is_among(token: &Token, list: &str) -> bool {
    list.split(' ').any(|word| word.as_bytes().eq_ignore_ascii_case(token.text()))
}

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
                _ if among(word, TOWARD) => Some(Key::Toward),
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
    /// The role comes from a [`Key::Toward`], and lapses unless a board follows at once.
    is_fleeting: bool,
    /// The last token was a colon or filler, so the label may be for the next line.
    is_open: bool,
}

impl Labels {
    /// Takes note of a token that is no tile.
    pub fn read(&mut self, token: &Token) {
        if token.kind == Kind::Slash {
            return;
        }
        self.is_open = token.kind == Kind::Colon || is_among(token, FILLER);
        if let Some(key) = Key::of(token) {
            self.set(key);
        } else if !self.is_open {
            self.side = self.side.filter(|_| token.kind != Kind::Word);
            self.role = match self.role {
                Some(Role::Start) => self.role,
                _ if self.is_fleeting || is_among(token, NAMED) => None,
                Some(Role::Goal) if token.kind == Kind::Word => Some(Role::Mention),
                role => role,
            };
        }
    }

    pub fn set(&mut self, key: Key) {
        self.side = None;
        match key {
            Key::Role(role) => (self.role, self.is_fleeting) = (Some(role), false),
            Key::Toward if self.role.is_some_and(|role| role != Role::Start) => {}
            Key::Toward => (self.role, self.is_fleeting) = (Some(Role::Goal), true),
            side => self.side = Some(side),
        }
    }

    pub fn end_line(&mut self) {
        if self.is_fleeting && !self.is_open {
            self.role = None;
        }
    }

    /// The role of a row. A lone number in a title, as in `Goal 2`, does not use it up.
    pub fn take_role(&mut self, is_title: bool) -> Option<Role> {
        match is_title {
            true if self.is_fleeting => self.role.take().and(None),
            true => self.role,
            false => self.role.take(),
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

/// Two neighbours among numbered names, as in `t0 t1 t10 t2`, that are out of order.
pub(super) fn misordered_names(tokens: &[Token]) -> Option<(&Token, &Token)> {
    let numbered = tokens.iter().filter(|token| token.kind != Kind::Number).filter_map(|token| {
        let text = str::from_utf8(token.text()).ok()?;
        let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let number: u16 = text[stem.len()..].parse().ok()?;
        stem.starts_with(char::is_alphabetic).then_some((stem, number, token))
    });
    let names: Vec<_> = numbered.collect();
    let runs = names.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() >= 4);
    let pair = runs.flat_map(|run| run.windows(2)).find(|pair| pair[0].1 > pair[1].1)?;
    Some((pair[0].2, pair[1].2))
}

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
