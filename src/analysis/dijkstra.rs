//! The true distance of every board of a small variant, by Dijkstra's algorithm from all its goals.

use std::cmp::Reverse;
use std::sync::Arc;

use priority_queue::PriorityQueue;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::abstraction::{Multisets, Numbering};
use crate::puzzle::{Board, BoardDomain, Packed, Shape, Tile, Variant, VariantPuzzle};
use crate::search::Domain;

/// Yields the solvable boards with their distances, the nearest first. Of boards that differ only
/// in tiles which are alike, it yields one.
pub(super) struct Dijkstra {
    puzzle: VariantPuzzle<Packed>,
    open: PriorityQueue<Packed, Reverse<u64>, FxBuildHasher>,
    closed: FxHashSet<Packed>,
    /// How many boards there are, solvable or not.
    pub total: u64,
}

impl Dijkstra {
    /// Whether every board can be looked at one by one in a few seconds.
    pub fn is_quick(shape: Shape) -> bool {
        shape.area() <= 10
    }

    pub fn new(variant: Variant) -> Dijkstra {
        let shape = variant.target.shape();
        let pieces = [&[vec![Tile::BLANK]], &variant.classes[..]].concat();
        let counts = Vec::from_iter(pieces.iter().map(|tiles| tiles.len() as u8));
        let (arrangements, puzzle) =
            (Multisets::<Vec<u8>>::new(&counts), VariantPuzzle::new(Arc::new(variant)));
        let states = (0..arrangements.size()).filter_map(|number| {
            let cells = arrangements.state(number)?.into_iter();
            let tiles = cells.map(|piece| pieces[usize::from(piece)][0]).collect();
            Some(puzzle.state(&Board::from_permutation(shape, tiles)))
        });
        let open =
            states.filter(|state| puzzle.is_goal(state)).map(|goal| (goal, Reverse(0))).collect();
        Dijkstra { puzzle, open, closed: FxHashSet::default(), total: arrangements.size() }
    }
}

impl Iterator for Dijkstra {
    type Item = (Board, u64);

    /// A move costs the same both ways, so a distance from the goals is one to the goals.
    fn next(&mut self) -> Option<(Board, u64)> {
        let Dijkstra { puzzle, open, closed, .. } = self;
        let (state, Reverse(distance)) = open.pop()?;
        closed.insert(state);
        puzzle.actions(&state, |slide| {
            let child = puzzle.successor(&state, &slide);
            if !closed.contains(&child) {
                open.push_increase(child, Reverse(distance + puzzle.cost(&state, &slide)));
            }
        });
        Some((puzzle.board(&state), distance))
    }
}
