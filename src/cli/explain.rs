//! `fbound explain`.

use std::ffi::OsString;

use crate::cli::console;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::input::{Input, InputArgs};
use crate::cli::interrupt::{self, Busy};
use crate::cli::options::{
    CostArgs, ExecArgs, MachineArgs, PuzzleArgs, TextOrJson, all_heuristics,
};
use crate::front::explain::{self, Explained};
use crate::heuristics::HeuristicSpec;
use crate::search::Limits;
use crate::solver::Solver;

const EXAMPLES: &str = r#"Examples:
  fbound explain "8 6 7/2 5 4/3 0 1" --heuristic manhattan
  fbound explain 867254301 --heuristic "max(linear-conflict,pdb)"
  fbound explain boards.txt --heuristic walking-distance --format json"#;

/// Show a board's estimate and where it comes from, with no search
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of boards, or a board itself. With none, or -, standard input
    #[arg(allow_negative_numbers = true)]
    input: Vec<OsString>,

    #[arg(long, help = format!("{} [default: linear-conflict, or manhattan where that does not serve]", all_heuristics()))]
    heuristic: Option<HeuristicSpec>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    cost: CostArgs,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    reading: InputArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Outcome {
    let usual_goal = args.puzzle.goal()?;
    let options = args.machine.options(usual_goal.clone(), Limits::new()).costs(args.cost.costs());
    let options = args.exec.apply(options, args.heuristic.as_slice());
    let solver = Solver::new(explain::options(options, args.heuristic));
    let input = Input::new(args.puzzle.size, &usual_goal, &args.reading);

    let mut exit = Exit::Done;
    let boards = input.boards(&args.input)?.take_while(|_| !interrupt::cancel().is_triggered());
    for (number, item) in boards.enumerate() {
        let ((board, place), _busy) = (item?, Busy::new());
        let explained = solver
            .with_goal(place.record.goal.as_ref(), |solver| Explained::new(solver, &board))
            .map_err(|error| Failure::from(error).at(&place))?;
        let gap = if number == 0 { "" } else { "\n" };
        args.format.print(&match args.format {
            TextOrJson::Text => format!("{gap}{}", explained.text(console::paint)),
            TextOrJson::Json => explained.record(&place.carried()),
        });
        if let Some(why) = explained.why_unsolvable() {
            console::note(format_args!("{place}: unsolvable. {why}"));
            exit = Exit::No;
        }
    }
    Ok(exit)
}
