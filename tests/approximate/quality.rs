//! How short the solutions are, under budgets of nodes.

use fbound::puzzle::{Board, Goal};

use crate::{checked, common, last, manhattan, random, solver};

/// The mean length over the mean Manhattan distance, which no solution beats.
fn ratio(side: usize, boards: u64, nodes: u64) -> f64 {
    let goal = last(side, side);
    let (solver, mut lengths, mut distances) = (solver(&goal, nodes), 0, 0);
    for board in (0..boards).map(|seed| random(&goal, 100 + seed)) {
        lengths += checked(&solver.solve(&board).unwrap(), &board, &goal);
        distances += manhattan(&board, &goal);
    }
    lengths as f64 / distances as f64
}

#[test]
fn the_first_solution_takes_under_four_moves_a_step() {
    assert!(ratio(10, 5, 0) < 4.0 && ratio(40, 1, 0) < 4.0);
}

#[test]
fn more_nodes_give_shorter_solutions() {
    for (side, boards) in [(7, 4), (12, 2), (20, 1)] {
        let ratios = [0, 200_000, 3_000_000].map(|nodes| ratio(side, boards, nodes));
        assert!(ratios[0] > ratios[1] && ratios[1] > ratios[2] && ratios[2] < 2.0, "{ratios:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn public_boards_come_within_their_targets_of_deepcubea() {
    for (side, percent) in [(5, 1), (6, 4), (7, 6)] {
        let goal = last(side, side);
        let (solver, mut ours, mut theirs) = (solver(&goal, 40_000_000), 0, 0);
        for row in &common::shared_rows(&format!("data/deepcubea-{}.tsv", side * side - 1))[..6] {
            let tiles = row[1].split(' ').map(|tile| tile.parse().unwrap());
            let board = Board::new(goal.shape(), tiles).unwrap();
            ours += checked(&solver.solve(&board).unwrap(), &board, &goal);
            theirs += row[2].parse::<usize>().unwrap();
        }
        assert!(100 * ours <= (100 + percent) * theirs, "{side}x{side}: {ours} against {theirs}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn published_optima_lie_between_the_bound_and_the_length() {
    for (side, file) in [(4, "data/korf100.tsv"), (5, "data/korf-felner50.tsv")] {
        let goal = Goal::First.board(common::shape(side, side)).unwrap();
        let solver = solver(&goal, 2_000_000);
        for row in common::shared_rows(file) {
            let tiles = row[1].split(' ').map(|tile| tile.parse().unwrap());
            let board = Board::new(goal.shape(), tiles).unwrap();
            let answer = solver.solve(&board).unwrap();
            let length = checked(&answer, &board, &goal);
            assert!((answer.lower_bound as usize..=length).contains(&row[2].parse().unwrap()));
        }
    }
}
