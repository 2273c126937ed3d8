//! IDA* on one board, with each iteration done as tasks.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoint, CheckpointError};
use super::error::RunError;
use super::executor::Executor;
use super::queue::WorkQueue;
use super::task::{Reply, Task, Work};
use crate::puzzle::Board;
use crate::search::{Cancel, Limits, Progress, Statistics, Stop, threads};
use crate::solver::answer::SolveError;
use crate::solver::context::Context;
use crate::solver::options::Algorithm;
use crate::solver::proof::Proof;
use crate::solver::search::LONG_ITERATION;
use crate::solver::tiers::Ladder;

/// A board first gets the nodes of this many units in one task, which solves most.
const FIRST_TRY: u64 = 4;
/// No task runs longer. With the time between saves, this is the most work that a crash loses.
const LONGEST_TASK: Duration = Duration::from_secs(4);
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// How often it looks for idle cores and for Ctrl-C, and reports progress.
const TICK: Duration = Duration::from_millis(50);

/// What the searches of all boards work with.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub context: &'a Context,
    pub executor: &'a dyn Executor,
    pub checkpoint: Option<&'a Checkpoint>,
    /// The nodes that a unit should take.
    pub unit_nodes: u64,
}

pub(super) struct BoardSearch<'a> {
    shared: Shared<'a>,
    /// With this board's deadline.
    context: Cow<'a, Context>,
    ladder: &'a Ladder,
    number: u64,
    /// Its bound is the one being searched, and its statistics are those of all runs.
    proof: Proof<'a>,
    /// What is left of the iteration for that bound, once it has begun.
    queue: Option<WorkQueue>,
    /// The work of this run alone, to which the limits apply.
    spent: Statistics,
    last_reply: Instant,
}

