//! Whatever an executor does with its tasks, a length is optimal or there is none.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use fbound::puzzle::{Board, Goal, Move, Scrambler};
use fbound::search::{Cancel, Limits, Progress};
use fbound::solver::distributed::{Executor, Reply, RunError, Task, Work};
use fbound::solver::{Options, Solver};
use fbound::tables::Cache;

use crate::{HARDEST, KORF_2, Saved, common};

/// A solver's threads, which solve no board whole, and meddle with the other tasks.
struct Meddling<'a, F>(&'a Solver, F);

impl<F: Fn(&Solver, &Task) -> Result<Reply, RunError> + Sync> Executor for Meddling<'_, F> {
    fn perform(&self, task: &Task, _: &Cancel) -> Result<Reply, RunError> {
        match task.work {
            Work::Solve => Ok(Reply::cancelled()),
            _ => self.1(self.0, task),
        }
    }

    fn capacity(&self) -> usize {
        3
    }
}

fn perform(solver: &Solver, task: &Task) -> Result<Reply, RunError> {
    solver.distributed().executor()?.perform(task, &Cancel::new())
}

fn options(heuristic: &str) -> Options {
    Options::new().heuristic(heuristic.parse().unwrap()).cache(Cache::at(common::cache_dir()))
}

/// Solves seeded boards at every distance, and compares with a plain BFS.
fn assert_optimal(
    heuristic: &str,
    meddle: impl Fn(&Solver, &Task) -> Result<Reply, RunError> + Sync,
) {
    let solver = Solver::new(options(heuristic));
    let executor = Meddling(&solver, meddle);
    let run = solver.distributed().coordinator(&executor, None).unwrap().unit_nodes(Some(4));
    for (rows, cols, boards) in [(1, 4, 4), (2, 2, 6), (2, 3, 12), (2, 4, 24)] {
        let goal = Goal::Last.board(common::shape(rows, cols)).unwrap();
        let (distances, mut scrambler) = (common::distances(&goal), Scrambler::new(7));
        for steps in 0..boards {
            let board = scrambler.walk(&goal, steps);
            let answer = run.solve(0, &board).unwrap();
            assert_eq!(answer.length(), Some(distances[&common::numbers(&board)]), "{board}");
            assert!(answer.optimal);
        }
    }
}

#[test]
fn goals_above_and_below_the_split_are_found() {
    for heuristic in ["zero", "misplaced", "linear-conflict", "pdb", "max(manhattan,pdb)"] {
        assert_optimal(heuristic, perform);
    }
}

#[test]
fn units_that_come_back_unfinished_are_searched_again() {
    let calls = AtomicU64::new(0);
    assert_optimal("manhattan", |solver, task| match calls.fetch_add(1, Relaxed) % 3 {
        0 => Ok(Reply::cancelled()),
        1 => perform(solver, &Task { nodes: Some(5), ..task.clone() }),
        _ => perform(solver, task),
    });
}

#[test]
fn a_unit_that_is_too_big_for_any_task_is_split_further() {
    let solver = Solver::new(options("manhattan"));
    let executor = Meddling(&solver, |solver: &Solver, task: &Task| {
        perform(solver, &Task { nodes: Some(50), ..task.clone() })
    });
    let answer = solver
        .distributed()
        .coordinator(&executor, None)
        .unwrap()
        .solve(0, &HARDEST.parse().unwrap());
    assert_eq!(answer.unwrap().length(), Some(31));
}

