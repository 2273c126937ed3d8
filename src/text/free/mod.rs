//! Free text: the only place where the reader guesses.
//!
//! It has three stages, and each sees only what the one before has made. [`lex`] cuts a line into
//! tokens, [`rows`] groups them into rows and reads their labels, and [`boards`] looks for the
//! reading that makes a permutation of the next rows.
//!
//! Whatever could be part of a board ends up in a board, or in a notice, or in an error.

mod boards;
mod lex;
mod rows;

pub(super) use boards::{Spelling, miscount};
pub(super) use lex::{Key, Token, may_hold_board, resembles_board};
pub(super) use rows::{MAX_DEPTH, Rows, Sides, Window, check_names, numbered_name, too_deep};

use super::ReadError;
use super::item::{Items, Settings};
use super::lines::Source;
use super::notices::Notices;
use crate::puzzle::Shape;

#[derive(Default)]
pub(super) struct FreeText {
    rows: Rows,
    boards: boards::BoardReader,
}

impl FreeText {
    /// Begins a text whose boards have these sides. It may go on from a board's line and shape.
    pub fn restart(&mut self, sides: Sides, last_board: Option<(u64, Shape)>) {
        self.rows.restart(sides);
        self.boards.restart(last_board);
    }

    /// Delivers the next board, with any goals stated before it. Returns whether there was one.
    pub fn read(
        &mut self,
        source: &mut dyn Source,
        settings: &Settings,
        notices: &mut Notices,
        items: &mut Items,
    ) -> Result<bool, ReadError> {
        self.rows.expect(&settings.tile_set);
        self.boards.read(Window { state: &mut self.rows, source, notices }, settings, items)
    }
}
