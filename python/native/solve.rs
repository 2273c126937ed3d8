//! Solves boards, and replays a solution for its boards and its animation.

use std::ops::ControlFlow;

use fbound::front::solve::{Ending, Hints, record};
use fbound::front::{self, Failure, Listener};
use fbound::puzzle::{Board, Goal, Metric, Move};
use fbound::render::answer::{self, Prose};
use fbound::render::figures::counted;
use fbound::render::moves::{Script, Spelling};
use fbound::render::{animation, tree, unpainted};
use fbound::solver::{Answer, Choice, SearchTree, Solver};
use fbound::text::{MoveList, Notation};
use pyo3::prelude::*;

use crate::call::raised;
use crate::engine::Engine;
use crate::input::{self, Entry};
use crate::settings::{Settings, Value};

const JOBS: [(&str, Choice); 5] = [
    ("hint", Choice::Hint),
    ("all", Choice::All),
    ("canonical", Choice::Canonical),
    ("tree", Choice::Tree),
    ("checkpoint", Choice::WorkUnits),
];

/// It is plain data, so that Python's `Solution` can be pickled.
#[derive(IntoPyObject)]
pub struct Solved(
    /// The record and the text.
    String,
    String,
    /// The board, its goal and the blank's letters, from which a [`Replay`] is made.
    Option<(String, String, String)>,
    /// Every optimal solution.
    Option<Vec<String>>,
    /// The search tree as a record, in SVG and in DOT.
    Option<(String, String, String)>,
);

/// What a search gives besides its answer.
#[derive(Default)]
struct Extras {
    hints: Vec<Vec<Move>>,
    /// Every optimal solution, and the text that lists them.
    listing: Option<(Vec<String>, String)>,
    tree: Option<SearchTree>,
}

pub fn all(engine: &Engine, entries: &[&Entry]) -> Result<Vec<Solved>, Failure> {
    let Engine { settings, call, .. } = engine;
    let jobs = JOBS.into_iter().filter(|(name, _)| settings.has(name)).map(|(_, job)| job);
    let solver = engine.solver(|| settings.search_options(call, jobs))?;
    let Some(path) = &settings.checkpoint else {
        return in_order(engine, solver, entries, |_, entry| search(settings, solver, entry));
    };
    let checkpoint = solver.distributed().checkpoint(path)?;
    checkpoint.check(entries.iter().map(|entry| &entry.board))?;
    let executor = solver.distributed().executor()?;
    let coordinator = solver.distributed().coordinator(&executor, Some(&checkpoint))?;
    let solved = in_order(engine, solver, entries, |at, entry| {
        Ok((coordinator.solve(at as u64, &entry.board)?, Extras::default()))
    });
    checkpoint.sync()?;
    solved
}

fn in_order(
    Engine { settings, call, .. }: &Engine,
    solver: &Solver,
    entries: &[&Entry],
    search: impl Fn(usize, &Entry) -> Result<(Answer, Extras), Failure> + Sync,
) -> Result<Vec<Solved>, Failure> {
    let solve = |(at, entry): (usize, &&Entry)| {
        solver.expect_boards((entries.len() - 1 - at) as u64);
        search(at, entry).map(|(answer, extras)| told(settings, entry, &answer, extras))
    };
    if let [only] = entries {
        return Ok(vec![solve((0, only))?]);
    }
    let (mut solved, mut failure) = (Vec::new(), None);
    let wanted = entries.iter().enumerate().take_while(|_| !call.cancel.is_triggered());
    let all = counted(entries.len() as u64, "board");
    solver.in_order(wanted, solve, |result| {
        match result {
            Ok(one) => solved.push(one),
            Err(error) => {
                failure = Some(error.at(format_args!("board {}", solved.len() + 1)));
                call.cancel.trigger();
                return ControlFlow::Break(());
            }
        }
        let share = solved.len() as f64 / entries.len() as f64;
        call.task(&format!("{} of {all} solved", solved.len()), Some(share));
        ControlFlow::Continue(())
    });
    failure.map_or(Ok(solved), Err)
}

