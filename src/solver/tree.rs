//! The first nodes of a search, and what became of each.
//!
//! The search runs twice: slowly while its first nodes are recorded, and then as usual.

use super::answer::{Answer, SolveError, Trace};
use super::conflicts::Choice;
use super::context::Context;
use super::optimal;
use super::options::{Algorithm, Options};
use super::search::{Recorded, Search, Tracer};
use super::tiers::Ladder;
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Move};

/// A search as a tree, or as several: one for each iteration, or for each end.
#[derive(Clone, Debug)]
pub struct SearchTree {
    /// The search that ran.
    pub algorithm: Algorithm,
    /// The heuristic that it began with.
    pub heuristic: HeuristicSpec,
    /// The weight on that.
    pub weight: f64,
    /// In the order in which they were generated.
    pub nodes: Vec<TreeNode>,
    /// Whether the search has more than [`MAX_NODES`](SearchTree::MAX_NODES).
    pub is_truncated: bool,
}

/// One node. Costs are in moves, or in what the tiles cost.
#[derive(Clone, Debug)]
pub struct TreeNode {
    /// Its state.
    pub board: Board,
    /// Its parent's index, and where the blank went from there.
    pub origin: Option<(usize, Move)>,
    /// The indexes of its children.
    pub children: Vec<usize>,
    /// The index of its root.
    pub root: usize,
    /// The cost from its root.
    pub g: f64,
    /// The heuristic's own value, if the search has one.
    pub h: Option<f64>,
    /// What such a search goes by: `g + h`, `g + W·h` or, if it is greedy, `h`.
    pub f: Option<f64>,
    /// That of its iteration.
    pub bound: Option<f64>,
    /// Its place among the expansions, from 1.
    pub turn: Option<u64>,
    /// What became of it.
    pub fate: Fate,
    /// Whether it lies on the solution.
    pub is_on_solution: bool,
}

/// What became of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It was expanded.
    Closed,
    /// It was still waiting at the end.
    Open,
    /// It lies beyond its iteration's bound, or at the depth limit.
    CutOff,
    /// Another node has the same board, and stands in for it.
    Duplicate,
    /// The solution ends here.
    Goal,
    /// The two halves of a bidirectional search meet here.
    Meeting,
}

impl SearchTree {
    /// More would not make a picture that anyone can read.
    pub const MAX_NODES: usize = 500;
    /// Nor would bigger boards.
    const MAX_CELLS: usize = 100;

    /// The tree of a best-first search as it stood after this many expansions.
    pub fn after(&self, turns: u64) -> SearchTree {
        let had_turn = |at: usize| self.nodes[at].turn.is_some_and(|turn| turn <= turns);
        let was_generated =
            |node: &&TreeNode| node.origin.is_none_or(|(parent, _)| had_turn(parent));
        let as_it_was = |(at, node): (usize, &TreeNode)| {
            let node = TreeNode { is_on_solution: false, ..node.clone() };
            match had_turn(at) {
                true => node,
                false => TreeNode { turn: None, children: Vec::new(), fate: Fate::Open, ..node },
            }
        };
        let nodes =
            self.nodes.iter().take_while(was_generated).enumerate().map(as_it_was).collect();
        let mut tree = SearchTree { nodes, heuristic: self.heuristic.clone(), ..*self };
        tree.mark_duplicates();
        tree
    }

    fn mark_duplicates(&mut self) {
        // Only A* takes a cheaper path to a board that it has seen.
        let g = |node: &TreeNode| if self.algorithm == Algorithm::AStar { node.g } else { 0.0 };
        // Of the nodes with one board, the one of lowest rank counts.
        let rank = |at: usize| (g(&self.nodes[at]), self.nodes[at].fate == Fate::Open, at);
        let is_duplicate = |(at, node): (usize, &TreeNode)| {
            let is_twin = |other: &TreeNode| other.root == node.root && other.board == node.board;
            let mut twins = self.nodes.iter().enumerate().filter(|(_, other)| is_twin(other));
            node.fate == Fate::Open
                && node.bound.is_none()
                && !node.is_on_solution
                && twins.any(|(other, twin)| twin.is_on_solution || rank(other) < rank(at))
        };
        let verdicts = Vec::from_iter(self.nodes.iter().enumerate().map(is_duplicate));
        for (node, _) in self.nodes.iter_mut().zip(verdicts).filter(|(_, verdict)| *verdict) {
            node.fate = Fate::Duplicate;
        }
    }

    /// Marks as much of the solution as the tree holds.
    fn mark_solution(&mut self, moves: &[Move]) {
        let last_root = self.nodes.iter().map(|node| node.root).max().unwrap_or(0);
        // The last iteration of a truncated tree need not be the one that succeeds.
        let may_have_failed = self.is_truncated && self.nodes[last_root].bound.is_some();
        if self.algorithm == Algorithm::Bidirectional && last_root > 0 {
            let (forward, _) = self.follow(0, moves.iter().copied());
            let (backward, _) = self.follow(last_root, moves.iter().rev().map(|it| it.opposite()));
            if self.nodes[forward].board == self.nodes[backward].board {
                [self.nodes[forward].fate, self.nodes[backward].fate] = [Fate::Meeting; 2];
            }
        } else if !may_have_failed
            && let (end, true) = self.follow(last_root, moves.iter().copied())
        {
            self.nodes[end].fate = Fate::Goal;
        }
    }

