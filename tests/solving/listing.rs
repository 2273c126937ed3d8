use std::collections::HashMap;
use std::ops::ControlFlow;

use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::solver::{Algorithm, Solver};

use crate::common::{distances, numbers, shape, slide};
use crate::{letters, options};

fn all_solutions(solver: &Solver, board: &Board) -> Vec<String> {
    let mut all = Vec::new();
    let visit = |answer: &_| {
        all.extend(letters(answer));
        ControlFlow::Continue(())
    };
    solver.for_each_solution(board, visit).unwrap();
    all
}

fn downhill(tiles: &[u16], cols: usize, truth: &HashMap<Vec<u16>, usize>) -> Vec<String> {
    if truth[tiles] == 0 {
        return vec![String::new()];
    }
    let steps = "DLRU".chars().filter_map(|way| Some((way, slide(tiles, cols, way)?)));
    let closer = steps.filter(|(_, next)| truth[next] < truth[tiles]);
    closer
        .flat_map(|(way, next)| {
            downhill(&next, cols, truth).into_iter().map(move |rest| format!("{way}{rest}"))
        })
        .collect()
}

#[test]
fn all_solutions_and_the_first_match_a_walk_down_bfs_distances() {
    let mut scrambler = Scrambler::new(5);
    for (rows, cols) in [(3, 3), (2, 4), (2, 2)] {
        let goal = Goal::Last.board(shape(rows, cols)).unwrap();
        let truth = distances(&goal);
        let named = |name: &str| options(&goal).heuristic(name.parse().unwrap());
        let solvers = [
            named("auto"),
            named("pdb"),
            named("manhattan").algorithm(Algorithm::AStar),
            named("auto").textbook(true),
        ]
        .map(Solver::new);
        for _ in 0..100 {
            let board = scrambler.uniform(&goal);
            let expected = downhill(&numbers(&board), cols, &truth);
            for solver in &solvers {
                assert_eq!(all_solutions(solver, &board), expected);
                assert_eq!(
                    letters(&solver.solve_canonical(&board).unwrap()).as_ref(),
                    expected.first()
                );
            }
        }
    }
}

#[test]
fn a_well_known_4x4_board_has_exactly_two_solutions_of_52_moves() {
    let board: Board = "fe169b4c0a73d852".parse().unwrap();
    let solver = Solver::new(options(&Goal::Last.board(board.shape()).unwrap()));
    let all = all_solutions(&solver, &board);
    assert_eq!(all.iter().map(String::len).collect::<Vec<_>>(), [52, 52]);
    assert!(all[0] < all[1]);
    assert_eq!(letters(&solver.solve_canonical(&board).unwrap()).as_ref(), all.first());
}

#[test]
fn the_first_solution_to_a_custom_goal() {
    let solver = Solver::new(options(&"756804123".parse().unwrap()));
    let answer = solver.solve_canonical(&"564178023".parse().unwrap()).unwrap();
    assert_eq!(letters(&answer).unwrap(), "URRULLDR");
}
