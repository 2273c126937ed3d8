//! A* (Hart, Nilsson and Raphael 1968): always expand the node with the lowest `f = g + h`.

use std::marker::PhantomData;
use std::ops::Deref;

use super::closed::Closed;
use super::cost::{self, Arithmetic};
use super::heuristic::checked;
use super::meter::Meter;
use super::open::{Open, Ranked};
use super::trail::{Link, Trail};
use super::{
    Cost, Domain, Error, Estimate, Heuristic, Limits, OpenList, Outcome, Reached, Report,
    ShortestPaths, Solution, Statistics, Stop,
};

/// An A* search. It finds a cheapest path if the heuristic is admissible, consistent or not.
///
/// [`run`](AStar::run) it to the end, or [`step`](AStar::step) through it:
///
/// ```
/// use fbound::search::{AStar, from_fn, graph};
///
/// let line = graph(|&n: &u32| [("+1", n + 1, 1_u32), ("+3", n + 3, 2)], |&n| n == 7);
/// let mut search = AStar::new(&line, from_fn(|&n: &u32| 7_u32.saturating_sub(n) / 2), 0);
/// while let Some(node) = search.step()? {
///     println!("{}: g = {}, h = {}, f = {}", node.state, node.g, node.h, node.f);
/// }
/// assert_eq!(search.run()?.solution().unwrap().cost, 5);
/// # Ok::<(), fbound::search::Error>(())
/// ```
///
/// `R` is how it holds the domain: by reference, unless it is [owning](AStar::owning).
#[must_use]
pub struct AStar<'a, D: Domain, H: Heuristic<D>, R = &'a D> {
    domain: R,
    heuristic: H,
    starts: Vec<D::State>,
    /// How many of them have been estimated.
    opened_starts: usize,
    /// Those that are yet to be taken, the best last. They wait beside the open list, whose nodes
    /// would be bigger if they could lack an action.
    waiting_starts: Vec<Node<D, H::Memo>>,
    open: Open<D::Cost, Waiting<D::State, D::Action, H::Memo>>,
    open_list: Option<OpenList>,
    closed: Closed<D>,
    trail: Trail<D::Action>,
    /// The node that was in hand when a limit stopped the search.
    interrupted: Option<Node<D, H::Memo>>,
    /// The `h`, `g` and path of the node that seems nearest to a goal.
    closest: Option<(D::Cost, D::Cost, Link)>,
    lower_bound: D::Cost,
    max_cost: D::Cost,
    meter: Meter,
    outcome: Option<Outcome<D::Action, D::Cost>>,
    borrow: PhantomData<&'a ()>,
}

/// A node that A* took from its open list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expansion<S, C> {
    /// The node's state.
    pub state: S,
    /// The cost of the path to it.
    pub g: C,
    /// The heuristic's estimate of the rest.
    pub h: C,
    /// What the search ranks it by: for A*, `g + h`.
    pub f: C,
}

/// A node on the open list. Its path joins the trail only if it is expanded. It does not name
/// the domain, so that domains with the same states share one compiled open list.
struct Waiting<S, A, M> {
    state: S,
    parent: Link,
    action: A,
    memo: M,
}

struct Node<D: Domain, M> {
    state: D::State,
    path: Link,
    g: D::Cost,
    estimate: Estimate<D::Cost, M>,
}

impl<D: Domain, M> Node<D, M> {
    fn f(&self) -> D::Cost {
        self.g.clamped_sum(self.estimate.value)
    }
}

type Fallible<T, D, H> = Result<T, Error<<H as Heuristic<D>>::Error>>;

impl<'a, D: Domain, H: Heuristic<D>> AStar<'a, D, H> {
    /// A search from `start`, with no limits.
    pub fn new(domain: &'a D, heuristic: H, start: D::State) -> Self {
        AStar::owning(domain, heuristic, start)
    }
}