    /// Marks the nodes along a path. Gives the last of them, and whether the path ends there too.
    fn follow(&mut self, mut at: usize, mut moves: impl Iterator<Item = Move>) -> (usize, bool) {
        loop {
            self.nodes[at].is_on_solution = true;
            let Some(step) = moves.next() else { return (at, true) };
            match self.nodes.iter().position(|node| node.origin == Some((at, step))) {
                Some(child) => at = child,
                None => return (at, false),
            }
        }
    }
}

pub(super) fn solve(
    context: &Context,
    board: &Board,
    tracer: Tracer<'_, '_>,
) -> Result<(Answer, Option<SearchTree>), SolveError> {
    context.options.allow(Choice::Tree)?;
    if board.shape().area() > SearchTree::MAX_CELLS {
        let reason = format!("a search tree has boards of up to {} cells", SearchTree::MAX_CELLS);
        return Err(SolveError::Unsupported(reason));
    }
    let (context, ladder) = context.for_board(board)?;
    // One node at a time, so that both searches take the same course.
    let mut plain = context.as_ref().clone();
    plain.options = Options { is_uniform: true, ..plain.options };
    let is_solvable = ladder.rules.is_solvable(board);
    let mut tree = is_solvable.then(|| first_nodes(&plain, &ladder, board)).transpose()?;
    let is_big = tree.as_ref().is_some_and(|tree| tree.is_truncated);
    let proof = optimal::trace(if is_big { &context } else { &plain }, &ladder, board, tracer)?;
    if let Some(tree) = &mut tree {
        proof.moves().inspect(|moves| tree.mark_solution(moves));
        tree.mark_duplicates();
    }
    Ok((proof.into_answer(), tree))
}

fn first_nodes(
    context: &Context,
    ladder: &Ladder,
    board: &Board,
) -> Result<SearchTree, SolveError> {
    let (options, rules) = (&context.options, &ladder.rules);
    let (algorithm, tier) = (rules.algorithm(options), ladder.choose(0, context.deadline)?.0);
    let costs = rules.weights().map(|weights| weights.costs.clone()).unwrap_or_default();
    let mut bounds = Vec::new();
    let mut recorded = tier.searcher.record(Search {
        board,
        options,
        algorithm,
        cores: &context.cores,
        limits: context.limits_after(&Default::default()),
        lower_bound: 0,
        ceiling: None,
        node_budget: Some(SearchTree::MAX_NODES as u64 + 1),
        forecasts: false,
        pauses: false,
        expected: None,
        tracer: Some(&mut |step| {
            if let Trace::Iteration(iteration) = step {
                bounds.push(costs.value(iteration.bound));
            }
        }),
    })?;
    let is_truncated = recorded.len() > SearchTree::MAX_NODES;
    recorded.truncate(SearchTree::MAX_NODES);
    // A node that waited in a list may have had its turn only after the tree was full.
    let turns = recorded.iter().filter_map(|node| recorded[node.origin?.0].turn);
    let last_turn = turns.max().filter(|_| is_truncated && bounds.is_empty()).unwrap_or(u64::MAX);
    let count = recorded.len();

    let value = |cost: u64| rules.weights().map_or(cost as f64, |weights| weights.value(cost));
    let (mut nodes, mut bounds) = (Vec::<TreeNode>::new(), bounds.into_iter());
    for (at, Recorded { board, origin, g, turn }) in recorded.into_iter().enumerate() {
        let (root, bound) = match origin {
            Some((parent, _)) => (nodes[parent].root, nodes[parent].bound),
            None => (at, bounds.next()),
        };
        origin.inspect(|&(parent, _)| nodes[parent].children.push(at));
        let h = algorithm.is_informed().then(|| tier.searcher.estimate(&board)).transpose()?;
        let counted_g = if algorithm == Algorithm::Greedy { 0 } else { g };
        let f = h.map(|h| value(counted_g.saturating_add(options.weight.apply(h))));
        let (g, h) = (value(g), h.map(value));
        let turn = turn.filter(|&turn| turn <= last_turn);
        // Within an iteration no node waits, but for the last, if a limit came before its turn.
        let is_cut_off = |bound| at + 1 < count || f.unwrap_or(g + 1.0) > bound;
        let fate = match turn {
            Some(_) => Fate::Closed,
            None if bound.is_some_and(is_cut_off) => Fate::CutOff,
            None => Fate::Open,
        };
        let (children, is_on_solution) = (Vec::new(), false);
        nodes.push(TreeNode {
            board,
            origin,
            children,
            root,
            g,
            h,
            f,
            bound,
            turn,
            fate,
            is_on_solution,
        });
    }
    let (heuristic, weight) = (tier.spec.clone(), options.weight.factor());
    Ok(SearchTree { algorithm, heuristic, weight, nodes, is_truncated })
}
