//! Runs several solvers on the same boards, on equal terms.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::Summary;
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Shape, Weights};
use crate::search::Stop;
use crate::solver::{Algorithm, Answer, Choice, Options, SolveError, Solver, Status};

/// A contest between solvers' options.
///
/// Tables are made ready first. Then one search runs at a time, on one thread, and an algorithm
/// prunes and orders its moves in the same way whatever the heuristic. So node counts repeat
/// exactly, unless a time limit stops a search.
///
/// ```
/// use fbound::analysis::Comparison;
/// use fbound::solver::Options;
///
/// let boards = ["8 6 7/2 5 4/3 0 1".parse()?];
/// let weak = Options::new().heuristic("manhattan".parse()?);
/// let strong = Options::new().heuristic("walking-distance".parse()?);
/// let mut comparison = Comparison::new(&boards, [weak, strong])?;
/// comparison.run(|_, _, _| ())?;
/// let [weak, strong] = comparison.contenders() else { unreachable!() };
/// assert!(weak.ratio_to(strong).unwrap().generated > 1.0);
/// assert!(comparison.disagreements().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Comparison<'a> {
    boards: &'a [Board],
    /// Each board's own goal; empty if the options give it.
    goals: &'a [Board],
    /// Each with the first such goal, whose tables stand for those of the others.
    shapes: BTreeMap<Shape, Option<&'a Board>>,
    /// Each is dropped, and its tables with it, once it has run.
    waiting: VecDeque<(Options, Solver)>,
    contenders: Vec<Contender>,
}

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

impl<'a> Comparison<'a> {
    /// Checks that each contender suits every board's shape and the memory limit. It builds nothing.
    pub fn new(
        boards: &'a [Board],
        contenders: impl IntoIterator<Item = Options>,
    ) -> Result<Comparison<'a>, SolveError> {
        Comparison::with_goals(boards, &[], contenders)
    }

    /// The same, where each board has its own goal.
    #[doc(hidden)]
    pub fn with_goals(
        boards: &'a [Board],
        goals: &'a [Board],
        contenders: impl IntoIterator<Item = Options>,
    ) -> Result<Comparison<'a>, SolveError> {
        let last_to_first = boards.iter().enumerate().rev();
        let mut shapes = BTreeMap::new();
        shapes.extend(last_to_first.map(|(at, board)| (board.shape(), goals.get(at))));
        let mut waiting = VecDeque::new();
        for options in contenders {
            let solver = Solver::new(Options { is_uniform: true, ..options.clone() });
            options.allow(Choice::Comparison)?;
            for (&shape, &goal) in &shapes {
                solver.with_goal(goal, |solver| solver.accepts(shape))?;
            }
            waiting.push_back((options, solver));
        }
        Ok(Comparison { boards, goals, shapes, waiting, contenders: Vec::new() })
    }

    /// Runs each contender in turn on all the boards. After each board, `watch` is given the
    /// contender's number, its results so far, and the board. An error keeps what was finished.
    pub fn run(
        &mut self,
        mut watch: impl FnMut(usize, &Contender, &Board),
    ) -> Result<(), SolveError> {
        // A user's heuristic that cannot run should not wait for its turn to say so.
        for (Options { heuristic, .. }, solver) in &self.waiting {
            let shapes = match heuristic {
                // It may refuse any shape.
                _ if heuristic.has_custom_part() => self.shapes.len(),
                // One process shows whether the command runs.
                _ if heuristic.runs_a_command() => 1,
                _ => 0,
            };
            for (&shape, &goal) in self.shapes.iter().take(shapes) {
                solver.with_goal(goal, |solver| solver.prepare(shape))?;
            }
        }
        while let Some((options, solver)) = self.waiting.pop_front() {
            let algorithm = options.algorithm_to_run();
            let weight = Some(options.weight.factor()).filter(|&weight| weight > 1.0);
            let mut contender = Contender { algorithm, weight, ..Contender::default() };
            for (&shape, &goal) in &self.shapes {
                let tier = solver.with_goal(goal, |solver| solver.best_tier(shape))?;
                contender.heuristic = tier.spec.clone();
                contender.table_bytes += tier.table_bytes;
                contender.table_time += tier.table_time;
                contender.was_cached |= tier.was_cached;
            }
            let number = self.contenders.len();
            self.contenders.push(contender);
            let contender = &mut self.contenders[number];
            for (at, board) in self.boards.iter().enumerate() {
                let run = solver.with_goal(self.goals.get(at), |solver| Run::of(solver, board))?;
                contender.runs.push(run);
                watch(number, contender, board);
            }
        }
        Ok(())
    }

    /// The contenders that have run, in the order given.
    pub fn contenders(&self) -> &[Contender] {
        &self.contenders
    }

    /// The numbers of the boards, from 0, for which contenders with no weight found solutions of
    /// different lengths or, under tile costs, of different costs.
    pub fn disagreements(&self) -> Vec<usize> {
        let is_disputed = |&board: &usize| {
            let exact = self.contenders.iter().filter(|one| one.weight.is_none());
            let answers = exact.filter_map(|one| Some(&one.runs.get(board)?.answer));
            let mut costs =
                answers.filter_map(|it| it.cost.or(it.length().map(|moves| moves as f64)));
            costs.next().is_some_and(|first| costs.any(|cost| cost != first))
        };
        (0..self.boards.len()).filter(is_disputed).collect()
    }
}

impl Contender {
    /// Its means over all the solvable boards.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.runs.iter().collect::<Vec<_>>())
    }

    /// Its means over the boards that it solved, by their solutions' length.
    pub fn by_length(&self) -> BTreeMap<usize, Summary> {
        let mut groups = BTreeMap::<usize, Vec<&Run>>::new();
        for (length, run) in self.runs.iter().filter_map(|run| Some((run.length()?, run))) {
            groups.entry(length).or_default().push(run);
        }
        groups.into_iter().map(|(length, runs)| (length, Summary::of(&runs))).collect()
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
    fn of(solver: &Solver, board: &Board) -> Result<Run, SolveError> {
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
        Ok(Run { answer, estimate })
    }

    /// The number of moves, if the board was solved.
    pub fn length(&self) -> Option<usize> {
        self.answer.length()
    }
}
