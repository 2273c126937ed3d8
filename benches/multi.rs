//! Times `fbound solve --metric multi` as users run it, on seeded random boards.
//!
//! `cargo bench --bench multi -- [SIZE]...`, with the sizes that `main` lists. It
//! begins with an empty cache of its own.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use fbound::puzzle::{Board, Goal, Scrambler, Shape};
use fbound::tables::{ByteSize, Cache};

/// Standard output, and the seconds that the whole process took.
fn run(cache: &Path, arguments: &str, boards: &[Board]) -> (String, f64) {
    let mut input = tempfile::tempfile().unwrap();
    let text: String = boards.iter().map(|board| format!("{board}\n")).collect();
    input.write_all(text.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let mut command = common::process();
    command.args(arguments.split(' ')).arg("--metric=multi").env("FBOUND_CACHE_DIR", cache);
    let started = Instant::now();
    let output = command.stdin(input).stderr(Stdio::null()).output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?}: {}", output.status);
    (String::from_utf8(output.stdout).unwrap(), seconds)
}

fn seeded(shape: Shape, count: usize) -> Vec<Board> {
    let (mut scrambler, goal) = (Scrambler::new(2026), Goal::Last.board(shape).unwrap());
    (0..count).map(|_| scrambler.uniform(&goal)).collect()
}

/// The median, the mean and the greatest of some values, each divided by `unit`.
fn spread(values: impl Iterator<Item = f64>, unit: f64) -> String {
    let mut values: Vec<f64> = values.map(|value| value / unit).collect();
    values.sort_by(f64::total_cmp);
    let (median, most) = (values[values.len() / 2], values[values.len() - 1]);
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    format!("median {median:.1}, mean {mean:.1}, most {most:.1}")
}

fn measure(shape: Shape, batch: usize, singles: usize) {
    const MILLISECOND: f64 = 1e-3;
    println!("{shape}");
    let boards = seeded(shape, batch);
    let singles = boards[..singles].chunks(1);
    let cold =
        singles.clone().map(|board| run(tempfile::tempdir().unwrap().path(), "solve", board).1);
    println!("  One board a process, empty cache, ms: {}", spread(cold, MILLISECOND));

    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path();
    let seconds = run(cache, &format!("tables build --size={shape}"), &[]).1;
    let bytes = ByteSize(Cache::at(cache).list().unwrap().iter().map(|table| table.bytes).sum());
    println!("  Building all tables: {seconds:.1} s, {bytes} on disk");

    let warm = singles.map(|board| run(cache, "solve", board).1);
    println!("  One board a process, tables cached, ms: {}", spread(warm, MILLISECOND));

    let (output, seconds) = run(cache, "solve --threads=1 --format=json", &boards);
    let records: Vec<serde_json::Value> =
        output.lines().map(|line| line.parse().unwrap()).collect();
    let field = |name| records.iter().map(move |record| record[name].as_f64().unwrap());
    let all_threads = run(cache, "solve --format=count", &boards).1;
    println!("  {batch} boards: {seconds:.1} s on one thread, {all_threads:.1} s on all");
    println!("    Search time on one thread, ms: {}", spread(field("seconds"), MILLISECOND));
    println!("    Thousands of nodes: {}", spread(field("generated"), 1e3));
    println!("    Moves: {}", spread(field("length"), 1.0));
}

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (size, batch, singles) in [("4x4", 1000, 101), ("3x5", 1000, 21), ("2x8", 200, 21)] {
        if wanted.is_empty() || wanted.iter().any(|word| word == size) {
            measure(size.parse().unwrap(), batch, singles);
        }
    }
}