fn search(
    settings: &Settings,
    solver: &Solver,
    entry: &Entry,
) -> Result<(Answer, Extras), Failure> {
    let (board, mut extras) = (&entry.board, Extras::default());
    let answer = solver.with_goal(entry.record.goal.as_ref(), |solver| {
        if settings.has("hint") {
            let hint = solver.hint(board)?;
            extras.hints = hint.first_moves;
            Ok(hint.answer)
        } else if settings.has("tree") {
            let (answer, tree) = solver.tree(board, None)?;
            extras.tree = tree;
            Ok(answer)
        } else if settings.has("all") {
            let ((all, text), mut prose) =
                (extras.listing.insert(Default::default()), prose(settings, entry));
            solver.for_each_solution(board, |answer| {
                *text += &prose.one_of_all(board, answer, all.len() as u64);
                all.extend(answer.moves().map(|moves| spelling(settings).write(board, moves)));
                ControlFlow::Continue(())
            })
        } else if settings.has("canonical") {
            solver.solve_canonical(board)
        } else {
            solver.solve(board)
        }
    });
    Ok((answer?, extras))
}

fn spelling(settings: &Settings) -> Spelling {
    Spelling {
        metric: settings.metric,
        notation: settings.notation,
        compact: settings.has("compact"),
    }
}

fn prose(settings: &Settings, entry: &Entry) -> Prose {
    Prose::new(entry.goal(settings), spelling(settings), unpainted)
}

fn told(settings: &Settings, entry: &Entry, answer: &Answer, extras: Extras) -> Solved {
    let (board, spelling, mut prose) = (&entry.board, spelling(settings), prose(settings, entry));
    let moves = answer.moves().map(|moves| spelling.write(board, moves));
    let hints = Vec::from_iter(extras.hints.iter().map(|steps| spelling.write(board, steps)));
    let more = match settings.has("hint") {
        true => Hints::Json { hints: answer.moves().map(|_| &hints[..]) },
        false => Hints::NotAsked {},
    };
    let ending = Ending::Answer(answer, moves.as_deref());
    let text = match &extras.listing {
        Some((all, text)) if !all.is_empty() => {
            text.clone() + &answer::end_of_all(answer, all.len() as u64)
        }
        _ => prose.answer(board, answer, &hints),
    };
    let letters = answer.moves().map(|moves| Notation::Blank.write(board, moves, false));
    let notation = settings.notation;
    Solved(
        record(board, ending, more, settings.cost.is_some(), &entry.carried()),
        text,
        letters.map(|letters| (board.to_string(), prose.goal.to_string(), letters)),
        extras.listing.map(|(all, _)| all),
        extras.tree.map(|it| {
            (front::tree::record(&it, notation), tree::svg(&it, notation), tree::dot(&it, notation))
        }),
    )
}

/// A solution, move by move.
#[pyclass(frozen, module = "fbound._native")]
pub struct Replay {
    board: Board,
    steps: Vec<Move>,
    goal: Goal,
    metric: Metric,
    notation: Notation,
}

#[pymethods]
impl Replay {
    #[new]
    fn new(
        py: Python<'_>,
        board: &str,
        letters: &str,
        keywords: Vec<(String, Value)>,
    ) -> PyResult<Replay> {
        let settings = Engine::new(keywords)?.settings;
        let board = input::read(py, &settings, board.as_bytes(), None)?.swap_remove(0).board;
        let moves =
            letters.parse::<MoveList>().map_err(|error| raised(Failure::bad_input(error)))?;
        let steps = moves.replay(&board, Notation::Blank).moves;
        let Settings { goal, metric, notation, .. } = settings;
        Ok(Replay { board, steps, goal, metric, notation })
    }

    /// The records of the board before the first move, and after each.
    fn boards(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let mut board = self.board.clone();
        let mut boards = vec![front::record::of_board(&board)];
        for steps in self.metric.split(&self.steps) {
            py.check_signals()?;
            board = board.after(steps).expect("they were replayed");
            boards.push(front::record::of_board(&board));
        }
        Ok(boards)
    }

    /// In SVG.
    fn animation(&self) -> PyResult<String> {
        let script = Script::new(&self.board, &self.steps, &self.goal, self.metric, self.notation);
        animation::check_length(&script).map_err(|reason| raised(Failure::bad_input(reason)))?;
        let mut picture = Vec::new();
        animation::write(&script, &mut picture)?;
        Ok(String::from_utf8_lossy(&picture).into())
    }
}
