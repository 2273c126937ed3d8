//! Searches a unit a few dozen nodes at a time, so that their cache misses overlap.
//!
//! The nodes in hand are the top of a depth-first stack. Their surviving children are the next
//! batch, topped up from the stack or spilled onto it.

use super::batch::{Batch, Child, Linked, MAX_CHILDREN};
use super::unit::{Cutoff, Halt, Problem, Unit};
use crate::search::meter::{Meter, reserved};
use crate::search::trail::{Link, Trail};
use crate::search::{Domain, Heuristic, Pruner, Solution, cost, cpu, pruner};

const BATCH: usize = 40;
/// The trail is swept of finished paths when it has grown by this much.
const SWEEP_INTERVAL: usize = 1 << 15;

pub(super) struct Batched<D: Domain, M> {
    parents: Vec<Linked<D, M>>,
    children: Vec<Child<D>>,
    survivors: Vec<Linked<D, M>>,
    stack: Vec<Linked<D, M>>,
    trail: Trail<D::Action>,
    /// Where the unit's root stands in the trail, if it has a last action to put there.
    skipped: usize,
    next_sweep: usize,
}

type Next<D, E> = Result<Option<Solution<<D as Domain>::Action, <D as Domain>::Cost>>, Halt<E>>;

impl<D: Domain, M: Copy> Batched<D, M> {
    pub fn new() -> Self {
        Batched {
            parents: Vec::new(),
            children: Vec::new(),
            survivors: Vec::new(),
            stack: Vec::new(),
            trail: Trail::new(),
            skipped: 0,
            next_sweep: SWEEP_INTERVAL,
        }
    }

    pub fn begin(&mut self, Unit { prefix, node, .. }: &Unit<D, M>) {
        self.parents.clear();
        self.stack.clear();
        self.trail.clear();
        let path =
            prefix.last().map_or(Link::START, |last| self.trail.extend(Link::START, last.clone()));
        self.skipped = self.trail.len();
        self.parents.push(Linked { node: node.clone(), path });
    }

    /// Goes on to the unit's next solution within the bound.
    pub fn next<H: Heuristic<D, Memo = M>>(
        &mut self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        cutoff: &mut Cutoff<D::Cost>,
        meter: &mut Meter,
        proven: f64,
    ) -> Next<D, H::Error> {
        cpu::with_best_instructions(
            #[inline(always)]
            || loop {
                self.refill();
                if self.parents.is_empty() {
                    return Ok(None);
                }
                if let Some(solution) = self.take_goal(problem.domain) {
                    return Ok(Some(solution));
                }
                if meter.is_due() {
                    let states = self.stack.len() * problem.domain.heap_bytes();
                    meter.poll(self.bytes() + states, proven)?;
                }
                self.expand(problem, cutoff)?;
                meter.expanded += self.parents.len() as u64;
                meter.generated += self.children.len() as u64;
                std::mem::swap(&mut self.parents, &mut self.survivors);
            },
        )
    }

    /// Brings the nodes in hand to the size of a batch.
    #[inline(always)]
    fn refill(&mut self) {
        match self.parents.len().checked_sub(BATCH) {
            Some(_) => self.stack.extend(self.parents.drain(BATCH..)),
            None => {
                let kept = self.stack.len().saturating_sub(BATCH - self.parents.len());
                self.parents.extend(self.stack.drain(kept..));
            }
        }
        if self.trail.len() > self.next_sweep {
            let waiting = self.stack.iter_mut().chain(&mut self.parents);
            self.trail.retain(waiting.map(|linked| &mut linked.path));
            self.next_sweep = 2 * self.trail.len() + SWEEP_INTERVAL;
        }
    }

    #[inline(always)]
    fn take_goal(&mut self, domain: &D) -> Option<Solution<D::Action, D::Cost>> {
        let goal = self.parents.iter().position(|parent| domain.is_goal(&parent.node.state))?;
        let Linked { node, path } = self.parents.swap_remove(goal);
        Some(Solution { actions: self.trail.actions(path).split_off(self.skipped), cost: node.g })
    }

    /// Fills `survivors` with the parents' children that are within the bound.
    #[inline(always)]
    fn expand<H: Heuristic<D, Memo = M>>(
        &mut self,
        Problem { domain, heuristic, pruner }: &Problem<'_, D, H, impl Pruner<D>>,
        cutoff: &mut Cutoff<D::Cost>,
    ) -> Result<(), Halt<H::Error>> {
        let Batched { parents, children, survivors, trail, .. } = self;
        children.clear();
        survivors.clear();
        for (parent, Linked { node, path }) in (0..).zip(parents.iter()) {
            let child = |transition| Child { transition, parent, g: node.g };
            let row = pruner::row_of(node.automaton);
            let whole_row = pruner
                .table()
                .and_then(|table| table.get(row.start..)?.first_chunk::<{ pruner::ROW }>());
            if let Some(whole_row) = whole_row.filter(|_| row.len() <= pruner::ROW) {
                // Copying a whole row and dropping the excess takes no unpredictable branch.
                let len = children.len();
                children.extend(whole_row.iter().cloned().map(child));
                children.truncate(len + row.len());
            } else {
                let place = (&node.state, node.automaton, trail.last_action(*path));
                pruner::for_each_allowed((*domain, *pruner), place, |next| {
                    children.push(child(next))
                });
            }
        }
        for child in children.iter_mut() {
            let parent = &parents[child.parent as usize].node;
            child.g = cost::extend(child.g, domain.cost(&parent.state, &child.transition.action))?;
        }
        for children in children.chunks(MAX_CHILDREN) {
            let mut batch = Batch {
                domain: *domain,
                table: pruner.table(),
                parents,
                children,
                survivors,
                trail,
                cutoff: *cutoff,
            };
            heuristic.sieve(&mut batch)?;
            *cutoff = batch.cutoff;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let nodes = reserved(&self.parents) + reserved(&self.survivors) + reserved(&self.stack);
        nodes + reserved(&self.children) + self.trail.bytes()
    }
}
