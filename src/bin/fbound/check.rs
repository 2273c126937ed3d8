//! `fbound check`.

use std::time::{Duration, Instant};

use fbound::analysis::{AnalysisError, Check, Judged, Sample, check_within};
use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::Shape;
use fbound::render::check::{self, has_figures, means};
use fbound::render::figures::{self, counted, rough_time};
use fbound::render::markup;
use fbound::render::page::{Markup, Page};
use fbound::search::{Limits, Stop};
use fbound::solver::Options;
use serde_json::{Value, json};

use crate::exit::{Exit, Failure, Outcome};
use crate::interrupt::{self, Busy};
use crate::options::{
    CostArgs, ExecArgs, LimitArgs, MachineArgs, PuzzleArgs, TextOrJson, all_heuristics,
};
use crate::{console, progress, record};

const EXAMPLES: &str = r#"Examples:
  fbound check --heuristic linear-conflict --size 3x3
  fbound check --heuristic "exec:python3 mine.py" --size 3x3 --time-limit 1m
  fbound check --heuristic exec:./first --heuristic exec:./second --size 3x3
  fbound check --heuristic walking-distance --size 4x4 --count 1000 --seed 2"#;

/// After this long, a test's pace is known. One that will take ten times as long says so.
const TRIAL: Duration = Duration::from_secs(3);
/// The nodes to spend on one of the sample's scrambles, where no limit is given.
const NODE_LIMIT: u64 = 10_000_000;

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
    let is_limited = args.limits.is_given();
    let limits = if is_limited { args.limits.limits() } else { Limits::new().nodes(NODE_LIMIT) };
    let options = args.machine.options(goal.clone(), limits).costs(args.cost.costs());
    let (options, _busy) = (args.exec.apply(options, &args.heuristic), Busy::new());
    let sample = Sample::new(args.count.unwrap_or(200), args.seed.unwrap_or(1));

    let mut checks = Vec::new();
    for heuristic in &args.heuristic {
        if interrupt::cancel().is_triggered() {
            console::note(format_args!("Interrupted before {heuristic} was tested."));
            continue;
        }
        let check = test(shape, &options, heuristic, sample, args.limits.time_limit)?;
        if matches!(args.format, TextOrJson::Json) {
            console::print(&record::json_line(object(&check, shape)));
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
        console::say(&check::text(only, sample, shape, &goal));
    }
    if checks.iter().any(|check| check.unsolved == sample.count) {
        console::note("The limits let no scramble be solved, so only the goal was tested.");
    }
    let faults =
        Vec::from_iter(checks.iter().filter_map(|it| Some(it.failure.as_ref()?.to_string())));
    let exit = checks.iter().map(|check| exit_for(check, sample)).max().unwrap_or(Exit::Done);
    Failure::of_heuristics(&faults, has_table).map_or(Ok(exit), Err)
}

/// Tests one heuristic, and shows how that gets on.
fn test(
    shape: Shape,
    options: &Options,
    heuristic: &HeuristicSpec,
    sample: Sample,
    time: Option<Duration>,
) -> Result<Check, AnalysisError> {
    let (name, mut started, mut may_warn) =
        (markup::printable(&heuristic.to_string()), None, time.is_none());
    let options = options.clone().heuristic(heuristic.clone());
    let check = check_within(shape, &options, sample, time, |so_far, share| {
        progress::task(&format!("{} tested; {name}", counted(so_far.states, "board")), share);
        let spent = started.get_or_insert_with(Instant::now).elapsed();
        if spent > TRIAL && share > 0.0 && std::mem::take(&mut may_warn) && share < 0.1 {
            console::note(format_args!(
                "note: at this pace, testing {name} takes about {}. --time-limit or Ctrl-C ends it \
                 sooner, with the findings so far",
                rough_time(spent.as_secs_f64() / share)
            ));
        }
    });
    progress::end_task();
    check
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

fn object(check: &Check, shape: Shape) -> Value {
    let value = |figure: u32| record::number(check.costs.value(figure));
    let example = |kind: &str, Judged { board, estimate, distance, .. }: &Judged| {
        let board = record::tiles(board);
        json!({ "kind": kind, "board": board, "estimate": value(*estimate), "distance": value(*distance) })
    };
    let overestimate = check.overestimate.as_ref().map(|board| example("inadmissible", board));
    let inconsistency = check.inconsistency.as_ref().map(|fault| {
        let mut example = example("inconsistent", &fault.from);
        example["neighbor"] = json!(record::tiles(&fault.neighbor));
        example["neighbor_estimate"] = value(fault.neighbor_estimate).into();
        example
    });
    let verdict =
        |fault: &Option<Value>| (fault.is_some() || has_figures(check)).then_some(fault.is_none());
    let (mean_estimate, mean_distance) = means(check);
    let mut object = json!({
        "heuristic": check.heuristic.to_string(), "rows": shape.rows(), "cols": shape.cols(),
        "admissible": verdict(&overestimate), "consistent": verdict(&inconsistency),
        "exhaustive": check.exhaustive, "states": check.states, "unsolved": check.unsolved,
        "overestimated": check.overestimated, "exact": check.exact, "widest_gap": value(check.widest_gap),
        "mean_estimate": mean_estimate, "mean_distance": mean_distance,
        "stopped": check.stopped.map(|reason| if reason == Stop::Time { "time" } else { "interrupted" }),
        "total": check.total, "farthest": value(check.farthest),
    });
    if let Some(failure) = &check.failure {
        object["error"] = failure.to_string().into();
    }
    if let Some(example) = overestimate.or(inconsistency.clone()) {
        object["counterexample"] = example;
    }
    if let Some(example) = inconsistency {
        object["inconsistency"] = example;
    }
    object
}
