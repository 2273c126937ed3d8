//! `fbound solve`.

mod format;
mod play;
pub mod prose;
mod reach;
mod resume;
pub mod show;
mod svg;
mod trace;
mod view;

use std::ffi::OsString;
use std::ops::ControlFlow;

use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, Metric, Move};
use fbound::search::OpenList;
use fbound::solver::{Algorithm, Answer, SolveError, Solver, Status};
use fbound::text::{Judge, Notation};

use crate::Outcome;
use crate::exit::{self, Exit, Failure};
use crate::input::{Input, Place};
use crate::interrupt::{self, Busy};
use crate::options::{
    ExecArgs, HEURISTICS, LimitArgs, MachineArgs, MetricArgs, PuzzleArgs, one_of, parse_weight,
};
use format::{Format, Printer};
use resume::{Boards, Resumable, ResumeArgs};
use view::ViewArgs;

const EXAMPLES: &str = r#"Examples:
  fbound solve "8 6 7/2 5 4/3 0 1"
  fbound solve 1 2 3 4 0 6 7 5 8 --show --notation tile
  fbound solve 867254301 --algorithm astar --heuristic linear-conflict
  fbound scramble --size 7x7 | fbound solve --approximate --time-limit 5s
  fbound solve hard.txt --checkpoint hard.checkpoint
  fbound solve boards.txt --goal first --format json --time-limit 10s"#;

/// Solve each board and print its moves
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// A file of boards, or a board itself. With none, or -, standard input
    #[arg(allow_negative_numbers = true)]
    input: Vec<OsString>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    counting: MetricArgs,

    /// What to print for each board
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: Format,

    /// A letter is where the blank goes, or where the tile goes; or name the tile that moves
    #[arg(long, default_value_t, value_parser = one_of(&Notation::ALL, Notation::name), help_heading = "Output")]
    notation: Notation,

    /// Write runs with a count: R2D3
    #[arg(long, help_heading = "Output")]
    compact: bool,

    /// Read and print exactly as this online judge does
    #[arg(long, value_parser = one_of(&Judge::ALL, Judge::name), help_heading = "Output")]
    #[arg(conflicts_with_all = ["format", "notation", "compact", "all", "size"])]
    judge: Option<Judge>,

    /// List every optimal solution, in alphabetical order of the blank's letters
    #[arg(long, conflicts_with_all = ["canonical", "trace"], help_heading = "Output")]
    all: bool,

    /// Print the alphabetically first optimal solution, the same on every run
    #[arg(long, conflicts_with = "trace", help_heading = "Output")]
    canonical: bool,

    /// Print the moves that remain, and every first move that keeps the solution optimal
    #[arg(long, help_heading = "Output")]
    #[arg(conflicts_with_all = ["judge", "all", "canonical", "trace", "show", "play", "svg"])]
    hint: bool,

    /// Show each of A*'s expansions, or each of IDA*'s bounds. Unless the format is text, on standard error
    #[arg(long, help_heading = "Output")]
    trace: bool,

    #[command(flatten)]
    view: ViewArgs,

    /// For big boards: find a solution at once, and shorten it until --time-limit [default: 1s]
    #[arg(long, help_heading = "Search")]
    #[arg(conflicts_with_all = ["all", "canonical", "hint", "trace", "weight", "textbook"])]
    approximate: bool,

    /// Multiply the heuristic by W: a faster search, for a solution within W times optimal
    #[arg(long, value_name = "W", value_parser = parse_weight, help_heading = "Search")]
    #[arg(conflicts_with_all = ["all", "canonical", "hint"])]
    weight: Option<f64>,

    /// The search to run; every one is optimal
    #[arg(long, default_value_t, value_parser = one_of(Algorithm::ALL, Algorithm::name), help_heading = "Search")]
    algorithm: Algorithm,

    #[arg(long, default_value_t, help = HEURISTICS, help_heading = "Search")]
    heuristic: HeuristicSpec,

    /// How A* keeps the nodes that it has yet to expand
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    open_list: OpenListArg,

    /// IDA* as in Korf 1985: one thread a board, depth first, no pruning but the last move
    #[arg(long, help_heading = "Search")]
    textbook: bool,

    #[command(flatten)]
    resume: ResumeArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum OpenListArg {
    #[default]
    Auto,
    Buckets,
    Heap,
}

