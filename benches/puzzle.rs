//! Times the `fbound` binary as users run it, beside a baseline solver where there is one.
//!
//! `cargo bench --bench puzzle -- [PART]...`, with the parts that `main` lists. Public boards and
//! the baseline come from the folder `shared` beside the checkout. Each figure is a median of
//! interleaved runs, so that a ratio is fair even on a busy machine.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::tables::ByteSize;

const ROUNDS: usize = 7;

struct Run {
    stdout: String,
    seconds: f64,
}

fn run(command: &mut Command, boards: &[Board]) -> Run {
    let mut input = tempfile::tempfile().unwrap();
    let text: String =
        boards.iter().map(|board| board.to_string().replace('/', " ") + "\n").collect();
    input.write_all(text.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let started = Instant::now();
    let output = command.stdin(input).stderr(Stdio::null()).output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {}", output.status);
    Run { stdout: String::from_utf8(output.stdout).unwrap(), seconds }
}

fn solve(options: &str) -> Command {
    let mut command = common::process();
    command.args(["solve", "--goal=first"]).args(options.split_whitespace());
    command
}

fn baseline(mode: &str) -> Command {
    let mut command = Command::new("bash");
    command.arg(common::shared("baseline/run")).arg(mode);
    command
}

/// The sums of the lengths, the generated nodes and the search's own seconds.
fn totals(output: &str) -> [f64; 3] {
    let row = |line: &str| match line.parse::<serde_json::Value>() {
        Ok(json) => ["length", "generated", "seconds"].map(|field| json[field].as_f64().unwrap()),
        Err(_) => [0, 1, 2].map(|field| line.split('\t').nth(field).unwrap().parse().unwrap()),
    };
    output.lines().map(row).fold([0.0; 3], |sum, row| [0, 1, 2].map(|i| sum[i] + row[i]))
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Short work is repeated. Long work runs once, with the sides taking turns board by board.
fn beside_baseline(title: &str, boards: &[Board], options: &str, mode: &str) {
    let options = format!("--threads=1 --format=json {options}");
    let (rounds, at_once) = if mode == "24" { (1, 1) } else { (ROUNDS, boards.len()) };
    let round = |_| {
        let mut outputs = [String::new(), String::new()];
        for boards in boards.chunks(at_once) {
            for (output, mut side) in outputs.iter_mut().zip([solve(&options), baseline(mode)]) {
                *output += &run(&mut side, boards).stdout;
            }
        }
        outputs.map(|output| totals(&output))
    };
    let rounds: Vec<_> = (0..rounds).map(round).collect();
    assert_eq!(rounds[0][0][0], rounds[0][1][0], "the lengths differ");
    let [ours, theirs] = [0, 1].map(|side| {
        let seconds = median(rounds.iter().map(|round| round[side][2]));
        format!("{seconds:.3} s for {:.1} million nodes", rounds[0][side][1] / 1e6)
    });
    let ratio = median(rounds.iter().map(|[ours, theirs]| theirs[2] / ours[2]));
    println!("{title}: {ours}; baseline {theirs}; {ratio:.2} times its speed");
}

fn build_tables(side: usize) {
    run(common::process().args(["tables", "build", &format!("--size={side}x{side}")]), &[]);
}

fn on_two_threads(title: &str, boards: &[Board], rounds: usize) {
    let options = |threads| format!("--heuristic=pdb --format=count --threads={threads}");
    // Loading the tables is the same for both, and is measured on a solved board.
    let solved = [goal(boards[0].shape().rows())];
    let round = |_| {
        let loading = run(&mut solve(&options(1)), &solved).seconds;
        [1, 2].map(|threads| run(&mut solve(&options(threads)), boards).seconds - loading)
    };
    run(&mut solve(&options(2)), &solved);
    let rounds: Vec<_> = (0..rounds).map(round).collect();
    let [one, two] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side])));
    let ratio = median(rounds.iter().map(|[one, two]| one / two));
    println!("{title}: {one:.2} s on one thread, {two:.2} s on two; {ratio:.2} times as fast");
}

/// The most memory that a command holds, by GNU time.
fn peak_memory(command: &Command, boards: &[Board]) -> (Run, String) {
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut timed = Command::new("time");
    timed.args(["-q", "-f", "%M", "-o"]).arg(report.path()).arg(command.get_program());
    timed
        .args(command.get_args())
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let run = run(&mut timed, boards);
    let kilobytes: u64 = std::fs::read_to_string(report).unwrap().trim().parse().unwrap();
    (run, ByteSize(kilobytes << 10).to_string())
}

fn folder_size(folder: &Path) -> ByteSize {
    let files = std::fs::read_dir(folder).unwrap();
    ByteSize(files.map(|file| file.unwrap().metadata().unwrap().len()).sum())
}

