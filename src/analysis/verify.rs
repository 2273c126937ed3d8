//! Checks someone's solution: whether it works, what was meant if not, and how far off the best it is.

use crate::puzzle::{Board, Goal, GoalError, Target};
use crate::solver::Answer;
use crate::text::{MoveList, Notation, Replay};

/// What [`verify`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// The moves up to the first illegal one, and the board after them.
    pub replay: Replay,
    /// Whether every move is legal and the last leaves the goal.
    pub solves: bool,
    /// For moves that fail: a notation and goal under which they work, if there is one.
    pub works_with: Option<(Notation, Goal)>,
    /// How many moves first bring the board to the goal, even if more follow.
    pub solved_after: Option<usize>,
}

/// Replays `moves` on `board`, under [their metric](MoveList::metric). It does not search;
/// [`Excess`] compares with a search's answer.
///
/// ```
/// use fbound::analysis::verify;
/// use fbound::{puzzle::Goal, text::Notation};
///
/// let (board, moves) = ("1 2 3/4 0 6/7 5 8".parse()?, "Up, Left".parse()?);
/// let found = verify(&board, &Goal::Last, &moves, Notation::Blank)?;
/// assert!(!found.solves);
/// assert_eq!(found.works_with, Some((Notation::Tile, Goal::Last)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(
    board: &Board,
    goal: &Goal,
    moves: &MoveList,
    notation: Notation,
) -> Result<Verification, GoalError> {
    let ends_at =
        |replay: &Replay, goal: &Goal| replay.error.is_none() && goal.is_met_by(&replay.board);
    let replay = moves.replay(board, notation);
    let solved_after = first_arrival(board, &goal.target(board.shape())?, &replay);
    let solves = ends_at(&replay, goal);
    let mut works_with = None;
    if !solves {
        let other = if notation.follows_the_tile() { Notation::Blank } else { Notation::Tile };
        let readings = [(notation, &replay), (other, &moves.replay(board, other))];
        // No other goal has the tiles of a board that has names.
        let others = if board.names().is_none() { Goal::NAMED } else { &[] };
        works_with = std::iter::once(goal).chain(others).find_map(|goal| {
            let reading = readings.iter().find(|(_, replay)| ends_at(replay, goal))?;
            Some((reading.0, goal.clone()))
        });
    }
    Ok(Verification { replay, solves, works_with, solved_after })
}

fn first_arrival(start: &Board, goal: &Target, replay: &Replay) -> Option<usize> {
    let mut board = start.clone();
    for (done, run) in replay.metric.split(&replay.moves).enumerate() {
        if goal.is_met_by(&board) {
            return Some(done);
        }
        for &direction in run {
            board.slide(direction);
        }
    }
    goal.is_met_by(&board).then(|| replay.length())
}

/// How many moves a solution is longer than an optimal one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    /// The optimal length is known.
    Exactly(usize),
    /// The search was stopped, and its lower bound leaves this much room.
    AtMost(usize),
}

impl Excess {
    /// Measures a solution of `length` moves against a solver's answer for the same board.
    /// Under tile costs, compare [the costs](crate::puzzle::TileCosts::total) instead.
    pub fn of(length: usize, answer: &Answer) -> Excess {
        let room = length.saturating_sub(answer.lower_bound as usize);
        let room = room - room % answer.stride as usize;
        let is_shortest = answer.optimal && answer.cost.is_none();
        if is_shortest || room == 0 { Excess::Exactly(room) } else { Excess::AtMost(room) }
    }
}
