//! Learned move pruning keeps a cheapest path to every state, and says when it cannot be learned.

use std::collections::HashMap;

use fbound::search::{
    AStar, Domain, Error, IdaStar, Limits, MovePruning, Pruner, Stop, from_fn, from_partial_fn,
    graph,
};

use crate::hanoi::Hanoi;
use crate::network::Dice;
use crate::topspin::TopSpin;

/// A *mode*, which decides the actions, and a row of tokens, which each action shuffles.
type State = (usize, [u8; 4]);

#[derive(Debug)]
struct Machine {
    /// For each mode and action: the next mode, the shuffle and the cost.
    actions: Vec<Vec<(usize, [usize; 4], u32)>>,
    goal: Option<State>,
}

impl Machine {
    fn random(seed: u64) -> Machine {
        let mut dice = Dice::new(seed);
        let (modes, most_actions, costs) =
            (1 + dice.below(3), 2 + dice.below(5), 1 + dice.below(4));
        let mut row = || {
            let count = dice.below(most_actions + 1);
            let action = |_| {
                let mut shuffle = [0, 1, 2, 3];
                (0..=dice.below(2)).for_each(|_| shuffle.swap(dice.below(4), dice.below(4)));
                (dice.below(modes), shuffle, 1 + dice.below(costs) as u32)
            };
            (0..count).map(action).collect()
        };
        Machine { actions: (0..modes).map(|_| row()).collect(), goal: None }
    }
}

impl Domain for Machine {
    type State = State;
    type Action = usize;
    type Cost = u32;
    const CHECK_CYCLES: bool = false;

    fn actions(&self, &(mode, _): &State, visit: impl FnMut(usize)) {
        (0..self.actions[mode].len()).for_each(visit);
    }
    fn cost(&self, &(mode, _): &State, &action: &usize) -> u32 {
        self.actions[mode][action].2
    }
    fn apply(&self, (mode, tokens): &mut State, &action: &usize) {
        let (next, shuffle, _) = self.actions[*mode][action];
        (*mode, *tokens) = (next, shuffle.map(|from| tokens[from]));
    }
    fn is_goal(&self, state: &State) -> bool {
        Some(*state) == self.goal
    }
}

/// The end and the cost of each path of up to `length` actions that the pruner accepts.
fn accepted<D: Domain<Cost = u32>>(
    domain: &D,
    pruner: &impl Pruner<D>,
    start: D::State,
    length: usize,
) -> Vec<(D::State, u32)> {
    let (mut level, mut ends) = (vec![(pruner.start(&start), start, 0)], Vec::new());
    for left in (0..=length).rev() {
        for (automaton, state, g) in std::mem::take(&mut level) {
            domain.actions(&state, |action| {
                if let Some(next) = pruner.step(automaton, &action).filter(|_| left > 0) {
                    level.push((
                        next,
                        domain.successor(&state, &action),
                        g + domain.cost(&state, &action),
                    ));
                }
            });
            ends.push((state, g));
        }
    }
    ends
}

#[test]
fn every_state_keeps_a_cheapest_path_whatever_the_costs_and_situations() {
    let mut searches = 0;
    for seed in 0..250 {
        let (mut machine, mut dice) = (Machine::random(seed), Dice::new(seed));
        let depth = seed as usize % 6;
        let pruning =
            MovePruning::learn(&machine, (0, [0, 1, 2, 3]), |state| state.0, depth, Limits::new())
                .unwrap();
        // The real puzzle may have tokens that are alike.
        let start = (
            machine.actions[0].first().map_or(0, |action| action.0),
            [0; 4].map(|_| dice.below(6) as u8),
        );
        let mut dijkstra = AStar::new(&machine, from_fn(|_: &State| 0), start).max_cost(6);
        dijkstra.run_within(Limits::new()).unwrap();
        let reached = dijkstra.reached();

        let mut cheapest = HashMap::new();
        for (state, cost) in accepted(&machine, &pruning, start, 6) {
            let least = cheapest.entry(state).or_insert(cost);
            *least = cost.min(*least);
        }
        assert!(
            reached.iter().all(|(state, cost)| cheapest.get(state) == Some(&cost)),
            "{machine:?}"
        );

        let (&goal, cost) = reached.iter().last().unwrap();
        machine.goal = Some(goal);
        for batched in [false, true] {
            let search = IdaStar::with_pruner(&machine, from_fn(|_: &State| 0), &pruning, start);
            assert_eq!(search.batched(batched).run().unwrap().solution().unwrap().cost, cost);
        }
        searches += usize::from(cost > 3);
    }
    assert!(searches > 80, "{searches}");
}

