//! The commands other than `solve`.

use std::ops::ControlFlow;

use fbound::front::check::Test;
use fbound::front::compare::{self, Batch, Contest, Results, records};
use fbound::front::explain::{self, Explained};
use fbound::front::scramble::Order;
use fbound::front::values::one_of;
use fbound::front::verify::{self, Attempt, Wishes};
use fbound::front::{Failure, Listener, forecast, record, solve, values};
use fbound::render::chart::Kind;
use fbound::render::figures::counted;
use fbound::render::page::Markup;
use fbound::render::{comparison, unpainted};
use fbound::solver::{Choice, SolveError, Solver};
use fbound::text::MoveList;
use pyo3::prelude::*;

use crate::call::{Place, raised};
use crate::engine::Engine;
use crate::input::Entry;
use crate::settings::invalid;

/// A list of boards with more would fill the memory.
const MAX_SCRAMBLED_CELLS: u64 = 100_000_000;

/// A result's record, and its text.
pub type Told = (String, String);

pub fn verify(engine: &Engine, entry: &Entry, moves: &[u8]) -> Result<Told, Failure> {
    let Engine { settings, call, .. } = engine;
    let moves =
        MoveList::from_bytes(moves).map_err(|error| Failure::bad_input(error).at("moves"))?;
    let (moves, goal) = (moves.metric(settings.metric), entry.goal(settings));
    let attempt =
        Attempt::new(&entry.board, &goal, &moves, settings.notation).map_err(Failure::bad_input)?;
    verify::check_moves(&moves, attempt.replay(), settings.notation, "moves", &**call)?;
    let (review, mut text) = (settings.has("review"), String::new());
    let wishes = Wishes { cost: settings.cost.is_some(), review, paint: unpainted };
    let solver = engine.solver(|| Ok(verify::options(engine.options(), review)))?;
    let record = solver.with_goal(entry.record.goal.as_ref(), |solver| {
        attempt.judge(solver, wishes, &entry.carried(), |finding| text += finding, &**call)
    })?;
    Ok((record, text))
}

pub fn forecast(engine: &Engine, entry: &Entry) -> Result<Told, Failure> {
    let (Engine { settings, call, .. }, board) = (engine, &entry.board);
    let solver = engine.solver(|| settings.search_options(call, [Choice::Forecast]))?;
    let foreseen =
        solver.with_goal(entry.record.goal.as_ref(), |it| it.forecast(board, settings.bound))?;
    let text = forecast::text(board, &entry.goal(settings), foreseen.as_ref(), settings.bound);
    Ok((forecast::record(board, foreseen.as_ref(), &entry.carried()), text))
}

pub fn estimator(engine: &Engine) -> Result<&Solver, Failure> {
    let heuristic = engine.settings.lineup.heuristics.first();
    engine.solver(|| Ok(explain::options(engine.options(), heuristic.cloned())))
}

pub fn explain(engine: &Engine, entry: &Entry) -> Result<Told, Failure> {
    let goal = entry.record.goal.as_ref();
    let explained = estimator(engine)?.with_goal(goal, |it| Explained::new(it, &entry.board))?;
    explained.why_unsolvable().inspect(|why| engine.call.note(&format!("Unsolvable. {why}")));
    Ok((explained.record(&entry.carried()), explained.text(unpainted)))
}

pub fn check(engine: &Engine) -> Result<Told, Failure> {
    let Engine { settings, call, .. } = engine;
    let shape = values::required_size(settings.size, &settings.goal)?;
    let test = Test::new(shape, engine.options(), count(engine)?, settings.seed);
    let heuristic = settings.lineup.heuristics.first().cloned().unwrap_or_default();
    let check = test.run(&heuristic, &**call)?;
    match check.failure {
        Some(failure) => Err(failure.into()),
        None => Ok((test.record(&check), test.text(&check))),
    }
}

fn count(engine: &Engine) -> Result<Option<u64>, Failure> {
    match engine.settings.count {
        Some(0) => Err(invalid("count", "0", "it takes at least one board")),
        count => Ok(count),
    }
}

