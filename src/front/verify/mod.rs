//! Judges someone's solution: is it legal, does it solve the board, how far is it from optimal?

mod json;

use std::time::Duration;

use super::record::Carried;
use super::{Failure, Listener};
use crate::analysis::{Excess, Verification, verify};
use crate::puzzle::{Board, Goal, GoalError, Metric, TileCosts};
use crate::render::moves::Script;
use crate::render::verification::Report;
use crate::render::{Paint, review};
use crate::solver::{Answer, Options, SolveError, Solver};
use crate::text::{MoveList, Notation, Replay};

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const DEFAULT_REVIEW_TIME: Duration = Duration::from_secs(10);
/// Tables are built several times as fast, so building adds little to the time limit.
const BUILT_BYTES_PER_SECOND: f64 = 4e6;

/// For the solver that finds the optimum. It always has a time limit.
pub fn options(mut options: Options, reviews: bool) -> Options {
    let usual = if reviews { DEFAULT_REVIEW_TIME } else { DEFAULT_TIME };
    let time = *options.limits.time.get_or_insert(usual);
    options.build_limit((time.as_secs_f64() * BUILT_BYTES_PER_SECOND) as u64)
}

/// Refuses moves that the board shows to be unreadable, or not in the notation that was named.
/// `source` says where they came from.
pub fn check_moves(
    moves: &MoveList,
    replay: &Replay,
    notation: Notation,
    source: &str,
    listener: &dyn Listener,
) -> Result<(), Failure> {
    if let Some(unreadable) = replay.error.as_ref().filter(|error| error.index().is_none()) {
        return Err(Failure::bad_input(unreadable).at(source));
    }
    let has_moves = replay.length() > 0 || replay.error.is_some();
    let has_directions = !moves.notation(notation).names_tiles() && !replay.is_of_boards;
    if notation == Notation::Numbers && has_directions && has_moves {
        return Err(Failure::bad_input(
            "--notation numbers takes tile numbers, and these moves are directions; \
                 use --notation blank or --notation tile",
        ));
    } else if replay.is_of_boards {
        listener.note(
                "note: the solution is read as a list of boards, and any directions beside them are ignored",
            );
    }
    Ok(())
}

/// Moves that were replayed on a board.
pub struct Attempt<'a> {
    board: &'a Board,
    goal: &'a Goal,
    /// The one in which the moves were read, and the one in which they are shown.
    notation: Notation,
    shown: Notation,
    found: Verification,
}

/// What to tell besides the verdict and the length, and how.
#[derive(Clone, Copy)]
pub struct Wishes {
    pub cost: bool,
    pub review: bool,
    pub paint: Paint,
}

/// The moves against the optimum.
struct Measure {
    /// What they cost, under `--cost`.
    cost: Option<f64>,
    /// If they solve the board, and the solver serves it.
    answer: Option<Answer>,
    /// Likewise, where every move costs 1.
    excess: Option<Excess>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        board: &'a Board,
        goal: &'a Goal,
        moves: &MoveList,
        named: Notation,
    ) -> Result<Attempt<'a>, GoalError> {
        let notation = moves.notation(named);
        let shown = if named.names_tiles() { named } else { notation };
        Ok(Attempt { board, goal, notation, shown, found: verify(board, goal, moves, notation)? })
    }

    pub fn replay(&self) -> &Replay {
        &self.found.replay
    }

    pub fn solves(&self) -> bool {
        self.found.solves
    }

    /// The moves, as far as they are legal.
    pub fn script(&self) -> Script<'_> {
        let Replay { moves, metric, .. } = self.replay();
        Script::new(self.board, moves, self.goal, *metric, self.shown)
    }

    /// Hands `say` each finding as soon as it is known, and returns the record of them all.
    pub fn judge(
        &self,
        solver: &Solver,
        wishes: Wishes,
        carried: &Carried,
        mut say: impl FnMut(&str),
        listener: &dyn Listener,
    ) -> Result<String, Failure> {
        let (&Attempt { board, goal, notation, ref found, .. }, costs) =
            (self, &solver.options().costs);
        let cost = wishes.cost.then(|| self.cost(costs)).transpose()?;
        let report = Report { board, goal, notation, found };
        say(&report.verdict(wishes.paint));

        let solve = || if_served(solver.solve(board), "The optimum is not known", listener);
        let answer = found.solves.then(solve).transpose()?.flatten();
        let in_moves = answer.as_ref().filter(|answer| answer.cost_bound.is_none());
        let excess = in_moves.map(|answer| Excess::of(found.replay.length(), answer));
        let measure = Measure { cost, answer, excess };
        say(&measure.text(&report));

        let mut review_fields = None;
        if wishes.review {
            let (script, review) = (self.script(), solver.review(board, &found.replay.moves));
            let review = if_served(review, "There is no review", listener)?.flatten();
            if let Some(review) = &review {
                say(&review::text(review, &script, *costs != TileCosts::Unit, wishes.paint));
            }
            review_fields = Some(json::review(review.as_ref(), &script));
        }
        Ok(json::line(&report, &measure, review_fields, carried))
    }

    fn cost(&self, costs: &TileCosts) -> Result<f64, Failure> {
        let replay = self.replay();
        match costs {
            TileCosts::Unit => Ok(replay.length() as f64),
            _ if replay.metric == Metric::Multi => Err(Failure::bad_input(
                "--metric multi cannot be used with --cost: its moves all cost the same",
            )),
            _ => costs.total(self.board, &replay.moves).map_err(Failure::bad_input),
        }
    }
}

impl Measure {
    fn text(&self, report: &Report<'_>) -> String {
        let bound = self.answer.as_ref().and_then(|it| Some((it.cost_bound?, it.optimal)));
        match (self.excess, self.cost.zip(bound)) {
            (Some(excess), _) => report.measure(excess),
            (None, Some((cost, (least, is_optimum)))) => {
                report.measure_cost(cost, least, is_optimum)
            }
            (None, None) => String::new(),
        }
    }
}

/// Moves can be replayed on puzzles that the solver does not serve, so that is only worth a note.
fn if_served<T>(
    result: Result<T, SolveError>,
    consequence: &str,
    listener: &dyn Listener,
) -> Result<Option<T>, Failure> {
    match result {
        Err(SolveError::Unsupported(reason)) => {
            listener.note(&format!("{consequence}: {reason}."));
            Ok(None)
        }
        result => Ok(Some(result?)),
    }
}
