//! Moves up to better tables as the work justifies them.
//!
//! Each tier has a price in nodes: those that could be searched while its tables load or, if they
//! are not in the cache, build. It is paid once the nodes spent on a shape, and those that the next
//! iteration will plainly take, come to that much. Nodes are counted, not time, so that runs repeat.
//! Boards that are still waiting count too, but only towards loading: a wrong guess costs little.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::offer::{NODES_PER_SECOND, Offer, Pruning};
use super::prepared::{Plan, Prepared};
use super::store::Store;
use super::{Algorithm, Options, SolveError, locked};
use crate::heuristics::{DistanceTable, Grouping, HeuristicSpec, pattern};
use crate::puzzle::{Automaton, Board, MoveTable, Shape};
use crate::search::Limits;

/// A tier that is ready to search with.
pub(crate) struct Tier {
    pub spec: HeuristicSpec,
    pub heuristic: Prepared,
    pub moves: MoveTable,
    pub table_bytes: u64,
    /// How long the heuristic took to get ready, and whether any table came from the cache.
    pub table_time: Duration,
    pub was_cached: bool,
}

pub(super) struct Tiers {
    first_spec: HeuristicSpec,
    /// How long a sequence the best tier's automaton examines.
    pub best_pruning_depth: u8,
    spent: AtomicU64,
    /// The boards that were begun, and those that are said to be waiting.
    boards: [AtomicU64; 2],
    ladder: Mutex<Ladder>,
}

struct Ladder {
    current: Option<Arc<Tier>>,
    /// The tiers above the current one, weakest first.
    offers: Vec<Offer>,
}

/// Under a time or node limit, no table is built on a forecast that the limit makes moot.
pub(super) fn can_wait_for(nodes: u64, limits: &Limits) -> bool {
    let wait = Duration::from_secs_f64(nodes as f64 / NODES_PER_SECOND as f64);
    limits.time.is_none_or(|time| time > 2 * wait) && limits.nodes.is_none_or(|limit| limit > nodes)
}

/// As much of a forecast as [can be waited for](can_wait_for).
pub(super) fn within_reach(nodes: u64, limits: &Limits) -> u64 {
    let in_time = limits.time.map(|time| (time.as_secs_f64() * NODES_PER_SECOND as f64) as u64 / 2);
    in_time.into_iter().chain(limits.nodes).fold(nodes, u64::min)
}

/// How long a sequence the automaton examines.
fn pruning_depth(shape: Shape) -> u8 {
    match shape.area() {
        _ if shape.is_line() => 2,
        ..=DistanceTable::MAX_CELLS => 8,
        ..=Automaton::MAX_CELLS => 12,
        _ => 2,
    }
}

impl Tiers {
    pub fn new(goal: &Board, options: &Options) -> Result<Tiers, SolveError> {
        let shape = goal.shape();
        let (shallow, deep) = (Pruning::Depth(2), Pruning::Depth(pruning_depth(shape)));
        let free = (HeuristicSpec::LinearConflict, shallow);
        let (small, standard) = match (shape.rows(), shape.cols()) {
            (4, 4) => (Grouping::SixSixThree, Grouping::SevenEight),
            _ => (Grouping::Small, Grouping::Standard),
        };
        let rungs = match (&options.heuristic, shape.area()) {
            _ if options.algorithm == Algorithm::Bfs => vec![(HeuristicSpec::Zero, shallow)],
            (HeuristicSpec::Auto, _) if options.textbook => {
                vec![(HeuristicSpec::Manhattan, shallow)]
            }
            (HeuristicSpec::Auto, _) if shape.is_line() => vec![free],
            (HeuristicSpec::Auto, ..=DistanceTable::MAX_CELLS) => {
                vec![free, (HeuristicSpec::DistanceTable, shallow)]
            }
            (HeuristicSpec::Auto, ..=pattern::MAX_CELLS) => {
                vec![free, (HeuristicSpec::Pdb(small), deep), (HeuristicSpec::Pdb(standard), deep)]
            }
            (HeuristicSpec::Auto, _) => vec![free],
            (chosen, _) => vec![(chosen.clone(), deep)],
        };
        let is_strongest_5x5 = |spec: &HeuristicSpec| {
            (shape.rows(), shape.cols()) == (5, 5)
                && *spec == HeuristicSpec::Pdb(Grouping::Standard)
        };
        let mut offers = Vec::new();
        for (spec, pruning) in rungs {
            let pruning = match options.algorithm_to_run() {
                Algorithm::IdaStar if options.textbook => Pruning::Textbook,
                Algorithm::IdaStar if options.is_uniform => deep,
                // Two more moves take a second or two to learn, and save a sixth of the nodes.
                Algorithm::IdaStar if is_strongest_5x5(&spec) => Pruning::Depth(14),
                Algorithm::IdaStar => pruning,
                _ => shallow,
            };
            offers.push(Offer {
                plan: Plan::new(&spec, goal)?,
                spec,
                pruning,
                price: None,
                is_cached: false,
            });
        }
        let first_spec = offers[0].spec.clone();
        let best_pruning_depth = match offers[offers.len() - 1].pruning {
            Pruning::Textbook => 2,
            Pruning::Depth(depth) => depth,
        };
        Ok(Tiers {
            first_spec,
            best_pruning_depth,
            spent: AtomicU64::new(0),
            boards: Default::default(),
            ladder: Mutex::new(Ladder { current: None, offers }),
        })
    }

