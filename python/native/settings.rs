//! The command line's options, read from keywords whose values are spelt as they would be there.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use fbound::front::Failure;
use fbound::front::compare::Lineup;
use fbound::front::progress::TableNews;
use fbound::front::refusal::{self, Typed};
use fbound::front::values::{self, Depths, OpenListChoice, one_of};
use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, Goal, Metric, Shape, TileCosts};
use fbound::search::Limits;
use fbound::solver::{Algorithm, Choice, Options};
use fbound::tables::{ByteSize, Cache};
use fbound::text::{InputFormat, Notation};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::call::Call;
use crate::graph;

#[derive(FromPyObject)]
pub enum Value {
    Word(String),
    /// A goal's: what to call it in a message, and its content.
    File(String, Vec<u8>),
    /// A heuristic: its name, itself, and whether it is declared admissible.
    Function(String, Py<PyAny>, bool),
    /// It need not be Unicode.
    Path((PathBuf,)),
}

/// Pairs that only a front end can refuse, since the solver never sees both.
const EXCLUSIVE: [(&str, &str); 5] = [
    ("all", "canonical"),
    ("all", "tree"),
    ("canonical", "tree"),
    ("goal", "goal_from_input"),
    ("checkpoint", "goal_from_input"),
];

#[derive(Default)]
pub struct Settings {
    pub goal: Goal,
    pub size: Option<Shape>,
    pub cost: Option<TileCosts>,
    pub metric: Metric,
    pub input_format: InputFormat,
    pub column: Option<String>,
    pub skip_lines: u64,
    pub notation: Notation,
    /// All commands but `compare` take at most one of each.
    pub lineup: Lineup,
    pub functions: Vec<HeuristicSpec>,
    pub checkpoint: Option<PathBuf>,
    pub bound: Option<u32>,
    pub count: Option<u64>,
    pub seed: Option<u64>,
    pub depth: Option<Depths>,
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    memory_limit: Option<ByteSize>,
    exec_timeout: Option<Duration>,
    threads: Option<u16>,
    cache_dir: Option<PathBuf>,
    /// The names of all that were given, which is all that there is to know of a flag.
    given: Vec<String>,
}

impl Settings {
    pub fn new(keywords: Vec<(String, Value)>, call: &Arc<Call>) -> Result<Settings, Failure> {
        let (mut settings, mut goal) = (Settings::default(), None);
        for (name, value) in keywords {
            match (&name[..], value) {
                ("goal", Value::Word(text)) => goal = Some((text.clone(), text.into_bytes())),
                (_, Value::File(name, bytes)) => goal = Some((name, bytes)),
                (_, Value::Function(name, function, is_admissible)) => {
                    let spec = heuristic(&name, function, call.clone());
                    let spec = if is_admissible { spec.admissible() } else { spec };
                    settings.lineup.heuristics.push(spec.clone());
                    settings.functions.push(spec);
                }
                ("checkpoint", Value::Path((path,))) => settings.checkpoint = Some(path),
                (_, Value::Path((path,))) => settings.cache_dir = Some(path),
                (_, Value::Word(word)) => {
                    settings.set(&name, &word).map_err(|reason| invalid(&name, &word, &reason))?
                }
            }
            settings.given.push(name);
        }
        if let Some((text, bytes)) = goal {
            settings.goal = values::goal(&text, &bytes, settings.size)?;
        }
        match EXCLUSIVE.iter().find(|(one, other)| settings.has(one) && settings.has(other)) {
            Some((one, other)) => {
                Err(Failure::bad_input(format_args!("{one} cannot be used with {other}")))
            }
            None => Ok(settings),
        }
    }

