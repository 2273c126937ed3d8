//! The programs in examples/ give right answers, and the engine gives published ones.
//!
//! They are apart from `engine`, which is slow to compile, so that the ignored tests can run without it.
#![allow(dead_code)]

#[path = "../common/mod.rs"]
mod common;
mod counts;
#[path = "../../examples/cube.rs"]
mod cube;
#[path = "../../examples/grid.rs"]
mod grid;
#[path = "../../examples/hanoi.rs"]
mod hanoi;
#[path = "../../examples/pancakes.rs"]
mod pancakes;
#[path = "../../examples/topspin.rs"]
mod topspin;

use fbound::search::{Bfs, Domain};

use common::dice::Dice;

#[test]
fn stacks_of_six_pancakes_take_the_known_numbers_of_flips() {
    let mut counts = [0; 8];
    for board in common::arrangements(common::shape(2, 3)) {
        let mut stack = Vec::from_iter(board.tiles().iter().map(|tile| tile.index() + 1));
        let flips = pancakes::flips(&stack).unwrap();
        flips.iter().for_each(|&count| stack[..count].reverse());
        assert!(stack.is_sorted());
        counts[flips.len()] += 1;
    }
    // Row 6 of OEIS A092113.
    assert_eq!(counts, [1, 5, 20, 79, 199, 281, 133, 2]);
    assert!(pancakes::flips(&[1, 3, 3]).unwrap_err().to_string().contains("2 is missing"));
}

#[test]
fn grid_paths_cut_no_corners() {
    let text = "type octile\nheight 3\nwidth 6\nmap\n.@..T.\n.@G.T.\n....T.\n";
    let map = grid::Map::parse(text).unwrap();
    let check = |line: &str| {
        let scenarios = grid::scenarios(&format!("version 1\n0\tsmall.map\t6\t3\t{line}\n"))?;
        grid::check(&map, &scenarios)
    };
    assert_eq!(check("0\t0\t3\t0\t6.41421").unwrap(), 1);
    assert!(check("0\t0\t3\t0\t5.24264").unwrap_err().to_string().contains("takes 6.414"));
    assert_eq!(check("0\t0\t3\t0\t6.41").unwrap(), 1);
    for wrong in ["6.42", "6.40", "6", "6.412", "NaN", "inf"] {
        assert!(check(&format!("0\t0\t3\t0\t{wrong}")).is_err(), "{wrong}");
    }
    assert!(check("0\t0\t5\t0\t5").unwrap_err().to_string().contains("no path"));
    assert!(check("0\t0\t5").unwrap_err().to_string().contains("line 2"));
    assert!(grid::Map::parse("version 1").is_err());
}

#[test]
fn grid_paths_cross_swamp_but_no_water_or_trees() {
    for (cell, length) in
        [('S', Some(2.0)), ('G', Some(2.0)), ('W', None), ('T', None), ('O', None)]
    {
        let map = grid::Map::parse(&format!("map\n.{cell}.\n")).unwrap();
        assert_eq!(map.distance((0, 0), (2, 0)).unwrap(), length);
    }
}

#[test]
#[ignore = "needs the shared data"]
fn a_sample_of_moving_ai_scenarios_has_the_published_lengths() {
    let mut dice = Dice::new(2012);
    for name in ["16room_000", "Berlin_0_256", "maze512-32-0", "random512-10-0"] {
        let read = |ending| {
            std::fs::read_to_string(common::shared(&format!("data/movingai/{name}.{ending}")))
        };
        let all = grid::scenarios(&read("map.scen").unwrap()).unwrap();
        let sample = Vec::from_iter((0..40).map(|_| all[dice.below(all.len())]));
        let map = grid::Map::parse(&read("map").unwrap()).unwrap();
        assert_eq!(grid::check(&map, &sample).unwrap(), 40);
    }
}

/// The numbers of Frame and Stewart: OEIS A007664.
#[test]
fn towers_on_four_pegs_take_the_known_numbers_of_legal_moves() {
    for (discs, length) in (0..).zip([0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49]) {
        let (moves, mut pegs) = (hanoi::moves(discs).unwrap(), vec![3; discs as usize]);
        for &(disc, to) in &moves {
            let (smaller, own) = (&pegs[..disc.into()], pegs[usize::from(disc)]);
            assert!(!smaller.contains(&own) && !smaller.contains(&to));
            pegs[usize::from(disc)] = to;
        }
        assert!(moves.len() == length && pegs.iter().all(|&peg| peg == 0), "{discs}: {moves:?}");
    }
}

#[test]
#[ignore = "builds a big table"]
fn fifteen_discs_take_129_moves() {
    assert_eq!(hanoi::moves(15).unwrap().len(), 129);
}

#[test]
fn topspin_takes_as_few_moves_as_a_breadth_first_search() {
    let (puzzle, mut dice) = (topspin::TopSpin::<8>::new(9, 0), Dice::new(17));
    assert_eq!(puzzle.scrambled(&[1]), [0, 4, 3, 2, 1, 5, 6, 7]);
    // Tokens 6, 7, 8 and 0 are reversed, and the ring then reads 1 2 3 4 5 0 8 7 6.
    assert_eq!(puzzle.scrambled(&[6]), [7, 2, 3, 4, 5, 6, 1, 0]);
    for _ in 0..10 {
        let scramble = Vec::from_iter((0..30).map(|_| dice.below(9) as u8));
        let moves = topspin::solve::<8, 3>(&scramble).unwrap();
        assert!(puzzle.is_goal(&puzzle.scrambled(&[&scramble[..], &moves].concat())));
        let shortest = Bfs::new(&puzzle, puzzle.scrambled(&scramble)).run().unwrap();
        assert_eq!(moves.len(), shortest.solution().unwrap().actions.len());
    }
}

#[test]
#[ignore = "builds a big table"]
fn the_cube_has_the_known_numbers_of_states_at_each_distance() {
    let distances = cube::distances().unwrap();
    // OEIS A079761.
    let known = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
    assert_eq!(distances.counts(), Vec::from_iter((0..).zip(known)));
    assert_eq!(cube::solve(&distances, "R U2 F F F").unwrap(), ["F", "U2", "R'"]);
    assert!(cube::solve(&distances, "R L").unwrap_err().to_string().starts_with("L is none"));
}
