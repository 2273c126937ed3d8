//! `fbound check`.

use fbound::analysis::{Check, Judged, Sample, check};
use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::Shape;
use fbound::render::check::{means, text};
use fbound::search::Limits;
use serde_json::{Value, json};

use crate::exit::{Exit, Outcome};
use crate::interrupt::Busy;
use crate::options::{CostArgs, ExecArgs, LimitArgs, MachineArgs, PuzzleArgs, all_heuristics};
use crate::{console, progress, record};

const EXAMPLES: &str = r#"Examples:
  fbound check --heuristic linear-conflict --size 3x3
  fbound check --heuristic "exec:python3 mine.py" --size 3x3
  fbound check --heuristic walking-distance --size 4x4 --count 1000 --seed 2"#;

/// The nodes to spend on one of the sample's scrambles, where no limit is given.
const NODE_LIMIT: u64 = 10_000_000;

/// Test a heuristic for admissibility and consistency
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
#[command(mut_arg("size", |size| size.help("Rows x columns. Up to 10 cells, every board is tested")))]
pub struct Args {
    #[arg(long, help = all_heuristics())]
    heuristic: HeuristicSpec,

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
    format: Format,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object
    Json,
}

pub fn run(args: Args) -> Outcome {
    let (shape, goal) = (args.puzzle.required_size()?, args.puzzle.goal()?);
    let is_limited = args.limits.is_given();
    let limits = if is_limited { args.limits.limits() } else { Limits::new().nodes(NODE_LIMIT) };
    let options = args.machine.options(goal.clone(), limits).heuristic(args.heuristic.clone());
    let options = args.exec.apply(options.costs(args.cost.costs()), &[args.heuristic]);
    let (sample, _busy) =
        (Sample::new(args.count.unwrap_or(200), args.seed.unwrap_or(1)), Busy::new());
    let check = check(shape, &options, sample, |share| progress::task("testing boards", share));
    progress::end_task();
    let check = check?;
    if check.exhaustive && (is_limited || args.count.is_some() || args.seed.is_some()) {
        console::idle("--count, --seed and the limits", "every board of this size is tested");
    }
    console::print(&match args.format {
        Format::Text => text(&check, sample, shape, &goal),
        Format::Json => format!("{}\n", object(&check, shape)),
    });
    Ok(if check.overestimate.is_some() || check.inconsistency.is_some() {
        Exit::No
    } else if check.unsolved == sample.count {
        console::note("The limits let no scramble be solved, so only the goal was tested.");
        Exit::Limit
    } else {
        Exit::Done
    })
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
    let (mean_estimate, mean_distance) = means(check);
    let mut object = json!({
        "heuristic": check.heuristic.to_string(), "rows": shape.rows(), "cols": shape.cols(),
        "admissible": overestimate.is_none(), "consistent": inconsistency.is_none(),
        "exhaustive": check.exhaustive, "states": check.states, "unsolved": check.unsolved,
        "overestimated": check.overestimated, "exact": check.exact, "widest_gap": value(check.widest_gap),
        "mean_estimate": mean_estimate, "mean_distance": mean_distance,
    });
    if let Some(example) = overestimate.or(inconsistency.clone()) {
        object["counterexample"] = example;
    }
    if let Some(example) = inconsistency {
        object["inconsistency"] = example;
    }
    object
}