fn building() {
    let cache = tempfile::tempdir().unwrap();
    let mut command = solve("--heuristic=pdb:7-8 --threads=2");
    let (ours, peak) = peak_memory(command.env("FBOUND_CACHE_DIR", cache.path()), &[goal(4)]);
    println!(
        "Building 7-8: {:.1} s, {} on disk, {peak} at peak",
        ours.seconds,
        folder_size(cache.path())
    );

    for size in ["4x4", "5x5"] {
        let cache = tempfile::tempdir().unwrap();
        let mut command = common::process();
        command.args(["tables", "build", "--size", size]).env("FBOUND_CACHE_DIR", cache.path());
        let (run, peak) = peak_memory(&command, &[]);
        let disk = folder_size(cache.path());
        println!("  all of {size}: {:.1} s, {disk} on disk, {peak} at peak", run.seconds);
    }

    // Its first run compiles it; 6-6-3 shares no table with 7-8.
    run(baseline("15-663").env("TMPDIR", cache.path()), &[]);
    let theirs = run(baseline("15").env("TMPDIR", cache.path()), &[]).seconds;
    println!("  baseline {theirs:.1} s; {:.2} times its time", ours.seconds / theirs);
}

fn whole_processes() {
    let cold = |board: &Board| {
        let cache = tempfile::tempdir().unwrap();
        run(solve("").env("FBOUND_CACHE_DIR", cache.path()), std::slice::from_ref(board)).seconds
    };
    let small = seeded(3, 51, None);
    let (milliseconds, peak) =
        (1e3 * median(small.iter().map(cold)), peak_memory(&solve(""), &small[..1]).1);
    println!("One 3x3 board, empty cache: median {milliseconds:.1} ms, {peak}");

    let all = common::arrangements(common::shape(3, 3));
    let seconds = median((0..ROUNDS).map(|_| run(&mut solve("--format=moves"), &all).seconds));
    println!("All {} 3x3 arrangements, with moves: {seconds:.2} s", all.len());

    let boards = seeded(4, 31, None);
    println!("One 4x4 board, empty cache: median {:.2} s", median(boards.iter().map(cold)));
    build_tables(4);
    let warm = boards.chunks(1).map(|board| run(&mut solve(""), board).seconds);
    println!("One 4x4 board, tables cached: median {:.0} ms", 1e3 * median(warm));
}

fn goal(side: usize) -> Board {
    Goal::First.board(common::shape(side, side)).unwrap()
}

/// Uniform boards, or the ends of random walks.
fn seeded(side: usize, count: usize, steps: Option<usize>) -> Vec<Board> {
    let (mut scrambler, goal) = (Scrambler::new(2026), goal(side));
    let board = |_| match steps {
        None => scrambler.uniform(&goal),
        Some(steps) => scrambler.walk(&goal, steps),
    };
    (0..count).map(board).collect()
}

fn published(file: &str) -> Vec<Board> {
    common::shared_rows(file).iter().map(|row| row[1].parse().unwrap()).collect()
}

/// Turned half way round and renumbered, for a goal with the blank first.
fn eighty_move_boards() -> Vec<Board> {
    let turned = |board: Board| {
        Board::new(board.shape(), board.tiles().iter().rev().map(|tile| (16 - tile.0) % 16))
    };
    published("data/eighty-moves.tsv").into_iter().map(|board| turned(board).unwrap()).collect()
}

fn main() {
    let korf = || published("data/korf100.tsv");
    let easiest = || published("data/korf-felner50.tsv")[..5].to_vec();
    let parts: [(&str, &dyn Fn()); 8] = [
        ("4x4", &|| {
            build_tables(4);
            beside_baseline("Korf 100", &korf(), "", "15");
            beside_baseline("1,000 seeded", &seeded(4, 1000, None), "", "15");
            beside_baseline("80 moves", &eighty_move_boards(), "", "15");
        }),
        ("textbook", &|| {
            beside_baseline("Korf 1 and 2, textbook", &korf()[..2], "--textbook", "15-manhattan")
        }),
        ("5x5", &|| {
            build_tables(5);
            beside_baseline("5 easiest 5x5", &easiest(), "", "24");
        }),
        ("walks", &|| {
            build_tables(5);
            beside_baseline("20 walks on 5x5", &seeded(5, 20, Some(130)), "", "24");
        }),
        ("build", &building),
        ("threads", &|| {
            on_two_threads("3,000 seeded 4x4", &seeded(4, 3000, None), ROUNDS);
            on_two_threads("The first of 80 moves", &eighty_move_boards()[..1], ROUNDS);
            on_two_threads("80 moves", &eighty_move_boards(), ROUNDS);
        }),
        ("threads-5x5", &|| {
            on_two_threads("5 easiest 5x5", &easiest(), 1);
            on_two_threads("20 walks on 5x5", &seeded(5, 20, Some(130)), 1);
        }),
        ("process", &whole_processes),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure();
        }
    }
}
