//! `fbound verify`.

use std::ffi::OsString;

use crate::cli::console::{self, Terminal};
use crate::cli::exit::{Exit, Outcome};
use crate::cli::input::{Input, InputArgs};
use crate::cli::interrupt::Busy;
use crate::cli::moves_args::MovesArgs;
use crate::cli::options::{CostArgs, LimitArgs, MachineArgs, PuzzleArgs, TextOrJson};
use crate::cli::view::ViewArgs;
use crate::front::Failure;
use crate::front::verify::{self, Attempt};
use crate::solver::Solver;

const EXAMPLES: &str = r#"Examples:
  fbound verify "1 2 3/0 4 6/7 5 8" --moves RDR
  fbound verify 123046758 --moves "Left, Up, Left" --notation tile
  fbound verify "1 2 3/0 4 5/7 8 6" --moves R2D --metric multi
  fbound verify "1 2 3/0 4 6/7 5 8" --moves RUDDR --review --show
  fbound verify board.txt --moves-file solution.txt --time-limit 1m"#;

/// Replay a solution: is it legal, does it solve the board, how far is it from optimal?
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "fbound verify [OPTIONS] [INPUT]... --moves <MOVES>...")]
#[command(mut_arg("time_limit", |arg| arg.help("The most time to search for the optimal length, and as much again for a review: 500ms, 10s, 2h [default: 3s; with --review, 10s]")))]
pub struct Args {
    /// A file with the board, or the board itself. With none, or -, standard input
    #[arg(allow_negative_numbers = true)]
    input: Vec<OsString>,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    cost: CostArgs,

    /// What to print
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: TextOrJson,

    /// Name each move that led away from the goal, and the best move in its place
    #[arg(long, help_heading = "Output")]
    review: bool,

    #[command(flatten)]
    view: ViewArgs,

    #[command(flatten)]
    reading: InputArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(mut args: Args) -> Outcome {
    let (goal, is_text) = (args.puzzle.goal()?, matches!(args.format, TextOrJson::Text));
    args.view.check(is_text)?;
    let input = Input::new(args.puzzle.size, &goal, &args.reading);
    args.moves.give_back_the_board(&mut args.input, &input);
    let moves = args.moves.read(args.input.iter().all(|word| word == "-"))?;
    let (board, place) = input.one_board(&args.input, "verify takes")?;
    let goal = place.goal(&goal);
    let attempt = Attempt::new(&board, &goal, &moves, args.moves.notation)
        .map_err(|error| Failure::bad_input(error).at(&place))?;
    verify::check_moves(
        &moves,
        attempt.replay(),
        args.moves.notation,
        &args.moves.source(),
        &Terminal,
    )?;

    let options = args.machine.options(goal.clone(), args.limits.limits());
    let options = args.cost.apply(options.metric(args.moves.counting.metric));
    let (_busy, solver) = (Busy::new(), Solver::new(verify::options(options, args.review)));
    let say = |text: &str| {
        if is_text {
            console::say(text);
        }
    };
    let wishes = verify::Wishes {
        cost: args.cost.cost.is_some(),
        review: args.review,
        paint: console::paint,
    };
    let record = attempt.judge(&solver, wishes, &place.carried(), say, &Terminal)?;
    if !is_text {
        console::print(&record);
    }
    if args.view.is_wanted() {
        args.view.present(&attempt.script())?;
    }
    Ok(if attempt.solves() { Exit::Done } else { Exit::No })
}
