use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::search::{Limits, OpenList, Stop};
use fbound::solver::{Algorithm, Options, Solver, Status};

use crate::common::{arrangements, distances, numbers, shape};
use crate::{checked_length, goal_with_blank_in, options};

const HEURISTICS: [&str; 7] =
    ["auto", "zero", "misplaced", "manhattan", "linear-conflict", "pdb", "distance-table"];

fn heuristic(name: &str) -> HeuristicSpec {
    name.parse().unwrap()
}

fn every_search(goal: &Board) -> Vec<Options> {
    let mut all = vec![options(goal).algorithm(Algorithm::Bfs)];
    for name in HEURISTICS {
        let base = options(goal).heuristic(heuristic(name));
        all.push(base.clone().algorithm(Algorithm::AStar));
        all.push(base.clone().algorithm(Algorithm::AStar).open_list(OpenList::Heap));
        all.push(base.clone().algorithm(Algorithm::IdaStar).threads(2));
        all.push(base.textbook(true));
    }
    all
}

fn assert_agree_with_bfs(searches: Vec<Options>, goal: &Board, boards: &[Board]) {
    let truth = distances(goal);
    for options in searches {
        let solver = Solver::new(options.clone());
        for board in boards {
            let answer = solver.solve(board).unwrap();
            let expected = truth.get(&numbers(board)).copied();
            assert_eq!(checked_length(board, goal, &answer), expected, "{board} with {options:?}");
            assert_eq!(answer.status == Status::Unsolvable, expected.is_none());
        }
    }
}

#[test]
fn every_3x3_arrangement_matches_bfs() {
    let goal = Goal::Last.board(shape(3, 3)).unwrap();
    let boards = arrangements(goal.shape());
    assert_eq!((boards.len(), distances(&goal).len()), (362_880, 181_440));
    assert_agree_with_bfs(vec![options(&goal)], &goal, &boards);
}

#[test]
#[ignore = "slow without optimisation"]
fn astar_solves_every_3x3_board_with_manhattan_and_with_linear_conflict() {
    let goal = Goal::Last.board(shape(3, 3)).unwrap();
    let boards = arrangements(goal.shape());
    std::thread::scope(|scope| {
        for name in ["manhattan", "linear-conflict"] {
            let search = options(&goal).algorithm(Algorithm::AStar).heuristic(heuristic(name));
            scope.spawn(|| assert_agree_with_bfs(vec![search], &goal, &boards));
        }
    });
}

#[test]
fn every_search_matches_bfs_on_every_tiny_board_for_every_blank_cell() {
    for (rows, cols) in [(1, 1), (1, 2), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2)] {
        for cell in 0..rows * cols {
            let goal = goal_with_blank_in(rows, cols, cell);
            assert_agree_with_bfs(every_search(&goal), &goal, &arrangements(goal.shape()));
        }
    }
}

#[test]
fn every_search_matches_bfs_on_samples_with_the_blank_in_a_corner_on_an_edge_and_in_the_centre() {
    let mut scrambler = Scrambler::new(1);
    for (rows, cols, cell) in [(3, 3, 8), (3, 3, 3), (3, 3, 4), (2, 4, 0), (2, 4, 6), (4, 2, 5)] {
        // Goals whose tiles are out of order, too.
        let mut goal = goal_with_blank_in(rows, cols, cell);
        goal = std::iter::repeat_with(|| scrambler.uniform(&goal))
            .find(|board| board.blank().index() == cell)
            .unwrap();
        let boards: Vec<Board> = (0..8).map(|_| scrambler.uniform(&goal)).collect();
        assert_agree_with_bfs(every_search(&goal), &goal, &boards);
    }
}

#[test]
fn pattern_databases_agree_with_manhattan_on_every_rectangle_and_kind_of_goal() {
    let mut scrambler = Scrambler::new(2);
    for (rows, cols) in (1..=25).flat_map(|rows| (1..=25 / rows).map(move |cols| (rows, cols))) {
        let last = Goal::Last.board(shape(rows, cols)).unwrap();
        for goal in [Goal::Snail.board(last.shape()).unwrap(), scrambler.uniform(&last)] {
            let tables = Solver::new(
                options(&goal).algorithm(Algorithm::IdaStar).heuristic(heuristic("pdb:small")),
            );
            let plain = Solver::new(options(&goal).textbook(true));
            for steps in [1, 7, 30] {
                let board = scrambler.walk(&goal, steps);
                let length =
                    |solver: &Solver| checked_length(&board, &goal, &solver.solve(&board).unwrap());
                assert_eq!(length(&tables).unwrap(), length(&plain).unwrap(), "{board} to {goal}");
            }
        }
    }
}

