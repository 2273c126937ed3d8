//! The solver's lengths.

use fbound::heuristics::{Grouping, HeuristicSpec};
use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::solver::{Algorithm, Options, SolveError, Solver};

use crate::{HARD, checked_length, common, distance, distances, goal, options};

fn check_every_board(goal: &Board, options: Options) {
    let (solver, expected) = (Solver::new(options), distances(goal, usize::MAX));
    for board in common::arrangements(goal.shape()) {
        let length = checked_length(&solver, &board, goal);
        assert_eq!(length.as_ref(), expected.get(&common::numbers(&board)), "{board} to {goal}");
    }
}

#[test]
fn every_3x3_board_takes_as_many_moves_as_by_bfs() {
    check_every_board(&goal(3, 3, 8), options(&goal(3, 3, 8)));
}

#[test]
fn every_board_of_the_small_shapes_does_for_every_cell_of_the_blank() {
    for (rows, cols) in [(1, 1), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2)] {
        for goal in (0..rows * cols).map(|cell| goal(rows, cols, cell)) {
            for &algorithm in Algorithm::ALL {
                check_every_board(&goal, options(&goal).algorithm(algorithm));
            }
        }
    }
    check_every_board(&goal(4, 2, 3), options(&goal(4, 2, 3)));
}

#[test]
fn the_longest_line_takes_one_move() {
    for (rows, cols) in [(1, 16), (16, 1)] {
        for (start, end) in [(0, 15), (15, 0), (7, 8)] {
            let (board, goal) = (goal(rows, cols, start), goal(rows, cols, end));
            assert_eq!(checked_length(&Solver::new(options(&goal)), &board, &goal), Some(1));
        }
    }
}

#[test]
fn every_algorithm_is_optimal_from_a_cold_start_for_any_goal() {
    let mut scrambler = Scrambler::new(1);
    for cell in [1, 4] {
        let goal = scrambler.uniform(&goal(3, 3, cell));
        let expected = distances(&goal, usize::MAX);
        for &algorithm in Algorithm::ALL {
            for board in (0..4).map(|_| scrambler.uniform(&goal)) {
                let solver = Solver::new(options(&goal).algorithm(algorithm));
                let length = checked_length(&solver, &board, &goal);
                assert_eq!(length, Some(expected[&common::numbers(&board)]), "{algorithm}");
            }
        }
    }
}

/// Holds prepared tables against two BFSs that meet, on the ends of random walks.
fn check_walks(goal: &Board, build_limit: u64, (depth, count): (usize, usize)) {
    let solvers = [Algorithm::IdaStar, Algorithm::AStar]
        .map(|algorithm| Solver::new(options(goal).algorithm(algorithm).build_limit(build_limit)));
    for solver in &solvers {
        assert_ne!(solver.prepare(goal.shape()).unwrap().heuristic, HeuristicSpec::Zero);
    }
    let (near_goal, mut scrambler) = (distances(goal, depth), Scrambler::new(2));
    for board in (0..count).map(|_| scrambler.walk(goal, 2 * depth + 5)) {
        let expected = distance(&board, depth, &near_goal);
        for solver in &solvers {
            let length = checked_length(solver, &board, goal);
            assert_eq!(length.filter(|&length| length <= 2 * depth), expected, "{board} to {goal}");
        }
    }
}

#[test]
fn big_shapes_agree_with_bfs() {
    for (rows, cols, cell) in [(4, 4, 2), (4, 4, 9), (3, 5, 14), (8, 2, 5), (2, 5, 2), (4, 3, 4)] {
        check_walks(&goal(rows, cols, cell), 1_000_000, (7, 8));
    }
}

#[test]
#[ignore = "builds big tables"]
fn big_shapes_agree_with_bfs_under_the_strongest_tables() {
    for (rows, cols, cell) in [(4, 4, 15), (5, 3, 0), (2, 7, 3), (3, 4, 5), (6, 2, 11)] {
        check_walks(&goal(rows, cols, cell), u64::MAX, (11, 4));
    }
}

#[test]
#[ignore = "builds big tables"]
fn random_4x4_boards_take_as_many_moves_with_any_tables_and_in_either_direction() {
    let (goal, mut scrambler) = (goal(4, 4, 15), Scrambler::new(3));
    let strongest = Solver::new(options(&goal));
    let ready = strongest.prepare(goal.shape()).unwrap();
    assert_eq!(ready.heuristic, HeuristicSpec::Pdb(Grouping::Standard));
    let weak = Solver::new(options(&goal).limits(fbound::search::Limits::new().memory(8 << 20)));
    for (number, board) in (0..30).map(|_| scrambler.uniform(&goal)).enumerate() {
        let length = checked_length(&strongest, &board, &goal);
        assert_eq!(checked_length(&weak, &board, &goal), length, "{board}");
        if number < 6 {
            assert_eq!(checked_length(&Solver::new(options(&board)), &goal, &board), length);
        }
    }
}

#[test]
fn the_known_4x4_board_takes_31_moves_on_any_number_of_threads() {
    let goal = Goal::Last.board(common::shape(4, 4)).unwrap();
    for threads in [1, 3] {
        let solver = Solver::new(options(&goal).threads(threads));
        assert_eq!(checked_length(&solver, &HARD.parse().unwrap(), &goal), Some(31));
    }
}

#[test]
fn boards_of_over_16_cells_are_refused() {
    for goal in [goal(5, 5, 24), goal(1, 17, 0), goal(3, 6, 0)] {
        let solver = Solver::new(options(&goal));
        let error = solver.solve(&goal).unwrap_err();
        assert!(matches!(&error, SolveError::Unsupported(text) if text.contains("16 cells")));
        assert_eq!(solver.prepare(goal.shape()), Err(error));
    }
}
