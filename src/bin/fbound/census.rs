//! `fbound census`.

use fbound::analysis::{Census, census};
use fbound::puzzle::Metric;
use fbound::search::Limits;
use indicatif::HumanCount;
use serde_json::json;

use crate::exit::Exit;
use crate::figures::{self, counted};
use crate::options::{MachineArgs, MetricArgs, PuzzleArgs};
use crate::{Outcome, console, progress};

const EXAMPLES: &str = "Examples:
  fbound census --size 3x3
  fbound census --size 3x4 --format csv
  fbound census --size 3x3 --goal snail
  fbound census --size 3x3 --metric multi";

const BAR_WIDTH: u64 = 50;
const MAX_LISTED: usize = 20;

/// Count the boards at each distance from the goal
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, mut_arg("size", |size| size.help("Rows x columns")))]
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
        Format::Text => {
            let mut heading = figures::puzzle(shape, &goal);
            if args.counting.metric == Metric::Multi {
                heading += ", multi-tile moves";
            }
            format!("{heading}: {}\n\n{}", counted(total, "solvable board"), text(&census, total))
        }
        Format::Csv => {
            let rows = census.counts.iter().enumerate();
            let rows: String = rows.map(|(depth, count)| format!("{depth},{count}\n")).collect();
            format!("depth,boards\n{rows}")
        }
        Format::Json => {
            let hardest: Vec<_> = census.hardest.iter().map(figures::tiles).collect();
            let object = json!({
                "rows": shape.rows(), "cols": shape.cols(),
                "boards": total, "counts": census.counts, "hardest": hardest,
            });
            format!("{object}\n")
        }
    });
    Ok(Exit::Done)
}

fn text(Census { counts, hardest, .. }: &Census, total: u64) -> String {
    let most = counts.iter().copied().max().unwrap_or(1);
    let width = HumanCount(most).to_string().len().max("Boards".len());
    let mut text = format!("Moves  {:>width$}\n", "Boards");
    for (depth, &count) in counts.iter().enumerate() {
        let bar = "█".repeat(((count * BAR_WIDTH + most / 2) / most) as usize);
        text += format!("{depth:>5}  {:>width$}  {bar}", HumanCount(count).to_string()).trim_end();
        text += "\n";
    }
    let moves: f64 =
        (0_u32..).zip(counts).map(|(depth, &count)| f64::from(depth) * count as f64).sum();
    let deepest = counts.len() - 1;
    text += &format!(
        "\nThe mean is {:.2} moves. The hardest, {} at {}:\n",
        moves / total as f64,
        counted(counts[deepest], "board"),
        counted(deepest as u64, "move"),
    );
    text.extend(hardest.iter().take(MAX_LISTED).map(|board| format!("  {board}\n")));
    if hardest.len() > MAX_LISTED {
        text += "  … --format json lists the rest.\n";
    }
    text
}
