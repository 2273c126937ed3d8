//! The ways to write moves.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::UnknownName;
use super::error::by_name;
use crate::puzzle::{Board, Metric, Move};

/// How a move is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// A letter tells where the blank goes.
    #[default]
    Blank,
    /// A letter tells where the tile goes.
    Tile,
    /// A number tells which tile moves.
    Numbers,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Notation] = &[Notation::Blank, Notation::Tile, Notation::Numbers];

    /// `blank`, `tile` or `numbers`.
    pub fn name(self) -> &'static str {
        match self {
            Notation::Blank => "blank",
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
        }
    }

    /// Writes moves that start from `board`, as `RRDDD`, as `R2D3` if `compact`, or as `5 8 6`.
    ///
    /// Numbers have no runs. Among them, a move that would leave the board is written `?`.
    ///
    /// ```
    /// use fbound::{puzzle::Move::*, text::Notation};
    ///
    /// let board = "1 2 3/0 4 5/7 8 6".parse()?;
    /// assert_eq!(Notation::Blank.write(&board, &[Right, Right, Down], true), "R2D");
    /// assert_eq!(Notation::Tile.write(&board, &[Right, Right, Down], false), "LLU");
    /// assert_eq!(Notation::Numbers.write(&board, &[Right, Right, Down], false), "4 5 6");
    /// # Ok::<(), fbound::text::ReadError>(())
    /// ```
    pub fn write(self, board: &Board, moves: &[Move], compact: bool) -> String {
        let mut text = String::with_capacity(moves.len());
        self.for_each_step(board, moves, compact, |step| {
            if self == Notation::Numbers && !text.is_empty() {
                text.push(' ');
            }
            step.append_to(&mut text);
        });
        text
    }

    /// The same as [`write`](Notation::write), with each letter, run or number as its own item.
    #[doc(hidden)]
    pub fn steps(self, board: &Board, moves: &[Move], compact: bool) -> Vec<String> {
        let mut steps = Vec::new();
        self.for_each_step(board, moves, compact, |step| {
            let mut text = String::new();
            step.append_to(&mut text);
            steps.push(text);
        });
        steps
    }

    /// One item for each move under `metric`. A multi-tile move is a run or, among numbers, the
    /// farthest tile that slides.
    ///
    /// ```
    /// use fbound::{puzzle::Metric, puzzle::Move::*, text::Notation};
    ///
    /// let (board, steps) = ("1 2 3/0 4 5/7 8 6".parse()?, [Right, Right, Down]);
    /// assert_eq!(Notation::Blank.moves(&board, &steps, Metric::Multi), ["R2", "D"]);
    /// assert_eq!(Notation::Numbers.moves(&board, &steps, Metric::Multi), ["5", "6"]);
    /// # Ok::<(), fbound::text::ReadError>(())
    /// ```
    pub fn moves(self, board: &Board, steps: &[Move], metric: Metric) -> Vec<String> {
        let items = self.steps(board, steps, metric == Metric::Multi);
        if self != Notation::Numbers {
            return items;
        }
        let mut items = items.into_iter();
        metric.split(steps).filter_map(|run| items.nth(run.len() - 1)).collect()
    }

    /// Turns the blank's move into this notation's direction, or back.
    pub(super) fn orient(self, way: Move) -> Move {
        if self == Notation::Tile { way.opposite() } else { way }
    }

    fn for_each_step(
        self,
        board: &Board,
        moves: &[Move],
        compact: bool,
        mut take: impl FnMut(Step),
    ) {
        if self == Notation::Numbers {
            let mut board = board.clone();
            for &way in moves {
                let tile = board.slide(way);
                take(Step {
                    letter: tile.is_none().then_some('?'),
                    number: tile.map(|tile| tile.index()),
                });
            }
        } else {
            for run in moves.chunk_by(|a, b| compact && a == b) {
                let number = (run.len() > 1).then_some(run.len());
                take(Step { letter: Some(self.orient(run[0]).letter()), number });
            }
        }
    }
}

struct Step {
    letter: Option<char>,
    number: Option<usize>,
}

impl Step {
    #[inline]
    fn append_to(self, text: &mut String) {
        if let Some(letter) = self.letter {
            text.push(letter);
        }
        if let Some(number) = self.number {
            write!(text, "{number}").expect("a string takes any text");
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Notation, UnknownName> {
        by_name("notation", Notation::ALL, Notation::name, text)
    }
}
