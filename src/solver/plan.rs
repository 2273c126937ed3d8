//! Before a long iteration, finds by sampling which tier, which views and which end to use.
//!
//! Samples only choose. Whatever they say, the iteration is then searched in full under an
//! admissible heuristic, so a poor sample costs time and never the optimum.

use std::sync::Arc;

use super::answer::SolveError;
use super::context::Context;
use super::search::{Fitted, Sampling};
use super::tiers::{Ladder, Tier};
use crate::puzzle::{Board, Move};
use crate::search::{Cancel, Instant, Limits, Statistics};

/// A sample gets a width of 1 for this many of the nodes that are foreseen.
const NODES_PER_WIDTH: u64 = 1_500_000;
const LEAST_WIDTH: u64 = 12;
/// A wider one chooses hardly any better.
const GREATEST_WIDTH: u64 = 400;

/// Moves can be undone, so a shortest path from the goal to a board, reversed, solves the board.
/// The two searches can differ a hundredfold in size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// From the board to the goal.
    #[default]
    Forward,
    /// From the goal to the board.
    Backward,
}

impl Direction {
    const BOTH: [Direction; 2] = [Direction::Forward, Direction::Backward];

    /// Where the search starts, and where it ends.
    pub(super) fn ends<'a>(self, board: &'a Board, goal: &'a Board) -> (&'a Board, &'a Board) {
        if self == Direction::Forward { (board, goal) } else { (goal, board) }
    }

    /// The board's solution, given the path that the search found.
    pub(super) fn solution(self, path: Vec<Move>) -> Vec<Move> {
        match self {
            Direction::Forward => path,
            Direction::Backward => path.into_iter().rev().map(Move::opposite).collect(),
        }
    }
}

/// How to search a board.
#[derive(Clone)]
pub(super) struct Plan {
    /// Its goal is the end that `direction` leads to.
    pub tier: Arc<Tier>,
    pub direction: Direction,
    /// What the next iteration should generate, if it was sampled.
    pub nodes: Option<u64>,
}

impl Plan {
    pub fn plain(tier: Arc<Tier>) -> Plan {
        Plan { tier, direction: Direction::Forward, nodes: None }
    }
}

/// Plans one iteration of one board.
pub(super) struct Planner<'a> {
    context: &'a Context,
    ladder: &'a Ladder,
    board: &'a Board,
    bound: u32,
    limits: Limits,
    /// The work of its samples.
    pub work: Statistics,
}

impl<'a> Planner<'a> {
    pub fn new(
        context: &'a Context,
        ladder: &'a Ladder,
        board: &'a Board,
        bound: u32,
        limits: Limits,
    ) -> Planner<'a> {
        Planner { context, ladder, board, bound, limits, work: Statistics::default() }
    }

    /// The plan for an iteration that is guessed to take `foreseen` nodes. If a sample shows it to
    /// be so much bigger that a better tier pays, the plan is made with that one.
    pub fn plan(&mut self, mut foreseen: u64) -> Result<Plan, SolveError> {
        let trusted = |planner: &Self, nodes| planner.ladder.trusted_part(nodes, &planner.limits);
        let mut tier = self.ladder.choose(trusted(self, foreseen), self.context.deadline)?.0;
        loop {
            let plan = self.with_tier(&tier, trusted(self, foreseen))?;
            foreseen = plan.nodes.unwrap_or(0);
            let next = self.ladder.choose(trusted(self, foreseen), self.context.deadline)?.0;
            if Arc::ptr_eq(&tier, &next) {
                return Ok(plan);
            }
            tier = next;
        }
    }

    /// Each end gets a fresh sample, as the one that chose its views is biased in their favour.
    fn with_tier(&mut self, tier: &Arc<Tier>, foreseen: u64) -> Result<Plan, SolveError> {
        let mut plans = Vec::new();
        for direction in Direction::BOTH {
            plans.extend(self.fit(tier, direction, foreseen)?);
        }
        if plans.is_empty() {
            plans.push(Plan::plain(tier.clone()));
        }
        for plan in &mut plans {
            let (start, _) = plan.direction.ends(self.board, self.ladder.rules.goal());
            let sample = plan.tier.searcher.sample(self.sampling(start, foreseen))?;
            self.account_for(sample.statistics)?;
            plan.nodes = Some(sample.size.generated as u64);
        }
        Ok(plans.into_iter().min_by_key(|plan| plan.nodes).expect("there is one"))
    }

    /// The best views for one direction, if the tier has a pool to choose from.
    pub fn fit(
        &mut self,
        tier: &Tier,
        direction: Direction,
        foreseen: u64,
    ) -> Result<Option<Plan>, SolveError> {
        let (start, goal) = direction.ends(self.board, self.ladder.rules.goal());
        let started = Instant::now();
        let fitted = tier.searcher.fit(self.sampling(start, foreseen), goal)?;
        let Some(Fitted { searcher, statistics }) = fitted else { return Ok(None) };
        self.account_for(Statistics { elapsed: started.elapsed(), ..statistics })?;
        let tier = Arc::new(Tier { searcher, spec: tier.spec.clone(), ..*tier });
        Ok(Some(Plan { tier, direction, nodes: None }))
    }

    /// Counts a sample's work, and fails if it may have been cut short.
    fn account_for(&mut self, sample: Statistics) -> Result<(), SolveError> {
        self.work.include(sample);
        let is_cancelled = self.limits.cancel.as_ref().is_some_and(Cancel::is_triggered);
        if is_cancelled { Err(SolveError::Cancelled) } else { Ok(()) }
    }

    /// Half a sample would mislead, so only a cancel stops one. Tight limits make it narrow.
    fn sampling<'b>(&self, board: &'b Board, foreseen: u64) -> Sampling<'b> {
        let width = (foreseen / NODES_PER_WIDTH).clamp(LEAST_WIDTH, GREATEST_WIDTH) as usize;
        let limits = Limits { cancel: self.limits.cancel.clone(), ..Limits::new() };
        Sampling { board, bound: self.bound, width, limits }
    }
}
