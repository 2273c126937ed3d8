//! `fbound forecast`.

use std::ffi::OsString;

use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::input::{Input, InputArgs};
use crate::cli::interrupt::{self, Busy};
use crate::cli::options::{CostArgs, ExecArgs, MachineArgs, MetricArgs, PuzzleArgs, TextOrJson};
use crate::cli::search_args::SearchArgs;
use crate::front::{forecast, refusal};
use crate::search::Limits;
use crate::solver::{Choice, Solver};

const EXAMPLES: &str = r#"Examples:
  fbound scramble --size 5x5 | fbound forecast
  fbound forecast boards.txt --threads 1 --format json
  fbound forecast 867254301 --textbook --bound 29"#;

/// Tell a board's likely length, and how long solving it will take
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("cost", |cost| cost.hide(true)))]
// These are accepted only to be refused with a reason.
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "approximate" | "weight" | "open_list" | "metric" => arg.hide(true),
    _ => arg,
}))]
pub struct Args {
    /// A file of boards, or a board itself. With none, or -, standard input
    #[arg(allow_negative_numbers = true)]
    input: Vec<OsString>,

    /// Tell the work of IDA*'s one whole iteration for this bound, and not that of the search
    #[arg(long, value_name = "B")]
    bound: Option<u32>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    cost: CostArgs,

    #[command(flatten)]
    counting: MetricArgs,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    reading: InputArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Outcome {
    let usual_goal = args.puzzle.goal()?;
    let options = args.machine.options(usual_goal.clone(), Limits::new());
    let options = args.exec.apply(options, std::slice::from_ref(&args.search.heuristic));
    let options = args.search.apply(options.metric(args.counting.metric).costs(args.cost.costs()));
    args.search.check(&options, [Choice::Forecast], refusal::as_typed)?;
    let solver = Solver::new(options);
    let input = Input::new(args.puzzle.size, &usual_goal, &args.reading);

    let mut exit = Exit::Done;
    let boards = input.boards(&args.input)?.take_while(|_| !interrupt::cancel().is_triggered());
    for (number, item) in boards.enumerate() {
        let ((board, place), _busy) = (item?, Busy::new());
        let goal = place.goal(&usual_goal);
        let forecast = solver
            .with_goal(place.record.goal.as_ref(), |solver| solver.forecast(&board, args.bound))
            .map_err(|error| Failure::from(error).at(&place))?;
        let (gap, foreseen) = (if number == 0 { "" } else { "\n" }, forecast.as_ref());
        args.format.print(&match args.format {
            TextOrJson::Text => {
                format!("{gap}{}", forecast::text(&board, &goal, foreseen, args.bound))
            }
            TextOrJson::Json => forecast::record(&board, foreseen, &place.carried()),
        });
        exit = if forecast.is_none() { Exit::No } else { exit };
    }
    Ok(exit)
}
