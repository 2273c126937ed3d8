//! Whoever does the tasks, and how this process does one.

use super::error::RunError;
use super::plans::{Key, Plans};
use super::task::{Reply, Task, Units, Work};
use crate::search::{Cancel, Limits, Statistics, locked};
use crate::solver::answer::SolveError;
use crate::solver::conflicts::Choice;
use crate::solver::context::Context;
use crate::solver::optimal;
use crate::solver::plan::{Direction, Plan, Planner};
use crate::solver::proof::Proof;
use crate::solver::search::{ITERATION_GROWTH, LONG_ITERATION, MAX_BOUND, UnitSearch, UnitWork};
use crate::solver::tiers::Ladder;

/// An iteration that is foreseen to be this long has been planned, or follows one that has.
const WORTH_FITTING: u64 = LONG_ITERATION / 8;
const MAX_COUNT: usize = 1 << 20;

/// The threads of this process, or a cluster.
pub trait Executor: Sync {
    /// Does a task, or as much of it as is done when `cancel` is triggered.
    fn perform(&self, task: &Task, cancel: &Cancel) -> Result<Reply, RunError>;

    /// How many tasks it can take at once just now.
    fn capacity(&self) -> usize;
}

/// Does each task on the thread that asks.
pub struct LocalExecutor<'a> {
    context: &'a Context,
    plans: Plans,
}

impl<'a> LocalExecutor<'a> {
    pub(in crate::solver) fn new(context: &'a Context) -> Result<Self, SolveError> {
        context.options.allow(Choice::WorkUnits)?;
        Ok(LocalExecutor { context, plans: Plans::default() })
    }
}

impl Executor for LocalExecutor<'_> {
    fn perform(&self, task: &Task, cancel: &Cancel) -> Result<Reply, RunError> {
        let ladder = self.context.ladder(task.board.shape())?;
        if !ladder.rules.is_solvable(&task.board) {
            return Err(RunError::Refused("the board cannot reach the goal".into()));
        }
        let limits = Limits::new().time(task.time).nodes(task.nodes).cancel(cancel.clone());
        let context = self.context.for_task(limits, task.deadline);
        let job = Job { context: &context, ladder: &ladder, plans: &self.plans, task };
        let reply = match &task.work {
            Work::Plan { bound }
            | Work::Split { units: Units { bound, .. }, .. }
            | Work::Search { units: Units { bound, .. }, .. }
                if *bound > MAX_BOUND =>
            {
                Err(RunError::Refused(format!("a bound is at most {MAX_BOUND}")))
            }
            Work::Solve => job.solve(),
            Work::Plan { bound } => job.plan(*bound),
            Work::Split { count, .. } if *count > MAX_COUNT => {
                Err(RunError::Refused(format!("a split makes at most {MAX_COUNT} units")))
            }
            Work::Split { units, count } => job.on_units(units, UnitWork::Split(*count)),
            Work::Search { units, lookahead: false } => job.on_units(units, UnitWork::Search),
            Work::Search { units, lookahead: true } => {
                let last_nodes = task.foreseen / ITERATION_GROWTH as u64;
                job.on_units(units, UnitWork::SearchAhead(last_nodes))
            }
        };
        match reply {
            Err(RunError::Solve(SolveError::Cancelled)) => Ok(Reply::cancelled()),
            reply => reply,
        }
    }

    fn capacity(&self) -> usize {
        self.context.store.resources.threads
    }
}

/// A task, with all that it takes to do it.
struct Job<'a> {
    /// With the task's limits.
    context: &'a Context,
    ladder: &'a Ladder,
    plans: &'a Plans,
    task: &'a Task,
}

impl Job<'_> {
    fn solve(&self) -> Result<Reply, RunError> {
        let proof = optimal::solve(self.context, self.ladder, &self.task.board)?;
        Ok(Reply {
            moves: proof.moves().map(<[_]>::to_vec),
            stop: proof.stop,
            next_bound: Some(proof.lower_bound()),
            statistics: proof.statistics,
            heuristic: Some(proof.heuristic),
            ..Reply::default()
        })
    }

    fn plan(&self, bound: u32) -> Result<Reply, RunError> {
        let Job { context, ladder, plans, task: Task { board, foreseen, .. } } = *self;
        let limits = context.limits_after(&Statistics::default());
        let mut planner = Planner::new(context, ladder, board, bound, limits);
        let plan = planner.plan(*foreseen)?;
        let (direction, tier) = (plan.direction, plan.tier.spec.clone());
        let reply = Reply {
            plan: plan.nodes.map(|nodes| (direction, nodes)),
            heuristic: Some(tier.clone()),
            statistics: planner.work,
            ..Reply::default()
        };
        *locked(&plans.slot(Key { board: board.clone(), bound, direction, tier })) = Some(plan);
        Ok(reply)
    }

    fn on_units(&self, units: &Units, work: UnitWork) -> Result<Reply, RunError> {
        let Job { context, ladder, task: Task { board, .. }, .. } = *self;
        let pruning = ladder.rules.unit_pruning();
        let name = pruning.name(board.shape(), &context.store).map_err(SolveError::from)?;
        if let Some(wanted) = units.pruning.as_ref().filter(|&wanted| *wanted != name) {
            let refusal = format!("this worker's pruning is {name}, not {wanted}");
            return Err(RunError::Refused(refusal));
        }

        let (Plan { tier, direction, .. }, mut statistics) = self.plan_for(units)?;
        let search = UnitSearch {
            board: direction.ends(board, ladder.rules.goal()).0,
            prefixes: &units.prefixes,
            bound: units.bound,
            work,
            limits: context.limits_after(&Statistics::default()),
        };
        let part = tier.searcher.search_units(search, pruning, &context.store)?;
        ladder.spend(part.statistics.generated);
        statistics.include(part.statistics);

        let mut proof = Proof::new(&*ladder.rules, board, context.options.algorithm_to_run());
        part.solution.map(|path| proof.offer(direction.solution(path.actions))).transpose()?;
        Ok(Reply {
            finished: part.finished,
            units: part.units,
            moves: proof.moves().map(<[_]>::to_vec),
            next_bound: part.least_cut,
            stop: part.stop,
            heuristic: Some(tier.spec.clone()),
            pruning: Some(name),
            statistics,
            ..Reply::default()
        })
    }

    /// How this worker searches these units, and the work of choosing that. The tier and the views
    /// may differ from unit to unit, since no heuristic cuts off a solution.
    fn plan_for(&self, units: &Units) -> Result<(Plan, Statistics), SolveError> {
        let Job { context, ladder, plans, task: Task { board, foreseen, .. } } = *self;
        let Units { bound, direction, .. } = *units;
        let (tier, _) = ladder.choose(*foreseen, context.deadline)?;
        let key = Key { board: board.clone(), bound, direction, tier: tier.spec.clone() };
        let mut planner =
            Planner::new(context, ladder, board, bound, context.options.limits.clone());
        let slot = plans.slot(key);
        let mut known = locked(&slot);
        if known.is_none() && (direction == Direction::Backward || *foreseen >= WORTH_FITTING) {
            *known = planner.fit(&tier, direction, *foreseen)?;
        }
        let plan = match (known.clone(), direction) {
            (Some(plan), _) => plan,
            (None, Direction::Forward) => Plan::plain(tier),
            // This worker has no pool, so it takes the tables that any other goal would get.
            (None, Direction::Backward) => {
                let ladder = context.with_goal(board).ladder(board.shape())?;
                Plan { direction, ..Plan::plain(ladder.choose(*foreseen, context.deadline)?.0) }
            }
        };
        Ok((plan, planner.work))
    }
}
