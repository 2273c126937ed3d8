//! A solution's moves with their names.

use crate::puzzle::{Board, Cell, Goal, Metric, Move, Target, Tile};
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
        match self.metric {
            Metric::Multi if self.notation.names_tiles() => {
                self.steps(board, moves).join(self.notation.separator())
            }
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
    target: Target,
    /// Whether the last move leaves the board solved.
    pub solves: bool,
    pub metric: Metric,
    pub notation: Notation,
    /// Each move's steps, which are all in one direction, and its name.
    pub moves: Vec<&'a [Move]>,
    pub names: Vec<String>,
}

impl<'a> Script<'a> {
    /// The steps must be legal on `start`, and the goal must fit it.
    pub fn new(
        start: &'a Board,
        steps: &'a [Move],
        goal: &Goal,
        metric: Metric,
        notation: Notation,
    ) -> Script<'a> {
        let target = goal.target(start.shape()).expect("the moves were held against it");
        let solves = start.after(steps).is_ok_and(|end| target.is_met_by(&end));
        let (moves, names) = (metric.split(steps).collect(), notation.moves(start, steps, metric));
        Script { start, target, solves, metric, notation, moves, names }
    }

    /// Whether the goal has this tile, or one like it, in this cell.
    pub fn is_home(&self, tile: Tile, cell: Cell) -> bool {
        self.target.is_home(tile, cell)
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
        Notation::Words => "Each tile slides into the blank",
        _ => "Each letter is where the blank goes",
    }
}
