//! A* and IDA* over a state space that Python functions describe.

use std::cell::Cell;
use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use fbound::front::Failure;
use fbound::search::{AStar, Domain, IdaStar, Outcome, Report, from_partial_fn};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple};

use crate::call::{Call, raised};
use crate::settings::{Settings, Value};

/// Asking the system takes longer than a short search.
static USUAL_MEMORY: LazyLock<usize> = LazyLock::new(fbound::front::values::usual_memory_limit);
/// Below this, a float holds every integer.
const EXACT_INTEGERS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

type Object<'py> = Bound<'py, PyAny>;

/// The searches cannot be told of an exception. So once there is one, no more Python is called,
/// and every state passes for a goal, which ends a search at once.
struct Guard<'a> {
    call: &'a Call,
    has_failed: Cell<bool>,
}

impl Guard<'_> {
    #[inline(always)]
    fn attempt<T>(&self, work: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.has_failed.get() {
            return None;
        }
        let fail = |exception| {
            self.has_failed.set(true);
            self.call.fail(exception)
        };
        work().map_err(fail).ok()
    }
}

/// Any hashable object. States are equal as the keys of a `dict` are.
#[derive(Clone)]
struct State<'a, 'py> {
    object: Object<'py>,
    hash: isize,
    guard: &'a Guard<'a>,
}

impl Hash for State<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

impl PartialEq for State<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        let are_equal = || self.guard.attempt(|| self.object.eq(&other.object)) == Some(true);
        self.object.is(&other.object) || self.hash == other.hash && are_equal()
    }
}

impl Eq for State<'_, '_> {}

#[derive(Clone)]
struct Step<'a, 'py> {
    to: State<'a, 'py>,
    cost: f64,
    /// The same, of the user's own type.
    given_cost: Object<'py>,
}

struct Problem<'a, 'py> {
    successors: Object<'py>,
    is_goal: Object<'py>,
    state_bytes: usize,
    guard: &'a Guard<'a>,
}

impl<'a, 'py> Problem<'a, 'py> {
    fn state(&self, object: Object<'py>) -> PyResult<State<'a, 'py>> {
        Ok(State { hash: object.hash()?, object, guard: self.guard })
    }

    fn step(&self, pair: &Object<'py>) -> PyResult<Step<'a, 'py>> {
        let (state, given_cost) = match pair.cast::<PyTuple>() {
            Ok(pair) if pair.len() == 2 => (pair.get_item(0)?, pair.get_item(1)?),
            _ if pair.is_instance_of::<PyList>() && pair.len()? == 2 => {
                (pair.get_item(0)?, pair.get_item(1)?)
            }
            _ => {
                let message =
                    format!("successors gave {pair:?}, which is not a pair (state, cost)");
                return Err(PyTypeError::new_err(message));
            }
        };
        let cost = number(&given_cost, "successors gave the cost")?;
        Ok(Step { to: self.state(state)?, cost, given_cost })
    }
}

impl<'a, 'py> Domain for Problem<'a, 'py> {
    type State = State<'a, 'py>;
    type Action = Step<'a, 'py>;
    type Cost = f64;

    fn actions(&self, state: &Self::State, mut visit: impl FnMut(Self::Action)) {
        let pairs = self.guard.attempt(|| match ask(&self.successors, &state.object)? {
            // Its keys might pass for pairs.
            pairs if pairs.is_instance_of::<PyDict>() => Err(PyTypeError::new_err(
                "successors gave a dict; for its pairs (state, cost), return its items()",
            )),
            pairs => pairs.try_iter(),
        });
        let Some(mut pairs) = pairs else { return };
        let mut next = || pairs.next().map(|pair| self.step(&pair?)).transpose();
        while let Some(Some(step)) = self.guard.attempt(&mut next) {
            // A wall.
            if step.cost != f64::INFINITY {
                visit(step);
            }
        }
    }

    fn cost(&self, _: &Self::State, step: &Self::Action) -> f64 {
        step.cost
    }

    fn apply(&self, state: &mut Self::State, step: &Self::Action) {
        state.clone_from(&step.to);
    }

    fn successor(&self, _: &Self::State, step: &Self::Action) -> Self::State {
        step.to.clone()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.guard.attempt(|| ask(&self.is_goal, &state.object)?.is_truthy()).unwrap_or(true)
    }

    fn heap_bytes(&self) -> usize {
        self.state_bytes
    }
}

