//! Reads the values of options.

use std::time::Duration;

use super::Failure;
use crate::heuristics::{Custom, HeuristicSpec, Made, whole_estimate};
use crate::puzzle::{Board, Goal, Shape};
use crate::search::OpenList;
use crate::tables::Resources;
use crate::text::parse_goal;

/// `bytes` are those of `text`, or of the file that it names.
pub fn goal(text: &str, bytes: &[u8], size: Option<Shape>) -> Result<Goal, Failure> {
    parse_goal(bytes, size).map_err(|error| {
        Failure::bad_input(format_args!(
            "--goal takes last, first, snail, rows:N, fringe, one board or a file, and {text:?} is none: {error}"
        ))
    })
}

/// The size that was given, or else that of a goal that is a board.
pub fn required_size(size: Option<Shape>, goal: &Goal) -> Result<Shape, Failure> {
    let unknown = || Failure::bad_input("the size is unknown: give --size, such as --size 3x3");
    size.or(goal.shape()).ok_or_else(unknown)
}

/// What `--memory-limit` is where none is given.
pub fn usual_memory_limit() -> usize {
    Resources::granted(1, None).memory
}

/// A heuristic in another language, whose answers are read as those of an `exec:` program are.
/// Calling it takes far longer than a node does, so no search is compiled for it.
pub fn foreign_heuristic(
    name: &str,
    estimate: impl Fn(&Board) -> Result<f64, String> + Clone + Send + Sync + 'static,
) -> HeuristicSpec {
    let own_name = name.to_owned();
    let estimate = move |board: &Board| {
        let value = estimate(board)?;
        whole_estimate(value).ok_or_else(|| {
            format!("{own_name}, asked about {board}, gave {value}, which is not a number from 0 to a billion")
        })
    };
    let make =
        move |_: &Board| Ok(Made { estimate: Box::new(estimate.clone()), searches: Box::new(()) });
    HeuristicSpec::Custom(Custom::new(name, Box::new(make)))
}

/// The one among `all` whose name is `word`.
pub fn one_of<T: Copy>(all: &[T], name: fn(T) -> &'static str, word: &str) -> Result<T, String> {
    let names = || Vec::from_iter(all.iter().map(|&one| name(one))).join(", ");
    let found = all.iter().copied().find(|&one| name(one) == word);
    found.ok_or_else(|| format!("the possible values are {}", names()))
}

/// `None` is `auto`.
#[derive(Clone, Copy)]
pub struct OpenListChoice(pub Option<OpenList>);

impl OpenListChoice {
    pub const ALL: &[Self] =
        &[Self(None), Self(Some(OpenList::Buckets)), Self(Some(OpenList::Heap))];

    pub fn name(self) -> &'static str {
        match self.0 {
            None => "auto",
            Some(OpenList::Heap) => "heap",
            Some(_) => "buckets",
        }
    }
}

pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    const HELP: &str = "a time reads 500ms, 10s, 5m, 2h or 1d";
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "ms" => 0.001,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "d" => 86_400.0,
        _ => return Err(HELP),
    };
    let amount: f64 = number.trim().parse().map_err(|_| HELP)?;
    Duration::try_from_secs_f64(amount * unit).map_err(|_| HELP)
}

pub fn parse_weight(text: &str) -> Result<f64, &'static str> {
    let weight = text.parse().ok().filter(|weight| (1.0..=1000.0).contains(weight));
    weight.ok_or("a weight is a number from 1 to 1000, such as 1.5")
}

pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "");
    let scientific =
        || text.parse::<f64>().ok().filter(|n| (0.0..2e19).contains(n) && n.fract() == 0.0);
    let count = text.parse().ok().or_else(|| scientific().map(|count| count as u64));
    count.ok_or("a count is a whole number, such as 1000000 or 1e6")
}

/// Optimal lengths from `first` to `last`, which is one of them.
#[derive(Clone, Copy)]
pub struct Depths {
    pub first: u16,
    pub last: u16,
    pub step: u16,
}

impl Depths {
    pub fn all(self) -> Vec<u16> {
        (self.first..=self.last).step_by(self.step.into()).collect()
    }
}

/// `12`, or a range with both ends in it: `10..20`, `10..=20`, `10-20`; with a step, `2..24:2`.
pub fn parse_depths(text: &str) -> Result<Depths, &'static str> {
    let (range, step) = text.split_once(':').unwrap_or((text, "1"));
    let ends = ["..=", "..", "-"].into_iter().find_map(|between| range.split_once(between));
    let (first, last) = ends.unwrap_or((text, text));
    match [first, last, step].map(|number| number.trim().parse::<u16>()) {
        [Ok(first), Ok(last), _] if first > last => {
            Err("a range runs from the lower depth to the higher, such as 10..20")
        }
        [Ok(first), Ok(last), Ok(step @ 1..)] => {
            Ok(Depths { first, last: last - (last - first) % step, step })
        }
        [Ok(_), Ok(_), _] => Err("a step is a whole number from 1, as in 2..24:2"),
        _ => Err(
            "a depth is a number of moves from 0 to 65535, or a range such as 10..20 or 2..24:2",
        ),
    }
}