/// The algorithm.
impl<D: Domain, H: Heuristic<D>, R: Deref<Target = D>> AStar<'_, D, H, R> {
    /// Searches to the end.
    pub fn run(mut self) -> Fallible<Report<D::Action, D::Cost>, D, H> {
        self.finish()?;
        let statistics = self.meter.statistics(self.bytes());
        Ok(Report { outcome: self.outcome.unwrap_or(Outcome::NoSolution), statistics })
    }

    fn finish(&mut self) -> Fallible<(), D, H> {
        while self.step()?.is_some() {}
        Ok(())
    }

    /// Takes the best node and expands it, unless it is a goal. Returns `None` once the search has
    /// ended, and [`run`](AStar::run) then tells how. After an error it counts as cancelled, for good.
    #[inline]
    pub fn step(&mut self) -> Fallible<Option<Expansion<D::State, D::Cost>>, D, H> {
        if self.outcome.is_some() {
            return Ok(None);
        }
        self.meter.wake();
        if self.opened_starts < self.starts.len() {
            self.open_starts().inspect_err(|_| self.stop(Stop::Cancelled))?;
        }
        let Some(node) = self.interrupted.take().or_else(|| self.take_best()) else {
            return Ok(None);
        };
        let (g, h, f) = (node.g, node.estimate.value, node.f());
        self.lower_bound = cost::max(self.lower_bound, f);
        if f > self.max_cost {
            return Ok(self.interrupt(node, Stop::Cost));
        }
        if self.closest.is_none_or(|(least, ..)| h < least) {
            self.closest = Some((h, g, node.path));
        }

        // Only a goal that is taken from the list is known to be the cheapest.
        if self.domain.is_goal(&node.state) {
            self.outcome = Some(Outcome::Solved(self.trail.solution(node.path, g)));
        } else if let Err(reason) = self.check_limits() {
            return Ok(self.interrupt(node, reason));
        } else {
            self.expand(&node).inspect_err(|_| self.stop(Stop::Cancelled))?;
        }
        Ok(Some(Expansion { state: node.state, g, h, f }))
    }

    fn open_starts(&mut self) -> Fallible<(), D, H> {
        while let Some(state) = self.starts.get(self.opened_starts).cloned() {
            let (g, path) = (D::Cost::NOTHING, Link::start(self.opened_starts));
            self.opened_starts += 1;
            self.closed.prepare(&self.domain, &state);
            if self.closed.improve(&self.domain, &state, g) {
                let estimate = checked(self.heuristic.evaluate(&state))?;
                if !self.heuristic.is_dead_end(&estimate) {
                    self.waiting_starts.push(Node { state, path, g, estimate });
                }
            }
        }
        self.waiting_starts.sort_by_cached_key(|start| start.f().rank());
        self.waiting_starts.reverse();
        Ok(())
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Node<D, H::Memo>> {
        let domain = &*self.domain;
        while let Some(best) =
            self.open.pop(|item, g| !D::FEW_DUPLICATES && self.closed.beats(domain, &item.state, g))
        {
            if self.waiting_starts.last().is_some_and(|start| start.f() < best.f()) {
                self.open.put_back(best);
                break;
            }
            // A state that is reached again more cheaply is expanded again.
            let Ranked { g, h, item: Waiting { state, parent, action, memo } } = best;
            let is_cheapest = match D::FEW_DUPLICATES {
                true => self.closed.improve(domain, &state, g),
                false => !self.closed.beats(domain, &state, g),
            };
            if is_cheapest {
                let path = self.trail.extend(parent, action);
                return Some(Node { state, path, g, estimate: Estimate { value: h, memo } });
            }
        }
        self.waiting_starts.pop()
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<D, H::Memo>) -> Fallible<(), D, H> {
        let domain = &*self.domain;
        let last = self.trail.last_action(node.path);
        let mut generate = |action: D::Action| {
            self.meter.generated += 1;
            let g = cost::extend(node.g, domain.cost(&node.state, &action))?;
            let state = domain.successor(&node.state, &action);
            if D::FEW_DUPLICATES || self.closed.improve(domain, &state, g) {
                let estimate = checked(self.heuristic.update(&node.estimate, &action, &state))?;
                if !self.heuristic.is_dead_end(&estimate) {
                    let item = Waiting { state, parent: node.path, action, memo: estimate.memo };
                    self.open.push(Ranked { g, h: estimate.value, item });
                }
            }
            Ok(())
        };
        let mut result = Ok(());
        domain.actions(&node.state, |action| {
            if result.is_ok() && !last.is_some_and(|last| domain.reverses(last, &action)) {
                result = generate(action);
            }
        });
        self.meter.expanded += 1;
        result
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Stop> {
        if !self.meter.is_due_or_idle() {
            return Ok(());
        }
        if self.trail.is_nearly_full() {
            return Err(Stop::Memory);
        }
        self.closed.maintain();
        self.meter.poll(self.bytes(), self.lower_bound.to_f64())
    }

    #[cold]
    fn interrupt<T>(&mut self, node: Node<D, H::Memo>, reason: Stop) -> Option<T> {
        self.interrupted = Some(node);
        self.stop(reason);
        None
    }

    fn stop(&mut self, reason: Stop) {
        self.outcome = Some(Outcome::Stopped { reason, lower_bound: self.lower_bound });
    }

    fn bytes(&self) -> usize {
        let (waiting, open_bytes) = self.open.size();
        let open_bytes = open_bytes + waiting * self.domain.heap_bytes();
        open_bytes + self.closed.bytes(&self.domain) + self.trail.bytes()
    }
}

/// Setting a search up, and going on with it.
impl<D: Domain, H: Heuristic<D>, R: Deref<Target = D>> AStar<'_, D, H, R> {
    /// As [`new`](AStar::new), with the domain in a `Box`, an `Rc` or an `Arc`, so that the search
    /// can be stored and returned: its type is then `AStar<'static, D, H, Box<D>>`.
    pub fn owning(domain: R, heuristic: H, start: D::State) -> Self {
        AStar {
            domain,
            heuristic,
            starts: vec![start],
            opened_starts: 0,
            waiting_starts: Vec::new(),
            open: Open::new(),
            open_list: None,
            closed: Closed::new(),
            trail: Trail::with_capacity(32),
            interrupted: None,
            closest: None,
            lower_bound: D::Cost::NOTHING,
            max_cost: D::Cost::CEILING,
            meter: Meter::start(Limits::new()),
            outcome: None,
            borrow: PhantomData,
        }
    }

    /// Adds starts before the search begins. It finds the cheapest path from any of them, and
    /// [`Solution::start`] tells which: 0 is the one that the search was made with.
    pub fn more_starts(mut self, starts: impl IntoIterator<Item = D::State>) -> Self {
        self.starts.extend(starts);
        self
    }

    /// Sets the limits. The clock and the counts start anew, and a search that was stopped goes on.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.meter = Meter::start(limits);
        self.go_on();
        self
    }

    /// Stops with [`Stop::Cost`] once it is plain that no solution costs this much or less.
    /// Leave room for the rounding of real costs. A search that was stopped goes on.
    pub fn max_cost(mut self, cost: D::Cost) -> Self {
        self.max_cost = cost.with_rounding_margin();
        self.go_on();
        self
    }

    /// Chooses the kind of open list.
    pub fn open_list(mut self, kind: OpenList) -> Self {
        self.open.change_to(kind);
        AStar { open_list: Some(kind), ..self }
    }

    /// As [`run`](AStar::run), but keeps the search: one that is stopped goes on at the next call.
    ///
    /// The limits count from now, and stand in for the search's own during this call. So
    /// `Limits::new().time(slice)` runs it for a slice of time. The statistics are those of all
    /// calls, without the time between them.
    pub fn run_within(&mut self, limits: Limits) -> Fallible<Report<D::Action, D::Cost>, D, H> {
        self.meter.begin_slice(limits);
        self.go_on();
        let result = self.finish();
        let statistics = self.meter.pause(self.bytes());
        let outcome = self.outcome.clone().unwrap_or(Outcome::NoSolution);
        self.go_on();
        result.map(|()| Report { outcome, statistics })
    }

    fn go_on(&mut self) {
        if self.interrupted.is_some() {
            Outcome::forget_stop(&mut self.outcome);
        }
    }

    /// Begins another search with this one's settings and memory, which saves time on short ones.
    /// The heuristic's type stays the same, so make its closures in one place, or box them.
    pub fn restart(&mut self, domain: R, heuristic: H, start: D::State) {
        (self.domain, self.heuristic, self.opened_starts) = (domain, heuristic, 0);
        self.starts.clear();
        self.starts.push(start);
        self.waiting_starts.clear();
        self.open.clear();
        self.open_list.inspect(|&kind| self.open.change_to(kind));
        self.closed.clear();
        self.trail.clear();
        (self.interrupted, self.closest, self.outcome) = (None, None, None);
        self.lower_bound = D::Cost::NOTHING;
        self.meter.restart();
    }
}

