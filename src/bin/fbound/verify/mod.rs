//! `fbound verify`.

mod json;

use std::ffi::OsString;
use std::time::Duration;

use fbound::analysis::{Excess, verify};
use fbound::puzzle::{Board, Goal, Metric, TileCosts};
use fbound::render::moves::Script;
use fbound::render::review;
use fbound::render::verification::Report;
use fbound::solver::{Answer, SolveError, Solver};
use fbound::text::Replay;

use crate::console;
use crate::exit::{Exit, Failure, Outcome};
use crate::input::{Input, InputArgs};
use crate::interrupt::Busy;
use crate::moves_args::MovesArgs;
use crate::options::{CostArgs, LimitArgs, MachineArgs, PuzzleArgs};
use crate::record::Carried;
use crate::view::ViewArgs;

const EXAMPLES: &str = r#"Examples:
  fbound verify "1 2 3/0 4 6/7 5 8" --moves RDR
  fbound verify 123046758 --moves "Left, Up, Left" --notation tile
  fbound verify "1 2 3/0 4 5/7 8 6" --moves R2D --metric multi
  fbound verify "1 2 3/0 4 6/7 5 8" --moves RUDDR --review --show
  fbound verify board.txt --moves-file solution.txt --time-limit 1m"#;

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const DEFAULT_REVIEW_TIME: Duration = Duration::from_secs(10);
/// Tables are built several times as fast, so building adds little to the time limit.
const BUILT_BYTES_PER_SECOND: f64 = 4e6;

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
    format: Format,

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

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object
    Json,
}

/// The moves against the optimum.
struct Measure {
    /// What they cost, under `--cost`.
    cost: Option<f64>,
    /// If they solve the board, and the solver serves it.
    answer: Option<Answer>,
    /// Likewise, where every move costs 1.
    excess: Option<Excess>,
}

pub fn run(mut args: Args) -> Outcome {
    let (goal, is_text) = (args.puzzle.goal()?, args.format == Format::Text);
    args.view.check(is_text)?;
    let input = Input {
        size: args.puzzle.size,
        judge: None,
        goal: goal.clone(),
        args: args.reading.clone(),
    };
    args.moves.give_back_the_board(&mut args.input, &input);
    let moves = args.moves.read(args.input.iter().all(|word| word == "-"))?;
    let (board, place) = input.one_board(&args.input, "verify takes")?;
    let (goal, notation) = (place.goal(&goal), moves.notation(args.moves.notation));
    let found = verify(&board, &goal, &moves, notation)
        .map_err(|error| Failure::bad_input(error).at(&place))?;
    args.moves.check(&moves, &found.replay)?;
    let (steps, metric) = (&found.replay.moves, found.replay.metric);
    let cost = args.cost(&board, &found.replay)?;

    let report = Report { board: &board, goal: &goal, notation, found: &found };
    if is_text {
        console::say(&report.verdict(console::paint));
    }
    let (_busy, solver) = (Busy::new(), args.solver(goal.clone()));
    let answer = found.solves.then(|| if_served(solver.solve(&board), "The optimum is not known"));
    let answer = answer.transpose()?.flatten();
    let in_moves = answer.as_ref().filter(|answer| answer.cost_bound.is_none());
    let excess = in_moves.map(|answer| Excess::of(found.replay.length(), answer));
    let measure = Measure { cost, answer, excess };
    if is_text {
        console::say(&measure.text(&report));
    }

    let shown = if args.moves.notation.names_tiles() { args.moves.notation } else { notation };
    let script = (args.review || args.view.is_wanted())
        .then(|| Script::new(&board, steps, &goal, metric, shown));
    let mut review_fields = None;
    if let Some(script) = script.as_ref().filter(|_| args.review) {
        let review = if_served(solver.review(&board, steps), "There is no review")?.flatten();
        let has_costs = args.cost.costs() != TileCosts::Unit;
        match &review {
            Some(review) if is_text => {
                console::say(&review::text(review, script, has_costs, console::paint))
            }
            _ => review_fields = Some(json::review(review.as_ref(), script)),
        }
    }
    if !is_text {
        let carried = Carried::new(&place, "name");
        console::print(&json::line(&report, &measure, review_fields, carried));
    }
    script.iter().try_for_each(|script| args.view.present(script))?;
    Ok(if found.solves { Exit::Done } else { Exit::No })
}

impl Args {
    fn cost(&self, board: &Board, replay: &Replay) -> Result<Option<f64>, Failure> {
        match &self.cost.cost {
            None => Ok(None),
            Some(TileCosts::Unit) => Ok(Some(replay.length() as f64)),
            Some(_) if replay.metric == Metric::Multi => Err(Failure::bad_input(
                "--metric multi cannot be used with --cost: its moves all cost the same",
            )),
            Some(costs) => costs.total(board, &replay.moves).map(Some).map_err(Failure::bad_input),
        }
    }

    fn solver(&self, goal: Goal) -> Solver {
        let usual = if self.review { DEFAULT_REVIEW_TIME } else { DEFAULT_TIME };
        let time = self.limits.time_limit.unwrap_or(usual);
        let options = (self.machine.options(goal, self.limits.limits().time(time)))
            .metric(self.moves.counting.metric)
            .build_limit((time.as_secs_f64() * BUILT_BYTES_PER_SECOND) as u64);
        Solver::new(self.cost.apply(options))
    }
}

impl Measure {
    fn text(&self, report: &Report<'_>) -> String {
        let bound = self.answer.as_ref().and_then(|it| Some((it.cost_bound?, it.optimal)));
        match (self.excess, self.cost.zip(bound)) {
            (Some(excess), _) => report.measure(excess),
            (None, Some((cost, (least, is_optimum)))) => {
                report.measure_cost(cost, least, is_optimum)
            }
            (None, None) => String::new(),
        }
    }
}

/// Moves can be replayed on puzzles that the solver does not serve, so that is only worth a note.
fn if_served<T>(result: Result<T, SolveError>, consequence: &str) -> Result<Option<T>, Failure> {
    match result {
        Err(SolveError::Unsupported(reason)) => {
            console::note(format_args!("{consequence}: {reason}."));
            Ok(None)
        }
        result => Ok(Some(result?)),
    }
}
