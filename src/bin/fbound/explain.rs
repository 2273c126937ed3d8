//! `fbound explain`.

use std::ffi::OsString;

use fbound::heuristics::{Explanation, HeuristicSpec};
use fbound::puzzle::{Board, TileCosts};
use fbound::render::{answer, explanation, figures};
use fbound::search::Limits;
use fbound::solver::{Algorithm, Solver};
use serde_json::{Value, json};

use crate::console;
use crate::exit::{Exit, Failure, Outcome};
use crate::input::{Input, InputArgs};
use crate::interrupt::{self, Busy};
use crate::options::{CostArgs, ExecArgs, MachineArgs, PuzzleArgs, TextOrJson, all_heuristics};
use crate::record::{self, Carried, Joined};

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
    let costs = args.cost.costs();
    let options = args.machine.options(usual_goal.clone(), Limits::new()).costs(costs.clone());
    let usual =
        if options.is_variant() { HeuristicSpec::Manhattan } else { HeuristicSpec::LinearConflict };
    let heuristic = args.heuristic.unwrap_or(usual);
    let options = args.exec.apply(options, std::slice::from_ref(&heuristic));
    // A* asks for no pruning automaton, and nothing is searched.
    let solver = Solver::new(options.heuristic(heuristic.clone()).algorithm(Algorithm::AStar));
    let input =
        Input { size: args.puzzle.size, judge: None, goal: usual_goal.clone(), args: args.reading };

    let mut exit = Exit::Done;
    let boards = input.boards(&args.input)?.take_while(|_| !interrupt::cancel().is_triggered());
    for (number, item) in boards.enumerate() {
        let ((board, place), _busy) = (item?, Busy::new());
        let goal = place.goal(&usual_goal);
        let explained =
            solver.with_goal(place.record.goal.as_ref(), |solver| solver.explain(&board));
        let explained = explained.map_err(|error| Failure::from(error).at(&place))?;
        let is_solvable = goal.is_reachable_from(&board);
        args.format.print(&match args.format {
            TextOrJson::Text => {
                let gap = if number == 0 { "" } else { "\n" };
                let body = match &explained {
                    Some(explained) => explanation::text(explained, &board, &costs, console::paint),
                    None => format!("{heuristic} has no estimate for it.\n"),
                };
                format!(
                    "{gap}{}{}\n{body}",
                    figures::puzzle(board.shape(), &goal),
                    figures::with_costs(&costs)
                )
            }
            TextOrJson::Json => record::json_line(Joined {
                first: object(&board, is_solvable, explained.as_ref(), &heuristic, &costs),
                second: Carried::new(&place, "name"),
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
    costs: &TileCosts,
) -> Value {
    let nothing = || json!({ "heuristic": heuristic.to_string(), "estimate": null, "parts": [], "alternatives": [] });
    let mut object = explained.map_or_else(nothing, |explained| fields(explained, board, costs));
    object["board"] = json!(record::tiles(board));
    object["rows"] = board.shape().rows().into();
    object["cols"] = board.shape().cols().into();
    object["solvable"] = is_solvable.into();
    object
}

fn fields(
    Explanation { name, estimate, parts, alternatives, .. }: &Explanation,
    board: &Board,
    costs: &TileCosts,
) -> Value {
    let value = |figure: u32| record::number(costs.value(figure));
    let parts = parts.iter().map(|part| {
        let tiles = Vec::from_iter(part.tiles.iter().map(|&tile| record::tile(board, tile)));
        json!({ "name": part.name, "value": value(part.value), "tiles": tiles })
    });
    json!({
        "heuristic": name, "estimate": value(*estimate), "parts": Vec::from_iter(parts),
        "alternatives": Vec::from_iter(alternatives.iter().map(|one| fields(one, board, costs))),
    })
}
