//! Chooses from a pool the views that make one iteration of one board the smallest.
//!
//! Every view is consistent, so a node is in the iteration exactly if no view cuts that node itself
//! off. Thus one sample can judge any set of views: it notes which views let each of its nodes
//! pass, and a set's iteration weighs as much as the nodes that pass them all.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::Candidates;
use super::lookup::PatternSet;
use super::partition::{Frame, Partition};
use super::pool::Pool;
use super::table::{Pattern, Table};
use super::view::{Cells, Group};
use super::{MAX_VIEWS, PatternDatabase};
use crate::puzzle::{Board, Bytes, Layout, Puzzle, Shape, Slide};
use crate::search::{FromStart, IdaStar, Limits, Statistics};
use crate::tables::{Store, Unavailable};

/// The sample is cut off by all candidates at once, which lets fewer nodes pass than any few of
/// them do. So its bound is higher by this much.
const MARGIN: u32 = 2;

/// A pool whose tables are loaded.
pub(crate) struct Chooser {
    pool: Arc<Pool>,
    tables: FxHashMap<Pattern, Arc<Table>>,
}

/// The iteration to choose for.
pub(crate) struct Question<'a> {
    pub start: &'a Board,
    pub goal: &'a Board,
    pub pruner: FromStart<'a, Slide>,
    pub bound: u32,
    /// That of the sample.
    pub width: usize,
    pub limits: Limits,
}

pub(crate) struct Choice {
    pub database: PatternDatabase,
    pub statistics: Statistics,
}

impl Chooser {
    #[inline]
    pub fn load(shape: Shape, level: usize, store: &Store) -> Result<Chooser, Unavailable> {
        Chooser::of(Pool::of(shape, level), store)
    }

    #[inline]
    pub(super) fn of(pool: Arc<Pool>, store: &Store) -> Result<Chooser, Unavailable> {
        let loaded = |&pattern: &Pattern| Ok((pattern, Table::load(pattern, store)?));
        let tables = pool.patterns.iter().map(loaded).collect::<Result<_, _>>()?;
        Ok(Chooser { pool, tables })
    }

    /// If a limit cuts the sample short, the choice is only poorer.
    #[inline]
    pub fn choose(&self, question: Question<'_>) -> Result<Choice, String> {
        let Question { start, goal, pruner, bound, width, limits } = question;
        let (covers, candidates) = self.candidates(start, goal)?;

        let puzzle = Puzzle::<Bytes>::with_layout(goal);
        let mut ida =
            IdaStar::with_pruner(&puzzle, &candidates, &pruner, Bytes::pack(start)).limits(limits);
        let mut passes = Passes::new(covers.len());
        let sampled = ida.visit_sample(bound + MARGIN, width, |node| {
            let budget = bound.checked_sub(node.g);
            let passed = candidates.sums(&node.estimate.memo).map(|sum| Some(sum) <= budget);
            passes.add(node.weight, passed);
        });
        sampled.map_err(|error| error.to_string())?;

        let views = passes.best_views(MAX_VIEWS);
        let partitions = Vec::from_iter(views.into_iter().map(|view| covers[view].clone()));
        let Ok(set) = PatternSet::new(&partitions, goal, |pattern| self.table(pattern));
        Ok(Choice { database: PatternDatabase(Arc::new(set)), statistics: ida.statistics() })
    }

    /// The covers that are worth a sample: those with the greatest estimates of the start.
    fn candidates(
        &self,
        start: &Board,
        goal: &Board,
    ) -> Result<(Vec<Partition>, Candidates), String> {
        let (frame, cells) =
            (Frame::new(goal.shape(), goal.blank()), Cells::of(start, goal.shape()));
        let mut covers =
            Vec::from_iter(self.pool.covers(&frame).iter().map(|one| frame.to_goal(one)));
        let mut groups = FxHashMap::default();
        for homes in FxHashSet::from_iter(covers.iter().flat_map(Partition::groups)) {
            let Ok(group) = Group::new(homes, goal, |pattern| self.table(pattern));
            let (_, distance) = group.distance(&cells).map_err(|wrong| wrong.to_string())?;
            groups.insert(homes, (group, distance));
        }
        let estimate =
            |cover: &Partition| cover.groups().map(|homes| groups[&homes].1).sum::<u32>();
        covers.sort_by_cached_key(|cover| Reverse(estimate(cover)));
        let mut candidates = Candidates::new(goal.shape());
        covers.retain(|cover| candidates.add(cover, |homes| groups[&homes].0.clone()));
        Ok((covers, candidates))
    }

    fn table(&self, pattern: Pattern) -> Result<Arc<Table>, Infallible> {
        Ok(self.tables[&pattern].clone())
    }
}

/// Which views let each node of a sample pass.
struct Passes {
    weights: Vec<f32>,
    /// For each view, a bit for each node.
    by_view: Vec<Vec<u64>>,
}

impl Passes {
    fn new(views: usize) -> Passes {
        Passes { weights: Vec::new(), by_view: vec![Vec::new(); views] }
    }

    fn add(&mut self, weight: f64, passed: impl Iterator<Item = bool>) {
        let (word, bit) = (self.weights.len() / 64, self.weights.len() % 64);
        self.weights.push(weight as f32);
        for (nodes, has_passed) in self.by_view.iter_mut().zip(passed) {
            if bit == 0 {
                nodes.push(0);
            }
            nodes[word] |= u64::from(has_passed) << bit;
        }
    }

    /// Greedily takes the view that leaves the least weight. The first few had little to go by, so
    /// each is then chosen again beside the others.
    fn best_views(&self, count: usize) -> Vec<usize> {
        let (count, mut views) = (count.min(self.by_view.len()), Vec::new());
        for _ in 0..2 * count {
            if views.len() == count {
                views.remove(0);
            }
            let passes_all =
                |word| views.iter().fold(!0, |all, &v: &usize| all & self.by_view[v][word]);
            let nodes = Vec::from_iter((0..self.weights.len().div_ceil(64)).map(passes_all));
            let others = (0..self.by_view.len()).filter(|view| !views.contains(view));
            let weighed = others.map(|view| (self.weight(&nodes, &self.by_view[view]), view));
            let (_, view) = weighed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("one is left");
            views.push(view);
        }
        // A child that the first view cuts off is looked up in no other.
        let alone = |view: usize| self.weight(&self.by_view[view], &self.by_view[view]);
        views.sort_by(|&a, &b| alone(a).total_cmp(&alone(b)));
        views
    }

    /// That of the nodes which are in both sets.
    fn weight(&self, nodes: &[u64], others: &[u64]) -> f32 {
        let mut sum = 0.0;
        for ((nodes, others), weights) in nodes.iter().zip(others).zip(self.weights.chunks(64)) {
            let mut both = nodes & others;
            while both != 0 {
                sum += weights[both.trailing_zeros() as usize];
                both &= both - 1;
            }
        }
        sum
    }
}
