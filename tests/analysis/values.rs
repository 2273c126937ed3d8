//! The built-in heuristics as values: called, given to a search, and wrapped.

use std::panic::catch_unwind;
use std::sync::Arc;

use fbound::heuristics::{
    DistanceTable, Grouping, HeuristicSpec, LinearConflict, Manhattan, Misplaced, PatternDatabase,
    WalkingDistance, Zero,
};
use fbound::puzzle::{Board, Puzzle, Scrambler};
use fbound::search::{AStar, Limits, Max};
use fbound::solver::{Algorithm, SolveError, Solver};

use crate::common::{arrangements, distances, numbers};
use crate::{goals, options};

#[test]
fn values_worked_out_by_hand() {
    // Every tile is out of place but 5. Two of 6, 5 and 4 must leave their row, and 5 or 2 its column.
    let (board, goal) = ("8 7 0/6 5 4/3 2 1".parse().unwrap(), &goals(3, 3)[0]);
    assert_eq!(Zero::new(goal).estimate(&board), 0);
    assert_eq!(Misplaced::new(goal).estimate(&board), 7);
    assert_eq!(Manhattan::new(goal).estimate(&board), 20);
    assert_eq!(LinearConflict::new(goal).estimate(&board), 20 + 2 * 2 + 2);
}

#[test]
fn they_take_every_arrangement_solvable_or_not() {
    for goal in [goals(2, 2), goals(2, 3), goals(3, 2), goals(2, 4)].concat() {
        let (distances, table) = (distances(&goal), DistanceTable::new(&goal).unwrap());
        let (manhattan, walking) = (Manhattan::new(&goal), WalkingDistance::new(&goal).unwrap());
        let patterns = PatternDatabase::new(&goal, &Grouping::Standard, &options(&goal)).unwrap();
        for board in arrangements(goal.shape()) {
            let distance = distances.get(&numbers(&board)).map(|&distance| distance as u32);
            assert_eq!(table.estimate(&board), distance);
            let range = manhattan.estimate(&board)..=distance.unwrap_or(u32::MAX);
            assert!(range.contains(&walking.estimate(&board)), "{board}");
            assert!(
                patterns.estimate(&board).map_or(distance.is_none(), |h| range.contains(&h)),
                "{board}"
            );
        }
    }
}

#[test]
fn they_combine_in_a_plain_search() {
    let (board, goal): (Board, _) = ("8 6 7/2 5 4/3 0 1".parse().unwrap(), &goals(3, 3)[0]);
    let patterns = PatternDatabase::new(goal, &Grouping::Standard, &options(goal)).unwrap();
    let all = Max(Max(LinearConflict::new(goal), WalkingDistance::new(goal).unwrap()), patterns);
    let report = AStar::new(&Puzzle::new(goal), all, board.clone()).run().unwrap();
    assert_eq!(report.solution().unwrap().cost, 31);

    let named = "max(linear-conflict,walking-distance,pdb)".parse().unwrap();
    let solver = Solver::new(options(goal).heuristic(named).algorithm(Algorithm::AStar));
    assert_eq!(solver.solve(&board).unwrap().statistics.generated, report.statistics.generated);
}

/// Some of these have more parts than the memo has room for.
#[test]
fn a_named_max_searches_as_the_greatest_of_its_parts_from_scratch_does() {
    let parts = ["pdb:small", "walking-distance", "pdb:1,2,3/4,5", "linear-conflict", "misplaced"];
    for goal in [goals(4, 4), goals(2, 6), goals(5, 3)].concat() {
        let base = options(&goal).textbook(true).limits(Limits::new().nodes(3000));
        let tables = |name: &str| match name.parse().unwrap() {
            HeuristicSpec::Pdb(grouping) => PatternDatabase::new(&goal, &grouping, &base).unwrap(),
            other => panic!("{other} has no tables"),
        };
        let (small, own) = (tables(parts[0]), tables(parts[2]));
        let (walking, linear) = (WalkingDistance::new(&goal).unwrap(), LinearConflict::new(&goal));
        let misplaced = Misplaced::new(&goal);
        let estimates = Arc::new(move |board: &Board| {
            let [small, own] = [&small, &own].map(|tables| tables.estimate(board).unwrap());
            [small, walking.estimate(board), own, linear.estimate(board), misplaced.estimate(board)]
        });
        let board = Scrambler::new(8).walk(&goal, 60);
        for chosen in [0..2, 1..3, 1..4, 2..5, 0..5] {
            let named = format!("max({})", parts[chosen.clone()].join(",")).parse().unwrap();
            let estimates = estimates.clone();
            let afresh = HeuristicSpec::from_fn("afresh", move |board, _| {
                *estimates(board)[chosen.clone()].iter().max().unwrap()
            });
            let [named, afresh] = [named, afresh.admissible()].map(|heuristic| {
                let answer = Solver::new(base.clone().heuristic(heuristic)).solve(&board).unwrap();
                (answer.status, answer.lower_bound, answer.statistics.expanded)
            });
            assert_eq!(named, afresh, "{board}");
        }
    }
}

#[test]
fn a_wrapped_pattern_database_searches_as_the_named_one_does() {
    for goal in [goals(4, 4), goals(3, 6)].concat() {
        let base = options(&goal).textbook(true);
        let for_tables = base.clone();
        let wrapped = HeuristicSpec::custom("wrapped", move |goal| {
            Ok(PatternDatabase::new(goal, &Grouping::Small, &for_tables)?)
        });
        let board = Scrambler::new(5).walk(&goal, 50);
        let [own, named] = [wrapped, HeuristicSpec::Pdb(Grouping::Small)]
            .map(|heuristic| Solver::new(base.clone().heuristic(heuristic)).solve(&board).unwrap());
        assert_eq!(
            (own.status, own.statistics.generated),
            (named.status, named.statistics.generated)
        );
    }
}

#[test]
fn what_does_not_suit_is_refused() {
    let goal = &goals(5, 5)[0];
    assert!(WalkingDistance::new(goal).unwrap_err().to_string().contains("too big on 5x5"));
    assert!(DistanceTable::new(goal).unwrap_err().to_string().contains("up to 10 cells"));
    let tight =
        options(goal).cache(fbound::tables::Cache::none()).limits(Limits::new().memory(1 << 20));
    for (grouping, reason) in [(Grouping::SevenEight, "4x4"), (Grouping::Standard, "memory limit")]
    {
        let error = PatternDatabase::new(goal, &grouping, &tight).unwrap_err();
        assert!(
            matches!(error, SolveError::Unsuitable { .. }) && error.to_string().contains(reason),
            "{error}"
        );
    }
    let panic = catch_unwind(|| Manhattan::new(&goals(2, 3)[0]).estimate(&goals(3, 2)[0]));
    assert_eq!(
        panic.unwrap_err().downcast_ref::<String>().unwrap(),
        "the board is 3x2, and the heuristic's goal is 2x3"
    );
}
