//! TopSpin, by IDA* with pattern databases, learned move pruning and batches. A move reverses four
//! neighbours in a ring of tokens.
//!
//! `cargo run --release --example topspin -- 3 11 7 0 14` solves what those moves have scrambled.

use std::{array, error::Error};

use fbound::abstraction::{PatternDatabase, Permutations, TableBuilder};
use fbound::search::{Domain, IdaStar, Limits, MovePruning};

/// A state has the places of `K` tokens. The ring is always turned so that its last token is in the
/// last place, so that one needs no entry. With fewer tokens than the rest, this is an abstraction.
pub struct TopSpin<const K: usize> {
    /// For each move, where it takes the token in each place.
    moves: Vec<[u8; 256]>,
    goal: [u8; K],
}

impl<const K: usize> TopSpin<K> {
    /// With tokens whose goals are the places from `first` on.
    pub fn new(ring: usize, first: usize) -> Self {
        let reversed = |turnstile: usize, place: usize| match (place + ring - turnstile) % ring {
            offset @ 0..4 => (turnstile + 3 - offset) % ring,
            _ => place,
        };
        let moved = |turnstile, place| {
            (reversed(turnstile, place) + ring - 1 - reversed(turnstile, ring - 1)) % ring
        };
        let moves =
            (0..ring).map(|turnstile| array::from_fn(|place| moved(turnstile, place) as u8));
        TopSpin { moves: moves.collect(), goal: array::from_fn(|token| (first + token) as u8) }
    }

    /// The goal after these moves.
    pub fn scrambled(&self, moves: &[u8]) -> [u8; K] {
        moves.iter().fold(self.goal, |places, turnstile| self.successor(&places, turnstile))
    }
}

impl<const K: usize> Domain for TopSpin<K> {
    type State = [u8; K];
    /// The first of the four places.
    type Action = u8;
    type Cost = u32;
    const CHECK_CYCLES: bool = false;

    fn actions(&self, _: &[u8; K], visit: impl FnMut(u8)) {
        (0..self.moves.len() as u8).for_each(visit);
    }
    fn cost(&self, _: &[u8; K], _: &u8) -> u32 {
        1
    }
    #[inline(always)]
    fn apply(&self, places: &mut [u8; K], &turnstile: &u8) {
        let moved = &self.moves[usize::from(turnstile)];
        *places = places.map(|place| moved[usize::from(place)]);
    }
    fn is_goal(&self, places: &[u8; K]) -> bool {
        *places == self.goal
    }
}

/// The fewest moves that undo a scramble of `N + 1` tokens. Each table follows `K` of them.
pub fn solve<const N: usize, const K: usize>(scramble: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let puzzle = TopSpin::<N>::new(N + 1, 0);
    let mut databases = Vec::new();
    for first in [0, (N - K) / 2, N - K] {
        let numbering = Permutations::new(N as u8, K as u8);
        let table = TableBuilder::new(&TopSpin::<K>::new(N + 1, first), numbering).build()?;
        databases
            .push(table.heuristic(move |places: &[u8; N]| array::from_fn(|k| places[first + k])));
    }
    let pruning = MovePruning::learn(&puzzle, puzzle.goal, |_| (), 4, Limits::new())?;
    let (heuristic, start) = (PatternDatabase::max(databases), puzzle.scrambled(scramble));
    let report = IdaStar::with_pruner(&puzzle, heuristic, &pruning, start).batched(true).run()?;
    Ok(report.into_solution().ok_or("no solution")?.actions)
}

fn main() -> Result<(), Box<dyn Error>> {
    let turnstile = |word: String| word.parse().ok().filter(|&place| place < 17);
    let scramble: Option<Vec<u8>> = std::env::args().skip(1).map(turnstile).collect();
    let mut scramble = scramble.ok_or("a move is a place from 0 to 16")?;
    if scramble.is_empty() {
        scramble = vec![3, 11, 7, 0, 14, 5, 9, 16, 2, 12, 6, 1, 10, 15, 4, 8];
    }
    let moves = solve::<16, 6>(&scramble)?;
    println!("{scramble:?} is undone in {} moves: {moves:?}", moves.len());
    Ok(())
}