impl Args {
    /// Refuses options that would otherwise be ignored.
    fn check(&self) -> Result<(), Failure> {
        let is_idastar = matches!(self.algorithm, Algorithm::Auto | Algorithm::IdaStar);
        let is_informed = !matches!(self.heuristic, HeuristicSpec::Auto | HeuristicSpec::Zero);
        let is_multi = self.counting.metric == Metric::Multi;
        let is_chosen = self.heuristic != HeuristicSpec::Auto;
        let not_for_multi = [
            ("--heuristic", is_chosen),
            ("--weight", self.weight.is_some()),
            ("--approximate", self.approximate),
            ("--textbook", self.textbook),
            ("--all", self.all),
            ("--canonical", self.canonical),
            ("--trace", self.trace),
            ("--judge", self.judge.is_some()),
        ];
        if let Some((option, _)) = not_for_multi.iter().find(|(_, given)| is_multi && *given) {
            return Err(Failure::bad_input(format_args!("--metric multi takes no {option}")));
        }
        let conflict = match self.algorithm {
            _ if self.approximate && (is_chosen || self.algorithm != Algorithm::Auto) => {
                "--approximate chooses its own --algorithm and --heuristic"
            }
            Algorithm::Bfs if self.weight.is_some() => "--algorithm bfs takes no --weight",
            _ if self.hint && self.format == Format::Count => {
                "--hint lists moves, which --format count does not show"
            }
            _ if self.textbook && !is_idastar => {
                "--textbook is a kind of IDA*, and takes no other --algorithm"
            }
            Algorithm::Bfs if is_informed => "--algorithm bfs uses no --heuristic",
            Algorithm::Bfs if self.trace => {
                "--trace shows A* or IDA*; --algorithm astar --heuristic zero is much like bfs"
            }
            Algorithm::IdaStar | Algorithm::Bfs | Algorithm::Auto
                if self.open_list != OpenListArg::Auto =>
            {
                "--open-list is for A*: add --algorithm astar"
            }
            _ if self.all && self.format == Format::Count => {
                "--all lists moves, which --format count does not show"
            }
            _ if self.view.show && self.format != Format::Text => {
                "--show is part of --format text, and would break any other"
            }
            _ => return self.view.check(),
        };
        Err(Failure::bad_input(conflict))
    }

    /// A multi-tile move is written as one run.
    fn writes_runs(&self) -> bool {
        self.compact || self.counting.metric == Metric::Multi
    }

    fn write(&self, board: &Board, moves: &[Move]) -> String {
        match (self.counting.metric, self.notation) {
            (Metric::Multi, Notation::Numbers) => self.steps(board, moves).join(" "),
            _ => self.notation.write(board, moves, self.writes_runs()),
        }
    }

    /// The same, with each letter, run or number as its own item.
    fn steps(&self, board: &Board, moves: &[Move]) -> Vec<String> {
        match self.counting.metric {
            Metric::Multi => self.notation.moves(board, moves, Metric::Multi),
            _ => self.notation.steps(board, moves, self.compact),
        }
    }

    /// Whether the user knows that the answer may take long, or has asked for less.
    fn needs_no_warning(&self) -> bool {
        self.approximate || self.weight.is_some() || self.counting.metric == Metric::Multi
    }
}