/// What a search has found besides a solution.
impl<D: Domain, H: Heuristic<D>, R: Deref<Target = D>> AStar<'_, D, H, R> {
    /// The work so far.
    pub fn statistics(&self) -> Statistics {
        self.meter.peek(self.bytes())
    }

    /// The path to the first node of least `h` that was taken so far, if any was: a way to set out
    /// on while the search is unfinished, or when there is no solution.
    pub fn best_partial_path(&self) -> Option<Solution<D::Action, D::Cost>> {
        self.closest.map(|(_, g, path)| self.trail.solution(path, g))
    }

    /// The paths to the nodes that were taken, in that order, but for the starts.
    pub(super) fn trail(&self) -> &Trail<D::Action> {
        &self.trail
    }

    /// The starts, and every state that was taken from the open list. With no goal and a heuristic
    /// of zero, a finished search has taken all that can be reached: that is Dijkstra's algorithm.
    pub fn reached(&self) -> Reached<D::State, D::Action, D::Cost> {
        let left_out = self.interrupted.as_ref().map(|node| node.path);
        Reached::new(&*self.domain, &self.starts, self.trail.clone(), left_out)
    }

    /// Searches on past the first solution, until it has all that are as cheap. The heuristic must
    /// be admissible. A limit gives [`Error::Stopped`], and under new limits it can go on.
    pub fn shortest_paths(
        &mut self,
    ) -> Fallible<ShortestPaths<D::State, D::Action, D::Cost>, D, H> {
        self.finish()?;
        let cheapest = match self.outcome.clone() {
            Some(Outcome::Solved(first)) => Some(self.search_past(first)?),
            Some(Outcome::Stopped { reason, .. }) => return Err(Error::Stopped(reason)),
            _ => None,
        };
        Ok(ShortestPaths::new(&*self.domain, &self.reached(), cheapest))
    }

    /// Takes every node whose `f` is within the first solution's cost, as that of any node on a
    /// cheapest path is. Returns the least cost, which rounding may have made a later solution's.
    fn search_past(&mut self, first: Solution<D::Action, D::Cost>) -> Fallible<D::Cost, D, H> {
        let max_cost = std::mem::replace(&mut self.max_cost, first.cost.with_drift_margin());
        let mut cheapest = first;
        while let Some(Outcome::Solved(solution)) =
            self.outcome.take_if(|outcome| matches!(outcome, Outcome::Solved(_)))
        {
            if solution.cost < cheapest.cost {
                cheapest = solution;
            }
            self.finish()?;
        }
        let cost = cheapest.cost;
        self.max_cost = max_cost;
        match self.outcome.replace(Outcome::Solved(cheapest)) {
            Some(Outcome::Stopped { reason, .. }) if reason != Stop::Cost => {
                Err(Error::Stopped(reason))
            }
            _ => Ok(cost),
        }
    }
}
