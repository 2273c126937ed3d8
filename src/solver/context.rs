//! What all the boards of one solver share: its options, tables, cores and memory.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock};

use rustc_hash::FxHashMap;

use super::answer::SolveError;
use super::options::Options;
use super::rules::Rules;
use super::tiers::Ladder;
use crate::heuristics::pattern;
use crate::puzzle::{Board, Goal, Shape, TileCosts};
use crate::search::{Cores, Instant, Limits, Statistics, locked};
use crate::tables::Store;

type RulesFor = fn(Shape, &Options) -> Result<Box<dyn Rules>, SolveError>;

#[derive(Clone)]
pub(super) struct Context {
    pub options: Options,
    pub store: Store,
    pub cores: Cores,
    /// Every search reads this lock. One that needs all of the memory writes it, and so runs alone.
    pub memory_turn: Arc<RwLock<()>>,
    /// About how many more boards are to come.
    pub waiting: Arc<AtomicU64>,
    /// For one board: when its searches and its waits for tables must all be over.
    pub deadline: Option<Instant>,
    rules_for: RulesFor,
    ladders: Arc<Mutex<FxHashMap<(Shape, Goal), Arc<Ladder>>>>,
    /// The bytes that all running searches hold.
    memory_pool: Arc<AtomicUsize>,
}

impl Context {
    pub fn new(options: Options, rules_for: RulesFor) -> Context {
        let Options { cache, observer, limits, .. } = &options;
        let (resources, cancel) = (options.resources(), limits.cancel.clone().unwrap_or_default());
        Context {
            cores: Cores::new(resources.threads),
            store: Store::new(cache.clone(), observer.clone(), cancel, resources),
            deadline: None,
            memory_turn: Arc::default(),
            waiting: Arc::default(),
            rules_for,
            ladders: Arc::default(),
            memory_pool: Arc::default(),
            options,
        }
    }

    /// For the board whose work begins now, with its ladder.
    pub fn for_board(&self, board: &Board) -> Result<(Cow<'_, Context>, Arc<Ladder>), SolveError> {
        let (ladder, waiting) = (self.ladder_for(board)?, self.waiting.load(Relaxed));
        let context = match self.options.limits.time.and_then(|time| ladder.deadline(time, waiting))
        {
            None => Cow::Borrowed(self),
            deadline => Cow::Owned(Context { deadline, ..self.clone() }),
        };
        Ok((context, ladder))
    }

    /// For one task: the same tables, but one thread and other limits.
    pub fn for_task(&self, limits: Limits, deadline: Option<Instant>) -> Context {
        let (options, cores) = (self.options.clone().limits(limits), Cores::new(1));
        Context { options, cores, deadline, waiting: Arc::default(), ..self.clone() }
    }

    /// The same tables, threads and limits, for another goal.
    pub fn with_goal(&self, goal: &Board) -> Context {
        Context { options: self.options.clone().goal(Goal::Board(goal.clone())), ..self.clone() }
    }

    /// The same tables and threads, with other options, and ladders that begin at the bottom.
    pub fn with_options(&self, options: Options) -> Context {
        Context { options, ladders: Arc::default(), waiting: Arc::default(), ..self.clone() }
    }

    /// Shares nothing with this one, so neither ever waits for the other.
    pub fn apart(&self, options: Options) -> Context {
        Context::new(options, self.rules_for)
    }

    /// As [`ladder`](Context::ladder). Tiles cost by their names, and a partial goal lacks some of those.
    pub fn ladder_for(&self, board: &Board) -> Result<Arc<Ladder>, SolveError> {
        if board.names().is_none() || self.options.costs == TileCosts::Unit {
            return self.ladder(board.shape());
        }
        let goal = Goal::Custom(self.options.goal.target(board.shape())?.for_tiles_of(board));
        Context { options: self.options.clone().goal(goal), ..self.clone() }.ladder(board.shape())
    }

    /// The rules and tiers for a shape. It fails if the options do not serve it, or each other.
    pub fn ladder(&self, shape: Shape) -> Result<Arc<Ladder>, SolveError> {
        /// Input of ever new shapes or goals must not fill the memory.
        const MAX_LADDERS: usize = 64;
        let (mut ladders, key) = (locked(&self.ladders), (shape, self.options.goal.clone()));
        if let Some(ladder) = ladders.get(&key) {
            return Ok(ladder.clone());
        }
        if ladders.len() >= MAX_LADDERS {
            ladders.retain(|(shape, goal), _| {
                shape.area() <= pattern::MAX_CELLS && goal.shape().is_none()
            });
        }
        self.options.check()?;
        let rules = (self.rules_for)(shape, &self.options)?;
        let ladder = Ladder::new(rules, self.store.clone(), self.options.build_limit);
        Ok(ladders.entry(key).or_insert(Arc::new(ladder)).clone())
    }

    /// What is left of the user's limits after this much work on a board.
    pub fn limits_after(&self, spent: &Statistics) -> Limits {
        let limits = &self.options.limits;
        let time = limits.time.map(|time| time.saturating_sub(spent.elapsed));
        let to_deadline = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Limits {
            time: time.into_iter().chain(to_deadline).min(),
            nodes: limits.nodes.map(|nodes| nodes.saturating_sub(spent.generated)),
            memory: Some(self.store.memory_for_searches()),
            memory_pool: Some(self.memory_pool.clone()),
            ..limits.clone()
        }
    }
}
