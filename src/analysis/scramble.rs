//! Makes boards whose optimal solutions have a given length.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::AnalysisError;
use super::sweep::Sweep;
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Scrambler, Shape};
use crate::search::Stop;
use crate::solver::{Algorithm, Options, SolveError, Solver, Status};

/// Makes `count` boards for each of `depths`, each exactly that many moves from the goal.
/// A seed gives the same boards on every platform and in every release. An error is the last item.
///
/// Up to 10 cells, they are uniform among the boards of their depth. Beyond, they come from random
/// walks, and the options' time and node limits bound the hunt for each. Without a limit, the hunt
/// for a depth that no board has never ends.
///
/// ```
/// use fbound::analysis::scrambles;
/// use fbound::solver::{Options, Solver};
///
/// for board in scrambles("3x3".parse()?, &Options::new(), 12..=12, 3, 1)? {
///     assert_eq!(Solver::new(Options::new()).solve(&board?)?.lower_bound, 12);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn scrambles(
    shape: Shape,
    options: &Options,
    depths: RangeInclusive<u16>,
    count: u64,
    seed: u64,
) -> Result<impl Iterator<Item = Result<Board, AnalysisError>> + use<>, AnalysisError> {
    let mut source = match Sweep::is_quick(shape) {
        true => {
            // A depth that no board has is refused before any board is made.
            descend(&mut Sweep::new(shape, options)?, shape, *depths.end())?;
            Source::Levels(Box::new(Sweep::new(shape, options)?), Vec::new())
        }
        false => Source::Walks(Box::new(Hunter::new(shape, options)?)),
    };
    let (mut scrambler, mut has_failed) = (Scrambler::new(seed), false);
    Ok(depths.flat_map(move |depth| (0..count).map(move |_| depth)).map_while(move |depth| {
        let board = (!has_failed).then(|| source.board(shape, depth, &mut scrambler))?;
        has_failed = board.is_err();
        Some(board)
    }))
}

enum Source {
    /// With the boards of the sweep's frontier.
    Levels(Box<Sweep>, Vec<Board>),
    Walks(Box<Hunter>),
}

impl Source {
    fn board(
        &mut self,
        shape: Shape,
        depth: u16,
        scrambler: &mut Scrambler,
    ) -> Result<Board, AnalysisError> {
        match self {
            Source::Levels(sweep, level) => {
                if level.is_empty() || sweep.depth() < depth.into() {
                    descend(sweep, shape, depth)?;
                    *level = sweep.boards().collect();
                }
                Ok(level[scrambler.below(level.len())].clone())
            }
            Source::Walks(hunter) => hunter.hunt(depth, scrambler),
        }
    }
}

fn descend(sweep: &mut Sweep, shape: Shape, depth: u16) -> Result<(), AnalysisError> {
    while sweep.depth() < depth.into() {
        let deepest = sweep.depth();
        sweep.advance()?.ok_or(AnalysisError::NoSuchDepth { shape, depth, deepest })?;
    }
    Ok(())
}

struct Hunter {
    goal: Board,
    solver: Solver,
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Hunter {
    fn new(shape: Shape, options: &Options) -> Result<Hunter, AnalysisError> {
        let fastest = options.clone().algorithm(Algorithm::Auto).heuristic(HeuristicSpec::Auto);
        let (goal, solver) = (options.goal.board(shape)?, Solver::new(fastest.textbook(false)));
        Ok(Hunter { goal, solver, time: options.limits.time, nodes: options.limits.nodes })
    }

    /// Walks on from the deepest board so far, by the moves that it lacks. Only distances and
    /// canonical solutions steer this, so tables, threads and limits cannot change the board.
    fn hunt(&self, depth: u16, scrambler: &mut Scrambler) -> Result<Board, AnalysisError> {
        /// Where every short walk leads back towards the goal, longer ones are tried, up to this.
        const MAX_DETOUR: usize = 32;
        let wanted = usize::from(depth);
        let (mut best, mut deepest, mut detour) = (self.goal.clone(), 0, 0);
        let (mut time, mut nodes) = (Duration::ZERO, 0);
        let reason = loop {
            if deepest == wanted {
                return Ok(best);
            } else if self.time.is_some_and(|limit| time >= limit) {
                break Stop::Time;
            } else if self.nodes.is_some_and(|limit| nodes >= limit) {
                break Stop::Nodes;
            }
            let board = scrambler.walk(&best, wanted - deepest + detour);
            let mut answer = self.solver.solve(&board)?;
            if answer.moves().is_some_and(|moves| moves.len() > wanted) {
                answer = self.solver.solve_canonical(&board)?;
            }
            time += answer.statistics.elapsed;
            nodes += answer.statistics.generated;
            let moves = match answer.status {
                Status::Solved(moves) => moves,
                Status::Stopped(reason) => break reason,
                Status::Unsolvable => return Err(SolveError::WrongSolution.into()),
            };
            detour = if moves.len() > deepest { 0 } else { (detour + 1) % MAX_DETOUR };
            if moves.len() >= deepest {
                let surplus = moves.len().saturating_sub(wanted);
                best = board.after(&moves[..surplus]).map_err(|_| SolveError::WrongSolution)?;
                deepest = moves.len() - surplus;
            }
        };
        Err(match reason {
            Stop::Cancelled => SolveError::Cancelled.into(),
            reason => AnalysisError::DepthNotReached { depth, deepest: deepest as u32, reason },
        })
    }
}
