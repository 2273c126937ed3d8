//! What `verify` found, in sentences or as JSON.

use fbound::analysis::{Excess, Verification};
use fbound::puzzle::{Board, Goal, Tile};
use fbound::text::{MovesError, Notation};
use serde::Serialize;

use crate::console::{BAD, GOOD, paint};
use crate::solve::prose::{self, count_in, count_moves};
use crate::solve::show;

/// A bigger board would push the verdict off the screen.
const MAX_SIDE_SHOWN: usize = 16;

pub struct Report<'a> {
    pub board: &'a Board,
    pub goal: &'a Goal,
    pub notation: Notation,
    pub found: &'a Verification,
}

#[derive(Serialize)]
struct Record {
    board: Vec<u16>,
    rows: usize,
    cols: usize,
    notation: &'static str,
    legal: bool,
    solves: bool,
    length: usize,
    illegal_move: Option<usize>,
    works_with: Option<Setting>,
    optimal: bool,
    lower_bound: Option<usize>,
    optimal_length: Option<usize>,
    excess: Option<usize>,
}

#[derive(Serialize)]
struct Setting {
    notation: &'static str,
    goal: String,
}

impl Report<'_> {
    pub fn verdict(&self) -> String {
        let Verification { replay, solves, .. } = self.found;
        let moves = count_in(replay.metric, replay.length());
        if *solves {
            return format!("{} the board is solved after {moves}.\n", paint(GOOD, "Correct:"));
        }
        let (fault, when) = match &replay.error {
            Some(error) => (error.to_string(), "Before that move"),
            None => (format!("the board is not solved after {moves}"), "At the end"),
        };
        let mut text = format!("{} {fault}.\n", paint(BAD, "Wrong:"));
        let shape = self.board.shape();
        if shape.rows().max(shape.cols()) <= MAX_SIDE_SHOWN {
            text += &format!("{when}, the board is:\n");
            text.extend(show::rows(&replay.board, &[]).map(|row| format!(" {}\n", row.trim_end())));
        }
        text + &self.advice() + "\n"
    }

    /// The likeliest reason why the moves fail.
    fn advice(&self) -> String {
        let Verification { replay, works_with, solved_after, .. } = self.found;
        let goal = self.goal.board(self.board.shape()).expect("the moves were checked against it");
        if let Some((notation, other_goal)) = works_with {
            let mover = if *notation == Notation::Tile { "the tile" } else { "the blank" };
            let reading = format!("if each direction is where {mover} goes");
            return match (*notation == self.notation, other_goal == self.goal) {
                (_, true) => format!("The moves work {reading}: use --notation {notation}."),
                (true, _) => format!("The moves reach another goal: use --goal {other_goal}."),
                _ => format!(
                    "The moves reach another goal {reading}: use --notation {notation} --goal {other_goal}."
                ),
            };
        }
        match solved_after {
            Some(0) => "The board was solved to begin with.".to_owned(),
            Some(count) => {
                format!("It was already solved after {}.", count_in(replay.metric, *count))
            }
            None if !self.board.can_reach(&goal) => prose::why_unsolvable(self.board, self.goal),
            None if replay.error.is_some() => format!("{}.", prose::legend(self.notation)),
            None => {
                let pairs = replay.board.tiles().iter().zip(goal.tiles());
                match pairs.filter(|&(tile, home)| tile != home && *tile != Tile::BLANK).count() {
                    1 => "1 tile is out of place.".to_owned(),
                    count => format!("{count} tiles are out of place."),
                }
            }
        }
    }

    pub fn measure(&self, excess: Excess) -> String {
        let length = self.found.replay.length();
        match excess {
            Excess::Exactly(0) => "That is optimal.\n".to_owned(),
            Excess::Exactly(more) => {
                let (more, least) = (count_moves(more), length - more);
                format!("That is {more} longer than optimal, which is {least}.\n")
            }
            Excess::AtMost(more) => format!(
                "That is at most {} longer than optimal, which is at least {}.\n\
                 The search stopped there; a higher --time-limit or --node-limit may settle it.\n",
                count_moves(more),
                length - more
            ),
        }
    }

    pub fn json(&self, excess: Option<Excess>) -> String {
        let Verification { replay, solves, works_with, .. } = self.found;
        let length = replay.length();
        let (exact, most) = match excess {
            Some(Excess::Exactly(more)) => (Some(more), Some(more)),
            Some(Excess::AtMost(more)) => (None, Some(more)),
            None => (None, None),
        };
        let record = Record {
            board: self.board.tiles().iter().map(|tile| tile.0).collect(),
            rows: self.board.shape().rows(),
            cols: self.board.shape().cols(),
            notation: self.notation.name(),
            legal: replay.error.is_none(),
            solves: *solves,
            length,
            illegal_move: replay.error.as_ref().and_then(MovesError::index).map(|index| index + 1),
            works_with: works_with.as_ref().map(|(notation, goal)| Setting {
                notation: notation.name(),
                goal: goal.to_string(),
            }),
            optimal: exact == Some(0),
            lower_bound: most.map(|more| length - more),
            optimal_length: exact.map(|more| length - more),
            excess: exact,
        };
        serde_json::to_string(&record).expect("plain data") + "\n"
    }
}
