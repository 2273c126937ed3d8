//! Estimates the size of an iteration without running it, by stratified sampling (Chen 1992).
//!
//! A sample goes down the tree a level at a time. Each of its nodes has a *weight*: the number of
//! the level's nodes that it stands for. All of them are expanded, and the children that are within
//! the bound inherit the weights. Subtrees of like `f` are of like size, so the children are sorted
//! by `f` into *strata*, and each stratum is thinned to a few that keep its whole weight.

use std::ops::Deref;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::IdaStar;
use super::unit::Unit;
use crate::search::cost::Arithmetic;
use crate::search::{Domain, Error, Estimate, Heuristic, Pruner, Stop};

/// The range from the start's `f` to the bound is cut into this many strata.
const STRATA: usize = 64;

/// What [`IdaStar::sample`] expects of an iteration.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TreeSize {
    /// The children that it would generate; infinite if an `f64` cannot hold that many.
    pub generated: f64,
    /// The nodes that it would expand.
    pub expanded: f64,
    /// The limit that cut the sample short. The counts then leave the deeper levels out.
    pub stopped: Option<Stop>,
}

/// A node of a sample.
pub(crate) struct Sampled<'a, C, M> {
    pub g: C,
    pub estimate: &'a Estimate<C, M>,
    pub weight: f64,
}

impl<D, H, P, R, Q> IdaStar<'_, D, H, P, R, Q>
where
    D: Domain,
    H: Heuristic<D>,
    P: Pruner<D>,
    R: Deref<Target = D>,
    Q: Deref<Target = P>,
{
    /// Estimates the whole iteration for `bound`, as if no solution ended it early.
    ///
    /// At each depth it keeps up to `width` nodes for each value of `f`, so its work hardly grows
    /// with the iteration's. A few hundred usually come within a fifth of the count, and an
    /// iteration that is no wider than that is counted exactly. The same call gives the same answer.
    /// The sample's own nodes count towards the search's limits and statistics.
    ///
    /// ```
    /// use fbound::search::{IdaStar, from_fn, graph};
    ///
    /// // A binary tree with no goal in it, whose first 41 levels have 2^41 - 1 nodes.
    /// let tree = graph(|&n: &u64| [('0', 2 * n, 1_u32), ('1', 2 * n + 1, 1)], |_| false);
    /// let size = IdaStar::new(&tree, from_fn(|_: &u64| 0), 1).sample(40, 100)?;
    /// assert!((size.expanded / 2_f64.powi(41) - 1.0).abs() < 0.001);
    /// # Ok::<(), fbound::search::Error>(())
    /// ```
    pub fn sample(&mut self, bound: D::Cost, width: usize) -> Result<TreeSize, Error<H::Error>> {
        self.visit_sample(bound, width, |_| ())
    }

    /// As [`sample`](IdaStar::sample), showing `visit` each node of the sample.
    pub(crate) fn visit_sample(
        &mut self,
        bound: D::Cost,
        width: usize,
        mut visit: impl FnMut(Sampled<'_, D::Cost, H::Memo>),
    ) -> Result<TreeSize, Error<H::Error>> {
        self.meter.wake();
        let root = self.root()?;
        let (problem, meter) = (&self.held.problem(), &mut self.meter);
        let (first_f, range) = (root.f(), bound.clamped_difference(root.f()).to_f64());
        let stratum = |f: D::Cost| {
            let place = f.clamped_difference(first_f).to_f64() / range;
            ((place * STRATA as f64) as usize).min(STRATA - 1)
        };

        let (mut size, mut random) = (TreeSize::default(), ChaCha8Rng::from_seed([0; 32]));
        let mut level = Vec::from_iter((first_f <= bound).then_some((root, 1.0)));
        let (mut strata, mut transitions) = ([const { Vec::new() }; STRATA], Vec::new());
        while !level.is_empty() && size.generated.is_finite() {
            let bytes = level.len() * size_of::<Unit<D, H::Memo>>();
            for (unit, weight) in level.drain(..) {
                let Unit { prefix, node, .. } = &unit;
                visit(Sampled { g: node.g, estimate: &node.estimate, weight });
                if problem.domain.is_goal(&node.state) {
                    continue;
                }
                if meter.is_due_or_idle()
                    && let Err(reason) = meter.poll(bytes, self.bounds.proven.to_f64())
                {
                    return Ok(TreeSize { stopped: Some(reason), ..size });
                }
                problem.for_each_transition(node, prefix.last(), |next| transitions.push(next));
                meter.expanded += 1;
                meter.generated += transitions.len() as u64;
                size.expanded += weight;
                size.generated += weight * transitions.len() as f64;
                for transition in transitions.drain(..) {
                    let child = unit.child(problem, transition)?;
                    if child.f() <= bound && !child.closes_a_cycle() {
                        strata[stratum(child.f())].push((child, weight));
                    }
                }
            }
            for stratum in &mut strata {
                thin(stratum, width.max(1), &mut random, &mut level);
            }
        }
        Ok(size)
    }
}

/// Systematic resampling: lays the weights end to end, marks `width` evenly spaced points on them,
/// and keeps the nodes that are hit. Each node's expected weight stays what it was.
fn thin<T>(
    stratum: &mut Vec<(T, f64)>,
    width: usize,
    random: &mut ChaCha8Rng,
    kept: &mut Vec<(T, f64)>,
) {
    if stratum.len() <= width {
        return kept.append(stratum);
    }
    let spacing = stratum.iter().map(|(_, weight)| weight).sum::<f64>() / width as f64;
    let mut since_point = f64::from(random.next_u32()) / 2_f64.powi(32);
    for (node, weight) in stratum.drain(..) {
        since_point += weight / spacing;
        if since_point >= 1.0 {
            kept.push((node, since_point.floor() * spacing));
            since_point = since_point.fract();
        }
    }
}
