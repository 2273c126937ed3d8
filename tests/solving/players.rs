//! Hints and weighted searches.

use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::search::{Limits, Stop};
use fbound::solver::{Algorithm, Hint, SolveError, Solver, Status};

use crate::common::{distances, numbers, replay, shape, slide};
use crate::{letters, options};

fn hinted(hint: &Hint) -> String {
    hint.first_moves.iter().flatten().map(|way| way.letter()).collect()
}

#[test]
fn hints_on_every_2x4_board_are_the_moves_that_bfs_finds_closer() {
    let goal = Goal::Last.board(shape(2, 4)).unwrap();
    let truth = distances(&goal);
    let named = |name: &str| options(&goal).heuristic(name.parse().unwrap());
    let contenders = [
        (named("auto"), 1),
        (named("pdb"), 7),
        (named("manhattan").algorithm(Algorithm::AStar), 97),
    ];
    let mut boards = Vec::from_iter(&truth);
    boards.sort();
    for (options, stride) in contenders {
        let solver = Solver::new(options);
        for &(tiles, &distance) in boards.iter().step_by(stride) {
            let is_closer =
                |&way: &char| slide(tiles, 4, way).is_some_and(|next| truth[&next] < distance);
            let hint = solver.hint(&Board::new(goal.shape(), tiles.clone()).unwrap()).unwrap();
            assert_eq!(hinted(&hint), "DLRU".chars().filter(is_closer).collect::<String>());
            assert_eq!(hint.answer.length(), Some(distance));
        }
    }
}

#[test]
fn hints_on_4x4_agree_with_solving_each_neighbour() {
    let goal = Goal::Last.board(shape(4, 4)).unwrap();
    let (solver, mut scrambler) =
        (Solver::new(options(&goal).build_limit(1 << 24)), Scrambler::new(3));
    for _ in 0..20 {
        let board = scrambler.walk(&goal, 60);
        let hint = solver.hint(&board).unwrap();
        let is_closer = |&way: &char| {
            let next = slide(&numbers(&board), 4, way).map(|next| Board::new(goal.shape(), next));
            next.is_some_and(|next| {
                solver.solve(&next.unwrap()).unwrap().length() < hint.answer.length()
            })
        };
        assert_eq!(hinted(&hint), "DLRU".chars().filter(is_closer).collect::<String>());
    }
}

#[test]
fn a_hint_that_a_limit_cuts_short_lists_no_moves() {
    let board: Board = "867254301".parse().unwrap();
    let manhattan =
        options(&Goal::Last.board(board.shape()).unwrap()).heuristic("manhattan".parse().unwrap());
    let enough_to_solve =
        Solver::new(manhattan.clone()).solve(&board).unwrap().statistics.generated + 10;
    let hint =
        Solver::new(manhattan.limits(Limits::new().nodes(enough_to_solve))).hint(&board).unwrap();
    assert_eq!(hint.answer.status, Status::Stopped(Stop::Nodes));
    assert_eq!((hint.answer.lower_bound, hint.first_moves.len()), (31, 0));
}

#[test]
fn weighted_solutions_are_within_their_factor_and_their_bounds_are_true() {
    let goal = Goal::Last.board(shape(3, 3)).unwrap();
    let truth = distances(&goal);
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        for heuristic in ["auto", "manhattan", "pdb", "max(misplaced,linear-conflict)"] {
            let mut longer = 0;
            for weight in [1.001, 1.1, 1.5, 3.0] {
                let options = options(&goal).algorithm(algorithm).weight(weight);
                let solver = Solver::new(options.heuristic(heuristic.parse().unwrap()));
                let mut scrambler = Scrambler::new(8);
                for board in (0..40).map(|_| scrambler.uniform(&goal)) {
                    let answer = solver.solve(&board).unwrap();
                    let (moves, least) = (letters(&answer).unwrap(), truth[&numbers(&board)]);
                    assert_eq!(replay(&numbers(&board), 3, &moves), Some(numbers(&goal)));
                    assert!(moves.len() as f64 <= weight * least as f64);
                    assert!(answer.lower_bound as usize <= least);
                    assert!(!answer.optimal || moves.len() == least);
                    longer += usize::from(moves.len() > least);
                }
            }
            assert!(longer > 0, "the weight had no effect on {algorithm} with {heuristic}");
        }
    }
}

#[test]
fn a_weighted_search_that_is_stopped_claims_no_more_than_the_optimum() {
    let board: Board = "867254301".parse().unwrap();
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        let options = options(&Goal::Last.board(board.shape()).unwrap()).algorithm(algorithm);
        let options = options.weight(5.0).limits(Limits::new().nodes(20));
        let answer = Solver::new(options).solve(&board).unwrap();
        assert_eq!(answer.status, Status::Stopped(Stop::Nodes));
        assert!((21..=31).contains(&answer.lower_bound));
    }
}

#[test]
fn jobs_that_need_optimal_lengths_refuse_a_weight() {
    let board: Board = "867254301".parse().unwrap();
    let solver = Solver::new(options(&Goal::Last.board(board.shape()).unwrap()).weight(2.0));
    assert!(matches!(solver.hint(&board), Err(SolveError::Unsupported(_))));
    assert!(matches!(solver.solve_canonical(&board), Err(SolveError::Unsupported(_))));
}
