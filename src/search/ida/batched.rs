//! Searches a unit many nodes at a time, so that their cache misses overlap.
//!
//! The nodes in hand are the top of a depth-first stack. Their surviving children are the next
//! batch, topped up from the stack or spilled onto it.

use std::ops::RangeInclusive;

use super::batch::{Batch, Child, Linked, MAX_CHILDREN};
use super::closest::Closest;
use super::unit::{Cutoff, Halt, Problem, Unit};
use crate::search::meter::{Meter, reserved};
use crate::search::pruner::{LEAST_WIDTH, Transition, Transitions};
use crate::search::trail::{Link, Trail};
use crate::search::{Cost, Domain, Heuristic, Pruner, Solution, cost, cpu, pruner};

/// The nodes in a batch. A wide one waits less for memory, but runs further past the solution, so
/// batches widen with the square root of the work.
const WIDTHS: RangeInclusive<usize> = 32..=160;
/// The trail is swept of finished paths when it has grown by this much.
const SWEEP_INTERVAL: usize = 1 << 15;

pub(super) struct Batched<D: Domain, M> {
    /// The first `in_hand` are the batch. The rest, like the `spare` ones, are there to be written over.
    parents: Vec<Linked<D, M>>,
    in_hand: usize,
    spare: Vec<Linked<D, M>>,
    stack: Vec<Linked<D, M>>,
    trail: Trail<D::Action>,
    /// Where the unit's root stands in the trail, if it has a last action to put there.
    skipped: usize,
    next_sweep: usize,
    /// In all units so far.
    expanded: usize,
    pub closest: Closest<D>,
}

type Next<D, E> = Result<Option<Solution<<D as Domain>::Action, <D as Domain>::Cost>>, Halt<E>>;

impl<D: Domain, M: Copy> Batched<D, M> {
    pub fn new() -> Self {
        Batched {
            parents: Vec::new(),
            in_hand: 0,
            spare: Vec::new(),
            stack: Vec::new(),
            trail: Trail::new(),
            skipped: 0,
            next_sweep: SWEEP_INTERVAL,
            expanded: 0,
            closest: Closest::UNWANTED,
        }
    }

    pub fn begin(&mut self, Unit { prefix, node, .. }: &Unit<D, M>) {
        self.in_hand = 0;
        self.stack.clear();
        self.trail.clear();
        let path =
            prefix.last().map_or(Link::START, |last| self.trail.extend(Link::START, last.clone()));
        self.skipped = self.trail.len();
        self.stack.push(Linked { node: node.clone(), path });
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
                if self.in_hand == 0 {
                    return Ok(None);
                }
                if self.closest.h > D::Cost::NOTHING {
                    self.note_closest();
                }
                if let Some(solution) = self.take_goal(problem.domain) {
                    return Ok(Some(solution));
                }
                if meter.is_due() {
                    let states = self.stack.len() * problem.domain.heap_bytes();
                    meter.poll(self.bytes() + states, proven)?;
                }
                meter.expanded += self.in_hand as u64;
                self.expanded = self.expanded.saturating_add(self.in_hand);
                meter.generated += self.expand(problem, cutoff)? as u64;
            },
        )
    }

    /// Brings the nodes in hand to the size of a batch.
    #[inline(always)]
    fn refill(&mut self) {
        let width = self.expanded.isqrt().clamp(*WIDTHS.start(), *WIDTHS.end());
        if self.in_hand > width {
            self.stack.extend_from_slice(&self.parents[width..self.in_hand]);
            self.in_hand = width;
        } else if let Some(top) = self.stack.last() {
            lengthen(&mut self.parents, width, top);
            let taken = self.stack.drain(self.stack.len().saturating_sub(width - self.in_hand)..);
            let places = &mut self.parents[self.in_hand..];
            self.in_hand += taken.len();
            places.iter_mut().zip(taken).for_each(|(place, node)| *place = node);
        }
        if self.trail.len() > self.next_sweep {
            let waiting = self.stack.iter_mut().chain(&mut self.parents[..self.in_hand]);
            self.trail.retain(waiting.map(|linked| &mut linked.path));
            self.next_sweep = 2 * self.trail.len() + SWEEP_INTERVAL;
        }
    }

    #[inline(always)]
    fn take_goal(&mut self, domain: &D) -> Option<Solution<D::Action, D::Cost>> {
        let in_hand = &mut self.parents[..self.in_hand];
        let goal = in_hand.iter().position(|parent| domain.is_goal(&parent.node.state))?;
        self.in_hand -= 1;
        in_hand.swap(goal, self.in_hand);
        Some(self.path_to(&self.parents[self.in_hand]))
    }

    #[inline(never)]
    fn note_closest(&mut self) {
        for linked in &self.parents[..self.in_hand] {
            let h = linked.node.estimate.value;
            if h < self.closest.h {
                self.closest = Closest { h, path: Some(self.path_to(linked)) };
            }
        }
    }

    /// From the unit's root.
    fn path_to(&self, Linked { node, path }: &Linked<D, M>) -> Solution<D::Action, D::Cost> {
        let mut solution = self.trail.solution(*path, node.g);
        solution.actions.drain(..self.skipped);
        solution
    }

    /// Replaces the batch with its children that are within the bound, and counts all its children.
    #[inline(always)]
    fn expand<H: Heuristic<D, Memo = M>>(
        &mut self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        cutoff: &mut Cutoff<D::Cost>,
    ) -> Result<usize, Halt<H::Error>> {
        let Batched { parents, spare, trail, .. } = self;
        let Problem { domain, heuristic, pruner } = *problem;
        let mut children = children_of(&parents[..self.in_hand], problem, trail);
        for Child { parent, transition, g } in &mut children {
            *g = cost::extend(*g, domain.cost(&parent.node.state, &transition.action))?;
        }
        // Each survivor adds one step to the trail, so the trail's growth is their number.
        let (count, first_step) = (children.len(), trail.len());
        lengthen(spare, count, &parents[0]);
        for children in children.chunks(MAX_CHILDREN) {
            let (table, before) = (pruner.table().map(|table| table.all), trail.len());
            let (places, filler) =
                (&mut spare[before - first_step..], &children[0].transition.action);
            let steps = trail.room(children.len(), filler);
            let mut batch = Batch::new(domain, table, children, places, steps, *cutoff);
            heuristic.sieve(&mut batch)?;
            let (mut steps, mut after) = (batch.steps.len, batch.cutoff);
            if steps - before + batch.reported < children.len() {
                trail.truncate(before);
                let room = trail.room(children.len(), filler);
                let mut batch = Batch::new(domain, table, children, places, room, *cutoff);
                batch.sieve_plainly(heuristic)?;
                (steps, after) = (batch.steps.len, batch.cutoff);
            }
            *cutoff = after;
            trail.truncate(steps);
        }
        drop(children);
        self.in_hand = trail.len() - first_step;
        std::mem::swap(parents, spare);
        Ok(count)
    }

    pub fn bytes(&self) -> usize {
        let nodes = reserved(&self.parents) + reserved(&self.spare) + reserved(&self.stack);
        nodes + self.trail.bytes()
    }
}

