//! Moves up to better tables as the work justifies them.
//!
//! A tier's cost is counted in nodes: those that could be searched while its tables load or, if
//! they are not in the cache, build. It is made ready once the nodes spent on a shape come to that
//! much, so the wait for tables is never much longer than the search before it. Nodes are counted,
//! not time, so that runs repeat.
//!
//! Where the rules ask for forecasts, the nodes that the next iteration will plainly
//! take count as spent. So do those of boards that are still waiting, but only towards loading,
//! where a wrong guess costs little.
//!
//! The pools are tiers for long searches: none is looked at until one long iteration is foreseen.
//!
//! Under a time limit, each board also has a *deadline* by the clock. A tier that would not be
//! ready well before that is passed over, and a build that is still running then is given up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::answer::{Ready, SolveError};
use super::rules::{PreparedTier, Rules};
use super::search::{LONG_ITERATION, Searcher};
use super::tier_cost::Cost;
use crate::heuristics::HeuristicSpec;
use crate::search::{Instant, Limits, locked};
use crate::tables::{ByteSize, Store};

/// How long a board may wait for tables before that comes out of its time limit.
const FREE_WAIT: Duration = Duration::from_millis(700);
/// A tier is passed over unless this many times its estimated time fits before the deadline. The
/// estimate is rough, and the tier is of no use unless time is left to search with it.
const SAFETY_FACTOR: u32 = 3;

/// A heuristic that is ready to search with.
pub(crate) struct Tier {
    pub spec: HeuristicSpec,
    pub(super) searcher: Box<dyn Searcher>,
    pub table_bytes: u64,
    /// How long the heuristic took to get ready, and whether any table came from the cache.
    pub table_time: Duration,
    pub was_cached: bool,
}

impl Tier {
    pub(super) fn ready(&self) -> Ready {
        Ready { heuristic: self.spec.clone(), table_bytes: self.table_bytes }
    }
}

/// The rules for one shape, and how far up their tiers the solver has come.
pub(super) struct Ladder {
    pub rules: Box<dyn Rules>,
    store: Store,
    build_limit: u64,
    spent: AtomicU64,
    boards_begun: AtomicU64,
    boards_waiting: AtomicU64,
    position: Mutex<Position>,
}

struct Position {
    current: Option<Arc<Tier>>,
    /// The tiers above the current one, weakest first.
    pending: Vec<PendingTier>,
}

struct PendingTier {
    number: usize,
    /// Worked out when it first matters, and again once other tables have taken memory.
    cost: Option<Cost>,
}

impl Ladder {
    pub fn new(rules: Box<dyn Rules>, store: Store, build_limit: u64) -> Ladder {
        let pending = (0..rules.tiers().len()).map(|number| PendingTier { number, cost: None });
        let position = Mutex::new(Position { current: None, pending: pending.collect() });
        let [spent, boards_begun, boards_waiting] = Default::default();
        Ladder { rules, store, build_limit, spent, boards_begun, boards_waiting, position }
    }

    pub fn begin_board(&self, waiting: u64) {
        self.boards_begun.fetch_add(1, Relaxed);
        self.boards_waiting.store(if self.rules.rates().forecasts { waiting } else { 0 }, Relaxed);
    }

    /// The deadline of a board that begins now. Tables serve all boards, so the other boards' limits
    /// add to it. `None` with only one tier, which must be prepared however long that takes.
    pub fn deadline(&self, limit: Duration, waiting: u64) -> Option<Instant> {
        // `waiting` is a guess from unread lines, and is believed only once a second board has come.
        let earlier = self.boards_begun.load(Relaxed);
        let boards = if earlier == 0 { 1 } else { (1 + earlier).saturating_add(waiting) };
        let time = limit.checked_mul(boards.try_into().ok()?)?.checked_add(FREE_WAIT)?;
        Instant::now().checked_add(time).filter(|_| self.rules.tiers().len() > 1)
    }

