//! Adds the "last move" rule (Korf and Taylor 1996) to Manhattan distance, checks the result on
//! every 3x3 board, and compares it with two built-in heuristics.
//!
//! `cargo run --release --example custom_heuristic`

use fbound::analysis::{Comparison, Sample, check};
use fbound::heuristics::{HeuristicSpec, Manhattan, Unpacked};
use fbound::puzzle::{Board, Goal, Move, Scrambler};
use fbound::search::{Sum, from_fn};
use fbound::solver::Options;

/// The last move takes a tile home from the blank's goal cell, so some tile must go there first.
fn detour(board: &Board, goal: &Board) -> u32 {
    let (shape, last, cells) = (goal.shape(), goal.blank(), board.cells_by_tile());
    let homes = Move::ALL.into_iter().filter_map(|direction| shape.neighbor(last, direction));
    let detours = homes.map(|home| {
        let cell = cells[goal.tiles()[home.index()].index()];
        shape.distance(cell, last) + 1 - shape.distance(cell, home)
    });
    if board == goal { 0 } else { detours.min().unwrap_or(0) }
}

pub(crate) fn last_move() -> HeuristicSpec {
    HeuristicSpec::custom("last-move", |goal| {
        let (shape, manhattan, goal) = (goal.shape(), Manhattan::new(goal), goal.clone());
        Ok(Sum(manhattan, Unpacked::new(shape, from_fn(move |board: &Board| detour(board, &goal)))))
    })
}

pub(crate) fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (shape, with) = ("3x3".parse()?, |heuristic| Options::new().heuristic(heuristic));
    let found = check(shape, &with(last_move()), Sample::new(100, 1), |_| ())?;
    println!("It overestimates {} of {} boards.", found.overestimated, found.states);

    let (goal, mut scrambler) = (Goal::Last.board(shape)?, Scrambler::new(1));
    let boards = Vec::from_iter((0..100).map(|_| scrambler.uniform(&goal)));
    let heuristics = ["manhattan".parse()?, last_move().admissible(), "linear-conflict".parse()?];
    let mut comparison = Comparison::new(&boards, heuristics.map(with))?;
    comparison.run(|_, _, _| ())?;
    for one in comparison.contenders() {
        println!("{:16} {:5.0} nodes a board", one.heuristic, one.summary().generated);
    }
    Ok(())
}
