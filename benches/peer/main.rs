//! The engine beside the `pathfinding` crate: `cargo bench --bench peer [-- PART_OF_A_NAME]`.
//!
//! The grid races read four Moving AI maps and their scenarios from the folder `MOVINGAI_DIR`.

#[allow(dead_code)]
#[path = "../../examples/grid.rs"]
mod grid;
mod grids;
mod mazes;
mod race;
mod tiles;

use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, Goal, Shape};
use fbound::solver::{Algorithm, Options, Solver};
use fbound::tables::Cache;
use race::{Race, Work};

/// Korf's boards 1, 2, 4 and 6.
const BOARDS: [&str; 4] =
    ["edf7bc95602148a3", "d54a9c8e23710fb6", "5ca7fbe0821d3496", "e719c36f8b25a04d"];

fn main() {
    let sides: [(_, fn() -> Work); _] =
        [("pathfinding", || tiles::on(&BOARDS, tiles::peer_astar)), ("Solver", built_in_astar)];
    let solver = Race { name: "solver-astar", sides: sides.into() };
    let maps = grids::races().into_iter().chain(mazes::races());
    race::main(&Vec::from_iter(maps.chain(tiles::races()).chain([solver])));
}

fn built_in_astar() -> Work {
    let options = Options::new().goal(Goal::First).threads(1).cache(Cache::none());
    let solver =
        Solver::new(options.algorithm(Algorithm::AStar).heuristic(HeuristicSpec::Manhattan));
    Work::of(&BOARDS, |digits| {
        let tiles = digits.chars().map(|digit| digit.to_digit(16).unwrap() as u16);
        let answer = solver.solve(&Board::new(Shape::new(4, 4).unwrap(), tiles).unwrap()).unwrap();
        (answer.moves().unwrap().len() as f64, answer.statistics.expanded)
    })
}
