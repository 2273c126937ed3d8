//! Every shape and goal gets a solution, and all that is claimed about it is true.

use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::search::Limits;
use fbound::solver::{Algorithm, Solver, Status};

use crate::{checked, common, last, options, random, solver};

fn goals(rows: usize, cols: usize) -> Vec<Board> {
    let named = [Goal::Last, Goal::First, Goal::Snail]
        .map(|goal| goal.board(common::shape(rows, cols)).unwrap());
    named.into_iter().chain((0..2).map(|seed| random(&last(rows, cols), seed))).collect()
}

#[test]
fn the_first_solution_serves_every_small_shape_and_goal() {
    for (rows, cols) in (1..=8).flat_map(|rows| (1..=8).map(move |cols| (rows, cols))) {
        for goal in goals(rows, cols) {
            let (solver, mut scrambler) = (solver(&goal, 0), Scrambler::new(7));
            for steps in [0, 1, 9, 60] {
                for board in [scrambler.walk(&goal, steps), scrambler.uniform(&goal)] {
                    checked(&solver.solve(&board).unwrap(), &board, &goal);
                }
            }
        }
    }
}

#[test]
fn beams_serve_every_kind_of_shape_and_goal() {
    let shapes = [(2, 8), (13, 2), (3, 9), (5, 6), (7, 7), (8, 8), (9, 7), (13, 12), (40, 4)];
    for (rows, cols) in shapes {
        for (seed, goal) in (10..).zip(goals(rows, cols)) {
            let board = random(&goal, seed);
            let [first, later] = [0, 300_000]
                .map(|nodes| checked(&solver(&goal, nodes).solve(&board).unwrap(), &board, &goal));
            assert!(later < first, "{board}");
        }
    }
}

#[test]
fn the_longest_sides_are_served() {
    for (rows, cols) in [(1, 100), (100, 1), (2, 100), (100, 2), (100, 3), (100, 100)] {
        let goal = Goal::Snail.board(common::shape(rows, cols)).unwrap();
        let board = random(&goal, 3);
        let answer = solver(&goal, 100_000).solve(&board).unwrap();
        checked(&answer, &board, &goal);
        assert_eq!(answer.optimal, rows == 1 || cols == 1);
    }
}

#[test]
fn bounds_hold_against_a_plain_bfs_under_any_budget() {
    for goal in
        [last(2, 4), random(&last(4, 2), 1), Goal::Snail.board(common::shape(3, 3)).unwrap()]
    {
        let mut boards = Vec::from_iter(common::distances(&goal));
        boards.sort();
        for nodes in [0, 300, 5000, 50_000_000] {
            let solver = solver(&goal, nodes);
            for (tiles, distance) in boards.iter().step_by(boards.len() / 60) {
                let board = Board::new(goal.shape(), tiles.clone()).unwrap();
                let answer = solver.solve(&board).unwrap();
                let length = checked(&answer, &board, &goal);
                assert!((answer.lower_bound as usize..=length).contains(distance), "{board}");
                assert!(answer.optimal || nodes <= 5000, "{board}");
            }
        }
    }
}

#[test]
fn a_4x4_board_comes_out_optimal_without_using_up_the_budget() {
    // The first of Korf's hundred boards takes 57 moves.
    let board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
    let goal = Goal::First.board(common::shape(4, 4)).unwrap();
    let answer = solver(&goal, 200_000_000).solve(&board).unwrap();
    assert_eq!((checked(&answer, &board, &goal), answer.optimal), (57, true));
    assert!(answer.statistics.generated < 50_000_000);
}

#[test]
fn a_big_board_near_its_goal_comes_out_optimal() {
    let goal = last(30, 30);
    let board = Scrambler::new(5).walk(&goal, 30);
    let answer = solver(&goal, 50_000_000).solve(&board).unwrap();
    assert!(checked(&answer, &board, &goal) <= 30 && answer.optimal);
}

#[test]
fn a_hard_board_is_said_to_be_the_beam_s_and_unproven() {
    let goal = last(7, 7);
    let answer = solver(&goal, 100_000).solve(&random(&goal, 0)).unwrap();
    assert_eq!((answer.algorithm, answer.optimal), (Algorithm::Beam, false));
}

#[test]
fn an_unsolvable_board_gets_no_moves() {
    let board = "2 1 3/4 5 6/7 8 0".parse().unwrap();
    assert_eq!(solver(&last(3, 3), 1000).solve(&board).unwrap().status, Status::Unsolvable);
}

#[test]
fn threads_and_batches_give_sound_answers() {
    let goal = last(6, 6);
    let solver = Solver::new(options(&goal, Limits::new().nodes(400_000)).threads(3));
    let (boards, mut count) = ((0..5).map(|seed| random(&goal, seed)), 0);
    solver.in_order(
        boards,
        |board| (solver.solve(&board).unwrap(), board),
        |(answer, board)| {
            checked(&answer, &board, &goal);
            count += 1;
            std::ops::ControlFlow::Continue(())
        },
    );
    assert_eq!(count, 5);
}
