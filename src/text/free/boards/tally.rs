//! Tells whether numbers are a permutation, under any convention for the blank.

use std::sync::Arc;

use crate::puzzle::{Board, Shape, Tile};
use crate::text::free::lex::{NO_TILE, OTHER_BLANK};
use crate::text::tile_set::TileSet;

pub(super) const MAX_AREA: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;

/// A growing set of distinct tiles.
#[derive(Default)]
pub(super) struct Tally {
    pub tiles: Vec<u32>,
    /// Indexed by [`slot`], up to the highest tile.
    seen: Vec<bool>,
    /// The goal's own tiles, if it names any; and then how each of the `tiles` was written.
    pub set: Option<Arc<TileSet>>,
    written: Vec<u32>,
}

/// One more than the tile, so that [`OTHER_BLANK`] comes first.
#[inline]
fn slot(tile: u32) -> usize {
    tile.wrapping_add(1) as usize
}

impl Tally {
    /// Keeps the first `count` tiles.
    #[inline]
    pub fn truncate(&mut self, count: usize) {
        self.written.truncate(count);
        self.tiles.drain(count..).for_each(|tile| self.seen[slot(tile)] = false);
        self.seen.truncate(self.tiles.iter().map(|&tile| slot(tile) + 1).max().unwrap_or(0));
    }

    /// Whether one more of what is written would be a repeat.
    pub fn has(&self, written: u32) -> bool {
        match &self.set {
            None => self.holds(written),
            Some(set) => !set.tiles(written).is_empty() && self.next_in(set, written) == NO_TILE,
        }
    }

    fn holds(&self, tile: u32) -> bool {
        self.seen.get(slot(tile)) == Some(&true)
    }

    /// The first of the tiles with this name that is not yet taken. They are taken in order.
    fn next_in(&self, set: &TileSet, written: u32) -> u32 {
        let tiles = set.tiles(written);
        *tiles.get(tiles.partition_point(|&tile| self.holds(tile))).unwrap_or(&NO_TILE)
    }

    pub fn highest(&self) -> usize {
        self.seen.len().saturating_sub(2)
    }

    /// Adds tiles up to the first that is a repeat or fits no board. True if there is none.
    #[inline]
    pub fn add(&mut self, written: &[u32]) -> bool {
        let Some(set) = self.set.clone() else { return self.add_numbered(written) };
        written.iter().all(|&written| {
            let written = if written == OTHER_BLANK { 0 } else { written };
            let is_new = !(set.is_ordinary() && self.written.contains(&written))
                && self.add_numbered(&[self.next_in(&set, written)]);
            self.written.extend(is_new.then_some(written));
            is_new
        })
    }

    #[inline]
    fn add_numbered(&mut self, tiles: &[u32]) -> bool {
        let is_new = |&&tile: &&u32| {
            if (self.seen.len()..=MAX_AREA + 1).contains(&slot(tile)) {
                self.seen.resize(slot(tile) + 1, false);
            }
            self.seen.get_mut(slot(tile)).is_some_and(|seen| !std::mem::replace(seen, true))
        };
        let count = tiles.iter().take_while(is_new).count();
        self.tiles.extend_from_slice(&tiles[..count]);
        count == tiles.len()
    }

    /// Whether the blank is written as such, and not as the highest number.
    pub fn has_blank(&self) -> bool {
        self.holds(0) || self.holds(OTHER_BLANK)
    }

    pub fn counts_from_zero(&self) -> bool {
        self.holds(0) && self.holds(OTHER_BLANK)
    }

    /// Whether no tile is missing.
    pub fn is_complete(&self) -> bool {
        let below_one = usize::from(self.holds(0)) + usize::from(self.holds(OTHER_BLANK));
        !self.tiles.is_empty() && self.highest() + below_one == self.tiles.len()
    }

    /// Starts again with these tiles, and tells whether they are a whole board.
    pub fn is_board(&mut self, tiles: &[u32]) -> bool {
        self.truncate(0);
        self.add(tiles) && self.is_complete()
    }

    /// The board of a complete tally that fills `shape`.
    pub fn board(&self, shape: Shape) -> Board {
        let (shift, area) = (u32::from(self.counts_from_zero()), shape.area() as u32);
        let tile = |&it: &u32| if it >= area { Tile::BLANK } else { Tile((it + shift) as u16) };
        match &self.set {
            Some(set) => set.board(&self.written),
            None => Board::from_permutation(shape, self.tiles.iter().map(tile).collect()),
        }
    }

    /// Starts again, and returns the places of the tiles that keep these from being a board.
    pub fn faults(&mut self, tiles: &[u32]) -> Vec<usize> {
        self.truncate(0);
        let has_blank = tiles.iter().any(|&tile| tile == 0 || tile == OTHER_BLANK);
        let limit =
            if self.set.is_some() { NO_TILE } else { tiles.len() as u32 + u32::from(!has_blank) };
        let mut fits = |tile: u32| (tile < limit || tile == OTHER_BLANK) && self.add(&[tile]);
        (0..tiles.len()).filter(|&at| !fits(tiles[at])).collect()
    }
}
