//! `fbound compare`.

mod args;
mod boards;
mod contenders;
mod data;

use std::time::Duration;

use fbound::analysis::Comparison;
use fbound::puzzle::{Board, Goal, TileCosts};
use fbound::render::chart::{self, Kind};
use fbound::render::comparison::{self, Named};
use fbound::render::figures::{self, counted};
use fbound::render::page::{Markup, Page};
use fbound::search::Limits;
use fbound::solver::{SolveError, Solver, Status};

use crate::exit::{Exit, Failure, Outcome};
use crate::interrupt::Busy;
use crate::options::LimitArgs;
use crate::record::Carried;
use crate::{console, picture_path, progress};
pub use args::Args;
use args::Format;
use boards::Batch;
use contenders::Contenders;

/// Up to this size, even no heuristic at all solves any board in moments.
const EASY_CELLS: usize = 9;
/// The limits for bigger boards, where none is given. The node limit keeps counts repeatable, and
/// the time limit is for heuristics too slow to reach it.
const NODE_LIMIT: u64 = 20_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn run(args: Args) -> Outcome {
    contenders::check(&args)?;
    args.plot.as_deref().map(|path| picture_path::check("--plot", path, &["svg"])).transpose()?;
    let goal = args.puzzle.goal()?;
    let mut batch = boards::gather(&args, &goal)?;
    batch.source += &figures::with_costs(&args.cost.costs());
    let Batch { boards, carried, goals, .. } = &batch;
    let limits = limits(&args, boards).limits();
    let options = (args.machine.options(goal.clone(), limits.clone()))
        .costs(args.cost.costs())
        .open_list(args.open_list.into())
        .textbook(args.textbook);
    let options = args.exec.apply(options, &args.heuristic);
    let contenders = Contenders::new(&args, &options, boards);
    if args.plot_kind == Kind::Scatter && contenders.len() < 2 {
        return Err(Failure::bad_input(
            "--plot-kind scatter sets contenders against each other: add a --heuristic or an --algorithm",
        ));
    }
    let mut comparison =
        Comparison::with_goals(boards, goals, contenders.options(&options))?.keep_going();

    let mut records = data::Records::new(args.format, args.cost.cost.is_some(), carried);
    let (is_data, _busy) = (matches!(args.format, Format::Json | Format::Csv), Busy::new());
    let show_progress = |number: usize, done: usize| {
        let share =
            (number * boards.len() + done) as f64 / (contenders.len() * boards.len()) as f64;
        progress::task(&contenders.name(number.min(contenders.len() - 1), None), share);
    };
    show_progress(0, 0);
    let ending = comparison.run(|number, contender, board| {
        let done = contender.runs.len() + usize::from(contender.failure.is_some());
        if is_data && !args.by_depth {
            let (name, nothing) = (contenders.name(number, Some(contender)), Carried::default());
            records.run(&name, contender, board, carried.get(done - 1).unwrap_or(&nothing));
        }
        match contender.failure.is_some() || done == boards.len() {
            true => show_progress(number + 1, 0),
            false => show_progress(number, done),
        }
    });
    progress::end_task();
    boards::mention_unread_input(&args);
    if args.by_depth || args.plot.is_some() && args.plot_kind == Kind::Depth {
        comparison.learn_depths(optimal_lengths(&args, goal, &batch));
    }

    // Whatever ended the run, what was finished is shown.
    let results = comparison.contenders().iter().enumerate();
    let named =
        Vec::from_iter(results.map(|(number, one)| (contenders.name(number, Some(one)), one)));
    if is_data && args.by_depth {
        named.iter().for_each(|(name, contender)| records.by_depth(name, contender));
    }
    let disputed = comparison.disagreements();
    if !named.is_empty() {
        present(&args, &batch, &limits, &named, &disputed)?;
    }
    if ending == Err(SolveError::Cancelled) {
        let done =
            named.iter().filter(|(_, it)| it.failure.is_some() || it.runs.len() == boards.len());
        let rest = (done.count()..contenders.len()).map(|number| contenders.name(number, None));
        console::note(format_args!("Interrupted before {} had finished.", figures::listed(rest)));
    }
    ending?;
    if let Some(failure) = Failure::of_heuristics(&comparison::failures(&named), !is_data) {
        return Err(failure);
    } else if !disputed.is_empty() {
        return Err(Failure::new(
            Exit::No,
            "contenders disagree on optimal lengths; `fbound check` finds where a heuristic overestimates",
        ));
    }
    Ok(note_unsolvable(&comparison, boards))
}

