//! Tests a heuristic against true distances.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_128;

use super::AnalysisError;
use super::dijkstra::Dijkstra;
use super::two_bit_bfs::TwoBitBfs;
use crate::heuristics::{Grouping, HeuristicSpec, pattern};
use crate::puzzle::{Board, Move, Scrambler, Shape, TileCosts, Variant, Weights};
use crate::search::Cancel;
use crate::solver::{Algorithm, Choice, Options, SolveError, Solver};

/// The scrambles to solve where there are too many boards to test them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// How many.
    pub count: u64,
    /// The same seed gives the same sample.
    pub seed: u64,
}

impl Sample {
    /// `count` scrambles from this seed.
    pub fn new(count: u64, seed: u64) -> Sample {
        Sample { count, seed }
    }
}

/// A board with the heuristic's estimate and its true distance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Judged {
    pub board: Board,
    pub estimate: u32,
    pub distance: u32,
}

/// One move across which the estimate changes by more than the move costs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The board before the move.
    pub from: Judged,
    /// The board after it.
    pub neighbor: Board,
    /// The estimate after it.
    pub neighbor_estimate: u32,
}

/// What [`check`] found. Under tile costs, estimates and distances are
/// [the figures of costs](TileCosts::value).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Check {
    /// The heuristic that was tested.
    pub heuristic: HeuristicSpec,
    /// What the tiles cost.
    pub costs: TileCosts,
    /// Whether every solvable board was tested, so that a pass is a proof.
    pub exhaustive: bool,
    /// The boards that were tested.
    pub states: u64,
    /// The sample's scrambles that a limit kept from being solved, which were left out.
    pub unsolved: u64,
    /// The boards whose estimate is above their distance.
    pub overestimated: u64,
    /// The one of them that is nearest to the goal. If there is none, the heuristic is admissible.
    pub overestimate: Option<Judged>,
    /// The inconsistency that is nearest to the goal. If there is none, it is consistent.
    pub inconsistency: Option<Inconsistency>,
    /// The boards whose estimate is their distance.
    pub exact: u64,
    /// The sum of the estimates.
    pub total_estimate: u64,
    /// The sum of the distances.
    pub total_distance: u64,
    /// The most that an estimate falls short.
    pub widest_gap: u32,
}

/// Tests the options' heuristic for admissibility and consistency. `progress` hears the share done.
/// A weight plays no part, and approximate solving and the multi-tile metric are refused.
///
/// Up to 10 cells, it tests every board and every move. Beyond, it solves the sample's scrambles
/// optimally, within the options' limits, and tests every board on the way and every move from it.
/// If your own heuristic's `update` or `preview` differs from its `evaluate` there, that is an error.
///
/// ```
/// use fbound::analysis::{Sample, check};
/// use fbound::solver::Options;
///
/// let options = Options::new().heuristic("linear-conflict".parse()?);
/// let check = check("2x3".parse()?, &options, Sample::new(100, 1), |_| ())?;
/// assert!(check.exhaustive && check.overestimate.is_none() && check.inconsistency.is_none());
/// assert_eq!(check.states, 360);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(
    shape: Shape,
    options: &Options,
    sample: Sample,
    mut progress: impl FnMut(f64),
) -> Result<Check, AnalysisError> {
    options.allow(Choice::Check)?;
    // A* asks for no pruning automaton, and nothing is searched.
    let solver = Solver::new(options.clone().algorithm(Algorithm::AStar));
    let (heuristic, costs) = (solver.prepare(shape)?.heuristic, options.costs.clone());
    let target = options.goal.target(shape)?;
    let weights = Weights::new(&costs, target.board()).map_err(SolveError::from)?;
    let is_ordinary = !options.is_variant();
    let exhaustive =
        if is_ordinary { TwoBitBfs::is_quick(shape) } else { Dijkstra::is_quick(shape) };
    let mut checker = Checker {
        solver,
        weights: weights.clone(),
        cancel: options.limits.cancel.clone().unwrap_or_default(),
        findings: Check { heuristic, costs, exhaustive, ..Check::default() },
    };
    match (exhaustive, is_ordinary) {
        (true, true) => checker.test_all(TwoBitBfs::new(shape, options)?, &mut progress)?,
        (true, false) => {
            let boards = Dijkstra::new(Variant::new(target, weights));
            let total = boards.total as f64;
            for (board, distance) in boards {
                checker.test_board(&board, distance)?;
                checker.show_progress(total, &mut progress);
            }
        }
        (false, _) => checker.test_sample(shape, options, sample, &mut progress)?,
    }
    Ok(checker.findings)
}

struct Checker {
    solver: Solver,
    weights: Weights,
    cancel: Cancel,
    findings: Check,
}

/// A board with its estimate and its distance, which are compared before any rounding.
struct Measured<'a> {
    board: &'a Board,
    estimate: u64,
    distance: u64,
}

impl Checker {
    fn test_all(
        &mut self,
        mut bfs: TwoBitBfs,
        progress: &mut impl FnMut(f64),
    ) -> Result<(), SolveError> {
        // Every move joins two neighbouring levels.
        let mut nearer = FxHashMap::<Board, u32>::default();
        loop {
            let (mut level, distance) = (FxHashMap::default(), bfs.depth().into());
            for board in bfs.boards() {
                let estimate = self.judge(&board, distance)?.estimate;
                for neighbor in neighbors(&board) {
                    if let Some(&before) = nearer.get(&neighbor) {
                        let from = Measured {
                            board: &neighbor,
                            estimate: before.into(),
                            distance: distance - 1,
                        };
                        self.test_move(&from, &board, estimate);
                    }
                }
                level.insert(board, estimate as u32);
                self.show_progress(bfs.total() as f64, progress);
            }
            nearer = level;
            if bfs.advance()?.is_none() {
                return Ok(());
            }
        }
    }

