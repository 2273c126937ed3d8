use std::collections::BTreeSet;

use fbound::analysis::{AnalysisError, census};
use fbound::search::{Cancel, Limits};
use fbound::solver::{Options, SolveError};

use crate::common::{distances, numbers, shape};
use crate::{goals, options};

#[test]
fn counts_and_hardest_boards_are_those_of_a_plain_bfs() {
    let small = [(1, 1), (1, 5), (12, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)];
    let mut all: Vec<_> = small.into_iter().flat_map(|(rows, cols)| goals(rows, cols)).collect();
    all.push("2 0 3/8 1 4/7 6 5".parse().unwrap());
    for goal in all {
        let distances = distances(&goal);
        let deepest = *distances.values().max().unwrap();
        let mut counts = vec![0; deepest + 1];
        distances.values().for_each(|&distance| counts[distance] += 1);
        let hardest = distances.into_iter().filter(|&(_, distance)| distance == deepest);

        let census = census(goal.shape(), &options(&goal), |_| ()).unwrap();
        assert_eq!(census.counts, counts, "{goal}");
        let found: BTreeSet<_> = census.hardest.iter().map(numbers).collect();
        assert_eq!(found, hardest.map(|(tiles, _)| tiles).collect(), "{goal}");
    }
}

#[test]
fn several_threads_count_each_board_once() {
    let counts =
        |threads| census(shape(2, 5), &Options::new().threads(threads), |_| ()).unwrap().counts;
    let shared = counts(4);
    assert_eq!((shared.iter().sum::<u64>(), shared.len() - 1), (3_628_800 / 2, 55));
    assert_eq!(shared, counts(1));
}

#[test]
fn what_cannot_fit_is_refused() {
    let options = Options::new().limits(Limits::new().memory(50 << 20));
    for (rows, cols, needed) in [(3, 4, "57 MB"), (4, 4, "2.4 TB"), (100, 100, "more memory")] {
        let error = census(shape(rows, cols), &options, |_| ()).unwrap_err().to_string();
        assert!(error.contains(needed) && error.contains("50 MB"), "{error}");
    }
}

#[test]
fn a_cancelled_census_gives_no_counts() {
    let cancel = Cancel::new();
    let options = Options::new().limits(Limits::new().cancel(cancel.clone()));
    let ending = census(shape(3, 3), &options, |_| cancel.trigger());
    assert_eq!(ending, Err(AnalysisError::Solve(SolveError::Cancelled)));
}

#[cfg(feature = "cli")]
#[test]
fn the_command_prints_each_format() {
    use crate::run;
    let csv = run("census --size 2x2 --format csv", &[]).exits(0);
    assert_eq!(csv.out, "depth,boards\n0,1\n1,2\n2,2\n3,2\n4,2\n5,2\n6,1\n");
    let json = run("census --size 2x2 --format json", &[]).objects();
    assert_eq!(json[0]["hardest"], serde_json::json!([[0, 3, 2, 1]]));
    run("census --size 3x3", &[]).exits(0).prints("24,047  █").prints("8 6 7/2 5 4/3 0 1");
    run("census --size 5x5", &[]).exits(2).notes("too many boards");
}
