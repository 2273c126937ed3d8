//! The textbook's algorithms on the puzzle, and the trees of all searches.

use std::sync::mpsc;

use fbound::puzzle::{Board, Goal, Metric, Scrambler, TileCosts};
use fbound::search::Limits;
use fbound::solver::Algorithm::{AStar, Bfs, Bidirectional, Dfs, Greedy, IdaStar, Iddfs};
use fbound::solver::{Fate, Options, SearchTree, Solver, Status, Trace};

use crate::{checked_length, common, goal_with_blank_in, letters, options};

fn manhattan(board: &Board, goal: &Board) -> u32 {
    let (goal, cols) = (common::numbers(goal), board.shape().cols());
    let distance = |(at, tile): (usize, u16)| {
        let home = goal.iter().position(|&it| it == tile).filter(|_| tile != 0)?;
        Some(((at / cols).abs_diff(home / cols) + (at % cols).abs_diff(home % cols)) as u32)
    };
    common::numbers(board).into_iter().enumerate().filter_map(distance).sum()
}

#[test]
fn on_every_small_board_only_what_is_optimal_is_called_so() {
    for goal in
        [(2, 3, 5), (3, 2, 2), (2, 2, 0), (1, 4, 1)].map(|it| goal_with_blank_in(it.0, it.1, it.2))
    {
        let distances = common::distances(&goal);
        let [iddfs, bidirectional, greedy, dfs] = [Iddfs, Bidirectional, Greedy, Dfs]
            .map(|algorithm| Solver::new(options(&goal).algorithm(algorithm)));
        let mut longer = 0;
        for board in common::arrangements(goal.shape()) {
            let distance = distances.get(&common::numbers(&board)).copied();
            for solver in [&iddfs, &bidirectional] {
                assert_eq!(checked_length(&board, &goal, &solver.solve(&board).unwrap()), distance);
            }
            for answer in [&greedy, &dfs].map(|solver| solver.solve(&board).unwrap()) {
                let Some(distance) = distance else {
                    assert_eq!(answer.status, Status::Unsolvable);
                    continue;
                };
                let (moves, cols) = (letters(&answer).unwrap(), goal.shape().cols());
                let end = common::replay(&common::numbers(&board), cols, &moves);
                assert_eq!(end, Some(common::numbers(&goal)));
                assert!(answer.lower_bound as usize <= distance);
                assert_eq!(answer.optimal, moves.len() == answer.lower_bound as usize);
                longer += usize::from(moves.len() > distance);
            }
        }
        assert!(longer > 0 || goal.shape().rows() == 1);
    }
}

#[test]
fn the_exact_ones_agree_with_bfs_under_other_rules_and_on_big_boards() {
    let last = |size: &str| Goal::Last.board(size.parse().unwrap()).unwrap();
    let (mut scrambler, usual) = (Scrambler::new(3), options(&last("3x3")));
    for (size, options, algorithms) in [
        ("3x3", usual.clone().metric(Metric::Multi), &[Iddfs][..]),
        ("3x3", usual.clone().goal("rows:1".parse().unwrap()), &[Iddfs]),
        ("5x5", options(&last("5x5")), &[Iddfs, Bidirectional]),
        ("6x6", options(&last("6x6")), &[Iddfs, Bidirectional]),
    ] {
        for board in (0..10).map(|steps| scrambler.walk(&last(size), steps + 1)) {
            let solve = |it| Solver::new(options.clone().algorithm(it)).solve(&board).unwrap();
            for answer in algorithms.iter().copied().map(solve) {
                assert_eq!(
                    (answer.optimal, answer.length()),
                    (true, solve(Bfs).length()),
                    "{board}"
                );
            }
        }
    }
}

#[test]
fn what_needs_an_optimum_or_one_goal_board_refuses_them_by_name() {
    let (board, usual) = ("1 2/0 3".parse().unwrap(), options(&goal_with_blank_in(2, 2, 3)));
    let with = |options: &Options, algorithm| Solver::new(options.clone().algorithm(algorithm));
    let (heavy, partial) =
        (usual.clone().costs(TileCosts::Heavy), usual.clone().goal(Goal::Fringe));
    for (error, words) in [
        (with(&usual, Greedy).hint(&board).err(), "a hint takes no greedy search"),
        (with(&usual, Dfs).solve_canonical(&board).err(), "takes no depth-first search"),
        (with(&heavy, Iddfs).solve(&board).err(), "iterative deepening takes no tile costs"),
        (
            with(&usual.clone().metric(Metric::Multi), Bidirectional).solve(&board).err(),
            "backwards",
        ),
        (with(&partial, Bidirectional).solve(&board).err(), "from one solved board"),
    ] {
        assert!(error.unwrap().to_string().contains(words), "{words}");
    }
}

#[test]
fn a_weighted_trace_gives_the_heuristic_s_own_value() {
    let (board, goal) = ("8 6 7/2 5 4/3 0 1".parse().unwrap(), goal_with_blank_in(3, 3, 8));
    for thousandths in [1001, 1500, 3000] {
        let options = options(&goal).algorithm(AStar).heuristic("manhattan".parse().unwrap());
        let (solver, mut steps) = (Solver::new(options.weight(f64::from(thousandths) / 1e3)), 0);
        let watch = |step: Trace<'_>| {
            let Trace::Expansion(node) = step else { return };
            assert_eq!(node.h, manhattan(&node.state, &goal));
            assert_eq!(node.f, node.g + node.h * thousandths / 1000);
            steps += 1;
        };
        solver.trace(&board, watch).unwrap();
        assert!(steps > 31);
    }
}