#[test]
fn with_equal_costs_just_one_path_of_the_learned_length_is_left_to_each_state() {
    let puzzle = TopSpin::<10>::new(11, 0);
    let goal = puzzle.scrambled(&[]);
    let mut bfs = AStar::new(&puzzle, from_fn(|_: &_| 0), puzzle.scrambled(&[0, 5, 2, 8, 1, 6, 9]))
        .max_cost(4);
    bfs.run_within(Limits::new()).unwrap();
    let pruning = MovePruning::learn(&puzzle, goal, |_| (), 4, Limits::new()).unwrap();
    assert_eq!(accepted(&puzzle, &pruning, goal, 4).len(), bfs.reached().iter().len());
}

#[test]
fn wide_rows_give_batches_the_same_nodes_as_a_depth_first_search() {
    let puzzle = TopSpin::<10>::new(11, 0);
    let pruning =
        MovePruning::learn(&puzzle, puzzle.scrambled(&[]), |_| (), 3, Limits::new()).unwrap();
    // An odd permutation cannot be solved.
    let start = [1, 0, 2, 3, 4, 5, 6, 7, 8, 9];
    let heuristic = from_partial_fn(|places: &[u8; 10]| (places[4] != 7).then_some(0));
    let iterations = |batched| {
        let search = IdaStar::with_pruner(&puzzle, heuristic, &pruning, start);
        let mut search = search.minimal_bounds(true).batched(batched);
        [(); 5].map(|()| search.step().unwrap().unwrap())
    };
    assert_eq!(iterations(true), iterations(false));
}

fn reason<T>(result: Result<T, Error>) -> String {
    let error = result.err().expect("it is refused");
    assert!(matches!(error, Error::Unprunable(_)), "{error}");
    error.to_string()
}

#[test]
fn a_domain_that_breaks_the_conditions_is_refused_with_the_reason() {
    let none = Limits::new;
    assert!(
        reason(MovePruning::learn(&Hanoi { discs: 4 }, 0, |_| (), 3, none()))
            .contains("different actions")
    );
    assert!(
        reason(MovePruning::learn(&Hanoi { discs: 9 }, 0, |&pegs| pegs, 3, none()))
            .contains("situations")
    );
    let alike = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2];
    let row =
        Machine { actions: vec![vec![(0, [1, 0, 2, 3], 1), (0, [1, 2, 3, 0], 1)]], goal: None };
    assert!(
        reason(MovePruning::learn(&row, (0, [0, 0, 1, 2]), |_| (), 3, none())).contains("alike")
    );
    assert!(
        reason(MovePruning::learn(&TopSpin::<10>::new(64, 0), alike, |_| (), 1, none()))
            .contains("63 actions")
    );
    let edges = graph(|&n: &u8| [((), n ^ 1, 1)], |_| false);
    assert!(reason(MovePruning::learn(&edges, 0, |_| (), 2, none())).contains("different actions"));

    // Only the start can show that this example hides every difference.
    let blind = MovePruning::learn(&row, (0, [0; 4]), |_| (), 3, none()).unwrap();
    let search = IdaStar::with_pruner(&row, from_fn(|_: &State| 0), &blind, (0, [1, 0, 2, 3]));
    assert!(reason(search.run()).contains("alike"));
    // Here the situations have no end in sight.
    let ring = TopSpin::<16>::new(17, 0);
    let learn =
        |limits| MovePruning::learn(&ring, ring.scrambled(&[]), |&places| places, 2, limits);
    assert!(reason(learn(none())).contains("65,535 situations"));
    assert_eq!(learn(none().nodes(1000)).unwrap_err(), Error::Stopped(Stop::Nodes));

    let apart = Machine { actions: vec![Vec::new(); 2], goal: None };
    let pruning =
        MovePruning::learn(&apart, (0, [0, 1, 2, 3]), |state| state.0, 2, none()).unwrap();
    let search = IdaStar::with_pruner(&apart, from_fn(|_: &State| 0), &pruning, (1, [0; 4]));
    assert!(reason(search.run()).contains("the start's situation"));
}

#[test]
fn a_limit_stops_the_learning() {
    let puzzle = TopSpin::<16>::new(17, 0);
    for (limits, stop) in
        [(Limits::new().nodes(10_000), Stop::Nodes), (Limits::new().memory(1 << 20), Stop::Memory)]
    {
        let pruning = MovePruning::learn(&puzzle, puzzle.scrambled(&[]), |_| (), 20, limits);
        assert_eq!(pruning.err(), Some(Error::Stopped(stop)));
    }
}
