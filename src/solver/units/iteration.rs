//! Keeps a crew busy with the units of one iteration.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::agenda::Agenda;
use super::run::Case;
use super::{Reply, RunError, Task, Work};
use crate::search::{Cancel, Progress, Stop, threads};

const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// How often it looks for idle cores and for Ctrl-C, and reports progress.
const TICK: Duration = Duration::from_millis(50);

impl Case<'_> {
    /// Returns once the agenda is done, the board is solved, or something stopped the work.
    /// Whatever the ending, every unit that was not finished is still on the agenda.
    pub fn iterate(&mut self) -> Result<Option<Stop>, RunError> {
        let (crew, cores) = (self.run.crew, &self.run.solver.cores);
        let (halt, (sender, replies)) = (&Cancel::new(), mpsc::channel());
        let (mut ending, mut saved) = (Ok(None), Instant::now());
        threads::with_helpers(|helpers| {
            // The board has one core of its own, and borrows one for each further task.
            let (mut running, mut borrowed) = (0, Vec::new());
            loop {
                if matches!(ending, Ok(None)) {
                    ending = Ok(self.limit_reached());
                }
                if !matches!(ending, Ok(None)) || self.standing.is_solved() {
                    halt.trigger();
                }
                cores.resize(crew.capacity());
                borrowed.truncate(usize::saturating_sub(running, 1));
                while !halt.is_triggered() && self.agenda().has_waiting() {
                    if running > 0 {
                        let Some(core) = cores.borrow() else { break };
                        borrowed.push(core);
                    }
                    let ((ticket, task), sender) = (self.next_task(cores.count()), sender.clone());
                    let perform = move || {
                        let reply =
                            || crew.perform(&task, halt).and_then(|reply| checked(&task, reply));
                        let _ = sender.send((ticket, catch_unwind(AssertUnwindSafe(reply))));
                    };
                    if let Err(error) = helpers.start(perform) {
                        self.agenda().take_back(ticket, &Reply::cancelled());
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
                if saved.elapsed() >= SAVE_INTERVAL && !self.agenda().is_done() {
                    ending = self.save().map_err(RunError::from).and(ending);
                    saved = Instant::now();
                }
            }
        })
    }

    fn agenda(&mut self) -> &mut Agenda {
        self.standing.agenda.as_mut().expect("an iteration has an agenda")
    }

    fn next_task(&mut self, tasks: usize) -> (u64, Task) {
        // Once there is a solution for the next bound, another is of no use.
        let (bound, lookahead) = (self.standing.bound, self.standing.moves.is_none());
        let (grain, foreseen) = (self.run.grain, self.agenda().expected_nodes() as u64);
        let (ticket, work) = self.agenda().lend(bound, lookahead, grain, tasks);
        (ticket, self.task(work, foreseen, tasks))
    }

    /// A task that failed finishes nothing.
    fn receive(
        &mut self,
        ticket: u64,
        reply: Result<Reply, RunError>,
    ) -> Result<Option<Stop>, RunError> {
        let reply = reply.and_then(|reply| self.absorb(&reply).map(|()| reply));
        self.agenda().take_back(ticket, reply.as_ref().unwrap_or(&Reply::cancelled()));
        // A task's other limits are its own, and only send its units back.
        Ok(reply?.stop.filter(|&reason| reason == Stop::Memory))
    }

    fn report_progress(&mut self) {
        if let Some(report) = self.limits().progress {
            let nodes = (self.agenda().nodes, self.agenda().nodes_left());
            report(&Progress::new(self.standing.bound.into(), self.spent, Some(nodes)));
        }
    }
}

/// Refuses a reply that does not fit its task, since it could make units vanish.
fn checked(task: &Task, reply: Reply) -> Result<Reply, RunError> {
    let (Work::Split { units, .. } | Work::Search { units, .. }) = &task.work else {
        return Ok(reply);
    };
    let fault = match units.prefixes.get(..reply.finished) {
        None => "finished more units than it was given",
        Some([_, ..]) if reply.pruning != units.pruning => "prunes moves differently",
        Some(_) if matches!(task.work, Work::Search { .. }) && !reply.units.is_empty() => {
            "split units that it was to search"
        }
        Some(finished) => {
            let is_below =
                |(prefix, _): &(Vec<_>, _)| finished.iter().any(|at| prefix.starts_with(at));
            if reply.units.iter().all(is_below) {
                return Ok(reply);
            }
            "answered with units of another task"
        }
    };
    Err(RunError::Refused(format!("a worker {fault}")))
}
