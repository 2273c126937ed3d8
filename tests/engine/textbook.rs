//! Greedy, depth-first, iterative-deepening and bidirectional search, on seeded directed graphs.

use fbound::search::{
    Bidirectional, Dfs, Domain, Error, Greedy, Iddfs, Limits, Outcome, Report, Stop, from_fn,
};
use pathfinding::prelude::{bfs, dijkstra};

use crate::common::dice::Dice;

/// Each state's edges, as a target and a cost. An action is an edge; state 0 is the start.
struct Digraph {
    edges: Vec<Vec<(usize, u32)>>,
    goal: usize,
}

impl Domain for Digraph {
    type State = usize;
    type Action = (usize, u32);
    type Cost = u32;

    fn actions(&self, &state: &usize, visit: impl FnMut((usize, u32))) {
        self.edges[state].iter().copied().for_each(visit)
    }
    fn cost(&self, _: &usize, edge: &(usize, u32)) -> u32 {
        edge.1
    }
    fn apply(&self, state: &mut usize, edge: &(usize, u32)) {
        *state = edge.0;
    }
    fn is_goal(&self, &state: &usize) -> bool {
        state == self.goal
    }
}

impl Digraph {
    fn seeded(seed: u64) -> Digraph {
        let dice = &mut Dice::new(seed);
        let size = 1 + dice.below(24);
        let edges =
            |_| (0..1 + dice.below(2)).map(|_| (dice.below(size), dice.below(9) as u32)).collect();
        Digraph { edges: (0..size).map(edges).collect(), goal: dice.below(size) }
    }

    fn reversed(&self) -> Digraph {
        let mut edges = vec![Vec::new(); self.edges.len()];
        for (from, out) in self.edges.iter().enumerate() {
            out.iter().for_each(|&(to, cost)| edges[to].push((from, cost)));
        }
        Digraph { edges, goal: 0 }
    }

    fn fewest_actions(&self) -> Option<usize> {
        let path = bfs(&0, |&at| self.edges[at].iter().map(|edge| edge.0), |&at| at == self.goal);
        path.map(|states| states.len() - 1)
    }

    /// The length and the cost of the report's solution, which must lead to the goal.
    fn replayed<C>(&self, report: &Report<(usize, u32), C>) -> Option<(usize, u32)> {
        let actions = &report.solution()?.actions;
        let end = actions.iter().fold(0, |at, edge| {
            assert!(self.edges[at].contains(edge));
            edge.0
        });
        assert_eq!(end, self.goal);
        Some((actions.len(), actions.iter().map(|edge| edge.1).sum()))
    }
}

#[test]
fn iterative_deepening_and_bidirectional_search_find_the_fewest_actions() {
    let mut solvable = 0;
    for graph in (0..2000).map(Digraph::seeded) {
        let (fewest, backward) = (graph.fewest_actions(), graph.reversed());
        let deepened = Iddfs::new(&graph, 0).run().unwrap();
        assert_eq!(graph.replayed(&deepened).map(|found| found.0), fewest);
        assert_eq!(deepened.solution().map(|it| it.cost as usize), fewest);

        let met = Bidirectional::new(&graph, 0, &backward, graph.goal).run().unwrap();
        assert_eq!(graph.replayed(&met), fewest.zip(met.solution().map(|it| it.cost)));
        assert_eq!(met.outcome == Outcome::NoSolution, fewest.is_none());
        solvable += usize::from(fewest > Some(3));
    }
    assert!(solvable > 100);
}

#[test]
fn a_stopped_bidirectional_search_proves_a_true_bound() {
    let mut positive = 0;
    for graph in (0..2000).map(Digraph::seeded) {
        let cheapest = dijkstra(&0, |&at| graph.edges[at].clone(), |&at| at == graph.goal);
        let (backward, limits) = (graph.reversed(), Limits::new().nodes(8));
        let report = Bidirectional::new(&graph, 0, &backward, graph.goal).limits(limits).run();
        if let Outcome::Stopped { reason, lower_bound } = report.unwrap().outcome {
            assert!(reason == Stop::Nodes && cheapest.is_none_or(|(_, cost)| lower_bound <= cost));
            positive += usize::from(lower_bound > 0);
        }
    }
    assert!(positive > 100);
}

#[test]
fn a_backward_domain_that_is_no_mirror_is_an_error() {
    let edges = vec![vec![(1, 1), (3, 1)], vec![], vec![(1, 1)], vec![]];
    let one_way = Digraph { edges, goal: 2 };
    assert_eq!(Bidirectional::new(&one_way, 0, &one_way, 2).run(), Err(Error::Irreversible));
}

#[test]
fn greedy_and_depth_first_search_find_some_path_and_expand_no_state_twice() {
    for graph in (0..2000).map(Digraph::seeded) {
        let heuristic = from_fn(|&state: &usize| (state * 7 % 5) as u32);
        let greedy = Greedy::new(&graph, heuristic, 0).run().unwrap();
        for report in [greedy, Dfs::new(&graph, 0).run().unwrap()] {
            let cost = graph.replayed(&report).map(|found| found.1);
            assert_eq!(cost, report.solution().map(|solution| solution.cost));
            assert_eq!(cost.is_some(), graph.fewest_actions().is_some());
            assert!(report.statistics.expanded <= graph.edges.len() as u64);
        }
    }
}

/// 0 leads to 1 and 2, 1 to 3 and 4, and 2 to 5 and 6. An edge costs as much as its target's number.
fn binary_tree(goal: usize) -> Digraph {
    let children =
        |state: usize| [2 * state + 1, 2 * state + 2].into_iter().filter(|&child| child < 7);
    let edges = (0..7).map(|state| children(state).map(|it| (it, it as u32)).collect());
    Digraph { edges: edges.collect(), goal }
}

#[test]
fn each_search_takes_its_nodes_in_the_textbook_s_order() {
    let tree = binary_tree(3);
    let mut dfs = Dfs::new(&tree, 0);
    let taken = std::iter::from_fn(|| dfs.step().unwrap()).map(|node| (node.state, node.g));
    assert_eq!(Vec::from_iter(taken), [(0, 0), (2, 2), (6, 8), (5, 7), (1, 1), (4, 5), (3, 4)]);

    let mut greedy = Greedy::new(&tree, from_fn(|&at: &usize| [9, 5, 4, 0, 1, 6, 3][at]), 0);
    let taken = std::iter::from_fn(|| greedy.step().unwrap()).map(|it| (it.state, it.g, it.f));
    assert_eq!(Vec::from_iter(taken), [(0, 0, 9), (2, 2, 4), (6, 8, 3), (1, 1, 5), (3, 4, 0)]);

    let tree = binary_tree(6);
    let mut iddfs = Iddfs::new(&tree, 0);
    let passes = std::iter::from_fn(|| iddfs.step().unwrap());
    let counts = passes.map(|pass| (pass.bound, pass.generated, pass.expanded));
    assert_eq!(Vec::from_iter(counts), [(1, 2, 1), (2, 6, 3)]);
}

#[test]
fn a_stopped_greedy_search_claims_no_bound() {
    let (tree, limits) = (binary_tree(3), Limits::new().nodes(2));
    let limits = limits.progress(|progress| assert_eq!(progress.lower_bound, 0.0));
    let report = Greedy::new(&tree, from_fn(|_: &usize| 50), 0).limits(limits).run().unwrap();
    assert_eq!(report.outcome, Outcome::Stopped { reason: Stop::Nodes, lower_bound: 0 });
}
