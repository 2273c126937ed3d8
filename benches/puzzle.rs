//! Times the `fbound` binary as users run it, beside another build of it.
//!
//! `cargo bench --bench puzzle -- [PART]...`, with the parts that `main` lists. Public boards come
//! from the folder `shared` beside the checkout, and `FBOUND_OTHER` names the other build. The sides
//! take turns, so that a ratio is fair even on a busy machine.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use fbound::puzzle::{Board, Goal, Scrambler, Shape};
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
    assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{command:?}: {}", output.status);
    Run { stdout: String::from_utf8(output.stdout).unwrap(), seconds }
}

fn solve(options: &str) -> Command {
    let mut command = common::process();
    command.args(["solve", "--goal=first"]).args(options.split_whitespace());
    command
}

/// The same command for the other build.
fn other(ours: &Command) -> Command {
    let program = std::env::var_os("FBOUND_OTHER").expect("FBOUND_OTHER names a build of fbound");
    let mut command = Command::new(program);
    command.args(ours.get_args()).env("FBOUND_CACHE_DIR", common::cache_dir());
    command
}

/// Sums over boards.
#[derive(Clone, Copy, Default)]
struct Totals {
    solved: usize,
    /// The lengths, or their bounds.
    moves: f64,
    generated: f64,
    /// The searches' own, and those of the whole processes.
    seconds: f64,
    wall_seconds: f64,
}

impl Totals {
    fn of(run: Run) -> Totals {
        let board = |line: &str| {
            let json: serde_json::Value = line.parse().unwrap();
            let [moves, generated, seconds] =
                ["lower_bound", "generated", "seconds"].map(|name| json[name].as_f64().unwrap());
            let solved = usize::from(json["optimal"] == true);
            Totals { solved, moves, generated, seconds, wall_seconds: 0.0 }
        };
        let process = Totals { wall_seconds: run.seconds, ..Totals::default() };
        run.stdout.lines().map(board).fold(process, Totals::plus)
    }

    fn plus(self, other: Totals) -> Totals {
        Totals {
            solved: self.solved + other.solved,
            moves: self.moves + other.moves,
            generated: self.generated + other.generated,
            seconds: self.seconds + other.seconds,
            wall_seconds: self.wall_seconds + other.wall_seconds,
        }
    }
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// The totals of this build and of the other, which are each other's check.
fn turn(boards: &[Board], options: &str) -> [Totals; 2] {
    let ours = solve(&format!("--threads=1 --format=json {options}"));
    let theirs = other(&ours);
    let sides = [ours, theirs].map(|mut side| Totals::of(run(&mut side, boards)));
    assert!(sides[0].moves == sides[1].moves || options.contains("limit"), "the lengths differ");
    sides
}

fn report(title: &str, [ours, theirs]: [Totals; 2]) {
    let work = |Totals { generated, seconds, wall_seconds, .. }| {
        format!("{seconds:.3} s ({wall_seconds:.2} in all), {:.1} million nodes", generated / 1e6)
    };
    let ratio = theirs.seconds / ours.seconds;
    println!("{title}: {}; the other {}; {ratio:.2} times its speed", work(ours), work(theirs));
}

/// Short work is repeated, and the round with the median ratio counts.
fn race(title: &str, boards: &[Board], options: &str) {
    let mut rounds = Vec::from_iter((0..ROUNDS).map(|_| turn(boards, options)));
    let ratio = |[ours, theirs]: &[Totals; 2]| theirs.seconds / ours.seconds;
    rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    report(title, rounds[ROUNDS / 2]);
}

/// Long work runs once, with a process for each board.
fn long_race(title: &str, turns: impl Iterator<Item = [Totals; 2]>) {
    build_tables("--size=5x5");
    let sum = turns.fold([Totals::default(); 2], |sum, sides| {
        report("  One board", sides);
        [0, 1].map(|side| sum[side].plus(sides[side]))
    });
    report(title, sum);
}

/// Seeded boards that take the other build 1 to 5 minutes. A forecast only spares it hopeless tries.
fn seeded_minutes() {
    let is_likely = |board: &&Board| {
        let mut forecast = common::process();
        forecast.args("forecast --goal=first --heuristic=pdb --threads=1 --format=json".split(' '));
        let json: serde_json::Value =
            run(&mut forecast, std::slice::from_ref(board)).stdout.parse().unwrap();
        (60.0..200.0).contains(&json["seconds"].as_f64().unwrap())
    };
    let limited = |ours: &Command| {
        let mut theirs = other(ours);
        theirs.arg("--time-limit=301");
        theirs
    };
    let turns = |board: &Board| {
        let board = std::slice::from_ref(board);
        let mut ours = solve("--threads=1 --format=json");
        let theirs = Totals::of(run(&mut limited(&ours), board));
        let sides = || [Totals::of(run(&mut ours, board)), theirs];
        let sides = (60.0..300.0).contains(&theirs.seconds).then(sides);
        sides.inspect(|[ours, theirs]| assert_eq!(ours.moves, theirs.moves, "the lengths differ"))
    };
    let boards = seeded("5x5", 200);
    long_race("6 seeded 5x5", boards.iter().filter(is_likely).filter_map(turns).take(6));
}

fn other_shapes() {
    const LIMIT: f64 = 30.0;
    for size in ["3x6", "4x5", "2x10", "3x7", "4x6"] {
        // That leaves out the huge pool, which is too slow to load for so short a search.
        let (size_and_memory, boards) =
            (format!("--size={size} --memory-limit=3G"), seeded(size, 10));
        build_tables(&size_and_memory);
        let options = format!("{size_and_memory} --time-limit={LIMIT}");
        let turns = Vec::from_iter(boards.chunks(1).map(|board| turn(board, &options)));
        let [ours, theirs] = [0, 1].map(|side| {
            let boards = turns.iter().map(|sides| sides[side]);
            let time = |one: Totals| if one.solved == 1 { one.seconds } else { f64::INFINITY };
            let seconds = Vec::from_iter(boards.clone().map(time));
            let median = median(seconds.iter().copied());
            let bound = boards.map(|one| one.moves).sum::<f64>() / 10.0;
            format!("median {median:.3} s of {seconds:.2?}; at least {bound} moves on average")
        });
        println!("{size}: {ours}\n  the other {theirs}");
    }
}

/// For the other build too, if there is one.
fn build_tables(options: &str) {
    let mut ours = common::process();
    run(ours.args(["tables", "build"]).args(options.split(' ')), &[]);
    if std::env::var_os("FBOUND_OTHER").is_some() {
        run(&mut other(&ours), &[]);
    }
}

fn on_two_threads(title: &str, boards: &[Board]) {
    let options = |threads| format!("--heuristic=pdb --format=count --threads={threads}");
    // Loading the tables is the same for both, and is measured on a solved board.
    let solved = [goal(boards[0].shape())];
    let round = |_| {
        [1, 2].map(|threads| {
            let loading = run(&mut solve(&options(threads)), &solved).seconds;
            run(&mut solve(&options(threads)), boards).seconds - loading
        })
    };
    run(&mut solve(&options(2)), &solved);
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let [one, two] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side])));
    let ratio = median(rounds.iter().map(|[one, two]| one / two));
    println!("{title}: {one:.2} s on one thread, {two:.2} s on two; {ratio:.2} times as fast");
}

