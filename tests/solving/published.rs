//! Public boards with known answers. These need the data, and some need big tables.

use std::collections::BTreeMap;

use fbound::analysis::census;
use fbound::solver::Options;
use serde_json::Value;

use crate::common::{fbound, replay, shape, shared, shared_rows};

/// Solves the boards in the second column, and checks the moves against the lengths in the third.
fn solve_rows(rows: &[Vec<String>], goal: &str, args: &[&str]) -> Vec<Value> {
    let input: String = rows.iter().map(|row| format!("{}\n", row[1])).collect();
    let run = fbound()
        .args(["solve", "--format=json", "--goal", goal])
        .args(args)
        .write_stdin(input)
        .assert()
        .success();
    let text = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    let records: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(records.len(), rows.len());
    for (row, record) in rows.iter().zip(&records) {
        let tiles: Vec<u16> = row[1].split(' ').map(|tile| tile.parse().unwrap()).collect();
        let moves = record["moves"].as_str().unwrap();
        let mut end: Vec<u16> = (0..tiles.len() as u16).collect();
        end.rotate_left(usize::from(goal == "last"));
        assert_eq!(replay(&tiles, tiles.len().isqrt(), moves), Some(end), "board {}", row[0]);
        assert_eq!(moves.len().to_string(), row[2], "board {}", row[0]);
    }
    records
}

#[test]
#[ignore = "needs public data"]
fn korfs_100_boards() {
    let rows = shared_rows("data/korf100.tsv");
    assert_eq!(rows.len(), 100);
    for heuristic in ["auto", "pdb:6-6-3", "pdb:7-8"] {
        solve_rows(&rows, "first", &["--heuristic", heuristic]);
    }
}

#[test]
#[ignore = "needs public data"]
fn korfs_exact_node_counts_on_his_20_cheapest_boards() {
    let mut rows = shared_rows("data/korf100.tsv");
    rows.sort_by_key(|row| row[4].parse::<u64>().unwrap());
    let records = solve_rows(&rows[..20], "first", &["--textbook", "--heuristic", "manhattan"]);
    for (row, record) in rows.iter().zip(records) {
        assert_eq!(record["generated"].to_string(), row[4], "board {}", row[0]);
    }
}

#[test]
#[ignore = "needs public data"]
fn the_17_boards_of_80_moves() {
    assert_eq!(solve_rows(&shared_rows("data/eighty-moves.tsv"), "last", &[]).len(), 17);
}

#[test]
#[ignore = "needs public data"]
fn the_two_easiest_24_puzzle_boards() {
    solve_rows(&shared_rows("data/korf-felner50.tsv")[..2], "first", &[]);
}

#[test]
#[ignore = "needs public data"]
fn princetons_files() {
    let rows = shared_rows("data/princeton/answers.tsv");
    assert_eq!(rows.len(), 149);
    let files = rows.iter().map(|row| shared("data/princeton").join(&row[0]));
    let expected: String = rows.iter().map(|row| format!("{}\n", row[1])).collect();
    fbound().args(["solve", "--format=count"]).args(files).assert().code(1).stdout(expected);
}

#[test]
#[ignore = "needs public data"]
fn baekjoons_samples() {
    for (judge, number) in [("boj1525", 1), ("boj1525", 2), ("boj11112", 1)] {
        let read = |extension| {
            std::fs::read(shared(&format!("data/judges/{judge}-{number}.{extension}"))).unwrap()
        };
        fbound()
            .args(["solve", "--judge", judge])
            .write_stdin(read("in"))
            .assert()
            .success()
            .stdout(read("out"));
    }
}

#[test]
#[ignore = "needs ../shared, and visits 239,500,800 boards"]
fn a_census_has_the_published_counts() {
    let mut published = BTreeMap::<_, Vec<u64>>::new();
    for row in shared_rows("data/depth-counts.tsv") {
        let shape = shape(row[0].parse().unwrap(), row[1].parse().unwrap());
        published.entry(shape).or_default().push(row[3].parse().unwrap());
    }
    published.retain(|shape, _| shape.area() <= 12);
    assert_eq!(published.len(), 6);
    for (shape, counts) in published {
        assert_eq!(census(shape, &Options::new(), |_| ()).unwrap().counts, counts, "{shape}");
    }
}
