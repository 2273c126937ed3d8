//! Tells whether numbers are a permutation, under any convention for the blank.

use super::token::MINUS_ONE;
use crate::puzzle::{Board, Shape, Tile};

const HIGHEST_TILE: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;

/// A growing set of distinct tiles.
#[derive(Default)]
pub(super) struct Tally {
    /// Indexed by [`slot`]. Grows to the highest tile met.
    seen: Vec<bool>,
    pub tiles: Vec<u32>,
    highest_slot: usize,
}

/// One more than the tile, so that -1 comes first.
#[inline]
fn slot(tile: u32) -> usize {
    tile.wrapping_add(1) as usize
}

impl Tally {
    #[inline]
    pub fn clear(&mut self) {
        if let Some(used) = self.seen.get_mut(..=self.highest_slot) {
            used.fill(false);
        }
        self.tiles.clear();
        self.highest_slot = 0;
    }

    /// Keeps the first `count` tiles.
    pub fn truncate(&mut self, count: usize) {
        for tile in self.tiles.drain(count..) {
            self.seen[slot(tile)] = false;
        }
        self.highest_slot = self.tiles.iter().copied().map(slot).max().unwrap_or(0);
    }

    #[inline]
    pub fn has(&self, tile: u32) -> bool {
        self.seen.get(slot(tile)) == Some(&true)
    }

    #[inline]
    pub fn highest(&self) -> usize {
        self.highest_slot.saturating_sub(1)
    }

    /// Adds tiles up to the first that is a repeat or fits no board. True if there is none.
    #[inline]
    pub fn add(&mut self, tiles: &[u32]) -> bool {
        let mut highest = self.highest_slot;
        let is_new = |&&tile: &&u32| {
            let slot = slot(tile);
            if slot >= self.seen.len() {
                if slot > HIGHEST_TILE + 1 {
                    return false;
                }
                self.seen.resize(slot + 1, false);
            }
            highest = highest.max(slot);
            !std::mem::replace(&mut self.seen[slot], true)
        };
        let count = tiles.iter().take_while(is_new).count();
        self.highest_slot = highest;
        self.tiles.extend_from_slice(&tiles[..count]);
        count == tiles.len()
    }

    /// Whether the blank is written as such, and not as the highest number.
    pub fn has_blank(&self) -> bool {
        self.has(0) || self.has(MINUS_ONE)
    }

    /// Whether no tile is missing.
    pub fn is_complete(&self) -> bool {
        let blanks = usize::from(self.has(0)) + usize::from(self.has(MINUS_ONE));
        !self.tiles.is_empty() && self.highest() + blanks == self.tiles.len()
    }

    /// Starts again with these tiles, and tells whether they are a whole board.
    pub fn is_board(&mut self, tiles: &[u32]) -> bool {
        self.clear();
        self.add(tiles) && self.is_complete()
    }

    /// The board of a complete tally that fills `shape`.
    pub fn board(&self, shape: Shape) -> Board {
        debug_assert!(self.is_complete() && shape.area() == self.tiles.len());
        let shift = u32::from(self.has(0) && self.has(MINUS_ONE));
        let area = shape.area() as u32;
        let tile =
            |&tile: &u32| if tile >= area { Tile::BLANK } else { Tile((tile + shift) as u16) };
        Board::from_permutation(shape, self.tiles.iter().map(tile).collect())
    }

    /// Starts again, and returns the places of the tiles that keep these from being a board.
    pub fn faults(&mut self, tiles: &[u32]) -> Vec<usize> {
        self.clear();
        let has_blank = tiles.iter().any(|&tile| tile == 0 || tile == MINUS_ONE);
        let limit = tiles.len() as u32 + u32::from(!has_blank);
        let mut fits = |tile: u32| (tile < limit || tile == MINUS_ONE) && self.add(&[tile]);
        (0..tiles.len()).filter(|&at| !fits(tiles[at])).collect()
    }
}