impl<'a> BoardSearch<'a> {
    /// Starts from the board's record, or else makes one.
    pub fn resume(
        shared: Shared<'a>,
        context: Cow<'a, Context>,
        ladder: &'a Ladder,
        number: u64,
        board: &'a Board,
    ) -> Result<BoardSearch<'a>, RunError> {
        let mut proof = Proof::new(&*ladder.rules, board, Algorithm::IdaStar);
        let record =
            shared.checkpoint.and_then(|file| file.restore(number, &mut proof).transpose());
        let record = record.transpose()?;
        let (is_new, queue) = (record.is_none(), record.and_then(|record| record.queue));
        let (spent, last_reply) = (Statistics::default(), Instant::now());
        let mut search =
            BoardSearch { shared, context, ladder, number, proof, queue, spent, last_reply };
        if is_new {
            search.raise(ladder.rules.obvious_bound(board))?;
            search.save()?;
        }
        Ok(search)
    }

    /// Works until the board is solved or a limit is reached. Whatever happens, the work is saved.
    pub fn run(mut self) -> Result<Proof<'a>, RunError> {
        if self.proof.is_solvable() && !self.proof.is_optimal() {
            let (stop, saved) = (self.deepen(), self.save());
            self.proof.stop = stop?;
            saved?;
        }
        Ok(self.proof)
    }

    /// Searches bound after bound. Returns the limit that stopped it, unless the board is solved.
    fn deepen(&mut self) -> Result<Option<Stop>, RunError> {
        let first_try = FIRST_TRY * self.shared.unit_nodes;
        if self.proof.statistics.generated == 0 {
            self.try_whole(first_try)?;
        }
        while !self.proof.is_optimal() {
            if let Some(reason) = self.limit_reached() {
                return Ok(Some(reason));
            }
            let (shape, store) = (self.proof.board.shape(), &self.shared.context.store);
            // Without the automaton no unit can be searched, so making it is off the clock.
            let started = Instant::now();
            let name = self.ladder.rules.unit_pruning().name(shape, store);
            if let Some(deadline) = self.context.deadline {
                self.context.to_mut().deadline = deadline.checked_add(started.elapsed());
            }
            let pruning = match name.map_err(SolveError::from) {
                Err(SolveError::Cancelled) => return Ok(Some(Stop::Cancelled)),
                name => name?,
            };
            self.queue = Some(match self.queue.take() {
                Some(queue) if queue.pruning == pruning => queue,
                // Under another pruning, the bound still holds, but finished units count for nothing.
                Some(queue) => WorkQueue::new(pruning, queue.last_nodes, queue.forecast),
                None => WorkQueue::new(pruning, 0, 2 * first_try),
            });
            if self.ladder.plans()
                && self.queue().forecast >= LONG_ITERATION
                && self.queue().is_whole()
            {
                self.plan()?;
            }
            let stop = self.iterate()?;
            if self.proof.is_optimal() {
                break;
            } else if !self.queue().is_done() {
                return Ok(Some(stop.unwrap_or(Stop::Cancelled)));
            }
            *self.queue() = self.queue().following();
            self.raise(self.proof.lower_bound() + 1)?;
            self.save()?;
        }
        Ok(None)
    }

    fn try_whole(&mut self, nodes: u64) -> Result<(), RunError> {
        let task = self.task(Work::Solve, 0, 1);
        let task = Task { nodes: task.nodes.into_iter().chain([nodes]).min(), ..task };
        let reply = self.perform_alone(&task)?;
        Ok(self.raise(reply.next_bound.unwrap_or(0))?)
    }

    /// Has a worker choose the iteration's direction. The task gets the board's own limits, which
    /// tell the worker what tables can pay.
    fn plan(&mut self) -> Result<(), RunError> {
        let (Limits { time, nodes, .. }, forecast) = (self.limits(), self.queue().forecast);
        let task = self.task(Work::Plan { bound: self.proof.lower_bound() }, forecast, 1);
        if let Some((direction, nodes)) = self.perform_alone(&Task { time, nodes, ..task })?.plan {
            (self.queue().direction, self.queue().forecast) = (direction, nodes);
        }
        Ok(())
    }

    fn perform_alone(&mut self, task: &Task) -> Result<Reply, RunError> {
        let cancel = self.limits().cancel.unwrap_or_default();
        let reply = self.shared.executor.perform(task, &cancel)?;
        self.absorb(&reply)?;
        Ok(reply)
    }

    /// Keeps the executor busy until the queue is done, the board is solved, or something stops
    /// the work. Whatever the ending, every unit that was not finished is still in the queue.
    fn iterate(&mut self) -> Result<Option<Stop>, RunError> {
        let (executor, cores) = (self.shared.executor, &self.shared.context.cores);
        let (halt, (sender, replies)) = (&Cancel::new(), mpsc::channel());
        let (mut ending, mut saved) = (Ok(None), Instant::now());
        threads::with_helpers(|helpers| {
            // The board has one core of its own, and borrows one for each further task.
            let (mut running, mut borrowed) = (0, Vec::new());
            loop {
                if matches!(ending, Ok(None)) {
                    ending = Ok(self.limit_reached());
                }
                if !matches!(ending, Ok(None)) || self.proof.is_optimal() {
                    halt.trigger();
                }
                cores.resize(executor.capacity());
                borrowed.truncate(usize::saturating_sub(running, 1));
                while !halt.is_triggered() && self.queue().has_waiting() {
                    if running > 0 {
                        let Some(core) = cores.borrow() else { break };
                        borrowed.push(core);
                    }
                    let ((ticket, task), sender) = (self.next_task(cores.count()), sender.clone());
                    let perform = move || {
                        let reply = || checked(&task, executor.perform(&task, halt)?);
                        let _ = sender.send((ticket, catch_unwind(AssertUnwindSafe(reply))));
                    };
                    if let Err(error) = helpers.start(perform) {
                        self.queue().complete(ticket, &Reply::cancelled());
                        if running == 0 {
                            ending = Err(RunError::Lost(format!("cannot start a thread: {error}")));
                        }
                        break;
                    }
                    running += 1;
                }
                if running == 0 {
                    return ending;
                }

                if let Ok((ticket, reply)) = replies.recv_timeout(TICK) {
                    running -= 1;
                    let reply = reply.unwrap_or_else(|panic| resume_unwind(panic));
                    let stop = self.receive(ticket, reply);
                    ending = ending.and_then(|earlier| Ok(earlier.or(stop?)));
                }
                self.report_progress();
                if saved.elapsed() >= SAVE_INTERVAL && !self.queue().is_done() {
                    ending = self.save().map_err(RunError::from).and(ending);
                    saved = Instant::now();
                }
            }
        })
    }

    fn queue(&mut self) -> &mut WorkQueue {
        self.queue.as_mut().expect("an iteration has a queue")
    }

    fn next_task(&mut self, tasks: usize) -> (u64, Task) {
        // Once there is a solution for the next bound, another is of no use.
        let (bound, lookahead) = (self.proof.lower_bound(), self.proof.moves().is_none());
        let (unit_nodes, foreseen) = (self.shared.unit_nodes, self.queue().expected_nodes() as u64);
        let (ticket, work) = self.queue().assign(bound, lookahead, unit_nodes, tasks);
        (ticket, self.task(work, foreseen, tasks))
    }

    /// A task that keeps within the limits, as one of `tasks` that run at once.
    fn task(&self, work: Work, foreseen: u64, tasks: usize) -> Task {
        /// With fewer, a task would stop before it finished one unit.
        const FEWEST_NODES: u64 = 4096;
        let limits = self.limits();
        Task {
            board: self.proof.board.clone(),
            work,
            time: limits.time.into_iter().chain([LONGEST_TASK]).min(),
            nodes: limits.nodes.map(|left| (left / tasks as u64).max(FEWEST_NODES).min(left)),
            foreseen: self.ladder.trusted_part(foreseen, &limits),
            deadline: self.context.deadline,
        }
    }

    /// A task that failed finishes nothing.
    fn receive(
        &mut self,
        ticket: u64,
        reply: Result<Reply, RunError>,
    ) -> Result<Option<Stop>, RunError> {
        let reply = reply.and_then(|reply| Ok(self.absorb(&reply).map(|()| reply)?));
        self.queue().complete(ticket, reply.as_ref().unwrap_or(&Reply::cancelled()));
        // A task's other limits are its own, and only send its units back.
        Ok(reply?.stop.filter(|&reason| reason == Stop::Memory))
    }

    /// Counts a reply's work, and keeps its solution if that is the best so far.
    fn absorb(&mut self, reply: &Reply) -> Result<(), SolveError> {
        // The board's clock runs while any task searches: not twice, and not while tables are built.
        let since_last = std::mem::replace(&mut self.last_reply, Instant::now()).elapsed();
        let work =
            Statistics { elapsed: reply.statistics.elapsed.min(since_last), ..reply.statistics };
        self.spent.include(work);
        self.proof.statistics.include(work);
        if let Some(heuristic) = reply.heuristic.as_ref().filter(|spec| spec.is_proven()) {
            self.proof.heuristic.clone_from(heuristic);
        }
        reply.moves.clone().map_or(Ok(()), |moves| self.proof.offer(moves))
    }

    /// An iteration for a bound of the wrong parity would only repeat the one before.
    fn raise(&mut self, bound: u32) -> Result<(), SolveError> {
        self.proof.raise(bound)?;
        self.proof.round_by_parity();
        Ok(())
    }

    fn limits(&self) -> Limits {
        self.context.limits_after(&self.spent)
    }

    fn limit_reached(&self) -> Option<Stop> {
        let limits = self.limits();
        let stops = [
            (limits.cancel.as_ref().is_some_and(Cancel::is_triggered), Stop::Cancelled),
            (limits.nodes == Some(0), Stop::Nodes),
            (limits.time == Some(Duration::ZERO), Stop::Time),
        ];
        stops.into_iter().find_map(|(is_reached, stop)| is_reached.then_some(stop))
    }

    fn report_progress(&mut self) {
        if let Some(report) = self.limits().progress {
            let nodes = (self.queue().nodes, self.queue().nodes_left());
            report(&Progress::new(self.proof.lower_bound().into(), self.spent, Some(nodes)));
        }
    }

    fn save(&self) -> Result<(), CheckpointError> {
        let save = |file: &Checkpoint| file.save(self.number, &self.proof, self.queue.as_ref());
        self.shared.checkpoint.map_or(Ok(()), save)
    }
}

fn checked(task: &Task, reply: Reply) -> Result<Reply, RunError> {
    match reply.fault_as_answer_to(task) {
        Some(fault) => Err(RunError::Refused(format!("a worker {fault}"))),
        None => Ok(reply),
    }
}
