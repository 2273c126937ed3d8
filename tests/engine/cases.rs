//! Small cases that catch well-known mistakes, and the extremes of costs and lengths.

use fbound::search::{
    AStar, Cost, Error, IdaStar, Limits, OpenList, Outcome, astar, from_fn, graph, idastar,
};

use crate::network::{Network, PLAIN, TUNED, Tree};
use crate::searches::*;

/// The result of a search from 'S' to 'G' along `edges`.
fn cost_of<C: Cost>(search: Search, edges: &[(&str, C)], h: [C; 2]) -> Result<Option<C>, Error> {
    let successors = |&at: &u8| {
        let leaving = edges.iter().filter(move |(ends, _)| ends.as_bytes()[0] == at);
        leaving.map(|&(ends, cost)| ((), ends.as_bytes()[1], cost))
    };
    let heuristic = &|&at: &u8| h[usize::from(at == b'A')];
    let report =
        search.run(&graph(successors, |&at| at == b'G'), heuristic, b'S', Limits::new())?;
    Ok(report.solution().map(|solution| solution.cost))
}

/// A, B, C and D are 0 to 3. C is first reached the dear way.
fn inconsistent() -> Network {
    let edges = [(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)];
    let both_ways = edges.map(|(from, to, cost)| [(from, to, cost), (to, from, cost)]);
    Network { estimates: vec![9, 6, 0, 0], ..Network::new(4, both_ways.as_flattened(), &[3]) }
}

#[test]
fn an_inconsistent_heuristic_still_gives_the_cheapest_path() {
    let network = inconsistent();
    for search in INFORMED {
        let heuristic = &|&vertex: &usize| network.estimates[vertex];
        let report = search.run(&network.space::<u32, PLAIN>(), heuristic, 0, Limits::new());
        assert_eq!(report.unwrap().solution().unwrap().cost, 9, "{search:?}");
    }
}

#[test]
fn a_goal_is_not_accepted_when_it_is_first_seen() {
    for search in INFORMED {
        let edges = [("SG", 10_u8), ("SA", 1), ("AG", 1)];
        assert_eq!(cost_of(search, &edges, [0, 0]), Ok(Some(2)), "{search:?}");
    }
}

#[test]
fn stepping_astar_shows_each_expansion_and_the_reopening() {
    let network = inconsistent();
    let space = network.space::<u32, PLAIN>();
    let mut search = AStar::new(&space, from_fn(|&at: &usize| network.estimates[at]), 0);
    let mut seen = Vec::new();
    while let Some(node) = search.step().unwrap() {
        seen.push((node.state, node.g, node.h, node.f));
        // The list may be changed midway.
        search = search.open_list([OpenList::Buckets, OpenList::Heap][seen.len() % 2]);
    }
    assert_eq!(seen, [(0, 0, 9, 9), (2, 8, 0, 8), (1, 3, 6, 9), (2, 6, 0, 6), (3, 9, 0, 9)]);
    assert_eq!(search.step(), Ok(None));
    let report = search.run().unwrap();
    assert_eq!(report.solution().unwrap().cost, 9);
    assert_eq!((report.statistics.expanded, report.statistics.generated), (4, 12));
}

#[test]
fn stepping_idastar_shows_each_bound_and_its_work() {
    let tree = graph(|&n: &u32| [((), 2 * n, 1_u32), ((), 2 * n + 1, 1)], |&n| n == 15);
    let mut search = IdaStar::new(&tree, from_fn(|_: &u32| 0), 1);
    let iterations = std::iter::from_fn(|| search.step().unwrap());
    let seen = Vec::from_iter(iterations.map(|it| (it.bound, it.expanded, it.generated)));
    assert_eq!(seen, [(0, 1, 2), (1, 3, 6), (2, 7, 14), (3, 14, 28)]);
    assert_eq!(search.run().unwrap().statistics.generated, 51);

    let mut informed = IdaStar::new(&tree, from_fn(|_: &u32| 0), 1).lower_bound(3);
    assert_eq!(informed.step().unwrap().unwrap().bound, 3);
    assert_eq!(informed.step(), Ok(None));
}

