//! The programs in examples/ give right answers.
#![allow(dead_code)]

#[path = "../../examples/custom_heuristic.rs"]
mod custom_heuristic;
#[path = "../../examples/grid.rs"]
mod grid;
#[path = "../../examples/pancakes.rs"]
mod pancakes;

use fbound::analysis::{Sample, check};
use fbound::puzzle::Goal;
use fbound::solver::Options;

use crate::common;
use crate::network::Dice;

#[test]
fn the_custom_heuristic_is_admissible_consistent_and_above_manhattan_distance() {
    for goal in [Goal::Last, Goal::Snail] {
        let [own, manhattan] =
            [custom_heuristic::last_move(), "manhattan".parse().unwrap()].map(|heuristic| {
                let options = Options::new().goal(goal.clone()).heuristic(heuristic);
                check(common::shape(2, 4), &options, Sample::new(1, 1), |_| ()).unwrap()
            });
        assert!(own.exhaustive && own.overestimate.is_none() && own.inconsistency.is_none());
        assert!(own.total_estimate > manhattan.total_estimate);
    }
    custom_heuristic::main().unwrap();
}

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
