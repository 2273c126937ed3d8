//! A board as lines of text.

use super::{Emphasis, Paint};
use crate::puzzle::{Board, Shape, Tile};

/// The board's rows, all equally wide, with some tiles in brackets.
pub fn rows(board: &Board, marked: &[Tile], paint: Paint) -> impl Iterator<Item = String> {
    let width = digits(board.shape());
    let cell = move |&tile: &Tile| match tile {
        Tile::BLANK => format!(" {} ", paint(Emphasis::Faint, &format!("{:>width$}", "_"))),
        _ if marked.contains(&tile) => paint(Emphasis::Notable, &format!("[{tile:>width$}]")),
        _ => format!(" {tile:>width$} "),
    };
    board.tiles().chunks(board.shape().cols()).map(move |row| row.iter().map(cell).collect())
}

/// The length of the highest tile's number.
pub fn digits(shape: Shape) -> usize {
    (shape.area() - 1).to_string().len()
}
