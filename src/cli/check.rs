//! `fbound check`.

use crate::analysis::{Check, Sample};
use crate::cli::console::{self, Terminal};
use crate::cli::exit::{self, Exit, Outcome};
use crate::cli::interrupt::{self, Busy};
use crate::cli::options::{
    CostArgs, ExecArgs, LimitArgs, MachineArgs, PuzzleArgs, TextOrJson, all_heuristics,
};
use crate::front::check::Test;
use crate::heuristics::HeuristicSpec;
use crate::render::page::{Markup, Page};
use crate::render::{check, figures};

const EXAMPLES: &str = r#"Examples:
  fbound check --heuristic linear-conflict --size 3x3
  fbound check --heuristic "exec:python3 mine.py" --size 3x3 --time-limit 1m
  fbound check --heuristic exec:./first --heuristic exec:./second --size 3x3
  fbound check --heuristic walking-distance --size 4x4 --count 1000 --seed 2"#;

/// Test heuristics for admissibility and consistency
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("size", |size| size.help("Rows x columns. Up to 10 cells, every board is tested")))]
#[command(mut_arg("time_limit", |limit| limit.help(
    "The most time for testing each heuristic, and for solving each scramble: 500ms, 10s, 2h"
)))]
pub struct Args {
    #[arg(long, required = true, help = format!("Repeat it for each: {}", all_heuristics()))]
    heuristic: Vec<HeuristicSpec>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    cost: CostArgs,

    /// Beyond 10 cells: how many scrambles to solve. Every board on their way is tested [default: 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,

    /// Beyond 10 cells: the same seed gives the same scrambles [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Outcome {
    let (shape, goal) = (args.puzzle.required_size()?, args.puzzle.goal()?);
    let options = args.machine.options(goal.clone(), args.limits.limits()).costs(args.cost.costs());
    let (options, _busy) = (args.exec.apply(options, &args.heuristic), Busy::new());
    let test = Test::new(shape, options, args.count, args.seed);
    let sample = test.sample;

    let mut checks = Vec::new();
    for heuristic in &args.heuristic {
        if interrupt::cancel().is_triggered() {
            console::note(format_args!("Interrupted before {heuristic} was tested."));
            continue;
        }
        let check = test.run(heuristic, &Terminal)?;
        if matches!(args.format, TextOrJson::Json) {
            console::print(&test.record(&check));
        }
        checks.push(check);
    }

    let is_sampled = args.count.or(args.seed).or(args.limits.node_limit).is_some();
    if is_sampled && checks.iter().any(|check| check.total.is_some()) {
        console::idle("--count, --seed and --node-limit", "every board of this size is tested");
    }
    let has_table = matches!(args.format, TextOrJson::Text) && args.heuristic.len() > 1;
    if has_table {
        let mut page = Page::new(Markup::Text { width: console::table_width() });
        let puzzle = figures::puzzle(shape, &goal) + &figures::with_costs(&args.cost.costs());
        check::table(&mut page, &puzzle, sample, &checks);
        console::print(&page.into_text());
    } else if let (TextOrJson::Text, [only]) = (args.format, &checks[..]) {
        console::say(&test.text(only));
    }
    let faults =
        Vec::from_iter(checks.iter().filter_map(|it| Some(it.failure.as_ref()?.to_string())));
    let exit = checks.iter().map(|check| exit_for(check, sample)).max().unwrap_or(Exit::Done);
    exit::failure_of_heuristics(&faults, has_table).map_or(Ok(exit), Err)
}

fn exit_for(check: &Check, sample: Sample) -> Exit {
    if check.overestimate.is_some() || check.inconsistency.is_some() {
        Exit::No
    } else if check.stopped.is_some() || check.unsolved == sample.count {
        Exit::Limit
    } else {
        Exit::Done
    }
}
