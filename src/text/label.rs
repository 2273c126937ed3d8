//! What the words around a board say about it: that it is a goal, or what shape it has.

use super::sides::{Sides, side};
use super::stated_goal::named;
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
    /// Both sides follow.
    Shape,
}

const START: &str = "start starting initial init begin source from scramble scrambled current \
    startzustand anfang inicial inicio départ 初始 初期 시작 초기 начальное";
const GOAL: &str = "goal target desired destination ziel zielzustand objetivo objectif 目标 目標 \
    목표 цель целевое";
const TOWARD: &str = "to → end final finish solved meta but";
/// Words that add nothing to a label.
const FILLER: &str = "state board puzzle position configuration config grid matrix is \
    new int array np.array vec list tuple u8 usize";
/// Words that answer `goal:`, so that no board does.
const ANSWERS: &str = "blank true false";
/// Words after which a width or a height is not the board's.
const OF_SEARCH: &str = "beam tree search max min tile cell line border stroke pen font";
/// Keys of an object whose lists are no boards to solve.
const ASIDES: &str = "moves path steps actions solution";

pub(super) fn is_among(token: &Token, list: &str) -> bool {
    let mut words = list.as_bytes().split(|&byte| byte == b' ');
    !token.has_digit()
        && !matches!(token.kind, Kind::Colon | Kind::Open | Kind::Close)
        && words.any(|word| word.eq_ignore_ascii_case(token.text()))
}

pub(super) fn is_filler(token: &Token) -> bool {
    is_among(token, FILLER)
}

/// Whether the tokens end in a label or a bracket that promises a board.
pub(super) fn is_named(tokens: &[Token]) -> bool {
    match tokens {
        [.., last] if last.kind == Kind::Open => true,
        [.., word, colon] if colon.kind == Kind::Colon => {
            is_filler(word) || matches!(Key::of(word), Some(Key::Role(_)))
        }
        _ => false,
    }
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
            let is_it = |each: &[u8]| {
                each == word.as_bytes()
                    || !word.is_ascii() && !each.is_ascii() && word.as_bytes().starts_with(each)
            };
            list.as_bytes().split(|&byte| byte == b' ').any(is_it)
        };
        let words = || words.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
        let is_of_search = || words().any(|word| among(word, OF_SEARCH));
        words().find_map(|word| match word {
            "reshape" | "resize" | "view" => Some(Key::Shape),
            "rows" | "nrow" | "nrows" | "height" if !is_of_search() => Some(Key::Rows),
            "cols" | "ncol" | "ncols" | "columns" | "width" if !is_of_search() => Some(Key::Cols),
            _ if among(word, START) => Some(Key::Role(Role::Start)),
            _ if among(word, GOAL) => Some(Key::Role(Role::Goal)),
            _ if among(word, TOWARD) => Some(Key::Toward),
            _ => None,
        })
    }
}

/// The labels that wait for the next row.
#[derive(Default)]
pub(super) struct Labels {
    pub role: Option<Role>,
    pub sides: Sides,
    /// The next list is moves or the like.
    pub is_aside: bool,
    /// The key that the next number answers.
    side: Option<Key>,
    /// One side was just named, and the other may follow.
    is_half: bool,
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
        self.is_open = token.kind == Kind::Colon || is_filler(token);
        if token.kind != Kind::Colon {
            self.is_aside = is_among(token, ASIDES);
        }
        if let Some(key) = Key::of(token) {
            self.set(key);
        } else if !self.is_open {
            self.side = self.side.filter(|_| token.kind != Kind::Word);
            self.role = match self.role {
                Some(Role::Start) => self.role,
                _ if self.is_fleeting || is_among(token, ANSWERS) || named(token).is_some() => None,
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
        (self.is_half, self.is_aside) = (self.is_half && is_title, false);
        match is_title {
            true if self.is_fleeting => self.role.take().and(None),
            true => self.role,
            false => self.role.take(),
        }
    }

    /// Takes note of numbers that give a size. True if they answer a key, and so are no tiles.
    pub fn measure(&mut self, tokens: &[Token]) -> bool {
        let entries: Vec<Token> = tokens.iter().copied().filter(Token::is_entry).take(4).collect();
        let key = self.side.take();
        if key == Some(Key::Shape)
            && let Some(sides) = Sides::of_arguments(&entries)
        {
            self.sides = sides;
            return true;
        }
        match (key, &entries[..]) {
            // The `x` of `2 rows x 3 columns` may follow.
            (
                Some(key @ (Key::Rows | Key::Cols)),
                [entry] | [entry, Token { kind: Kind::Blank, .. }],
            ) => {
                let mut sides = if self.is_half { self.sides } else { Sides::default() };
                *(if key == Key::Rows { &mut sides.rows } else { &mut sides.cols }) = side(entry);
                (self.sides, self.is_half) =
                    (Sides { is_firm: true, is_stray: false, ..sides }, sides.area().is_none());
                true
            }
            _ => {
                let size = size_in(&entries).or_else(|| entries.chunks(1).find_map(size_in));
                self.sides = size.map_or(self.sides, Sides::loose);
                false
            }
        }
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
