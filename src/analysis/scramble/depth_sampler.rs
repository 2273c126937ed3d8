//! Finds boards of a given depth by random walks, where there are too many to visit them all.

use std::time::Duration;

use crate::analysis::AnalysisError;
use crate::puzzle::multi::{MultiPuzzle, Shift};
use crate::puzzle::{Board, Metric, Move, Scrambler, Shape};
use crate::search::Stop;
use crate::solver::{Answer, Options, SolveError, Solver, Status};

pub(super) struct DepthSampler {
    goal: Board,
    metric: Metric,
    solver: Solver,
    time: Option<Duration>,
    nodes: Option<u64>,
}

/// How far the search for one board has come, and what it has taken.
struct Progress {
    depth: u16,
    deepest: usize,
    time: Duration,
    nodes: u64,
}

impl DepthSampler {
    #[inline]
    pub fn new(shape: Shape, options: &Options) -> Result<DepthSampler, AnalysisError> {
        if options.metric == Metric::Multi {
            MultiPuzzle::check(shape).map_err(SolveError::Unsupported)?;
        }
        let (goal, solver) = (options.goal.board(shape)?, Solver::new(options.exact()));
        let (time, nodes) = (options.limits.time, options.limits.nodes);
        Ok(DepthSampler { goal, metric: options.metric, solver, time, nodes })
    }

    /// Walks on at random from the deepest board so far, as many moves as that falls short of
    /// `depth`. Only distances and canonical solutions steer this, so tables, threads and limits
    /// cannot change the board.
    pub fn sample(&self, depth: u16, scrambler: &mut Scrambler) -> Result<Board, AnalysisError> {
        /// Where every short walk leads back towards the goal, longer ones are tried, up to this.
        const MAX_DETOUR: usize = 32;
        let wanted = usize::from(depth);
        let (mut best, mut detour) = (self.goal.clone(), 0);
        let mut progress = Progress { depth, deepest: 0, time: Duration::ZERO, nodes: 0 };
        while progress.deepest < wanted {
            if self.time.is_some_and(|limit| progress.time >= limit) {
                return Err(progress.stopped(Stop::Time));
            } else if self.nodes.is_some_and(|limit| progress.nodes >= limit) {
                return Err(progress.stopped(Stop::Nodes));
            }
            let moves = wanted - progress.deepest + detour;
            let (board, reached) = match self.metric {
                Metric::Single => {
                    self.limit_by_solution(&scrambler.walk(&best, moves), &mut progress)?
                }
                Metric::Multi => {
                    self.limit_by_walk(multi_walk(&best, moves, scrambler), &mut progress)?
                }
            };
            detour = if reached > progress.deepest { 0 } else { (detour + 1) % MAX_DETOUR };
            if reached >= progress.deepest {
                (best, progress.deepest) = (board, reached);
            }
        }
        Ok(best)
    }

    /// The end of a walk and its depth; or, if that is too deep, the board of the wanted depth
    /// that its solution passes through.
    fn limit_by_solution(
        &self,
        end: &Board,
        progress: &mut Progress,
    ) -> Result<(Board, usize), AnalysisError> {
        let mut answer = self.solver.solve(end)?;
        if answer.length() > Some(progress.depth.into()) {
            answer = self.solver.solve_canonical(end)?;
        }
        let moves = progress.charge(answer)?;
        let surplus = moves.len().saturating_sub(progress.depth.into());
        let board = end.after(&moves[..surplus]).map_err(|_| SolveError::WrongSolution)?;
        Ok((board, moves.len() - surplus))
    }

    /// The last board of a walk that is not too deep, and its depth. A move changes that by 1 at most.
    fn limit_by_walk(
        &self,
        walk: Vec<Board>,
        progress: &mut Progress,
    ) -> Result<(Board, usize), AnalysisError> {
        let mut last = walk.len() - 1;
        loop {
            let depth = self.metric.length(&progress.charge(self.solver.solve(&walk[last])?)?);
            match depth.saturating_sub(progress.depth.into()) {
                0 => return Ok((walk[last].clone(), depth)),
                surplus => last = last.checked_sub(surplus).ok_or(SolveError::WrongSolution)?,
            }
        }
    }
}

impl Progress {
    /// Counts a search's work, and returns its moves.
    fn charge(&mut self, answer: Answer) -> Result<Vec<Move>, AnalysisError> {
        self.time += answer.statistics.elapsed;
        self.nodes += answer.statistics.generated;
        match answer.status {
            Status::Solved(moves) => Ok(moves),
            Status::Stopped(reason) => Err(self.stopped(reason)),
            Status::Unsolvable => Err(SolveError::WrongSolution.into()),
        }
    }

    fn stopped(&self, reason: Stop) -> AnalysisError {
        let (depth, deepest) = (self.depth, self.deepest as u32);
        match reason {
            Stop::Cancelled => SolveError::Cancelled.into(),
            reason => AnalysisError::DepthNotReached { depth, deepest, reason },
        }
    }
}

/// `start`, and the board after each of some random multi-tile moves, whose axes take turns.
fn multi_walk(start: &Board, moves: usize, scrambler: &mut Scrambler) -> Vec<Board> {
    let (shape, mut board, mut walk) = (start.shape(), start.clone(), vec![start.clone()]);
    let mut last = None;
    for _ in 0..moves {
        let shifts = Vec::from_iter(Shift::after(shape, board.blank(), last));
        let shift = shifts[scrambler.below(shifts.len())];
        for direction in shift.steps(shape) {
            board.slide(direction);
        }
        last = Some(shift.axis);
        walk.push(board.clone());
    }
    walk
}
