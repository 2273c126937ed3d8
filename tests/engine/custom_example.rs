//! The example of a puzzle heuristic. It is here because it has the solver's searches compiled for it.

#[path = "../../examples/custom_heuristic.rs"]
mod custom_heuristic;

use fbound::analysis::{Sample, check};
use fbound::puzzle::Goal;
use fbound::solver::Options;

use crate::common;

#[test]
fn the_custom_heuristic_is_admissible_consistent_and_above_manhattan_distance() {
    for goal in [Goal::Last, Goal::Snail] {
        let [own, manhattan] =
            [custom_heuristic::last_move(), "manhattan".parse().unwrap()].map(|heuristic| {
                let options = Options::new().goal(goal.clone()).heuristic(heuristic);
                check(common::shape(2, 4), &options, Sample::new(1, 1), |_| ()).unwrap()
            });
        assert!(own.exhaustive && own.overestimate.is_none() && own.inconsistency.is_none());
        assert!(own.total_estimate > manhattan.total_estimate);
    }
    custom_heuristic::main().unwrap();
}
