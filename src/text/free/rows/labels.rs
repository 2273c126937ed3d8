//! What the words before a row say about it: that it is a goal, or what shape it has.

use super::{Role, Sides, size_in};
use crate::text::free::lex::{Key, Kind, OTHER_BLANK, Token};

/// The labels that wait for the next row.
#[derive(Default)]
pub(super) struct Labels {
    pub role: Option<Role>,
    pub sides: Sides,
    /// The next list holds moves or the like.
    pub is_solution: bool,
    /// The key that the next number answers.
    side: Option<Key>,
    /// One side was just named, and the other may follow.
    awaits_side: bool,
    /// The role comes from a [`Key::Toward`], and lapses unless a board follows at once.
    is_weak: bool,
    /// The last token was a colon or filler, so the label may be for the next line.
    is_open: bool,
}

impl Labels {
    /// Takes note of a token that is no tile.
    pub fn read(&mut self, token: &Token) {
        if token.kind == Kind::Slash {
            return;
        }
        self.is_open = token.kind == Kind::Colon || token.key == Key::Filler;
        if token.kind != Kind::Colon {
            self.is_solution = token.key == Key::Solution;
        }
        if token.key.is_label() {
            self.set(token.key);
        } else if !self.is_open {
            let is_answer = token.key == Key::Answer || token.key.named_goal().is_some();
            self.side = self.side.filter(|_| token.kind != Kind::Word);
            self.role = match self.role {
                Some(Role::Start) => self.role,
                _ if self.is_weak || is_answer => None,
                Some(Role::Goal) if token.kind == Kind::Word => Some(Role::Mention),
                role => role,
            };
        }
    }

    pub fn set(&mut self, key: Key) {
        self.side = None;
        match key {
            Key::Start => (self.role, self.is_weak) = (Some(Role::Start), false),
            Key::Goal => (self.role, self.is_weak) = (Some(Role::Goal), false),
            Key::Toward if self.role.is_some_and(|role| role != Role::Start) => {}
            Key::Toward => (self.role, self.is_weak) = (Some(Role::Goal), true),
            side => self.side = Some(side),
        }
    }

    pub fn end_line(&mut self) {
        self.role.take_if(|_| self.is_weak && !self.is_open);
    }

    /// The role of a row. A lone number in a title, as in `Goal 2`, does not use it up.
    pub fn take_role(&mut self, is_title: bool) -> Option<Role> {
        (self.awaits_side, self.is_solution) = (self.awaits_side && is_title, false);
        match is_title {
            true if self.is_weak => self.role.take().and(None),
            true => self.role,
            false => self.role.take(),
        }
    }

    /// Takes note of numbers that give a size. True if they answer a key, and so are no tiles.
    pub fn measure(&mut self, tokens: &[Token]) -> bool {
        // A size has at most three entries, as in `3 x 4`.
        let entries = Vec::from_iter(tokens.iter().copied().filter(Token::is_entry).take(4));
        let side = |entry: &Token| Sides::side(entry.number());
        // To `reshape`, -1 is whatever is left.
        let is_argument = |entry: &Token| entry.value == OTHER_BLANK || side(entry).is_some();
        let keyed = |rows, cols| Sides { rows, cols, is_keyed: true, is_outside: false };
        match (self.side.take(), &entries[..]) {
            (Some(Key::Shape), [rows, cols]) if entries.iter().all(is_argument) => {
                self.sides = keyed(side(rows), side(cols));
            }
            // The `x` of `2 rows x 3 columns` may follow.
            (
                Some(key @ (Key::Rows | Key::Cols)),
                [entry] | [entry, Token { kind: Kind::Blank, .. }],
            ) => {
                let known = if self.awaits_side { self.sides } else { Sides::default() };
                self.sides = match key {
                    Key::Rows => keyed(side(entry), known.cols),
                    _ => keyed(known.rows, side(entry)),
                };
                self.awaits_side = self.sides.area().is_none();
            }
            _ => {
                let size = size_in(&entries).or_else(|| entries.chunks(1).find_map(size_in));
                self.sides = size.map_or(self.sides, Sides::loose);
                return false;
            }
        }
        true
    }
}

/// Whether the tokens end in a label or a bracket that promises a board.
pub(super) fn promise_board(tokens: &[Token]) -> bool {
    match tokens {
        [.., word, colon] if colon.kind == Kind::Colon => {
            matches!(word.key, Key::Filler | Key::Start | Key::Goal)
        }
        _ => tokens.last().is_some_and(|last| last.kind == Kind::Open),
    }
}
