//! `fbound scramble`, and the options by which `compare` makes its boards too.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use fbound::analysis::scrambles_at;
use fbound::puzzle::{Board, Goal, Metric, Scrambler, Shape};
use fbound::search::Limits;

use crate::console;
use crate::exit::{Exit, Failure, Outcome};
use crate::options::{LimitArgs, MachineArgs, MetricArgs, PuzzleArgs, parse_count};

const EXAMPLES: &str = "Examples:
  fbound scramble --size 4x4
  fbound scramble --size 3x3 --count 100 --seed 7 | fbound solve --format count
  fbound scramble --size 4x4 --depth 40 --count 5
  fbound scramble --size 4x4 --depth 25 --metric multi";

/// How long to search for one board of a given depth, where no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(30);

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
    let order = Order {
        shape: args.puzzle.required_size()?,
        goal: args.puzzle.goal()?,
        count: args.count,
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        depths: args.depth,
    };
    let limits = args.limits.is_given().then(|| args.limits.limits());
    if order.depths.is_none() && (limits.is_some() || args.counting.metric != Metric::Single) {
        console::idle("--metric and the limits", "without --depth no board is searched");
    }
    let mut size = size_line(order.shape);
    order.fill_by(args.counting.metric, &args.machine, limits, |board| {
        console::print(&format!("{}{board}\n", std::mem::take(&mut size)));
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

/// Which boards to make.
pub struct Order {
    pub shape: Shape,
    pub goal: Goal,
    pub count: u64,
    pub seed: u64,
    pub depths: Option<Depths>,
}

impl Order {
    pub fn fill(
        &self,
        machine: &MachineArgs,
        limits: Option<Limits>,
        deliver: impl FnMut(Board),
    ) -> Result<(), Failure> {
        self.fill_by(Metric::Single, machine, limits, deliver)
    }

    fn fill_by(
        &self,
        metric: Metric,
        machine: &MachineArgs,
        limits: Option<Limits>,
        mut deliver: impl FnMut(Board),
    ) -> Result<(), Failure> {
        let Some(depths) = self.depths else {
            let goal = self.goal.board(self.shape).map_err(Failure::bad_input)?;
            let mut scrambler = Scrambler::new(self.seed);
            (0..self.count).for_each(|_| deliver(scrambler.uniform(&goal)));
            return Ok(());
        };
        let limits = limits.unwrap_or_else(|| Limits::new().time(DEFAULT_TIME));
        let options = machine.options(self.goal.clone(), limits).metric(metric);
        for board in scrambles_at(self.shape, &options, depths.all(), self.count, self.seed)? {
            deliver(board?);
        }
        Ok(())
    }
}

/// Optimal lengths from `first` to `last`, which is one of them.
#[derive(Clone, Copy)]
pub struct Depths {
    pub first: u16,
    pub last: u16,
    pub step: u16,
}

impl Depths {
    pub fn all(self) -> Vec<u16> {
        (self.first..=self.last).step_by(self.step.into()).collect()
    }
}

/// `12`, or a range with both ends in it: `10..20`, `10..=20`, `10-20`; with a step, `2..24:2`.
pub fn parse_depths(text: &str) -> Result<Depths, &'static str> {
    let (range, step) = text.split_once(':').unwrap_or((text, "1"));
    let ends = ["..=", "..", "-"].into_iter().find_map(|between| range.split_once(between));
    let (first, last) = ends.unwrap_or((text, text));
    match [first, last, step].map(|number| number.trim().parse::<u16>()) {
        [Ok(first), Ok(last), _] if first > last => {
            Err("a range runs from the lower depth to the higher, such as 10..20")
        }
        [Ok(first), Ok(last), Ok(step @ 1..)] => {
            Ok(Depths { first, last: last - (last - first) % step, step })
        }
        [Ok(_), Ok(_), _] => Err("a step is a whole number from 1, as in 2..24:2"),
        _ => Err(
            "a depth is a number of moves from 0 to 65535, or a range such as 10..20 or 2..24:2",
        ),
    }
}
