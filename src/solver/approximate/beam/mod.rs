//! One attempt at a permutation by beam search, with the width set so as to use up a share of the
//! budget.
//!
//! On a large board, one beam *sorts* all tiles to near their homes, and others then place one
//! border after another. Once the rest is small, a beam *finishes* it.

mod border_subgoal;
mod offset_puzzle;
mod ranking;
mod slope;
mod terms;
mod weights;

use std::convert::Infallible;

use super::budget::{Budget, Share};
use super::construct::{self, Border, append};
use super::permutation::Permutation;
use crate::puzzle::{Metric, Move, Slide};
use crate::search::{Beam, Domain, Heuristic, Instant, Outcome, Statistics};
use border_subgoal::BorderSubgoal;
use offset_puzzle::{Codes, Large, OffsetPuzzle, SMALL_SIDE};
use ranking::Ranking;
use weights::{Phases, Weights};

/// What an attempt is given.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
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

pub(super) struct Attempt<'a> {
    budget: &'a Budget,
    allowance: Allowance,
    weights: &'a Phases,
    permutation: Permutation,
    moves: Vec<Move>,
    started: Instant,
    /// That of the beams that have ended.
    work: Statistics,
    is_stopped: bool,
}

/// Up to this many cells, even a narrow beam is likely to reach the goal.
const FINISHING_AREA: usize = 64;
/// Sorting ends at this mean distance of a tile, in hundredths. Any further, and most tiles would be
/// home, so that the blank would displace those on its way to the few that are not.
const SORTED_PERCENT: usize = 135;
/// Sorting goes in *legs* of this many moves, and the [`slope`] is worked out anew for each. An older
/// one still draws the blank to where tiles were far from home, after it has sorted those.
const LONGEST_LEG: usize = 350;
const LEAST_LEG: usize = 60;
/// Sorting also ends after this many legs in a row that gain next to nothing.
const MAX_FAILURES: usize = 20;
/// How many levels a beam goes on without finding a better board, besides some for the size.
const STALE_LEVELS: usize = 30;
const STALE_LEVELS_AT_BORDER: usize = 10;

/// The levels between two changes of width.
const LEVELS_PER_WIDTH: usize = 4;
const MIN_WIDTH: usize = 8;
const MAX_WIDTH: usize = 1 << 21;
const CHILDREN_PER_NODE: f64 = 2.3;

