//! What a heuristic must offer to be listed in the [catalog](super::catalog).

use std::time::Duration;

use super::dispatch::{Evaluation, Job, Puzzles};
use super::explanation::{Explanation, Part};
use super::pattern::Pattern;
use super::room::Room;
use super::{Custom, HeuristicSpec};
use crate::puzzle::{Board, Layout, Shape, Slide};
use crate::tables::{Store, Unavailable};

/// A heuristic that can be chosen by name. Only `prepare` and `dispatch` are required.
pub(crate) trait BuiltIn: Sized {
    /// What its row in the catalog tells it, or `()`.
    type Choice: ?Sized;

    /// Whether its reads miss the processor's caches, so that IDA* should search in batches.
    const READS_BIG_TABLES: bool = false;

    /// A simpler heuristic that gives the same estimates on this shape, and runs in its place.
    fn equivalent(_: Shape) -> Option<HeuristicSpec> {
        None
    }

    /// The tables that it would need, or why it does not serve this goal. This builds nothing.
    fn needs(_: &Self::Choice, _goal: &Board) -> Result<Needs, Unsuitable> {
        Ok(Needs::default())
    }

    /// Makes it ready for a goal that it serves.
    fn prepare(choice: &Self::Choice, supplies: &Supplies<'_>) -> Result<Self, Unprepared>;

    /// The size of the tables that it holds, besides pattern databases.
    fn own_bytes(&self) -> u64 {
        0
    }

    /// Runs `job` with this heuristic, on the most compact board that both can use.
    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output;

    /// Its estimate as one part of `max(…)`. By default it starts from scratch at each node.
    #[inline(never)]
    fn as_part<S: Layout>(&self, room: &mut Room<'_, S>) -> Result<u32, String> {
        let Room { puzzles, state, .. } = *room;
        state.with_board(puzzles.goal.shape(), |board| self.dispatch(puzzles, Evaluation(board)))
    }

    /// Takes its estimate of a board apart. By default it is all one part, and there is none for
    /// an unsolvable board.
    fn explain(&self, puzzles: &Puzzles, board: &Board) -> Result<Explanation, String> {
        if !board.can_reach(&puzzles.goal) {
            return Err("the board is unsolvable".into());
        }
        let estimate = self.dispatch(puzzles, Evaluation(board))?;
        Ok(Explanation::sum(vec![Part::of_board("whole board", estimate)]))
    }
}

/// Why a built-in heuristic cannot be made for a goal, or has no estimate for a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct HeuristicError(pub(super) String);

/// A heuristic that is called with a board of another shape would give nonsense.
#[track_caller]
pub(super) fn assert_shape(board: &Board, goal: Shape) {
    let shape = board.shape();
    assert!(shape == goal, "the board is {shape}, and the heuristic's goal is {goal}");
}

/// The tables that a heuristic needs.
#[derive(Default)]
pub(crate) struct Needs {
    /// Each once, and the biggest first: a build takes three times its table's size, which is best
    /// spent while few others are in memory.
    pub patterns: Vec<Pattern>,
    /// The size of a table that is made anew in every run, if that takes long enough to matter.
    pub unstored_bytes: u64,
}

impl Needs {
    #[inline]
    pub(super) fn of_patterns(patterns: impl IntoIterator<Item = Pattern>) -> Needs {
        let mut patterns = Vec::from_iter(patterns);
        patterns.sort_by_key(|&pattern| (std::cmp::Reverse(pattern.tiles()), pattern));
        patterns.dedup();
        Needs { patterns, unstored_bytes: 0 }
    }
}

/// What a heuristic is made from.
pub(crate) struct Supplies<'a> {
    pub goal: &'a Board,
    pub store: &'a Store,
    pub exec_timeout: Duration,
}

/// Why a heuristic does not serve a goal.
pub(crate) struct Unsuitable {
    /// The part of a `max(…)` that is at fault, if it is not the whole.
    pub part: Option<HeuristicSpec>,
    pub reason: String,
}

impl From<String> for Unsuitable {
    fn from(reason: String) -> Unsuitable {
        Unsuitable { part: None, reason }
    }
}

/// Why a heuristic could not be made ready.
pub(crate) enum Unprepared {
    Table(Unavailable),
    Failed(String),
    /// A user's heuristic does not serve the goal, for this reason.
    Refused(Custom, String),
}

impl From<Unavailable> for Unprepared {
    fn from(reason: Unavailable) -> Unprepared {
        Unprepared::Table(reason)
    }
}
