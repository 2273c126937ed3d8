//! A solution's moves with their names.

use crate::puzzle::{Board, Metric, Move, Tile};
use crate::text::Notation;

/// How moves are written.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub metric: Metric,
    pub notation: Notation,
    /// Whether a run of one direction is written with a count.
    pub compact: bool,
}

impl Spelling {
    /// A multi-tile move is written as one run.
    pub fn writes_runs(self) -> bool {
        self.compact || self.metric == Metric::Multi
    }

    /// A solution as one text.
    pub fn write(self, board: &Board, moves: &[Move]) -> String {
        match (self.metric, self.notation) {
            (Metric::Multi, Notation::Numbers) => self.steps(board, moves).join(" "),
            _ => self.notation.write(board, moves, self.writes_runs()),
        }
    }

    /// The same, with each letter, run or number as its own item.
    pub fn steps(self, board: &Board, moves: &[Move]) -> Vec<String> {
        match self.metric {
            Metric::Multi => self.notation.moves(board, moves, Metric::Multi),
            _ => self.notation.steps(board, moves, self.compact),
        }
    }
}

/// A solution, move by move.
pub struct Script<'a> {
    pub start: &'a Board,
    pub goal: Board,
    pub metric: Metric,
    pub notation: Notation,
    /// Each move's steps, which are all in one direction, and its name.
    pub moves: Vec<&'a [Move]>,
    pub names: Vec<String>,
}

impl<'a> Script<'a> {
    /// The steps must be legal on `start`.
    pub fn new(
        start: &'a Board,
        steps: &'a [Move],
        metric: Metric,
        notation: Notation,
    ) -> Script<'a> {
        let goal = start.after(steps).expect("the solver has replayed them");
        let (moves, names) = (metric.split(steps).collect(), notation.moves(start, steps, metric));
        Script { start, goal, metric, notation, moves, names }
    }
}

/// Makes `count` steps, and returns the tiles that slid.
pub fn slide(board: &mut Board, direction: Move, count: usize) -> Vec<Tile> {
    (0..count).filter_map(|_| board.slide(direction)).collect()
}

pub fn legend(notation: Notation) -> &'static str {
    match notation {
        Notation::Tile => "Each letter is where a tile slides",
        Notation::Numbers => "Each number is the tile that slides into the blank",
        _ => "Each letter is where the blank goes",
    }
}
