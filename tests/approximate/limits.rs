//! Limits and cancellation end the work, and never cost the answer.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use fbound::search::{Cancel, Limits};
use fbound::solver::Solver;
use fbound::tables::{Cache, Event};

use crate::{checked, last, options, random, solver};

#[test]
fn a_node_limit_is_kept_and_gives_the_same_moves_each_time() {
    let goal = last(6, 6);
    let board = random(&goal, 1);
    let [one, other] = [(); 2].map(|()| solver(&goal, 1_000_000).solve(&board).unwrap());
    assert_eq!(one.moves(), other.moves());
    // Only finishing a solution goes beyond it.
    assert!((900_000..1_050_000).contains(&one.statistics.generated));
}

#[test]
fn no_time_and_no_memory_still_give_a_solution() {
    let goal = last(9, 9);
    let board = random(&goal, 2);
    for limits in [Limits::new().time(Duration::ZERO), Limits::new().nodes(100_000).memory(1)] {
        checked(&Solver::new(options(&goal, limits)).solve(&board).unwrap(), &board, &goal);
    }
}

#[test]
fn beams_stay_within_the_memory_limit() {
    let (goal, limit) = (last(7, 7), 600_000);
    let board = random(&goal, 3);
    let solve = |limits: Limits| Solver::new(options(&goal, limits.nodes(5_000_000))).solve(&board);
    assert!(solve(Limits::new()).unwrap().statistics.peak_memory > limit);
    let answer = solve(Limits::new().memory(limit)).unwrap();
    assert!(answer.statistics.peak_memory <= limit);
    let first = solver(&goal, 0).solve(&board).unwrap();
    assert!(checked(&answer, &board, &goal) < first.moves().unwrap().len() * 2 / 3);
}

#[test]
fn cancelling_gives_the_best_so_far_and_progress_tells_only_proven_bounds() {
    let goal = last(7, 7);
    let board = random(&goal, 4);
    let (cancel, bounds) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let heard = bounds.clone();
    let limits = Limits::new().nodes(u64::MAX).cancel(cancel.clone()).progress(move |progress| {
        heard.lock().unwrap().push(progress.lower_bound);
        if progress.statistics.generated > 1_000_000 {
            cancel.trigger();
        }
    });
    let answer = Solver::new(options(&goal, limits)).solve(&board).unwrap();
    let first = solver(&goal, 0).solve(&board).unwrap();
    assert!(checked(&answer, &board, &goal) < first.moves().unwrap().len() * 2 / 3);
    assert!(answer.statistics.generated < 1_100_000);
    let proven = f64::from(first.lower_bound)..=f64::from(answer.lower_bound);
    assert!(bounds.lock().unwrap().iter().all(|bound| proven.contains(bound)));
}

#[test]
fn no_big_table_is_built_however_much_work_there_is() {
    let (goal, folder) = (last(4, 4), tempfile::tempdir().unwrap());
    let options = options(&goal, Limits::new().nodes(u64::MAX)).cache(Cache::at(folder.path()));
    let solver = Solver::new(options.on_table_event(|event| {
        if let Event::Building { bytes: Some(bytes), .. } = event {
            assert!(*bytes < 5 << 20);
        }
    }));
    for seed in 0..5 {
        assert!(solver.solve(&random(&goal, seed)).unwrap().optimal);
    }
}
