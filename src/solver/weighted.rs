//! Weighted search (Pohl 1970): `f = g + W·h`.
//!
//! No node on an optimal path then has an `f` above `W` times the optimum, so neither has the
//! solution that A* or IDA* finds first.

use crate::search::{Domain, Estimate, Heuristic};

/// In thousandths, so that the bounds that follow from it are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weight(u64);

impl Weight {
    pub const ONE: Weight = Weight(1000);

    /// Rounds down, into the range from 1 to 1,000.
    pub fn new(factor: f64) -> Weight {
        // 1.001 is a hair less than that in binary.
        Weight(((factor * 1000.0 + 1e-6) as u64).clamp(1000, 1_000_000))
    }

    pub fn factor(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    #[inline(always)]
    fn apply(self, h: u32) -> u32 {
        (u64::from(h) * self.0 / 1000).min(u64::from(u32::MAX / 2)) as u32
    }

    /// The least optimum under which a weighted search comes to this `f`.
    pub fn lower_bound(self, f: u32) -> u32 {
        (u64::from(f) * 1000).div_ceil(self.0) as u32
    }
}

pub(super) struct Weighted<H>(pub H, pub Weight);

impl<H> Weighted<H> {
    #[inline(always)]
    fn weigh<M>(&self, plain: Estimate<u32, M>) -> Estimate<u32, Estimate<u32, M>> {
        Estimate { value: self.1.apply(plain.value), memo: plain }
    }
}

impl<D: Domain<Cost = u32>, H: Heuristic<D>> Heuristic<D> for Weighted<H> {
    type Memo = Estimate<u32, H::Memo>;
    type Error = H::Error;

    fn evaluate(&self, state: &D::State) -> Result<Estimate<u32, Self::Memo>, H::Error> {
        Ok(self.weigh(self.0.evaluate(state)?))
    }

    #[inline]
    fn update(
        &self,
        parent: &Estimate<u32, Self::Memo>,
        action: &D::Action,
        child: &D::State,
    ) -> Result<Estimate<u32, Self::Memo>, H::Error> {
        Ok(self.weigh(self.0.update(&parent.memo, action, child)?))
    }
}
