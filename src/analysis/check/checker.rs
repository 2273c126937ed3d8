//! Walks over boards whose distances are known, and holds the heuristic against them.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_128;

use super::findings::{Check, Inconsistency, Judged, Sample};
use crate::analysis::AnalysisError;
use crate::analysis::dijkstra::Dijkstra;
use crate::analysis::two_bit_bfs::TwoBitBfs;
use crate::heuristics::{Grouping, HeuristicSpec, pattern};
use crate::puzzle::{Board, Move, Scrambler, Shape, Variant, Weights};
use crate::search::{Cancel, Instant, Stop};
use crate::solver::{Algorithm, Options, SolveError, Solver};

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

pub(super) struct Checker<'a> {
    shape: Shape,
    options: &'a Options,
    solver: Solver,
    weights: Weights,
    cancel: Cancel,
    time: Option<Duration>,
    deadline: Option<Instant>,
    progress: &'a mut dyn FnMut(&Check, f64),
    next_report: Instant,
    /// The share of the sample that is done.
    share: f64,
    findings: Check,
}

/// A board with its estimate and its distance, which are compared before any rounding.
struct Measured<'a> {
    board: &'a Board,
    estimate: u64,
    distance: u64,
}

impl<'a> Checker<'a> {
    #[inline]
    pub fn new(
        shape: Shape,
        options: &'a Options,
        time: Option<Duration>,
        progress: &'a mut dyn FnMut(&Check, f64),
    ) -> Result<Checker<'a>, SolveError> {
        let (heuristic, costs) = (options.heuristic.clone(), options.costs.clone());
        let cancel = options.limits.cancel.clone().unwrap_or_default();
        // A program may take all of the time to start, or over one answer.
        let deadline = time.filter(|_| heuristic.runs_a_command()).and_then(from_now);
        let limits = options.limits.clone().cancel(cancel.or_at(deadline));
        Ok(Checker {
            shape,
            options,
            // A* asks for no pruning automaton, and nothing is searched.
            solver: Solver::new(options.clone().algorithm(Algorithm::AStar).limits(limits)),
            weights: Weights::new(&costs, options.goal.target(shape)?.board())?,
            cancel,
            time,
            deadline,
            progress,
            next_report: Instant::now(),
            share: 0.0,
            findings: Check { heuristic, costs, ..Check::default() },
        })
    }

    #[inline]
    pub fn run(mut self, sample: Sample) -> Result<Check, AnalysisError> {
        match self.test(sample) {
            Ok(()) => self.findings.exhaustive = self.findings.total.is_some(),
            // Whatever was in hand failed with these, be that a table, a search or a program.
            Err(_) if self.cancel.is_triggered() => self.findings.stopped = Some(Stop::Cancelled),
            Err(_) if self.is_too_late(Instant::now()) => self.findings.stopped = Some(Stop::Time),
            Err(AnalysisError::Solve(fault)) if fault.is_heuristics_own() => {
                self.findings.failure = Some(fault)
            }
            Err(error) => return Err(error),
        }
        Ok(self.findings)
    }

    #[inline]
    fn test(&mut self, sample: Sample) -> Result<(), AnalysisError> {
        self.findings.heuristic = self.solver.prepare(self.shape)?.heuristic;
        let is_variant = self.options.is_variant();
        let tests_all =
            if is_variant { Dijkstra::is_quick } else { TwoBitBfs::is_quick }(self.shape);
        if tests_all || self.findings.heuristic.has_custom_part() {
            self.deadline = self.deadline.or(self.time.and_then(from_now));
        }
        match (tests_all, is_variant) {
            (true, false) => self.test_levels(),
            (true, true) => self.test_variant(),
            (false, _) => self.test_sample(sample),
        }
    }

    fn test_variant(&mut self) -> Result<(), AnalysisError> {
        let target = self.options.goal.target(self.shape)?;
        let mut boards = Dijkstra::new(Variant::new(target, self.weights.clone()));
        self.findings.total = Some(boards.total);
        Ok(boards.try_for_each(|(board, distance)| self.test_board(&board, distance))?)
    }

    fn test_levels(&mut self) -> Result<(), AnalysisError> {
        let mut bfs = TwoBitBfs::new(self.shape, self.options)?;
        self.findings.total = Some(bfs.total());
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
            }
            nearer = level;
            if bfs.advance()?.is_none() {
                return Ok(());
            }
        }
    }

    #[inline]
    fn test_sample(&mut self, Sample { count, seed }: Sample) -> Result<(), AnalysisError> {
        let (shape, options) = (self.shape, self.options);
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
        let mut test = |checker: &mut Checker<'_>, board: &Board, distance: u64| {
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
            self.share = done as f64 / count as f64;
            let steps = 1 + scrambler.below(longest_walk);
            let mut board = scrambler.walk(&goal, steps);
            let answer = exact_solver.solve(&board)?;
            self.check_limits()?;
            self.findings.unsolved += u64::from(answer.moves().is_none());
            let moves = answer.moves().unwrap_or_default();
            let mut distance = self.weights.total(&board, moves);
            for &direction in moves {
                test(self, &board, distance)?;
                distance -= board.slide(direction).map_or(0, |tile| self.weights.of(tile));
            }
            self.findings.scrambles += u64::from(answer.moves().is_some());
        }
        Ok(())
    }

    /// Tests a board, and every move from it.
    fn test_board(&mut self, board: &Board, distance: u64) -> Result<(), SolveError> {
        let measured = self.judge(board, distance)?;
        for neighbor in neighbors(board) {
            let estimate = self.estimate(&neighbor)?;
            self.test_move(&measured, &neighbor, estimate);
        }
        Ok(())
    }

    fn judge<'b>(&mut self, board: &'b Board, distance: u64) -> Result<Measured<'b>, SolveError> {
        let estimate = self.estimate(board)?;
        self.solver.test_updates(board)?;
        let (measured, findings) = (Measured { board, estimate, distance }, &mut self.findings);
        let figure = |cost| self.weights.figure(cost);
        findings.states += 1;
        findings.farthest = findings.farthest.max(figure(distance));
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

    fn estimate(&mut self, board: &Board) -> Result<u64, SolveError> {
        self.check_limits()?;
        self.solver.estimate(board)
    }

    /// Reports progress too. It goes by the clock, since one heuristic may take a million times as
    /// long over a board as another.
    fn check_limits(&mut self) -> Result<(), SolveError> {
        let (now, findings) = (Instant::now(), &self.findings);
        if now >= self.next_report {
            self.next_report = now + BETWEEN_REPORTS;
            let share = findings.total.map(|total| findings.states as f64 / total as f64);
            (self.progress)(findings, share.unwrap_or(self.share));
        }
        match self.is_too_late(now) || self.cancel.is_triggered() {
            true => Err(SolveError::Cancelled),
            false => Ok(()),
        }
    }

    fn is_too_late(&self, now: Instant) -> bool {
        self.deadline.is_some_and(|end| now >= end)
    }
}

fn from_now(time: Duration) -> Option<Instant> {
    Instant::now().checked_add(time)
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
