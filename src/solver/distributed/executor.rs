//! Whoever does the tasks, and how this process does one.

use super::error::RunError;
use super::task::{MAX_BOUND, Reply, Task, Units, Work};
use crate::search::{Cancel, Limits, Statistics};
use crate::solver::answer::SolveError;
use crate::solver::conflicts::Choice;
use crate::solver::context::Context;
use crate::solver::optimal;
use crate::solver::proof::Proof;
use crate::solver::search::{UnitSearch, UnitWork};
use crate::solver::tiers::Ladder;

/// How many times the nodes of the one before an iteration takes.
const USUAL_GROWTH: u64 = 7;
const MAX_COUNT: usize = 1 << 20;

/// The threads of this process, or a cluster.
pub trait Executor: Sync {
    /// Does a task, or as much of it as is done when `cancel` is triggered.
    fn perform(&self, task: &Task, cancel: &Cancel) -> Result<Reply, RunError>;

    /// How many tasks it can take at once just now.
    fn capacity(&self) -> usize;
}

/// Does each task on the thread that asks.
pub struct LocalExecutor<'a>(&'a Context);

impl<'a> LocalExecutor<'a> {
    pub(in crate::solver) fn new(context: &'a Context) -> Result<Self, SolveError> {
        context.options.allow(Choice::WorkUnits)?;
        Ok(LocalExecutor(context))
    }
}

impl Executor for LocalExecutor<'_> {
    fn perform(&self, task: &Task, cancel: &Cancel) -> Result<Reply, RunError> {
        let ladder = self.0.ladder(task.board.shape())?;
        if !ladder.rules.is_solvable(&task.board) {
            return Err(RunError::Refused("the board cannot reach the goal".into()));
        }
        let limits = Limits::new().time(task.time).nodes(task.nodes).cancel(cancel.clone());
        let context = self.0.for_task(limits, task.deadline);
        let on_units = |units, work| perform_on(&context, &ladder, task, units, work);
        let reply = match &task.work {
            Work::Solve => perform_whole(&context, &ladder, task),
            Work::Split { count, .. } if *count > MAX_COUNT => {
                Err(RunError::Refused(format!("a split makes at most {MAX_COUNT} units")))
            }
            Work::Split { units, count } => on_units(units, UnitWork::Split(*count)),
            Work::Search { units, lookahead: false } => on_units(units, UnitWork::Search),
            Work::Search { units, lookahead: true } => {
                on_units(units, UnitWork::SearchAhead(task.foreseen / USUAL_GROWTH))
            }
        };
        match reply {
            Err(RunError::Solve(SolveError::Cancelled)) => Ok(Reply::cancelled()),
            reply => reply,
        }
    }

    fn capacity(&self) -> usize {
        self.0.store.resources.threads
    }
}

fn perform_whole(context: &Context, ladder: &Ladder, task: &Task) -> Result<Reply, RunError> {
    let proof = optimal::solve(context, ladder, &task.board)?;
    Ok(Reply {
        moves: proof.moves().map(<[_]>::to_vec),
        stop: proof.stop,
        next_bound: Some(proof.lower_bound()),
        statistics: proof.statistics,
        heuristic: Some(proof.heuristic),
        ..Reply::default()
    })
}

fn perform_on(
    context: &Context,
    ladder: &Ladder,
    Task { board, foreseen, .. }: &Task,
    units: &Units,
    work: UnitWork,
) -> Result<Reply, RunError> {
    if units.bound > MAX_BOUND {
        return Err(RunError::Refused(format!("a bound is at most {MAX_BOUND}")));
    }
    let pruning = ladder.rules.unit_pruning();
    let name = pruning.name(board.shape(), &context.store).map_err(SolveError::from)?;
    if let Some(wanted) = units.pruning.as_ref().filter(|&wanted| *wanted != name) {
        return Err(RunError::Refused(format!("this worker's pruning is {name}, not {wanted}")));
    }

    // The tier may differ from unit to unit, since no heuristic cuts off a solution.
    let (tier, _) = ladder.choose(*foreseen, context.deadline)?;
    let limits = context.limits_after(&Statistics::default());
    let search = UnitSearch { board, prefixes: &units.prefixes, bound: units.bound, work, limits };
    let part = tier.searcher.search_units(search, pruning, &context.store)?;
    ladder.spend(part.statistics.generated);

    let mut proof = Proof::new(&*ladder.rules, board, context.options.algorithm_to_run());
    part.solution.map(|solution| proof.offer(solution.actions)).transpose()?;
    Ok(Reply {
        finished: part.finished,
        units: part.units,
        moves: proof.moves().map(<[_]>::to_vec),
        next_bound: part.least_cut,
        stop: part.stop,
        heuristic: Some(tier.spec.clone()),
        pruning: Some(name),
        statistics: part.statistics,
    })
}
