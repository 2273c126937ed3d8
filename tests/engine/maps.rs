//! Several starts, everything reached, and all shortest paths, against Dijkstra's algorithm.

use std::collections::BTreeSet;

use fbound::search::{AStar, Bfs, Error, IdaStar, Limits, Stop, from_fn, graph};

use crate::network::*;

/// One to three starts, of which some may be the same.
fn starts_of(network: &Network, seed: u64) -> Vec<usize> {
    let mut dice = Dice::new(!seed);
    (0..=dice.below(3)).map(|_| dice.below(network.steps.len())).collect()
}

#[test]
fn the_cheapest_path_from_any_start_is_found() {
    fn check<const MODE: u8>(network: &Network, starts: &[usize]) {
        let (space, heuristic) =
            (network.space::<u32, MODE>(), from_fn(|&at: &usize| network.estimates[at]));
        let search = AStar::new(&space, heuristic, starts[0]).more_starts(starts[1..].to_vec());
        let cost = search.run().unwrap().solution().map(|path| {
            let (end, cost) = network.follow(starts[path.start], &path.actions);
            assert!(network.goals.contains(&end) && cost == path.cost);
            cost
        });
        assert_eq!(cost, starts.iter().filter_map(|&at| network.distance_from(at)).min());
    }
    for seed in 0..1000 {
        let network = Network { is_numbered: seed % 2 == 0, ..Network::random(seed, 25) };
        check::<PLAIN>(&network, &starts_of(&network, seed));
        check::<TUNED>(&network, &starts_of(&network, seed));
    }
}

#[test]
fn all_that_is_within_the_cutoff_is_reached_by_its_cheapest_path() {
    fn check<const MODE: u8>(network: &Network, starts: &[usize], most: u32) {
        let space = network.space::<u32, MODE>();
        let search = AStar::new(&space, from_fn(|_: &usize| 0), starts[0]);
        let mut search = search.more_starts(starts[1..].to_vec()).max_cost(most);
        search.run_within(Limits::new()).unwrap();
        let (reached, mut distances) = (search.reached(), network.distances_from(starts));
        distances.iter_mut().for_each(|distance| *distance = distance.filter(|&cost| cost <= most));
        for (vertex, &distance) in distances.iter().enumerate() {
            assert_eq!(reached.cost(&vertex), distance, "{vertex} in {network:?}");
            let end =
                reached.path(&vertex).map(|path| network.follow(starts[path.start], &path.actions));
            assert_eq!(end, distance.map(|distance| (vertex, distance)));
        }
        assert!(reached.iter().all(|(&vertex, cost)| distances[vertex] == Some(cost)));
        assert_eq!(reached.iter().len(), distances.iter().flatten().count());
    }
    for seed in 0..600 {
        let network = Network { goals: Vec::new(), ..Network::random(seed, 25) };
        for most in [2, 2000, u32::MAX] {
            check::<PLAIN>(&network, &starts_of(&network, seed), most);
            check::<TUNED>(&network, &starts_of(&network, seed), most);
        }
    }
}

#[test]
fn bfs_reaches_everything_by_the_fewest_actions_from_any_start() {
    for seed in 0..500 {
        let mut network = Network { goals: Vec::new(), ..Network::random(seed, 25) };
        network.steps.iter_mut().flatten().for_each(|step| step.cost = 1);
        let (space, starts) = (network.space::<u32, TUNED>(), starts_of(&network, seed));
        let mut search = Bfs::new(&space, starts[0]).more_starts(starts[1..].to_vec());
        search.run_within(Limits::new()).unwrap();
        let reached = search.reached();
        for (vertex, distance) in network.distances_from(&starts).into_iter().enumerate() {
            let end =
                reached.path(&vertex).map(|path| network.follow(starts[path.start], &path.actions));
            assert_eq!(end, distance.map(|distance| (vertex, distance)));
        }
    }
}

