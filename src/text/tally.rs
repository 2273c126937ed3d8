//! Tells whether numbers are a permutation, under any convention for the blank.

use super::token::MINUS_ONE;
use crate::puzzle::{Board, Shape, Tile};

/// A growing set of distinct tiles.
#[derive(Default)]
pub(super) struct Tally {
    /// Grows to the highest tile met.
    seen: Vec<bool>,
    pub tiles: Vec<u32>,
    highest: u32,
}

impl Tally {
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Keeps the first `count` tiles.
    pub fn truncate(&mut self, count: usize) {
        for tile in self.tiles.drain(count..) {
            self.seen[tile as usize] = false;
        }
        self.highest =
            self.tiles.iter().copied().filter(|&tile| tile != MINUS_ONE).max().unwrap_or(0);
    }

    pub fn has(&self, tile: u32) -> bool {
        self.seen.get(tile as usize) == Some(&true)
    }

    /// Adds tiles up to the first that is a repeat or fits no board. True if there is none.
    #[inline]
    pub fn add(&mut self, tiles: &[u32]) -> bool {
        for &tile in tiles {
            if tile as usize >= self.seen.len() {
                if tile > MINUS_ONE {
                    return false;
                }
                self.seen.resize(tile as usize + 1, false);
            }
            if std::mem::replace(&mut self.seen[tile as usize], true) {
                return false;
            }
            self.tiles.push(tile);
            self.highest = self.highest.max(if tile == MINUS_ONE { 0 } else { tile });
        }
        true
    }

    /// Whether the blank is written as such, and not as the highest number.
    pub fn has_blank(&self) -> bool {
        self.has(0) || self.has(MINUS_ONE)
    }

    /// Whether no tile is missing.
    pub fn is_complete(&self) -> bool {
        let blanks = usize::from(self.has(0)) + usize::from(self.has(MINUS_ONE));
        !self.tiles.is_empty() && self.highest as usize + blanks == self.tiles.len()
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
