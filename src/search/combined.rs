//! Two heuristics as one. Each goes on updating its own estimate, which the memo keeps for it.

use super::cost::{self, Arithmetic, Cost};
use super::{Domain, Estimate, Heuristic};

/// The greater of two estimates. It is admissible if both are. Nest it for more.
///
/// ```
/// use fbound::search::{AStar, Max, from_fn, graph};
///
/// let king = |&(x, y): &(u32, u32)| [(1, 0), (0, 1), (1, 1)].map(|(i, j)| ((), (x + i, y + j), 1_u32));
/// let across = from_fn(|&(x, _): &(u32, u32)| x.abs_diff(7));
/// let up = from_fn(|&(_, y): &(u32, u32)| y.abs_diff(4));
/// let report = AStar::new(&graph(king, |&to| to == (7, 4)), Max(across, up), (0, 0)).run()?;
/// assert_eq!(report.solution().unwrap().cost, 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Max<A, B>(pub A, pub B);

/// The sum of two estimates. It is admissible if no action's cost is counted by both.
#[derive(Clone, Copy, Debug)]
pub struct Sum<A, B>(pub A, pub B);

/// The error of one part of a [`Max`] or a [`Sum`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PartError<A, B> {
    /// The first part failed.
    #[error("{0}")]
    First(A),
    /// The second part failed.
    #[error("{0}")]
    Second(B),
}

type Both<C, A, B> = (Estimate<C, A>, Estimate<C, B>);

#[inline(always)]
fn combine<C: Cost, A, B>(
    memo: Both<C, A, B>,
    operation: impl Fn(C, C) -> C,
) -> Estimate<C, Both<C, A, B>> {
    // An estimate that is not valid must come through, so that the search reports it.
    let value = match (memo.0.value, memo.1.value) {
        (invalid, _) | (_, invalid) if !invalid.is_valid() => invalid,
        (first, second) => operation(first, second),
    };
    Estimate { value, memo }
}

macro_rules! combines_by {
    ($combination:ident, $operation:expr) => {
        impl<D: Domain, A: Heuristic<D>, B: Heuristic<D>> Heuristic<D> for $combination<A, B> {
            type Memo = Both<D::Cost, A::Memo, B::Memo>;
            type Error = PartError<A::Error, B::Error>;

            #[inline(always)]
            fn evaluate(
                &self,
                state: &D::State,
            ) -> Result<Estimate<D::Cost, Self::Memo>, Self::Error> {
                let first = self.0.evaluate(state).map_err(PartError::First)?;
                let second = self.1.evaluate(state).map_err(PartError::Second)?;
                Ok(combine((first, second), $operation))
            }

            #[inline(always)]
            fn update(
                &self,
                Estimate { memo, .. }: &Estimate<D::Cost, Self::Memo>,
                action: &D::Action,
                child: &D::State,
            ) -> Result<Estimate<D::Cost, Self::Memo>, Self::Error> {
                let first = self.0.update(&memo.0, action, child).map_err(PartError::First)?;
                let second = self.1.update(&memo.1, action, child).map_err(PartError::Second)?;
                Ok(combine((first, second), $operation))
            }

            #[inline(always)]
            fn preview(
                &self,
                Estimate { memo, .. }: &Estimate<D::Cost, Self::Memo>,
                action: &D::Action,
                parent_state: &D::State,
            ) -> Option<Estimate<D::Cost, Self::Memo>> {
                let first = self.0.preview(&memo.0, action, parent_state)?;
                let second = self.1.preview(&memo.1, action, parent_state)?;
                Some(combine((first, second), $operation))
            }

            #[inline(always)]
            fn is_dead_end(&self, Estimate { memo, .. }: &Estimate<D::Cost, Self::Memo>) -> bool {
                self.0.is_dead_end(&memo.0) || self.1.is_dead_end(&memo.1)
            }
        }
    };
}

combines_by!(Max, cost::max);
combines_by!(Sum, Arithmetic::clamped_sum);
