//! The units of one iteration that have not come back, and which of them make the next task.
//!
//! The queue is a stack, and a unit is split only when its turn comes. So it stays small however
//! long the iteration is.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use super::task::{Reply, Units, Work, letters};
use crate::puzzle::Move;
use crate::solver::plan::Direction;
use crate::solver::search::ITERATION_GROWTH;

/// A unit is split if it is expected to take this many times the nodes that are aimed at.
const TOLERANCE: f64 = 4.0;
/// The most units that one task splits into, or searches.
const FAN_OUT: usize = 512;
/// The least that a unit is split into after it outlasted its task.
const FAN_OUT_OVERRUN: usize = 32;
/// About how much a subtree grows when its `f` is 1 further below the bound.
const GROWTH_PER_MOVE: f64 = 1.8;
/// The forecast counts as much as this share of the iteration does once it is measured.
const FORECAST_WEIGHT: f64 = 0.25;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct OpenUnit {
    pub prefix: Vec<Move>,
    /// Its expected share of the iteration's nodes.
    pub share: f64,
    /// A task ended in the middle of it, and the next might too.
    pub overran: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct WorkQueue {
    /// The name of the pruning that the iteration is searched under.
    pub pruning: String,
    /// Units from one end say nothing of those from the other, so an iteration keeps to one.
    pub direction: Direction,
    /// The nodes of the iteration before, those foreseen for this one, and those that it has taken.
    pub last_nodes: u64,
    pub forecast: u64,
    pub nodes: u64,
    waiting: Vec<OpenUnit>,
    /// The units that tasks are working on, by ticket.
    assigned: BTreeMap<u64, Vec<OpenUnit>>,
    tickets: u64,
    open_share: f64,
}

impl WorkQueue {
    /// A whole iteration.
    pub fn new(pruning: String, last_nodes: u64, forecast: u64) -> WorkQueue {
        let root = OpenUnit { prefix: Vec::new(), share: 1.0, overran: false };
        WorkQueue::of(pruning, Direction::Forward, [last_nodes, forecast, 0], vec![root])
    }

    pub fn of(
        pruning: String,
        direction: Direction,
        counts: [u64; 3],
        waiting: Vec<OpenUnit>,
    ) -> WorkQueue {
        let ([last_nodes, forecast, nodes], open_share) = (counts, share_of(&waiting));
        let assigned = BTreeMap::new();
        WorkQueue {
            pruning,
            direction,
            last_nodes,
            forecast,
            nodes,
            waiting,
            assigned,
            tickets: 0,
            open_share,
        }
    }

    /// The iteration after this one, which is done.
    pub fn following(&self) -> WorkQueue {
        // Any other growth comes from a change of tables, or from iterations too small to tell.
        let growth = Some(self.nodes as f64 / self.last_nodes as f64)
            .filter(|growth| (3.0..10.0).contains(growth))
            .unwrap_or(ITERATION_GROWTH);
        let forecast = (self.nodes as f64 * growth) as u64;
        let queue = WorkQueue::new(self.pruning.clone(), self.nodes, forecast);
        WorkQueue { direction: self.direction, ..queue }
    }

    /// Whether nothing of the iteration is finished, so that its direction may still change.
    pub fn is_whole(&self) -> bool {
        self.open().any(|unit| unit.prefix.is_empty())
    }

    /// Every unit that has not come back, the next to take last.
    pub fn open(&self) -> impl Iterator<Item = &OpenUnit> {
        self.waiting.iter().chain(self.assigned.values().flatten())
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.assigned.is_empty()
    }

    /// The nodes of the whole iteration, by the forecast and by what has come back.
    pub fn expected_nodes(&self) -> f64 {
        let done_share = (1.0 - self.open_share).max(0.0);
        (self.nodes as f64 + FORECAST_WEIGHT * self.forecast as f64)
            / (done_share + FORECAST_WEIGHT)
    }

    pub fn nodes_left(&self) -> u64 {
        (self.open_share * self.expected_nodes()) as u64
    }

    /// Assigns the next units to one of `tasks` that run at once. A unit should take
    /// `unit_nodes`.
    pub fn assign(
        &mut self,
        bound: u32,
        lookahead: bool,
        unit_nodes: u64,
        tasks: usize,
    ) -> (u64, Work) {
        let units_in_all = self.expected_nodes() / unit_nodes as f64;
        let is_big = |unit: &OpenUnit| unit.overran || unit.share * units_in_all > TOLERANCE;
        let splits = self.waiting.last().is_some_and(is_big);
        // A big cluster gets bigger tasks, to spare its scheduler; all get smaller ones near the end.
        let usual = (tasks / 4).clamp(32, 128) as f64;
        let near_end = self.open_share * units_in_all / (2 * tasks) as f64;
        let room = if splits { FAN_OUT as f64 } else { usual.min(near_end.max(2.0)) };

        let (mut taken, mut size) = (Vec::new(), 0.0);
        let size_of = |unit: &OpenUnit| match unit.overran {
            true => (unit.share * units_in_all).max(FAN_OUT_OVERRUN as f64),
            false => unit.share * units_in_all,
        };
        let mut passed_over = Vec::new();
        while taken.len() + passed_over.len() < FAN_OUT
            && let Some(unit) = self.waiting.pop_if(|next| {
                taken.is_empty() || is_big(next) != splits || size + size_of(next) <= room
            })
        {
            if is_big(&unit) == splits {
                size += size_of(&unit);
                taken.push(unit);
            } else {
                passed_over.push(unit);
            }
        }
        self.waiting.extend(passed_over.into_iter().rev());

        let prefixes = taken.iter().map(|unit| unit.prefix.clone()).collect();
        let pruning = Some(self.pruning.clone());
        let units = Units { prefixes, bound, direction: self.direction, pruning };
        self.tickets += 1;
        self.assigned.insert(self.tickets, taken);
        let work = match splits {
            true => Work::Split { units, count: (size as usize).min(FAN_OUT) },
            false => Work::Search { units, lookahead },
        };
        (self.tickets, work)
    }

    /// Takes back a task's units. Those that the reply does not finish wait again.
    pub fn complete(&mut self, ticket: u64, reply: &Reply) {
        let mut finished = self.assigned.remove(&ticket).unwrap_or_default();
        let mut unfinished = finished.split_off(reply.finished.min(finished.len()));
        if let Some(interrupted) = unfinished.first_mut() {
            interrupted.overran |= reply.stop.is_some() && reply.statistics.generated > 0;
        }
        self.waiting.extend(unfinished.into_iter().rev());
        self.nodes = self.nodes.saturating_add(reply.statistics.generated);

        // A unit that is a goal cannot be split, and comes back unchanged. It gets a share of 0,
        // so that it is searched next time.
        let is_new =
            |(prefix, _): &(Vec<Move>, u32)| finished.iter().all(|old| old.prefix != *prefix);
        let mut share = share_of(&finished);
        if !reply.units.iter().any(is_new) {
            self.open_share = (self.open_share - std::mem::take(&mut share)).max(0.0);
        }
        let lowest = reply.units.iter().map(|&(_, f)| f).min().unwrap_or(0);
        let weight = |f: u32| GROWTH_PER_MOVE.powi(-((f - lowest).min(16) as i32));
        let total: f64 = reply.units.iter().map(|&(_, f)| weight(f)).sum();
        let first_new = self.waiting.len();
        self.waiting.extend(reply.units.iter().map(|(prefix, f)| OpenUnit {
            prefix: prefix.clone(),
            share: share * weight(*f) / total,
            overran: false,
        }));
        // Neighbours are alike in size. Shuffled, the finished units are a fair sample of all.
        self.waiting[first_new..]
            .sort_by_cached_key(|unit| xxh3_64(letters(&unit.prefix).as_bytes()));
    }
}

fn share_of(units: &[OpenUnit]) -> f64 {
    units.iter().map(|unit| unit.share).sum()
}
