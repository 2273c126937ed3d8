//! A sample of an iteration agrees with the iteration itself.

use fbound::heuristics::Manhattan;
use fbound::puzzle::{Goal, Puzzle, Scrambler, Shape};
use fbound::search::{Cancel, IdaStar, Limits, Stop, from_fn, graph};

use crate::network::*;

fn is_exact_when_wide<C: Units>(network: &Network) -> usize {
    let space = network.space::<C, PLAIN>();
    let search = || IdaStar::new(&space, from_fn(|&at: &usize| C::of(network.estimates[at])), 0);
    let (mut ida, mut iterations) = (search().minimal_bounds(true), Vec::new());
    while let Some(iteration) = ida.step().unwrap() {
        iterations.push(iteration);
    }
    // A solution may have ended the last one early.
    iterations.pop();
    for iteration in &iterations {
        let size = search().sample(iteration.bound, 100_000).unwrap();
        let counted = (iteration.generated as f64, iteration.expanded as f64, None);
        assert_eq!((size.generated, size.expanded, size.stopped), counted, "{network:?}");
    }
    iterations.len()
}

#[test]
fn a_sample_as_wide_as_the_tree_counts_it_exactly_whatever_its_cycles_and_costs() {
    let networks = (0..300).map(|seed| Network::random(seed, 9));
    let compared: usize =
        networks.map(|net| is_exact_when_wide::<u32>(&net) + is_exact_when_wide::<f64>(&net)).sum();
    assert!(compared > 300, "{compared}");
}

#[test]
fn a_narrow_sample_comes_within_a_factor_of_two_and_repeats() {
    let goal = Goal::Last.board(Shape::new(4, 4).unwrap()).unwrap();
    let (puzzle, mut scrambler) = (Puzzle::new(&goal), Scrambler::new(16));
    for board in (0..10).map(|_| scrambler.uniform(&goal)) {
        let search = || IdaStar::new(&puzzle, Manhattan::new(&goal), board.clone());
        let mut ida = search().minimal_bounds(true);
        let mut iterations = std::iter::from_fn(|| ida.step().unwrap());
        let iteration = iterations.find(|iteration| iteration.generated > 50_000).unwrap();
        let size = search().sample(iteration.bound, 50).unwrap();
        let ratio = size.generated / iteration.generated as f64;
        assert!((0.5..2.0).contains(&ratio), "{board}: {ratio}");
        assert_eq!(search().sample(iteration.bound, 50).unwrap(), size);
    }
}

#[test]
fn a_limit_ends_a_sample_of_a_tree_without_end() {
    let free_steps = graph(|&n: &u64| [((), n + 1, 0_u32)], |_| false);
    let cancelled = Cancel::new();
    cancelled.trigger();
    let limits = [Limits::new().nodes(500), Limits::new().cancel(cancelled)];
    for (limits, reason) in limits.into_iter().zip([Stop::Nodes, Stop::Cancelled]) {
        let mut search = IdaStar::new(&free_steps, from_fn(|_: &u64| 0), 0).limits(limits);
        assert_eq!(search.sample(0, 10).unwrap().stopped, Some(reason));
    }
}
