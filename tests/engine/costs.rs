//! What compiles as a cost, the cost cutoff, and dead ends.

use fbound::search::{
    AStar, Beam, Error, IdaStar, Limits, Lookahead, Max, Outcome, Stop, Sum, Weighted, astar,
    from_fn, from_partial_fn, graph,
};

use crate::network::*;
use crate::searches::*;

#[test]
fn a_bare_number_is_a_cost() {
    let whole = astar(0, |&n| [((), n + 1, 1)], |_| 0, |&n| n == 3, Limits::new());
    assert_eq!(whole.unwrap().into_solution().unwrap().cost, 3);
    // A method of `f64` can be called only if the type is known by then.
    let real = astar(0, |&n| [((), n + 1, 3.0)], |_| 0.0, |&n| n == 3, Limits::new());
    assert_eq!(real.unwrap().into_solution().unwrap().cost.sqrt(), 3.0_f64);
    let single = astar(0, |&n| [((), n + 1, 3.0_f32)], |_| 0.0, |&n| n == 3, Limits::new());
    assert_eq!(single.unwrap().into_solution().unwrap().cost.sqrt(), 3.0_f32);
}

#[test]
fn negative_integers_and_overflows_are_errors() {
    let line = |cost: i8| graph(move |&n: &u8| [((), n + 1, cost)], |&n| n == 3);
    for search in all() {
        let run = |cost, h: i8| search.run(&line(cost), &move |_| h, 0, Limits::new()).map(drop);
        assert_eq!(run(-1, 0), Err(Error::InvalidCost), "{search:?}");
        assert_eq!(run(50, 0), Err(Error::CostOverflow), "{search:?}");
        assert!(search == Search::Bfs || run(1, -1) == Err(Error::InvalidEstimate), "{search:?}");
    }
    let weighted = Weighted::new(from_fn(|_: &u8| -1), 0.0);
    assert_eq!(AStar::new(&line(1), weighted, 0).run(), Err(Error::InvalidEstimate));
}

fn obeys_the_cutoff<C: Units, const MODE: u8>(network: &Network, most: u32) {
    let (space, optimal) = (network.space::<C, MODE>(), network.optimal_cost());
    let heuristic = from_fn(|&vertex: &usize| C::of(network.estimates[vertex]));
    let mut best_first = AStar::new(&space, heuristic, 0).max_cost(C::of(most));
    let mut deepening = IdaStar::new(&space, heuristic, 0).batched(true).max_cost(C::of(most));
    for report in [best_first.run_within(Limits::new()), deepening.run_within(Limits::new())] {
        match report.unwrap().outcome {
            Outcome::Solved(solution) => {
                assert_eq!(Some(solution.cost.units()), optimal.filter(|&cost| cost <= most))
            }
            Outcome::Stopped { reason, lower_bound } => {
                assert!(reason == Stop::Cost && lower_bound.units() > most);
                assert!(optimal.is_none_or(|cost| lower_bound.units() <= cost), "{network:?}");
            }
            Outcome::NoSolution => assert_eq!(optimal, None),
        }
    }
    for report in [best_first.max_cost(C::CEILING).run(), deepening.max_cost(C::CEILING).run()] {
        assert_eq!(report.unwrap().solution().map(|solution| solution.cost.units()), optimal);
    }
}

#[test]
fn a_cost_cutoff_keeps_out_just_the_dearer_solutions_until_it_is_raised() {
    for seed in 0..400 {
        let (random, layered) = (Network::random(seed, 9), Network::layered(seed, 3));
        let around = |network: &Network| {
            let cost = network.optimal_cost().unwrap_or(50);
            [cost / 2, cost.saturating_sub(1), cost, cost + 1]
        };
        for most in around(&random) {
            obeys_the_cutoff::<u32, PLAIN>(&random, most);
            obeys_the_cutoff::<f64, TUNED>(&random, most);
        }
        for most in around(&layered) {
            obeys_the_cutoff::<u32, UNCHECKED>(&layered, most);
        }
    }
}

#[test]
fn no_search_expands_a_dead_end() {
    let mut with_dead_ends = 0;
    for seed in 0..300 {
        let network = Network::random(seed, 9);
        let is_dead = |vertex| network.distance_from(vertex).is_none();
        let steps = |&at: &usize| {
            assert!(!is_dead(at), "{at} in {network:?}");
            network.steps[at].iter().map(|step| ((), step.to, step.cost))
        };
        let space = graph(steps, |at| network.goals.contains(at));
        let marking =
            from_partial_fn(|&at: &usize| (!is_dead(at)).then_some(network.estimates[at]));
        let zero = from_fn(|_: &usize| 0);
        let combined = Weighted::new(Max(zero, Sum(marking, zero)), 0.0);
        for search in INFORMED {
            let report = search.run_informed(&space, &combined, 0, Limits::new()).unwrap();
            assert_eq!(report.solution().map(|path| path.cost), network.optimal_cost());
        }
        let report = Beam::new(&space, marking, 0, 2).run().unwrap();
        assert_eq!(report.solution().is_some(), !is_dead(0));
        with_dead_ends += usize::from(!is_dead(0) && (0..network.steps.len()).any(is_dead));
    }
    assert!(with_dead_ends > 30);
}

#[test]
fn a_lookahead_is_not_asked_to_add_to_a_dead_end() {
    let line = graph(|&n: &u32| [((), n + 1, 1_u32)], |_| false);
    let search = IdaStar::new(&line, from_partial_fn(|_: &u32| None), 0);
    let search = search.lookahead(|bound, _| Lookahead { far: bound + 1, near: 0 });
    assert_eq!(search.run().unwrap().outcome, Outcome::NoSolution);
}

#[test]
fn dead_ends_make_an_endless_tree_finite() {
    let tree = Tree { children: 3, goal_depth: u32::MAX };
    let heuristic = from_partial_fn(|&(depth, _): &(u32, u64)| (depth < 11).then_some(0));
    for search in INFORMED {
        let report = search.run_informed(&tree, heuristic, (0, 0), Limits::new().nodes(50_000_000));
        assert_eq!(report.unwrap().outcome, Outcome::NoSolution, "{search:?}");
    }
}
