//! `fbound solve`.

mod args;
mod format;
mod outlook;
mod resume;
mod trace;
mod tree;

use std::ops::ControlFlow;

use crate::puzzle::{Board, Move};
use crate::solver::{Answer, SearchTree, SolveError, Solver, Status, Trace};

use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::input::{Input, Place};
use crate::cli::interrupt::{self, Busy};
use crate::cli::lifecycle;
pub use args::Args;
use format::{Format, Printer};
use resume::{Boards, Resumable};

pub fn run(args: Args) -> Outcome {
    let goal = args.puzzle.goal()?;
    let options = args.options(goal.clone());
    args.check(&options, &goal)?;
    let solver = Solver::new(options);
    let input = Input { judge: args.judge, ..Input::new(args.puzzle.size, &goal, &args.reading) };
    let drawers = [(&args.view.svg, "--svg draws"), (&args.tree, "--tree draws")];
    let boards: Boards = match drawers.into_iter().find(|(path, _)| path.is_some()) {
        Some((_, drawer)) => Box::new(std::iter::once(input.one_board(&args.input, drawer))),
        None => Box::new(input.boards(&args.input)?),
    };
    let (resumable, boards) = Resumable::open(&args, &solver, &goal, boards)?;
    let coordinator =
        resumable.as_ref().map(|resumable| resumable.coordinator(&solver)).transpose()?;
    let boards = boards.take_while(|_| !interrupt::cancel().is_triggered());
    let mut printer = Printer::new(&args, goal.clone());

    let mut exit = Exit::Done;
    if args.all || args.trace || args.tree.is_some() || args.view.play {
        // These print while they search, or need the keyboard, so they take one board at a time.
        for item in boards {
            let ((board, place), _busy) = (item?, Busy::new());
            let solved = solver.with_goal(place.record.goal.as_ref(), |solver| {
                solve_and_print(solver, &args, &board, &place, &mut printer)
            });
            let (answer, tree) = solved.map_err(|error| Failure::from(error).at(&place))?;
            if let Some(path) = &args.tree {
                tree::save(tree.as_ref(), args.notation, path)?;
            }
            args.present(&board, &place.goal(&goal), &answer)?;
            exit = exit.max(exit_for(&answer, &args));
        }
        return Ok(exit);
    }
    let solve = |(index, item, busy): (u64, Result<(Board, Place), Failure>, Busy)| {
        let solved = item.and_then(|(board, place)| {
            solver.expect_boards(place.waiting);
            let answer = match &coordinator {
                Some(coordinator) => {
                    let solve = || coordinator.solve(index, &board);
                    outlook::around(&solver, &board, None, solve).map(|one| (one, Vec::new()))
                }
                None => solver.with_goal(place.record.goal.as_ref(), |solver| {
                    Ok(solve_one(solver, &args, &board, &place)?)
                }),
            };
            Ok((answer.map_err(|error| Failure::from(error).at(&place))?, board, place))
        });
        (solved, busy)
    };
    let items = (0..).zip(boards).map(|(index, item)| (index, item, Busy::new()));
    solver.in_order(items, solve, |(solved, _busy)| {
        // Returning would wait for the threads that are reading or solving later boards.
        let ((answer, hints), board, place) =
            solved.unwrap_or_else(|failure| lifecycle::finish(Err(failure)));
        printer.answer(&board, &place, &answer, &hints);
        let stopped = resumable.as_ref().filter(|_| matches!(answer.status, Status::Stopped(_)));
        let saved = stopped.map_or(Ok(()), Resumable::on_stop);
        if let Err(failure) = saved.and(args.present(&board, &place.goal(&goal), &answer)) {
            lifecycle::finish(Err(failure));
        }
        exit = exit.max(exit_for(&answer, &args));
        ControlFlow::Continue(())
    });
    resumable.iter().try_for_each(Resumable::sync)?;
    Ok(exit)
}

/// The answer and, under `--hint`, the best first moves.
fn solve_one(
    solver: &Solver,
    args: &Args,
    board: &Board,
    place: &Place,
) -> Result<(Answer, Vec<Vec<Move>>), SolveError> {
    let solve = || match (args.hint, args.canonical) {
        (true, _) => solver.hint(board).map(|hint| (hint.answer, hint.first_moves)),
        (_, true) => Ok((solver.solve_canonical(board)?, Vec::new())),
        _ => Ok((solver.solve(board)?, Vec::new())),
    };
    if args.needs_no_warning() {
        solve()
    } else {
        outlook::around(solver, board, Some(place), solve)
    }
}

fn solve_and_print(
    solver: &Solver,
    args: &Args,
    board: &Board,
    place: &Place,
    printer: &mut Printer<'_>,
) -> Result<(Answer, Option<SearchTree>), SolveError> {
    if !args.all {
        let mut tracer = trace::Tracer::new(args);
        let mut watch = |step: Trace<'_>| tracer.show(&step);
        let (answer, tree) = match (args.tree.is_some(), args.trace) {
            (true, true) => solver.tree(board, Some(&mut watch))?,
            (true, false) => solver.tree(board, None)?,
            (false, true) => (solver.trace(board, watch)?, None),
            (false, false) => (solve_one(solver, args, board, place)?.0, None),
        };
        tracer.end();
        printer.answer(board, place, &answer, &[]);
        return Ok((answer, tree));
    }
    let mut count = 0;
    let answer = solver.for_each_solution(board, |answer| {
        printer.one_of_all(board, place, answer, count);
        count += 1;
        ControlFlow::Continue(())
    })?;
    printer.end_of_all(board, place, &answer, count);
    Ok((answer, None))
}

fn exit_for(answer: &Answer, args: &Args) -> Exit {
    match answer.status {
        Status::Unsolvable if args.judge.is_none() => Exit::No,
        Status::Stopped(_) => Exit::Limit,
        _ => Exit::Done,
    }
}
