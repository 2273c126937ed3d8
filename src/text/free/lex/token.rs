//! A line's tokens: what could be a tile, and the words and brackets around it.

use std::fmt;

use super::Key;

/// A blank that leaves 0 free to be a tile, such as `-1`.
pub const OTHER_BLANK: u32 = u32::MAX;
/// Stands for whatever is no tile on any board.
pub const NO_TILE: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A letter or word that is known to stand for the blank.
    Blank,
    /// Punctuation that is the blank, or else decoration.
    Symbol,
    /// Characters that could each be a tile, such as `8#4` or `dc40`.
    Glyphs,
    /// Something else in a tile's place, such as `1O`.
    Junk,
    Word,
    /// `:` or `=`, which ends a label.
    Colon,
    Slash,
    Open,
    Close,
}

impl Kind {
    pub fn is_in(self, tokens: &[Token]) -> bool {
        tokens.iter().any(|token| token.kind == self)
    }

    pub fn count_in(self, tokens: &[Token]) -> usize {
        tokens.iter().filter(|token| token.kind == self).count()
    }

    /// The tokens after those of this kind at the start.
    pub fn skip(self, tokens: &[Token]) -> &[Token] {
        &tokens[tokens.iter().take_while(|token| token.kind == self).count()..]
    }
}

/// What parts a token from the one before; where there are several, the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Space,
    Dash,
    Bracket,
    Tab,
    Comma,
    Semicolon,
    Bar,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub gap: Gap,
    /// What it means as a word, judged by all of its text.
    pub key: Key,
    /// The tile that the whole token names.
    pub value: u32,
    /// How many bytes come before it on the line.
    pub column: u32,
    /// How many delimiters come before it on the line.
    pub field: u32,
    length: u8,
    /// The start of the text: enough for a 4x4 board in hexadecimal.
    bytes: [u8; 16],
}

impl Token {
    #[inline]
    pub fn new(kind: Kind, value: u32, text: &[u8]) -> Token {
        let mut bytes = [0; 16];
        match text {
            [only] => bytes[0] = *only,
            [first, second] => [bytes[0], bytes[1]] = [*first, *second],
            _ => bytes.iter_mut().zip(text).for_each(|(byte, from)| *byte = *from),
        }
        let length = text.len().min(255) as u8;
        Token { kind, gap: Gap::Space, key: Key::None, value, column: 0, field: 0, length, bytes }
    }

    /// This token in the place of another.
    pub fn replacing(self, other: &Token) -> Token {
        Token { gap: other.gap, column: other.column, field: other.field, ..self }
    }

    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.len().min(self.bytes.len())]
    }

    pub fn len(&self) -> usize {
        self.length.into()
    }

    /// Whether it is one of these words, in either case.
    pub fn is(&self, words: &str) -> bool {
        let is_it =
            |word: &[u8]| word.len() == self.len() && word.eq_ignore_ascii_case(self.text());
        words.as_bytes().split(|&byte| byte == b' ').any(is_it)
    }

    /// Whether it stands where a tile could.
    pub fn is_entry(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Blank | Kind::Symbol | Kind::Glyphs | Kind::Junk)
    }

    pub fn has_digit(&self) -> bool {
        self.kind == Kind::Number
            || self.kind == Kind::Glyphs && self.text().iter().any(u8::is_ascii_digit)
    }

    /// Whether it could be a whole board in compact digits. Below 2x3, that is too often chance.
    pub fn is_long(&self) -> bool {
        let is_point = |byte: &u8| self.kind == Kind::Number && *byte == b'.';
        self.len() >= 6 && self.has_digit() && !self.text().iter().rev().skip(1).any(is_point)
    }

    /// Whether it is a symbol or a word that could stand for the blank. `inf` is a number gone
    /// wrong, and `and` comes before the last of a list.
    pub fn may_name_blank(&self) -> bool {
        let is_word = self.text().iter().all(|byte| !byte.is_ascii_digit() && *byte != b'#');
        self.kind == Kind::Symbol
            || is_word
                && self.kind != Kind::Number
                && matches!(self.key, Key::None | Key::Answer)
                && !self.is("inf and or")
    }

    /// How many of its characters could be tiles that are letters.
    pub fn letters(&self) -> usize {
        let is_glyphs =
            self.kind == Kind::Glyphs && !self.has_digit() || self.is_entry() && self.len() == 1;
        self.text().iter().filter(|byte| is_glyphs && byte.is_ascii_alphabetic()).count()
    }

    pub fn number(&self) -> Option<u32> {
        (self.kind == Kind::Number).then_some(self.value)
    }

    /// Whether the parenthesis of a call touches it.
    pub fn is_called_by(&self, next: &Token) -> bool {
        next.text() == b"(" && next.column == self.column + self.len() as u32
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.text().utf8_chunks().next().map_or("", |chunk| chunk.valid());
        write!(f, "{whole}{}", if whole.len() < self.len() { "..." } else { "" })
    }
}

/// The first few tokens, for a message.
pub fn quote(tokens: &[Token]) -> String {
    let shown = Vec::from_iter(tokens.iter().take(6).map(Token::to_string));
    format!("\"{}{}\"", shown.join(" "), if tokens.len() > shown.len() { " ..." } else { "" })
}
