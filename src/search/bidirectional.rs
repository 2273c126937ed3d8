//! Bidirectional breadth-first search: one search from each end, until they meet.

use super::cost::{self, Arithmetic};
use super::frontier::Frontier;
use super::meter::Meter;
use super::{Domain, Error, Limits, Outcome, Report, Solution};

/// A breadth-first search from both the start and the goal. Like [`Bfs`](super::Bfs), it finds a
/// path with the fewest actions; but two searches of half the depth are far smaller than one.
///
/// ```
/// use fbound::search::{Bidirectional, graph};
///
/// // Each action can be undone, so one domain serves both ends.
/// let steps = |&n: &i32| [1, -1, 10, -10].map(|step| (step, n + step, 1_u32));
/// let line = graph(steps, |&n| n == 38);
/// let report = Bidirectional::new(&line, 0, &line, 38).run()?;
/// assert_eq!(report.solution().unwrap().cost, 6);
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[must_use]
pub struct Bidirectional<'a, D: Domain, B: Domain = D> {
    forward: Side<'a, D>,
    backward: Side<'a, B>,
    meter: Meter,
}

struct Side<'a, D: Domain> {
    domain: &'a D,
    origin: D::State,
    frontier: Frontier<D>,
}

/// Why a side's turn ended.
enum Turn<S, A, C> {
    FinishedLevel,
    Met(S),
    Ended(Outcome<A, C>),
}

impl<'a, D: Domain, B: Domain<State = D::State, Cost = D::Cost>> Bidirectional<'a, D, B> {
    /// A search from `start` to `goal`, with no limits. Neither domain is asked for its goals.
    ///
    /// `backward` is `forward` with every action turned round, at the same cost. Where each action
    /// can be undone, that is the same domain.
    pub fn new(forward: &'a D, start: D::State, backward: &'a B, goal: D::State) -> Self {
        let (forward, backward) = (Side::new(forward, start), Side::new(backward, goal));
        Bidirectional { forward, backward, meter: Meter::start(Limits::new()) }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Bidirectional { meter: Meter::start(limits), ..self }
    }

    /// Searches to the end.
    pub fn run(mut self) -> Result<Report<D::Action, D::Cost>, Error> {
        // The goal is a second root.
        self.meter.generated += 1;
        let outcome = self.search()?;
        let statistics = self.meter.statistics(self.forward.bytes() + self.backward.bytes());
        Ok(Report { outcome, statistics })
    }

    /// The side with the smaller frontier expands a whole level at a turn.
    ///
    /// That is why the first meeting is the best. Before a turn, the sides have seen all states
    /// within `a` actions of the start and `b` of the goal, and none in common. So no path is
    /// shorter than `a + b + 1`, and one that is found in this turn is no longer.
    fn search(&mut self) -> Result<Outcome<D::Action, D::Cost>, Error> {
        let Bidirectional { forward, backward, meter } = self;
        loop {
            let turn = match forward.frontier.len() <= backward.frontier.len() {
                true => forward.take_turn(backward, meter)?,
                false => backward.take_turn(forward, meter)?,
            };
            match turn {
                Turn::FinishedLevel => {}
                Turn::Met(state) => return self.join(&state).map(Outcome::Solved),
                Turn::Ended(outcome) => return Ok(outcome),
            }
        }
    }

    /// The forward side's path to the meeting, and then the backward side's path, turned round.
    fn join(&self, meeting: &D::State) -> Result<Solution<D::Action, D::Cost>, Error> {
        let Bidirectional { forward, backward, .. } = self;
        let paths = forward.frontier.path_to(meeting).zip(backward.frontier.path_to(meeting));
        // In domains that mirror each other, the sides meet at their frontiers.
        let (mut solution, back) = paths.ok_or(Error::Irreversible)?;
        let mut states = vec![backward.origin.clone()];
        for action in &back.actions {
            states.push(backward.domain.successor(&states[states.len() - 1], action));
        }
        for pair in states.windows(2).rev() {
            let (from, to, mut undoing) = (&pair[1], &pair[0], None);
            forward.domain.actions(from, |action| {
                if undoing.is_none() && forward.domain.successor(from, &action) == *to {
                    undoing = Some(action);
                }
            });
            let action = undoing.ok_or(Error::Irreversible)?;
            solution.cost = cost::extend(solution.cost, forward.domain.cost(from, &action))?;
            solution.actions.push(action);
        }
        Ok(solution)
    }
}

impl<'a, D: Domain> Side<'a, D> {
    fn new(domain: &'a D, origin: D::State) -> Self {
        let mut frontier = Frontier::new();
        frontier.add_start(0, origin.clone());
        Side { domain, origin, frontier }
    }

    /// Expands the next level, unless it meets the other side first.
    fn take_turn<A>(
        &mut self,
        other: &Side<'_, impl Domain<State = D::State, Cost = D::Cost>>,
        meter: &mut Meter,
    ) -> Result<Turn<D::State, A, D::Cost>, Error> {
        let (frontier, other_bytes, mut has_descended) = (&mut self.frontier, other.bytes(), false);
        loop {
            if let Some((state, _)) = frontier.find_new(|state| other.frontier.has_seen(state)) {
                return Ok(Turn::Met(state.clone()));
            }
            if frontier.is_between_levels() {
                if std::mem::replace(&mut has_descended, true) {
                    return Ok(Turn::FinishedLevel);
                } else if !frontier.descend() {
                    return Ok(Turn::Ended(Outcome::NoSolution));
                }
            }
            let lower_bound = frontier.lower_bound.clamped_sum(other.frontier.lower_bound);
            if let Err(reason) = frontier.check_limits(self.domain, meter, other_bytes, lower_bound)
            {
                return Ok(Turn::Ended(Outcome::Stopped { reason, lower_bound }));
            }
            frontier.expand_next(self.domain, meter)?;
        }
    }

    fn bytes(&self) -> usize {
        self.frontier.bytes(self.domain)
    }
}
