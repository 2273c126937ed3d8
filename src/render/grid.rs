//! A board as lines of text.

use super::{Emphasis, Paint};
use crate::puzzle::{Board, Tile};

/// The board's rows, all equally wide, with some tiles in brackets.
pub fn rows(board: &Board, marked: &[Tile], paint: Paint) -> impl Iterator<Item = String> {
    let width = digits(board);
    let cell = move |&tile: &Tile| match tile {
        Tile::BLANK => format!(" {} ", paint(Emphasis::Faint, &format!("{:>width$}", "_"))),
        _ if marked.contains(&tile) => {
            paint(Emphasis::Notable, &format!("[{:>width$}]", board.name(tile)))
        }
        _ => format!(" {:>width$} ", board.name(tile)),
    };
    board.tiles().chunks(board.shape().cols()).map(move |row| row.iter().map(cell).collect())
}

/// The length of the longest of its tiles' names.
pub fn digits(board: &Board) -> usize {
    board.named_tiles().max().map_or(1, |name| name.to_string().len())
}
