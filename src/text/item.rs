//! What every format delivers: boards and goals, in the order of the text.

use std::collections::VecDeque;
use std::sync::Arc;

use super::tile_set::TileSet;
use crate::puzzle::{Board, Goal, Shape};

pub(super) type Items = VecDeque<Item>;

pub(super) enum Item {
    Start(Start),
    Goal(StatedGoal),
}

/// What the text says of a board besides its tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its name: a field of its record or, in free text, its label or title.
    pub name: Option<String>,
    /// Likewise its id, which in free text is a number before it.
    pub id: Option<String>,
    pub(crate) id_is_number: bool,
    /// Its own goal, under [`Reader::goal_from_input`](super::Reader::goal_from_input).
    pub goal: Option<Board>,
}

/// A board that is not labelled as a goal.
pub(super) struct Start {
    pub board: Board,
    pub line: u64,
    /// Whether the blank is written as such, and not as the highest number.
    pub has_blank: bool,
    /// Whether a label, a number or a record shows that it is a puzzle of its own.
    pub is_labelled: bool,
    /// Whether a label says that it is a start, so that it is no other board's goal.
    pub is_start: bool,
    /// Whether the label of a goal follows, which must be looked at before this is answered.
    pub awaits_goal: bool,
    /// Whether that goal is a field of its record, and so is meant for no other board.
    pub has_own_goal: bool,
    pub record: Record,
}

impl Start {
    pub fn new(board: Board, line: u64) -> Start {
        Start {
            board,
            line,
            has_blank: true,
            is_labelled: true,
            is_start: false,
            awaits_goal: false,
            has_own_goal: false,
            record: Record::default(),
        }
    }
}

pub(super) struct StatedGoal {
    pub goal: Goal,
    /// That of the board beside it.
    pub shape: Shape,
    pub line: u64,
    /// It is only a name, or stands in a comment.
    pub is_remark: bool,
}

/// What the user has said about the boards.
#[derive(Clone, Default)]
pub(super) struct Settings {
    pub size: Option<Shape>,
    pub goal: Option<Goal>,
    pub tile_set: Option<Arc<TileSet>>,
    pub column: Option<String>,
    pub goal_from_input: bool,
}

impl Settings {
    /// The shape that every board must have.
    pub fn size(&self) -> Option<Shape> {
        self.size.or(self.own_tiles().map(|tiles| tiles.shape()))
    }

    /// The goal's tiles, unless they are ordinary ones.
    pub fn own_tiles(&self) -> Option<&Arc<TileSet>> {
        self.tile_set.as_ref().filter(|tiles| !tiles.is_ordinary())
    }

    pub fn is_in_force(&self, goal: &Goal, shape: Shape) -> bool {
        self.goal.as_ref().is_some_and(|used| used.board(shape) == goal.board(shape))
    }
}
