//! The arguments of `fbound solve`, and which of them go together.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Once;

use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Goal, Metric};
use crate::render::moves::{Script, Spelling};
use crate::solver::{Answer, Choice, Options};
use crate::text::{Judge, Notation};

use super::format::Format;
use super::resume::ResumeArgs;
use super::tree;
use crate::cli::console::{self, Terminal};
use crate::cli::exit::Failure;
use crate::cli::input::InputArgs;
use crate::cli::options::{
    CostArgs, ExecArgs, LimitArgs, MachineArgs, MetricArgs, PuzzleArgs, one_of,
};
use crate::cli::picture_path;
use crate::cli::search_args::SearchArgs;
use crate::cli::view::ViewArgs;
use crate::front::progress::TableNews;
use crate::front::refusal;
use crate::tables::Event;

const EXAMPLES: &str = r#"Examples:
  fbound solve "8 6 7/2 5 4/3 0 1"
  fbound solve 1 2 3 4 0 6 7 5 8 --show --notation tile
  fbound solve 867254301 --algorithm astar --heuristic linear-conflict
  fbound solve 413726058 --algorithm astar --heuristic misplaced --tree tree.svg
  fbound scramble --size 7x7 | fbound solve --approximate --time-limit 5s
  fbound solve "8 6 7/2 5 4/3 0 1" --goal rows:1 --notation words
  fbound solve "1 3 2/2 0 1/3 2 1" --goal "3 3 2/2 2 1/1 1 0" --cost heavy
  fbound solve hard.txt --checkpoint hard.checkpoint
  fbound solve boards.txt --goal first --format json --time-limit 10s"#;

/// Solve each board and print its moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of boards, or a board itself. With none, or -, standard input
    #[arg(allow_negative_numbers = true)]
    pub(super) input: Vec<OsString>,

    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,

    #[command(flatten)]
    pub(super) cost: CostArgs,

    #[command(flatten)]
    pub(super) counting: MetricArgs,

    /// What to print for each board
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    pub(super) format: Format,

    /// A letter is where the blank goes, or where the tile goes; or name the tile that moves; or say both in words
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL, Notation::name), help_heading = "Output")]
    pub(super) notation: Notation,

    /// Write runs with a count: R2D3
    #[arg(long, help_heading = "Output")]
    pub(super) compact: bool,

    /// Read and print exactly as this online judge does
    #[arg(long, value_parser = one_of(Judge::ALL, Judge::name), help_heading = "Output")]
    #[arg(conflicts_with_all = ["format", "notation", "compact", "all", "size", "weight", "approximate"])]
    #[arg(conflicts_with_all = ["input_format", "column", "goal_from_input", "cost", "show", "play"])]
    pub(super) judge: Option<Judge>,

    /// List every optimal solution, in alphabetical order of the blank's letters
    #[arg(long, conflicts_with_all = ["canonical", "trace", "show", "play", "svg"], help_heading = "Output")]
    pub(super) all: bool,

    /// Print the alphabetically first optimal solution, the same on every run
    #[arg(long, conflicts_with = "trace", help_heading = "Output")]
    pub(super) canonical: bool,

    /// Print the moves that remain, and every first move that keeps the solution optimal
    #[arg(long, help_heading = "Output")]
    #[arg(conflicts_with_all = ["judge", "all", "canonical", "trace", "show", "play", "svg"])]
    pub(super) hint: bool,

    /// Show each expansion of astar, greedy or dfs, or each bound of idastar or iddfs. Unless the format is text, on standard error
    #[arg(long, help_heading = "Output")]
    pub(super) trace: bool,

    /// Write the first 500 nodes of one board's search tree, as .svg, .dot or .json
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "canonical", "hint"], help_heading = "Output")]
    pub(super) tree: Option<PathBuf>,

    #[command(flatten)]
    pub(super) view: ViewArgs,

    #[command(flatten)]
    pub(super) search: SearchArgs,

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

impl Args {
    pub(super) fn options(&self, goal: Goal) -> Options {
        let mut options = self.machine.options(goal, self.limits.limits());
        if self.limits.time_limit.is_some() && self.search.heuristic != HeuristicSpec::Auto {
            options = options.on_table_event(off_the_clock());
        }
        let options = self.exec.apply(options, std::slice::from_ref(&self.search.heuristic));
        self.search.apply(self.cost.apply(options.metric(self.counting.metric)))
    }

