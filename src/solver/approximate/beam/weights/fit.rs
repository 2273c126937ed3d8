//! Fits the weights by simultaneous perturbation (Spall 1992): each step nudges all of them at once,
//! one way and then the opposite way, and moves them towards the side with the shorter solutions.
//!
//! `cargo test --release --lib fit -- --ignored --nocapture` prints the fitted weights.

use std::time::Duration;

use rayon::prelude::*;

use super::super::{Allowance, Attempt, CHILDREN_PER_NODE};
use super::{FITTED, Phases, Weights};
use crate::puzzle::{Goal, Scrambler};
use crate::search::Limits;
use crate::solver::approximate::budget::{Budget, Share};
use crate::solver::approximate::permutation::Permutation;

/// A nudge, as a part of the weight's size.
const NUDGE: f32 = 0.2;
/// The first step goes at most this part of a nudge, and later ones ever less far.
const FIRST_STEP: f32 = 0.5;
/// Lengths that differ by this part call for most of a whole step.
const CLEAR_DIFFERENCE: f32 = 0.03;
const JUDGING_BOARDS: usize = 100;

/// The fit of one phase.
struct Fit {
    phase: fn(&mut Phases) -> &mut Weights,
    /// Boards on which that phase does much of the work.
    size: &'static str,
    width: usize,
    steps: usize,
    boards_per_step: usize,
}

impl Fit {
    fn run(&self, mut phases: Phases) -> Phases {
        let mut random = Scrambler::new(1);
        for step in 0..self.steps {
            // A weight of 0 is a term that the phase does without, and stays 0.
            let nudges = (self.phase)(&mut phases).all().map(|weight| {
                let size = if *weight == 0.0 { 0.0 } else { weight.abs().max(1.0) };
                NUDGE * size * [-1.0, 1.0][random.below(2)]
            });
            let moved = |by: f32| {
                let mut moved = phases;
                let weights = (self.phase)(&mut moved).all().into_iter();
                weights.zip(nudges).for_each(|(weight, nudge)| *weight += by * nudge);
                moved
            };
            let boards = self.boards(self.boards_per_step, &mut random);
            let [up, down] = [1.0, -1.0].map(|by| self.mean_length(&moved(by), &boards));
            let reach = FIRST_STEP * (1.0 - step as f32 / self.steps as f32);
            phases = moved(reach * ((down / up - 1.0) / CLEAR_DIFFERENCE).tanh());
        }
        phases
    }

    /// The mean length on boards that the fit does not see.
    fn judge(&self, phases: &Phases) -> f32 {
        self.mean_length(phases, &self.boards(JUDGING_BOARDS, &mut Scrambler::new(2)))
    }

    fn boards(&self, count: usize, random: &mut Scrambler) -> Vec<Permutation> {
        let goal = Goal::Last.board(self.size.parse().unwrap()).unwrap();
        (0..count).map(|_| Permutation::new(&random.uniform(&goal), &goal)).collect()
    }

    fn mean_length(&self, weights: &Phases, boards: &[Permutation]) -> f32 {
        let length = |board: &Permutation| {
            let budget = Budget::new(Limits::new().time(Duration::MAX), None);
            let (limit, length) = (budget.total(), 2 * board.manhattan());
            let nodes = CHILDREN_PER_NODE * (self.width * length) as f64;
            let (aim, memory) = (Share { nodes, ..limit }, usize::MAX);
            let allowance =
                Allowance { aim, limit, own_memory: memory, memory, length, variant: 0 };
            Attempt { weights, ..Attempt::new(board, &budget, allowance) }.solve().len()
        };
        boards.par_iter().map(length).sum::<usize>() as f32 / boards.len() as f32
    }
}

impl Weights {
    fn all(&mut self) -> [&mut f32; size_of::<Weights>() / size_of::<f32>()] {
        [
            &mut self.squared,
            &mut self.manhattan,
            &mut self.misplaced,
            &mut self.diagonal,
            &mut self.far_squared,
            &mut self.far_manhattan,
            &mut self.far_misplaced,
            &mut self.cornered,
            &mut self.far_blank,
            &mut self.outer_blank,
            &mut self.slope,
            &mut self.heat,
            &mut self.conflict,
            &mut self.parting,
            &mut self.crossing,
            &mut self.swapping,
            &mut self.one_home,
            &mut self.head_on,
            &mut self.blocked,
            &mut self.queued,
            &mut self.turning,
        ]
    }
}

#[test]
#[ignore = "takes some minutes"]
fn fit_every_phase() {
    let fit = |phase, size, width| Fit { phase, size, width, steps: 200, boards_per_step: 8 };
    for fit in [
        fit(|phases| &mut phases.finishing, "7x7", 300),
        fit(|phases| &mut phases.border, "12x12", 100),
        fit(|phases| &mut phases.sorting, "20x20", 30),
    ] {
        let mut fitted = fit.run(FITTED);
        let (before, after) = (fit.judge(&FITTED), fit.judge(&fitted));
        let weights = (fit.phase)(&mut fitted);
        println!("On {}, from {before:.1} moves to {after:.1} with {weights:#.2?}", fit.size);
        assert!(after < 1.02 * before, "the fit went astray");
    }
}

#[test]
fn a_fit_mends_spoiled_weights() {
    let phase: fn(&mut Phases) -> &mut Weights = |phases| &mut phases.finishing;
    let fit = Fit { phase, size: "5x5", width: 20, steps: 60, boards_per_step: 4 };
    let mut spoiled = FITTED;
    spoiled.finishing.squared /= 4.0;
    let [best, worst, mended] = [FITTED, spoiled, fit.run(spoiled)].map(|one| fit.judge(&one));
    assert!(best < worst && mended < best.midpoint(worst), "{best} {worst} {mended}");
}
