//! The arguments of `fbound solve`, and which of them go together.

use std::ffi::OsString;

use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Goal, Metric};
use fbound::render::moves::Spelling;
use fbound::search::OpenList;
use fbound::solver::{Algorithm, Choice, Conflict, Options};
use fbound::text::{Judge, Notation};

use super::format::Format;
use super::resume::ResumeArgs;
use super::view::ViewArgs;
use crate::exit::Failure;
use crate::input::InputArgs;
use crate::options::{
    ExecArgs, LimitArgs, MachineArgs, MetricArgs, PuzzleArgs, all_heuristics, one_of, parse_weight,
};
use crate::{console, table_events};

const EXAMPLES: &str = r#"Examples:
  fbound solve "8 6 7/2 5 4/3 0 1"
  fbound solve 1 2 3 4 0 6 7 5 8 --show --notation tile
  fbound solve 867254301 --algorithm astar --heuristic linear-conflict
  fbound scramble --size 7x7 | fbound solve --approximate --time-limit 5s
  fbound solve hard.txt --checkpoint hard.checkpoint
  fbound solve boards.txt --goal first --format json --time-limit 10s"#;

/// Solve each board and print its moves
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// A file of boards, or a board itself. With none, or -, standard input
    #[arg(allow_negative_numbers = true)]
    pub(super) input: Vec<OsString>,

    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,

    #[command(flatten)]
    pub(super) counting: MetricArgs,

    /// What to print for each board
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    pub(super) format: Format,

    /// A letter is where the blank goes, or where the tile goes; or name the tile that moves
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL, Notation::name), help_heading = "Output")]
    pub(super) notation: Notation,

    /// Write runs with a count: R2D3
    #[arg(long, help_heading = "Output")]
    pub(super) compact: bool,

    /// Read and print exactly as this online judge does
    #[arg(long, value_parser = one_of(Judge::ALL, Judge::name), help_heading = "Output")]
    #[arg(conflicts_with_all = ["format", "notation", "compact", "all", "size", "weight", "approximate"])]
    #[arg(conflicts_with_all = ["input_format", "column", "goal_from_input"])]
    pub(super) judge: Option<Judge>,

    /// List every optimal solution, in alphabetical order of the blank's letters
    #[arg(long, conflicts_with_all = ["canonical", "trace"], help_heading = "Output")]
    pub(super) all: bool,

    /// Print the alphabetically first optimal solution, the same on every run
    #[arg(long, conflicts_with = "trace", help_heading = "Output")]
    pub(super) canonical: bool,

    /// Print the moves that remain, and every first move that keeps the solution optimal
    #[arg(long, help_heading = "Output")]
    #[arg(conflicts_with_all = ["judge", "all", "canonical", "trace", "show", "play", "svg"])]
    pub(super) hint: bool,

    /// Show each of A*'s expansions, or each of IDA*'s bounds. Unless the format is text, on standard error
    #[arg(long, help_heading = "Output")]
    pub(super) trace: bool,

    #[command(flatten)]
    pub(super) view: ViewArgs,

    /// For big boards: find a solution at once, and shorten it until a limit; with none, for 1s
    #[arg(long, help_heading = "Search")]
    pub(super) approximate: bool,

    /// Multiply the heuristic by W: a faster search, for a solution within W times optimal
    #[arg(long, value_name = "W", value_parser = parse_weight, help_heading = "Search")]
    pub(super) weight: Option<f64>,

    /// The search to run; without --weight, every one is optimal
    #[arg(long, default_value_t, value_parser = one_of(Algorithm::ALL, Algorithm::name), help_heading = "Search")]
    pub(super) algorithm: Algorithm,

    #[arg(long, default_value_t, help = all_heuristics(), help_heading = "Search")]
    pub(super) heuristic: HeuristicSpec,

    /// How A* keeps the nodes that it has yet to expand
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    pub(super) open_list: OpenListArg,

    /// IDA* as in Korf 1985: one thread a board, depth first, no pruning but the last move
    #[arg(long, help_heading = "Search")]
    pub(super) textbook: bool,

    #[command(flatten)]
    pub(super) resume: ResumeArgs,

    #[command(flatten)]
    pub(super) reading: InputArgs,

    #[command(flatten)]
    pub(super) limits: LimitArgs,

    #[command(flatten)]
    pub(super) exec: ExecArgs,

    #[command(flatten)]
    pub(super) machine: MachineArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum OpenListArg {
    #[default]
    Auto,
    Buckets,
    Heap,
}