#[test]
fn progress_claims_no_more_than_the_optimum() {
    let (board, goal) = ("8 6 7/2 5 4/3 0 1".parse().unwrap(), goal_with_blank_in(3, 3, 8));
    let plain = options(&goal).heuristic("manhattan".parse().unwrap());
    let inverse = plain.clone().algorithm(AStar).costs(TileCosts::Inverse);
    // The board takes 31 moves, and under inverse costs none costs more than 1.
    for options in
        [plain.clone().weight(3.0), plain.clone().algorithm(Greedy), plain.algorithm(Dfs), inverse]
    {
        let (sender, reports) = mpsc::channel();
        let limits = Limits::new().progress(move |it| sender.send(it.lower_bound).unwrap());
        Solver::new(options.limits(limits)).solve(&board).unwrap();
        let highest = reports.try_iter().fold(0.0, f64::max);
        assert!(0.0 < highest && highest <= 31.0, "{highest}");
    }
}

#[test]
fn a_tree_is_the_very_search_that_solves_the_board() {
    let (goal, mut scrambler) = (goal_with_blank_in(2, 3, 5), Scrambler::new(5));
    let plain = options(&goal).heuristic("misplaced".parse().unwrap());
    let heavy = plain.clone().costs(TileCosts::Heavy);
    let mut fates = Vec::new();
    for (options, algorithms) in [
        (plain.clone(), &[AStar, IdaStar, Greedy, Bfs, Dfs, Iddfs, Bidirectional][..]),
        (plain.clone().weight(1.5), &[AStar, IdaStar]),
        (plain.goal("rows:1".parse().unwrap()), &[AStar, IdaStar, Bfs]),
        (heavy, &[AStar, IdaStar, Greedy]),
    ] {
        for &algorithm in algorithms {
            let solver = Solver::new(options.clone().algorithm(algorithm));
            for board in (0..14).map(|steps| scrambler.walk(&goal, steps)) {
                let (answer, tree) = solver.tree(&board, None).unwrap();
                let SearchTree { nodes, is_truncated, .. } = tree.unwrap();
                assert_eq!(answer.status, solver.solve(&board).unwrap().status);
                for (at, node) in nodes.iter().enumerate() {
                    assert_eq!(node.turn.is_some(), node.fate == Fate::Closed);
                    assert!(node.children.is_empty() || node.fate == Fate::Closed);
                    assert!(node.children.iter().all(|&it| nodes[it].origin.unwrap().0 == at));
                    let twins = nodes.iter().filter(|other| other.board == node.board).count();
                    assert!(node.fate != Fate::Duplicate || twins > 1);
                    assert!(node.fate != Fate::CutOff || !node.is_on_solution);
                    fates.push(node.fate);
                }
                if is_truncated {
                    assert_eq!(nodes.len(), SearchTree::MAX_NODES);
                    continue;
                }
                let (work, length) = (answer.statistics, answer.length().unwrap());
                let starts = if algorithm == Bidirectional { 2 } else { 1 };
                let children = nodes.iter().filter(|node| node.origin.is_some()).count();
                assert_eq!(starts + children as u64, work.generated, "{algorithm} {board}");
                let mut turns = Vec::from_iter(nodes.iter().filter_map(|node| node.turn));
                turns.sort();
                assert_eq!(turns, Vec::from_iter(1..=work.expanded), "{algorithm} {board}");
                let steps =
                    nodes.iter().filter(|node| node.is_on_solution && node.origin.is_some());
                assert_eq!(steps.count(), length, "{algorithm} {board}");
                let end = nodes.iter().find(|node| node.fate == Fate::Goal).map(|node| node.g);
                let cost = answer.cost.unwrap_or(length as f64);
                let meeting = nodes.iter().filter(|node| node.fate == Fate::Meeting);
                assert_eq!(end.unwrap_or_else(|| meeting.map(|node| node.g).sum()), cost);
            }
        }
    }
    use Fate::*;
    assert!(
        [Closed, Open, CutOff, Duplicate, Goal, Meeting].iter().all(|fate| fates.contains(fate))
    );
}

#[test]
fn a_tree_s_turns_and_costs_are_those_of_the_trace() {
    let (board, goal) = ("1 3 6/5 0 2/4 7 8".parse().unwrap(), goal_with_blank_in(3, 3, 8));
    let options = options(&goal).heuristic("misplaced".parse().unwrap());
    for options in [options.clone().algorithm(AStar).weight(1.2), options.algorithm(Greedy)] {
        let mut traced = Vec::new();
        let mut watch = |step: Trace<'_>| {
            let Trace::Expansion(node) = step else { return };
            traced.push((node.state, [node.g, node.h, node.f].map(|it| Some(f64::from(it)))));
        };
        let tree = Solver::new(options).tree(&board, Some(&mut watch)).unwrap().1.unwrap();
        let closed = Vec::from_iter(tree.nodes.into_iter().filter(|node| node.turn.is_some()));
        assert!(closed.len() >= 8);
        for node in closed {
            let turn = node.turn.unwrap() as usize;
            assert_eq!(traced[turn - 1], (node.board, [Some(node.g), node.h, node.f]));
        }
    }
}
