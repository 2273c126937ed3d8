//! The few ways to read rows as a board.

use super::row::{Row, Spelling};

/// Which tokens are tiles, and how the rows make a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Rows of equal length, or the whole board in one.
    Plain,
    /// The whole board in one row, with an empty cell for the blank.
    EmptyField,
    /// Rows in columns, with an empty cell for the blank.
    EmptyCell,
    /// Each row begins with its number.
    Numbered,
    /// One row of `length` tokens, of which `count` after the first `skip` are the whole board.
    Within { skip: usize, count: usize, length: usize },
    /// One list, broken over lines of any length.
    Flowing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reading {
    pub spelling: Spelling,
    pub layout: Layout,
}

/// The readings of whole rows, the plainest first.
pub(super) const READINGS: [(Spelling, Layout); 8] = [
    (Spelling::Numbers, Layout::Plain),
    (Spelling::Hex, Layout::Plain),
    (Spelling::Digits, Layout::Plain),
    (Spelling::Numbers, Layout::EmptyField),
    (Spelling::Numbers, Layout::EmptyCell),
    (Spelling::Decorated, Layout::Plain),
    (Spelling::Numbers, Layout::Numbered),
    (Spelling::Digits, Layout::Numbered),
];

impl Reading {
    /// Appends the tiles of a row, which is `index` rows below the `full` one or aligned with it.
    #[inline]
    pub fn spell(self, row: &Row, full: &Row, index: usize, tiles: &mut Vec<u32>) -> bool {
        let (tokens, empty) = match self.layout {
            Layout::Plain
                if self.spelling.is_compact() && row.tokens.len() != full.tokens.len() =>
            {
                return false;
            }
            Layout::Plain | Layout::Flowing => (&row.tokens[..], None),
            Layout::EmptyCell if row.tokens.len() == full.tokens.len() => (&row.tokens[..], None),
            Layout::EmptyField | Layout::EmptyCell => {
                let empty = if self.layout == Layout::EmptyField {
                    row.empty_cell()
                } else {
                    row.cell_missing_from(full)
                };
                if empty.is_none() {
                    return false;
                }
                (&row.tokens[..], empty)
            }
            Layout::Numbered => {
                let expected = full.tokens[0]
                    .number()
                    .filter(|&first| first <= 1)
                    .map(|first| first + index as u32);
                if expected.is_none() || row.tokens[0].number() != expected || row.tokens.len() == 1
                {
                    return false;
                }
                (&row.tokens[1..], None)
            }
            Layout::Within { length, .. } if row.tokens.len() != length => return false,
            Layout::Within { skip, count, .. } => (&row.tokens[skip..skip + count], None),
        };
        let start = tiles.len();
        let is_spelled = self.spelling.spell(tokens, tiles);
        if let Some(at) = empty {
            tiles.insert(start + at, 0);
        }
        is_spelled
    }
}