impl<'a> Attempt<'a> {
    pub fn new(permutation: &Permutation, budget: &'a Budget, allowance: Allowance) -> Attempt<'a> {
        Attempt {
            budget,
            allowance,
            weights: &weights::FITTED,
            started: Instant::now(),
            permutation: permutation.clone(),
            moves: Vec::new(),
            work: Statistics::default(),
            is_stopped: false,
        }
    }

    /// Always gives a solution: what a limit leaves undone is placed tile by tile.
    #[inline]
    pub fn solve(mut self) -> Vec<Move> {
        if !self.can_finish() {
            self.sort();
        }
        loop {
            if self.can_finish() && !self.is_stopped {
                self.finish(usize::MAX);
            }
            self.permutation = self.permutation.cropped();
            match Border::next(&self.permutation).filter(|_| !self.is_stopped) {
                Some(border) => self.place_border(border),
                None => break,
            }
            self.permutation = self.permutation.cropped();
        }
        let (rest, work) = construct::solve(&self.permutation);
        self.charge(work);
        rest.into_iter().for_each(|direction| append(&mut self.moves, direction));
        self.moves
    }

    /// A solution that is shorter than the allowance's length, if one beam finds it.
    #[inline]
    pub fn improve(mut self) -> Option<Vec<Move>> {
        self.finish(self.allowance.length - Metric::Single.stride() as usize).then_some(self.moves)
    }

    /// On a board that is not too long, each doubling of a wide beam manages about ten more cells.
    fn can_finish(&self) -> bool {
        let shape = self.permutation.shape;
        let more = 10.0 * (self.width(Statistics::default(), 0) / 400.0).log2();
        let more = if shape.rows().max(shape.cols()) <= 12 { more as usize } else { 0 };
        shape.area().saturating_sub(more) <= FINISHING_AREA
    }

    /// Brings the tiles near their homes. The slope changes as they move, so this goes in legs.
    #[inline]
    fn sort(&mut self) {
        let area = self.permutation.shape.area();
        let puzzle = OffsetPuzzle::<Large>::new(&self.permutation);
        let leg = (area / 4).clamp(LEAST_LEG, LONGEST_LEG);
        let mut weights = self.weights.sorting.varied(self.allowance.variant);
        let mut ranking = Ranking::new::<Large>(&self.permutation, &weights);
        let (mut distance, mut failures) = (self.permutation.manhattan(), 0);
        while !self.is_stopped && failures < MAX_FAILURES && 100 * distance > SORTED_PERCENT * area
        {
            self.search(&puzzle, &ranking, puzzle.state(&self.permutation), leg, leg);
            let before = std::mem::replace(&mut distance, self.permutation.manhattan());
            if distance + leg / 10 < before {
                failures = 0;
                ranking.fit_slope::<Large>(&self.permutation, &weights);
            } else {
                failures += 1;
                weights = self.weights.sorting.varied(self.allowance.variant + failures);
                ranking = Ranking::new::<Large>(&self.permutation, &weights);
            }
        }
    }

    #[inline]
    fn place_border(&mut self, border: Border) {
        let weights = self.weights.border.varied(self.allowance.variant);
        let (subgoal, start) = BorderSubgoal::new(&self.permutation, border, &weights);
        let stale_levels = STALE_LEVELS_AT_BORDER + border.len();
        if !self.search(&subgoal, &subgoal, start, stale_levels, usize::MAX) {
            construct::place(&mut self.permutation, border, &mut self.moves);
        }
    }

    #[inline]
    fn finish(&mut self, most_levels: usize) -> bool {
        let (shape, weights) =
            (self.permutation.shape, &self.weights.finishing.varied(self.allowance.variant));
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
        let puzzle = OffsetPuzzle::<C>::new(&self.permutation);
        let ranking = Ranking::new::<C>(&self.permutation, weights);
        let stale_levels =
            STALE_LEVELS + 2 * (self.permutation.shape.rows() + self.permutation.shape.cols());
        self.search(&puzzle, &ranking, puzzle.state(&self.permutation), stale_levels, most_levels)
    }

    /// Runs a beam until it finds no better board for `stale_levels` levels. Plays the moves to the
    /// goal or else to the best board, and returns whether that was the goal.
    fn search<D, H>(
        &mut self,
        domain: &D,
        ranking: &H,
        start: D::State,
        stale_levels: usize,
        most_levels: usize,
    ) -> bool
    where
        D: Domain<Action = Slide, Cost = u32>,
        H: Heuristic<D, Error = Infallible>,
    {
        let limit = self.allowance.limit.less(&self.spent(Statistics::default()));
        let mut beam = Beam::new(domain, ranking, start, 1)
            .trusting_hashes()
            .limits(self.budget.limits(limit, self.allowance.memory));
        let widest = (self.allowance.own_memory / beam.bytes_per_node()).clamp(1, MAX_WIDTH);
        let (mut least, mut least_level) = (u32::MAX, 0);
        for level in 0..most_levels {
            if level % LEVELS_PER_WIDTH == 0 {
                let width = self.width(beam.statistics(), level);
                beam.set_width((width as usize).max(MIN_WIDTH).min(widest));
            }
            if !beam.step().expect("moves cost 1, and a ranking cannot fail") {
                break;
            } else if beam.least_estimate() < least {
                (least, least_level) = (beam.least_estimate(), level);
            } else if level > least_level + stale_levels {
                break;
            }
        }
        self.charge(beam.statistics());
        self.is_stopped = matches!(beam.outcome(), Some(Outcome::Stopped { .. }));
        let (slides, is_solved) = match beam.outcome() {
            Some(Outcome::Solved(solution)) => (solution.actions.clone(), true),
            _ => (beam.best_partial_path().map_or_else(Vec::new, |path| path.actions), false),
        };
        for direction in slides.iter().map(|slide| slide.direction()) {
            self.permutation.play(&[direction]);
            append(&mut self.moves, direction);
        }
        is_solved
    }

    /// The width that spreads what is left of the aim over the levels that are likely to remain.
    fn width(&self, running: Statistics, level: usize) -> f64 {
        /// The first nodes tell little about the speed of the rest.
        const SAMPLE: u64 = 20_000;
        let spent = self.spent(running);
        let left = self.allowance.aim.less(&spent);
        let nodes = match spent.generated {
            ..SAMPLE => left.rough_nodes(),
            generated => left.holds(&spent) * generated as f64,
        };
        let levels = self.allowance.length.saturating_sub(self.moves.len() + level);
        nodes
            / CHILDREN_PER_NODE
            / (levels + self.allowance.length / 32 + 2 * LEVELS_PER_WIDTH) as f64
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
