//! Times `fbound solve` on partial goals, identical tiles and tile costs: one process for each seeded
//! random board, as users run it.
//!
//! `cargo bench --bench variants -- [PART]...`, with the parts that `main` lists. Each begins with
//! an empty cache of its own.

#[path = "../tests/common/mod.rs"]
mod common;

use std::path::Path;
use std::time::Instant;

use fbound::tables::{ByteSize, Cache};
use serde_json::Value;

const BOARDS: usize = 31;
/// So many of them are also solved with an empty cache each.
const FIRST_RUNS: usize = 11;
/// A search with Manhattan distance is stopped here, and counts as having taken this long.
const MANHATTAN_LIMIT: &str = "--time-limit=20s";

/// Standard output, and the seconds that the whole process took.
fn run(cache: &Path, arguments: &[&[&str]]) -> (String, f64) {
    let mut command = common::process();
    command.args(arguments.concat()).env("FBOUND_CACHE_DIR", cache);
    let started = Instant::now();
    let output = command.output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(matches!(output.status.code(), Some(0 | 3)), "{command:?}: {output:?}");
    (String::from_utf8(output.stdout).unwrap(), seconds)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn summary(runs: &[(Value, f64)]) -> String {
    let seconds = || runs.iter().map(|run| run.1);
    format!(
        "median {:.3} s, most {:.3} s; median {:.0} nodes; {} of {} optimal",
        median(seconds()),
        seconds().fold(0.0, f64::max),
        median(runs.iter().filter_map(|run| run.0["generated"].as_f64())),
        runs.iter().filter(|run| run.0["optimal"] == true).count(),
        runs.len()
    )
}

fn measure(size: &str, goal: &str, costs: &str, races_manhattan: bool) {
    println!("{size}, goal {goal}, cost {costs}");
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), &["--size", size, "--goal", goal][..]);
    let (cache, costs) = (folder.path(), &["--cost", costs][..]);
    let boards =
        run(cache, &[&["scramble", "--seed=2026", "--count", &BOARDS.to_string()], puzzle]).0;
    let solve = |cache: &Path, board, more: &[&str]| {
        let (record, seconds) =
            run(cache, &[&["solve", board, "--format=json"], puzzle, costs, more]);
        (record.parse::<Value>().unwrap(), seconds)
    };

    let first = |board| solve(tempfile::tempdir().unwrap().path(), board, &[]);
    println!(
        "  Empty cache: {}",
        summary(&Vec::from_iter(boards.lines().take(FIRST_RUNS).map(first)))
    );
    let seconds = run(cache, &[&["tables", "build"], puzzle, costs]).1;
    let bytes = ByteSize(Cache::at(cache).list().unwrap().iter().map(|table| table.bytes).sum());
    println!("  Building all tables: {seconds:.1} s, {bytes} on disk");

    let (mut tables, mut manhattan) = (Vec::new(), Vec::new());
    for board in boards.lines() {
        tables.push(solve(cache, board, &[]));
        manhattan.extend(
            races_manhattan
                .then(|| solve(cache, board, &["--heuristic=manhattan", MANHATTAN_LIMIT])),
        );
    }
    println!("  Tables cached: {}", summary(&tables));
    if races_manhattan {
        let pairs = || manhattan.iter().zip(&tables);
        assert!(
            pairs()
                .all(|(slow, fast)| slow.0["cost"].is_null() || slow.0["cost"] == fast.0["cost"])
        );
        println!("  Weighted Manhattan, {MANHATTAN_LIMIT}: {}", summary(&manhattan));
        println!(
            "  Median ratio of a board's times: {:.0}",
            median(pairs().map(|(slow, fast)| slow.1 / fast.1))
        );
    }
}

fn main() {
    common::run_parts(&[
        ("row", &|| measure("4x4", "rows:1", "unit", false)),
        ("fringe", &|| measure("4x4", "fringe", "unit", false)),
        ("row-5x5", &|| measure("5x5", "rows:1", "unit", false)),
        ("colours", &|| measure("4x4", "1 1 1 1/1 2 2 2/2 2 3 3/3 3 3 0", "unit", false)),
        ("heavy", &|| measure("4x4", "last", "heavy", true)),
        ("inverse", &|| measure("4x4", "last", "inverse", false)),
    ]);
}
