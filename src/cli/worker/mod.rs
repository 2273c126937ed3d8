//! `fbound worker`.

pub mod relay;
mod wire;

use std::io::{self, BufRead, Read, Write};
use std::sync::Mutex;

use crate::heuristics::HeuristicSpec;
use crate::search::{Limits, locked, threads};
use crate::solver::Solver;
use crate::solver::distributed::Executor;

use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::interrupt::{self, Busy};
use crate::cli::options::{MachineArgs, PuzzleArgs, proven_heuristics};
use crate::cli::{console, lifecycle};

const EXAMPLES: &str = r#"Examples:
  echo '{"op":"split","board":[8,6,7,2,5,4,3,0,1],"bound":31,"count":8}' |
    fbound worker
  echo '{"op":"search","board":[8,6,7,2,5,4,3,0,1],"bound":31,"prefixes":["L"]}' |
    fbound worker"#;

const MAX_LINE_BYTES: u64 = 16 << 20;

/// Answer work units that come as JSON lines, for a cluster's scheduler
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[arg(long, default_value_t, help = proven_heuristics())]
    heuristic: HeuristicSpec,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Outcome {
    let options = args.machine.options(args.puzzle.goal()?, Limits::new());
    let solver = Solver::new(options.heuristic(args.heuristic));
    let executor = solver.distributed().executor()?;
    let lines = Mutex::new(std::iter::from_fn(|| next_line(&mut io::stdin().lock())).fuse());
    let take = || locked(&lines).next();
    let serve = || {
        while let Some(line) = take() {
            let failed = |error| lifecycle::finish(Err(Failure::io("read the requests", &error)));
            let (line, _busy) = (line.unwrap_or_else(failed), Busy::new());
            if line.trim_ascii().is_empty() {
                continue;
            }
            let (id, task) = wire::read_request(&line, args.puzzle.size);
            let perform = |task| executor.perform(&task, interrupt::cancel());
            let reply = task.and_then(|task| perform(task).map_err(|error| error.to_string()));
            // Not through the console, which holds lines back.
            if let Err(error) = io::stdout().write_all(wire::write_reply(id, reply).as_bytes()) {
                console::output_failed(&error);
            }
            if interrupt::cancel().is_triggered() {
                return;
            }
        }
    };
    threads::on_each(executor.capacity(), serve);
    Ok(Exit::Done)
}

/// A line that is too long comes back longer than the limit, but cut short.
fn next_line(input: &mut impl BufRead) -> Option<io::Result<Vec<u8>>> {
    let mut line = Vec::new();
    let mut read = || {
        let length = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
        if length as u64 > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        Ok(length)
    };
    match read() {
        Ok(0) => None,
        length => Some(length.map(|_| line)),
    }
}
