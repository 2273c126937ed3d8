//! Watches a search from inside its domain, so that no loop needs to know that it is watched.
//!
//! Each state carries the number of its node. A search generates a child by asking for a
//! successor, and expands a node by asking for its actions.

use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use super::Space;
use super::whole::Search;
use crate::heuristics::{Evaluation, Job};
use crate::puzzle::{Board, BoardDomain, Move, Slide};
use crate::search::{Domain, Estimate, Heuristic, Statistics, locked};
use crate::solver::answer::SolveError;
use crate::solver::options::Algorithm;

/// A node. They are numbered from 0, as they were generated; each iteration has a root of its own.
pub(in crate::solver) struct Recorded {
    pub board: Board,
    /// Its parent's number, and the move from there.
    pub origin: Option<(usize, Move)>,
    pub g: u64,
    /// It was the first, the second or a later one to be expanded.
    pub turn: Option<u64>,
}

/// Runs a search of `space` in `domain`, which is the space's own but for the type of its states.
/// So this is compiled once for each set of rules.
pub(in crate::solver) fn record<D: BoardDomain<State = Board, Action = Slide>>(
    space: &impl Space<Action = Slide, Cost = D::Cost>,
    domain: &D,
    search: Search<'_, '_>,
) -> Result<Vec<Recorded>, SolveError> {
    let (start, algorithm) = (search.board, search.algorithm);
    let estimate = &|board: &Board| space.dispatch(Evaluation(board));
    let recorder = Recorder { domain, estimate, algorithm, nodes: Mutex::default() };
    let finding = search.job(space.actions(), space.tuning()).run(&recorder, &recorder)?;
    let mut nodes = std::mem::take(&mut *locked(&recorder.nodes));
    keep_counted(&mut nodes, algorithm, &finding.statistics);
    nodes.iter_mut().for_each(|node| node.board = domain.board_like(start, &node.board));
    Ok(nodes)
}

/// A search that has ended may ask the domain for more, as when it replays its solution.
fn keep_counted(nodes: &mut Vec<Recorded>, algorithm: Algorithm, work: &Statistics) {
    let starts = if algorithm == Algorithm::Bidirectional { 2 } else { 1 };
    let mut children = 0;
    nodes.retain_mut(|node| {
        node.turn.take_if(|turn| *turn > work.expanded);
        children += u64::from(node.origin.is_some());
        starts + children <= work.generated
    });
}

/// Both the domain and the heuristic.
struct Recorder<'a, D: Domain> {
    domain: &'a D,
    estimate: &'a (dyn Fn(&Board) -> Result<D::Cost, String> + Sync),
    algorithm: Algorithm,
    nodes: Mutex<Vec<Recorded>>,
}

#[derive(Clone, Eq)]
struct Visit {
    board: Board,
    /// `None` for a start, which stands for the newest root with its board.
    node: Option<usize>,
}

impl PartialEq for Visit {
    fn eq(&self, other: &Visit) -> bool {
        self.board == other.board
    }
}

impl Hash for Visit {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.board.hash(hasher)
    }
}

impl Visit {
    fn number(&self, nodes: &mut Vec<Recorded>) -> usize {
        let is_its_root = |node: &Recorded| node.origin.is_none() && node.board == self.board;
        let known = self.node.or_else(|| nodes.iter().rposition(is_its_root));
        known.unwrap_or_else(|| self.add_root(nodes))
    }

    fn add_root(&self, nodes: &mut Vec<Recorded>) -> usize {
        nodes.push(Recorded { board: self.board.clone(), origin: None, g: 0, turn: None });
        nodes.len() - 1
    }

    /// A start that is expanded again begins another iteration.
    fn expand(&self, nodes: &mut Vec<Recorded>) {
        let mut number = self.number(nodes);
        if self.node.is_none() && nodes[number].turn.is_some() {
            number = self.add_root(nodes);
        }
        let last_turn = nodes.iter().filter_map(|node| node.turn).max().unwrap_or(0);
        nodes[number].turn.get_or_insert(last_turn + 1);
    }
}

impl<D: BoardDomain<State = Board, Action = Slide>> Domain for Recorder<'_, D> {
    type State = Visit;
    type Action = Slide;
    type Cost = D::Cost;

    const CHECK_CYCLES: bool = D::CHECK_CYCLES;
    const FEW_DUPLICATES: bool = D::FEW_DUPLICATES;

    fn actions(&self, visit: &Visit, each: impl FnMut(Slide)) {
        visit.expand(&mut locked(&self.nodes));
        self.domain.actions(&visit.board, each)
    }

    fn cost(&self, visit: &Visit, slide: &Slide) -> D::Cost {
        self.domain.cost(&visit.board, slide)
    }

    fn apply(&self, visit: &mut Visit, slide: &Slide) {
        let nodes = &mut *locked(&self.nodes);
        let parent = visit.number(nodes);
        let g = nodes[parent].g + self.cost(visit, slide).into();
        self.domain.apply(&mut visit.board, slide);
        visit.node = Some(nodes.len());
        let (board, origin) = (visit.board.clone(), Some((parent, slide.direction())));
        nodes.push(Recorded { board, origin, g, turn: None });
    }

    /// IDA* reads its actions from a table, but it expands each node that fails this test.
    fn is_goal(&self, visit: &Visit) -> bool {
        let is_goal = self.domain.is_goal(&visit.board);
        if self.algorithm == Algorithm::IdaStar && !is_goal {
            visit.expand(&mut locked(&self.nodes));
        }
        is_goal
    }

    fn reverses(&self, last: &Slide, next: &Slide) -> bool {
        self.domain.reverses(last, next)
    }
}

impl<D: BoardDomain<State = Board, Action = Slide>> BoardDomain for Recorder<'_, D> {
    fn state(&self, board: &Board) -> Visit {
        let visit = Visit { board: self.domain.state(board), node: None };
        visit.number(&mut locked(&self.nodes));
        visit
    }

    fn board(&self, visit: &Visit) -> Board {
        self.domain.board(&visit.board)
    }

    fn steps(&self, slide: Slide) -> impl Iterator<Item = Move> {
        self.domain.steps(slide)
    }

    fn figure(&self, cost: D::Cost) -> u32 {
        self.domain.figure(cost)
    }
}

impl<D: BoardDomain<State = Board, Action = Slide>> Heuristic<Self> for Recorder<'_, D> {
    type Memo = ();
    type Error = String;

    fn evaluate(&self, visit: &Visit) -> Result<Estimate<D::Cost>, String> {
        (self.estimate)(&self.board(visit)).map(Estimate::new)
    }
}