    pub fn spend(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    /// Fails if the first tier is not ready, and does not fit the memory limit.
    pub fn check_memory(&self) -> Result<(), SolveError> {
        match locked(&self.position).current {
            Some(_) => Ok(()),
            None => self.check_memory_for(0),
        }
    }

    /// The best tier that is ready; the first, if none is.
    pub fn current(&self) -> Result<Arc<Tier>, SolveError> {
        self.at_least_first(&mut locked(&self.position))
    }

    /// The tier to search with, given nodes that are `foreseen` on top of those spent. If there is
    /// a better one, also the node budget after which to ask again.
    pub fn choose(
        &self,
        foreseen: u64,
        deadline: Option<Instant>,
    ) -> Result<(Arc<Tier>, Option<u64>), SolveError> {
        let position = &mut *locked(&self.position);
        let mut current = self.at_least_first(position)?;
        let (spent, least) = (self.spent.load(Relaxed), self.rules.rates().least_cost_in_nodes);
        let nodes = spent.saturating_add(foreseen);
        if nodes < least {
            return Ok((current, (!position.pending.is_empty()).then(|| least - spent)));
        }
        let per_board = nodes / self.boards_begun.load(Relaxed).max(1);
        let with_waiting =
            nodes.saturating_add(per_board.saturating_mul(self.boards_waiting.load(Relaxed)));
        let pays =
            |cost: &Cost| cost.nodes <= if cost.bytes_to_build == 0 { with_waiting } else { nodes };
        let is_in_time = |cost: &Cost| {
            deadline.is_none_or(|end| Instant::now() + SAFETY_FACTOR * cost.time < end)
        };
        loop {
            let costs = self.pending_costs(position, foreseen >= LONG_ITERATION);
            let Some(best) = costs.iter().rposition(|cost| pays(cost) && is_in_time(cost)) else {
                let later = costs.into_iter().filter(is_in_time);
                return Ok((current, later.map(|cost| cost.nodes - spent).min()));
            };
            match self.climb(position, best, deadline) {
                Ok(tier) => current = tier,
                Err(SolveError::Cancelled) if !self.store.cancel.is_triggered() => {
                    return Ok((current, None));
                }
                Err(SolveError::OutOfMemory | SolveError::Unsuitable { .. }) => {
                    position.pending.truncate(best)
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Prepares every tier that fits, with or without the pools, and returns the best.
    pub fn climb_all(&self, with_pools: bool) -> Result<Arc<Tier>, SolveError> {
        let position = &mut *locked(&self.position);
        let mut current = self.at_least_first(position)?;
        while let Some(last) = self.pending_costs(position, with_pools).len().checked_sub(1) {
            // A pool includes the smaller ones.
            let place = if self.is_pool(position.pending[0].number) { last } else { 0 };
            current = self.climb(position, place, None)?;
        }
        Ok(current)
    }

    /// The costs of the tiers that are still to come and that fit, with or without the pools.
    pub fn prospects(&self, with_pools: bool) -> Vec<Cost> {
        self.pending_costs(&mut locked(&self.position), with_pools)
    }

    /// Whether long iterations get a plan.
    pub fn plans(&self) -> bool {
        self.is_pool(self.rules.tiers().len() - 1)
    }

    fn is_pool(&self, number: usize) -> bool {
        self.rules.tiers()[number].pool_level().is_some()
    }

    /// Whether to act on a forecast of this many nodes. No table is built for work that a limit on
    /// time or nodes will not let happen.
    pub fn trusts_forecast(&self, nodes: u64, limits: &Limits) -> bool {
        let rates = self.rules.rates();
        rates.forecasts
            && limits.time.is_none_or(|time| time > 2 * rates.time_for(nodes))
            && limits.nodes.is_none_or(|limit| limit > nodes)
    }

    /// As much of a forecast as [is trusted](Ladder::trusts_forecast).
    pub fn trusted_part(&self, nodes: u64, limits: &Limits) -> u64 {
        let speed = self.rules.rates().nodes_per_second as f64;
        let in_time = limits.time.map(|time| (time.as_secs_f64() * speed) as u64 / 2);
        in_time.into_iter().chain(limits.nodes).fold(nodes, u64::min)
    }

    /// The first tier is made ready whatever it costs, since there is no other.
    fn at_least_first(&self, position: &mut Position) -> Result<Arc<Tier>, SolveError> {
        position.current.clone().map_or_else(|| self.climb(position, 0, None), Ok)
    }

    /// Drops the pending tiers that pass a limit on memory, building or the disk, and gives the
    /// cost of each of the others. The pools come last, and may be left out.
    fn pending_costs(&self, position: &mut Position, with_pools: bool) -> Vec<Cost> {
        let is_wanted = |tier: &PendingTier| with_pools || !self.is_pool(tier.number);
        position.pending.retain_mut(|tier| {
            tier.cost.is_some() || !is_wanted(tier) || {
                let cost = tier.cost.insert(self.cost(tier.number));
                // Other tables are small enough to be of use from memory, and built anew each time.
                let is_storable =
                    !self.is_pool(tier.number) || self.store.can_store(cost.bytes_to_build);
                cost.peak_bytes <= self.store.memory_left() as u64
                    && cost.bytes_to_build <= self.build_limit
                    && is_storable
            }
        });
        position
            .pending
            .iter()
            .filter(|tier| is_wanted(tier))
            .filter_map(|tier| tier.cost)
            .collect()
    }

    pub fn cost(&self, number: usize) -> Cost {
        Cost::of(number, &*self.rules, &self.store)
    }

    fn check_memory_for(&self, number: usize) -> Result<(), SolveError> {
        let needed = ByteSize(self.cost(number).peak_bytes);
        let left = ByteSize(self.store.memory_left() as u64);
        if needed <= left {
            return Ok(());
        }
        Err(SolveError::Unsuitable {
            heuristic: self.rules.tiers()[number].clone(),
            reason: format!(
                "its tables need about {needed} to get ready, and the memory limit leaves {left}"
            ),
        })
    }

    /// Makes one of the pending tiers the current one, and drops the weaker ones.
    fn climb(
        &self,
        position: &mut Position,
        place: usize,
        deadline: Option<Instant>,
    ) -> Result<Arc<Tier>, SolveError> {
        let number = position.pending[place].number;
        let footprint = self.rules.footprint(number);
        self.check_memory_for(number)?;
        let was_cached = footprint.tables.iter().any(|table| self.store.is_cached(&table.name));
        let spec = self.rules.tiers()[number].clone();
        let prepare = || self.rules.prepare(number, &self.store.until(deadline));
        let PreparedTier { searcher, table_bytes, table_time } = if self.is_pool(number) {
            let missing =
                footprint.tables.iter().filter(|table| self.store.must_build(&table.name));
            let sizes = Vec::from_iter(missing.map(|table| table.bytes));
            self.store.announcing(&spec.to_string(), &sizes, prepare)?
        } else {
            prepare()?
        };
        position.pending.drain(..=place);
        position.pending.iter_mut().for_each(|tier| tier.cost = None);
        let tier = Tier { spec, searcher, table_bytes, table_time, was_cached };
        Ok(position.current.insert(Arc::new(tier)).clone())
    }
}
