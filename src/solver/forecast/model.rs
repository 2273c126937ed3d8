//! What a forecast cannot sample or measure. `cargo bench --bench forecast` fits these constants
//! on seeded boards.

use crate::heuristics::HeuristicSpec;

/// A beam's solution is optimal while it is up to this many moves above the linear conflict
/// estimate. Beyond that, this share of each further move is a detour.
const FREE_GAP: f64 = 15.0;
const DETOUR_SHARE: f64 = 0.07;

/// A whole search, in units of its last iteration below the solution's length. The lookahead
/// mostly finds the solution within that iteration; without it, part of one more is needed.
const WORK_WITH_LOOKAHEAD: f64 = 1.7;
const WORK_WITHOUT: f64 = 2.9;

/// With fixed partitions, the nodes fall as this power of the tables' bytes.
const BYTES_POWER: f64 = 0.61;
/// The strength of each pool, over that of fixed partitions of its size.
const POOL_FACTORS: [f64; 3] = [2.17, 1.73, 1.44];

/// How many moves longer than the optimum a beam's solution is, on average.
pub(super) fn detour(length: u32, linear_conflict: u32) -> f64 {
    DETOUR_SHARE * (f64::from(length) - f64::from(linear_conflict) - FREE_GAP).max(0.0)
}

pub(super) fn whole_search(last_iteration: f64, has_lookahead: bool) -> f64 {
    last_iteration * if has_lookahead { WORK_WITH_LOOKAHEAD } else { WORK_WITHOUT }
}

/// A heuristic that is twice as strong as another takes half the nodes.
pub(super) fn strength(heuristic: &HeuristicSpec, table_bytes: u64) -> f64 {
    /// Linear conflict does about as well as tables of this size.
    const LEAST_BYTES: u64 = 20_000;
    let factor = heuristic.pool_level().map_or(1.0, |level| POOL_FACTORS[level]);
    factor * (table_bytes.max(LEAST_BYTES) as f64).powf(BYTES_POWER)
}
