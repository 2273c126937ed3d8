//! `fbound compare`.

mod boards;
mod contenders;
mod data;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use fbound::analysis::Comparison;
use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, TileCosts};
use fbound::render::comparison::{self, Named};
use fbound::render::figures::{self, counted};
use fbound::render::{chart, page::Page};
use fbound::solver::{Algorithm, Status};

use crate::exit::{Exit, Failure, Outcome};
use crate::input::InputArgs;
use crate::interrupt::Busy;
use crate::options::{
    CostArgs, ExecArgs, LimitArgs, MachineArgs, PuzzleArgs, all_heuristics, one_of, parse_weight,
};
use crate::scramble::parse_depths;
use crate::search_args::OpenListArg;
use crate::{console, picture_path, progress};
use boards::Batch;
use contenders::Contenders;

const EXAMPLES: &str = r#"Examples:
  fbound compare
  fbound compare --size 4x4 --heuristic linear-conflict --heuristic pdb:6-6-3
  fbound compare --algorithm astar --depth 2..24 --by-depth --plot nodes.svg
  fbound compare boards.txt --heuristic manhattan --heuristic "exec:python3 mine.py""#;

/// Up to this size, even no heuristic at all solves any board in moments.
const EASY_CELLS: usize = 9;
/// The limits for bigger boards, where none is given. The node limit keeps counts repeatable, and
/// the time limit is for heuristics too slow to reach it.
const NODE_LIMIT: u64 = 20_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The options that ask for random boards.
const MAKING: [&str; 3] = ["count", "seed", "depth"];

/// Run several heuristics or algorithms on the same boards
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
#[command(mut_arg("size", |size| size.help("Rows x columns, to make or to read [default: 3x3]")))]
#[command(mut_group("InputArgs", |group| group.conflicts_with_all(MAKING)))]
pub struct Args {
    /// A file of boards, a board itself, or - for standard input. With none and no pipe, boards are made
    #[arg(allow_negative_numbers = true, conflicts_with_all = MAKING)]
    input: Vec<OsString>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    cost: CostArgs,

    /// How many boards to make; with a range of depths, how many of each [default: 100 up to 9 cells, else 20; a fifth for a range]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=boards::MAX_BOARDS))]
    count: Option<u64>,

    /// The same seed gives the same boards as `fbound scramble` [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Make boards of exactly this many optimal moves, or of each in a range such as 10..20
    #[arg(long, value_name = "D", value_parser = parse_depths)]
    depth: Option<RangeInclusive<u16>>,

    #[arg(long, help_heading = "Contenders")]
    #[arg(help = format!("Repeat it for each: {} [default: several that suit the boards]", all_heuristics()))]
    heuristic: Vec<HeuristicSpec>,

    /// Repeat it for each; each runs with every heuristic [default: idastar]
    #[arg(long, value_parser = one_of(Algorithm::ALL, Algorithm::name), help_heading = "Contenders")]
    algorithm: Vec<Algorithm>,

    /// Repeat it for each; each multiplies every heuristic, for solutions within W times optimal [default: 1]
    #[arg(long, value_name = "W", value_parser = parse_weight, help_heading = "Contenders")]
    weight: Vec<f64>,

    /// What to call a heuristic: the first name is for the first --heuristic, and so on
    #[arg(long, help_heading = "Contenders")]
    name: Vec<String>,

    /// How A* keeps the nodes that it has yet to expand
    #[arg(long, value_enum, default_value_t, help_heading = "Contenders")]
    open_list: OpenListArg,

    /// IDA* as in Korf 1985: no pruning but the last move
    #[arg(long, help_heading = "Contenders")]
    textbook: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: Format,

    /// Show the mean nodes for each length of solution
    #[arg(long, help_heading = "Output")]
    by_depth: bool,

    /// Draw nodes and time against the length of the solution
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    reading: InputArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// A table of means, and ratios
    #[default]
    Text,
    /// The same, to paste into a document
    Markdown,
    /// One object a line, for each contender and board; with --by-depth, for each length
    Json,
    /// The same fields, under a header
    Csv,
}

