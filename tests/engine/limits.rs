//! Limits, cancellation and progress work in every search.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use fbound::search::{Cancel, IdaStar, Limits, Progress, Report, Stop, from_fn, graph};

use crate::network::{Network, PLAIN, Tree};
use crate::searches::*;

/// Searches a tree whose goals lie too deep ever to reach.
fn explore(search: Search, children: u64, limits: Limits) -> Report<u64, u32> {
    search
        .run(&Tree { children, goal_depth: u32::MAX }, &|_: &(u32, u64)| 0, (0, 0), limits)
        .unwrap()
}

/// With no heuristic, proving a cost of `depth` takes every node above that depth.
fn assert_stopped(search: Search, report: &Report<u64, u32>, expected: Stop) -> u32 {
    let (reason, depth) = stop_of(report).unwrap();
    assert_eq!(reason, expected, "{search:?}");
    assert!(3_u64.pow(depth) / 2 <= report.statistics.expanded, "{search:?} claims {depth}");
    depth
}

#[test]
fn the_node_limit_stops_close_to_its_count() {
    for search in all() {
        let report = explore(search, 3, Limits::new().nodes(300_000));
        assert!(assert_stopped(search, &report, Stop::Nodes) >= 10, "{search:?}");
        let slack = match search {
            _ if THREADED.contains(&search) => 15_000,
            // The children of one full batch.
            Search::IdaStar { batched: true, .. } => 3 * 160,
            _ => 200,
        };
        let generated = report.statistics.generated;
        assert!((300_000..300_000 + slack).contains(&generated), "{search:?}: {generated}");
        if [ASTAR[0], ADAPTIVE, BATCHED].contains(&search) {
            let again = explore(search, 3, Limits::new().nodes(300_000));
            assert_eq!(again.statistics.generated, generated, "{search:?}");
        }
    }
}

#[test]
fn the_time_limit_ends_an_endless_search() {
    for (search, time) in all().flat_map(|search| [0, 30].map(|time| (search, time))) {
        let report = explore(search, 3, Limits::new().time(Duration::from_millis(time)));
        assert_stopped(search, &report, Stop::Time);
    }
}

#[test]
fn the_memory_limit_ends_a_wide_or_a_deep_search() {
    const LIMIT: usize = 1 << 20;
    for search in all().filter(|&search| search != MINIMAL) {
        // IDA* needs memory only for depth.
        let widths = if matches!(search, Search::IdaStar { .. }) { &[1][..] } else { &[1, 3] };
        for &children in widths {
            let report = explore(search, children, Limits::new().memory(LIMIT).nodes(5_000_000));
            assert_eq!(stop_of(&report).unwrap().0, Stop::Memory, "{search:?}");
            let peak = report.statistics.peak_memory;
            assert!((LIMIT..3 * LIMIT).contains(&peak), "{search:?} held {peak}");
        }
    }
}

#[test]
fn progress_is_reported_and_can_cancel() {
    for search in all() {
        let (cancel, reports) = (Cancel::new(), Arc::new(Mutex::new(Vec::<Progress>::new())));
        let (trigger, record) = (cancel.clone(), reports.clone());
        let limits = Limits::new().cancel(cancel).progress(move |progress| {
            record.lock().unwrap().push(*progress);
            if progress.statistics.generated > 300_000 {
                trigger.trigger();
            }
        });
        let report = explore(search, 3, limits);
        let proven = assert_stopped(search, &report, Stop::Cancelled);
        assert!(report.statistics.generated < 330_000, "{search:?}");

        let reports = reports.lock().unwrap();
        assert!(reports.len() >= 50, "{search:?}");
        assert!(reports.is_sorted_by_key(|progress| progress.lower_bound), "{search:?}");
        assert_eq!(reports.last().unwrap().lower_bound, f64::from(proven), "{search:?}");
    }
}

#[test]
fn a_search_that_is_cancelled_beforehand_expands_nothing() {
    let cancel = Cancel::new();
    cancel.trigger();
    for search in all() {
        let report = explore(search, 3, Limits::new().cancel(cancel.clone()));
        assert_eq!(stop_of(&report), Some((Stop::Cancelled, 0)), "{search:?}");
        assert_eq!(report.statistics.expanded, 0, "{search:?}");
    }
}

#[test]
fn cancellation_is_seen_among_nodes_that_have_no_children() {
    const LEAVES: usize = 100_000;
    let star = Network::new(LEAVES, &Vec::from_iter((1..LEAVES).map(|leaf| (0, leaf, 1))), &[]);
    for search in all() {
        let cancel = Cancel::new();
        let trigger = cancel.clone();
        let limits = Limits::new().cancel(cancel).progress(move |progress| {
            if progress.statistics.expanded > LEAVES as u64 / 2 {
                trigger.trigger();
            }
        });
        let report = search.run(&star.space::<u32, PLAIN>(), &|_| 0, 0, limits).unwrap();
        assert_eq!(stop_of(&report), Some((Stop::Cancelled, 1)), "{search:?}");
    }
}

#[test]
fn solutions_are_lazy_and_obey_limits() {
    // All of the 2^60 paths are optimal.
    let ladder = graph(|&n: &u32| [('a', n + 1, 1_u32), ('b', n + 1, 1)], |&n| n == 60);
    let listing = |nodes| {
        let search = IdaStar::new(&ladder, from_fn(|&n: &u32| 60 - n), 0);
        search.limits(Limits::new().nodes(nodes)).solutions().unwrap()
    };
    let mut solutions = listing(10_000);
    assert_eq!(solutions.nth(1).unwrap().unwrap().actions[59].action, 'b');
    assert!(solutions.statistics().generated < 200 && solutions.stopped().is_none());
    assert!(solutions.by_ref().count() > 4000);
    assert_eq!(solutions.stopped(), Some(Stop::Nodes));

    let mut unsolved = listing(10);
    assert!(unsolved.next().is_none());
    assert_eq!(unsolved.stopped(), Some(Stop::Nodes));
}

#[test]
fn a_list_that_a_limit_cut_short_is_never_called_complete() {
    use fbound::search::AllSolutions::{Complete, Stopped};
    let steps = |&(x, y): &(u32, u32)| [((), (x + 1, y), 1_u32), ((), (x, y + 1), 1)];
    let list = |side: u32, limits| {
        let blocks = from_fn(|&(x, y): &(u32, u32)| x.abs_diff(side) + y.abs_diff(side));
        let streets = graph(steps, |&corner| corner == (side, side));
        IdaStar::new(&streets, blocks, (0, 0)).limits(limits).all_solutions().unwrap()
    };
    // There are 6 choose 3 routes.
    let Complete(all) = list(3, Limits::new()) else { panic!("no limit is set") };
    assert_eq!(all.len(), 20);
    let mut lengths = Vec::new();
    for nodes in 0..200 {
        match list(3, Limits::new().nodes(nodes)) {
            Complete(found) => assert_eq!(found, all),
            Stopped { reason, found } => {
                assert!(reason == Stop::Nodes && all.starts_with(&found));
                lengths.push(found.len());
            }
        }
    }
    assert!(lengths[0] == 0 && lengths.contains(&10) && lengths.len() < 200);
    assert!(matches!(
        list(50, Limits::new().memory(1 << 20)),
        Stopped { reason: Stop::Memory, .. }
    ));

    let dead_end = graph(|_: &u32| [((), 0, 1_u32)], |_| false);
    let none = IdaStar::new(&dead_end, from_fn(|_: &_| 0), 1).all_solutions().unwrap();
    assert_eq!(none, Complete(Vec::new()));
}
