//! Every search agrees with Dijkstra's algorithm on seeded random graphs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fbound::search::{
    AStar, IdaStar, Limits, Lookahead, OpenList, Outcome, astar, from_fn, idastar,
};

use crate::network::*;
use crate::searches::*;

fn agrees<C: Units, const MODE: u8>(network: &Network, searches: &[Search]) {
    let heuristic = &|&vertex: &usize| C::of(network.estimates[vertex]);
    for search in searches {
        let report = search.run(&network.space::<C, MODE>(), heuristic, 0, Limits::new()).unwrap();
        let cost = report.solution().map(|solution| solution.cost.units());
        assert_eq!(cost, network.optimal_cost(), "{search:?} in mode {MODE} on {network:?}");
        match report.outcome {
            Outcome::Solved(solution) => assert_eq!(Some(network.replay(&solution.actions)), cost),
            outcome => assert_eq!(outcome, Outcome::NoSolution),
        }
    }
}

fn agrees_in_both_costs<const MODE: u8>(network: &Network, searches: &[Search]) {
    agrees::<u32, MODE>(network, searches);
    agrees::<f64, MODE>(network, searches);
}

#[test]
fn the_random_graphs_hold_every_hard_feature() {
    let networks: Vec<_> = (0..300).map(|seed| Network::random(seed, 12)).collect();
    let is_common = |feature: &dyn Fn(&Network, &Step) -> bool| {
        let has = |net: &&Network| net.steps.iter().flatten().any(|step| feature(net, step));
        networks.iter().filter(has).count() >= 30
    };
    assert!(is_common(&|net, step| net.estimates[step.from] > step.cost + net.estimates[step.to]));
    assert!(is_common(&|net, step| {
        net.steps[step.from].iter().any(|twin| twin.to == step.to && twin.cost != step.cost)
    }));
    assert!(is_common(&|_, step| step.cost == 0 && step.from == step.to));
    assert!(is_common(&|net, _| net.goals.len() > 1 && net.optimal_cost() > Some(0)));
    assert!(is_common(&|net, _| net.optimal_cost().is_none()));
}

#[test]
fn astar_is_optimal_with_either_open_list_and_any_closed_set() {
    for seed in 0..1200 {
        let mut network = Network::random(seed, if seed % 40 == 0 { 100 } else { 25 });
        for is_numbered in [false, true] {
            network.is_numbered = is_numbered;
            agrees_in_both_costs::<PLAIN>(&network, &ASTAR);
            agrees_in_both_costs::<TUNED>(&network, &ASTAR);
        }
    }
}

#[test]
fn idastar_is_optimal_with_either_bounds_by_copy_and_in_place() {
    for seed in 0..1000 {
        let network = Network::random(seed, 9);
        agrees_in_both_costs::<PLAIN>(&network, &[ADAPTIVE, MINIMAL, BATCHED]);
        agrees_in_both_costs::<TUNED>(&network, &[ADAPTIVE, MINIMAL]);
    }
}

#[test]
fn signed_and_single_precision_costs_are_as_good() {
    for network in (0..400).map(|seed| Network::random(seed, 9)) {
        let searches = [ASTAR[0], ASTAR[1], ADAPTIVE];
        agrees::<i32, PLAIN>(&network, &searches);
        agrees::<f32, PLAIN>(&network, &searches);
    }
}

#[test]
fn any_lookahead_keeps_solutions_optimal_and_some_save_an_iteration() {
    let lookaheads: [fn(u32, u64) -> Lookahead<u32>; 4] = [
        |bound, _| Lookahead { far: bound, near: 0 },
        |bound, _| Lookahead { far: bound + 1, near: bound },
        |bound, _| Lookahead { far: 2 * bound, near: bound + bound / 2 },
        |bound, _| Lookahead { far: bound / 2, near: u32::MAX },
    ];
    let mut saved = 0;
    for network in (0..200).map(|seed| Network::layered(seed, 3)) {
        let space = network.space::<u32, UNCHECKED>();
        let iterations = lookaheads.map(|lookahead| {
            let search = IdaStar::new(&space, from_fn(|&at: &usize| network.estimates[at]), 0);
            let mut search = search.batched(true).minimal_bounds(true).lookahead(lookahead);
            let iterations = std::iter::from_fn(|| search.step().unwrap()).count();
            let solution = search.run().unwrap().into_solution();
            assert_eq!(solution.map(|path| network.replay(&path.actions)), network.optimal_cost());
            iterations
        });
        saved += usize::from(iterations[1] < iterations[0]);
    }
    assert!(saved > 20, "{saved}");
}

#[test]
fn idastar_is_optimal_in_batches_and_without_cycle_checks() {
    let batched_minimal = Search::IdaStar { minimal: true, batched: true, threads: 1 };
    for seed in 0..200 {
        let network = Network::layered(seed, 1 + seed as usize % 4);
        agrees_in_both_costs::<UNCHECKED>(&network, &[ADAPTIVE, MINIMAL, BATCHED, batched_minimal]);
    }
}

#[test]
fn idastar_is_optimal_on_threads() {
    for seed in 0..4 {
        let network = Network::layered(seed, 10);
        agrees_in_both_costs::<UNCHECKED>(&network, &THREADED);
        agrees::<u32, TUNED>(&network, &THREADED[..1]);
    }
}

/// Were the graphs of the test above too small to split, it would prove nothing of threads.
#[test]
fn big_iterations_are_shared_with_other_threads() {
    let (caller, was_shared) = (std::thread::current().id(), AtomicBool::new(false));
    for network in (0..4).map(|seed| Network::layered(seed, 10)) {
        let heuristic = &|&vertex: &usize| {
            was_shared.fetch_or(std::thread::current().id() != caller, Relaxed);
            network.estimates[vertex]
        };
        let space = network.space::<u32, UNCHECKED>();
        THREADED[0].run(&space, heuristic, 0, Limits::new()).unwrap();
    }
    assert!(was_shared.into_inner());
}