pub fn run(args: Args) -> Outcome {
    args.check()?;
    let goal = args.puzzle.goal()?;
    let options = (args.machine.options(goal.clone(), args.limits.limits()))
        .metric(args.counting.metric)
        .approximate(args.approximate)
        .weight(args.weight.unwrap_or(1.0))
        .algorithm(args.algorithm)
        .heuristic(args.heuristic.clone())
        .exec_timeout(args.exec.exec_timeout)
        .open_list(if args.open_list == OpenListArg::Heap {
            OpenList::Heap
        } else {
            OpenList::Buckets
        })
        .textbook(args.textbook);
    let solver = Solver::new(options);
    let input = Input { size: args.puzzle.size, judge: args.judge, goal: goal.clone() };
    let boards: Boards = match args.view.svg {
        Some(_) => Box::new(std::iter::once(input.one_board(&args.input, "--svg draws"))),
        None => Box::new(input.boards(&args.input)?),
    };
    let (resumable, boards) = Resumable::open(&args, (&solver, &goal), boards)?;
    let run = resumable.as_ref().map(|resumable| resumable.run(&solver)).transpose()?;
    let boards = boards.take_while(|_| !interrupt::cancel().is_triggered());
    let mut printer = Printer::new(&args, goal);

    let mut exit = Exit::Done;
    if args.all || args.trace || args.view.play {
        // These print while they search, or need the keyboard, so they take one board at a time.
        for item in boards {
            let ((board, place), _busy) = (item?, Busy::new());
            let answer = solve_aloud(&solver, &args, (&board, &place), &mut printer);
            let answer = answer.map_err(|error| Failure::from(error).at(place))?;
            args.view.present(&board, &answer, args.notation)?;
            exit = exit.max(exit_for(&answer, &args));
        }
        return Ok(exit);
    }
    let solve = |(index, item, busy): (u64, Result<(Board, Place), Failure>, Busy)| {
        let solved = item.and_then(|(board, place)| {
            let answer = match &run {
                Some(run) => run.solve(index, &board).map(|answer| (answer, Vec::new())),
                None => solve_quietly(&solver, &args, (&board, &place)).map_err(Into::into),
            };
            Ok((answer.map_err(|error| Failure::from(error).at(&place))?, board, place))
        });
        (solved, busy)
    };
    let items = (0..).zip(boards).map(|(index, item)| (index, item, Busy::new()));
    solver.in_order(items, solve, |(solved, _busy)| {
        // Returning would wait for the threads that are reading or solving later boards.
        let ((answer, hints), board, place) =
            solved.unwrap_or_else(|failure| exit::finish(Err(failure)));
        printer.answer(&board, &place, &answer, &hints);
        let stopped = resumable.as_ref().filter(|_| matches!(answer.status, Status::Stopped(_)));
        let saved = stopped.map_or(Ok(()), Resumable::on_stop);
        if let Err(failure) = saved.and(args.view.present(&board, &answer, args.notation)) {
            exit::finish(Err(failure));
        }
        exit = exit.max(exit_for(&answer, &args));
        ControlFlow::Continue(())
    });
    resumable.iter().try_for_each(Resumable::sync)?;
    Ok(exit)
}

/// The answer and, under `--hint`, the best first moves.
fn solve_quietly(
    solver: &Solver,
    args: &Args,
    (board, place): (&Board, &Place),
) -> Result<(Answer, Vec<Vec<Move>>), SolveError> {
    let solve = || match (args.hint, args.canonical) {
        (true, _) => solver.hint(board).map(|hint| (hint.answer, hint.first_moves)),
        (_, true) => Ok((solver.solve_canonical(board)?, Vec::new())),
        _ => Ok((solver.solve(board)?, Vec::new())),
    };
    if args.needs_no_warning() { solve() } else { reach::warning_if_slow((board, place), solve) }
}

fn solve_aloud(
    solver: &Solver,
    args: &Args,
    (board, place): (&Board, &Place),
    printer: &mut Printer<'_>,
) -> Result<Answer, SolveError> {
    if !args.all {
        let mut tracer = trace::Tracer::new(args.format == Format::Text && args.judge.is_none());
        let answer = match args.trace {
            true => solver.trace(board, |step| tracer.show(&step))?,
            false => solve_quietly(solver, args, (board, place))?.0,
        };
        tracer.end();
        printer.answer(board, place, &answer, &[]);
        return Ok(answer);
    }
    let mut count = 0;
    let answer = solver.for_each_solution(board, |answer| {
        printer.one_of_all(board, place, answer, count);
        count += 1;
        ControlFlow::Continue(())
    })?;
    printer.end_of_all(board, place, &answer, count);
    Ok(answer)
}

fn exit_for(answer: &Answer, args: &Args) -> Exit {
    match answer.status {
        Status::Unsolvable if args.judge.is_none() => Exit::No,
        Status::Stopped(_) => Exit::Limit,
        _ => Exit::Done,
    }
}
