//! The ways to write moves.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::UnknownName;
use super::error::by_name;
use crate::puzzle::{Board, Metric, Move, Name};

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
    /// Words tell what the finger does: `slide 7 down`.
    Words,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Notation] =
        &[Notation::Blank, Notation::Tile, Notation::Numbers, Notation::Words];

    /// `blank`, `tile`, `numbers` or `words`.
    pub fn name(self) -> &'static str {
        match self {
            Notation::Blank => "blank",
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
            Notation::Words => "words",
        }
    }

    /// Writes moves that start from `board`, as `RRDDD`, as `R2D3` if `compact`, or as `5 8 6`.
    ///
    /// Numbers and words have no runs. Among them, a move that would leave the board is written `?`.
    ///
    /// ```
    /// use fbound::{puzzle::Move::*, text::Notation};
    ///
    /// let board = "1 2 3/0 4 5/7 8 6".parse()?;
    /// assert_eq!(Notation::Blank.write(&board, &[Right, Right, Down], true), "R2D");
    /// assert_eq!(Notation::Tile.write(&board, &[Right, Right, Down], false), "LLU");
    /// assert_eq!(Notation::Numbers.write(&board, &[Right, Right, Down], false), "4 5 6");
    /// assert_eq!(Notation::Words.write(&board, &[Right, Down], false), "slide 4 left, slide 8 up");
    /// # Ok::<(), fbound::text::ReadError>(())
    /// ```
    pub fn write(self, board: &Board, moves: &[Move], compact: bool) -> String {
        let mut text = String::with_capacity(moves.len());
        self.for_each_step(board, moves, compact, |step| {
            if self.names_tiles() && !text.is_empty() {
                text += self.separator();
            }
            step.append_to(&mut text);
        });
        text
    }

    /// The same as [`write`](Notation::write), with each letter, run or number as its own item.
    pub(crate) fn steps(self, board: &Board, moves: &[Move], compact: bool) -> Vec<String> {
        let mut steps = Vec::new();
        self.for_each_step(board, moves, compact, |step| {
            let mut text = String::new();
            step.append_to(&mut text);
            steps.push(text);
        });
        steps
    }

    /// One item for each move under `metric`. A multi-tile move is a run or, among numbers and words, the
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
        if !self.names_tiles() {
            return items;
        }
        let mut items = items.into_iter();
        metric.split(steps).filter_map(|run| items.nth(run.len() - 1)).collect()
    }

    /// Whether each move names the tile that slides.
    pub(crate) fn names_tiles(self) -> bool {
        matches!(self, Notation::Numbers | Notation::Words)
    }

    /// What stands between the items of a list of moves.
    pub(crate) fn separator(self) -> &'static str {
        if self == Notation::Words { ", " } else { " " }
    }

    /// Whether a direction is where the tile goes.
    pub(crate) fn follows_the_tile(self) -> bool {
        matches!(self, Notation::Tile | Notation::Words)
    }

    /// Turns the blank's move into this notation's direction, or back.
    pub(super) fn orient(self, way: Move) -> Move {
        if self.follows_the_tile() { way.opposite() } else { way }
    }

    fn for_each_step(
        self,
        board: &Board,
        moves: &[Move],
        compact: bool,
        mut take: impl FnMut(Step),
    ) {
        if self.names_tiles() {
            let mut board = board.clone();
            for &way in moves {
                take(match board.slide(way).map(|tile| board.name(tile)) {
                    None => Step::Run('?', 1),
                    Some(tile) if self == Notation::Words => Step::Slide(tile, way.opposite()),
                    Some(tile) => Step::Tile(tile),
                });
            }
        } else {
            for run in moves.chunk_by(|a, b| compact && a == b) {
                take(Step::Run(self.orient(run[0]).letter(), run.len()));
            }
        }
    }
}

enum Step {
    Run(char, usize),
    Tile(Name),
    Slide(Name, Move),
}

impl Step {
    #[inline]
    fn append_to(self, text: &mut String) {
        let written = match self {
            Step::Run(letter, 1) => text.write_char(letter),
            Step::Run(letter, count) => write!(text, "{letter}{count}"),
            Step::Tile(tile) => write!(text, "{tile}"),
            Step::Slide(tile, way) => write!(text, "slide {tile} {}", way.word()),
        };
        written.expect("a string takes any text");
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
