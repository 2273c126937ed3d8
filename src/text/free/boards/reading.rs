//! The few ways to read rows as a board: a spelling of the tiles, and a layout.

use crate::text::free::lex::{Kind, NO_TILE, OTHER_BLANK, Token, is_symbol};
use crate::text::free::rows::Row;

/// How tokens name tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// A token is a tile.
    Numbers,
    /// The same, but punctuation only decorates.
    Decorated,
    /// The same, but any symbol or word is the blank, and 0 may be a tile.
    AnyBlank,
    /// A character is a tile, and a symbol, `x`, `b` or `e` is the blank.
    Digits,
    /// The same, but 0 is a tile.
    DigitsFromZero,
    /// A character is a tile, and `a` to `f` are 10 to 15.
    Hex,
    /// A character is a tile, and `A` is the first. In a 5x5 board, `X` is the last.
    Letters { x_is_blank: bool },
}

/// Which tokens are tiles, and how the rows make a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Rows of equal length, or the whole board in one.
    Plain,
    /// The whole board in one row, where an empty cell or a word at its edge is the blank.
    ShortList,
    /// Rows, one of which is short of the blank in that way.
    ShortRow,
    /// Each row begins with its number.
    Numbered,
    /// One row of `length` tokens, of which `count` after the first `skip` are the whole board.
    Within { skip: usize, count: usize, length: usize },
    /// One list, broken over lines of any length.
    Flowing,
    /// Each character of a line is a cell, and a space is the blank.
    Characters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reading(pub Spelling, pub Layout);

/// The readings of whole rows, the plainest first.
pub(super) const USUAL: [Reading; 8] = [
    Reading(Spelling::Numbers, Layout::Plain),
    Reading(Spelling::Hex, Layout::Plain),
    Reading(Spelling::Digits, Layout::Plain),
    Reading(Spelling::Numbers, Layout::ShortList),
    Reading(Spelling::Numbers, Layout::ShortRow),
    Reading(Spelling::Decorated, Layout::Plain),
    Reading(Spelling::Numbers, Layout::Numbered),
    Reading(Spelling::Digits, Layout::Numbered),
];

/// Those that are tried only after a board within a row.
pub(super) const UNUSUAL: [Reading; 10] = [
    Reading(Spelling::Numbers, Layout::Flowing),
    Reading(Spelling::Letters { x_is_blank: false }, Layout::Plain),
    Reading(Spelling::Letters { x_is_blank: true }, Layout::Plain),
    Reading(Spelling::Letters { x_is_blank: false }, Layout::ShortList),
    Reading(Spelling::Letters { x_is_blank: false }, Layout::ShortRow),
    Reading(Spelling::Digits, Layout::Characters),
    Reading(Spelling::AnyBlank, Layout::Plain),
    Reading(Spelling::DigitsFromZero, Layout::Plain),
    Reading(Spelling::AnyBlank, Layout::ShortList),
    Reading(Spelling::AnyBlank, Layout::ShortRow),
];

impl Spelling {
    /// Appends the tiles. False if the tokens cannot be meant this way.
    #[inline]
    pub fn spell(self, tokens: &[Token], tiles: &mut Vec<u32>) -> bool {
        match self {
            Spelling::Numbers => tiles.extend(tokens.iter().map(|token| token.value)),
            Spelling::AnyBlank => {
                tiles.extend(
                    tokens
                        .iter()
                        .map(|it| if it.may_name_blank() { OTHER_BLANK } else { it.value }),
                );
            }
            Spelling::Decorated => {
                // After a bullet, another symbol is the blank.
                let bullet = tokens.first().filter(|token| token.kind == Kind::Symbol);
                let is_tile = |it: &&Token| {
                    it.kind != Kind::Symbol
                        || it.is("#")
                        || bullet.is_some_and(|bullet| bullet.text() != it.text())
                };
                tiles.extend(tokens.iter().filter(is_tile).map(|token| token.value));
            }
            _ => {
                let is_lettered = matches!(self, Spelling::Letters { .. });
                let is_word = |it: &Token| is_lettered && it.len() > 1 && it.kind != Kind::Glyphs;
                let width = |it: &Token| if is_word(it) { 1 } else { it.len() };
                for token in tokens {
                    match token.text() {
                        text if width(token) != width(&tokens[0]) || width(token) > text.len() => {
                            return false;
                        }
                        _ if is_word(token) => {
                            tiles.push(if token.may_name_blank() { 0 } else { NO_TILE })
                        }
                        text => tiles.extend(text.iter().map(|&glyph| self.glyph(glyph))),
                    }
                }
            }
        }
        true
    }

    /// Whether each character is a tile.
    pub fn is_compact(self) -> bool {
        !matches!(self, Spelling::Numbers | Spelling::Decorated | Spelling::AnyBlank)
    }