#[test]
#[ignore = "builds big tables"]
fn standard_tables_agree_with_small_ones_on_other_shapes_and_goals() {
    let mut scrambler = Scrambler::new(3);
    for (rows, cols, cell) in [(4, 4, 9), (3, 4, 11), (3, 5, 7), (2, 7, 0), (4, 5, 19), (5, 5, 12)]
    {
        let goal = goal_with_blank_in(rows, cols, cell);
        let [big, small] =
            ["pdb", "pdb:small"].map(|name| Solver::new(options(&goal).heuristic(heuristic(name))));
        for _ in 0..10 {
            let board = scrambler.walk(&goal, 60);
            let length =
                |solver: &Solver| checked_length(&board, &goal, &solver.solve(&board).unwrap());
            assert_eq!(length(&big).unwrap(), length(&small).unwrap(), "{board} to {goal}");
        }
    }
}

#[test]
fn threads_find_the_same_lengths_as_one() {
    let goal = Goal::Last.board(shape(4, 4)).unwrap();
    let mut scrambler = Scrambler::new(4);
    let mut most_nodes = 0;
    for name in ["linear-conflict", "pdb:6-6-3"] {
        let [one, four] =
            [1, 4].map(|n| Solver::new(options(&goal).heuristic(heuristic(name)).threads(n)));
        let walks = [0, 2, 50, 60, 70].map(|steps| scrambler.walk(&goal, steps));
        for board in walks.into_iter().chain(["fe169b4c0a73d852".parse().unwrap()]) {
            let [alone, together] = [&one, &four].map(|solver| solver.solve(&board).unwrap());
            assert_eq!(
                checked_length(&board, &goal, &together),
                checked_length(&board, &goal, &alone)
            );
            most_nodes = most_nodes.max(alone.statistics.generated);
        }
    }
    assert!(most_nodes > 1_000_000, "no search was big enough to be split");
}

#[test]
fn huge_boards_and_long_paths_need_more_than_8_bits() {
    let goal = Goal::Last.board(shape(100, 100)).unwrap();
    let lap: String = ["U", "L", "D"].map(|way| way.repeat(99)).concat();
    let board =
        Board::new(goal.shape(), crate::common::replay(&numbers(&goal), 100, &lap).unwrap())
            .unwrap();
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        let answer = Solver::new(options(&goal).algorithm(algorithm)).solve(&board).unwrap();
        // Each of 297 tiles is one step from home.
        assert_eq!(checked_length(&board, &goal, &answer), Some(297));
    }
}

#[test]
fn the_snail_spirals_clockwise() {
    let snail = |rows, cols| Goal::Snail.board(shape(rows, cols)).unwrap().to_string();
    assert_eq!(snail(3, 3), "1 2 3/8 0 4/7 6 5");
    assert_eq!(snail(4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert_eq!(snail(2, 3), "1 2 3/0 5 4");
    assert_eq!(snail(3, 1), "1/2/0");
}

#[test]
fn a_limit_gives_a_true_lower_bound_in_every_algorithm() {
    // Korf's first board: 57 moves, and a Manhattan distance of 41.
    let board: Board = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3".parse().unwrap();
    let goal = Goal::First.board(board.shape()).unwrap();
    for (algorithm, least) in
        [(Algorithm::IdaStar, 43), (Algorithm::AStar, 43), (Algorithm::Bfs, 5)]
    {
        let limits = [
            (Limits::new().nodes(20_000), Stop::Nodes),
            (Limits::new().memory(1 << 20), Stop::Memory),
        ];
        for (limits, reason) in
            limits.into_iter().take(if algorithm == Algorithm::IdaStar { 1 } else { 2 })
        {
            let answer = Solver::new(options(&goal).algorithm(algorithm).limits(limits))
                .solve(&board)
                .unwrap();
            assert_eq!((&answer.status, answer.optimal), (&Status::Stopped(reason), false));
            assert!(
                (least..=57).contains(&answer.lower_bound),
                "{algorithm}: {}",
                answer.lower_bound
            );
        }
    }
}
