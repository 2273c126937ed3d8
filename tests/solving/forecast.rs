//! Forecasts, against the searches that they are about.

use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::search::{Cancel, Limits};
use fbound::solver::{Algorithm, Forecast, Options, SolveError, Solver, Trace};
use fbound::tables::Cache;

use crate::common::{self, shape};
use crate::options;

fn forecast(options: &Options, board: &Board, bound: Option<u32>) -> Forecast {
    Solver::new(options.clone()).forecast(board, bound).unwrap().unwrap()
}

#[test]
fn a_small_board_gets_its_exact_length_and_an_unsolvable_one_nothing() {
    for (rows, cols) in [(1, 4), (2, 2), (2, 4)] {
        let goal = Goal::Last.board(shape(rows, cols)).unwrap();
        let (solver, distances) = (Solver::new(options(&goal)), common::distances(&goal));
        for board in
            common::arrangements(goal.shape()).iter().step_by(rows * cols * cols / 4).take(60)
        {
            for bound in [None, Some(0), Some(u32::MAX)] {
                let lengths = solver.forecast(board, bound).unwrap();
                let lengths =
                    lengths.map(|one| [one.length_low as usize, one.length_high as usize]);
                assert_eq!(lengths, distances.get(&common::numbers(board)).map(|&one| [one; 2]));
            }
        }
    }
}

#[test]
fn the_forecast_of_a_bound_is_near_the_count_of_that_iteration() {
    let (goal, mut scrambler) = (Goal::Last.board(shape(4, 4)).unwrap(), Scrambler::new(4));
    let named = |name: &str| options(&goal).heuristic(name.parse().unwrap());
    for options in [options(&goal).textbook(true), named("linear-conflict"), named("pdb:6-6-3")] {
        for board in (0..3).map(|_| scrambler.uniform(&goal)) {
            let mut iterations = Vec::new();
            let note = |step: Trace<'_>| {
                if let Trace::Iteration(iteration) = step {
                    iterations.push(iteration);
                }
            };
            let limited = options.clone().limits(Limits::new().nodes(10_000_000));
            let end = Solver::new(limited).trace(&board, note).unwrap().lower_bound;
            let whole = iterations.into_iter().rfind(|one| one.bound < end).unwrap();
            let ratio =
                forecast(&options, &board, Some(whole.bound)).generated / whole.generated as f64;
            assert!((0.67..1.5).contains(&ratio), "{ratio} for {whole:?} of {board}");
        }
    }
}

#[test]
fn the_lengths_enclose_the_optimum_and_the_nodes_are_of_its_search() {
    let (goal, mut scrambler) = (Goal::Snail.board(shape(4, 4)).unwrap(), Scrambler::new(5));
    let options = options(&goal).heuristic("manhattan".parse().unwrap()).threads(1);
    let boards = std::iter::repeat_with(|| scrambler.uniform(&goal));
    let forecasts = boards.map(|board| (forecast(&options, &board, None), board));
    for (expected, board) in
        forecasts.filter(|(one, _)| (5e6..5e7).contains(&one.generated)).take(3)
    {
        let answer = Solver::new(options.clone()).solve(&board).unwrap();
        assert!((expected.length_low..=expected.length_high).contains(&answer.lower_bound));
        let ratio = expected.generated / answer.statistics.generated as f64;
        assert!((0.2..5.0).contains(&ratio) && expected.seconds > 0.0, "{ratio}: {expected:?}");
    }
}

#[test]
fn no_big_table_is_built_but_its_size_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    for (side, heuristic, memory, expected) in [
        (4, "pdb:7-8", 1 << 30, "pdb:7-8"),
        (5, "auto", 400 << 20, "pdb"),
        (5, "auto", 1 << 30, "pdb:pool"),
    ] {
        let goal = Goal::First.board(shape(side, side)).unwrap();
        let board = Scrambler::new(2).uniform(&goal);
        let options = options(&goal).cache(cache.clone()).heuristic(heuristic.parse().unwrap());
        let forecast = forecast(&options.limits(Limits::new().memory(memory)), &board, Some(120));
        assert_eq!(forecast.heuristic.to_string(), expected);
        assert!((90 << 20..memory as u64).contains(&forecast.bytes_to_build), "{forecast:?}");
        assert!(forecast.seconds_to_build > 1.0);
    }
    assert!(cache.list().unwrap().iter().map(|table| table.bytes).sum::<u64>() < 40 << 20);
}

#[test]
fn a_board_that_is_out_of_reach_gets_finite_figures() {
    for side in [6, 30] {
        let goal = Goal::Last.board(shape(side, side)).unwrap();
        let forecast = forecast(&options(&goal), &Scrambler::new(1).uniform(&goal), None);
        assert!(forecast.length_low < forecast.length_high, "{forecast:?}");
        assert!((1e15..=1e300).contains(&forecast.generated), "{forecast:?}");
        assert!((1e6..=1e300).contains(&forecast.seconds), "{forecast:?}");
    }
}

#[test]
fn other_searches_than_the_optimal_ida_are_refused_and_a_cancel_is_heeded() {
    let (goal, cancel) = (Goal::Last.board(shape(4, 4)).unwrap(), Cancel::new());
    let (board, plain) = (Scrambler::new(1).uniform(&goal), || options(&goal));
    let error = |options| Solver::new(options).forecast(&board, None).unwrap_err();
    for options in
        [plain().weight(2.0), plain().approximate(true), plain().algorithm(Algorithm::AStar)]
    {
        assert!(error(options).to_string().starts_with("a forecast takes no "));
    }
    cancel.trigger();
    assert!(matches!(error(plain().limits(Limits::new().cancel(cancel))), SolveError::Cancelled));
}

#[cfg(feature = "cli")]
#[test]
fn the_command_prints_text_and_json() {
    use serde_json::{Value, json};

    let run = |words: &str, code| {
        let mut command = common::fbound();
        command.arg("forecast").args(words.split(' ')).write_stdin("867254301\n213456780\n");
        let output = command.assert().code(code).get_output().clone();
        String::from_utf8(if code == 2 { output.stderr } else { output.stdout }).unwrap()
    };
    let text = run("--textbook", 1);
    assert!(text.starts_with("3x3, goal last\nLength: 31 moves\nSearch: about "), "{text}");
    assert!(text.contains("with manhattan\n\n3x3, goal last\nUnsolvable. "), "{text}");

    let records = run("--format=json --textbook --bound=23", 1);
    let records = Vec::from_iter(records.lines().map(|line| line.parse::<Value>().unwrap()));
    let trace = common::fbound().args(["solve", "867254301", "--textbook", "--trace"]).unwrap();
    let trace = String::from_utf8(trace.stdout).unwrap();
    let row = trace.lines().find(|line| line.trim_start().starts_with("23 ")).unwrap();
    let count: u64 = row.split_whitespace().nth(1).unwrap().parse().unwrap();
    let fields = |at: usize| {
        json!(["length_low", "length_high", "generated"].map(|name| &records[at][name]))
    };
    assert_eq!((fields(0), fields(1)), (json!([31, 31, count]), json!([null, null, null])));
    assert_eq!(records[0]["board"], json!([8, 6, 7, 2, 5, 4, 3, 0, 1]));
    assert!(records[0]["seconds"].is_f64());

    assert!(run("--weight=2", 2).contains("forecast cannot be used with --weight"));
    assert!(run("--open-list=heap", 2).contains("forecast cannot be used with --open-list"));
}
