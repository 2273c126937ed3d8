//! Beam search: breadth-first search that keeps only the most promising nodes at each depth.
//!
//! A child is ranked before it is made, so only those that are kept cost a state.

mod selection;
mod transposition_table;

use std::marker::PhantomData;
use std::ops::Deref;

use super::cost::{self, Arithmetic};
use super::heuristic::checked;
use super::meter::{Meter, reserved};
use super::trail::{Link, Trail};
use super::{
    Cost, Domain, Error, Estimate, Heuristic, Limits, Outcome, Report, Solution, Statistics, Stop,
};
use selection::Selection;
use transposition_table::TranspositionTable;

/// A beam search. At each depth it keeps the `width` nodes of least `f = g + h`, so its work grows
/// only with the width and the length of the solution. That solution need not be a cheapest one,
/// and the heuristic need not be admissible: all that counts is how well it ranks.
///
/// If every node that was kept is a dead end, it starts again at twice the width. It remembers
/// only recent states, so in a big space with cycles and no goal, only a limit ends it. It reports
/// `NoSolution` only after a pass that has left out no state.
///
/// ```
/// use fbound::search::{Beam, from_fn, graph};
///
/// let numbers = graph(|&n: &u32| [("+1", n + 1, 1_u32), ("*2", n * 2, 1)], |&n| n == 100);
/// let gap = from_fn(|&n: &u32| if n > 100 { u32::MAX } else { 100 - n });
/// let cost = |width| Beam::new(&numbers, gap, 1, width).run().unwrap().solution().unwrap().cost;
/// assert_eq!(cost(1), 42); // Doubles up to 64, and counts from there.
/// assert_eq!(cost(50), 8);
/// ```
#[must_use]
pub struct Beam<'a, D: Domain, H: Heuristic<D>, R = &'a D> {
    domain: R,
    heuristic: H,
    start: D::State,
    width: usize,
    level: Vec<Node<D, H::Memo>>,
    /// The level before, whose states' memory the next one takes over.
    spare: Vec<Node<D, H::Memo>>,
    /// The children of the level's first `expanded` nodes.
    children: Vec<Child<D, H::Memo>>,
    expanded: usize,
    selection: Selection<<D::Cost as Arithmetic>::Rank>,
    recent: TranspositionTable<D::State, D::Cost>,
    trusts_hashes: bool,
    /// Whether a node may have been lost, so that running out of nodes proves nothing.
    has_dropped: bool,
    trail: Trail<D::Action>,
    /// The trail's length when it was last rid of the paths that died out.
    live_trail: usize,
    /// The `h`, `g` and path of the node that seems nearest to a goal.
    closest: (D::Cost, D::Cost, Link),
    lower_bound: D::Cost,
    meter: Meter,
    outcome: Option<Outcome<D::Action, D::Cost>>,
    borrow: PhantomData<&'a ()>,
}

struct Node<D: Domain, M> {
    state: D::State,
    estimate: Estimate<D::Cost, M>,
    g: D::Cost,
    path: Link,
    is_duplicate: bool,
}

struct Child<D: Domain, M> {
    parent: u32,
    action: D::Action,
    estimate: Estimate<D::Cost, M>,
    g: D::Cost,
}

/// Nodes are made in groups, so that their reads of [`TranspositionTable`] overlap.
const GROUP: usize = 32;
/// The trail is tidied after about this many levels.
const TRAIL_LEVELS: usize = 12;

impl<'a, D: Domain, H: Heuristic<D>> Beam<'a, D, H> {
    /// A search from `start`, with no limits. A `width` of 0 counts as 1.
    pub fn new(domain: &'a D, heuristic: H, start: D::State, width: usize) -> Self {
        Beam::owning(domain, heuristic, start, width)
    }
}

