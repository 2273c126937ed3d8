//! Plays written moves on a board.

use super::{MovesError, Notation, shorten};
use crate::puzzle::{Board, Cell, Layout, Metric, Move, Name, Shape};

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
    /// moves could not be read for this board.
    pub error: Option<MovesError>,
    pub(crate) is_of_boards: bool,
}

impl Replay {
    pub(super) fn new(start: &Board, metric: Metric) -> Replay {
        Replay { moves: Vec::new(), metric, board: start.clone(), error: None, is_of_boards: false }
    }

    /// Ends with this result: `Err` says why the next move is illegal, unless it was unreadable.
    pub(super) fn end(self, result: Result<(), String>) -> Replay {
        let index = self.length();
        let error =
            |cause| MovesError { index: Some(index), cause: format!("move {} {cause}", index + 1) };
        Replay { error: self.error.or(result.err().map(error)), ..self }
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
            let reason = match (notation.follows_the_tile(), room) {
                (true, 0) => "no tile can slide that way",
                (true, _) => "fewer tiles can slide that way",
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

    /// Slides the tile that has this name, and those before it. `way` is where it goes, if known.
    pub(super) fn push_tile(&mut self, name: &str, way: Option<Move>) -> Result<(), String> {
        let tile = match name.as_bytes() {
            &[letter @ b'A'..=b'Z'] => Some(Name::Letter(letter.into())),
            _ => name.parse().ok().filter(|&number| number > 0).map(Name::Number),
        };
        let runs = self.runs_to(|cell| Some(self.board.name(self.board.tile(cell))) == tile);
        let runs = Vec::from_iter(runs.filter(|run| way.is_none_or(|way| run.0 == way.opposite())));
        let reason = match (&runs[..], way, self.metric) {
            (&[(way, count)], ..) => return self.go(way, count, Notation::Blank),
            ([_, _, ..], ..) => {
                let cause = format!(
                    "at move {}, two tiles named {name} could slide; give its direction, or write it like \"slide 7 down\"",
                    self.length() + 1
                );
                self.error = Some(MovesError::unreadable(cause));
                return Err(String::new());
            }
            _ if self.board.named_tiles().all(|it| Some(it) != tile) => "there is no such tile",
            (_, Some(_), _) => "that tile cannot slide that way",
            (.., Metric::Single) => "that tile is not next to the blank",
            (.., Metric::Multi) => "that tile is not in the blank's row or column",
        };
        let name = tile.map_or_else(|| shorten(name), |tile| tile.to_string());
        let written = way.map_or(name.clone(), |way| format!("slide {name} {}", way.word()));
        Err(format!("({written}) is illegal: {reason}"))
    }

    /// The moves that would take the blank to one of these cells: each as a direction and a count.
    fn runs_to(&self, is_end: impl Fn(Cell) -> bool) -> impl Iterator<Item = (Move, usize)> {
        let reach = if self.metric == Metric::Multi { Shape::MAX_SIDE } else { 1 };
        let ends = Move::ALL.into_iter().flat_map(move |way| {
            (1..=reach).zip(self.cells_towards(way)).map(move |(count, cell)| (way, count, cell))
        });
        ends.filter_map(move |(way, count, cell)| is_end(cell).then_some((way, count)))
    }

    /// Makes the one move that leads to `next`, if there is one, and none if it is there already.
    pub(super) fn go_to(&mut self, next: &Board) -> bool {
        let mut trial = Replay::new(&self.board, self.metric);
        if let Some((way, count)) = self.runs_to(|cell| cell == next.blank()).next() {
            _ = trial.go(way, count, Notation::Blank);
        }
        let has_arrived = trial.board.looks_like(next);
        if has_arrived {
            self.moves.extend(trial.moves);
            self.board = trial.board;
        }
        has_arrived
    }
}
