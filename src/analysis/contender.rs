//! The results of one of a comparison's contenders.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Summary;
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Weights};
use crate::search::Stop;
use crate::solver::{Algorithm, Answer, Options, SolveError, Solver, Status};

/// How one set of options fared.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contender {
    /// The search that ran.
    pub algorithm: Algorithm,
    /// The heuristic that it ran with; under `auto`, that for the last of the shapes.
    pub heuristic: HeuristicSpec,
    /// The weight on the heuristic, unless that is 1.
    pub weight: Option<f64>,
    /// The size of the heuristic's tables, for all of the boards' shapes.
    pub table_bytes: u64,
    /// How long the tables took to build or load, or an `exec:` program to start.
    pub table_time: Duration,
    /// Whether any table was loaded from the cache, so that its build is not in that time.
    pub was_cached: bool,
    /// One for each board, in order; fewer if the comparison ended early.
    pub runs: Vec<Run>,
    /// What ended its runs early, in a comparison that [kept going](super::Comparison::keep_going).
    pub failure: Option<SolveError>,
}

/// One contender's work on one board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// What the solver gave.
    pub answer: Answer,
    /// The heuristic's value for the board, unless that is unsolvable. Under tile costs it is
    /// [a cost's figure](crate::puzzle::TileCosts::value).
    pub estimate: Option<u32>,
    /// The length of the board's optimal solution, where any contender proved it. Elsewhere it is
    /// the shortest that any found.
    pub depth: Option<usize>,
    /// Which of the two that is.
    pub is_depth_proven: bool,
}

/// One contender's totals divided by another's, over the boards that both solved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratio {
    /// How many boards both solved.
    pub boards: usize,
    /// The ratio of generated nodes.
    pub generated: f64,
    /// The ratio of search time.
    pub time: f64,
}

impl Contender {
    pub(super) fn of(options: &Options) -> Contender {
        Contender {
            algorithm: options.algorithm_to_run(),
            heuristic: options.heuristic.clone(),
            weight: Some(options.weight.factor()).filter(|&weight| weight > 1.0),
            ..Contender::default()
        }
    }

    /// Whether its solutions must be optimal, unless its heuristic overestimates.
    pub(crate) fn is_exact(&self) -> bool {
        self.weight.is_none() && self.algorithm.is_optimal()
    }

    /// Its means over all the solvable boards.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.runs.iter().collect::<Vec<_>>())
    }

    /// Its means over the boards that it solved, by the length of its own solutions.
    pub fn by_length(&self) -> BTreeMap<usize, Summary> {
        self.grouped_by(Run::length)
    }

    /// Its means by the boards' [depth](Run::depth), which is the same for every contender. They
    /// include the searches that a limit stopped.
    pub fn by_depth(&self) -> BTreeMap<usize, Summary> {
        self.grouped_by(|run| run.depth)
    }

    fn grouped_by(&self, key: fn(&Run) -> Option<usize>) -> BTreeMap<usize, Summary> {
        let mut groups = BTreeMap::<usize, Vec<&Run>>::new();
        for (key, run) in self.runs.iter().filter_map(|run| Some((key(run)?, run))) {
            groups.entry(key).or_default().push(run);
        }
        groups.into_iter().map(|(key, runs)| (key, Summary::of(&runs))).collect()
    }

    /// How many times the work of `other` it did, unless no board was solved by both.
    pub fn ratio_to(&self, other: &Contender) -> Option<Ratio> {
        let pairs = self.runs.iter().zip(&other.runs);
        let (own, others): (Vec<&Run>, Vec<&Run>) =
            pairs.filter(|(own, other)| own.length().and(other.length()).is_some()).unzip();
        let (own, others) = (Summary::of(&own), Summary::of(&others));
        (own.boards > 0).then(|| Ratio {
            boards: own.boards,
            generated: own.generated / others.generated,
            // A coarse clock can read zero.
            time: own.seconds.max(1e-9) / others.seconds.max(1e-9),
        })
    }
}

impl Run {
    pub(super) fn of(solver: &Solver, board: &Board) -> Result<Run, SolveError> {
        solver.prepare(board.shape())?;
        let answer = solver.solve(board)?;
        let estimate = match answer.status {
            Status::Stopped(Stop::Cancelled) => return Err(SolveError::Cancelled),
            Status::Unsolvable => None,
            _ => {
                let weights = Weights::new(&answer.costs, board)?;
                Some(weights.figure(solver.estimate(board)?))
            }
        };
        Ok(Run { depth: answer.length(), is_depth_proven: answer.optimal, answer, estimate })
    }

    /// The number of moves, if the board was solved.
    pub fn length(&self) -> Option<usize> {
        self.answer.length()
    }
}