/// By each board's own `seconds`, since the time that a pool takes to load varies too much.
fn hard_boards_on_two_threads() {
    let on_both = |board| {
        let sides = [2, 1].map(|threads| {
            Totals::of(run(&mut solve(&format!("--format=json --threads={threads}")), board))
        });
        assert_eq!(sides[0].moves, sides[1].moves, "the lengths differ");
        sides
    };
    let boards = published("data/korf-felner50.tsv");
    long_race(
        "The 33rd to the 35th, two threads against one",
        boards[32..35].chunks(1).map(on_both),
    );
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
    let solved = [goal(common::shape(4, 4))];
    let (ours, peak) = peak_memory(command.env("FBOUND_CACHE_DIR", cache.path()), &solved);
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
}

fn whole_processes() {
    let cold = |board: &Board| {
        let cache = tempfile::tempdir().unwrap();
        run(solve("").env("FBOUND_CACHE_DIR", cache.path()), std::slice::from_ref(board)).seconds
    };
    let small = seeded("3x3", 51);
    let (milliseconds, peak) =
        (1e3 * median(small.iter().map(cold)), peak_memory(&solve(""), &small[..1]).1);
    println!("One 3x3 board, empty cache: median {milliseconds:.1} ms, {peak}");

    let all = common::arrangements(common::shape(3, 3));
    let seconds = median((0..ROUNDS).map(|_| run(&mut solve("--format=moves"), &all).seconds));
    println!("All {} 3x3 arrangements, with moves: {seconds:.2} s", all.len());

    let boards = seeded("4x4", 31);
    println!("One 4x4 board, empty cache: median {:.2} s", median(boards.iter().map(cold)));
    build_tables("--size=4x4");
    let warm = boards.chunks(1).map(|board| run(&mut solve(""), board).seconds);
    println!("One 4x4 board, tables cached: median {:.0} ms", 1e3 * median(warm));
}

fn goal(shape: Shape) -> Board {
    Goal::First.board(shape).unwrap()
}

fn seeded(size: &str, count: usize) -> Vec<Board> {
    let (mut scrambler, goal) = (Scrambler::new(2026), goal(size.parse().unwrap()));
    (0..count).map(|_| scrambler.uniform(&goal)).collect()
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
    let korf_felner = |title, places: std::ops::Range<usize>| {
        let boards = published("data/korf-felner50.tsv");
        long_race(title, boards[places].chunks(1).map(|board| turn(board, "")))
    };
    common::run_parts(&[
        ("4x4", &|| {
            build_tables("--size=4x4");
            race("Korf 100", &korf(), "");
            race("1,000 seeded", &seeded("4x4", 1000), "");
            race("80 moves", &eighty_move_boards(), "");
        }),
        ("5x5-easy", &|| korf_felner("The 10 easiest", 0..10)),
        ("5x5-middle", &|| korf_felner("The 17th to the 28th", 16..28)),
        ("5x5-seeded", &seeded_minutes),
        ("shapes", &other_shapes),
        ("build", &building),
        ("threads", &|| {
            on_two_threads("3,000 seeded 4x4", &seeded("4x4", 3000));
            on_two_threads("The first of 80 moves", &eighty_move_boards()[..1]);
            on_two_threads("80 moves", &eighty_move_boards());
        }),
        ("threads-5x5", &hard_boards_on_two_threads),
        ("process", &whole_processes),
    ]);
}
