use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::search::{Limits, Stop};
use fbound::solver::{SolveError, Solver, Status};
use fbound::tables::{Cache, Event};

use crate::common::shape;
use crate::options;

/// Korf's first board, which takes 57 moves.
const HARD: &str = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

/// A solver without a cache, and the names of the tables that it builds.
fn watched(goal: &Board, limits: Limits) -> (Solver, Arc<Mutex<Vec<String>>>) {
    let built = Arc::new(Mutex::new(Vec::new()));
    let log = built.clone();
    let options =
        options(goal).cache(Cache::none()).threads(1).limits(limits).on_table_event(move |event| {
            if let Event::Building { name, .. } = event {
                log.lock().unwrap().push(name.to_string());
            }
        });
    (Solver::new(options), built)
}

#[test]
fn an_easy_board_waits_for_no_table() {
    for side in [3, 4, 5] {
        let goal = Goal::Last.board(shape(side, side)).unwrap();
        let (solver, built) = watched(&goal, Limits::new());
        let answer = solver.solve(&Scrambler::new(6).walk(&goal, 25)).unwrap();
        assert_eq!(answer.heuristic.to_string(), "linear-conflict");
        assert!(built.lock().unwrap().is_empty());
    }
}

#[test]
fn a_harder_board_gets_the_small_tables_and_the_same_nodes_every_time() {
    let goal = Goal::First.board(shape(4, 4)).unwrap();
    let [first, second] = [(); 2].map(|()| {
        let (solver, built) = watched(&goal, Limits::new());
        let answer = solver.solve(&HARD.parse().unwrap()).unwrap();
        assert_eq!(
            (answer.lower_bound, answer.heuristic.to_string()),
            (57, "pdb:6-6-3".to_owned())
        );
        assert!(built.lock().unwrap().iter().all(|name| !name.contains("8tiles")));
        answer.statistics.generated
    });
    assert_eq!(first, second);
}

#[test]
fn a_long_batch_of_small_boards_gets_the_distance_table() {
    let goal = Goal::Last.board(shape(3, 3)).unwrap();
    let (solver, _) = watched(&goal, Limits::new());
    let mut scrambler = Scrambler::new(7);
    let last = (0..2000).map(|_| solver.solve(&scrambler.uniform(&goal)).unwrap()).last();
    assert_eq!(last.unwrap().heuristic.to_string(), "distance-table");
}

#[test]
fn auto_does_without_tables_that_pass_the_memory_limit_and_a_named_one_is_refused() {
    let goal = Goal::First.board(shape(4, 4)).unwrap();
    let (solver, built) = watched(&goal, Limits::new().memory(1 << 20));
    assert_eq!(solver.solve(&HARD.parse().unwrap()).unwrap().moves().unwrap().len(), 57);
    assert!(built.lock().unwrap().is_empty());

    let named = options(&goal).cache(Cache::none()).heuristic("pdb:7-8".parse().unwrap());
    let error = Solver::new(named.limits(Limits::new().memory(64 << 20))).solve(&goal).unwrap_err();
    assert!(matches!(error, SolveError::Unsuitable { .. }));
    assert!(
        error.to_string().contains("pdb:7-8") && error.to_string().contains("64 MB"),
        "{error}"
    );
}

#[test]
fn boards_that_are_waiting_hasten_a_load_but_not_a_build() {
    let (goal, folder) = (Goal::First.board(shape(4, 4)).unwrap(), tempfile::tempdir().unwrap());
    let options = options(&goal).cache(Cache::at(folder.path())).threads(1).build_limit(1 << 24);
    let nodes = |waiting| {
        let solver = Solver::new(options.clone());
        solver.expect_boards(waiting);
        let answer = solver.solve(&HARD.parse().unwrap()).unwrap();
        assert_eq!(answer.heuristic.to_string(), "pdb:6-6-3");
        answer.statistics.generated
    };
    let (building, alone, in_a_batch) = (nodes(1000), nodes(0), nodes(1000));
    assert!(in_a_batch <= alone && alone < building, "{in_a_batch}, {alone}, {building}");
}

#[test]
fn a_build_that_outlasts_the_time_limit_is_given_up_unless_its_table_was_named() {
    let (goal, limit) = (Goal::First.board(shape(4, 4)).unwrap(), Duration::from_secs(1));
    let solve = |heuristic: &str| {
        let (folder, is_slow) = (tempfile::tempdir().unwrap(), AtomicBool::new(true));
        let options =
            options(&goal).cache(Cache::at(folder.path())).limits(Limits::new().time(limit));
        let options = options.heuristic(heuristic.parse().unwrap()).on_table_event(move |_| {
            if is_slow.swap(false, Relaxed) {
                std::thread::sleep(2 * limit);
            }
        });
        let answer = Solver::new(options).solve(&HARD.parse().unwrap()).unwrap();
        (answer, Cache::at(folder.path()).list().unwrap().len())
    };
    let (auto, tables) = solve("auto");
    assert_eq!((auto.heuristic.to_string(), tables), ("linear-conflict".into(), 0));
    assert!(auto.status == Status::Stopped(Stop::Time) && (41..=57).contains(&auto.lower_bound));
    assert_eq!(solve("pdb:6-6-3").1, 3);
}

#[test]
fn auto_begins_no_table_that_takes_longer_than_the_time_limit() {
    let goal = Goal::Last.board(shape(2, 12)).unwrap();
    let (solver, built) = watched(&goal, Limits::new().time(Duration::from_millis(400)));
    // As lines of remarks below the only board would suggest.
    solver.expect_boards(1000);
    let answer = solver.solve(&Scrambler::new(1).uniform(&goal)).unwrap();
    assert_eq!(
        (answer.status, &*built.lock().unwrap()),
        (Status::Stopped(Stop::Time), &Vec::new())
    );
}
