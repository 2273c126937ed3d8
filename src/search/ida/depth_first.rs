//! Searches a unit one node at a time, on stacks of its own, so that no path is too deep.

use std::hint::select_unpredictable;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::closest::Closest;
use super::unit::{Cutoff, Halt, Node, Problem, Unit};
use crate::search::cost::{self, Arithmetic};
use crate::search::heuristic::checked;
use crate::search::meter::{Meter, reserved};
use crate::search::pruner::{self, Transition};
use crate::search::{Cost, Domain, Error, Estimate, Heuristic, Pruner, Solution, cpu};

pub(super) struct DepthFirst<D: Domain, M> {
    /// The node in hand, between calls; and whether it has yet to be tested and expanded.
    paused: Option<(Node<D, M>, bool)>,
    /// Its ancestors, from the unit's root on.
    ancestors: Vec<Ancestor<D, M>>,
    /// The number of them down to the last one that has transitions still to try.
    unfinished: u32,
    /// The transitions out of every node on the path, unless the pruner has a table of them.
    listed: Vec<Transition<D::Action>>,
    /// The states on the path, if the domain wants cycles checked.
    on_path: FxHashSet<D::State>,
    /// The action that led to the unit's root.
    arrival: Option<D::Action>,
    pub closest: Closest<D>,
}

struct Ancestor<D: Domain, M> {
    /// `None` if the domain can undo actions, so that no copy is kept.
    state: Option<D::State>,
    g: D::Cost,
    estimate: Estimate<D::Cost, M>,
    /// The transitions still to try. The one just before them is on the path.
    untried: Range<u32>,
    /// The number of ancestors down to the last one before this that has any.
    unfinished: u32,
}

/// The counts of one walk.
struct Tally {
    /// The nodes that it may still generate before it is due to pause.
    left: i64,
    expanded: u64,
}

type Next<D, E> = Result<Option<Solution<<D as Domain>::Action, <D as Domain>::Cost>>, Halt<E>>;

impl<D: Domain, M: Copy> DepthFirst<D, M> {
    /// With nothing to undo on the way, it backs up past all finished ancestors at once.
    const SKIPS_FINISHED: bool = D::UNDO.is_none() && !D::CHECK_CYCLES;

    pub fn new() -> Self {
        let (ancestors, listed, on_path) = (Vec::new(), Vec::new(), FxHashSet::default());
        let (paused, arrival, closest) = (None, None, Closest::UNWANTED);
        DepthFirst { paused, ancestors, unfinished: 0, listed, on_path, arrival, closest }
    }

    pub fn begin(&mut self, Unit { prefix, passed, node }: &Unit<D, M>) {
        (self.paused, self.unfinished) = (Some((node.clone(), true)), 0);
        self.ancestors.clear();
        self.listed.clear();
        self.on_path.clear();
        if D::CHECK_CYCLES {
            self.on_path.extend(passed.iter().chain([&node.state]).cloned());
        }
        self.arrival = prefix.last().cloned();
    }

    /// Goes on to the unit's next solution within the bound.
    ///
    /// All that is rare happens here, so that [`walk`](DepthFirst::walk) makes no call, and can
    /// keep its variables in registers.
    pub fn next<H: Heuristic<D, Memo = M>>(
        &mut self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        cutoff: &mut Cutoff<D::Cost>,
        meter: &mut Meter,
        proven: f64,
    ) -> Next<D, H::Error> {
        let Problem { domain, pruner, .. } = *problem;
        while let Some((node, is_new)) = self.paused.take() {
            let mut untried = 0..0;
            if is_new {
                if node.estimate.value < self.closest.h {
                    let path = Some(Solution::new(self.path(pruner), node.g));
                    self.closest = Closest { h: node.estimate.value, path };
                }
                if domain.is_goal(&node.state) {
                    let solution = Solution::new(self.path(pruner), node.g);
                    self.paused = Some((node, false));
                    return Ok(Some(solution));
                }
                if meter.is_due() {
                    let states = (self.ancestors.len() + self.on_path.len()) * domain.heap_bytes();
                    if let Err(reason) = meter.poll(self.bytes() + states, proven) {
                        self.paused = Some((node, true));
                        return Err(reason.into());
                    }
                }
                meter.expanded += 1;
                untried = self.transitions(problem, &node);
            }
            self.ancestors.reserve(1);
            // To note the closest node, walk one node at a time. A test in `walk` would slow all down.
            let left = if self.closest.h > D::Cost::NOTHING { 0 } else { meter.left() };
            let reached = cpu::with_best_instructions(
                #[inline(always)]
                || {
                    // Copies that the loop can keep in registers.
                    let mut own_cutoff = *cutoff;
                    let mut tally = Tally { left, expanded: 0 };
                    let reached = self.walk(problem, node, untried, &mut own_cutoff, &mut tally);
                    *cutoff = own_cutoff;
                    meter.generated += (left - tally.left) as u64;
                    meter.expanded += tally.expanded;
                    reached
                },
            )?;
            self.paused = reached.map(|node| (node, true));
        }
        Ok(None)
    }

