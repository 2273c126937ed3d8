//! One attempt at a task by beam search, with the width set so as to use up a share of the budget.
//!
//! On a large board, one beam *sorts* all tiles to near their homes, and others then place one
//! border after another. Once the rest is small, a beam *finishes* it.

use std::convert::Infallible;
use std::time::Instant;

use super::border::Border;
use super::budget::{Budget, Share};
use super::construct::{self, append};
use super::field::{Codes, Field, Large, SMALL_SIDE};
use super::lining::Lining;
use super::ranking::Ranking;
use super::task::Task;
use super::weights::{self, Weights};
use crate::puzzle::{Move, Slide};
use crate::search::{Beam, Domain, Heuristic, Outcome, Statistics};

/// What an attempt is given.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// What it should take, and what it may.
    pub aim: Share,
    pub limit: Share,
    /// The memory of one beam, and the limit for all that run at once.
    pub own_memory: usize,
    pub memory: usize,
    /// The likely length of its solution.
    pub length: usize,
    pub variant: usize,
}

pub(super) struct Descent<'a> {
    budget: &'a Budget,
    plan: Plan,
    task: Task,
    moves: Vec<Move>,
    started: Instant,
    /// That of the beams that have ended.
    work: Statistics,
    is_stopped: bool,
}

/// Any beam can hope to reach the goal of a board with up to this many cells.
const FINISHING_AREA: usize = 64;
/// Sorting ends at this mean distance of a tile, in hundredths. Tiles that are sorted any further
/// leave faults scattered among them, which the blank cannot reach without doing harm.
const SORTED_PERCENT: usize = 135;
/// In a longer leg, the slope goes stale and the blank works one spot bare.
const LONGEST_LEG: usize = 350;
const LEAST_LEG: usize = 60;
/// Sorting also ends after this many legs in a row that gain next to nothing.
const MAX_FAILURES: usize = 20;
/// How many levels a beam goes on without finding a better board, besides some for the size.
const PATIENCE: usize = 30;
const LINING_PATIENCE: usize = 10;

/// The levels between two changes of width.
const PACE: usize = 4;
const MIN_WIDTH: usize = 8;
const MAX_WIDTH: usize = 1 << 21;
const CHILDREN_PER_NODE: f64 = 2.3;

