//! IDA*'s unit of work: the subtree below one path from the start.

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::search::cost::{self, Arithmetic};
use crate::search::heuristic::checked;
use crate::search::meter::Meter;
use crate::search::pruner::Transition;
use crate::search::{Cost, Domain, Error, Estimate, Heuristic, Pruner, Stop};

/// What every thread of a search shares, and none changes.
pub(super) struct Problem<'a, D, H, P> {
    pub domain: &'a D,
    pub heuristic: &'a H,
    pub pruner: &'a P,
}

/// The same as a search keeps it, with `R` pointing to the domain and `Q` to the pruner.
pub(super) struct Held<R, H, Q> {
    pub domain: R,
    pub heuristic: H,
    pub pruner: Q,
}

impl<D, H, P, R: Deref<Target = D>, Q: Deref<Target = P>> Held<R, H, Q> {
    #[inline(always)]
    pub fn problem(&self) -> Problem<'_, D, H, P> {
        Problem { domain: &self.domain, heuristic: &self.heuristic, pruner: &self.pruner }
    }
}

impl<D: Domain, H: Heuristic<D>, P: Pruner<D>> Problem<'_, D, H, P> {
    /// Calls `visit` with each transition out of a node that `last` led to.
    #[inline(always)]
    pub fn for_each_transition(
        &self,
        node: &Node<D, H::Memo>,
        last: Option<&D::Action>,
        mut visit: impl FnMut(Transition<D::Action>),
    ) {
        let Problem { domain, heuristic, pruner } = *self;
        match pruner.table() {
            _ if heuristic.is_dead_end(&node.estimate) => {}
            Some(table) => table.row(node.automaton).iter().cloned().for_each(visit),
            None => domain.actions(&node.state, |action| {
                if !last.is_some_and(|last| domain.reverses(last, &action))
                    && let Some(automaton) = pruner.step(node.automaton, &action)
                {
                    visit(Transition { action, automaton });
                }
            }),
        }
    }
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
    /// A sieve may let a node go on up to this `f`, if its `g` is within `near` of it.
    pub far: C,
    pub near: C,
    least: C,
    any: bool,
}

impl<C: Cost> Cutoff<C> {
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

impl<D: Domain, M: Copy> Clone for Unit<D, M> {
    fn clone(&self) -> Self {
        Unit { prefix: self.prefix.clone(), passed: self.passed.clone(), node: self.node.clone() }
    }
}

impl<D: Domain, M: Copy> Unit<D, M> {
    /// The whole tree. `known` is the estimate of an earlier root, whose start was vetted then.
    pub fn root<H: Heuristic<D, Memo = M>>(
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        state: D::State,
        known: Option<Estimate<D::Cost, M>>,
    ) -> Result<Self, Error<H::Error>> {
        let estimate = checked(known.map_or_else(|| problem.heuristic.evaluate(&state), Ok))?;
        if known.is_none() {
            problem.pruner.vet_start(problem.domain, &state).map_err(Error::Unprunable)?;
        }
        let automaton = problem.pruner.start(&state);
        let node = Node { state, estimate, g: D::Cost::NOTHING, automaton };
        Ok(Unit { prefix: Vec::new(), passed: Vec::new(), node })
    }

    pub fn f(&self) -> D::Cost {
        self.node.g.clamped_sum(self.node.estimate.value)
    }

    /// The unit one action further down.
    pub fn child<H: Heuristic<D, Memo = M>>(
        &self,
        Problem { domain, heuristic, .. }: &Problem<'_, D, H, impl Pruner<D>>,
        Transition { action, automaton }: Transition<D::Action>,
    ) -> Result<Self, Error<H::Error>> {
        let parent = &self.node;
        let g = cost::extend(parent.g, domain.cost(&parent.state, &action))?;
        let state = domain.successor(&parent.state, &action);
        let estimate = checked(heuristic.update(&parent.estimate, &action, &state))?;
        let passed = self.passed.iter().chain(D::CHECK_CYCLES.then_some(&parent.state));
        Ok(Unit {
            prefix: self.prefix.iter().cloned().chain([action]).collect(),
            passed: passed.cloned().collect(),
            node: Node { state, estimate, g, automaton },
        })
    }

    pub fn closes_a_cycle(&self) -> bool {
        self.passed.contains(&self.node.state)
    }

    /// Units that together hold all of `roots` that is within the bound, by rising `f`: `wanted`
    /// or a few more, if the tree is that wide.
    ///
    /// A subtree's size depends mostly on how far its `f` is below the bound, so the lowest `f` is
    /// split first. A goal is not split, so that whoever searches it finds it.
    pub fn split<H: Heuristic<D, Memo = M>>(
        roots: Vec<Self>,
        problem: &Problem<'_, D, H, impl Pruner<D>>,
        wanted: usize,
        cutoff: &mut Cutoff<D::Cost>,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Error<H::Error>> {
        /// Keeps the split out of a tree that is deep and narrow.
        const MAX_DESCENT: usize = 64;
        let deepest = roots.iter().map(|root| root.prefix.len() + MAX_DESCENT).max();
        let mut arrivals = 0_u64;
        let mut keyed = |unit: Self| {
            arrivals += 1;
            ((unit.f().rank(), arrivals), unit)
        };
        let mut units: BTreeMap<_, _> =
            roots.into_iter().filter(|root| !cutoff.cuts(root.f())).map(&mut keyed).collect();
        let (mut unsplit, mut transitions) = (Vec::new(), Vec::new());
        while units.len() + unsplit.len() < wanted
            && let Some((key, unit)) = units.pop_first()
        {
            let Unit { prefix, node, .. } = &unit;
            if problem.domain.is_goal(&node.state) || Some(prefix.len()) >= deepest {
                unsplit.push((key, unit));
                continue;
            }
            meter.expanded += 1;
            problem.for_each_transition(node, prefix.last(), |next| transitions.push(next));
            for transition in transitions.drain(..) {
                meter.generated += 1;
                let child = unit.child(problem, transition)?;
                if !child.closes_a_cycle() && !cutoff.cuts(child.f()) {
                    units.extend([keyed(child)]);
                }
            }
        }
        units.extend(unsplit);
        Ok(units.into_values().collect())
    }
}