/// Calls a function of one argument. Under the stable ABI of 3.10, `call1` would make a tuple for
/// that, which takes a tenth of a search's time.
#[allow(unsafe_code)]
pub fn ask<'py>(function: &Object<'py>, argument: &Object<'py>) -> PyResult<Object<'py>> {
    let end = std::ptr::null_mut::<ffi::PyObject>();
    // SAFETY: both objects are alive, this thread is attached, and a null pointer ends the list. The
    // result is a new reference, or else null with an exception set.
    unsafe {
        let result = ffi::PyObject_CallFunctionObjArgs(function.as_ptr(), argument.as_ptr(), end);
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}

/// `source` reads on into the value.
pub fn number(value: &Object<'_>, source: impl Display) -> PyResult<f64> {
    // Python would make a float of it first.
    if value.is_exact_instance_of::<PyInt>()
        && let Ok(whole) = value.extract::<i64>()
    {
        return Ok(whole as f64);
    }
    value.extract().map_err(|error: PyErr| match error.is_instance_of::<PyTypeError>(value.py()) {
        true => PyTypeError::new_err(format!("{source} {value:?}, which is not a number")),
        false => error,
    })
}

/// The fields of Python's `Search`.
#[derive(IntoPyObject)]
pub struct Found<'py> {
    status: &'static str,
    cost: Option<Object<'py>>,
    path: Option<Vec<Object<'py>>>,
    lower_bound: Option<f64>,
    generated: u64,
    expanded: u64,
    seconds: f64,
}

/// Runs A*, or else IDA*. `functions` are `successors`, `heuristic` and `is_goal`.
#[pyfunction]
pub fn search<'py>(
    is_astar: bool,
    start: Object<'py>,
    functions: (Object<'py>, Option<Object<'py>>, Object<'py>),
    keywords: Vec<(String, Value)>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Found<'py>> {
    let (py, call, (successors, heuristic, is_goal)) = (start.py(), Call::new(true), functions);
    let settings = Settings::new(keywords, &call).map_err(raised)?;
    let limits = settings.limits(&call);
    let limits = if settings.has("memory_limit") { limits } else { limits.memory(*USUAL_MEMORY) };
    let guard = &Guard { call: &call, has_failed: Cell::new(false) };
    let state_bytes =
        start.call_method0("__sizeof__").and_then(|bytes| bytes.extract()).unwrap_or(0);
    let problem = Problem { successors, is_goal, state_bytes, guard };
    let estimate = from_partial_fn(|state: &State<'_, 'py>| {
        let Some(heuristic) = &heuristic else { return Some(0.0) };
        let estimate = || number(&ask(heuristic, &state.object)?, "heuristic gave");
        guard.attempt(estimate).filter(|&estimate| estimate != f64::INFINITY)
    });
    let first = problem.state(start.clone())?;
    let (report, _) = call.during(py, progress, || {
        let report = match is_astar {
            true => AStar::new(&problem, estimate, first).limits(limits).run(),
            false => IdaStar::new(&problem, estimate, first).limits(limits).run(),
        };
        report.map_err(Failure::bad_input)
    })?;
    found(start, report)
}

fn found<'py>(start: Object<'py>, report: Report<Step<'_, 'py>, f64>) -> PyResult<Found<'py>> {
    let (status, cost, path, lower_bound) = match report.outcome {
        Outcome::NoSolution => ("unsolvable", None, None, None),
        Outcome::Stopped { lower_bound, .. } => ("limit", None, None, Some(lower_bound)),
        Outcome::Solved(solution) => {
            let (mut cost, mut path) = (PyInt::new(start.py(), 0).into_any(), vec![start]);
            for Step { to, given_cost, .. } in solution.actions {
                // A sum of NumPy's numbers would wrap around.
                cost = cost.add(match given_cost.hasattr("item")? {
                    true => given_cost.call_method0("item")?,
                    false => given_cost,
                })?;
                path.push(to.object);
            }
            if cost.is_instance_of::<PyInt>() && solution.cost >= EXACT_INTEGERS {
                let message = "the path costs 2**53 or more, where costs are not compared exactly";
                return Err(PyOverflowError::new_err(message));
            }
            ("solved", Some(cost), Some(path), Some(solution.cost))
        }
    };
    let work = report.statistics;
    let (generated, expanded, seconds) =
        (work.generated, work.expanded, work.elapsed.as_secs_f64());
    Ok(Found { status, cost, path, lower_bound, generated, expanded, seconds })
}
