//! Runs the sides of a race in turn, each run in a process of its own, and prints the ratios.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 3;
/// Noise weighs more on a short race, so that has more rounds, until it has taken this long.
const LEAST_TIME: Duration = Duration::from_secs(8);

/// What a side did, and how long that took without its preparations.
#[derive(Clone, Copy, Default)]
pub struct Work {
    seconds: f64,
    expanded: f64,
    cost: f64,
}

impl Work {
    /// Times `solve`, which returns a problem's optimal cost and the nodes that it expanded.
    pub fn of<'a, T>(problems: &'a [T], solve: impl FnMut(&'a T) -> (f64, u64)) -> Work {
        let (start, mut work) = (Instant::now(), Work::default());
        for (cost, expanded) in problems.iter().map(solve) {
            work.cost += cost;
            work.expanded += expanded as f64;
        }
        Work { seconds: start.elapsed().as_secs_f64(), ..work }
    }
}

/// The same problems solved in several ways. The first side is the peer.
pub struct Race {
    pub name: &'static str,
    pub sides: Vec<(&'static str, fn() -> Work)>,
}

/// Runs the races whose names hold the first argument, or all.
pub fn main(races: &[Race]) {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, race, side] = &arguments[..]
        && flag == "--side"
    {
        let race = races.iter().find(|known| known.name == race).unwrap();
        let Work { seconds, expanded, cost } = race.sides[side.parse::<usize>().unwrap()].1();
        return println!("{seconds} {expanded} {cost} {}", peak_megabytes().unwrap_or(f64::NAN));
    }
    // `cargo test --all-targets` starts benchmarks too, but without this flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    let filter = arguments.first().map_or("", String::as_str);
    races.iter().filter(|race| race.name.contains(filter)).for_each(Race::run);
}

impl Race {
    fn run(&self) {
        let mut runs = vec![Vec::new(); self.sides.len()];
        let started = Instant::now();
        while runs[0].len() < ROUNDS || started.elapsed() < LEAST_TIME {
            for (side, runs) in runs.iter_mut().enumerate() {
                runs.push(self.run_in_child(side));
            }
        }
        let fastest = |runs: &Vec<(Work, f64)>| {
            *runs.iter().min_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds)).unwrap()
        };
        let (peer, peer_peak) = fastest(&runs[0]);
        println!("{:<26} seconds    expanded  peak MB    speed  per node   memory", self.name);
        for ((name, _), (work, peak)) in self.sides.iter().zip(runs.iter().map(fastest)) {
            let Work { seconds, expanded, cost } = work;
            assert!((cost - peer.cost).abs() <= 1e-9 * cost, "{name}: {cost}, not {}", peer.cost);
            let (speed, memory) = (peer.seconds / seconds, peak / peer_peak);
            let per_node = speed * expanded / peer.expanded;
            println!(
                "  {name:<24}{seconds:>8.3}{expanded:>12}{peak:>9.0}\
                 {speed:>8.2}x{per_node:>9.2}x{memory:>8.2}x"
            );
        }
    }

    fn run_in_child(&self, side: usize) -> (Work, f64) {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--side", self.name, &side.to_string()]).stderr(Stdio::inherit());
        let output = String::from_utf8(child.output().unwrap().stdout).unwrap();
        let figures = output.split_whitespace().map(|figure| figure.parse().unwrap());
        let [seconds, expanded, cost, peak] = *Vec::from_iter(figures) else {
            panic!("{}: the side `{}` failed", self.name, self.sides[side].0);
        };
        (Work { seconds, expanded, cost }, peak)
    }
}

/// The most memory that this process has held. Only Linux tells it this way.
pub fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
