//! The work that the page leaves to its worker.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use fbound::front::compare::{Batch, Contest, Lineup, usual_heuristics};
use fbound::front::record::json_line;
use fbound::front::scramble::Order;
use fbound::front::values::{self, Depths};
use fbound::front::{self, Failure};
use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, Goal, Move};
use fbound::render::answer::ALWAYS_QUICK_CELLS;
use fbound::render::chart::Kind;
use fbound::render::page::Markup;
use fbound::render::tree;
use fbound::search::Limits;
use fbound::solver::{Algorithm, Options, SearchTree, Solver, Status};
use fbound::text::{Notation, Record};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::position::{Position, Puzzle};
use crate::progress;

/// No table outlasts the page, so none is built that takes more than a few seconds.
const MAX_TABLE_BYTES: u64 = 32 << 20;
const UNSOLVABLE: &str = "this board is unsolvable, so a search has nothing to find";

#[derive(Deserialize)]
pub struct Job {
    puzzle: Puzzle,
    task: Task,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Task {
    /// The time is for a board that is too big to solve optimally.
    Solve {
        seconds: u32,
    },
    Scramble {
        depth: Option<String>,
        seed: u32,
    },
    /// With no `count`, on the puzzle's own board.
    Compare {
        heuristics: Vec<String>,
        algorithms: Vec<String>,
        count: Option<u64>,
        depth: Option<String>,
    },
    Step {
        heuristic: String,
        turn: u64,
    },
}

pub fn run(Job { puzzle, task }: Job) -> Result<String, Failure> {
    let Position { board, goal, .. } = puzzle.read()?;
    match task {
        Task::Solve { seconds } => solve(&board, goal, seconds),
        Task::Scramble { depth, seed } => {
            let order = Order {
                shape: board.shape(),
                count: 1,
                seed: Some(seed.into()),
                depths: depths(depth)?,
            };
            let mut made = String::new();
            order.boards(options(goal).limits(progress::of_searches(Limits::new())), |board| {
                made = board.to_string();
                ControlFlow::Break(())
            })?;
            Ok(json_line(made))
        }
        Task::Compare { heuristics, algorithms, count, depth } => {
            let (options, mut batch) = (options(goal), Batch::default());
            match count {
                None => batch.push(board, &Record::default(), None)?,
                _ => {
                    batch =
                        Batch::random(Some(board.shape()), count, None, depths(depth)?, &options)?
                }
            }
            compare(&batch, &lineup(&heuristics, &algorithms, &batch, &options)?, options)
        }
        Task::Step { heuristic, turn } => {
            let heuristic = heuristic.parse().map_err(Failure::bad_input)?;
            step(&board, options(goal).heuristic(heuristic), turn)
        }
    }
}

fn options(goal: Goal) -> Options {
    progress::of_tables(Options::new().goal(goal).build_limit(MAX_TABLE_BYTES))
}

fn depths(text: Option<String>) -> Result<Option<Depths>, Failure> {
    text.as_deref().map(values::parse_depths).transpose().map_err(Failure::bad_input)
}

/// What a solver is for: a goal, and its time in seconds if it approximates.
type Purpose = (Goal, Option<u32>);

thread_local! {
    /// The last one, which has its tables ready.
    static SOLVER: RefCell<Option<(Purpose, Solver)>> = const { RefCell::new(None) };
}

fn solve(board: &Board, goal: Goal, seconds: u32) -> Result<String, Failure> {
    let options = options(goal.clone());
    let approximates = board.shape().area() > ALWAYS_QUICK_CELLS && !options.is_variant();
    let key = (goal, approximates.then_some(seconds));
    let solver = SOLVER.take().filter(|(kept, _)| *kept == key).map_or_else(
        || {
            let limits = Limits::new().time(key.1.map(|it| Duration::from_secs(it.into())));
            Solver::new(options.approximate(approximates).limits(progress::of_searches(limits)))
        },
        |(_, solver)| solver,
    );
    let answer = solver.solve(board)?;
    SOLVER.set(Some((key, solver)));
    if let Status::Stopped(reason) = answer.status {
        return Err(Failure::bad_input(format_args!("not solved: {reason}")));
    }
    let (moves, mut now) = (answer.moves().unwrap_or_default(), board.clone());
    let slide = |(&way, words): (&Move, String)| {
        now.slide(way);
        json!({ "cell": now.blank().index(), "words": words })
    };
    let words = Notation::Words.moves(board, moves, answer.metric);
    let slides = Vec::from_iter(moves.iter().zip(words).map(slide));
    Ok(json_line(
        json!({ "slides": slides, "optimal": answer.optimal, "lower_bound": answer.lower_bound }),
    ))
}

fn lineup(
    heuristics: &[String],
    algorithms: &[String],
    batch: &Batch,
    options: &Options,
) -> Result<Lineup, Failure> {
    let algorithm = |name: &String| {
        values::one_of(Algorithm::CHOICES, Algorithm::name, name).map_err(Failure::bad_input)
    };
    let algorithms = algorithms.iter().map(algorithm).collect::<Result<Vec<_>, _>>()?;
    if algorithms.is_empty()
        || heuristics.is_empty() && algorithms.iter().any(|it| it.is_informed())
    {
        return Err(Failure::bad_input(
            "choose an algorithm; and for A*, IDA* or greedy search, a heuristic",
        ));
    }
    // The command's own `pdb` would take many seconds to build.
    let is_pdb = |spec: &HeuristicSpec| matches!(spec, HeuristicSpec::Pdb(_));
    let quick_pdb = usual_heuristics(options, &batch.boards).into_iter().find(is_pdb);
    let heuristic = |name: &String| match name.parse().map_err(Failure::bad_input)? {
        spec if is_pdb(&spec) => Ok(quick_pdb.clone().unwrap_or(spec)),
        spec => Ok(spec),
    };
    let heuristics = heuristics.iter().map(heuristic).collect::<Result<_, Failure>>()?;
    Ok(Lineup { heuristics, algorithms, ..Lineup::default() })
}

fn compare(batch: &Batch, lineup: &Lineup, options: Options) -> Result<String, Failure> {
    let mut contest = Contest::new(batch, lineup, options, &progress::Worker)?;
    while contest.next_heuristic().is_some() {
        contest.run_next(|_, _, _, _| ())?;
    }
    contest.learn_depths();
    let results = contest.results();
    if results.unsolvable.is_some() {
        return Err(Failure::bad_input(UNSOLVABLE));
    }
    let table = results.page(Markup::Html, false);
    let table = table
        .replace("Raise the limits, or make easier boards with --depth", "Choose easier boards");
    Ok(json_line(json!({ "table": table, "chart": results.chart(Kind::Depth)? })))
}

/// A* after this many expansions, or at its end.
fn step(board: &Board, options: Options, turn: u64) -> Result<String, Failure> {
    let limits = Limits::new().nodes(2 * SearchTree::MAX_NODES as u64);
    let solver = Solver::new(options.algorithm(Algorithm::AStar).limits(limits));
    let whole = solver.tree(board, None)?.1.ok_or_else(|| Failure::bad_input(UNSOLVABLE))?;
    let last_turn = 1 + whole.nodes.iter().filter_map(|node| node.turn).max().unwrap_or(0);
    let shown = if turn < last_turn { whole.after(turn) } else { whole };
    let record: Value =
        serde_json::from_str(&front::tree::record(&shown, Notation::Words)).expect("it is JSON");
    Ok(json_line(
        json!({ "tree": record, "svg": tree::bare_svg(&shown, Notation::Numbers), "last_turn": last_turn }),
    ))
}
