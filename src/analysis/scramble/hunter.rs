//! Finds boards of a given depth by random walks, where there are too many to visit them all.

use std::time::Duration;

use crate::analysis::AnalysisError;
use crate::puzzle::multi::{MultiPuzzle, Shift};
use crate::puzzle::{Board, Metric, Move, Scrambler, Shape};
use crate::search::Stop;
use crate::solver::{Answer, Options, SolveError, Solver, Status};

pub(super) struct Hunter {
    goal: Board,
    metric: Metric,
    solver: Solver,
    time: Option<Duration>,
    nodes: Option<u64>,
}

/// How far the hunt for one board has come.
struct Hunt {
    depth: u16,
    deepest: usize,
    time: Duration,
    nodes: u64,
}

impl Hunter {
    pub fn new(shape: Shape, options: &Options) -> Result<Hunter, AnalysisError> {
        if options.metric == Metric::Multi {
            MultiPuzzle::check(shape).map_err(SolveError::Unsupported)?;
        }
        let (goal, solver) = (options.goal.board(shape)?, Solver::new(options.exact()));
        let (time, nodes) = (options.limits.time, options.limits.nodes);
        Ok(Hunter { goal, metric: options.metric, solver, time, nodes })
    }

    /// Walks on from the deepest board so far, by the moves that it lacks. Only distances and
    /// canonical solutions steer this, so tables, threads and limits cannot change the board.
    pub fn hunt(&self, depth: u16, scrambler: &mut Scrambler) -> Result<Board, AnalysisError> {
        /// Where every short walk leads back towards the goal, longer ones are tried, up to this.
        const MAX_DETOUR: usize = 32;
        let wanted = usize::from(depth);
        let (mut best, mut detour) = (self.goal.clone(), 0);
        let mut hunt = Hunt { depth, deepest: 0, time: Duration::ZERO, nodes: 0 };
        while hunt.deepest < wanted {
            if self.time.is_some_and(|limit| hunt.time >= limit) {
                return Err(hunt.stopped(Stop::Time));
            } else if self.nodes.is_some_and(|limit| hunt.nodes >= limit) {
                return Err(hunt.stopped(Stop::Nodes));
            }
            let moves = wanted - hunt.deepest + detour;
            let (board, reached) = match self.metric {
                Metric::Single => self.near_end(&scrambler.walk(&best, moves), &mut hunt)?,
                Metric::Multi => self.on_trail(multi_walk(&best, moves, scrambler), &mut hunt)?,
            };
            detour = if reached > hunt.deepest { 0 } else { (detour + 1) % MAX_DETOUR };
            if reached >= hunt.deepest {
                (best, hunt.deepest) = (board, reached);
            }
        }
        Ok(best)
    }

    /// The end of a walk and its depth; or, if that is too deep, a board on its way home.
    fn near_end(&self, end: &Board, hunt: &mut Hunt) -> Result<(Board, usize), AnalysisError> {
        let mut answer = self.solver.solve(end)?;
        if answer.length() > Some(hunt.depth.into()) {
            answer = self.solver.solve_canonical(end)?;
        }
        let moves = hunt.charge(answer)?;
        let surplus = moves.len().saturating_sub(hunt.depth.into());
        let board = end.after(&moves[..surplus]).map_err(|_| SolveError::WrongSolution)?;
        Ok((board, moves.len() - surplus))
    }

    /// The last board of a walk that is not too deep, and its depth. A move changes that by 1 at most.
    fn on_trail(
        &self,
        trail: Vec<Board>,
        hunt: &mut Hunt,
    ) -> Result<(Board, usize), AnalysisError> {
        let mut last = trail.len() - 1;
        loop {
            let depth = self.metric.length(&hunt.charge(self.solver.solve(&trail[last])?)?);
            match depth.saturating_sub(hunt.depth.into()) {
                0 => return Ok((trail[last].clone(), depth)),
                surplus => last = last.checked_sub(surplus).ok_or(SolveError::WrongSolution)?,
            }
        }
    }
}

impl Hunt {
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
    let (shape, mut board, mut trail) = (start.shape(), start.clone(), vec![start.clone()]);
    let mut last = None;
    for _ in 0..moves {
        let shifts = Vec::from_iter(Shift::after(shape, board.blank(), last));
        let shift = shifts[scrambler.below(shifts.len())];
        for way in shift.steps(shape) {
            board.slide(way);
        }
        last = Some(shift.axis);
        trail.push(board.clone());
    }
    trail
}