pub fn run(args: Args) -> Outcome {
    contenders::check(&args)?;
    args.plot.as_deref().map(|path| picture_path::check("--plot", path)).transpose()?;
    let goal = args.puzzle.goal()?;
    let Batch { boards, records: inputs, goals, source } = boards::gather(&args, &goal)?;
    let source = source + &figures::with_costs(&args.cost.costs());
    let limits = limits(&args, &boards);
    let options = (args.machine.options(goal, limits.limits()))
        .costs(args.cost.costs())
        .open_list(args.open_list.into())
        .textbook(args.textbook);
    let options = args.exec.apply(options, &args.heuristic);
    let contenders = Contenders::new(&args, &options, &boards);
    let mut comparison = Comparison::with_goals(&boards, &goals, contenders.options(&options))?;

    let (mut records, _busy) =
        (data::Records::new(args.format, args.cost.cost.is_some()), Busy::new());
    let is_data = matches!(args.format, Format::Json | Format::Csv);
    let ending = comparison.run(|number, contender, board| {
        let name = contenders.name(number, contender);
        if is_data && !args.by_depth {
            let input = inputs.get(contender.runs.len() - 1).cloned().unwrap_or_default();
            records.run(&name, contender, board, &input);
        }
        let done = number * boards.len() + contender.runs.len();
        progress::task(&name, done as f64 / (contenders.len() * boards.len()) as f64);
    });
    progress::end_task();
    boards::mention_unread_input(&args);

    // Whatever ended the run, what was finished is shown.
    let results = comparison.contenders().iter().enumerate();
    let named: Vec<Named<'_>> = results
        .filter(|(_, contender)| !contender.runs.is_empty())
        .map(|(number, contender)| (contenders.name(number, contender), contender))
        .collect();
    let disputes = comparison::disputes(&named, &boards, &comparison.disagreements());
    if is_data && args.by_depth {
        named.iter().for_each(|(name, contender)| records.by_length(name, contender));
    }
    if !is_data && !named.is_empty() {
        let mut page = Page::new(args.format == Format::Markdown);
        comparison::write(&mut page, &source, &limits.limits(), &named, args.by_depth);
        disputes.iter().for_each(|(heading, lines)| page.list(heading, lines));
        console::print(&page.into_text());
    }
    if let Some(path) = args.plot.as_ref().filter(|_| !named.is_empty()) {
        let picture = chart::picture(&source, &named).map_err(|error| {
            Failure::new(Exit::Io, format_args!("cannot draw the plot: {error}"))
        })?;
        std::fs::write(path, picture).map_err(|error| picture_path::cannot_write(path, &error))?;
    }
    if let Some((heading, lines)) = disputes.as_ref().filter(|_| is_data) {
        console::note(format_args!("{heading}\n  {}", lines.join("\n  ")));
    }
    ending?;
    if disputes.is_some() {
        return Err(Failure::new(
            Exit::No,
            "contenders disagree on optimal lengths; `fbound check` finds where a heuristic overestimates",
        ));
    }
    Ok(note_unsolvable(&comparison, &boards))
}

/// The user's limits; or, with none and boards that a weak heuristic would never solve, its own.
fn limits(args: &Args, boards: &[Board]) -> LimitArgs {
    let LimitArgs { time_limit, node_limit } = args.limits;
    // Under tile costs, a weak heuristic may let cheap tiles wander even on a small board.
    let is_easy = args.cost.costs() == TileCosts::Unit
        && boards.iter().all(|board| board.shape().area() <= EASY_CELLS);
    if is_easy || args.limits.is_given() {
        return LimitArgs { time_limit, node_limit };
    }
    let own = LimitArgs { time_limit: Some(TIME_LIMIT), node_limit: Some(NODE_LIMIT) };
    console::note(format_args!(
        "{} --node-limit or --time-limit replaces both.",
        comparison::limits(&own.limits())
    ));
    own
}

fn note_unsolvable(comparison: &Comparison<'_>, boards: &[Board]) -> Exit {
    let runs =
        comparison.contenders().iter().take(1).flat_map(|first| first.runs.iter().zip(boards));
    let mut unsolvable = runs.filter(|(run, _)| run.answer.status == Status::Unsolvable);
    let Some((_, first)) = unsolvable.next() else { return Exit::Done };
    let count = counted(1 + unsolvable.count() as u64, "unsolvable board");
    console::note(format_args!(
        "Left out of the means: {count}, starting with {first}. Is --goal right?"
    ));
    Exit::No
}