    /// Refuses options that cannot go together, and mentions those that play no part.
    pub(super) fn check(&self, options: &Options, goal: &Goal) -> Result<(), Failure> {
        let shows_moves = self.format != Format::Count
            || self.view.play
            || self.view.svg.is_some()
            || self.tree.is_some();
        if !shows_moves && (self.compact || self.notation != Notation::default()) {
            console::idle("--notation and --compact", "--format count shows no moves");
        } else if self.compact && self.notation.names_tiles() {
            console::idle("--compact", "the numbers of tiles make no runs");
        }
        if shows_moves && self.notation == Notation::Numbers && has_identical_tiles(goal) {
            console::note(
                "note: where tiles are alike, a number may fit two moves; --notation words tells them apart",
            );
        }
        self.search.check(options, self.jobs(), |choice| self.as_typed(choice))?;
        if let Some(path) = &self.tree {
            picture_path::check("--tree", path, tree::ENDINGS)?;
        }
        // What is left concerns only the input and the output.
        Err(Failure::bad_input(match self.format {
            _ if self.judge.is_some() && self.counting.metric == Metric::Multi => {
                "--metric multi takes no --judge".into()
            }
            _ if self.judge.is_some() && !self.search.algorithm.is_optimal() => format!(
                "--judge wants shortest solutions, which --algorithm {} does not find",
                self.search.algorithm
            ),
            _ if self.tree.is_some() && self.tree == self.view.svg => {
                "--tree and --svg each need a file of their own".into()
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
            format => return self.view.check(format == Format::Text),
        }))
    }

    fn jobs(&self) -> impl Iterator<Item = Choice> {
        let all = [
            (Choice::Hint, self.hint),
            (Choice::All, self.all),
            (Choice::Canonical, self.canonical),
            (Choice::Trace, self.trace),
            (Choice::Tree, self.tree.is_some()),
            (Choice::WorkUnits, self.resume.is_on()),
        ];
        all.into_iter().filter_map(|(choice, is_made)| is_made.then_some(choice))
    }

    fn as_typed(&self, choice: Choice) -> &'static str {
        match choice {
            Choice::WorkUnits if self.resume.is_on_a_cluster() => "a cluster",
            _ => refusal::as_typed(choice),
        }
    }

    /// Shows, plays or draws an answer, if that was asked for.
    pub(super) fn present(
        &self,
        board: &Board,
        goal: &Goal,
        answer: &Answer,
    ) -> Result<(), Failure> {
        match (answer.moves(), &self.view.svg) {
            (Some(moves), _) if self.view.is_wanted() => {
                return self.view.present(&Script::new(
                    board,
                    moves,
                    goal,
                    answer.metric,
                    self.notation,
                ));
            }
            (None, Some(path)) => console::note(format_args!(
                "note: with no solution, {} is not written",
                path.display()
            )),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn spelling(&self) -> Spelling {
        Spelling { metric: self.counting.metric, notation: self.notation, compact: self.compact }
    }

    /// Whether the user knows that the answer may take long, or has asked for less.
    pub(super) fn needs_no_warning(&self) -> bool {
        self.search.approximate
            || self.search.weight.is_some()
            || !self.search.algorithm.is_optimal()
            || self.counting.metric == Metric::Multi
    }
}

/// Tells of tables that are made ready whatever the time limit.
fn off_the_clock() -> impl Fn(&Event<'_>) {
    let (news, notice) = (TableNews::default(), Once::new());
    move |event| {
        if matches!(event, Event::Building { .. } | Event::Waiting { .. }) {
            notice.call_once(|| {
                console::note(
                    "note: building the tables for --heuristic does not count towards --time-limit",
                )
            });
        }
        news.tell(event, &Terminal);
    }
}

fn has_identical_tiles(goal: &Goal) -> bool {
    let Some(Ok(board)) = goal.shape().map(|shape| goal.board(shape)) else { return false };
    let mut names = HashSet::new();
    !board.tiles().iter().all(|&tile| names.insert(board.name(tile)))
}