/// Prints the page, unless the format is one of records, and draws the chart.
fn present(
    args: &Args,
    batch: &Batch,
    limits: &Limits,
    named: &[Named<'_>],
    disputed: &[usize],
) -> Result<(), Failure> {
    let called = |at: usize| match batch.carried.get(at).and_then(Carried::label) {
        Some(label) => format!("{} ({label})", batch.boards[at]),
        None => batch.boards[at].to_string(),
    };
    let disputes = comparison::disputes(named, called, disputed);
    let markup = match args.format {
        Format::Text => Some(Markup::Text { width: console::table_width() }),
        Format::Markdown => Some(Markup::Markdown),
        Format::Latex => Some(Markup::Latex),
        Format::Json | Format::Csv => None,
    };
    if let Some(mut page) = markup.map(Page::new) {
        comparison::write(&mut page, &batch.source, limits, named, args.by_depth);
        disputes.iter().for_each(|(heading, lines)| page.list(heading, lines));
        console::print(&page.into_text());
    }
    if let Some((heading, lines)) = disputes.filter(|_| markup.is_none()) {
        console::note(format_args!("{heading}\n  {}", lines.join("\n  ")));
    }
    let Some(path) = &args.plot else { return Ok(()) };
    let picture = chart::picture(args.plot_kind, &batch.source, limits, named)
        .map_err(|error| Failure::new(Exit::Io, format_args!("cannot draw the plot: {error}")))?;
    picture_path::write(path, &picture)
}

/// By a board's number: its optimal length, if it was made to have one, or that takes only a moment.
fn optimal_lengths(args: &Args, goal: Goal, batch: &Batch) -> impl FnMut(usize) -> Option<usize> {
    let solver = Solver::new(args.machine.options(goal, Limits::new()));
    move |at| match (&batch.boards[at], batch.depths.get(at)) {
        // The cheapest solution need not be a shortest.
        _ if args.cost.costs() != TileCosts::Unit => None,
        (_, Some(&depth)) => Some(depth.into()),
        (board, _) if board.shape().area() > EASY_CELLS => None,
        (board, _) => solver.with_goal(batch.goals.get(at), |it| it.solve(board)).ok()?.length(),
    }
}

/// The user's limits; or, with none and boards that a weak heuristic would never solve, its own.
fn limits(args: &Args, boards: &[Board]) -> LimitArgs {
    let LimitArgs { time_limit, node_limit } = args.limits;
    // Under tile costs, a weak heuristic may let cheap tiles wander even on a small board.
    let is_easy = args.cost.costs() == TileCosts::Unit
        && boards.iter().all(|board| board.shape().area() <= EASY_CELLS);
    if is_easy || args.limits.is_given() {
        return LimitArgs { time_limit, node_limit };
    }
    let own = LimitArgs { time_limit: Some(TIME_LIMIT), node_limit: Some(NODE_LIMIT) };
    console::note(format_args!(
        "{} --node-limit or --time-limit replaces both.",
        comparison::limits(&own.limits())
    ));
    own
}

fn note_unsolvable(comparison: &Comparison<'_>, boards: &[Board]) -> Exit {
    let runs =
        comparison.contenders().iter().take(1).flat_map(|first| first.runs.iter().zip(boards));
    let mut unsolvable = runs.filter(|(run, _)| run.answer.status == Status::Unsolvable);
    let Some((_, first)) = unsolvable.next() else { return Exit::Done };
    let count = counted(1 + unsolvable.count() as u64, "unsolvable board");
    console::note(format_args!(
        "Left out of the means: {count}, starting with {first}. Is --goal right?"
    ));
    Exit::No
}