/// Returns how many cheapest paths repeat no vertex, and whether there are others.
fn has_every_shortest_path<C: Units, const MODE: u8>(
    network: &Network,
    starts: &[usize],
) -> (usize, bool) {
    let optimal = starts.iter().filter_map(|&at| network.distance_from(at)).min();
    let mut expected = Vec::new();
    for (number, &start) in starts.iter().enumerate().filter(|&(n, at)| !starts[..n].contains(at)) {
        let paths = network.simple_paths(start, Vec::new()).into_iter();
        let cheapest = paths.filter(|path| Some(network.follow(start, path).1) == optimal);
        expected.extend(cheapest.map(|path| (number, path)));
    }

    let space = network.space::<C, MODE>();
    let search = AStar::new(&space, from_fn(|&at: &usize| C::of(network.estimates[at])), starts[0]);
    let found = search.more_starts(starts[1..].to_vec()).shortest_paths().unwrap();
    assert_eq!(found.cost().map(C::units), optimal);
    assert_eq!(Vec::from_iter(found.paths().map(|path| (path.start, path.actions))), expected);

    // A step that is on no simple path can only be part of a free cycle, and the other way round
    // a free cycle has such a step, or two paths that take its steps in different orders.
    let steps = BTreeSet::from_iter(found.steps().map(|(&from, step, &to)| {
        assert_eq!((from, to), (step.from, step.to));
        step.label
    }));
    let used =
        BTreeSet::from_iter(expected.iter().flat_map(|(_, path)| path).map(|step| step.label));
    let free = Vec::from_iter(
        found.steps().filter(|(_, step, _)| step.cost == 0).map(|(&from, _, &to)| (from, to, 0)),
    );
    let among_free = Network::new(network.steps.len(), &free, &[]);
    let has_cycle =
        free.iter().any(|&(from, to, _)| among_free.distances_from(&[to])[from].is_some());
    assert_eq!(found.count(), (!has_cycle).then_some(expected.len() as u128), "{network:?}");
    assert!(steps == used || has_cycle && steps.is_superset(&used));
    let ends = expected
        .iter()
        .flat_map(|(start, path)| path.iter().map(|step| step.to).chain([starts[*start]]));
    let (states, mut listed) = (BTreeSet::from_iter(ends), found.states().to_vec());
    listed.sort();
    assert!(has_cycle || listed == Vec::from_iter(states), "{network:?}");
    (expected.len(), has_cycle)
}

#[test]
fn the_graph_of_shortest_paths_has_each_of_them_and_no_other() {
    let (mut with_several, mut with_cycle) = (0, 0);
    for seed in 0..1600 {
        let network =
            if seed % 16 == 0 { Network::layered(seed, 4) } else { Network::random(seed, 10) };
        let starts = if seed % 2 == 0 { vec![0] } else { starts_of(&network, seed) };
        let (paths, has_cycle) = has_every_shortest_path::<u32, PLAIN>(&network, &starts);
        has_every_shortest_path::<f64, TUNED>(&network, &starts);
        with_several += usize::from(paths > 1);
        with_cycle += usize::from(has_cycle);
    }
    assert!(with_several > 50 && with_cycle > 20, "{with_several}, {with_cycle}");
}

#[test]
fn rounding_that_adds_up_along_a_path_loses_none() {
    let steps = |&(x, y): &(u16, u16)| {
        let ends = [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x <= 400 && y <= 1);
        ends.map(|to| ((), to, 0.1_f32))
    };
    let ladder = graph(steps, |&at| at == (400, 1));
    let exact = from_fn(|&(x, y): &(u16, u16)| f32::from(401 - x - y) * 0.1);
    assert_eq!(AStar::new(&ladder, exact, (0, 0)).shortest_paths().unwrap().count(), Some(401));
    assert_eq!(IdaStar::new(&ladder, exact, (0, 0)).solutions().unwrap().count(), 401);
    // The wider search lets in no path that is really dearer.
    let pair = graph(|_: &u8| [('a', 1, 1.0_f32), ('b', 1, 1.0001)], |&n| n == 1);
    assert_eq!(
        AStar::new(&pair, from_fn(|_: &u8| 0.0), 0).shortest_paths().unwrap().count(),
        Some(1)
    );
    assert_eq!(IdaStar::new(&pair, from_fn(|_: &u8| 0.0), 0).solutions().unwrap().count(), 1);
}

#[test]
fn the_search_for_all_shortest_paths_goes_on_after_a_limit() {
    let steps = |&(x, y): &(i32, i32)| [('E', (x + 1, y), 1), ('N', (x, y + 1), 1)];
    let streets = graph(steps, |&corner| corner == (5, 5));
    let blocks = from_fn(|&(x, y): &(i32, i32)| (5 - x).abs() + (5 - y).abs());
    let (mut search, mut stops) = (AStar::new(&streets, blocks, (0, 0)), 0);
    let paths = loop {
        search = search.limits(Limits::new().nodes(3));
        match search.shortest_paths() {
            Ok(paths) => break paths,
            Err(_) => stops += 1,
        }
    };
    assert!(paths.count() == Some(252) && stops > 30);
    assert_eq!(search.run().unwrap().solution().unwrap().cost, 10);
}

#[test]
fn paths_are_counted_up_to_the_greatest_u128_and_a_limit_is_an_error() {
    let paths = |length: u32, limits| {
        let ladder = graph(|&n: &u32| [('a', n + 1, 1), ('b', n + 1, 1)], |&n| n == length);
        AStar::new(&ladder, from_fn(|_: &u32| 0), 0).limits(limits).shortest_paths()
    };
    assert_eq!(paths(127, Limits::new()).unwrap().count(), Some(1 << 127));
    assert_eq!(paths(128, Limits::new()).unwrap().count(), None);
    assert_eq!(paths(127, Limits::new().nodes(50)).unwrap_err(), Error::Stopped(Stop::Nodes));
}
