//! `fbound forecast`.

use std::ffi::OsString;

use fbound::puzzle::Board;
use fbound::render::{answer, figures, forecast};
use fbound::search::Limits;
use fbound::solver::{Choice, Forecast, Solver};
use serde::Serialize;
use serde_json::Value;

use crate::exit::{Exit, Failure, Outcome};
use crate::input::{Input, InputArgs};
use crate::interrupt::{self, Busy};
use crate::options::{CostArgs, ExecArgs, MachineArgs, MetricArgs, PuzzleArgs, TextOrJson};
use crate::record::{self, Carried, Joined};
use crate::search_args::{self, SearchArgs};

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
    args.search.check(&options, [Choice::Forecast], search_args::as_typed)?;
    let solver = Solver::new(options);
    let input =
        Input { size: args.puzzle.size, judge: None, goal: usual_goal.clone(), args: args.reading };

    let mut exit = Exit::Done;
    let boards = input.boards(&args.input)?.take_while(|_| !interrupt::cancel().is_triggered());
    for (number, item) in boards.enumerate() {
        let ((board, place), _busy) = (item?, Busy::new());
        let goal = place.goal(&usual_goal);
        let forecast = solver
            .with_goal(place.record.goal.as_ref(), |solver| solver.forecast(&board, args.bound))
            .map_err(|error| Failure::from(error).at(&place))?;
        args.format.print(&match args.format {
            TextOrJson::Text => {
                let gap = if number == 0 { "" } else { "\n" };
                let body = match &forecast {
                    Some(forecast) => forecast::text(forecast, args.bound),
                    None => format!("Unsolvable. {}\n", answer::why_unsolvable(&board, &goal)),
                };
                format!("{gap}{}\n{body}", figures::puzzle(board.shape(), &goal))
            }
            TextOrJson::Json => record::json_line(Joined {
                first: Fields::new(&board, forecast.as_ref()),
                second: Carried::new(&place, "name"),
            }),
        });
        exit = if forecast.is_none() { Exit::No } else { exit };
    }
    Ok(exit)
}

#[derive(Serialize)]
struct Fields {
    board: Vec<record::Written>,
    rows: usize,
    cols: usize,
    solvable: bool,
    length_low: Option<u32>,
    length_high: Option<u32>,
    /// A whole number, unless 64 bits cannot hold it.
    generated: Option<Value>,
    seconds: Option<f64>,
    heuristic: Option<String>,
    bytes_to_build: Option<u64>,
    seconds_to_build: Option<f64>,
}

impl Fields {
    fn new(board: &Board, forecast: Option<&Forecast>) -> Fields {
        let count = |nodes: f64| match nodes < u64::MAX as f64 {
            true => Value::from(nodes as u64),
            false => Value::from(nodes),
        };
        Fields {
            board: record::tiles(board),
            rows: board.shape().rows(),
            cols: board.shape().cols(),
            solvable: forecast.is_some(),
            length_low: forecast.map(|forecast| forecast.length_low),
            length_high: forecast.map(|forecast| forecast.length_high),
            generated: forecast.map(|forecast| count(forecast.generated)),
            seconds: forecast.map(|forecast| forecast.seconds),
            heuristic: forecast.map(|forecast| forecast.heuristic.to_string()),
            bytes_to_build: forecast.map(|forecast| forecast.bytes_to_build),
            seconds_to_build: forecast.map(|forecast| forecast.seconds_to_build),
        }
    }
}
