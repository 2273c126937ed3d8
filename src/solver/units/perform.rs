//! Does one task, on the thread that asks.

use std::fmt::Display;

use super::{Crew, Pruning, Reply, RunError, Task, Units, Work};
use crate::puzzle::{Layout, Move, Puzzle, Slide};
use crate::search::pruner::Transition;
use crate::search::{Cancel, Heuristic, IdaStar, Limits, Part, Statistics};
use crate::solver::prepared::Job;
use crate::solver::{Algorithm, SolveError, Solver, Status, attempt, replayed};

/// Far above any board's optimal length, and far below any overflow.
pub(in crate::solver) const MAX_BOUND: u32 = 1 << 24;
/// How many times the nodes of the one before an iteration takes.
const USUAL_GROWTH: u64 = 7;
const MAX_COUNT: usize = 1 << 20;

impl Crew for Solver {
    fn perform(&self, task: &Task, cancel: &Cancel) -> Result<Reply, RunError> {
        self.require_units()?;
        if !task.board.can_reach(&self.setup(task.board.shape())?.goal) {
            return Err(RunError::Refused("the board cannot reach the goal".into()));
        }
        let limits = Limits::new().time(task.time).nodes(task.nodes).cancel(cancel.clone());
        let solver = self.with_limits(limits);
        let reply = match &task.work {
            Work::Solve => solver.perform_whole(task),
            Work::Split { units, .. } | Work::Search { units, .. } => {
                solver.perform_on(units, task)
            }
        };
        match reply {
            Err(RunError::Solve(SolveError::Cancelled)) => Ok(Reply::cancelled()),
            reply => reply,
        }
    }

    fn capacity(&self) -> usize {
        self.options.threads
    }
}

impl Solver {
    /// Refuses options that units cannot honour.
    #[doc(hidden)]
    pub fn require_units(&self) -> Result<(), SolveError> {
        const JOB: &str = "a search in work units";
        self.options.require_plain_search(JOB)?;
        self.options.require_exact(JOB)?;
        if self.options.algorithm_to_run() != Algorithm::IdaStar || self.options.textbook {
            return Err(SolveError::Unsupported(format!("{JOB} is IDA* with move pruning")));
        }
        Ok(())
    }

    fn perform_whole(&self, task: &Task) -> Result<Reply, RunError> {
        let answer = self.solve(&task.board)?;
        let (moves, stop) = match answer.status {
            Status::Solved(moves) => (Some(moves), None),
            Status::Stopped(reason) => (None, Some(reason)),
            Status::Unsolvable => (None, None),
        };
        Ok(Reply {
            moves,
            stop,
            next_bound: Some(answer.lower_bound),
            heuristic: Some(answer.heuristic),
            statistics: answer.statistics,
            ..Reply::default()
        })
    }

    fn perform_on(&self, units: &Units, task: &Task) -> Result<Reply, RunError> {
        if units.bound > MAX_BOUND {
            return Err(RunError::Refused(format!("a bound is at most {MAX_BOUND}")));
        }
        if matches!(task.work, Work::Split { count, .. } if count > MAX_COUNT) {
            return Err(RunError::Refused(format!("a split makes at most {MAX_COUNT} units")));
        }
        let setup = self.setup(task.board.shape())?;
        let pruning = setup.pruning(&self.store)?;
        if let Some(wanted) = units.pruning.as_ref().filter(|&wanted| *wanted != pruning.name) {
            let message = format!("this worker's pruning is {}, not {wanted}", pruning.name);
            return Err(RunError::Refused(message));
        }
        let paths = units.prefixes.iter().map(|prefix| pruning.follow(&task.board, prefix));
        let paths = paths.collect::<Result<_, _>>().map_err(RunError::Refused)?;

        let (tier, _) = setup.tiers.choose(&self.store, &setup.goal, task.foreseen)?;
        let job = OnUnits {
            task,
            paths,
            bound: units.bound,
            pruning: &pruning,
            is_batched: tier.heuristic.reads_big_tables(),
            limits: self.limits_after(&Statistics::default()),
        };
        let part = tier.heuristic.dispatch(&setup, job)?;
        setup.tiers.spend(part.statistics.generated);

        let ways = |slides: &[Slide]| -> Vec<Move> {
            slides.iter().map(|slide| slide.direction()).collect()
        };
        let moves =
            part.solution.map(|found| replayed(&task.board, ways(&found.actions), &setup.goal));
        Ok(Reply {
            finished: part.finished,
            units: part.units.iter().map(|(prefix, f)| (ways(prefix), *f)).collect(),
            moves: moves.transpose()?,
            next_bound: part.least_cut,
            stop: part.stop,
            heuristic: Some(tier.spec.clone()),
            pruning: Some(pruning.name.clone()),
            statistics: part.statistics,
        })
    }
}

struct OnUnits<'a> {
    task: &'a Task,
    paths: Vec<Vec<Transition<Slide>>>,
    bound: u32,
    pruning: &'a Pruning,
    is_batched: bool,
    limits: Limits,
}

impl Job for OnUnits<'_> {
    type Output = Result<Part<Slide, u32>, SolveError>;

    fn run<S, H>(self, puzzle: &Puzzle<S>, heuristic: &H) -> Self::Output
    where
        S: Layout,
        H: Heuristic<Puzzle<S>, Error: Display>,
    {
        let start = S::pack(&self.task.board);
        let search = IdaStar::with_pruner(puzzle, heuristic, &self.pruning.moves, start)
            .batched(self.is_batched)
            .limits(self.limits);
        let part = match self.task.work {
            Work::Split { count, .. } => search.split_units(self.paths, self.bound, count),
            Work::Search { lookahead: true, .. } => {
                let ahead = attempt::lookahead(self.bound, self.task.foreseen / USUAL_GROWTH);
                search.search_units(self.paths, self.bound, Some(ahead))
            }
            _ => search.search_units(self.paths, self.bound, None),
        };
        part.map_err(SolveError::from_search)
    }
}