impl From<OpenListArg> for OpenList {
    fn from(chosen: OpenListArg) -> OpenList {
        if chosen == OpenListArg::Heap { OpenList::Heap } else { OpenList::Buckets }
    }
}

impl Args {
    pub(super) fn options(&self, goal: Goal) -> Options {
        let mut options = self.machine.options(goal, self.limits.limits());
        if self.limits.time_limit.is_some() && self.heuristic != HeuristicSpec::Auto {
            options = options.on_table_event(table_events::show_off_the_clock);
        }
        (self.exec.apply(options, std::slice::from_ref(&self.heuristic)))
            .metric(self.counting.metric)
            .approximate(self.approximate)
            .weight(self.weight.unwrap_or(1.0))
            .algorithm(self.algorithm)
            .heuristic(self.heuristic.clone())
            .open_list(self.open_list.into())
            .textbook(self.textbook)
    }

    /// Refuses options that cannot go together, and mentions those that play no part.
    pub(super) fn check(&self, options: &Options) -> Result<(), Failure> {
        let shows_moves = self.format != Format::Count || self.view.play || self.view.svg.is_some();
        if !shows_moves && (self.compact || self.notation != Notation::default()) {
            console::idle("--notation and --compact", "--format count shows no moves");
        } else if self.compact && self.notation == Notation::Numbers {
            console::idle("--compact", "the numbers of tiles make no runs");
        }
        if let Some(Conflict { first, second, reason }) = options.conflict_with(&self.choices()) {
            let (first, second) = (self.as_typed(first), self.as_typed(second));
            return Err(Failure::bad_input(format_args!(
                "{first} cannot be used with {second}: {reason}"
            )));
        }
        // What is left concerns only the input and the output.
        Err(Failure::bad_input(match self.format {
            _ if self.judge.is_some() && self.counting.metric == Metric::Multi => {
                "--metric multi takes no --judge".into()
            }
            _ if self.reading.goal_from_input && self.resume.is_on() => format!(
                "{} cannot be used with --goal-from-input: it keeps one goal, which --goal gives",
                self.as_typed(Choice::WorkUnits)
            ),
            _ if self.view.play && self.resume.is_on() => {
                format!("{} cannot be used with --play", self.as_typed(Choice::WorkUnits))
            }
            Format::Count if self.hint || self.all => {
                let option = self.as_typed(if self.hint { Choice::Hint } else { Choice::All });
                format!("{option} lists moves, which --format count does not show")
            }
            format if self.view.show && format != Format::Text => {
                "--show is part of --format text, and would break any other".into()
            }
            _ => return self.view.check(),
        }))
    }

    /// What was asked for, where the solver's options do not show it.
    fn choices(&self) -> Vec<Choice> {
        let all = [
            (Choice::Weight, self.weight.is_some()),
            (Choice::OpenList, self.open_list != OpenListArg::Auto),
            (Choice::Hint, self.hint),
            (Choice::All, self.all),
            (Choice::Canonical, self.canonical),
            (Choice::Trace, self.trace),
            (Choice::WorkUnits, self.resume.is_on()),
        ];
        all.into_iter().filter_map(|(choice, is_made)| is_made.then_some(choice)).collect()
    }

    fn as_typed(&self, choice: Choice) -> &'static str {
        match choice {
            Choice::Approximate | Choice::Beam => "--approximate",
            Choice::MultiTile => "--metric multi",
            Choice::Weight => "--weight",
            Choice::Textbook => "--textbook",
            Choice::OpenList => "--open-list",
            Choice::Heuristic | Choice::InformedHeuristic | Choice::CustomHeuristic => {
                "--heuristic"
            }
            Choice::UnprovenHeuristic => "an exec: heuristic",
            Choice::Algorithm => "--algorithm",
            Choice::AStar => "--algorithm astar",
            Choice::IdaStar => "IDA*",
            Choice::Bfs => "--algorithm bfs",
            Choice::Hint => "--hint",
            Choice::All => "--all",
            Choice::Canonical => "--canonical",
            Choice::Trace => "--trace",
            Choice::WorkUnits if self.resume.is_on_a_cluster() => "a cluster",
            Choice::WorkUnits => "--checkpoint",
            Choice::Comparison => "compare",
            Choice::Check => "check",
            Choice::Explanation => "explain",
        }
    }

    pub(super) fn spelling(&self) -> Spelling {
        Spelling { metric: self.counting.metric, notation: self.notation, compact: self.compact }
    }

    /// Whether the user knows that the answer may take long, or has asked for less.
    pub(super) fn needs_no_warning(&self) -> bool {
        self.approximate || self.weight.is_some() || self.counting.metric == Metric::Multi
    }
}
