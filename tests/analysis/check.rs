use fbound::analysis::{Sample, check};
use fbound::puzzle::Metric;
use serde_json::json;

use crate::{goals, options, run};

#[test]
fn a_pass_on_every_board_tells_how_close_the_estimates_come() {
    let words = "check --heuristic manhattan --size 3x3";
    let found = &run(words, &["--format", "json"]).exits(0).objects()[0];
    for field in ["admissible", "consistent", "exhaustive"] {
        assert_eq!(found[field], true);
    }
    assert_eq!((&found["states"], found.get("counterexample")), (&json!(181_440), None));
    // Each tile is equally often in each cell, which makes the mean exactly 14.
    assert_eq!(found["mean_estimate"], 14.0);
    run(words, &[]).prints("Exhaustive").prints("14.00").prints("21.97");
}

#[test]
fn bigger_boards_get_a_sample_that_its_seed_repeats() {
    let words = "check --heuristic linear-conflict --size 3x4 --count 10 --seed";
    let first = run(words, &["1"]).exits(0).prints("A sample").prints("10 scrambles");
    assert_eq!(first.out, run(words, &["1"]).out);
    let states = |seed| {
        let found = &run(words, &[seed, "--format", "json"]).objects()[0];
        assert_eq!(found["exhaustive"], false);
        found["states"].as_u64().unwrap()
    };
    assert_ne!(states("1"), states("2"));
    run(words, &["1", "--node-limit", "0"]).exits(3).notes("only the goal");
}

#[test]
fn true_distances_are_exact_whatever_the_options() {
    let [goal, ..] = goals(3, 4);
    let manhattan = options(&goal).heuristic("manhattan".parse().unwrap());
    let checked = |options| check(goal.shape(), &options, Sample::new(10, 1), |_| ());
    assert_eq!(checked(manhattan.clone().weight(3.0)).unwrap(), checked(manhattan).unwrap());
    for other in [options(&goal).metric(Metric::Multi), options(&goal).approximate(true)] {
        assert!(checked(other).unwrap_err().to_string().contains("a check takes no"));
    }
}

#[cfg(unix)]
mod external {
    use super::{json, run};

    /// Answers `estimate` for one board, and 0 for all others.
    fn spike(board: &str, estimate: u32) -> String {
        format!("exec:while read b; do [ \"$b\" = '{board}' ] && echo {estimate} || echo 0; done")
    }

    #[test]
    fn counting_conflicts_by_pairs_is_caught_on_3x3() {
        let heuristic = "exec:python3 tests/analysis/conflict_pairs.py";
        let found =
            &run("check --size 3x3 --format json --heuristic", &[heuristic]).exits(1).objects()[0];
        assert_eq!((&found["admissible"], &found["overestimated"]), (&json!(false), &json!(7)));
        let example = &found["counterexample"];
        let tiles: Vec<u16> = serde_json::from_value(example["board"].clone()).unwrap();
        let distance = crate::common::distances(&crate::goals(3, 3)[0])[&tiles];
        assert_eq!(example["distance"], distance);
        assert!(distance <= 26 && example["estimate"].as_u64().unwrap() > distance as u64);
    }

    #[test]
    fn the_counterexample_is_the_shallowest() {
        // It overestimates the goal and the six boards within three moves.
        run("check --size 2x2 --heuristic", &["exec:while read b; do echo 4; done"])
            .exits(1)
            .prints("NOT ADMISSIBLE: it overestimates 7 boards")
            .prints("1 2/3 0   estimate 4, true distance 0")
            .prints("\nConsistent");
    }

    #[test]
    fn an_admissible_heuristic_can_still_be_inconsistent() {
        let words = "check --size 2x2 --format json --heuristic";
        let found = &run(words, &[&spike("0 3 2 1", 2)]).exits(1).objects()[0];
        assert_eq!((&found["admissible"], &found["consistent"]), (&json!(true), &json!(false)));
        let example = &found["counterexample"];
        assert_eq!((&example["neighbor"], &example["distance"]), (&json!([0, 3, 2, 1]), &json!(5)));
        run(words, &[&spike("0 3 2 1", 1)]).exits(0);
    }

    #[test]
    fn a_sample_catches_a_fault_too() {
        run("check --size 3x4 --count 10 --heuristic", &[&spike("1 2 3 4 5 6 7 8 9 10 0 11", 2)])
            .exits(1)
            .prints("9 10 0 11   estimate 2, true distance 1")
            .prints("NOT CONSISTENT");
    }
}
