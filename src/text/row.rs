//! A row: tokens that stand side by side, and the ways to spell them as tiles.

use std::ops::Range;

use super::atom::is_symbol;
use super::label::Role;
use super::sides::Sides;
use super::token::{Kind, NO_TILE, Token};

/// What follows a row, from the weakest end to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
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

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    /// Never empty. Their fields count from the start of the row.
    pub tokens: Vec<Token>,
    pub end: End,
    /// How many delimiters the row has, around empty cells too.
    pub fields: u32,
    /// The length of its line.
    pub columns: u32,
    /// The tokens that stand in one field, where every other field has just one.
    pub core: Option<Range<usize>>,
    /// It may be part of a title or comment.
    pub is_doubtful: bool,
    /// It follows a label such as `Board:` or `Start:`.
    pub is_named: bool,
    pub role: Option<Role>,
    /// A size that a label gives.
    pub sides: Sides,
}

/// How tokens name tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// A token is a tile.
    Numbers,
    /// A character is a tile, and a letter is the blank.
    Digits,
    /// A character is a tile, and `a` to `f` are 10 to 15.
    Hex,
    /// A token is a tile, but punctuation only decorates.
    Decorated,
}

impl Spelling {
    /// Appends the tiles. False if the tokens cannot be meant this way.
    #[inline]
    pub fn spell(self, tokens: &[Token], tiles: &mut Vec<u32>) -> bool {
        match self {
            Spelling::Numbers => tiles.extend(tokens.iter().map(|token| token.value)),
            Spelling::Decorated => {
                // After a bullet, another symbol is the blank.
                let bullet = tokens.first().filter(|token| token.kind == Kind::Symbol);
                let is_tile = |token: &&Token| {
                    token.kind != Kind::Symbol
                        || token.text() == b"#"
                        || bullet.is_some_and(|bullet| bullet.text() != token.text())
                };
                tiles.extend(tokens.iter().filter(is_tile).map(|token| token.value));
            }
            Spelling::Digits | Spelling::Hex => {
                for token in tokens {
                    if token.len() != tokens[0].len() || token.len() > 16 {
                        return false;
                    }
                    tiles.extend(token.text().iter().map(|&glyph| self.glyph(glyph)));
                }
            }
        }
        true
    }

    pub fn is_compact(self) -> bool {
        matches!(self, Spelling::Digits | Spelling::Hex)
    }

    /// The tile that one character names.
    #[inline]
    pub fn glyph(self, glyph: u8) -> u32 {
        match glyph.to_ascii_lowercase() {
            digit @ b'0'..=b'9' => (digit - b'0').into(),
            letter @ b'a'..=b'f' if self == Spelling::Hex => (letter - b'a' + 10).into(),
            b'x' | b'b' | b'e' => 0,
            symbol if is_symbol(symbol) => 0,
            _ => NO_TILE,
        }
    }
}

impl Row {
    /// Where the one empty cell of a delimited row is, as an index among its tokens.
    pub fn empty_cell(&self) -> Option<usize> {
        let (first, last) = (self.tokens[0].field, self.tokens[self.tokens.len() - 1].field);
        let steps = || self.tokens.windows(2).map(|pair| pair[1].field.wrapping_sub(pair[0].field));
        if steps().all(|step| step == 1) {
            // Borders and padding lie outside the empty cell.
            let after = self.fields.saturating_sub(last);
            match (first, after) {
                (1, 0) | (2, 1) => Some(0),
                (0, 1) | (1, 2) => Some(self.tokens.len()),
                _ => None,
            }
        } else if steps().filter(|&step| step != 1).eq([2]) {
            steps().position(|step| step == 2).map(|at| at + 1)
        } else {
            None
        }
    }

    /// Which cell of the `full` row has nothing in line with it in this one.
    pub fn cell_missing_from(&self, full: &Row) -> Option<usize> {
        let is_delimited = full.tokens[0].field != full.tokens[full.tokens.len() - 1].field;
        let span = |token: &Token| match is_delimited {
            true => token.field..token.field + 1,
            false => token.column..token.column + token.len() as u32,
        };
        let aligned =
            |(a, b): (&Token, &Token)| span(a).start < span(b).end && span(b).start < span(a).end;
        let at = self.tokens.iter().zip(&full.tokens).take_while(|&pair| aligned(pair)).count();
        // A row that merely stops short shows no empty cell.
        let reaches = match is_delimited {
            true => self.fields >= full.fields,
            false => self.columns > full.tokens.get(at)?.column,
        };
        let fits = self.tokens.len() + 1 == full.tokens.len()
            && (reaches || at < self.tokens.len())
            && self.tokens[at..].iter().zip(&full.tokens[at + 1..]).all(aligned);
        fits.then_some(at)
    }
}

/// The first few tokens, for a message.
pub(super) fn quote(tokens: &[Token]) -> String {
    let shown: Vec<String> = tokens.iter().take(6).map(Token::to_string).collect();
    shown.join(" ") + if tokens.len() > shown.len() { " ..." } else { "" }
}
