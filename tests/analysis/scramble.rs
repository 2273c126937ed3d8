use std::collections::HashMap;
use std::ops::RangeInclusive;

use fbound::analysis::{AnalysisError, scrambles};
use fbound::puzzle::{Board, Scrambler};
use fbound::search::Limits;
use fbound::solver::{Algorithm, Options, Solver};

use crate::common::{distances, numbers};
use crate::{goals, options};

fn made(goal: &Board, options: &Options, depths: RangeInclusive<u16>, count: u64) -> Vec<Board> {
    scrambles(goal.shape(), options, depths, count, 1).unwrap().map(Result::unwrap).collect()
}

/// Pearson's test: the statistic is within four standard deviations of its mean, either way.
fn assert_uniform(boards: &[Board], kinds: usize) {
    let mut counts = HashMap::new();
    boards.iter().for_each(|board| *counts.entry(board).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), kinds);
    let (expected, freedom) = (boards.len() as f64 / kinds as f64, kinds as f64 - 1.0);
    let statistic: f64 =
        counts.values().map(|count: &f64| (count - expected).powi(2) / expected).sum();
    assert!((statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{statistic} for {kinds}");
}

#[test]
fn boards_are_uniform_over_the_solvable_ones() {
    for goal in goals(2, 3).into_iter().chain(goals(1, 4)) {
        let (solvable, mut scrambler) = (distances(&goal), Scrambler::new(7));
        let boards: Vec<Board> = (0..72_000).map(|_| scrambler.uniform(&goal)).collect();
        assert!(boards.iter().all(|board| solvable.contains_key(&numbers(board))));
        assert_uniform(&boards, solvable.len());
    }
}

#[test]
fn small_boards_have_their_depth_and_are_uniform_within_it() {
    for goal in goals(2, 3) {
        let distances = distances(&goal);
        let boards = made(&goal, &options(&goal), 0..=21, 2);
        let depths = boards.iter().map(|board| distances[&numbers(board)]);
        assert!(depths.eq((0..44).map(|number| number / 2)));
        let kinds = distances.values().filter(|&&distance| distance == 14).count();
        assert_uniform(&made(&goal, &options(&goal), 14..=14, 10_000), kinds);
    }
}

#[test]
fn big_boards_have_their_depth() {
    for (rows, cols, depth) in [(3, 4, 36), (4, 4, 30), (7, 7, 20)] {
        let [_, _, goal] = goals(rows, cols);
        let plain = options(&goal).algorithm(Algorithm::AStar);
        let referee = Solver::new(plain.heuristic("manhattan".parse().unwrap()));
        for board in made(&goal, &options(&goal), depth..=depth, 4) {
            assert_eq!(referee.solve(&board).unwrap().moves().unwrap().len(), usize::from(depth));
        }
    }
}

#[test]
fn options_that_ask_for_less_than_optimal_change_no_board() {
    let [goal, ..] = goals(3, 4);
    let exact = made(&goal, &options(&goal), 30..=30, 3);
    for loose in [options(&goal).weight(3.0), options(&goal).approximate(true)] {
        assert_eq!(made(&goal, &loose, 30..=30, 3), exact);
    }
}

/// These boards are promised: a change that moves them breaks every seed that users have noted.
/// The uniform ones come from a separate implementation of ChaCha8 and the shuffle.
#[test]
fn a_seed_always_gives_the_same_boards() {
    let ([eight, ..], [eleven, ..], [fifteen, ..]) = (goals(3, 3), goals(3, 4), goals(4, 4));
    let mut scrambler = Scrambler::new(1);
    assert_eq!(scrambler.uniform(&eight).to_string(), "8 3 0/4 6 5/7 1 2");
    assert_eq!(scrambler.uniform(&eight).to_string(), "0 5 2/3 7 6/4 1 8");
    assert_eq!(
        Scrambler::new(u64::MAX).uniform(&fifteen).to_string(),
        "2 6 13 11/7 1 12 15/9 4 14 5/10 3 0 8"
    );

    let texts = |boards: Vec<Board>| Vec::from_iter(boards.iter().map(Board::to_string));
    assert_eq!(
        texts(made(&eight, &options(&eight), 20..=21, 1)),
        ["5 6 8/1 2 3/7 4 0", "2 7 3/6 8 0/5 4 1"]
    );
    for threads in [1, 3] {
        let boards = made(&eleven, &options(&eleven).threads(threads), 30..=30, 2);
        assert_eq!(texts(boards), ["11 0 5 2/7 6 10 3/9 1 8 4", "5 2 8 1/0 9 11 3/6 4 10 7"]);
    }
}

#[test]
fn a_depth_that_no_board_has_is_refused_or_given_up() {
    let ([small, ..], [big, ..]) = (goals(2, 3), goals(3, 4));
    let refusal = scrambles(small.shape(), &options(&small), 20..=22, 1, 1).err();
    assert!(matches!(refusal, Some(AnalysisError::NoSuchDepth { depth: 22, deepest: 21, .. })));

    let limited = options(&big).limits(Limits::new().nodes(100_000));
    let items: Vec<_> = scrambles(big.shape(), &limited, 54..=54, 3, 1).unwrap().collect();
    assert!(matches!(items[..], [Err(AnalysisError::DepthNotReached { depth: 54, .. })]));
}

#[cfg(feature = "cli")]
#[test]
fn the_command_prints_boards_that_solve_reads() {
    use crate::run;
    let boards = run("scramble --size 2x4 --goal first --depth 17-18 --count 2", &[]).exits(0).out;
    let solved = run("solve --goal first --format count", &Vec::from_iter(boards.lines()));
    assert_eq!(solved.out, "17\n17\n18\n18\n");
    assert_eq!(run("scramble --size 3x3 --seed 1", &[]).out, "8 3 0/4 6 5/7 1 2\n");
    assert_ne!(run("scramble --size 5x5", &[]).out, run("scramble --size 5x5", &[]).out);

    run("scramble --size 3x3 --depth 32", &[]).exits(2).notes("the farthest are 31");
    run("scramble --size 4x4 --depth 81 --node-limit 1000", &[]).exits(3).notes("node limit");
    run("scramble --size 3x3 --depth 9..3", &[]).exits(2).notes("lower depth");
    run("scramble", &[]).exits(2).notes("--size");
}

#[cfg(feature = "cli")]
#[test]
fn a_range_of_depths_may_have_a_step() {
    let distances = crate::common::distances(&goals(2, 3)[0]);
    // No 2x3 board is 22 moves from the goal, but the steps end before that.
    let boards = crate::run("scramble --size 2x3 --depth 1..22:5 --count 2", &[]).exits(0).out;
    let depths =
        boards.lines().map(|line| distances[&crate::common::numbers(&line.parse().unwrap())]);
    assert_eq!(Vec::from_iter(depths), [1, 1, 6, 6, 11, 11, 16, 16, 21, 21]);
}
