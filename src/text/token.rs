//! A line's tokens: what could be a tile, and the words and brackets around it.

use std::fmt;

/// Stands for `-1`, the blank of boards whose tiles may count from 0.
pub(super) const MINUS_ONE: u32 = u32::MAX;
/// Stands for whatever is no tile on any board.
pub(super) const NO_TILE: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    /// A letter or word that stands for the blank.
    Blank,
    /// Punctuation that is the blank, or else decoration.
    Symbol,
    /// Characters that could each be a tile, such as `8#4` or `dc40`.
    Glyphs,
    /// Something in a tile's place that is none, such as `1O`.
    Junk,
    Word,
    /// `:` or `=`, which ends a label.
    Colon,
    Slash,
    Open,
    Close,
}

/// What parts a token from the one before; where there are several, the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Dash,
    Bracket,
    Tab,
    Comma,
    Semicolon,
    Bar,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub gap: Gap,
    /// The tile that the whole token names.
    pub value: u32,
    /// How many bytes come before it on the line.
    pub column: u32,
    /// How many delimiters come before it on the line.
    pub field: u32,
    length: u8,
    /// The start of the text: enough for a 4x4 board in hexadecimal.
    bytes: [u8; 17],
}

impl Token {
    /// A token at the start of its line.
    #[inline]
    pub fn new(kind: Kind, value: u32, text: &[u8]) -> Token {
        let mut bytes = [0; 17];
        match text {
            [only] => bytes[0] = *only,
            [first, second] => [bytes[0], bytes[1]] = [*first, *second],
            _ => bytes.iter_mut().zip(text).for_each(|(byte, from)| *byte = *from),
        }
        let length = text.len().min(255) as u8;
        Token { kind, gap: Gap::Space, value, column: 0, field: 0, length, bytes }
    }

    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.len().min(self.bytes.len())]
    }

    pub fn len(&self) -> usize {
        self.length.into()
    }

    /// Whether it stands where a tile could.
    pub fn is_entry(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Blank | Kind::Symbol | Kind::Glyphs | Kind::Junk)
    }

    pub fn has_digit(&self) -> bool {
        self.kind == Kind::Number
            || self.kind == Kind::Glyphs && self.text().iter().any(u8::is_ascii_digit)
    }

    /// Whether it is long enough to be a whole board in compact digits.
    pub fn is_long(&self) -> bool {
        let is_decimal =
            self.kind == Kind::Number && self.text().iter().rev().skip(1).any(|&b| b == b'.');
        self.len() >= 6 && self.has_digit() && !is_decimal
    }

    pub fn number(&self) -> Option<u32> {
        (self.kind == Kind::Number).then_some(self.value)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.text().utf8_chunks().next().map_or("", |chunk| chunk.valid());
        write!(f, "{whole}{}", if whole.len() < self.len() { "..." } else { "" })
    }
}
