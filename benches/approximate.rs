//! Measures `fbound solve --approximate` as users run it.
//!
//! `cargo bench --bench approximate -- [BOARDS [SECONDS]]` solves the first BOARDS (8) of each of
//! DeepCubeA's test sets, from the folder `shared` beside the checkout, in SECONDS (10) each and one
//! at a time. Then it solves one seeded board of each larger size. Peak memory needs GNU time.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::{Seek, Write};
use std::process::Command;
use std::time::Instant;

use fbound::puzzle::{Goal, Scrambler};
use fbound::tables::ByteSize;

struct Run {
    length: f64,
    lower_bound: f64,
    /// Of the whole process.
    seconds: f64,
    memory: ByteSize,
}

fn solve(board: &str, seconds: f64) -> Run {
    let (mut input, report) =
        (tempfile::tempfile().unwrap(), tempfile::NamedTempFile::new().unwrap());
    input.write_all(board.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let mut command = Command::new("time");
    command.args(["-q", "-f", "%M", "-o"]).arg(report.path()).arg(env!("CARGO_BIN_EXE_fbound"));
    command.args(["solve", "--approximate", "--format=json", &format!("--time-limit={seconds}s")]);
    command.env("FBOUND_CACHE_DIR", common::cache_dir()).stdin(input);

    let started = Instant::now();
    let output = command.output().expect("GNU time is installed");
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let [length, lower_bound] = ["length", "lower_bound"].map(|key| answer[key].as_f64().unwrap());
    let kilobytes: u64 = std::fs::read_to_string(report).unwrap().trim().parse().unwrap();
    Run { length, lower_bound, seconds, memory: ByteSize(kilobytes << 10) }
}

fn beside_deepcubea(side: usize, boards: usize, seconds: f64) {
    let rows = common::shared_rows(&format!("data/deepcubea-{}.tsv", side * side - 1));
    let race = |row: &Vec<String>| (solve(&row[1], seconds), row[2].parse::<f64>().unwrap());
    let runs: Vec<(Run, f64)> = rows.iter().take(boards).map(race).collect();
    let mean = |of: fn(&(Run, f64)) -> f64| runs.iter().map(of).sum::<f64>() / runs.len() as f64;
    let (ours, theirs) = (mean(|(run, _)| run.length), mean(|(_, theirs)| *theirs));
    println!(
        "{side}x{side}, {} boards: {ours:.2} moves against DeepCubeA's {theirs:.2} ({:+.2}%); \
         {} shorter, {} longer; lower bound {:.1}; {:.2} s a board, {} at peak",
        runs.len(),
        100.0 * (ours / theirs - 1.0),
        runs.iter().filter(|(run, theirs)| run.length < *theirs).count(),
        runs.iter().filter(|(run, theirs)| run.length > *theirs).count(),
        mean(|(run, _)| run.lower_bound),
        mean(|(run, _)| run.seconds),
        runs.iter().map(|(run, _)| run.memory).max().unwrap(),
    );
}

fn large(side: usize, seconds: f64) {
    let goal = Goal::Last.board(common::shape(side, side)).unwrap();
    let board = Scrambler::new(1).uniform(&goal).to_string();
    for (title, limit) in [("first answer", 1e-6), ("default limit", 1.0), ("full limit", seconds)]
    {
        let Run { length, lower_bound, seconds, memory } = solve(&board, limit);
        println!(
            "{side}x{side}, {title}: {length} moves, at least {lower_bound}; {seconds:.2} s, {memory}"
        );
    }
}

fn main() {
    const USAGE: &str = "the arguments are the boards of each size, and the seconds for each";
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let boards = arguments.next().map_or(8, |text| text.parse().expect(USAGE));
    let seconds = arguments.next().map_or(10.0, |text| text.parse().expect(USAGE));
    if boards > 0 {
        (5..=7).for_each(|side| beside_deepcubea(side, boards, seconds));
    }
    [10, 20, 100].into_iter().for_each(|side| large(side, seconds));
}
