//! Heuristics, sieves and pruners of one's own.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fbound::search::{
    AStar, ActionTable, Batch, Domain, Error, Estimate, Heuristic, IdaStar, Limits, MAX_CHILDREN,
    Outcome, Pruner, from_fn, graph,
};

use crate::network::{Network, Space, Step, UNCHECKED};
use crate::searches::*;

type Unchecked<'a> = Space<'a, u32, UNCHECKED>;

/// Keeps the vertex as its memo, to check what `update` is given, and fails when its fuel is spent.
struct Fuelled(AtomicUsize);

impl Heuristic<Unchecked<'_>> for Fuelled {
    type Memo = usize;
    type Error = &'static str;

    fn evaluate(&self, &vertex: &usize) -> Result<Estimate<u32, usize>, &'static str> {
        let burnt = self.0.fetch_update(Relaxed, Relaxed, |fuel| fuel.checked_sub(1));
        burnt.map(|_| Estimate { value: 0, memo: vertex }).map_err(|_| "out of fuel")
    }

    fn update(
        &self,
        parent: &Estimate<u32, usize>,
        step: &Step,
        child: &usize,
    ) -> Result<Estimate<u32, usize>, &'static str> {
        assert_eq!((parent.memo, *child), (step.from, step.to));
        self.evaluate(child)
    }
}

#[test]
fn a_failing_heuristic_ends_the_search_with_its_error() {
    let network = Network::layered(1, 12);
    for search in INFORMED {
        let late = if ASTAR.contains(&search) { 40 } else { 300_000 };
        for fuel in [0, 1, late] {
            let result =
                search.run_informed(&network.space(), Fuelled(fuel.into()), 0, Limits::new());
            assert_eq!(result, Err(Error::Heuristic("out of fuel")), "{search:?}");
        }
    }
}

#[test]
fn astar_claims_nothing_after_an_error() {
    let network = Network::layered(1, 5);
    let space = network.space();
    let mut search = AStar::new(&space, Fuelled(2.into()), 0);
    assert_eq!(search.step().unwrap_err().to_string(), "out of fuel");
    assert!(matches!(search.run().unwrap().outcome, Outcome::Stopped { lower_bound: 0, .. }));
}

/// Reads all its estimates before it judges any. It keeps children up to `leniency` over the bound.
struct TwoPass<'a> {
    estimates: &'a [u32],
    leniency: u32,
    biggest_batch: AtomicUsize,
}

impl<'a> Heuristic<Unchecked<'a>> for TwoPass<'_> {
    type Memo = ();
    type Error = Infallible;

    fn evaluate(&self, &vertex: &usize) -> Result<Estimate<u32>, Infallible> {
        Ok(Estimate::new(self.estimates[vertex]))
    }

    fn preview(&self, _: &Estimate<u32>, step: &Step, &parent: &usize) -> Option<Estimate<u32>> {
        assert_eq!(parent, step.from);
        step.label.is_multiple_of(2).then(|| Estimate::new(self.estimates[step.to]))
    }

    fn sieve(&self, batch: &mut Batch<'_, Unchecked<'a>, ()>) -> Result<(), Error> {
        self.biggest_batch.fetch_max(batch.len(), Relaxed);
        let mut values = [0; MAX_CHILDREN];
        for (child, value) in values[..batch.len()].iter_mut().enumerate() {
            let ((&parent, estimate), step) = (batch.parent(child), batch.action(child));
            assert_eq!((parent, estimate.value), (step.from, self.estimates[parent]));
            *value = self.estimates[step.to];
        }
        for (child, &value) in values[..batch.len()].iter().enumerate() {
            match batch.g(child) + value {
                f if f > batch.bound() + self.leniency => batch.cut(f),
                _ => batch.keep(child).value = value,
            }
        }
        Ok(())
    }
}

#[test]
fn a_preview_and_a_sieve_give_optimal_paths_even_if_the_sieve_keeps_too_much() {
    let mut biggest = 0;
    for (seed, leniency) in (0..100).flat_map(|seed| [0, 2, 5000].map(|extra| (seed, extra))) {
        let network = Network::layered(seed, 5);
        let sieve = TwoPass { estimates: &network.estimates, leniency, biggest_batch: 0.into() };
        for batched in [false, true] {
            let report = IdaStar::new(&network.space(), &sieve, 0).batched(batched).run().unwrap();
            let cost = report.solution().map(|solution| network.replay(&solution.actions));
            assert_eq!(cost, network.optimal_cost(), "{network:?}");
        }
        biggest = biggest.max(sieve.biggest_batch.into_inner());
    }
    assert!((32..=MAX_CHILDREN).contains(&biggest));
}

/// Drops the children with some labels, within the bound or not, and reports only the other cuts.
struct Forgetful<'a> {
    estimates: &'a [u32],
    forgets: fn(usize, bool) -> bool,
}