    fn test_sample(
        &mut self,
        shape: Shape,
        options: &Options,
        Sample { count, seed }: Sample,
        progress: &mut impl FnMut(f64),
    ) -> Result<(), AnalysisError> {
        let (heuristic, longest_walk) = match shape.area() {
            ..=16 if options.is_variant() => (HeuristicSpec::Auto, 100),
            _ if options.is_variant() => (HeuristicSpec::Auto, 40),
            ..=16 => (HeuristicSpec::Pdb(Grouping::Small), 200),
            ..=pattern::MAX_CELLS => (HeuristicSpec::Pdb(Grouping::Small), 60),
            _ => (HeuristicSpec::LinearConflict, 50),
        };
        let repeatable = Options { is_uniform: true, ..options.exact() };
        let exact_solver = Solver::new(repeatable.heuristic(heuristic));
        let (goal, mut scrambler) = (options.goal.board(shape)?, Scrambler::new(seed));
        // Tested boards are kept as 128-bit hashes, since big boards would fill the memory.
        let mut tested = FxHashSet::default();
        let mut test = |checker: &mut Checker, board: &Board, distance: u64| {
            let bytes: Vec<u8> =
                board.tiles().iter().flat_map(|tile| tile.0.to_le_bytes()).collect();
            if tested.insert(xxh3_128(&bytes)) {
                checker.test_board(board, distance)
            } else {
                Ok(())
            }
        };
        test(self, &goal, 0)?;
        for done in 0..count {
            progress(done as f64 / count as f64);
            let steps = 1 + scrambler.below(longest_walk);
            let mut board = scrambler.walk(&goal, steps);
            let answer = exact_solver.solve(&board)?;
            self.stop_if_cancelled()?;
            self.findings.unsolved += u64::from(answer.moves().is_none());
            let moves = answer.moves().unwrap_or_default();
            let mut distance = self.weights.total(&board, moves);
            for &direction in moves {
                test(self, &board, distance)?;
                distance -= board.slide(direction).map_or(0, |tile| self.weights.of(tile));
            }
        }
        Ok(())
    }

    /// Tests a board, and every move from it.
    fn test_board(&mut self, board: &Board, distance: u64) -> Result<(), SolveError> {
        let measured = self.judge(board, distance)?;
        for neighbor in neighbors(board) {
            self.test_move(&measured, &neighbor, self.estimate(&neighbor)?);
        }
        Ok(())
    }

    fn judge<'a>(&mut self, board: &'a Board, distance: u64) -> Result<Measured<'a>, SolveError> {
        let estimate = self.estimate(board)?;
        self.solver.test_updates(board)?;
        let (measured, findings) = (Measured { board, estimate, distance }, &mut self.findings);
        let figure = |cost| self.weights.figure(cost);
        findings.states += 1;
        findings.exact += u64::from(estimate == distance);
        findings.total_estimate += u64::from(figure(estimate));
        findings.total_distance += u64::from(figure(distance));
        findings.widest_gap = findings.widest_gap.max(figure(distance.saturating_sub(estimate)));
        if estimate > distance {
            findings.overestimated += 1;
            if findings.overestimate.as_ref().is_none_or(|known| figure(distance) < known.distance)
            {
                findings.overestimate = Some(measured.judged(&self.weights));
            }
        }
        Ok(measured)
    }

    fn test_move(&mut self, from: &Measured<'_>, neighbor: &Board, estimate: u64) {
        let (shallowest, weights) = (&mut self.findings.inconsistency, &self.weights);
        let cost = weights.of(from.board.tiles()[neighbor.blank().index()]);
        if from.estimate.abs_diff(estimate) > cost
            && shallowest
                .as_ref()
                .is_none_or(|known| weights.figure(from.distance) < known.from.distance)
        {
            let (from, neighbor) = (from.judged(weights), neighbor.clone());
            *shallowest =
                Some(Inconsistency { from, neighbor, neighbor_estimate: weights.figure(estimate) });
        }
    }

    fn show_progress(&self, total: f64, progress: &mut impl FnMut(f64)) {
        if self.findings.states.is_multiple_of(1024) {
            progress(self.findings.states as f64 / total);
        }
    }

    fn estimate(&self, board: &Board) -> Result<u64, SolveError> {
        self.stop_if_cancelled()?;
        self.solver.estimate(board)
    }

    fn stop_if_cancelled(&self) -> Result<(), SolveError> {
        if self.cancel.is_triggered() { Err(SolveError::Cancelled) } else { Ok(()) }
    }
}

impl Measured<'_> {
    fn judged(&self, weights: &Weights) -> Judged {
        let [estimate, distance] = [self.estimate, self.distance].map(|cost| weights.figure(cost));
        Judged { board: self.board.clone(), estimate, distance }
    }
}

fn neighbors(board: &Board) -> impl Iterator<Item = Board> {
    Move::ALL.into_iter().filter_map(|direction| board.after(&[direction]).ok())
}
