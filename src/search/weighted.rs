//! Weighted search (Pohl 1970): `f = g + W·h`.

use super::cost::{Arithmetic, Cost};
use super::{Domain, Estimate, Heuristic};

/// A heuristic times a weight `W`.
///
/// With `W` above 1, a search is usually much faster. No node on an optimal path then has an `f`
/// above `W` times the optimum, so neither has the solution that A* or IDA* finds first.
///
/// ```
/// use fbound::search::{AStar, Weighted, from_fn, graph};
///
/// let line = graph(|&n: &u32| [("+1", n + 1, 1_u32), ("+3", n + 3, 2)], |&n| n == 30);
/// let heuristic = from_fn(|&n: &u32| 30_u32.saturating_sub(n) / 2);
/// let report = AStar::new(&line, Weighted::new(heuristic, 1.5), 0).run()?;
/// assert!(report.solution().unwrap().cost <= 30);
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Weighted<H> {
    plain: H,
    /// A whole number, so that whole costs are multiplied exactly.
    millionths: u32,
}

impl<H> Weighted<H> {
    /// The weight is rounded to millionths, into the range from 0 to 1,000. Where costs are whole
    /// numbers, each product is rounded down.
    pub fn new(heuristic: H, weight: f64) -> Weighted<H> {
        Weighted { plain: heuristic, millionths: (weight.clamp(0.0, 1000.0) * 1e6).round() as u32 }
    }

    /// The plain estimate is kept as the memo, since its updates start from it.
    #[inline(always)]
    fn weigh<C: Cost, M>(&self, plain: Estimate<C, M>) -> Estimate<C, Estimate<C, M>> {
        Estimate { value: Arithmetic::times(plain.value, self.millionths), memo: plain }
    }
}

impl<D: Domain, H: Heuristic<D>> Heuristic<D> for Weighted<H> {
    type Memo = Estimate<D::Cost, H::Memo>;
    type Error = H::Error;

    #[inline(always)]
    fn evaluate(&self, state: &D::State) -> Result<Estimate<D::Cost, Self::Memo>, H::Error> {
        Ok(self.weigh(self.plain.evaluate(state)?))
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<D::Cost, Self::Memo>,
        action: &D::Action,
        child: &D::State,
    ) -> Result<Estimate<D::Cost, Self::Memo>, H::Error> {
        Ok(self.weigh(self.plain.update(&parent.memo, action, child)?))
    }

    #[inline(always)]
    fn preview(
        &self,
        parent: &Estimate<D::Cost, Self::Memo>,
        action: &D::Action,
        parent_state: &D::State,
    ) -> Option<Estimate<D::Cost, Self::Memo>> {
        Some(self.weigh(self.plain.preview(&parent.memo, action, parent_state)?))
    }

    #[inline(always)]
    fn is_dead_end(&self, estimate: &Estimate<D::Cost, Self::Memo>) -> bool {
        self.plain.is_dead_end(&estimate.memo)
    }
}