impl<D: Domain, H: Heuristic<D>, R: Deref<Target = D>> Beam<'_, D, H, R> {
    /// As [`AStar::owning`](super::AStar::owning).
    pub fn owning(domain: R, heuristic: H, start: D::State, width: usize) -> Self {
        let mut beam = Beam {
            domain,
            heuristic,
            start,
            width: 1,
            level: Vec::new(),
            spare: Vec::new(),
            children: Vec::new(),
            expanded: 0,
            selection: Selection::new(),
            recent: TranspositionTable::new(false),
            trusts_hashes: false,
            has_dropped: false,
            trail: Trail::new(),
            live_trail: 0,
            closest: (D::Cost::CEILING, D::Cost::NOTHING, Link::START),
            lower_bound: D::Cost::NOTHING,
            meter: Meter::start(Limits::new()),
            outcome: None,
            borrow: PhantomData,
        };
        beam.set_width(width);
        beam
    }

    /// Sets the limits. A search that they stop gives the start's estimate as its lower bound.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.meter = Meter::start(limits);
        Outcome::forget_stop(&mut self.outcome);
        self
    }

    /// Searches to the end.
    pub fn run(mut self) -> Result<Report<D::Action, D::Cost>, Error<H::Error>> {
        self.meter.wake();
        Ok(Report { outcome: self.finish()?, statistics: self.statistics() })
    }

    /// As [`AStar::run_within`](super::AStar::run_within).
    pub fn run_within(
        &mut self,
        limits: Limits,
    ) -> Result<Report<D::Action, D::Cost>, Error<H::Error>> {
        self.meter.begin_slice(limits);
        Outcome::forget_stop(&mut self.outcome);
        let outcome = self.finish();
        let statistics = self.meter.pause(self.bytes());
        Outcome::forget_stop(&mut self.outcome);
        Ok(Report { outcome: outcome?, statistics })
    }

    /// The work so far.
    pub fn statistics(&self) -> Statistics {
        self.meter.peek(self.bytes())
    }

    /// The path to the first node of least `h` that was kept so far, once the search has begun.
    pub fn best_partial_path(&self) -> Option<Solution<D::Action, D::Cost>> {
        let (h, g, path) = self.closest;
        (h < D::Cost::CEILING).then(|| self.trail.solution(path, g))
    }

    fn finish(&mut self) -> Result<Outcome<D::Action, D::Cost>, Error<H::Error>> {
        loop {
            while self.outcome.is_none() && self.step()? {}
            if let Some(outcome) = &self.outcome {
                return Ok(outcome.clone());
            }
            self.set_width(self.width.saturating_mul(2));
        }
    }

    /// Goes one level deeper. Returns false once the search has ended or the beam has died out.
    pub(crate) fn step(&mut self) -> Result<bool, Error<H::Error>> {
        if self.level.is_empty() {
            self.begin()?;
        }
        if self.outcome.is_none() {
            self.rank_children()?;
        }
        if self.outcome.is_some() {
            return Ok(false);
        }
        let ranks = self.children.iter().map(|c| c.g.clamped_sum(c.estimate.value).rank());
        self.selection.choose(ranks, self.width);
        self.has_dropped |= self.children.len() > self.width;
        self.make_chosen();
        self.children.clear();
        self.expanded = 0;
        self.tidy_trail();
        if self.level.is_empty() && !self.has_dropped {
            self.outcome = Some(Outcome::NoSolution);
        }
        Ok(self.outcome.is_none() && !self.level.is_empty())
    }

    fn begin(&mut self) -> Result<(), Error<H::Error>> {
        let (state, g, path) = (self.start.clone(), D::Cost::NOTHING, Link::START);
        let estimate = checked(self.heuristic.evaluate(&state))?;
        self.lower_bound = estimate.value;
        if estimate.value < self.closest.0 {
            self.closest = (estimate.value, g, path);
        }
        self.recent = TranspositionTable::new(self.trusts_hashes);
        self.has_dropped = self.trusts_hashes;
        self.recent.improve(&state, self.recent.key(&state), g);
        if self.domain.is_goal(&state) {
            self.outcome = Some(Outcome::Solved(Solution::new(Vec::new(), g)));
        } else if self.heuristic.is_dead_end(&estimate) {
            self.outcome = Some(Outcome::NoSolution);
        }
        self.level.push(Node { state, estimate, g, path, is_duplicate: false });
        Ok(())
    }

    fn rank_children(&mut self) -> Result<(), Error<H::Error>> {
        for parent in self.expanded..self.level.len() {
            self.expanded = parent;
            if let Err(reason) = self.check_limits() {
                self.outcome = Some(Outcome::Stopped { reason, lower_bound: self.lower_bound });
                break;
            }
            let (domain, heuristic, children) =
                (&*self.domain, &self.heuristic, &mut self.children);
            let node = &self.level[parent];
            if node.is_duplicate {
                continue;
            }
            let (last, before) = (self.trail.last_action(node.path), children.len());
            let mut failure = None;
            domain.actions(&node.state, |action| {
                if !last.is_some_and(|last| domain.reverses(last, &action)) {
                    match node.child(domain, heuristic, parent, action) {
                        Ok(child) if heuristic.is_dead_end(&child.estimate) => {}
                        Ok(child) => children.push(child),
                        Err(error) => failure = Some(error),
                    }
                }
            });
            failure.map_or(Ok(()), Err).inspect_err(|_| children.truncate(before))?;
            self.meter.expanded += 1;
            self.meter.generated += (children.len() - before) as u64;
        }
        Ok(())
    }

    /// Replaces the level with the chosen children.
    fn make_chosen(&mut self) {
        let Beam { domain, children, recent, trail, level, spare: made, .. } = self;
        let chosen = self.selection.chosen();
        let mut goal: Option<(D::Cost, Link)> = None;
        made.truncate(chosen.len());
        made.reserve_exact(chosen.len() - made.len());
        recent.fit(chosen.len());
        let mut keys = [0; GROUP];
        for first in (0..chosen.len()).step_by(GROUP) {
            let group = first..chosen.len().min(first + GROUP);
            for place in group.clone() {
                let child = &children[chosen[place] as usize];
                let parent = &mut level[child.parent as usize];
                let has_sibling = |&next: &u32| children[next as usize].parent == child.parent;
                match made.get_mut(place) {
                    None => made.push(Node { state: parent.state.clone(), ..*parent }),
                    // The last child of a big state takes it over.
                    Some(node)
                        if domain.heap_bytes() > 0
                            && !chosen.get(place + 1).is_some_and(has_sibling) =>
                    {
                        std::mem::swap(&mut node.state, &mut parent.state)
                    }
                    Some(node) => node.state.clone_from(&parent.state),
                }
                let node = &mut made[place];
                domain.apply(&mut node.state, &child.action);
                (node.estimate, node.g) = (child.estimate, child.g);
                node.path = trail.extend(parent.path, child.action.clone());
                keys[place % GROUP] = recent.key(&node.state);
            }
            for (node, key) in made[group].iter_mut().zip(keys) {
                node.is_duplicate = !recent.improve(&node.state, key, node.g);
                if node.estimate.value < self.closest.0 {
                    self.closest = (node.estimate.value, node.g, node.path);
                }
                if domain.is_goal(&node.state) && goal.is_none_or(|(cost, _)| node.g < cost) {
                    goal = Some((node.g, node.path));
                }
            }
        }
        std::mem::swap(level, made);
        self.outcome = goal.map(|(cost, path)| Outcome::Solved(trail.solution(path, cost)));
    }

    fn tidy_trail(&mut self) {
        if self.trail.len() > 2 * self.live_trail + TRAIL_LEVELS * self.level.len().max(256) {
            let paths = self.level.iter_mut().map(|node| &mut node.path);
            self.trail.retain(paths.chain([&mut self.closest.2]));
            self.live_trail = self.trail.len();
        }
    }

    #[inline]
    fn check_limits(&mut self) -> Result<(), Stop> {
        if !self.meter.is_due_or_idle() {
            return Ok(());
        }
        if self.trail.is_nearly_full() || self.children.len() > u32::MAX as usize / 2 {
            return Err(Stop::Memory);
        }
        self.meter.poll(self.bytes(), self.lower_bound.to_f64())
    }

    fn bytes(&self) -> usize {
        let lists = reserved(&self.level) + reserved(&self.spare) + reserved(&self.children);
        let states = (self.level.len() + self.spare.len()) * self.domain.heap_bytes();
        let recent = self.recent.bytes(self.domain.heap_bytes());
        lists + states + self.selection.bytes() + recent + self.trail.bytes()
    }
}

