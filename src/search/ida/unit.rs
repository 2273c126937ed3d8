//! IDA*'s unit of work: the subtree below one path from the start.

use crate::search::cost::{self, Arithmetic};
use crate::search::heuristic::checked;
use crate::search::meter::Meter;
use crate::search::pruner::{self, Transition};
use crate::search::{Domain, Error, Estimate, Heuristic, Pruner, Stop};

/// What every thread of a search shares, and none changes.
pub(super) struct Problem<'a, D, H, P> {
    pub domain: &'a D,
    pub heuristic: H,
    pub pruner: &'a P,
}

/// Why a unit was left unfinished.
pub(super) enum Halt<E> {
    Stopped(Stop),
    Failed(Error<E>),
}

impl<E> From<Stop> for Halt<E> {
    fn from(reason: Stop) -> Halt<E> {
        Halt::Stopped(reason)
    }
}

impl<E> From<Error<E>> for Halt<E> {
    fn from(error: Error<E>) -> Halt<E> {
        Halt::Failed(error)
    }
}

/// The bound on `f`, and the least `f` that it has cut off.
#[derive(Clone, Copy)]
pub(super) struct Cutoff<C> {
    pub bound: C,
    /// A sieve may let a node go on up to this `f`, if its `h` is at most `near`.
    pub far: C,
    pub near: C,
    least: C,
    any: bool,
}

impl<C: cost::Cost> Cutoff<C> {
    pub fn new(bound: C) -> Cutoff<C> {
        Cutoff { bound, far: bound, near: C::NOTHING, least: C::CEILING, any: false }
    }

    /// Takes on another's bounds, and keeps its own record.
    pub fn tighten(&mut self, to: Cutoff<C>) {
        *self = Cutoff { least: self.least, any: self.any, ..to };
    }

    /// Whether a node with this `f` is cut off.
    #[inline(always)]
    pub fn cuts(&mut self, f: C) -> bool {
        if f > self.bound {
            self.least = cost::min(self.least, f);
            self.any = true;
        }
        f > self.bound
    }

    pub fn least_cut(&self) -> Option<C> {
        self.any.then_some(self.least)
    }
}

pub(super) struct Node<D: Domain, M> {
    pub state: D::State,
    pub estimate: Estimate<D::Cost, M>,
    pub g: D::Cost,
    pub automaton: u32,
}

impl<D: Domain, M: Copy> Clone for Node<D, M> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Node { state: self.state.clone(), ..*self }
    }
}

pub(super) struct Unit<D: Domain, M> {
    pub prefix: Vec<D::Action>,
    /// The states that the prefix passes before its last, if the domain wants cycles checked.
    pub passed: Vec<D::State>,
    /// Where the prefix leads.
    pub node: Node<D, M>,
}

impl<D: Domain, M: Copy> Unit<D, M> {
    /// The whole tree.
    pub fn root<H: Heuristic<D, Memo = M>>(
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        state: D::State,
        known: Option<Estimate<D::Cost, M>>,
    ) -> Result<Self, Error<H::Error>> {
        let estimate = checked(known.map_or_else(|| problem.heuristic.evaluate(&state), Ok))?;
        let automaton = problem.pruner.start(&state);
        let node = Node { state, estimate, g: D::Cost::NOTHING, automaton };
        Ok(Unit { prefix: Vec::new(), passed: Vec::new(), node })
    }

    /// Units that together hold all of this one that is within the bound: `wanted` or a few more,
    /// if the tree is that wide. A goal is not split, so that whoever searches it finds it.
    pub fn split<H: Heuristic<D, Memo = M>>(
        self,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        wanted: usize,
        cutoff: &mut Cutoff<D::Cost>,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Error<H::Error>> {
        const MAX_DEPTH: usize = 64;
        let Problem { domain, heuristic, pruner } = problem;
        let mut units = std::collections::VecDeque::from([self]);
        let mut unsplit = Vec::new();
        let mut transitions = Vec::new();
        while units.len() + unsplit.len() < wanted
            && let Some(unit) = units.pop_front()
        {
            let Unit { prefix, passed, node } = &unit;
            if domain.is_goal(&node.state) || prefix.len() >= MAX_DEPTH {
                unsplit.push(unit);
                continue;
            }
            meter.expanded += 1;
            let place = (&node.state, node.automaton, prefix.last());
            pruner::for_each_allowed((*domain, *pruner), place, |next| transitions.push(next));
            for Transition { action, automaton } in transitions.drain(..) {
                meter.generated += 1;
                let g = cost::extend(node.g, domain.cost(&node.state, &action))?;
                let state = domain.successor(&node.state, &action);
                let estimate = checked(heuristic.update(&node.estimate, &action, &state))?;
                let passed = passed.iter().chain(D::CHECK_CYCLES.then_some(&node.state));
                if !passed.clone().any(|earlier| *earlier == state)
                    && !cutoff.cuts(g.clamped_sum(estimate.value))
                {
                    let prefix = prefix.iter().cloned().chain([action]).collect();
                    let node = Node { state, estimate, g, automaton };
                    units.push_back(Unit { prefix, passed: passed.cloned().collect(), node });
                }
            }
        }
        unsplit.extend(units);
        Ok(unsplit)
    }
}
