//! Prints answers in the chosen format.

use crate::puzzle::{Board, Goal, Move};
use crate::render::answer::{self, Prose};
use crate::render::figures;
use crate::solver::{Answer, Status};

use super::Args;
use crate::cli::console;
use crate::cli::input::Place;
use crate::cli::record::Records;
use crate::front::solve::{Ending, Hints};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// The length; -1 if unsolvable, ? if a limit stopped it
    Count,
    /// The moves; or unsolvable, or ?
    Moves,
    /// One object a line
    Json,
    /// The same fields, under a header
    Csv,
}

/// A long batch would drown in remarks.
const MAX_REMARKS: usize = 10;

pub struct Printer<'a> {
    args: &'a Args,
    goal: Goal,
    prose: Prose,
    records: Records,
    has_named_a_goal: bool,
    remarks: usize,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args, goal: Goal) -> Printer<'a> {
        let prose = Prose::new(goal.clone(), args.spelling(), console::paint);
        let records = Records::new(
            args.format == Format::Csv,
            args.cost.cost.is_some(),
            if args.hint { ",hints" } else { "" },
        );
        Printer { args, goal, prose, records, has_named_a_goal: false, remarks: 0 }
    }

    /// `hints` are the best first moves, under `--hint`.
    pub fn answer(&mut self, board: &Board, place: &Place, answer: &Answer, hints: &[Vec<Move>]) {
        let Args { format, judge, hint, .. } = *self.args;
        let moves = || answer.moves().map(|moves| self.args.spelling().write(board, moves));
        let hints =
            Vec::from_iter(hints.iter().map(|steps| self.args.spelling().write(board, steps)));
        let separator = self.args.notation.separator();
        let line = |text: &str| console::print(&format!("{text}\n"));
        match (format, &answer.status, judge) {
            (_, Status::Stopped(_), Some(_)) => line("?"),
            (_, _, Some(judge)) => line(&judge.answer(answer.moves())),
            (Format::Text, ..) => {
                return console::say(&self.prose(place).answer(board, answer, &hints));
            }
            (Format::Count | Format::Moves, Status::Stopped(_), _) => line("?"),
            (Format::Count, Status::Solved(moves), _) => {
                console::print(&format!("{}\n", answer.metric.length(moves)))
            }
            (Format::Count, Status::Unsolvable, _) => line("-1"),
            (Format::Moves, Status::Solved(_), _) if hint => {
                let rest = answer.cost.map_or(answer.lower_bound.to_string(), figures::cost);
                line(format!("{rest} {}", hints.join(separator)).trim_end())
            }
            (Format::Moves, ..) => line(moves().as_deref().unwrap_or("unsolvable")),
            (Format::Json | Format::Csv, ..) => {
                let hints = answer.moves().map(|_| &hints[..]);
                let hints = match format {
                    _ if !hint => Hints::NotAsked {},
                    Format::Json => Hints::Json { hints },
                    _ => Hints::Csv { hints: hints.map(|hints| hints.join(separator)) },
                };
                let carried = place.carried();
                self.records.print(
                    board,
                    Ending::Answer(answer, moves().as_deref()),
                    hints,
                    &carried,
                );
            }
        }
        self.remark(board, place, answer);
    }

    /// One solution under `--all`, after `earlier` others.
    pub fn one_of_all(&mut self, board: &Board, place: &Place, answer: &Answer, earlier: u64) {
        match self.args.format {
            Format::Text => console::say(&self.prose(place).one_of_all(board, answer, earlier)),
            _ => self.answer(board, place, answer, &[]),
        }
    }

    pub fn end_of_all(&mut self, board: &Board, place: &Place, last: &Answer, count: u64) {
        if self.args.format == Format::Text && count > 0 {
            console::print(&answer::end_of_all(last, count));
        } else if last.moves().is_none() {
            self.answer(board, place, last, &[]);
        }
    }

    fn prose(&mut self, place: &Place) -> &mut Prose {
        self.prose.goal = place.goal(&self.goal);
        &mut self.prose
    }

    /// Says on standard error what a bare `-1` or `?` does not.
    fn remark(&mut self, board: &Board, place: &Place, answer: &Answer) {
        match answer.status {
            Status::Unsolvable if self.args.judge.is_none() && !self.has_named_a_goal => {
                self.has_named_a_goal = true;
                console::note(format_args!(
                    "{place}: unsolvable. {}",
                    answer::why_unsolvable(board, &place.goal(&self.goal))
                ));
            }
            Status::Stopped(reason)
                if self.remarks < MAX_REMARKS || reason == crate::search::Stop::Cancelled =>
            {
                self.remarks += 1;
                console::note(format_args!(
                    "{place}: {}",
                    answer::why_stopped(reason, board, &place.goal(&self.goal), answer)
                ));
            }
            _ => {}
        }
    }
}