/// For a caller that steers the search between steps.
impl<D: Domain, H: Heuristic<D>, R: Deref<Target = D>> Beam<'_, D, H, R> {
    /// For states with a good hash, of a `usize`: takes equal hashes for equal states, which is faster.
    /// The search then never ends with `NoSolution`.
    pub(crate) fn trusting_hashes(self) -> Self {
        Beam { trusts_hashes: true, ..self }
    }

    pub(crate) fn set_width(&mut self, width: usize) {
        self.width = width.clamp(1, 1 << 27);
    }

    /// The most memory that one more node of width takes, if nodes have up to four children.
    pub(crate) fn bytes_per_node(&self) -> usize {
        let nodes = 2 * (size_of::<Node<D, H::Memo>>() + self.domain.heap_bytes());
        let children = 6 * (size_of::<Child<D, H::Memo>>() + 2 * size_of::<D::Cost>());
        let trail = 4 * TRAIL_LEVELS * size_of::<(Link, D::Action)>();
        nodes + children + trail + TranspositionTable::<D::State, D::Cost>::BYTES_PER_NODE
    }

    pub(crate) fn outcome(&self) -> Option<&Outcome<D::Action, D::Cost>> {
        self.outcome.as_ref()
    }

    pub(crate) fn least_estimate(&self) -> D::Cost {
        self.closest.0
    }
}

impl<D: Domain, M: Copy> Node<D, M> {
    #[inline(always)]
    fn child<H: Heuristic<D, Memo = M>>(
        &self,
        domain: &D,
        heuristic: &H,
        parent: usize,
        action: D::Action,
    ) -> Result<Child<D, M>, Error<H::Error>> {
        let g = cost::extend(self.g, domain.cost(&self.state, &action))?;
        let estimate = match heuristic.preview(&self.estimate, &action, &self.state) {
            Some(estimate) => Ok(estimate),
            None => {
                heuristic.update(&self.estimate, &action, &domain.successor(&self.state, &action))
            }
        };
        Ok(Child { parent: parent as u32, action, estimate: checked(estimate)?, g })
    }
}
