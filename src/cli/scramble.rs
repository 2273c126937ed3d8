//! `fbound scramble`.

use std::ops::ControlFlow;

use crate::cli::console;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::options::{LimitArgs, MachineArgs, MetricArgs, PuzzleArgs};
use crate::front::scramble::Order;
use crate::front::values::{Depths, parse_count, parse_depths};
use crate::puzzle::{Metric, Shape};

const EXAMPLES: &str = "Examples:
  fbound scramble --size 4x4
  fbound scramble --size 3x3 --count 100 --seed 7 | fbound solve --format count
  fbound scramble --size 4x4 --depth 40 --count 5
  fbound scramble --size 4x4 --depth 25 --metric multi";

/// Print solvable boards, one a line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("size", |size| size.help("Rows x columns")))]
#[command(mut_arg("time_limit", |limit| limit.help(
    "The most search time for finding a board of a given --depth [default: 30s]"
)))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// How many boards; with a range of depths, how many of each
    #[arg(long, value_name = "N", value_parser = parse_count, default_value = "1")]
    count: u64,

    /// The same seed gives the same boards, everywhere [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Exactly this many optimal moves, or each in a range such as 10..20, or 2..24:2 with a step [default: any solvable board, uniformly]
    #[arg(long, value_name = "D", value_parser = parse_depths)]
    depth: Option<Depths>,

    #[command(flatten)]
    counting: MetricArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Outcome {
    let shape = args.puzzle.required_size()?;
    let options = args.machine.options(args.puzzle.goal()?, args.limits.limits());
    let order = Order { shape, count: args.count, seed: args.seed, depths: args.depth };
    if args.depth.is_none() && (args.limits.is_given() || args.counting.metric != Metric::Single) {
        console::idle("--metric and the limits", "without --depth no board is searched");
    }
    let mut size = size_line(shape);
    order.boards(options.metric(args.counting.metric), |board| {
        console::print(&format!("{}{board}\n", std::mem::take(&mut size)));
        ControlFlow::Continue(())
    })?;
    Ok(Exit::Done)
}

/// What to print above boards of this shape: mostly nothing. But unless its size comes first, a line
/// of 4 or 9 tiles reads as a square.
pub fn size_line(shape: Shape) -> String {
    let (area, is_line) = (shape.area(), shape.rows().min(shape.cols()) == 1);
    if is_line && area > 1 && area.isqrt().pow(2) == area {
        format!("{shape}\n")
    } else {
        String::new()
    }
}
