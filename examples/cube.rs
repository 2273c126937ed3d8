//! The 2x2x2 cube: every state's distance in half turns, and from that a shortest solution.
//!
//! `cargo run --release --example cube -- R U2 F\' R2 U`

use std::{array, error::Error};

use fbound::abstraction::{Digits, Permutations, Table, TableBuilder};
use fbound::search::{Domain, IdaStar};

/// The corner at the down, back, left place is held still, so only three faces turn.
pub const MOVES: [&str; 9] = ["U", "U2", "U'", "R", "R2", "R'", "F", "F2", "F'"];

/// The places are URF, UFL, ULB, UBR, DFR, DLF and DRB. For a quarter turn of each face: from where
/// each place gets its corner, and by how many thirds that corner is twisted on the way.
const FACES: [([usize; 7], [u8; 7]); 3] = [
    ([3, 0, 1, 2, 4, 5, 6], [0, 0, 0, 0, 0, 0, 0]),
    ([4, 1, 2, 0, 6, 5, 3], [2, 0, 0, 1, 1, 0, 2]),
    ([1, 5, 2, 3, 0, 4, 6], [1, 2, 0, 0, 2, 1, 0]),
];

/// The corner in each place, and the twists of the first six. All seven add up to whole turns.
pub type Corners = ([u8; 7], [u8; 6]);
const SOLVED: Corners = ([0, 1, 2, 3, 4, 5, 6], [0; 6]);

struct Cube;

impl Domain for Cube {
    type State = Corners;
    /// A place in `MOVES`.
    type Action = usize;
    type Cost = u32;

    fn actions(&self, _: &Corners, visit: impl FnMut(usize)) {
        (0..MOVES.len()).for_each(visit);
    }
    fn cost(&self, _: &Corners, _: &usize) -> u32 {
        1
    }
    fn apply(&self, (corners, twists): &mut Corners, &turn: &usize) {
        let (from, added) = &FACES[turn / 3];
        for _ in 0..=turn % 3 {
            let last = (12 - twists.iter().sum::<u8>()) % 3;
            let twist = |place: usize| twists.get(place).copied().unwrap_or(last);
            *twists = array::from_fn(|place| (twist(from[place]) + added[place]) % 3);
            *corners = from.map(|place| corners[place]);
        }
    }
    fn is_goal(&self, corners: &Corners) -> bool {
        *corners == SOLVED
    }
}

/// An entry for each arrangement of the corners, and each way to twist them.
pub type Distances = Table<(Permutations<[u8; 7]>, Digits<[u8; 6]>), u32>;

/// The cube is small enough to be its own abstraction.
pub fn distances() -> Result<Distances, Box<dyn Error>> {
    Ok(TableBuilder::new(&Cube, (Permutations::new(7, 7), Digits::new(&[3; 6]))).build()?)
}

/// The fewest turns that undo a scramble. With exact distances, IDA* goes straight there.
pub fn solve(distances: &Distances, scramble: &str) -> Result<Vec<&'static str>, Box<dyn Error>> {
    let mut corners = SOLVED;
    for word in scramble.split_whitespace() {
        let turn = MOVES.iter().position(|&name| name == word);
        Cube.apply(&mut corners, &turn.ok_or(format!("{word} is none of {}", MOVES.join(" ")))?);
    }
    let report = IdaStar::new(&Cube, distances.heuristic(Corners::clone), corners).run()?;
    Ok(report.solution().ok_or("no solution")?.actions.iter().map(|&turn| MOVES[turn]).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (distances, scramble) = (distances()?, Vec::from_iter(std::env::args().skip(1)).join(" "));
    if !scramble.is_empty() {
        println!("{}", solve(&distances, &scramble)?.join(" "));
        return Ok(());
    }
    let counts = distances.counts();
    counts.iter().for_each(|(distance, count)| println!("{distance:>2} {count:>8}"));
    let states: u64 = counts.iter().map(|(_, count)| count).sum();
    println!("{states} states, at most {} half turns from solved", counts.len() - 1);
    Ok(())
}
