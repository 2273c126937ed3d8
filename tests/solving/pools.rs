//! Pools of tables, and the plans that choose from them.

use std::sync::{Arc, Mutex};

use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::search::{Cancel, Limits, Stop};
use fbound::solver::{Options, SolveError, Solver, Status, Trace};
use fbound::tables::{Cache, Event};

use crate::common::shape;
use crate::{checked_length, options};

type Announced = Arc<Mutex<Vec<(String, u64)>>>;

/// A solver that is cancelled as soon as a pool is announced, and each pool's name and bytes.
fn until_announced(options: Options, limits: Limits) -> (Solver, Announced) {
    let (announced, cancel) = (Announced::default(), Cancel::new());
    let (log, options) = (announced.clone(), options.limits(limits.cancel(cancel.clone())));
    let options = options.on_table_event(move |event| {
        if let Event::Upcoming { heuristic, bytes, .. } = event {
            log.lock().unwrap().push((heuristic.to_string(), *bytes));
            cancel.trigger();
        }
    });
    (Solver::new(options), announced)
}

#[test]
fn a_pool_is_announced_with_its_size_before_any_of_it_is_built() {
    let (goal, folder) = (Goal::Last.board(shape(5, 5)).unwrap(), tempfile::tempdir().unwrap());
    let cache = Cache::at(folder.path());
    let named = options(&goal).cache(cache.clone()).heuristic("pdb:huge-pool".parse().unwrap());
    let (solver, announced) = until_announced(named, Limits::new().memory(usize::MAX));
    assert!(matches!(solver.prepare(goal.shape()), Err(SolveError::Cancelled)));
    let announced = announced.lock().unwrap();
    assert!(
        matches!(&announced[..], [(name, 6_000_000_000..8_000_000_000)] if name == "pdb:huge-pool")
    );
    assert!(cache.list().unwrap().is_empty());
}

#[test]
fn a_pool_that_does_not_suit_the_board_or_the_memory_is_refused() {
    for (side, words) in [(4, "over 16 cells"), (5, "the memory limit leaves 300 MB")] {
        let goal = Goal::Last.board(shape(side, side)).unwrap();
        let named = options(&goal).cache(Cache::none()).heuristic("pdb:pool".parse().unwrap());
        let error = Solver::new(named.limits(Limits::new().memory(300 << 20))).solve(&goal);
        assert!(error.as_ref().unwrap_err().to_string().contains(words), "{error:?}");
    }
}

#[test]
#[ignore = "needs big tables"]
fn auto_builds_a_pool_only_for_a_long_search_and_within_the_limits() {
    let (goal, folder) = (Goal::Last.board(shape(5, 5)).unwrap(), tempfile::tempdir().unwrap());
    let options = options(&goal).cache(Cache::at(folder.path()));
    let hard: Board =
        "0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1".parse().unwrap();

    let (solver, announced) = until_announced(options.clone(), Limits::new());
    assert_eq!(solver.solve(&hard).unwrap().status, Status::Stopped(Stop::Cancelled));
    assert_eq!(announced.lock().unwrap().len(), 1);

    let within_build_limit = Solver::new(options.clone().build_limit(200 << 20));
    let forecast = within_build_limit.forecast(&hard, None).unwrap().unwrap();
    assert_eq!(forecast.heuristic.to_string(), "pdb");

    // A billion nodes would pay for the first pool.
    let short_of_memory = Limits::new().nodes(1_000_000_000).memory(400 << 20);
    for limits in [short_of_memory, Limits::new().nodes(100_000_000)] {
        let (solver, announced) = until_announced(options.clone(), limits);
        let answer = solver.solve(&hard).unwrap();
        assert_eq!(
            (answer.status, answer.heuristic.to_string()),
            (Status::Stopped(Stop::Nodes), "pdb".into())
        );
        assert!(announced.lock().unwrap().is_empty());
    }
}

#[test]
#[ignore = "needs big tables"]
fn plans_keep_the_optimum_from_both_ends_repeat_and_save_nodes() {
    let goal = Goal::First.board(shape(5, 5)).unwrap();
    let named = |name: &str| options(&goal).heuristic(name.parse().unwrap());
    let (fixed, pooled) = (Solver::new(named("pdb")), Solver::new(named("pdb:pool").threads(1)));
    // Seeded boards that take seconds. The first two are cheaper from the goal's end.
    let boards = [
        "22 5 8 17 6/7 16 4 15 1/12 3 24 10 13/11 20 0 19 23/18 9 21 2 14",
        "5 8 6 18 23/13 0 7 17 1/22 20 4 16 3/15 19 10 2 9/21 11 12 14 24",
        "2 12 22 7 14/5 24 0 19 13/4 8 21 3 9/11 15 16 20 18/17 23 10 6 1",
    ];

    let (mut nodes, mut backward) = ([0, 0], 0);
    for board in boards.map(|board| board.parse::<Board>().unwrap()) {
        let answers = [&fixed, &pooled].map(|solver| solver.solve(&board).unwrap());
        let lengths = answers.each_ref().map(|answer| checked_length(&board, &goal, answer));
        assert!(lengths[0].is_some() && lengths[0] == lengths[1], "{board}");
        nodes = [0, 1].map(|side| nodes[side] + answers[side].statistics.generated);
        assert_eq!(
            pooled.solve(&board).unwrap().statistics.generated,
            answers[1].statistics.generated
        );

        let traced =
            pooled.trace(&board, |step| backward += u32::from(matches!(step, Trace::Backward)));
        assert_eq!(checked_length(&board, &goal, &traced.unwrap()), lengths[0]);
    }
    assert!(backward > 0 && 3 * nodes[1] < 2 * nodes[0], "{backward} backward, {nodes:?}");

    // The pool is in the cache now, but an easy board does not load it.
    let loaded = Arc::new(Mutex::new(Vec::new()));
    let log = loaded.clone();
    let noting = options(&goal).on_table_event(move |event| {
        if let Event::Loading { heuristic, .. } = event {
            log.lock().unwrap().push(heuristic.to_string());
        }
    });
    let easy = Scrambler::new(1).walk(&goal, 80);
    assert!(Solver::new(noting.clone()).solve(&easy).unwrap().optimal);
    assert!(loaded.lock().unwrap().is_empty());
    Solver::new(noting.heuristic("pdb:pool".parse().unwrap())).solve(&easy).unwrap();
    assert_eq!(*loaded.lock().unwrap(), ["pdb:pool"]);
}