impl<'a> Descent<'a> {
    pub fn new(task: &Task, budget: &'a Budget, plan: Plan) -> Descent<'a> {
        Descent {
            budget,
            plan,
            started: Instant::now(),
            task: task.clone(),
            moves: Vec::new(),
            work: Statistics::default(),
            is_stopped: false,
        }
    }

    /// Always gives a solution: what a limit leaves undone is placed tile by tile.
    pub fn solve(mut self) -> Vec<Move> {
        if !self.can_finish() {
            self.sort();
        }
        loop {
            if self.can_finish() && !self.is_stopped {
                self.finish(usize::MAX);
            }
            self.task = self.task.cropped();
            match Border::next(&self.task).filter(|_| !self.is_stopped) {
                Some(border) => self.line(border),
                None => break,
            }
            self.task = self.task.cropped();
        }
        let (rest, work) = construct::solve(&self.task);
        self.charge(work);
        rest.into_iter().for_each(|way| append(&mut self.moves, way));
        self.moves
    }

    /// A solution that is shorter than the plan's length, if one beam finds it.
    pub fn improve(mut self) -> Option<Vec<Move>> {
        self.finish(self.plan.length - 2).then_some(self.moves)
    }

    /// On a board that is not too long, each doubling of a wide beam manages about ten more cells.
    fn can_finish(&self) -> bool {
        let shape = self.task.shape;
        let more = 10.0 * (self.width(Statistics::default(), 0) / 400.0).log2();
        let more = if shape.rows().max(shape.cols()) <= 12 { more as usize } else { 0 };
        shape.area().saturating_sub(more) <= FINISHING_AREA
    }

    /// Brings the tiles near their homes. The slope changes as they move, so this goes in legs.
    fn sort(&mut self) {
        let area = self.task.shape.area();
        let (field, leg) =
            (Field::<Large>::new(&self.task), (area / 4).clamp(LEAST_LEG, LONGEST_LEG));
        let mut weights = weights::SORTING.varied(self.plan.variant);
        let mut ranking = Ranking::new::<Large>(&self.task, &weights);
        let (mut distance, mut failures) = (self.task.manhattan(), 0);
        while !self.is_stopped && failures < MAX_FAILURES && 100 * distance > SORTED_PERCENT * area
        {
            self.search(&field, &ranking, field.state(&self.task), leg, leg);
            let before = std::mem::replace(&mut distance, self.task.manhattan());
            if distance + leg / 10 < before {
                failures = 0;
                ranking.level::<Large>(&self.task, &weights);
            } else {
                failures += 1;
                weights = weights::SORTING.varied(self.plan.variant + failures);
                ranking = Ranking::new::<Large>(&self.task, &weights);
            }
        }
    }

    fn line(&mut self, border: Border) {
        let weights = weights::LINING.varied(self.plan.variant);
        let (lining, start) = Lining::new(&self.task, border, &weights);
        if !self.search(&lining, &lining, start, LINING_PATIENCE + border.len(), usize::MAX) {
            construct::place(&mut self.task, border, &mut self.moves);
        }
    }

    fn finish(&mut self, most_levels: usize) -> bool {
        let (shape, weights) = (self.task.shape, &weights::FINISHING.varied(self.plan.variant));
        let is_small = shape.rows().max(shape.cols()) <= SMALL_SIDE;
        // One cell is spare, and the rest fills a state up to a multiple of 8 bytes.
        match shape.area() {
            ..38 if is_small => self.search_whole::<[u8; 38]>(weights, most_levels),
            ..54 if is_small => self.search_whole::<[u8; 54]>(weights, most_levels),
            _ if is_small => self.search_whole::<[u8; 70]>(weights, most_levels),
            _ => self.search_whole::<Large>(weights, most_levels),
        }
    }

    fn search_whole<C: Codes>(&mut self, weights: &Weights, most_levels: usize) -> bool {
        let (field, ranking) =
            (Field::<C>::new(&self.task), Ranking::new::<C>(&self.task, weights));
        let patience = PATIENCE + 2 * (self.task.shape.rows() + self.task.shape.cols());
        self.search(&field, &ranking, field.state(&self.task), patience, most_levels)
    }

    /// Runs a beam until it finds no better board for `patience` levels. Plays the moves to the
    /// goal or else to the best board, and returns whether that was the goal.
    fn search<D, H>(
        &mut self,
        domain: &D,
        ranking: &H,
        start: D::State,
        patience: usize,
        most_levels: usize,
    ) -> bool
    where
        D: Domain<Action = Slide, Cost = u32>,
        H: Heuristic<D, Error = Infallible>,
    {
        let limit = self.plan.limit.less(&self.spent(Statistics::default()));
        let mut beam = Beam::new(domain, ranking, start, 1)
            .limits(self.budget.limits(limit, self.plan.memory));
        let widest = (self.plan.own_memory / beam.bytes_per_node()).clamp(1, MAX_WIDTH);
        let (mut record, mut record_level) = (u32::MAX, 0);
        for level in 0..most_levels {
            if level % PACE == 0 {
                let width = self.width(beam.statistics(), level);
                beam.set_width((width as usize).max(MIN_WIDTH).min(widest));
            }
            if !beam.step().expect("moves cost 1, and a ranking cannot fail") {
                break;
            } else if beam.least_estimate() < record {
                (record, record_level) = (beam.least_estimate(), level);
            } else if level > record_level + patience {
                break;
            }
        }
        self.charge(beam.statistics());
        self.is_stopped = matches!(beam.outcome(), Some(Outcome::Stopped { .. }));
        let (slides, is_solved) = match beam.outcome() {
            Some(Outcome::Solved(solution)) => (solution.actions.clone(), true),
            _ => (beam.path_to_least_estimate(), false),
        };
        for way in slides.iter().map(|slide| slide.direction()) {
            self.task.play(&[way]);
            append(&mut self.moves, way);
        }
        is_solved
    }

    /// The width at which the levels that are likely to remain take what is left of the aim.
    fn width(&self, running: Statistics, level: usize) -> f64 {
        /// The first nodes tell little about the speed of the rest.
        const SAMPLE: u64 = 20_000;
        let spent = self.spent(running);
        let left = self.plan.aim.less(&spent);
        let nodes = match spent.generated {
            ..SAMPLE => left.rough_nodes(),
            generated => left.holds(&spent) * generated as f64,
        };
        let levels = self.plan.length.saturating_sub(self.moves.len() + level);
        nodes / CHILDREN_PER_NODE / (levels + self.plan.length / 32 + 2 * PACE) as f64
    }

    fn spent(&self, running: Statistics) -> Statistics {
        let generated = self.work.generated + running.generated;
        Statistics { generated, elapsed: self.started.elapsed(), ..self.work }
    }

    fn charge(&mut self, work: Statistics) {
        self.work.generated += work.generated;
        self.budget.charge(work);
    }
}
