//! Holds a heuristic against the true distances.

use super::{Numbering, Table};
use crate::search::heuristic::checked;
use crate::search::{Cost, Domain, Error, Estimate, Heuristic};

/// What [`Table::check`] found. Each field is the first fault of its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict<S> {
    /// How many states were tested: all from which a goal can be reached.
    pub states: u64,
    /// A state whose estimate is above its distance, or that is wrongly called a dead end.
    /// With none, the heuristic is admissible.
    pub overestimated: Option<S>,
    /// A state and a successor whose estimate is lower by more than the action costs.
    /// With none, the heuristic is consistent on those states.
    pub inconsistent: Option<(S, S)>,
    /// A state and a successor for which `update` or `preview` differs from `evaluate`.
    pub wrongly_updated: Option<(S, S)>,
}

impl<N: Numbering<State: Clone>, C: Cost> Table<N, C> {
    /// Tests a heuristic of the table's own domain on every state from which a goal can be
    /// reached, on one thread. Real costs may differ by rounding.
    pub fn check<D, H>(
        &self,
        domain: &D,
        heuristic: H,
    ) -> Result<Verdict<D::State>, Error<H::Error>>
    where
        D: Domain<State = N::State, Cost = C>,
        H: Heuristic<D>,
    {
        let is_above = |a: C, b: C| a > b.with_rounding_margin();
        let mut verdict =
            Verdict { states: 0, overestimated: None, inconsistent: None, wrongly_updated: None };
        let mut actions = Vec::new();
        for (state, distance) in self.solvable() {
            verdict.states += 1;
            let estimate = checked(heuristic.evaluate(&state))?;
            if is_above(estimate.value, distance) || heuristic.is_dead_end(&estimate) {
                verdict.overestimated.get_or_insert_with(|| state.clone());
            }
            domain.actions(&state, |action| actions.push(action));
            for action in actions.drain(..) {
                let child = domain.successor(&state, &action);
                let h = checked(heuristic.evaluate(&child))?.value;
                let step = || (state.clone(), child.clone());
                if is_above(estimate.value, domain.cost(&state, &action).clamped_sum(h)) {
                    verdict.inconsistent.get_or_insert_with(step);
                }
                let updated = checked(heuristic.update(&estimate, &action, &child))?;
                let differs = |Estimate { value, .. }| is_above(value, h) || is_above(h, value);
                if differs(updated)
                    || heuristic.preview(&estimate, &action, &state).is_some_and(differs)
                {
                    verdict.wrongly_updated.get_or_insert_with(step);
                }
            }
        }
        Ok(verdict)
    }
}