pub fn scramble(engine: &Engine) -> Result<Vec<String>, Failure> {
    let Engine { settings, call, .. } = engine;
    let shape = values::required_size(settings.size, &settings.goal)?;
    let (count, depths) = (settings.count.unwrap_or(1), settings.depth);
    let total = count.saturating_mul(depths.map_or(1, |depths| depths.all().len() as u64));
    if total > MAX_SCRAMBLED_CELLS / shape.area() as u64 {
        let most = counted(MAX_SCRAMBLED_CELLS, "cell");
        return Err(Failure::bad_input(format_args!(
            "a list of boards holds at most {most}; `fbound scramble` prints any number"
        )));
    }
    let mut boards = Vec::new();
    Order { shape, count, seed: settings.seed, depths }.boards(engine.options(), |board| {
        boards.push(record::of_board(&board));
        call.task("making boards", Some(boards.len() as f64 / total as f64));
        if call.cancel.is_triggered() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(boards)
}

/// Gives the records too. Only a contender whose heuristic is a function holds the GIL.
pub fn compare(
    py: Python<'_>,
    engine: &Engine,
    entries: Option<Vec<Py<Entry>>>,
) -> Result<(Vec<String>, Standings), Failure> {
    let (Engine { settings, call, .. }, options) = (engine, engine.options());
    settings.lineup.check()?;
    let (count, mut batch) = (count(engine)?, Batch::default());
    match entries {
        Some(entries) => (entries.iter().map(Py::get))
            .try_for_each(|entry| batch.push(entry.board.clone(), &entry.record, None))?,
        None => {
            let make =
                || Batch::random(settings.size, count, settings.seed, settings.depth, &options);
            batch = call.run(py, Place::Apart, make)?;
        }
    }
    let mut contest = Contest::new(&batch, &settings.lineup, options, &**call)?;
    let (by_depth, has_costs, mut lines) =
        (settings.has("by_depth"), settings.cost.is_some(), Vec::new());
    while let Some(heuristic) = contest.next_heuristic() {
        let place =
            if settings.functions.contains(heuristic) { Place::InPython } else { Place::Apart };
        call.run(py, place, || {
            contest.run_next(|name, contender, board, carried| {
                let write = |ending: solve::Ending<'_>, more| {
                    solve::record(board, ending, more, has_costs, carried)
                };
                lines.extend((!by_depth).then(|| records::latest_run(name, contender, write)));
            })
        })?;
    }
    call.run(py, Place::Apart, || contest.learn_depths());
    let results = contest.results();
    let named = results.named();
    if let Some(fault) = comparison::failures(&named).into_iter().next() {
        return Err(SolveError::Heuristic(fault).into());
    }
    let by_depth_records =
        named.iter().filter(|_| by_depth).flat_map(|(name, it)| records::by_depth(name, it));
    lines.extend(by_depth_records.map(record::json_line));
    results.unsolvable.iter().for_each(|note| call.note(note));
    Ok((lines, Standings { results, by_depth }))
}

/// A comparison's results, from which its tables and charts are drawn.
#[pyclass(frozen, module = "fbound._native")]
pub struct Standings {
    results: Results,
    by_depth: bool,
}

#[pymethods]
impl Standings {
    fn table(&self, format: &str) -> PyResult<String> {
        let formats = [
            ("text", Markup::Text { width: 80 }),
            ("markdown", Markup::Markdown),
            ("html", Markup::Html),
            ("latex", Markup::Latex),
        ];
        let (_, markup) = chosen("format", one_of(&formats, |it| it.0, format), format)?;
        Ok(self.results.page(markup, self.by_depth))
    }

    fn chart(&self, py: Python<'_>, kind: &str) -> PyResult<String> {
        let kind = chosen("kind", one_of(Kind::ALL, Kind::name, kind), kind)?;
        compare::check_chart(kind, self.results.named().len()).map_err(raised)?;
        py.detach(|| self.results.chart(kind)).map_err(raised)
    }
}

fn chosen<T>(name: &str, choice: Result<T, String>, word: &str) -> PyResult<T> {
    choice.map_err(|reason| raised(invalid(name, word, &reason)))
}
