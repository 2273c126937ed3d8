//! Plays written moves on a board.

use super::{MovesError, Notation, shorten};
use crate::puzzle::{Board, Cell, Metric, Move, Shape, Tile};

/// What came of playing a [`MoveList`](super::MoveList).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The blank's single steps, up to the first illegal move.
    pub moves: Vec<Move>,
    /// How they count.
    pub metric: Metric,
    /// The board after them.
    pub board: Board,
    /// The first illegal move, if there is one. If it has no [index](MovesError::index), the
    /// moves were a list of boards that could not be read.
    pub error: Option<MovesError>,
    #[doc(hidden)]
    pub is_of_boards: bool,
}

impl Replay {
    pub(super) fn new(start: &Board, metric: Metric) -> Replay {
        Replay { moves: Vec::new(), metric, board: start.clone(), error: None, is_of_boards: false }
    }

    /// Ends with this result: `Err` says why the next move is illegal.
    pub(super) fn end(self, result: Result<(), String>) -> Replay {
        let index = self.length();
        let error =
            |cause| MovesError { index: Some(index), cause: format!("move {} {cause}", index + 1) };
        Replay { error: result.err().map(error), ..self }
    }

    /// The number of moves that were played.
    pub fn length(&self) -> usize {
        self.metric.length(&self.moves)
    }

    /// The cells that the blank would pass, all the way to the edge.
    fn cells_towards(&self, way: Move) -> impl Iterator<Item = Cell> {
        let next = move |&cell: &Cell| self.board.shape().neighbor(cell, way);
        std::iter::successors(next(&self.board.blank()), next)
    }

    /// Makes one move of `count` steps, or none of them.
    pub(super) fn go(
        &mut self,
        written: Move,
        count: usize,
        notation: Notation,
    ) -> Result<(), String> {
        let way = notation.orient(written);
        let room = self.cells_towards(way).take(count).count();
        if room < count {
            let run = if count > 1 { format!("{written}{count}") } else { written.to_string() };
            let reason = match (notation, room) {
                (Notation::Tile, 0) => "no tile can slide that way",
                (Notation::Tile, _) => "fewer tiles can slide that way",
                _ => "it takes the blank off the board",
            };
            return Err(format!("({run}) is illegal: {reason}"));
        }
        for _ in 0..count {
            self.board.slide(way);
            self.moves.push(way);
        }
        Ok(())
    }

    pub(super) fn push_tile(&mut self, number: &str) -> Result<(), String> {
        let (tiles, shape) = (self.board.tiles(), self.board.shape());
        let tile =
            number.parse().ok().map(Tile).filter(|tile| (1..shape.area()).contains(&tile.index()));
        let tile =
            tile.ok_or_else(|| format!("({}) is illegal: there is no such tile", shorten(number)))?;
        let (reach, place) = match self.metric {
            Metric::Single => (1, "next to the blank"),
            Metric::Multi => (Shape::MAX_SIDE, "in the blank's row or column"),
        };
        let run_to_tile = |way| {
            let mut cells = self.cells_towards(way).take(reach);
            Some((way, 1 + cells.position(|cell| tiles[cell.index()] == tile)?))
        };
        let run = Move::ALL.into_iter().find_map(run_to_tile);
        let (way, count) =
            run.ok_or_else(|| format!("({tile}) is illegal: that tile is not {place}"))?;
        self.go(way, count, Notation::Blank)
    }

    /// Makes the one move that leads to `next`, if there is one, and none if it is there already.
    pub(super) fn go_to(&mut self, next: &Board) -> bool {
        let mut trial = Replay::new(&self.board, self.metric);
        _ = trial.push_tile(&self.board.tiles()[next.blank().index()].to_string());
        let has_arrived = trial.board == *next;
        if has_arrived {
            self.moves.extend(trial.moves);
            self.board = trial.board;
        }
        has_arrived
    }
}
