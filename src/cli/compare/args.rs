//! The arguments of `fbound compare`.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::heuristics::HeuristicSpec;
use crate::render::chart::Kind;
use crate::solver::Algorithm;

use crate::cli::input::InputArgs;
use crate::cli::options::{
    CostArgs, ExecArgs, LimitArgs, MachineArgs, PuzzleArgs, all_heuristics, one_of,
};
use crate::front::compare::{Lineup, MAX_BOARDS};
use crate::front::values::OpenListChoice;
use crate::front::values::{Depths, parse_depths, parse_weight};

const EXAMPLES: &str = r#"Examples:
  fbound compare
  fbound compare --size 4x4 --heuristic linear-conflict --heuristic pdb:6-6-3
  fbound compare --algorithm iddfs --algorithm astar --heuristic misplaced \
    --heuristic manhattan --depth 2..24:2 --by-depth --plot nodes.svg
  fbound compare boards.txt --node-limit 1e6 --plot work.svg --plot-kind cactus
  fbound compare boards.txt --heuristic pdb --heuristic "exec:python3 mine.py""#;

/// The options that ask for random boards.
const MAKING: [&str; 3] = ["count", "seed", "depth"];

/// Run several heuristics or algorithms on the same boards
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("size", |size| size.help("Rows x columns, to make or to read [default: 3x3]")))]
#[command(mut_group("InputArgs", |group| group.conflicts_with_all(MAKING)))]
pub struct Args {
    /// A file of boards, a board itself, or - for standard input. With none and no pipe, boards are made
    #[arg(allow_negative_numbers = true, conflicts_with_all = MAKING)]
    pub(super) input: Vec<OsString>,

    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,

    #[command(flatten)]
    pub(super) cost: CostArgs,

    /// How many boards to make; with a range of depths, how many of each [default: 100 up to 9 cells, else 20; a fifth for a range]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_BOARDS))]
    pub(super) count: Option<u64>,

    /// The same seed gives the same boards as `fbound scramble` [default: 1]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,

    /// Make boards of exactly this many optimal moves, or of each in a range such as 10..20, or 2..24:2 with a step
    #[arg(long, value_name = "D", value_parser = parse_depths)]
    pub(super) depth: Option<Depths>,

    #[arg(long, help_heading = "Contenders")]
    #[arg(help = format!("Repeat it for each: {} [default: several that suit the boards]", all_heuristics()))]
    pub(super) heuristic: Vec<HeuristicSpec>,

    /// Repeat it for each; astar, idastar and greedy run with every heuristic [default: idastar]
    #[arg(long, value_parser = one_of(Algorithm::CHOICES, Algorithm::name), help_heading = "Contenders")]
    pub(super) algorithm: Vec<Algorithm>,

    /// Repeat it for each; each multiplies every heuristic, for solutions within W times optimal [default: 1]
    #[arg(long, value_name = "W", value_parser = parse_weight, help_heading = "Contenders")]
    pub(super) weight: Vec<f64>,

    /// What to call a heuristic: the first name is for the first --heuristic, and so on
    #[arg(long, help_heading = "Contenders")]
    pub(super) name: Vec<String>,

    /// How A* or greedy search keeps the nodes that it has yet to expand
    #[arg(long, default_value = "auto", value_parser = one_of(OpenListChoice::ALL, OpenListChoice::name), help_heading = "Contenders")]
    pub(super) open_list: OpenListChoice,

    /// IDA* as in Korf 1985: no pruning but the last move
    #[arg(long, help_heading = "Contenders")]
    pub(super) textbook: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    pub(super) format: Format,

    /// Show the mean nodes for each optimal length
    #[arg(long, help_heading = "Output")]
    pub(super) by_depth: bool,

    /// Draw a chart of nodes and time
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub(super) plot: Option<PathBuf>,

    /// Work against optimal length; boards solved within an amount of work; or each board's work against the first contender's
    #[arg(
        long,
        value_name = "KIND",
        default_value = "depth",
        requires = "plot",
        help_heading = "Output"
    )]
    #[arg(value_parser = one_of(Kind::ALL, Kind::name))]
    pub(super) plot_kind: Kind,

    #[command(flatten)]
    pub(super) reading: InputArgs,

    #[command(flatten)]
    pub(super) limits: LimitArgs,

    #[command(flatten)]
    pub(super) exec: ExecArgs,

    #[command(flatten)]
    pub(super) machine: MachineArgs,
}

impl Args {
    pub(super) fn lineup(&self) -> Lineup {
        Lineup {
            algorithms: self.algorithm.clone(),
            heuristics: self.heuristic.clone(),
            weights: self.weight.clone(),
            names: self.name.clone(),
            open_list: self.open_list.0,
            textbook: self.textbook,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    /// Tables of means and medians, and ratios
    #[default]
    Text,
    /// The same, to paste into a document
    Markdown,
    /// The tables, to \input in a paper
    Latex,
    /// One object a line, for each contender and board; with --by-depth, for each length
    Json,
    /// The same fields, under a header
    Csv,
}
