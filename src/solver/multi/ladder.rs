//! Moves up to tables of more tiles as the work justifies them.
//!
//! As in `tiers`, each rung has a price in nodes: those that could be searched while its tables
//! load or build. It is paid once the nodes spent on a shape come to that much.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::heuristics::multi::{self, Group, Lookup, Pattern, Table};
use crate::heuristics::{Grouping, HeuristicSpec};
use crate::puzzle::multi::MultiPuzzle;
use crate::puzzle::{Board, Shape};
use crate::solver::{Algorithm, SolveError, Solver, locked};

/// Rough rates, from which prices follow.
const BUILT_BYTES_PER_NODE: u64 = 3;
const LOADED_BYTES_PER_NODE: u64 = 160;
/// What even the smallest table costs, and a look at the cache.
const LEAST_PRICE: u64 = 10_000;
/// Smaller tables are built in a blink, and are neither announced nor stored.
const LEAST_STORED_BYTES: u64 = 1 << 20;
/// Tables of fewer tiles than this are ready hardly any sooner.
const FEWEST_TILES: usize = 4;

/// What a solver keeps between boards.
#[derive(Default)]
pub(in crate::solver) struct Tables {
    ladders: Mutex<FxHashMap<Shape, Arc<Mutex<Ladder>>>>,
    loaded: Mutex<FxHashMap<Pattern, Arc<Table>>>,
}

/// A heuristic that is ready to search with.
pub(super) struct Rung {
    pub spec: HeuristicSpec,
    pub lookup: Lookup,
    pub table_bytes: u64,
}

pub(super) struct Ladder {
    goal: Board,
    current: Arc<Rung>,
    /// The rungs above the current one, weakest first, and whether their prices are known.
    offers: Vec<Offer>,
    is_appraised: bool,
    spent: u64,
}

struct Offer {
    tiles: usize,
    price: u64,
}

impl Ladder {
    fn new(goal: &Board, algorithm: Algorithm) -> Ladder {
        let most = match algorithm {
            Algorithm::Bfs => 0,
            _ => multi::most_tiles(goal.shape()),
        };
        let offers = (FEWEST_TILES.min(most).max(1)..=most).map(|tiles| Offer { tiles, price: 0 });
        let blind =
            Rung { spec: HeuristicSpec::Zero, lookup: Lookup::new(goal, []), table_bytes: 0 };
        let (goal, current) = (goal.clone(), Arc::new(blind));
        Ladder { goal, current, offers: offers.collect(), is_appraised: false, spent: 0 }
    }

    pub fn spend(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    /// The rung to search with; and the nodes after which to ask again, if there is a better one.
    pub fn choose(&mut self, solver: &Solver) -> Result<(Arc<Rung>, Option<u64>), SolveError> {
        if self.spent < LEAST_PRICE {
            let patience = (!self.offers.is_empty()).then(|| LEAST_PRICE - self.spent);
            return Ok((self.current.clone(), patience));
        }
        self.appraise(solver);
        while let Some(best) = self.offers.iter().rposition(|offer| offer.price <= self.spent) {
            match self.climb(best, solver) {
                Err(SolveError::OutOfMemory) => self.offers.truncate(best),
                result => result?,
            }
            self.appraise(solver);
        }
        let cheapest = self.offers.iter().map(|offer| offer.price).min();
        Ok((self.current.clone(), cheapest.map(|price| price - self.spent)))
    }

    /// Prepares every rung that fits, and returns the best.
    pub fn climb_all(&mut self, solver: &Solver) -> Result<Arc<Rung>, SolveError> {
        self.appraise(solver);
        while !self.offers.is_empty() {
            self.climb(0, solver)?;
            self.appraise(solver);
        }
        Ok(self.current.clone())
    }

    /// Works out the prices, and drops the offers that pass the limit on memory or on building.
    fn appraise(&mut self, solver: &Solver) {
        if std::mem::replace(&mut self.is_appraised, true) {
            return;
        }
        self.offers.retain_mut(|offer| {
            let (mut to_load, mut to_build) = (0, 0);
            for pattern in patterns(&multi::groups(&self.goal, offer.tiles)) {
                match is_stored(pattern) && solver.store.has_file(&pattern.name()) {
                    _ if locked(&solver.multi.loaded).contains_key(&pattern) => {}
                    true => to_load += pattern.bytes(),
                    false => to_build += pattern.bytes(),
                }
            }
            offer.price = to_load / LOADED_BYTES_PER_NODE + to_build / BUILT_BYTES_PER_NODE;
            to_load + to_build <= solver.store.memory_left() as u64
                && to_build <= solver.options.build_limit
        });
    }

    /// Takes up an offer, and drops the weaker ones.
    fn climb(&mut self, offer: usize, solver: &Solver) -> Result<(), SolveError> {
        let (tiles, shape) = (self.offers[offer].tiles, self.goal.shape());
        let groups = multi::groups(&self.goal, tiles);
        let tables = groups.iter().map(|&group| Ok((group, solver.multi_table(group.pattern)?)));
        let lookup = Lookup::new(&self.goal, tables.collect::<Result<Vec<_>, SolveError>>()?);
        let spec = match tiles == multi::most_tiles(shape) {
            _ if multi::is_exact(shape, tiles) => HeuristicSpec::DistanceTable,
            true => HeuristicSpec::Pdb(Grouping::Standard),
            false => HeuristicSpec::Pdb(Grouping::Small),
        };
        let table_bytes = patterns(&groups).into_iter().map(Pattern::bytes).sum();
        self.current = Arc::new(Rung { spec, lookup, table_bytes });
        self.offers.drain(..=offer);
        // The tables have taken some of the memory.
        self.is_appraised = false;
        Ok(())
    }
}

impl Solver {
    pub(super) fn ladder(&self, goal: &Board) -> Result<Arc<Mutex<Ladder>>, SolveError> {
        MultiPuzzle::check(goal.shape()).map_err(SolveError::Unsupported)?;
        let new = || Arc::new(Mutex::new(Ladder::new(goal, self.options.algorithm)));
        Ok(locked(&self.multi.ladders).entry(goal.shape()).or_insert_with(new).clone())
    }

    fn multi_table(&self, pattern: Pattern) -> Result<Arc<Table>, SolveError> {
        let mut loaded = locked(&self.multi.loaded);
        if let Some(table) = loaded.get(&pattern) {
            return Ok(table.clone());
        }
        let words = match is_stored(pattern) {
            true => self.store.words(&pattern.name(), pattern.words(), |cancel, progress| {
                Table::build(pattern, cancel, progress)
            })?,
            false => Table::build_quietly(pattern)?,
        };
        Ok(loaded.entry(pattern).or_insert(Arc::new(Table::new(pattern, words))).clone())
    }
}

fn is_stored(pattern: Pattern) -> bool {
    pattern.bytes() >= LEAST_STORED_BYTES
}

/// Each pattern once.
fn patterns(groups: &[Group]) -> Vec<Pattern> {
    let mut patterns = Vec::from_iter(groups.iter().map(|group| group.pattern));
    patterns.sort();
    patterns.dedup();
    patterns
}
