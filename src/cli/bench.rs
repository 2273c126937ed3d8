//! `fbound bench`: a fixed workload, whose node count is the signature of the search.

use std::time::Duration;

use crate::puzzle::{Goal, Scrambler, Shape};
use crate::render::figures::grouped;
use crate::search::Limits;
use crate::solver::{Algorithm, Solver, Status};

use crate::cli::console;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::interrupt::Busy;
use crate::cli::options::MachineArgs;

const EXAMPLES: &str = "Examples:
  fbound bench
  fbound bench --threads 4";

/// Time a fixed workload of a few seconds, on one thread unless --threads is given
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    machine: MachineArgs,
}

struct Part {
    side: usize,
    boards: usize,
    /// Each board is the end of this many random moves.
    steps: usize,
    /// `None` for textbook IDA*.
    algorithm: Option<Algorithm>,
    heuristic: &'static str,
}

/// Each of the search loops, and no table that takes long to build.
#[rustfmt::skip]
const WORKLOAD: [Part; 6] = [
    Part { side: 3, boards: 10, steps: 200, algorithm: Some(Algorithm::Bfs), heuristic: "zero" },
    Part { side: 4, boards: 20, steps: 50, algorithm: Some(Algorithm::AStar), heuristic: "manhattan" },
    Part { side: 4, boards: 20, steps: 60, algorithm: None, heuristic: "manhattan" },
    Part { side: 4, boards: 20, steps: 60, algorithm: Some(Algorithm::IdaStar), heuristic: "linear-conflict" },
    Part { side: 4, boards: 50, steps: 1000, algorithm: Some(Algorithm::IdaStar), heuristic: "pdb:6-6-3" },
    Part { side: 5, boards: 20, steps: 70, algorithm: Some(Algorithm::IdaStar), heuristic: "pdb:small" },
];

pub fn run(mut args: Args) -> Outcome {
    args.machine.threads.get_or_insert(1);
    let _busy = Busy::new();
    let (mut all_nodes, mut all_time) = (0, Duration::ZERO);
    console::print(&format!("{:<36} {:>12} {:>8} {:>12}\n", "Work", "Nodes", "Seconds", "Nodes/s"));
    for (seed, part) in (1..).zip(&WORKLOAD) {
        let (nodes, time) = part.measure(seed, &args.machine)?;
        let algorithm = part.algorithm.map_or("textbook", Algorithm::name);
        print_row(&format!("{0}x{0}, {algorithm}, {1}", part.side, part.heuristic), nodes, time);
        all_nodes += nodes;
        all_time += time;
    }
    print_row("Total", all_nodes, all_time);
    Ok(Exit::Done)
}

impl Part {
    fn measure(&self, seed: u64, machine: &MachineArgs) -> Result<(u64, Duration), Failure> {
        let shape = Shape::new(self.side, self.side).expect("a small square");
        let options = (machine.options(Goal::Last, Limits::new()))
            .algorithm(self.algorithm.unwrap_or_default())
            .textbook(self.algorithm.is_none())
            .heuristic(self.heuristic.parse().expect("a known name"));
        let solver = Solver::new(options);
        solver.prepare(shape)?;
        let (goal, mut scrambler) =
            (Goal::Last.board(shape).expect("it fits"), Scrambler::new(seed));
        let (mut nodes, mut time) = (0, Duration::ZERO);
        for _ in 0..self.boards {
            let answer = solver.solve(&scrambler.walk(&goal, self.steps))?;
            if let Status::Stopped(reason) = answer.status {
                return Err(Failure::new(Exit::Limit, reason));
            }
            nodes += answer.statistics.generated;
            time += answer.statistics.elapsed;
        }
        Ok((nodes, time))
    }
}

fn print_row(work: &str, nodes: u64, time: Duration) {
    let seconds = time.as_secs_f64();
    let speed = grouped((nodes as f64 / seconds) as u64);
    console::print(&format!("{work:<36} {nodes:>12} {seconds:>8.3} {speed:>12}\n"));
}
