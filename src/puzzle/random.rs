//! Seeded random boards.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::{Board, Cell, Move, Tile};

/// Makes solvable boards. A seed gives the same boards on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Scrambler(ChaCha8Rng);

impl Scrambler {
    /// A scrambler whose boards depend only on `seed` and on the calls made.
    pub fn new(seed: u64) -> Scrambler {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Scrambler(ChaCha8Rng::from_seed(key))
    }

    /// A board drawn uniformly from those that can reach `goal`.
    pub fn uniform(&mut self, goal: &Board) -> Board {
        let shape = goal.shape();
        let mut tiles = goal.tiles().to_vec();
        if shape.is_line() {
            tiles.remove(goal.blank().index());
            tiles.insert(self.below(shape.area()), Tile::BLANK);
            return Board::from_permutation(shape, tiles.into()).with_names(goal.names().clone());
        }
        loop {
            for last in (1..tiles.len()).rev() {
                tiles.swap(last, self.below(last + 1));
            }
            let board = Board::from_permutation(shape, tiles.as_slice().into());
            if board.can_reach(goal) {
                return board.with_names(goal.names().clone());
            }
        }
    }

    /// The board after `steps` random moves, none of which undoes the one before.
    ///
    /// On a single row or column the walk stops early, at the end.
    pub fn walk(&mut self, start: &Board, steps: usize) -> Board {
        let mut board = start.clone();
        let mut previous = None;
        for _ in 0..steps {
            let neighbors =
                Move::ALL.map(|direction| board.shape().neighbor(board.blank(), direction));
            let choices: Vec<Cell> =
                neighbors.into_iter().flatten().filter(|&cell| Some(cell) != previous).collect();
            if choices.is_empty() {
                break;
            }
            previous = Some(board.blank());
            board.move_blank(choices[self.below(choices.len())]);
        }
        board
    }

    /// A uniform number under `bound`. `rand`'s own sampling changes between its releases.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let whole_rounds = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < whole_rounds {
                return (draw % bound) as usize;
            }
        }
    }
}