impl<'a> Heuristic<Unchecked<'a>> for Forgetful<'_> {
    type Memo = ();
    type Error = Infallible;

    fn evaluate(&self, &vertex: &usize) -> Result<Estimate<u32>, Infallible> {
        Ok(Estimate::new(self.estimates[vertex]))
    }

    fn sieve(&self, batch: &mut Batch<'_, Unchecked<'a>, ()>) -> Result<(), Error> {
        for child in 0..batch.len() {
            let (step, value) = (batch.action(child), self.estimates[batch.action(child).to]);
            match batch.g(child) + value {
                f if (self.forgets)(step.label, f > batch.bound()) => {}
                f if f > batch.bound() => batch.cut(f),
                _ => batch.keep(child).value = value,
            }
        }
        Ok(())
    }
}

#[test]
fn a_sieve_that_drops_children_without_a_word_hides_no_cheaper_path() {
    let habits: [fn(usize, bool) -> bool; 4] = [
        |_, is_beyond| is_beyond,
        |label, is_beyond| is_beyond && label % 2 == 0,
        |label, _| label % 3 == 0,
        |_, _| true,
    ];
    for (seed, forgets) in (0..100).flat_map(|seed| habits.map(|forgets| (seed, forgets))) {
        let network = Network::layered(seed, 5);
        let (space, sieve) =
            (network.space(), Forgetful { estimates: &network.estimates, forgets });
        for minimal in [false, true] {
            let search = IdaStar::new(&space, &sieve, 0).batched(true).minimal_bounds(minimal);
            let report = search.run().unwrap();
            let cost = report.solution().map(|solution| network.replay(&solution.actions));
            assert_eq!(cost, network.optimal_cost(), "{network:?}");
        }
    }
}

/// A walk from the origin to a point, an axis at a time.
struct Lattice([u8; 4]);

impl Domain for Lattice {
    type State = [u8; 4];
    type Action = usize;
    type Cost = u32;
    const CHECK_CYCLES: bool = false;

    fn actions(&self, _: &[u8; 4], visit: impl FnMut(usize)) {
        (0..4).for_each(visit);
    }
    fn cost(&self, _: &[u8; 4], _: &usize) -> u32 {
        1
    }
    fn apply(&self, point: &mut [u8; 4], &axis: &usize) {
        point[axis] += 1;
    }
    fn is_goal(&self, point: &[u8; 4]) -> bool {
        *point == self.0
    }
}

/// Steps commute, so only the order in which the axes never go down is needed.
struct Ascending;

impl Pruner<Lattice> for Ascending {
    fn start(&self, _: &[u8; 4]) -> u32 {
        0
    }

    fn step(&self, last: u32, &axis: &usize) -> Option<u32> {
        (axis as u32 >= last).then_some(axis as u32)
    }
}

#[test]
fn a_pruner_of_ones_own_leaves_one_path_of_many() {
    let (lattice, zero) = (Lattice([8; 4]), from_fn(|_: &[u8; 4]| 0));
    let ascending = [[0; 8], [1; 8], [2; 8], [3; 8]].concat();
    // Without the pruner there would be 4^32 paths.
    let search = || {
        IdaStar::with_pruner(&lattice, zero, &Ascending, [0; 4])
            .limits(Limits::new().nodes(5_000_000))
    };
    for (batched, threads) in [(false, 1), (true, 1), (false, 2), (true, 2)] {
        let report = search().batched(batched).threads(threads).run().unwrap();
        assert_eq!(report.solution().unwrap().actions, ascending);
    }
    let listed = search().solutions().unwrap().map(|solution| solution.unwrap().actions);
    assert_eq!(Vec::from_iter(listed), [ascending]);
}

#[test]
fn an_action_table_gives_optimal_paths_with_rows_of_any_width() {
    for seed in 0..200 {
        let mut network = Network::layered(seed, seed as usize % 4 + 1);
        for (vertex, steps) in network.steps.iter_mut().enumerate() {
            *steps = steps.repeat(3);
            steps.truncate((seed as usize + vertex) % 10);
        }
        network.estimates.fill(0);
        let table = ActionTable::new(0, |&at: &usize| network.steps[at].iter().map(|&s| (s, s.to)));
        let space: Unchecked = network.space();
        for batched in [false, true] {
            let search = IdaStar::with_pruner(&space, from_fn(|_: &usize| 0), &table, 0);
            let report = search.batched(batched).run().unwrap();
            let cost = report.solution().map(|solution| network.replay(&solution.actions));
            assert_eq!(cost, network.optimal_cost(), "{network:?}");
        }
    }
}

#[test]
fn states_need_not_be_copy_or_send() {
    let longer = |word: &std::rc::Rc<str>| ['a', 'b'].map(|c| (c, format!("{word}{c}").into(), 1));
    let words = graph(longer, |word| &**word == "abba");
    let zero = from_fn(|_: &std::rc::Rc<str>| 0_u8);
    let by_astar = AStar::new(&words, zero, "".into()).run().unwrap();
    assert_eq!(by_astar.solution().unwrap().cost, 4);
    assert_eq!(IdaStar::new(&words, zero, "".into()).run().unwrap().outcome, by_astar.outcome);
}
