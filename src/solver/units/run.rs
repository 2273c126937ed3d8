//! Takes a board from where a checkpoint left it to its answer.

use std::time::{Duration, Instant};

use super::agenda::Agenda;
use super::{Crew, Reply, Task, Work};
use crate::heuristics::{TileCost, TileSum};
use crate::puzzle::Board;
use crate::search::{Cancel, Limits, Statistics, Stop};
use crate::solver::checkpoint::{Checkpoint, CheckpointError, Standing};
use crate::solver::setup::Setup;
use crate::solver::{Algorithm, Answer, SolveError, Solver, Status, replayed, tiers};

/// The nodes that a unit should take: some hundredths of a second.
const GRAIN: u64 = 1 << 20;
/// A board first gets this many grains in one piece, which solve most.
const FIRST_TRY: u64 = 4;
/// No task runs longer. With the time between saves, this is the most work that a crash loses.
const SLICE: Duration = Duration::from_secs(4);

/// Solves the boards of one input through tasks.
pub struct Run<'a> {
    pub(super) solver: &'a Solver,
    pub(super) crew: &'a dyn Crew,
    checkpoint: Option<&'a Checkpoint>,
    pub(super) grain: u64,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// A worker would not do a task, or answered what cannot be so.
    #[error("{0}")]
    Refused(String),
    /// The crew is gone, or gave up on a task.
    #[error("{0}")]
    Lost(String),
}

/// The work on one board.
pub(super) struct Case<'a> {
    pub run: &'a Run<'a>,
    pub board: &'a Board,
    pub standing: Standing,
    /// The work of this run alone, to which the limits apply.
    pub spent: Statistics,
    number: u64,
    setup: &'a Setup,
    last_reply: Instant,
}

impl<'a> Run<'a> {
    /// The solver's threads follow the crew's capacity from now on.
    pub fn new(
        solver: &'a Solver,
        crew: &'a dyn Crew,
        checkpoint: Option<&'a Checkpoint>,
    ) -> Result<Run<'a>, SolveError> {
        solver.require_units()?;
        solver.cores.resize(crew.capacity());
        Ok(Run { solver, crew, checkpoint, grain: GRAIN })
    }

    /// Aims at units of this many nodes, so that tests can have small boards split.
    pub fn grain(self, nodes: Option<u64>) -> Run<'a> {
        Run { grain: nodes.unwrap_or(GRAIN).clamp(1, 1 << 40), ..self }
    }

    /// Solves the board with this number in the input, counted from 0.
    pub fn solve(&self, number: u64, board: &Board) -> Result<Answer, RunError> {
        let setup = &self.solver.setup(board.shape())?;
        let _core = self.solver.cores.occupy();
        let saved = self.checkpoint.map(|file| file.take(number, board)).transpose()?.flatten();
        let is_new = saved.is_none();
        let standing = saved.unwrap_or_else(|| {
            // Every solution has the parity of this bound, so bounds rise by 2.
            let bound = TileSum::new(TileCost::Manhattan, &setup.goal).total(board);
            Standing::new(bound, setup.tiers.first_spec())
        });
        let (spent, last_reply) = (Statistics::default(), Instant::now());
        let mut case = Case { run: self, board, standing, spent, number, setup, last_reply };
        if is_new {
            case.save()?;
        }
        if !board.can_reach(&setup.goal) {
            return Ok(Answer::unsearched(Algorithm::IdaStar, case.standing.heuristic));
        }
        let mut stop = None;
        if !case.standing.is_solved() {
            let ending = case.pursue();
            let saved = case.save();
            stop = ending?;
            saved?;
        }
        let (optimal, Standing { bound, moves, heuristic, statistics, .. }) =
            (case.standing.is_solved(), case.standing);
        let stopped = Status::Stopped(stop.unwrap_or(Stop::Cancelled));
        let status = moves.filter(|_| optimal).map_or(stopped, Status::Solved);
        let answer = Answer::unsearched(Algorithm::IdaStar, heuristic);
        Ok(Answer { status, optimal, lower_bound: bound, statistics, ..answer })
    }
}

