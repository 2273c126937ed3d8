//! Searches a unit one node at a time, on stacks of its own, so that no path is too deep.

use rustc_hash::FxHashSet;

use super::unit::{Cutoff, Halt, Problem, Unit};
use crate::search::cost::{self, Arithmetic};
use crate::search::heuristic::checked;
use crate::search::meter::{Meter, reserved};
use crate::search::{Domain, Estimate, Heuristic, Pruner, Solution};

pub(super) struct DepthFirst<D: Domain, M> {
    /// The actions still to try, of every node on the path. The next is on top.
    pending: Vec<Pending<D::Action>>,
    /// The nodes from the unit's root to the one in hand.
    path: Vec<Frame<D, M>>,
    /// The state of each of those; or, if the domain can undo, of the last alone.
    states: Vec<D::State>,
    /// The same states again, if the domain wants cycles checked.
    on_path: FxHashSet<D::State>,
    /// The automaton's state at the root, until the root is visited.
    unvisited_root: Option<u32>,
}

struct Pending<A> {
    action: A,
    automaton: u32,
    /// The length of the path up to the parent.
    depth: u32,
}

struct Frame<D: Domain, M> {
    action: Option<D::Action>,
    g: D::Cost,
    estimate: Estimate<D::Cost, M>,
}

type Next<D, E> = Result<Option<Solution<<D as Domain>::Action, <D as Domain>::Cost>>, Halt<E>>;

impl<D: Domain, M: Copy> DepthFirst<D, M> {
    pub fn new() -> Self {
        let (pending, path, states) = (Vec::new(), Vec::new(), Vec::new());
        DepthFirst { pending, path, states, on_path: FxHashSet::default(), unvisited_root: None }
    }

    pub fn begin(&mut self, Unit { prefix, passed, node }: &Unit<D, M>) {
        self.pending.clear();
        self.path.clear();
        self.states.clear();
        self.on_path.clear();
        self.path.push(Frame {
            action: prefix.last().cloned(),
            g: node.g,
            estimate: node.estimate,
        });
        self.states.push(node.state.clone());
        if D::CHECK_CYCLES {
            self.on_path.extend(passed.iter().chain([&node.state]).cloned());
        }
        self.unvisited_root = Some(node.automaton);
    }

    /// Goes on to the unit's next solution within the bound.
    pub fn next<H: Heuristic<D, Memo = M>>(
        &mut self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        cutoff: &mut Cutoff<D::Cost>,
        meter: &mut Meter,
        proven: f64,
    ) -> Next<D, H::Error> {
        let Problem { domain, heuristic, pruner } = problem;
        let mut entered = self.unvisited_root.take();
        loop {
            if let Some(automaton) = entered.take() {
                let (node, state) = (&self.path[self.path.len() - 1], self.state());
                if domain.is_goal(state) {
                    let actions = self.path[1..].iter().filter_map(|frame| frame.action.clone());
                    return Ok(Some(Solution { actions: actions.collect(), cost: node.g }));
                }
                if meter.is_due() {
                    meter.poll(self.bytes() + self.states.len() * domain.heap_bytes(), proven)?;
                }
                meter.expanded += 1;
                let depth = self.path.len() as u32;
                let place = (&self.states[self.states.len() - 1], automaton, node.action.as_ref());
                let pending = |action, automaton| Pending { action, automaton, depth };
                pruner.push_allowed(domain, place, &mut self.pending, pending);
            }

            let Some(Pending { action, automaton, depth }) = self.pending.pop() else {
                return Ok(None);
            };
            meter.generated += 1;
            self.back_up_to(domain, depth as usize);
            let parent = &self.path[depth as usize - 1];
            let last = self.states.len() - 1;
            let state = &mut self.states[last];
            let g = cost::extend(parent.g, domain.cost(state, &action))?;

            let copy = D::UNDO.is_none().then(|| domain.successor(state, &action));
            if copy.is_none() {
                domain.apply(state, &action);
            }
            let child = copy.as_ref().unwrap_or(state);
            let estimate = checked(heuristic.update(&parent.estimate, &action, child))?;
            if cutoff.cuts(g.clamped_sum(estimate.value))
                || D::CHECK_CYCLES && !self.on_path.insert(child.clone())
            {
                D::UNDO.inspect(|undo| undo(domain, state, &action));
                continue;
            }
            if let Some(copy) = copy {
                self.states.push(copy);
            }
            self.path.push(Frame { action: Some(action), g, estimate });
            entered = Some(automaton);
        }
    }

    /// Shortens the path to `depth` nodes.
    #[inline(always)]
    fn back_up_to(&mut self, domain: &D, depth: usize) {
        if D::UNDO.is_none() && !D::CHECK_CYCLES {
            self.path.truncate(depth);
            self.states.truncate(depth);
        }
        while self.path.len() > depth {
            let last = self.states.len() - 1;
            if D::CHECK_CYCLES {
                self.on_path.remove(&self.states[last]);
            }
            match (D::UNDO, self.path.pop().and_then(|frame| frame.action)) {
                (Some(undo), Some(action)) => undo(domain, &mut self.states[last], &action),
                _ => self.states.truncate(last),
            }
        }
    }

    #[inline(always)]
    fn state(&self) -> &D::State {
        &self.states[self.states.len() - 1]
    }

    pub fn bytes(&self) -> usize {
        let on_path = self.on_path.capacity() * size_of::<D::State>();
        reserved(&self.pending) + reserved(&self.path) + reserved(&self.states) + on_path
    }
}
