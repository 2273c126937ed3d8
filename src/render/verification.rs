//! The verdict on someone's solution, in sentences.

use super::Emphasis::{Bad, Good};
use super::answer::why_unsolvable;
use super::moves::legend;
use super::{Paint, figures, grid};
use crate::analysis::{Excess, Verification};
use crate::puzzle::{Board, Goal, Metric, Tile};
use crate::text::Notation;

/// A bigger board would push the verdict off the screen.
const MAX_SIDE_SHOWN: usize = 16;
const UNSETTLED: &str =
    "The search stopped there; a higher --time-limit or --node-limit may settle it.\n";

pub struct Report<'a> {
    pub board: &'a Board,
    pub goal: &'a Goal,
    pub notation: Notation,
    pub found: &'a Verification,
}

impl Report<'_> {
    pub fn verdict(&self, paint: Paint) -> String {
        let Verification { replay, solves, .. } = self.found;
        let moves = figures::moves(replay.metric, replay.length());
        if *solves {
            return format!("{} the board is solved after {moves}.\n", paint(Good, "Correct:"));
        }
        let (fault, when) = match &replay.error {
            Some(error) => (error.to_string(), "Before that move"),
            None => (format!("the board is not solved after {moves}"), "At the end"),
        };
        let mut text = format!("{} {fault}.\n", paint(Bad, "Wrong:"));
        let shape = self.board.shape();
        if shape.rows().max(shape.cols()) <= MAX_SIDE_SHOWN {
            text += &format!("{when}, the board is:\n");
            text.extend(
                grid::rows(&replay.board, &[], paint).map(|row| format!(" {}\n", row.trim_end())),
            );
        }
        text + &self.advice() + "\n"
    }

    /// The likeliest reason why the moves fail.
    fn advice(&self) -> String {
        let Verification { replay, works_with, solved_after, .. } = self.found;
        let goal = self.goal.target(self.board.shape()).expect("the moves were checked against it");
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
                format!("It was already solved after {}.", figures::moves(replay.metric, *count))
            }
            None if !goal.is_reachable_from(self.board) => why_unsolvable(self.board, self.goal),
            None if replay.error.is_some() && replay.is_of_boards => {
                "Each board of the list must be one move from the one before.".to_owned()
            }
            None if replay.error.is_some() => format!("{}.", legend(self.notation)),
            None => {
                let tiles = self.board.shape().cells().zip(replay.board.tiles());
                let placed = tiles.filter(|&(_, &it)| it != Tile::BLANK && goal.kind(it).is_some());
                match placed.filter(|&(cell, &tile)| !goal.is_home(tile, cell)).count() {
                    0 => "The blank is out of place.".to_owned(),
                    1 => "1 tile is out of place.".to_owned(),
                    count => format!("{count} tiles are out of place."),
                }
            }
        }
    }

    /// Under tile costs: what the moves cost, against the search's answer.
    pub fn measure_cost(&self, cost: f64, least: f64, is_optimum: bool) -> String {
        let more = cost - least;
        let [shown, more_shown, least] = [cost, more, least].map(figures::cost);
        match is_optimum {
            _ if more == 0.0 => format!("It costs {shown}, which is optimal.\n"),
            true => format!(
                "It costs {shown}. That is {more_shown} more than optimal, which is {least}.\n"
            ),
            false => format!(
                "It costs {shown}. That is at most {more_shown} more than optimal, which is at least {least}.\n{UNSETTLED}"
            ),
        }
    }

    pub fn measure(&self, excess: Excess) -> String {
        let length = self.found.replay.length();
        match excess {
            Excess::Exactly(0) => "That is optimal.\n".to_owned(),
            Excess::Exactly(more) => {
                let (more, least) = (figures::moves(Metric::Single, more), length - more);
                format!("That is {more} longer than optimal, which is {least}.\n")
            }
            Excess::AtMost(more) => format!(
                "That is at most {} longer than optimal, which is at least {}.\n{UNSETTLED}",
                figures::moves(Metric::Single, more),
                length - more
            ),
        }
    }
}