#[test]
fn threads_do_the_same_work_as_one_on_a_space_full_of_cycles() {
    let edges = Vec::from_iter((0..81).map(|pair| (pair / 9, pair % 9, pair as u32 % 2)));
    let network = Network::new(9, &edges, &[]);
    let work = |threads| {
        let search = Search::IdaStar { minimal: true, batched: false, threads };
        let (space, limits) = (network.space::<u32, PLAIN>(), Limits::new().nodes(50_000_000));
        let report = search.run(&space, &|_: &usize| 0, 0, limits).unwrap();
        assert_eq!(report.outcome, Outcome::NoSolution);
        (report.statistics.generated, report.statistics.expanded)
    };
    assert_eq!(work(3), work(1));
}

#[test]
fn closures_are_optimal() {
    for network in (0..500).map(|seed| Network::random(seed, 12)) {
        let successors = |&at: &usize| network.steps[at].iter().map(|&s| (s, s.to, s.cost));
        let heuristic = |&at: &usize| network.estimates[at];
        let is_goal = |at: &usize| network.goals.contains(at);
        for report in [
            astar(0, successors, heuristic, is_goal, Limits::new()).unwrap(),
            idastar(0, successors, heuristic, is_goal, Limits::new()).unwrap(),
        ] {
            let cost = report.solution().map(|solution| {
                let mut edges = solution.actions.iter();
                assert!(edges.all(|e| (e.state, e.cost) == (e.action.to, e.action.cost)));
                network.replay(&Vec::from_iter(solution.actions.iter().map(|edge| edge.action)))
            });
            assert_eq!(cost, network.optimal_cost(), "{network:?}");
        }
    }
}

#[test]
fn bfs_takes_the_fewest_actions() {
    for seed in 0..1000 {
        let (network, mut unit) = (Network::random(seed, 25), Network::random(seed, 25));
        unit.steps.iter_mut().flatten().for_each(|step| step.cost = 1);
        let (space, zero) = (network.space::<u32, TUNED>(), &|_: &usize| 0);
        let report = Search::Bfs.run(&space, zero, 0, Limits::new()).unwrap();
        let length = report.solution().map(|solution| {
            assert_eq!(network.replay(&solution.actions), solution.cost);
            solution.actions.len() as u32
        });
        assert_eq!(length, unit.optimal_cost(), "{network:?}");
    }
}

#[test]
fn solutions_lists_every_optimal_path_in_order() {
    fn listed<C: Units, const MODE: u8>(network: &Network) -> Vec<Vec<Step>> {
        let heuristic = from_fn(|&vertex: &usize| C::of(network.estimates[vertex]));
        let space = network.space::<C, MODE>();
        let solutions = IdaStar::new(&space, heuristic, 0).solutions().unwrap();
        solutions.map(|solution| solution.unwrap().actions).collect()
    }
    let mut with_several = 0;
    let layered = (0..100).map(|seed| Network::layered(seed, 4));
    for network in (0..1500).map(|seed| Network::random(seed, 10)).chain(layered) {
        let (mut optimal, cost) = (network.simple_paths(0, Vec::new()), network.optimal_cost());
        optimal.retain(|path| Some(network.replay(path)) == cost);
        with_several += usize::from(optimal.len() > 1);
        assert_eq!(listed::<u32, PLAIN>(&network), optimal, "{network:?}");
        assert_eq!(listed::<f64, TUNED>(&network), optimal, "{network:?}");
    }
    assert!(with_several > 50);
}

/// The star's leaves wait all at once: with equal `f`, within one band, and far apart. The hub
/// behind them then adds as many again, at values of `f` that the list has already come to.
#[test]
fn astar_takes_nodes_in_order_of_f() {
    const LEAVES: usize = 500;
    for (base, spread) in [(1, 3), (1, 5000), (1 << 24, 100), (1 << 24, 1 << 16), (0, 1 << 30)] {
        let mut dice = Dice::new(spread as u64);
        let mut edges = vec![(0, 1, base)];
        for leaf in 2..LEAVES {
            let cost = dice.below(spread) as u32;
            edges.push(if leaf % 2 == 0 { (0, leaf, base + cost) } else { (1, leaf, cost) });
        }
        let network = Network::new(LEAVES, &edges, &[]);
        for kind in [OpenList::Buckets, OpenList::Heap] {
            let space = network.space::<u32, PLAIN>();
            let mut search = AStar::new(&space, from_fn(|_: &usize| 0), 0).open_list(kind);
            let order = Vec::from_iter(std::iter::from_fn(|| Some(search.step().unwrap()?.f)));
            assert!(order.len() == LEAVES && order.is_sorted(), "{kind:?}: {order:?}");
        }
    }
}

#[test]
fn a_stopped_search_has_a_sound_lower_bound() {
    let mut informative = 0;
    for seed in 0..150 {
        let network = Network::layered(seed, 4);
        let heuristic = &|&vertex: &usize| network.estimates[vertex];
        let (space, optimal) = (network.space::<u32, UNCHECKED>(), network.optimal_cost());
        for (search, nodes) in all().flat_map(|search| [0, 9, 40, 700].map(|n| (search, n))) {
            let report = search.run(&space, heuristic, 0, Limits::new().nodes(nodes)).unwrap();
            if let (Some((_, lower_bound)), Some(optimal)) = (stop_of(&report), optimal) {
                assert!(lower_bound <= optimal, "{search:?} after {nodes} on {network:?}");
                informative += usize::from(lower_bound > optimal / 2);
            }
        }
    }
    assert!(informative > 100);
}
