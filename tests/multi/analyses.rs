//! Censuses, scrambles, hints and verifying.

use fbound::analysis::{AnalysisError, Excess, census, scrambles, verify};
use fbound::puzzle::{Board, Goal, Metric, Scrambler};
use fbound::solver::{Options, Solver};
use fbound::text::{MoveList, Notation};

use crate::{common, distance, distances, goal, options};

fn boards(goal: &Board, options: &Options, depth: u16) -> Result<Vec<Board>, AnalysisError> {
    scrambles(goal.shape(), options, depth..=depth, 4, 7)?.collect()
}

fn moves(text: &str) -> MoveList {
    text.parse::<MoveList>().unwrap().metric(Metric::Multi)
}

#[test]
fn a_census_counts_as_bfs_does() {
    let shapes =
        [(3, 3, 8), (3, 3, 4), (2, 4, 1), (4, 2, 7), (3, 2, 2), (2, 2, 0), (5, 1, 1), (1, 1, 0)];
    for goal in shapes.map(|(rows, cols, cell)| goal(rows, cols, cell)) {
        let distances = distances(&goal, usize::MAX);
        let mut counts = vec![0; distances.values().max().unwrap() + 1];
        distances.values().for_each(|&distance| counts[distance] += 1);
        let census = census(goal.shape(), &options(&goal), |_| ()).unwrap();
        assert_eq!(census.counts, counts, "{goal}");
        assert_eq!(census.hardest.len() as u64, counts[counts.len() - 1]);
        let is_hardest = |board| distances[&common::numbers(board)] == counts.len() - 1;
        assert!(census.hardest.iter().all(is_hardest));
    }
}

#[test]
fn scrambles_have_their_depth() {
    for goal in [goal(2, 4, 7), goal(4, 4, 15), goal(6, 2, 4), goal(3, 5, 7)] {
        let near_goal = distances(&goal, 7);
        for depth in [0, 1, 2, 13] {
            for board in boards(&goal, &options(&goal), depth).unwrap() {
                assert_eq!(distance(&board, 6, &near_goal), Some(depth.into()), "{board}");
            }
        }
    }
}

#[test]
fn scrambles_do_not_depend_on_tables_or_threads() {
    let goal = goal(3, 4, 11);
    let weak = options(&goal).threads(1).cache(fbound::tables::Cache::none()).build_limit(200_000);
    assert_eq!(boards(&goal, &weak, 26).unwrap(), boards(&goal, &options(&goal), 26).unwrap());
}

#[test]
fn scrambles_that_cannot_be_made_are_refused() {
    let (small, big) = (goal(2, 3, 5), goal(20, 20, 0));
    let deepest = *distances(&small, usize::MAX).values().max().unwrap();
    let error = boards(&small, &options(&small), deepest as u16 + 1).unwrap_err();
    assert!(error.to_string().ends_with(&format!("the farthest are {deepest}")), "{error}");
    assert!(boards(&big, &options(&big), 3).unwrap_err().to_string().contains("16 cells"));
}

#[test]
fn hints_are_the_moves_that_bfs_finds_nearer() {
    let goal = goal(2, 4, 7);
    let (solver, distances) = (Solver::new(options(&goal)), distances(&goal, usize::MAX));
    let mut scrambler = Scrambler::new(5);
    for board in (0..300).map(|_| scrambler.uniform(&goal)) {
        let tiles = common::numbers(&board);
        let is_nearer = |run: &String| {
            common::replay(&tiles, 4, run).is_some_and(|next| distances[&next] < distances[&tiles])
        };
        let runs = ["D", "L", "R", "U"].into_iter().flat_map(|way| (1..4).map(|n| way.repeat(n)));
        let hints = solver.hint(&board).unwrap().first_moves;
        let hints = hints.iter().map(|run| String::from_iter(run.iter().map(|way| way.letter())));
        assert_eq!(Vec::from_iter(hints), Vec::from_iter(runs.filter(is_nearer)), "{board}");
    }
}

#[test]
fn written_moves_read_back_in_every_notation() {
    let mut scrambler = Scrambler::new(6);
    for goal in [goal(3, 3, 8), goal(2, 5, 9), goal(4, 3, 0)] {
        let solver = Solver::new(options(&goal));
        for board in (1..40).map(|steps| scrambler.walk(&goal, steps)) {
            let answer = solver.solve(&board).unwrap();
            for &notation in Notation::ALL {
                let items = notation.moves(&board, answer.moves().unwrap(), Metric::Multi);
                assert_eq!(Some(items.len()), answer.length());
                let replay = moves(&items.join(" ")).replay(&board, notation);
                assert_eq!((Some(&replay.moves[..]), replay.error), (answer.moves(), None));
            }
        }
    }
}

#[test]
fn an_illegal_move_is_counted_and_undone_whole() {
    let board: Board = "1 2 3/0 4 5/7 8 6".parse().unwrap();
    let cases = [
        ("R2 D L3", Notation::Blank, "move 3 (L3) is illegal: it takes the blank off the board"),
        ("LLURRR", Notation::Tile, "move 3 (R3) is illegal: fewer tiles can slide that way"),
        ("5 6 1", Notation::Numbers, "move 3 (1) is illegal: that tile is not in the blank's row"),
    ];
    for (text, notation, message) in cases {
        let found = verify(&board, &Goal::Last, &moves(text), notation).unwrap();
        let error = found.replay.error.as_ref().unwrap();
        assert!(error.to_string().starts_with(message), "{error}");
        assert_eq!((error.index(), found.solved_after, found.solves), (Some(2), Some(2), false));
        assert_eq!(found.replay.board.to_string(), "1 2 3/4 5 6/7 8 0");
    }
}

#[test]
fn a_solution_can_be_one_move_too_long() {
    let board: Board = "1 2 3/0 4 5/7 8 6".parse().unwrap();
    let answer = Solver::new(options(&goal(3, 3, 8))).solve(&board).unwrap();
    let found = verify(&board, &Goal::Last, &moves("R2 U D2"), Notation::Blank).unwrap();
    assert!(found.solves);
    assert_eq!(Excess::of(found.replay.length(), &answer), Excess::Exactly(1));
}