    fn set(&mut self, name: &str, word: &str) -> Result<(), String> {
        match name {
            "size" => self.size = Some(parsed(word)?),
            "cost" => self.cost = Some(parsed(word)?),
            "metric" => self.metric = one_of(Metric::ALL, Metric::name, word)?,
            "input_format" => {
                self.input_format = one_of(InputFormat::ALL, InputFormat::name, word)?
            }
            "column" => self.column = Some(word.into()),
            "skip_lines" => self.skip_lines = values::parse_count(word)?,
            "notation" => self.notation = one_of(Notation::ALL, Notation::name, word)?,
            "algorithm" => {
                self.lineup.algorithms.push(one_of(Algorithm::CHOICES, Algorithm::name, word)?)
            }
            "heuristic" => self.lineup.heuristics.push(parsed(word)?),
            "weight" => self.lineup.weights.push(values::parse_weight(word)?),
            "name" => self.lineup.names.push(word.into()),
            "open_list" => {
                self.lineup.open_list = one_of(OpenListChoice::ALL, OpenListChoice::name, word)?.0
            }
            "textbook" => self.lineup.textbook = true,
            "bound" => self.bound = Some(parsed(word)?),
            "count" => self.count = Some(values::parse_count(word)?),
            "seed" => self.seed = Some(parsed(word)?),
            "depth" => self.depth = Some(values::parse_depths(word)?),
            "time_limit" => self.time_limit = Some(values::parse_duration(word)?),
            "node_limit" => self.node_limit = Some(values::parse_count(word)?),
            "memory_limit" => self.memory_limit = Some(parsed(word)?),
            "exec_timeout" => self.exec_timeout = Some(values::parse_duration(word)?),
            "threads" => {
                let threads = word.parse().ok().filter(|count| (1..=4096).contains(count));
                self.threads = Some(threads.ok_or("there are from 1 to 4096 threads")?)
            }
            _flag => {}
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|given| given == name)
    }

    pub fn limits(&self, call: &Arc<Call>) -> Limits {
        let memory = self.memory_limit.map(|size| usize::try_from(size.0).unwrap_or(usize::MAX));
        call.watching(Limits::new().time(self.time_limit).nodes(self.node_limit).memory(memory))
    }

    /// The puzzle, the limits and the machine.
    pub fn options(&self, call: &Arc<Call>) -> Options {
        let (listener, news) = (call.clone(), TableNews::default());
        let options = (Options::new().goal(self.goal.clone()).metric(self.metric))
            .costs(self.cost.clone().unwrap_or_default())
            .limits(self.limits(call))
            .cache(self.cache_dir.as_ref().map_or_else(Cache::default, Cache::at))
            .on_table_event(move |event| news.tell(event, &*listener));
        let options = self.exec_timeout.into_iter().fold(options, Options::exec_timeout);
        self.threads.into_iter().fold(options, |options, threads| options.threads(threads.into()))
    }

    /// Those options with the one search that was chosen, unless it does not serve these jobs.
    pub fn search_options(
        &self,
        call: &Arc<Call>,
        jobs: impl IntoIterator<Item = Choice>,
    ) -> Result<Options, Failure> {
        let Lineup { algorithms, heuristics, weights, open_list, textbook, .. } = &self.lineup;
        let options = (self.options(call).approximate(self.has("approximate")))
            .weight(weights.first().copied().unwrap_or(1.0))
            .algorithm(algorithms.first().copied().unwrap_or_default())
            .heuristic(heuristics.first().cloned().unwrap_or_default())
            .open_list(open_list.unwrap_or_default())
            .textbook(*textbook);
        let typed = Typed { weight: !weights.is_empty(), open_list: open_list.is_some() };
        refusal::check(&options, typed, jobs, |choice| match choice {
            Choice::UnprovenHeuristic if !self.functions.is_empty() => {
                "a function that is not declared admissible=True"
            }
            _ => refusal::as_typed(choice),
        })?;
        // A function is called on the caller's thread alone.
        Ok(if self.functions.is_empty() { options } else { options.threads(1) })
    }
}

pub fn invalid(name: &str, word: &str, reason: &str) -> Failure {
    Failure::bad_input(format_args!("invalid value '{word}' for {name}: {reason}"))
}

fn parsed<T: std::str::FromStr<Err: Display>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|error: T::Err| error.to_string())
}

/// A Python function of the tiles.
fn heuristic(name: &str, function: Py<PyAny>, call: Arc<Call>) -> HeuristicSpec {
    let (function, own_name) = (Arc::new(function), name.to_owned());
    let ask = move |py: Python<'_>, board: &Board| {
        let mut tiles = PyTuple::new(py, board.tiles().iter().map(|tile| tile.0))?.into_any();
        // Handed on to fbound, a plain tuple would be taken for a square board.
        if let (rows, cols) = (board.shape().rows(), board.shape().cols())
            && rows != cols
        {
            static BOARD: PyOnceLock<Py<PyType>> = PyOnceLock::new();
            tiles = BOARD.import(py, "fbound", "Board")?.call1((tiles, rows, cols))?;
        }
        let answer = graph::ask(function.bind(py), &tiles)?;
        graph::number(&answer, format_args!("{own_name}, asked about {board}, gave"))
    };
    values::foreign_heuristic(name, move |board| {
        if call.cancel.is_triggered() {
            return Err("it was interrupted".into());
        }
        Python::attach(|py| ask(py, board)).map_err(|exception| {
            call.fail(exception);
            "it raised an exception".into()
        })
    })
}
