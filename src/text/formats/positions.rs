//! Lists in which number i is the cell of tile i, as in the benchmark files of Ruml and Burns.

use crate::puzzle::{Board, Goal, Tile};
use crate::text::ReadError;
use crate::text::item::Item;

/// Files with this header mean either the tile in each cell, or the cell of each tile.
pub(super) const HEADER: &str = "positions for each tile";
pub(super) const REMARK: &str = "the numbers are read as the tiles, cell by cell; \
    if number i is the cell of tile i, give --input-format positions";

/// Turns what was read as a board into the board that it stands for: the inverse permutation.
pub(super) fn invert(mut item: Item) -> Result<Item, ReadError> {
    let board = match &mut item {
        Item::Start(start) if !start.has_blank => {
            return Err(ReadError::at(
                start.line,
                "positions count the cells from 0, and there is no 0",
            ));
        }
        Item::Start(start) => &mut start.board,
        Item::Goal(stated) => match &mut stated.goal {
            Goal::Board(board) => board,
            _ => return Ok(item),
        },
    };
    let tiles = board.cells_by_tile().into_iter().map(|cell| Tile(cell.0)).collect();
    *board = Board::from_permutation(board.shape(), tiles);
    Ok(item)
}