    /// Searches on from a node until it comes to a goal, or its tally runs out, or the stack is full.
    /// Then it returns the node that it has come to.
    #[inline(always)]
    fn walk<H: Heuristic<D, Memo = M>>(
        &mut self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        mut node: Node<D, M>,
        mut untried: Range<u32>,
        cutoff: &mut Cutoff<D::Cost>,
        tally: &mut Tally,
    ) -> Result<Option<Node<D, M>>, Error<H::Error>> {
        let Problem { domain, heuristic, pruner } = *problem;
        let (table, mut unfinished) = (pruner.table().map(|table| table.all), self.unfinished);
        loop {
            // Back up from a node that has no more children.
            while untried.is_empty() {
                if Self::SKIPS_FINISHED {
                    self.ancestors.truncate(unfinished as usize);
                }
                let Some(parent) = self.ancestors.pop() else { return Ok(None) };
                (untried, unfinished) = (parent.untried.clone(), parent.unfinished);
                self.back_up(domain, table, &mut node, parent);
                if Self::SKIPS_FINISHED {
                    break;
                }
            }

            // Generate the next child, and go on if it is cut off.
            let Transition { action, automaton } =
                &table.unwrap_or(&self.listed)[untried.start as usize];
            untried.start += 1;
            tally.left -= 1;
            let g = cost::extend(node.g, domain.cost(&node.state, action))?;
            let preview = heuristic.preview(&node.estimate, action, &node.state);
            if let Some(estimate) = preview
                && cutoff.cuts(g.clamped_sum(estimate.value))
            {
                continue;
            }
            let copy = D::UNDO.is_none().then(|| domain.successor(&node.state, action));
            if copy.is_none() {
                domain.apply(&mut node.state, action);
            }
            let child = copy.as_ref().unwrap_or(&node.state);
            let estimate = checked(match preview {
                Some(estimate) => Ok(estimate),
                None => heuristic.update(&node.estimate, action, child),
            })?;
            if preview.is_none() && cutoff.cuts(g.clamped_sum(estimate.value))
                || D::CHECK_CYCLES && !self.on_path.insert(child.clone())
            {
                D::UNDO.inspect(|undo| undo(domain, &mut node.state, action));
                continue;
            }

            // Go down to it.
            let kept = copy.map(|copy| std::mem::replace(&mut node.state, copy));
            let (is_finished, automaton) = (untried.is_empty(), *automaton);
            // This tells the compiler that the push needs no call to the allocator.
            assert!(self.ancestors.len() < self.ancestors.capacity());
            self.ancestors.push(Ancestor {
                state: kept,
                g: node.g,
                estimate: node.estimate,
                untried,
                unfinished,
            });
            unfinished = select_unpredictable(is_finished, unfinished, self.ancestors.len() as u32);
            (node.estimate, node.g, node.automaton) = (estimate, g, automaton);
            if domain.is_goal(&node.state)
                || tally.left <= 0
                || self.ancestors.len() == self.ancestors.capacity()
            {
                self.unfinished = unfinished;
                return Ok(Some(node));
            }
            tally.expanded += 1;
            untried = self.transitions(problem, &node);
        }
    }

    /// Where a node's transitions are: in the pruner's table, or else listed now.
    #[inline(always)]
    fn transitions<H: Heuristic<D, Memo = M>>(
        &mut self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        node: &Node<D, M>,
    ) -> Range<u32> {
        let row = match problem.pruner.table() {
            Some(_) if problem.heuristic.is_dead_end(&node.estimate) => 0..0,
            Some(_) => pruner::row_of(node.automaton),
            None => self.list(problem, node),
        };
        row.start as u32..row.end as u32
    }

    /// Asks the domain and the pruner for a node's transitions, and returns where they are.
    #[inline(always)]
    fn list<H: Heuristic<D, Memo = M>>(
        &mut self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        node: &Node<D, M>,
    ) -> Range<usize> {
        let (first, last) = match self.ancestors.last() {
            Some(Ancestor { untried, .. }) => {
                (untried.end as usize, Some(self.listed[untried.start as usize - 1].action.clone()))
            }
            None => (0, self.arrival.clone()),
        };
        self.listed.truncate(first);
        problem.for_each_transition(node, last.as_ref(), |transition| self.listed.push(transition));
        first..self.listed.len()
    }

    /// Turns the node in hand into its parent.
    #[inline(always)]
    fn back_up(
        &mut self,
        domain: &D,
        table: Option<&[Transition<D::Action>]>,
        node: &mut Node<D, M>,
        parent: Ancestor<D, M>,
    ) {
        if D::CHECK_CYCLES {
            self.on_path.remove(&node.state);
        }
        (node.g, node.estimate) = (parent.g, parent.estimate);
        if let Some(undo) = D::UNDO {
            undo(
                domain,
                &mut node.state,
                &table.unwrap_or(&self.listed)[parent.untried.start as usize - 1].action,
            );
        } else if let Some(state) = parent.state {
            node.state = state;
        }
    }

    #[cold]
    fn path(&self, pruner: &impl Pruner<D>) -> Vec<D::Action> {
        let transitions = pruner.table().map_or(&self.listed[..], |table| table.all);
        self.ancestors
            .iter()
            .map(|node| transitions[node.untried.start as usize - 1].action.clone())
            .collect()
    }

    pub fn bytes(&self) -> usize {
        let on_path = self.on_path.capacity() * size_of::<D::State>();
        reserved(&self.ancestors) + reserved(&self.listed) + on_path
    }
}
