//! The Towers of Hanoi with four pegs, by A* with two pattern databases that add up (Korf and
//! Felner 2007).
//!
//! `cargo run --release --example hanoi -- 15`

use std::error::Error;

use fbound::abstraction::{Numbering, PatternDatabase, TableBuilder};
use fbound::search::{AStar, Domain};

/// A state has two bits for each disc, the smallest first: its peg. The goal is peg 0.
#[derive(Clone, Copy)]
pub struct Hanoi {
    /// At most 16.
    pub discs: u32,
}

impl Domain for Hanoi {
    type State = u32;
    /// A disc, and the peg that it goes to.
    type Action = (u8, u8);
    type Cost = u32;

    fn actions(&self, &pegs: &u32, mut visit: impl FnMut((u8, u8))) {
        // Each peg's smallest disc. An empty peg gets one that is bigger than all.
        let tops = [0, 1, 2, 3].map(|peg| {
            let differences = pegs ^ (peg * 0x5555_5555);
            let on_peg = !(differences | differences >> 1) & 0x5555_5555;
            (on_peg.trailing_zeros() / 2).min(self.discs) as u8
        });
        for disc in tops {
            (0..4).filter(|&to| disc < tops[usize::from(to)]).for_each(|to| visit((disc, to)));
        }
    }
    fn cost(&self, _: &u32, _: &(u8, u8)) -> u32 {
        1
    }
    fn apply(&self, pegs: &mut u32, &(disc, to): &(u8, u8)) {
        *pegs = *pegs & !(3 << (2 * disc)) | u32::from(to) << (2 * disc);
    }
    fn is_goal(&self, &pegs: &u32) -> bool {
        pegs == 0
    }
}

/// A state is its own number.
impl Numbering for Hanoi {
    type State = u32;

    fn size(&self) -> u64 {
        4_u64.pow(self.discs)
    }
    fn number(&self, &pegs: &u32) -> Option<u64> {
        Some(pegs.into())
    }
    fn state(&self, number: u64) -> Option<u32> {
        number.try_into().ok()
    }
}

/// The fewest moves that take a tower of up to 16 discs from peg 3 to peg 0.
pub fn moves(discs: u32) -> Result<Vec<(u8, u8)>, Box<dyn Error>> {
    // The big discs and the small ones are each a smaller puzzle. A move is in only one of the two.
    let small = discs.saturating_sub(13).max(discs.min(2));
    let table = |discs| TableBuilder::new(&Hanoi { discs }, Hanoi { discs }).build();
    let heuristic = PatternDatabase::sum([
        table(discs - small)?.heuristic(move |pegs: &u32| pegs >> (2 * small)),
        table(small)?.heuristic(move |pegs: &u32| pegs % 4_u32.pow(small)),
    ]);
    let tower = (4_u64.pow(discs) - 1) as u32;
    let report = AStar::new(&Hanoi { discs }, heuristic, tower).run()?;
    Ok(report.into_solution().ok_or("no solution")?.actions)
}

fn main() -> Result<(), Box<dyn Error>> {
    let discs = std::env::args().nth(1).map_or(Ok(10), |word| word.parse()).ok();
    let discs = discs.filter(|&discs| discs <= 16).ok_or("give a number of discs, up to 16")?;
    let moves = moves(discs)?;
    println!("{discs} discs take {} moves, as (disc, peg): {moves:?}", moves.len());
    Ok(())
}
