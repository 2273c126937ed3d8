//! Means over a contender's runs.

use super::Run;

/// Means over some solvable boards.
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
        let tree = (0..depth).fold(1.0, |below, _| 1.0 + factor * below);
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
