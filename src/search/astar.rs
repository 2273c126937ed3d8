//! A* (Hart, Nilsson and Raphael 1968): always expand the node with the lowest `f = g + h`.

use super::closed::Closed;
use super::cost::{self, Arithmetic};
use super::heuristic::checked;
use super::meter::Meter;
use super::open::{Open, Ranked};
use super::trail::{Link, Trail};
use super::{
    Domain, Error, Estimate, Heuristic, Limits, OpenList, Outcome, Report, Solution, Stop,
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
#[must_use]
pub struct AStar<'a, D: Domain, H: Heuristic<D>> {
    domain: &'a D,
    heuristic: H,
    start: Option<D::State>,
    open: Open<D::Cost, Waiting<D, H::Memo>>,
    closed: Closed<D>,
    trail: Trail<D::Action>,
    lower_bound: D::Cost,
    meter: Meter,
    outcome: Option<Outcome<D::Action, D::Cost>>,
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
    /// `g + h`.
    pub f: C,
}

/// A node on the open list. Its path joins the trail only if it is expanded.
struct Waiting<D: Domain, M> {
    state: D::State,
    parent: Link,
    action: D::Action,
    memo: M,
}

struct Node<D: Domain, M> {
    state: D::State,
    path: Link,
    g: D::Cost,
    estimate: Estimate<D::Cost, M>,
}

type Fallible<T, D, H> = Result<T, Error<<H as Heuristic<D>>::Error>>;

impl<'a, D: Domain, H: Heuristic<D>> AStar<'a, D, H> {
    /// A search from `start`, with no limits.
    pub fn new(domain: &'a D, heuristic: H, start: D::State) -> Self {
        AStar {
            domain,
            heuristic,
            start: Some(start),
            open: Open::new(OpenList::default()),
            closed: Closed::new(),
            trail: Trail::new(),
            lower_bound: D::Cost::NOTHING,
            meter: Meter::start(Limits::new()),
            outcome: None,
        }
    }

    /// Sets the limits. The clock and the counts start anew.
    pub fn limits(self, limits: Limits) -> Self {
        AStar { meter: Meter::start(limits), ..self }
    }

    /// Chooses the kind of open list.
    pub fn open_list(mut self, kind: OpenList) -> Self {
        let mut open = Open::new(kind);
        while let Some(node) = self.open.pop(|_, _| false) {
            open.push(node);
        }
        AStar { open, ..self }
    }

    /// Searches to the end.
    pub fn run(mut self) -> Fallible<Report<D::Action, D::Cost>, D, H> {
        while self.step()?.is_some() {}
        let statistics = self.meter.statistics(self.bytes());
        Ok(Report { outcome: self.outcome.unwrap_or(Outcome::NoSolution), statistics })
    }

    /// Takes the best node and expands it, unless it is a goal. Returns `None` once the search has
    /// ended, and [`run`](AStar::run) then tells how. After an error it counts as cancelled.
    #[inline]
    pub fn step(&mut self) -> Fallible<Option<Expansion<D::State, D::Cost>>, D, H> {
        if self.outcome.is_some() {
            return Ok(None);
        }
        let Some(node) = self.take_best().inspect_err(|_| self.stop(Stop::Cancelled))? else {
            return Ok(None);
        };
        let (g, h) = (node.g, node.estimate.value);
        let f = g.clamped_sum(h);
        self.lower_bound = cost::max(self.lower_bound, f);

        // Only a goal that is taken from the list is known to be the cheapest.
        if self.domain.is_goal(&node.state) {
            let actions = self.trail.actions(node.path);
            self.outcome = Some(Outcome::Solved(Solution { actions, cost: g }));
        } else if let Err(reason) = self.check_limits() {
            self.stop(reason);
            return Ok(None);
        } else {
            self.expand(&node).inspect_err(|_| self.stop(Stop::Cancelled))?;
        }
        Ok(Some(Expansion { state: node.state, g, h, f }))
    }

    #[inline(always)]
    fn take_best(&mut self) -> Fallible<Option<Node<D, H::Memo>>, D, H> {
        if let Some(state) = self.start.take() {
            let (g, estimate) = (D::Cost::NOTHING, checked(self.heuristic.evaluate(&state))?);
            self.closed.improve(self.domain, &state, g);
            return Ok(Some(Node { state, path: Link::START, g, estimate }));
        }
        while let Some(Ranked { g, h, item }) = self
            .open
            .pop(|item, g| !D::FEW_DUPLICATES && self.closed.beats(self.domain, &item.state, g))
        {
            // A state that is reached again more cheaply is expanded again.
            let is_cheapest = match D::FEW_DUPLICATES {
                true => self.closed.improve(self.domain, &item.state, g),
                false => !self.closed.beats(self.domain, &item.state, g),
            };
            if is_cheapest {
                let path = self.trail.extend(item.parent, item.action);
                let estimate = Estimate { value: h, memo: item.memo };
                return Ok(Some(Node { state: item.state, path, g, estimate }));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<D, H::Memo>) -> Fallible<(), D, H> {
        let domain = self.domain;
        let last = self.trail.last_action(node.path);
        let mut generate = |action: D::Action| {
            self.meter.generated += 1;
            let g = cost::extend(node.g, domain.cost(&node.state, &action))?;
            let state = domain.successor(&node.state, &action);
            if D::FEW_DUPLICATES || self.closed.improve(domain, &state, g) {
                let Estimate { value: h, memo } =
                    checked(self.heuristic.update(&node.estimate, &action, &state))?;
                let item = Waiting { state, parent: node.path, action, memo };
                self.open.push(Ranked { g, h, item });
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

    fn stop(&mut self, reason: Stop) {
        self.outcome = Some(Outcome::Stopped { reason, lower_bound: self.lower_bound });
    }

    fn bytes(&self) -> usize {
        let (waiting, open_bytes) = self.open.size();
        let open_bytes = open_bytes + waiting * self.domain.heap_bytes();
        open_bytes + self.closed.bytes(self.domain) + self.trail.bytes()
    }
}