#[test]
fn a_solution_from_the_lookahead_is_kept_but_waits_for_every_unit() {
    let solver = Solver::new(options("pdb:6-6-3").goal(Goal::First));
    let (saved, board) = (Saved::new(), KORF_2.0.parse::<Board>().unwrap());
    let optimum = solver.solve(&board).unwrap().moves().unwrap().to_vec();
    let bound_of = |task: &Task| match &task.work {
        Work::Split { units, .. } | Work::Search { units, .. } => u64::from(units.bound),
        Work::Solve | Work::Plan { .. } => 0,
    };
    // The first search to 53 comes upon the solution, and the cluster is lost at the second.
    let searches = AtomicU64::new(0);
    let executor = Meddling(&solver, |solver: &Solver, task: &Task| {
        let reply = Reply { moves: None, ..perform(solver, task)? };
        if bound_of(task) < KORF_2.1 - 2 || matches!(task.work, Work::Split { .. }) {
            return Ok(reply);
        }
        match searches.fetch_add(1, Relaxed) {
            0 => Ok(Reply { moves: Some(optimum.clone()), ..reply }),
            _ => Err(RunError::Lost("on fire".into())),
        }
    });
    let solve = |executor: &dyn Executor| {
        let checkpoint = solver.distributed().checkpoint(&saved.path).unwrap();
        solver
            .distributed()
            .coordinator(executor, Some(&checkpoint))
            .unwrap()
            .unit_nodes(Some(100))
            .solve(0, &board)
    };
    assert_eq!(solve(&executor).unwrap_err().to_string(), "on fire");
    assert_eq!((saved.last_record()[2].as_str(), saved.last_record()[3].len()), ("53", 55));

    let bounds = Mutex::new(Vec::new());
    let answer = solve(&Meddling(&solver, |solver: &Solver, task: &Task| {
        bounds.lock().unwrap().push(bound_of(task));
        perform(solver, task)
    }));
    assert_eq!(answer.unwrap().moves(), Some(&optimum[..]));
    let bounds = bounds.into_inner().unwrap();
    assert!(!bounds.is_empty() && bounds.iter().all(|&bound| bound == 53), "{bounds:?}");
}

#[test]
fn replies_that_cannot_be_so_end_the_search() {
    let lies: [(fn(&mut Reply), &str); 4] = [
        (|reply| reply.pruning = Some("2-0".into()), "prunes moves differently"),
        (|reply| reply.finished += 1, "more units than it was given"),
        (|reply| reply.moves = Some(vec![Move::Up; 31]), "wrong result"),
        (|reply| reply.units = vec![(vec![Move::Up], 21)], "a worker "),
    ];
    let solver = Solver::new(options("manhattan"));
    for (lie, words) in lies {
        let executor = Meddling(&solver, |solver: &Solver, task: &Task| {
            let mut reply = perform(solver, task)?;
            lie(&mut reply);
            Ok(reply)
        });
        let answer = solver
            .distributed()
            .coordinator(&executor, None)
            .unwrap()
            .solve(0, &HARDEST.parse().unwrap());
        assert!(answer.as_ref().unwrap_err().to_string().contains(words), "{answer:?}");
    }
}

#[test]
fn progress_tells_the_share_of_an_iteration_with_units_and_without() {
    for in_units in [false, true] {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let log = reports.clone();
        let limits = Limits::new().progress(move |progress| log.lock().unwrap().push(*progress));
        let solver = Solver::new(options("manhattan").goal(Goal::First).threads(1).limits(limits));
        let board = KORF_2.0.parse().unwrap();
        match in_units {
            true => solver
                .distributed()
                .coordinator(&solver.distributed().executor().unwrap(), None)
                .unwrap()
                .unit_nodes(Some(500))
                .solve(0, &board)
                .ok(),
            false => solver.solve(&board).ok(),
        };
        // The last iteration that runs to its end.
        let mut reports: Vec<Progress> = reports.lock().unwrap().clone();
        let nodes = |progress: &Progress| progress.statistics.generated as f64;
        let start = nodes(reports.iter().rfind(|progress| progress.lower_bound < 53.0).unwrap());
        reports.retain(|progress| progress.lower_bound == 53.0);
        let end = nodes(reports.last().unwrap());
        assert!(reports.len() > 10);
        for progress in &reports {
            let truth = (nodes(progress) - start) / (end - start);
            assert!((progress.share.unwrap() - truth).abs() < 0.25, "{truth}: {progress:?}");
            assert!(progress.remaining.is_some());
        }
    }
}
