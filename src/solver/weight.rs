//! The weight on the heuristic, and the bound that a weighted search proves.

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

    /// Rounds down, as a weighted search does.
    pub fn apply(self, h: u64) -> u64 {
        (u128::from(h) * u128::from(self.0) / 1000) as u64
    }

    /// The least that this weight turns into `f`. For an `f` that a weighted search has reached,
    /// that is a lower bound on the optimum.
    pub fn remove(self, f: u64) -> u64 {
        (u128::from(f) * 1000).div_ceil(self.0.into()) as u64
    }
}