/// Each child still has its parent's `g`.
#[inline(always)]
fn children_of<'a, D: Domain, H: Heuristic<D>>(
    mut parents: &'a [Linked<D, H::Memo>],
    problem: &Problem<'_, D, H, impl Pruner<D>>,
    trail: &Trail<D::Action>,
) -> Vec<Child<'a, D, H::Memo>> {
    let table = problem.pruner.table();
    let mut children =
        Vec::with_capacity(parents.len() * table.map_or(LEAST_WIDTH, |table| table.width));
    if let Some(Transitions { all, width }) = table {
        // The narrowest rows get a loop of their own, in which the width is a constant.
        parents = match width {
            LEAST_WIDTH => copy_rows(parents, problem.heuristic, all, LEAST_WIDTH, &mut children),
            _ => copy_rows(parents, problem.heuristic, all, width, &mut children),
        };
    }
    // Once a parent has a wider row, or none, the rest go one child at a time.
    for parent @ Linked { node, path } in parents {
        problem.for_each_transition(node, trail.last_action(*path), |transition| {
            children.push(Child { transition, parent, g: node.g })
        });
    }
    children
}

/// Copies `width` transitions for each parent and drops those that are not its own, which takes no
/// unpredictable branch. Returns the parents that it did not get to.
#[inline(always)]
fn copy_rows<'a, D: Domain, H: Heuristic<D>>(
    mut parents: &'a [Linked<D, H::Memo>],
    heuristic: &H,
    table: &[Transition<D::Action>],
    width: usize,
    children: &mut Vec<Child<'a, D, H::Memo>>,
) -> &'a [Linked<D, H::Memo>] {
    // There is always room, but asking lets the compiler leave growing the list out of the loop.
    while let [parent, others @ ..] = parents
        && let row = pruner::row_of(parent.node.automaton)
        && let Some(whole_row) = table.get(row.start..row.start + width)
        && row.len() <= width
        && children.capacity() - children.len() >= width
    {
        let (len, g) = (children.len(), parent.node.g);
        children.extend(whole_row.iter().cloned().map(|transition| Child {
            transition,
            parent,
            g,
        }));
        let count = if heuristic.is_dead_end(&parent.node.estimate) { 0 } else { row.len() };
        children.truncate(len + count);
        parents = others;
    }
    parents
}

#[inline(always)]
fn lengthen<T: Clone>(nodes: &mut Vec<T>, len: usize, filler: &T) {
    if nodes.len() < len {
        nodes.resize(len, filler.clone());
    }
}
