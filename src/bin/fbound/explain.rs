//! `fbound explain`.

use std::ffi::OsString;

use fbound::heuristics::{Explanation, HeuristicSpec};
use fbound::puzzle::Board;
use fbound::render::{answer, explanation, figures};
use fbound::search::Limits;
use fbound::solver::{Algorithm, SolveError, Solver};
use serde_json::{Value, json};

use crate::console;
use crate::exit::{Exit, Failure, Outcome};
use crate::input::{Input, InputArgs};
use crate::interrupt::{self, Busy};
use crate::options::{ExecArgs, MachineArgs, PuzzleArgs, TextOrJson, all_heuristics};
use crate::record::{self, Carried, Joined};

const EXAMPLES: &str = r#"Examples:
  fbound explain "8 6 7/2 5 4/3 0 1" --heuristic manhattan
  fbound explain 867254301 --heuristic "max(linear-conflict,pdb)"
  fbound explain boards.txt --heuristic walking-distance --format json"#;

/// Show a board's estimate and where it comes from, with no search
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// A file of boards, or a board itself. With none, or -, standard input
    #[arg(allow_negative_numbers = true)]
    input: Vec<OsString>,

    #[arg(long, default_value_t = HeuristicSpec::LinearConflict, help = all_heuristics())]
    heuristic: HeuristicSpec,

    #[command(flatten)]
    puzzle: PuzzleArgs,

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
    let options = args.machine.options(usual_goal.clone(), Limits::new());
    let options = args.exec.apply(options, std::slice::from_ref(&args.heuristic));
    // A* asks for no pruning automaton, and nothing is searched.
    let solver = Solver::new(options.heuristic(args.heuristic.clone()).algorithm(Algorithm::AStar));
    let input =
        Input { size: args.puzzle.size, judge: None, goal: usual_goal.clone(), args: args.reading };

    let mut exit = Exit::Done;
    let boards = input.boards(&args.input)?.take_while(|_| !interrupt::cancel().is_triggered());
    for (number, item) in boards.enumerate() {
        let ((board, place), _busy) = (item?, Busy::new());
        let goal = place.goal(&usual_goal);
        let explain = |solver: &Solver| -> Result<_, SolveError> {
            Ok((solver.explain(&board)?, board.can_reach(&goal.board(board.shape())?)))
        };
        let explained = solver.with_goal(place.record.goal.as_ref(), explain);
        let (explained, is_solvable) =
            explained.map_err(|error| Failure::from(error).at(&place))?;
        console::print(&match args.format {
            TextOrJson::Text => {
                let gap = if number == 0 { "" } else { "\n" };
                let body = match &explained {
                    Some(explained) => explanation::text(explained, &board, console::paint),
                    None => format!("{} has no estimate for it.\n", args.heuristic),
                };
                format!("{gap}{}\n{body}", figures::puzzle(board.shape(), &goal))
            }
            TextOrJson::Json => record::json_line(Joined {
                first: object(&board, is_solvable, explained.as_ref(), &args.heuristic),
                second: Carried::new(&place.record, "name"),
            }),
        });
        if !is_solvable {
            let why = answer::why_unsolvable(&board, &goal);
            console::note(format_args!("{place}: unsolvable. {why}"));
            exit = Exit::No;
        }
    }
    Ok(exit)
}

fn object(
    board: &Board,
    is_solvable: bool,
    explained: Option<&Explanation>,
    heuristic: &HeuristicSpec,
) -> Value {
    let nothing = || json!({ "heuristic": heuristic.to_string(), "estimate": null, "parts": [], "alternatives": [] });
    let mut object = explained.map_or_else(nothing, fields);
    object["board"] = record::tiles(board).into();
    object["rows"] = board.shape().rows().into();
    object["cols"] = board.shape().cols().into();
    object["solvable"] = is_solvable.into();
    object
}

fn fields(Explanation { name, estimate, parts, alternatives, .. }: &Explanation) -> Value {
    let parts = parts.iter().map(|part| {
        let tiles = Vec::from_iter(part.tiles.iter().map(|tile| tile.0));
        json!({ "name": part.name, "value": part.value, "tiles": tiles })
    });
    json!({
        "heuristic": name, "estimate": estimate, "parts": Vec::from_iter(parts),
        "alternatives": Vec::from_iter(alternatives.iter().map(fields)),
    })
}
