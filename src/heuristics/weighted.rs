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

    /// No built-in estimate comes near the ceiling, even on 100x100.
    #[inline(always)]
    fn apply(self, h: u32) -> u32 {
        match self {
            Weight::ONE => h,
            _ => (u64::from(h) * self.0 / 1000).min(3 << 30) as u32,
        }
    }

    /// The least `h` that [`apply`](Weight::apply) turns into this much. For a weighted search's
    /// `f`, that is a lower bound on the optimum.
    #[inline(always)]
    pub fn remove(self, f: u32) -> u32 {
        match self {
            Weight::ONE => f,
            _ => (u64::from(f) * 1000).div_ceil(self.0) as u32,
        }
    }
}

pub(crate) struct Weighted<H>(pub H, pub Weight);

impl<D: Domain<Cost = u32>, H: Heuristic<D>> Heuristic<D> for Weighted<H> {
    type Memo = H::Memo;
    type Error = H::Error;

    fn evaluate(&self, state: &D::State) -> Result<Estimate<u32, H::Memo>, H::Error> {
        let plain = self.0.evaluate(state)?;
        Ok(Estimate { value: self.1.apply(plain.value), ..plain })
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32, H::Memo>,
        action: &D::Action,
        child: &D::State,
    ) -> Result<Estimate<u32, H::Memo>, H::Error> {
        let parent = Estimate { value: self.1.remove(parent.value), ..*parent };
        let plain = self.0.update(&parent, action, child)?;
        Ok(Estimate { value: self.1.apply(plain.value), ..plain })
    }
}