    pub fn first_spec(&self) -> HeuristicSpec {
        self.first_spec.clone()
    }

    /// Fails if not even the first tier fits the memory limit.
    pub fn check_memory(&self, store: &Store, goal: &Board) -> Result<(), SolveError> {
        let ladder = locked(&self.ladder);
        let first = ladder.offers.first().filter(|_| ladder.current.is_none());
        first.map_or(Ok(()), |offer| offer.check_memory(store, goal))
    }

    pub fn current(&self) -> Option<Arc<Tier>> {
        locked(&self.ladder).current.clone()
    }

    pub fn begin_board(&self, waiting: u64) {
        self.boards[0].fetch_add(1, Relaxed);
        self.boards[1].store(waiting, Relaxed);
    }

    pub fn spend(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    /// The tier to search with, given nodes that are `foreseen` on top of those spent; and the
    /// nodes after which to ask again, if there is a better one.
    pub fn choose(
        &self,
        store: &Store,
        goal: &Board,
        foreseen: u64,
    ) -> Result<(Arc<Tier>, Option<u64>), SolveError> {
        /// No table is worth even a look at the cache before this many nodes.
        const LEAST_PRICE: u64 = 50_000;
        let mut ladder = locked(&self.ladder);
        let mut current = match &ladder.current {
            Some(current) => current.clone(),
            None => ladder.climb(0, store, goal)?,
        };
        let spent = self.spent.load(Relaxed);
        let budget = spent.saturating_add(foreseen);
        if budget < LEAST_PRICE {
            return Ok((current, (!ladder.offers.is_empty()).then(|| LEAST_PRICE - spent)));
        }
        ladder.offers.retain_mut(|offer| offer.appraise(store, goal));
        let [begun, waiting] = self.boards.each_ref().map(|count| count.load(Relaxed));
        let to_come = (budget / begun.max(1)).saturating_mul(waiting);
        let pays = |offer: &Offer| {
            offer.price <= Some(budget.saturating_add(if offer.is_cached { to_come } else { 0 }))
        };
        while let Some(best) = ladder.offers.iter().rposition(pays) {
            match ladder.climb(best, store, goal) {
                Ok(tier) => current = tier,
                Err(SolveError::OutOfMemory | SolveError::Unsuitable { .. }) => {
                    ladder.offers.truncate(best)
                }
                Err(error) => return Err(error),
            }
        }
        let cheapest = ladder.offers.iter().filter_map(|offer| offer.price).min();
        Ok((current, cheapest.map(|price| price - spent)))
    }

    /// Prepares every tier that fits, and returns the best.
    pub fn climb_all(&self, store: &Store, goal: &Board) -> Result<Arc<Tier>, SolveError> {
        let mut ladder = locked(&self.ladder);
        loop {
            if let Some(current) = ladder.current.clone()
                && ladder.offers.first_mut().is_none_or(|offer| !offer.appraise(store, goal))
            {
                return Ok(current);
            }
            ladder.climb(0, store, goal)?;
        }
    }
}

impl Ladder {
    /// Takes up an offer, and drops the weaker ones.
    fn climb(
        &mut self,
        offer: usize,
        store: &Store,
        goal: &Board,
    ) -> Result<Arc<Tier>, SolveError> {
        let tier = Arc::new(self.offers[offer].prepare(store, goal)?);
        self.offers.drain(..=offer);
        Ok(self.current.insert(tier).clone())
    }
}