    /// The tile that one character names.
    #[inline]
    pub fn glyph(self, glyph: u8) -> u32 {
        match (self, glyph.to_ascii_lowercase()) {
            (Spelling::Letters { x_is_blank: true }, b'x') => 0,
            (Spelling::Letters { .. }, letter @ b'a'..=b'z') => (letter - b'a' + 1).into(),
            (Spelling::Letters { .. }, b'1'..=b'9') => NO_TILE,
            (_, digit @ b'0'..=b'9') => (digit - b'0').into(),
            (Spelling::Hex, letter @ b'a'..=b'f') => (letter - b'a' + 10).into(),
            // Beside a 0, a point makes a fraction.
            (Spelling::DigitsFromZero, b'.') => NO_TILE,
            (_, other) if !b"xbe".contains(&other) && !is_symbol(other) => NO_TILE,
            (Spelling::DigitsFromZero, _) => OTHER_BLANK,
            _ => 0,
        }
    }
}

impl Reading {
    /// Appends the tiles of a row, which is `index` rows below the `full` one or aligned with it.
    #[inline]
    pub fn spell(self, row: &Row, full: &Row, index: usize, tiles: &mut Vec<u32>) -> bool {
        let (Reading(spelling, layout), tokens, start) = (self, &row.tokens[..], tiles.len());
        let is_even = tokens.len() == full.tokens.len();
        let blank = match layout {
            Layout::Plain => {
                return (is_even || !spelling.is_compact()) && spelling.spell(tokens, tiles);
            }
            Layout::Flowing => return spelling.spell(tokens, tiles),
            Layout::Within { skip, count, length } => {
                return tokens.len() == length
                    && spelling.spell(&tokens[skip..skip + count], tiles);
            }
            Layout::Numbered => {
                let first = full.tokens[0].number().filter(|&first| first <= 1);
                let is_next = first.is_some_and(|it| tokens[0].number() == Some(it + index as u32));
                return is_next && tokens.len() > 1 && spelling.spell(&tokens[1..], tiles);
            }
            Layout::Characters => {
                let glyph_at = |column| {
                    let token = tokens.iter().rfind(|token| token.column <= column)?;
                    token.text().get((column - token.column) as usize)
                };
                tiles.extend(
                    (0..row.line_length).map(|it| glyph_at(it).map_or(0, |&it| spelling.glyph(it))),
                );
                return row.fields == 0;
            }
            Layout::ShortRow if is_even => return spelling.spell(tokens, tiles),
            _ if spelling == Spelling::AnyBlank => {
                row.edge_word.map(|at| (at as usize, OTHER_BLANK))
            }
            Layout::ShortList => empty_cell(row).map(|at| (at, 0)),
            // A cell that holds a word is not empty.
            Layout::ShortRow => cell_missing_from(row, full)
                .filter(|&at| {
                    row.edge_word != Some(at as u32)
                        || row.fields > full.fields
                        || row.fields == 0
                        || tokens.len() == 1
                })
                .map(|at| (at, 0)),
        };
        spelling.spell(tokens, tiles)
            && tiles.len() == start + tokens.len()
            && blank.map(|(at, tile)| tiles.insert(start + at, tile)).is_some()
    }
}

/// Where the one empty cell of a delimited row is, as an index among its tokens.
fn empty_cell(row: &Row) -> Option<usize> {
    let steps = || row.tokens.windows(2).map(|pair| pair[1].field.wrapping_sub(pair[0].field));
    if steps().filter(|&step| step != 1).eq([2]) {
        return steps().position(|step| step == 2).map(|at| at + 1);
    }
    // A table's borders lie outside the empty cell.
    match (row.tokens[0].field, row.fields.saturating_sub(row.tokens.last()?.field)) {
        _ if steps().any(|step| step != 1) => None,
        (1, 0) | (2, 1) => Some(0),
        (0, 1) | (1, 2) => Some(row.tokens.len()),
        _ => None,
    }
}

/// Which cell of the `full` row has nothing in line with it in this one.
fn cell_missing_from(row: &Row, full: &Row) -> Option<usize> {
    let is_delimited = full.tokens[0].field != full.tokens.last()?.field;
    let span = |it: &Token| match is_delimited {
        true => it.field..it.field + 1,
        false => it.column..it.column + it.len() as u32,
    };
    let aligned =
        |(a, b): (&Token, &Token)| span(a).start < span(b).end && span(b).start < span(a).end;
    let at = row.tokens.iter().zip(&full.tokens).take_while(|&pair| aligned(pair)).count();
    let missing = full.tokens.get(at).filter(|_| row.tokens.len() + 1 == full.tokens.len())?;
    // A row that merely stops short shows no empty cell.
    let reaches =
        if is_delimited { row.fields >= full.fields } else { row.line_length > missing.column };
    let is_rest_aligned = row.tokens[at..].iter().zip(&full.tokens[at + 1..]).all(aligned);
    ((reaches || at < row.tokens.len()) && is_rest_aligned).then_some(at)
}