#[test]
fn bad_costs_are_errors() {
    for search in all() {
        let real = |cost| cost_of(search, &[("SA", 1e308), ("AG", cost)], [0.0, 0.0]);
        assert_eq!(real(-1.0), Err(Error::InvalidCost), "{search:?}");
        assert_eq!(real(f64::NAN), Err(Error::InvalidCost), "{search:?}");
        assert_eq!(real(f64::INFINITY), Err(Error::CostOverflow), "{search:?}");
        assert_eq!(real(1e308), Err(Error::CostOverflow), "{search:?}");
        assert_eq!(real(-0.0), Ok(Some(1e308)), "{search:?}");

        let small = |cost: u8| cost_of(search, &[("SA", 200), ("AG", cost)], [0, 0]);
        assert_eq!(small(56), Err(Error::CostOverflow), "{search:?}");
        assert_eq!(small(55), Ok(Some(255)), "{search:?}");
    }
}

#[test]
fn the_widest_costs_work() {
    for search in INFORMED {
        for cost in [usize::MAX as u128, u128::MAX - 1] {
            let edges = [("SB", cost), ("SG", cost + 1), ("BG", 0)];
            assert_eq!(cost_of(search, &edges, [0, 0]), Ok(Some(cost)), "{search:?}");
        }
    }
}

#[test]
fn a_numbered_state_may_be_reached_at_the_greatest_cost() {
    let edges = [(0, 1, u32::MAX), (1, 0, 0), (1, 1, 0), (1, 2, 0)];
    let network = Network { is_numbered: true, ..Network::new(3, &edges, &[2]) };
    let report = ASTAR[0].run(&network.space::<u32, PLAIN>(), &|_| 0, 0, Limits::new()).unwrap();
    assert_eq!(report.solution().unwrap().cost, u32::MAX);
}

#[test]
fn estimates_may_be_infinite_but_not_negative_or_nan() {
    for search in INFORMED {
        let edges = [("SA", 1.0), ("SB", 2.0), ("BG", 2.0)];
        for bad in [[-1.0, 0.0], [0.0, -1.0], [f64::NAN, 0.0], [0.0, f64::NAN]] {
            assert_eq!(cost_of(search, &edges, bad), Err(Error::InvalidEstimate), "{search:?}");
        }
        assert_eq!(cost_of(search, &edges, [-0.0, f64::INFINITY]), Ok(Some(4.0)), "{search:?}");
        assert_eq!(cost_of(search, &edges[..2], [0.0, f64::INFINITY]), Ok(None), "{search:?}");
        let edges = [("SA", 1), ("SB", 2), ("BG", 2)];
        assert_eq!(cost_of(search, &edges, [0, u8::MAX]), Ok(Some(4)), "{search:?}");
    }
}

#[test]
fn an_estimate_above_zero_at_the_goal_does_not_hide_it() {
    for search in INFORMED {
        assert_eq!(cost_of(search, &[("SA", 1_u8), ("AG", 1)], [5, 0]), Ok(Some(2)), "{search:?}");
    }
}

#[test]
fn zero_cost_cycles_end_with_a_goal_or_without() {
    let edges = [("SS", 0_u8), ("SA", 0), ("AB", 0), ("BS", 0), ("BA", 0), ("BG", 7)];
    for search in all() {
        assert_eq!(cost_of(search, &edges, [0, 0]), Ok(Some(7)), "{search:?}");
        assert_eq!(cost_of(search, &edges[..5], [0, 0]), Ok(None), "{search:?}");
    }
}

#[test]
fn a_start_that_is_a_goal_needs_no_actions() {
    let network = Network::new(1, &[(0, 0, 0)], &[0]);
    for search in all() {
        let (space, limits) = (network.space::<u32, TUNED>(), Limits::new().nodes(0));
        let report = search.run(&space, &|_: &usize| 0, 0, limits).unwrap();
        assert!(report.solution().is_some_and(|found| found.actions.is_empty()), "{search:?}");
    }
}

