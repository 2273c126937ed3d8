//! `fbound check`.

use fbound::analysis::{Check, Inconsistency, Judged, Sample, check};
use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::Shape;
use fbound::search::Limits;
use indicatif::HumanCount;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::figures::{self, counted};
use crate::interrupt::Busy;
use crate::options::{ExecArgs, LimitArgs, MachineArgs, PuzzleArgs, all_heuristics};
use crate::{Outcome, console, progress};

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
    let options = args.exec.apply(options, &[args.heuristic]);
    let (sample, _busy) =
        (Sample::new(args.count.unwrap_or(200), args.seed.unwrap_or(1)), Busy::new());
    let check = check(shape, &options, sample, |share| progress::task("testing boards", share));
    progress::end_task();
    let check = check?;
    if check.exhaustive && (is_limited || args.count.is_some() || args.seed.is_some()) {
        console::idle("--count, --seed and the limits", "every board of this size is tested");
    }
    console::print(&match args.format {
        Format::Text => {
            let heading = format!("{} on {}", check.heuristic, figures::puzzle(shape, &goal));
            format!("{heading}\n{}\n\n{}", scope(&check, sample), verdict(&check))
        }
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

fn scope(check: &Check, Sample { count, seed, .. }: Sample) -> String {
    let boards = counted(check.states, "board");
    if check.exhaustive {
        return format!("Exhaustive: tested {boards}, all that are solvable, and every move.");
    }
    let left_out = match check.unsolved {
        0 => String::new(),
        unsolved => format!("\nLeft out: {} that a limit stopped.", counted(unsolved, "scramble")),
    };
    format!(
        "A sample, so a pass is no proof: tested {boards} and every move from them,\n\
         along the optimal solutions of {} (seed {seed}).{left_out}",
        counted(count - check.unsolved, "scramble"),
    )
}

fn verdict(check: &Check) -> String {
    let scope = if check.exhaustive { "" } else { " in this sample" };
    let judged = |Judged { board, estimate, distance, .. }: &Judged| {
        format!("  {board}   estimate {estimate}, true distance {distance}\n")
    };
    let mut text = match &check.overestimate {
        None => format!("Admissible{scope}: no estimate is above the true distance.\n"),
        Some(shallowest) => format!(
            "NOT ADMISSIBLE: it overestimates {}. The nearest to the goal:\n{}",
            counted(check.overestimated, "board"),
            judged(shallowest),
        ),
    };
    text += &match &check.inconsistency {
        None => format!("Consistent{scope}: no move changes the estimate by more than 1.\n"),
        Some(Inconsistency { from, neighbor, neighbor_estimate, .. }) => format!(
            "NOT CONSISTENT: one move changes the estimate by {}. The nearest to the goal:\n\
             {}  {neighbor}   estimate {neighbor_estimate}\n",
            from.estimate.abs_diff(*neighbor_estimate),
            judged(from),
        ),
    };
    if check.overestimate.is_none() && check.total_distance > 0 {
        let (estimate, distance) = means(check);
        text += &format!(
            "\nThe mean estimate is {estimate:.2}, which is {:.1}% of the mean distance, {distance:.2}.\n\
             It is exact on {} of the boards ({:.1}%), and at worst {} short.\n",
            100.0 * estimate / distance,
            HumanCount(check.exact),
            100.0 * check.exact as f64 / check.states as f64,
            counted(check.widest_gap.into(), "move"),
        );
    }
    text
}

fn means(check: &Check) -> (f64, f64) {
    let boards = check.states as f64;
    (check.total_estimate as f64 / boards, check.total_distance as f64 / boards)
}

fn object(check: &Check, shape: Shape) -> Value {
    let example = |kind: &str, Judged { board, estimate, distance, .. }: &Judged| json!({ "kind": kind, "board": figures::tiles(board), "estimate": estimate, "distance": distance });
    let overestimate = check.overestimate.as_ref().map(|board| example("inadmissible", board));
    let inconsistency = check.inconsistency.as_ref().map(|fault| {
        let mut example = example("inconsistent", &fault.from);
        example["neighbor"] = figures::tiles(&fault.neighbor).into();
        example["neighbor_estimate"] = fault.neighbor_estimate.into();
        example
    });
    let (mean_estimate, mean_distance) = means(check);
    let mut object = json!({
        "heuristic": check.heuristic.to_string(), "rows": shape.rows(), "cols": shape.cols(),
        "admissible": overestimate.is_none(), "consistent": inconsistency.is_none(),
        "exhaustive": check.exhaustive, "states": check.states, "unsolved": check.unsolved,
        "overestimated": check.overestimated, "exact": check.exact, "widest_gap": check.widest_gap,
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
