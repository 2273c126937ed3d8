//! Means and medians over a contender's runs.

use super::Run;
use crate::search::Statistics;

/// Means and medians over some solvable boards.
///
/// A search that a limit stopped counts with the work that it had done. So unless all were
/// `solved`, the nodes, time and memory are less than solving them all would take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many boards.
    pub boards: usize,
    /// How many of them were solved.
    pub solved: usize,
    /// The mean length of the solutions.
    pub length: Option<f64>,
    /// Their mean cost, under tile costs.
    pub cost: Option<f64>,
    /// The heuristic's mean value at the start.
    pub estimate: f64,
    /// The mean of [`Statistics::expanded`](crate::search::Statistics::expanded).
    pub expanded: f64,
    /// The mean of [`Statistics::generated`](crate::search::Statistics::generated).
    pub generated: f64,
    /// The mean effective branching factor of the solutions that have a move: the `b` for which a
    /// uniform tree as deep as the solution, `1 + b + b² + …`, has as many nodes as were generated.
    pub branching: Option<f64>,
    /// The mean search time.
    pub seconds: f64,
    /// The greatest [`Statistics::peak_memory`](crate::search::Statistics::peak_memory).
    pub peak_memory: usize,
    /// The median of the expanded nodes.
    pub median_expanded: Median,
    /// The median of the generated nodes.
    pub median_generated: Median,
    /// The median search time.
    pub median_seconds: Median,
}

/// The middle one of some searches' figures, or the mean of the middle two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Median {
    /// The figure.
    pub value: f64,
    /// Whether it would stay the same, however long the stopped searches went on.
    pub is_exact: bool,
}

impl Median {
    fn of<'a>(runs: impl Iterator<Item = &'a &'a Run>, figure: fn(Statistics) -> f64) -> Median {
        let (mut so_far, mut at_worst) = (Vec::new(), Vec::new());
        for run in runs {
            so_far.push(figure(run.answer.statistics));
            at_worst.push(run.length().map_or(f64::INFINITY, |_| figure(run.answer.statistics)));
        }
        let value = median(so_far);
        Median { value, is_exact: value == median(at_worst) }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2);
    upper.map_or(0.0, |&upper| f64::midpoint(values[(values.len() - 1) / 2], upper))
}

impl Summary {
    pub(super) fn of(runs: &[&Run]) -> Summary {
        let solvable = || runs.iter().filter(|run| run.estimate.is_some());
        let work = || solvable().map(|run| run.answer.statistics);
        let solved = || solvable().filter_map(|run| Some((run.length()?, run.answer.statistics)));
        let factors = solved()
            .filter(|&(length, _)| length > 0)
            .map(|(length, work)| branching_factor(work.generated as f64, length));
        Summary {
            boards: solvable().count(),
            solved: solved().count(),
            length: mean(solved().map(|(length, _)| length as f64)),
            cost: mean(runs.iter().filter_map(|run| run.answer.cost)),
            estimate: mean(
                runs.iter().filter_map(|run| Some(run.answer.costs.value(run.estimate?))),
            )
            .unwrap_or(0.0),
            expanded: mean(work().map(|work| work.expanded as f64)).unwrap_or(0.0),
            generated: mean(work().map(|work| work.generated as f64)).unwrap_or(0.0),
            branching: mean(factors),
            seconds: mean(work().map(|work| work.elapsed.as_secs_f64())).unwrap_or(0.0),
            peak_memory: work().map(|work| work.peak_memory).max().unwrap_or(0),
            median_expanded: Median::of(solvable(), |work| work.expanded as f64),
            median_generated: Median::of(solvable(), |work| work.generated as f64),
            median_seconds: Median::of(solvable(), |work| work.elapsed.as_secs_f64()),
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// By bisection. The tree's last level alone is no bigger than the whole, which bounds the factor.
fn branching_factor(nodes: f64, depth: usize) -> f64 {
    let (mut low, mut high) = (1.0, nodes.powf(1.0 / depth as f64));
    for _ in 0..40 {
        let factor = f64::midpoint(low, high);
        // The sum of the geometric series, in a form that stays exact for a factor near 1.
        let tree = ((depth + 1) as f64 * factor.ln()).exp_m1() / (factor - 1.0);
        *(if tree < nodes { &mut low } else { &mut high }) = factor;
    }
    low
}

#[cfg(test)]
mod tests {
    use super::branching_factor;

    #[test]
    fn the_branching_factor_is_that_of_a_uniform_tree() {
        // The last is Russell and Norvig's example: 52 nodes besides the root, at depth 5.
        for (nodes, depth, factor) in
            [(15.0, 3, 2.0), (8.0, 7, 1.0), (4.0, 1, 3.0), (53.0, 5, 1.92)]
        {
            assert!((branching_factor(nodes, depth) - factor).abs() < 0.005);
        }
    }
}