impl Case<'_> {
    /// Works until the board is solved, or says what stopped it.
    fn pursue(&mut self) -> Result<Option<Stop>, RunError> {
        let first_try = FIRST_TRY * self.run.grain;
        if self.standing.statistics.generated == 0 {
            self.try_whole(first_try)?;
        }
        while !self.standing.is_solved() {
            if let Some(reason) = self.limit_reached() {
                return Ok(Some(reason));
            }
            let pruning = match self.setup.pruning(&self.run.solver.store) {
                Err(SolveError::Cancelled) => return Ok(Some(Stop::Cancelled)),
                pruning => pruning?.name.clone(),
            };
            let agenda = match self.standing.agenda.take() {
                Some(agenda) if agenda.pruning == pruning => agenda,
                // Under another pruning, the bound still holds, but finished units count for nothing.
                Some(agenda) => Agenda::new(pruning, agenda.last_nodes, agenda.forecast),
                None => Agenda::new(pruning, 0, 2 * first_try),
            };
            self.standing.agenda = Some(agenda);
            let stop = self.iterate()?;
            if self.standing.is_solved() {
                break;
            }
            match self.standing.agenda.as_mut().filter(|agenda| agenda.is_done()) {
                Some(agenda) => *agenda = agenda.following(),
                None => return Ok(stop),
            }
            self.standing.bound += 2;
            self.save()?;
        }
        Ok(None)
    }

    fn try_whole(&mut self, nodes: u64) -> Result<(), RunError> {
        let task = self.task(Work::Solve, 0, 1);
        let task = Task { nodes: task.nodes.into_iter().chain([nodes]).min(), ..task };
        let cancel = self.limits().cancel.unwrap_or_default();
        let reply = self.run.crew.perform(&task, &cancel)?;
        let (bound, proven) = (self.standing.bound, reply.next_bound.unwrap_or(0));
        self.standing.bound += proven.saturating_sub(bound).next_multiple_of(2);
        self.absorb(&reply).inspect_err(|_| self.standing.bound = bound)
    }

    /// A task that keeps within the limits, as one of `tasks` that run at once.
    pub fn task(&self, work: Work, foreseen: u64, tasks: usize) -> Task {
        /// Less would not get through a unit.
        const FEWEST_NODES: u64 = 4096;
        let limits = self.limits();
        Task {
            board: self.board.clone(),
            work,
            time: limits.time.into_iter().chain([SLICE]).min(),
            nodes: limits.nodes.map(|left| (left / tasks as u64).max(FEWEST_NODES).min(left)),
            foreseen: tiers::within_reach(foreseen, &limits),
        }
    }

    /// Counts a reply's work, and keeps its solution if that is the best so far.
    pub fn absorb(&mut self, reply: &Reply) -> Result<(), RunError> {
        // The board's clock runs while any task searches: not twice, and not while tables are built.
        let since_last = std::mem::replace(&mut self.last_reply, Instant::now()).elapsed();
        let Statistics { generated, expanded, peak_memory, elapsed } = reply.statistics;
        for total in [&mut self.spent, &mut self.standing.statistics] {
            total.generated = total.generated.saturating_add(generated);
            total.expanded = total.expanded.saturating_add(expanded);
            total.elapsed = total.elapsed.saturating_add(elapsed.min(since_last));
            total.peak_memory = total.peak_memory.max(peak_memory);
        }
        let standing = &mut self.standing;
        standing.heuristic = reply.heuristic.as_ref().unwrap_or(&standing.heuristic).clone();
        if let Some(moves) = &reply.moves {
            let moves = replayed(self.board, moves.clone(), &self.setup.goal)?;
            if moves.len() < standing.bound as usize {
                return Err(SolveError::WrongSolution.into());
            }
            let both = standing.moves.take().into_iter().chain([moves]);
            standing.moves = both.min_by_key(Vec::len);
        }
        Ok(())
    }

    pub fn limits(&self) -> Limits {
        self.run.solver.limits_after(&self.spent)
    }

    pub fn limit_reached(&self) -> Option<Stop> {
        let limits = self.limits();
        let stops = [
            (limits.cancel.as_ref().is_some_and(Cancel::is_triggered), Stop::Cancelled),
            (limits.nodes == Some(0), Stop::Nodes),
            (limits.time == Some(Duration::ZERO), Stop::Time),
        ];
        stops.into_iter().find_map(|(is_reached, stop)| is_reached.then_some(stop))
    }

    pub fn save(&self) -> Result<(), CheckpointError> {
        let save = |file: &Checkpoint| file.save(self.number, self.board, &self.standing);
        self.run.checkpoint.map_or(Ok(()), save)
    }
}
