//! What Python calls: one command with one set of options, which keeps its tables between calls.

use std::sync::{Arc, Mutex, OnceLock};

use fbound::front::{Failure, explain};
use fbound::puzzle::{Board, Goal, Shape};
use fbound::search::locked;
use fbound::solver::{Options, Solver};
use pyo3::prelude::*;

use crate::analysis::{self, Standings, Told};
use crate::call::{Call, Place, raised};
use crate::input::{self, Entry};
use crate::settings::{Settings, Value};
use crate::solve::{self, Solved};

/// A result, and the notes that the command would have printed beside it.
type Noted<T> = PyResult<(T, Vec<String>)>;
type OnProgress = Option<Py<PyAny>>;

/// It serves one thread at a time.
#[pyclass(frozen, module = "fbound._native")]
pub struct Engine {
    pub settings: Settings,
    pub call: Arc<Call>,
    solver: OnceLock<Solver>,
    /// The shapes for which the heuristic is ready, so that an estimate waits for no table.
    estimated: Mutex<Vec<Shape>>,
}

impl Engine {
    /// The solver, which the first call makes.
    pub fn solver(
        &self,
        options: impl FnOnce() -> Result<Options, Failure>,
    ) -> Result<&Solver, Failure> {
        match self.solver.get() {
            Some(solver) => Ok(solver),
            None => options().map(|options| self.solver.get_or_init(|| Solver::new(options))),
        }
    }

    pub fn options(&self) -> Options {
        self.settings.options(&self.call)
    }

    /// Runs the work of a call. It `is_brief` if it builds no table to speak of.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        progress: OnProgress,
        is_brief: bool,
        work: impl FnOnce() -> Result<T, Failure> + Send,
    ) -> Noted<T> {
        let lineup = &self.settings.lineup;
        let place = match () {
            _ if !self.settings.functions.is_empty() => Place::InPython,
            // Whatever is not proven is a program here, and may be slow.
            _ if is_brief && lineup.heuristics.iter().all(|it| it.is_proven()) => Place::Here,
            _ => Place::Apart,
        };
        self.call.during(py, progress, || self.call.run(py, place, work))
    }
}

#[pymethods]
impl Engine {
    #[new]
    pub fn new(keywords: Vec<(String, Value)>) -> PyResult<Engine> {
        let call = Call::new(keywords.iter().any(|(name, _)| name == "cost"));
        let settings = Settings::new(keywords, &call).map_err(raised)?;
        Ok(Engine { settings, call, solver: OnceLock::new(), estimated: Mutex::default() })
    }

    /// Whether it is worth keeping: no call was cancelled, and it holds no program or function.
    #[getter]
    fn is_reusable(&self) -> bool {
        !self.call.cancel.is_triggered()
            && self.settings.functions.is_empty()
            && self.settings.checkpoint.is_none()
            && self.settings.lineup.heuristics.iter().all(|heuristic| heuristic.is_proven())
    }

    #[getter]
    fn table_bytes(&self) -> usize {
        self.solver.get().map_or(0, Solver::table_bytes)
    }

    fn read(
        &self,
        py: Python<'_>,
        text: &[u8],
        size: Option<(usize, usize)>,
    ) -> PyResult<Vec<Entry>> {
        input::read(py, &self.settings, text, size)
    }

    fn solve(
        &self,
        py: Python<'_>,
        entries: Vec<Py<Entry>>,
        progress: OnProgress,
    ) -> Noted<Vec<Solved>> {
        let entries = Vec::from_iter(entries.iter().map(Py::get));
        let is_brief = matches!(entries[..], [only] if only.board.shape().area() <= 9)
            && !["approximate", "checkpoint"].iter().any(|name| self.settings.has(name));
        self.run(py, progress, is_brief, || solve::all(self, &entries))
    }

    fn verify(
        &self,
        py: Python<'_>,
        entry: &Entry,
        moves: &[u8],
        progress: OnProgress,
    ) -> Noted<Told> {
        self.run(py, progress, false, || analysis::verify(self, entry, moves))
    }

    fn forecast(&self, py: Python<'_>, entry: &Entry, progress: OnProgress) -> Noted<Told> {
        self.run(py, progress, false, || analysis::forecast(self, entry))
    }

    fn explain(&self, py: Python<'_>, entry: &Entry, progress: OnProgress) -> Noted<Told> {
        self.run(py, progress, false, || analysis::explain(self, entry))
    }

    fn estimate(&self, py: Python<'_>, entry: &Entry, progress: OnProgress) -> Noted<Option<f64>> {
        let shape = entry.board.shape();
        let is_ready = locked(&self.estimated).contains(&shape);
        let estimate = || Ok(explain::estimate(analysis::estimator(self)?, &entry.board)?);
        let noted = self.run(py, progress, is_ready, estimate)?;
        locked(&self.estimated).extend((!is_ready).then_some(shape));
        Ok(noted)
    }

    /// As `estimate`, for the tuples that a heuristic is asked about a million times. It needs no
    /// text and no call of its own, so any thread may use it. `None` leaves all else to `estimate`.
    fn quick_estimate(&self, tiles: &Bound<'_, PyAny>) -> Option<f64> {
        let (tiles, Settings { goal, size, .. }) =
            (tiles.extract::<Vec<u16>>().ok()?, &self.settings);
        let side = tiles.len().isqrt();
        let shape = size.or(goal.shape()).or(Shape::new(side, side).ok())?;
        let is_ready = locked(&self.estimated).contains(&shape) && !matches!(goal, Goal::Custom(_));
        let board = Board::new(shape, tiles).ok().filter(|_| is_ready && self.is_reusable())?;
        explain::estimate(self.solver.get()?, &board).ok()?
    }

    fn check(&self, py: Python<'_>, progress: OnProgress) -> Noted<Told> {
        self.run(py, progress, false, || analysis::check(self))
    }

    fn scramble(&self, py: Python<'_>, progress: OnProgress) -> Noted<Vec<String>> {
        self.run(py, progress, false, || analysis::scramble(self))
    }

    fn compare(
        &self,
        py: Python<'_>,
        entries: Option<Vec<Py<Entry>>>,
        progress: OnProgress,
    ) -> Noted<(Vec<String>, Standings)> {
        self.call.during(py, progress, || analysis::compare(py, self, entries))
    }
}
