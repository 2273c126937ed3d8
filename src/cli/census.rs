//! `fbound census`.

use crate::analysis::census;
use crate::render::census::text;
use crate::search::Limits;
use serde_json::json;

use crate::cli::exit::{Exit, Outcome};
use crate::cli::options::{MachineArgs, MetricArgs, PuzzleArgs};
use crate::cli::{console, progress};
use crate::front::record;

const EXAMPLES: &str = "Examples:
  fbound census --size 3x3
  fbound census --size 3x4 --format csv
  fbound census --size 3x3 --goal snail
  fbound census --size 3x3 --metric multi";

/// Count the boards at each distance from the goal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("size", |size| size.help("Rows x columns")))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    counting: MetricArgs,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A histogram, and the hardest boards
    #[default]
    Text,
    /// depth,boards
    Csv,
    /// One object, with the counts and the hardest boards
    Json,
}

pub fn run(args: Args) -> Outcome {
    let (shape, goal) = (args.puzzle.required_size()?, args.puzzle.goal()?);
    let options = args.machine.options(goal.clone(), Limits::new()).metric(args.counting.metric);
    let census = census(shape, &options, |share| progress::task("counting boards", share));
    progress::end_task();
    let census = census?;
    let total: u64 = census.counts.iter().sum();
    console::print(&match args.format {
        Format::Text => text(&census, shape, &goal, args.counting.metric),
        Format::Csv => {
            let rows = census.counts.iter().enumerate();
            let rows: String = rows.map(|(depth, count)| format!("{depth},{count}\n")).collect();
            format!("depth,boards\n{rows}")
        }
        Format::Json => {
            let hardest: Vec<_> = census.hardest.iter().map(record::tiles).collect();
            let object = json!({
                "rows": shape.rows(), "cols": shape.cols(),
                "boards": total, "counts": census.counts, "hardest": hardest,
            });
            format!("{object}\n")
        }
    });
    Ok(Exit::Done)
}
