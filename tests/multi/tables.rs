//! Which tables are used, and the limits.

use std::sync::{Arc, Mutex};

use fbound::heuristics::{Grouping, HeuristicSpec};
use fbound::puzzle::{Board, Scrambler};
use fbound::search::{Cancel, Limits, Stop};
use fbound::solver::{Algorithm, Options, Solver, Status};
use fbound::tables::{Cache, Event};

use crate::{HARD, checked_length, goal, options};

/// Options for 4x4 that keep no files.
fn uncached() -> Options {
    options(&goal(4, 4, 15)).cache(Cache::none())
}

fn hard() -> Board {
    HARD.parse().unwrap()
}

#[test]
fn an_easy_board_waits_for_no_table() {
    let solver = Solver::new(uncached().on_table_event(|event| panic!("{event:?}")));
    let board = Scrambler::new(1).walk(&goal(4, 4, 15), 6);
    assert_eq!(solver.solve(&board).unwrap().heuristic, HeuristicSpec::Zero);
}

#[test]
fn the_answer_names_the_tables_that_ran() {
    let small = Solver::new(options(&goal(3, 3, 8)));
    assert_eq!(
        small.prepare(goal(3, 3, 8).shape()).unwrap().heuristic,
        HeuristicSpec::DistanceTable
    );
    let answer = small.solve(&"867254301".parse().unwrap()).unwrap();
    assert_eq!(answer.heuristic, HeuristicSpec::DistanceTable);

    let blind = Solver::new(options(&goal(3, 3, 8)).algorithm(Algorithm::Bfs));
    let answer = blind.solve(&"867254301".parse().unwrap()).unwrap();
    assert_eq!((answer.algorithm, answer.heuristic), (Algorithm::Bfs, HeuristicSpec::Zero));
}

#[test]
fn tables_keep_to_the_memory_limit() {
    let solver = Solver::new(uncached().limits(Limits::new().memory(4 << 20)));
    let ready = solver.prepare(hard().shape()).unwrap();
    assert_eq!(ready.heuristic, HeuristicSpec::Pdb(Grouping::Small));
    assert!((1..4 << 20).contains(&ready.table_bytes));
}

#[test]
fn a_table_is_announced_stored_and_built_again_only_if_damaged() {
    let (folder, goal) = (tempfile::tempdir().unwrap(), goal(3, 4, 5));
    let (cache, board) = (Cache::at(folder.path()), Scrambler::new(4).uniform(&goal));
    let run = || {
        let built = Arc::new(Mutex::new(Vec::new()));
        let heard = built.clone();
        let solver =
            Solver::new(options(&goal).cache(cache.clone()).on_table_event(move |event| {
                if let Event::Building { name, .. } = event {
                    heard.lock().unwrap().push(name.to_string());
                }
            }));
        solver.prepare(goal.shape()).unwrap();
        let mut built = built.lock().unwrap().clone();
        built.sort();
        (built, checked_length(&solver, &board, &goal))
    };
    let (built, length) = run();
    let stored = cache.list().unwrap();
    assert_eq!(Vec::from_iter(stored.iter().map(|table| table.name.clone())), built);
    assert!(built[0].starts_with("multi-3x4-7tiles-"), "{built:?}");
    assert!(stored.iter().all(|table| table.verify().is_ok()));
    assert_eq!(run(), (Vec::new(), length));

    let mut bytes = std::fs::read(&stored[0].path).unwrap();
    bytes[1000] ^= 1;
    std::fs::write(&stored[0].path, bytes).unwrap();
    assert_eq!(run(), (vec![stored[0].name.clone()], length));
}

#[test]
fn a_limit_stops_the_search_with_a_true_bound() {
    let cases = [
        (Algorithm::IdaStar, Limits::new().nodes(50_000), Stop::Nodes),
        (Algorithm::AStar, Limits::new().memory(2 << 20), Stop::Memory),
        (Algorithm::Bfs, Limits::new().nodes(50_000), Stop::Nodes),
    ];
    for (algorithm, limits, reason) in cases {
        let solver = Solver::new(uncached().algorithm(algorithm).limits(limits));
        let answer = solver.solve(&hard()).unwrap();
        assert_eq!(answer.status, Status::Stopped(reason), "{algorithm}");
        assert!(!answer.optimal && (5..=31).contains(&answer.lower_bound), "{answer:?}");
    }
}

#[test]
fn cancelling_stops_a_search_and_a_build() {
    let cancel = Cancel::new();
    let trigger = cancel.clone();
    let limits = Limits::new().cancel(cancel.clone()).progress(move |_| trigger.trigger());
    let answer = Solver::new(uncached().limits(limits)).solve(&hard()).unwrap();
    assert_eq!(answer.status, Status::Stopped(Stop::Cancelled));

    let cancel = Cancel::new();
    let options = uncached().limits(Limits::new().cancel(cancel.clone()));
    let solver = Solver::new(options.on_table_event(move |_| cancel.trigger()));
    assert_eq!(solver.prepare(hard().shape()), Err(fbound::solver::SolveError::Cancelled));
}

#[test]
fn the_searches_for_a_hint_share_one_limit() {
    let board = Scrambler::new(9).uniform(&goal(4, 4, 15));
    let solver = |limits| Solver::new(uncached().threads(1).build_limit(2 << 20).limits(limits));
    let solving = solver(Limits::new()).solve(&board).unwrap().statistics.generated;
    let limit = solving + solving / 100;
    let answer = solver(Limits::new().nodes(limit)).hint(&board).unwrap().answer;
    assert_eq!(answer.status, Status::Stopped(Stop::Nodes));
    assert!(answer.statistics.generated < limit + 1000);
}