const MILLION: u32 = 1_000_000;

/// Test threads have small stacks, which any recursion over this path would overflow.
#[test]
fn a_path_may_be_a_million_steps_long() {
    let corridor = Tree { children: 1, goal_depth: MILLION };
    for search in all().filter(|search| !THREADED.contains(search)) {
        // With a weak heuristic, minimal bounds would take a million iterations.
        for divisor in if search == ADAPTIVE { &[1, MILLION / 10][..] } else { &[1] } {
            let heuristic = &|&(depth, _): &(u32, u64)| (MILLION - depth) / divisor;
            let report = search.run(&corridor, heuristic, (0, 0), Limits::new().nodes(20_000_000));
            let length = report.unwrap().solution().map(|solution| solution.actions.len());
            assert_eq!(length, Some(MILLION as usize), "{search:?}");
        }
    }
}

type Successors<'a> = &'a dyn Fn(&(u32, u64)) -> Vec<((), (u32, u64), f64)>;

/// The cost that IDA* finds within `nodes` with no heuristic. A state is a depth and a place.
fn blind_idastar(successors: Successors, is_goal: &dyn Fn(&(u32, u64)) -> bool, nodes: u64) -> f64 {
    let limits = Limits::new().nodes(nodes);
    match idastar((0, 0), successors, |_| 0.0, is_goal, limits).unwrap().outcome {
        Outcome::Solved(solution) => solution.cost,
        _ => panic!("no solution within {nodes} nodes"),
    }
}

#[test]
fn a_million_steps_work_with_cycle_checks_and_no_heuristic() {
    let both_ways = |&(depth, _): &(u32, u64)| {
        vec![((), (depth.saturating_sub(1), 0), 1.0), ((), (depth + 1, 0), 1.0)]
    };
    assert_eq!(blind_idastar(&both_ways, &|at| at.0 == MILLION, 20_000_000), 1e6);
}

/// Nearly every node of this tree has an `f` of its own: minimal bounds would take some 10^8 nodes.
#[test]
fn real_costs_do_not_make_idastar_crawl() {
    let cost = |n: u64| 1.0 + n.wrapping_mul(0x9e37_79b9_7f4a_7c15) as f64 / u64::MAX as f64;
    let children = |&(depth, n): &(u32, u64)| {
        Vec::from([2 * n + 1, 2 * n + 2].map(|child| ((), (depth + 1, child), cost(child))))
    };
    let is_goal = |&(depth, n): &(u32, u64)| depth == 14 && n % 97 == 0;
    let by_astar = astar((0, 0), children, |_| 0.0, is_goal, Limits::new()).unwrap();
    let found = blind_idastar(&children, &is_goal, 20 * by_astar.statistics.generated);
    assert_eq!(found, by_astar.solution().unwrap().cost);
}

/// The corridor makes the stride grow, and a bound that overshoots its end lets in an endless tree.
#[test]
fn a_bound_that_is_far_too_high_is_abandoned() {
    for corridor in [100, 1000, 5555] {
        let children = |&(depth, turns): &(u32, u64)| {
            let ways = 0..if depth < corridor { 1 } else { 2 };
            ways.map(|way| ((), (depth + 1, turns << 1 | way), 1.0)).collect()
        };
        let found = blind_idastar(&children, &|&at| at == (corridor + 5, 31), 5_000_000);
        assert_eq!(found, f64::from(corridor + 5));
    }
}

#[test]
fn closures_may_change_what_they_capture() {
    let (mut expansions, mut estimates, mut tests) = (0, 0, 0);
    let successors = |&n: &u32| {
        expansions += 1;
        [((), n + 1, 1_u32)]
    };
    let heuristic = |_: &u32| {
        estimates += 1;
        0
    };
    let is_goal = |&n: &u32| {
        tests += 1;
        n == 3
    };
    astar(0, successors, heuristic, is_goal, Limits::new()).unwrap();
    assert_eq!((expansions, estimates, tests), (3, 4, 4));
}
