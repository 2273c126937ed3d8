//! Which options and jobs go together. The library and the `fbound` command both read this table.

use super::answer::SolveError;
use super::options::{Algorithm, Options};
use super::weight::Weight;
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Metric, TileCosts};

/// An option that is set, or a job that is asked of the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Choice {
    Approximate,
    MultiTile,
    /// A goal that is partial, or has identical tiles.
    LooseGoal,
    TileCosts,
    Weight,
    Textbook,
    OpenList,
    /// Any heuristic but `auto`; any but `auto` and `zero`; any that is not proven.
    Heuristic,
    InformedHeuristic,
    UnprovenHeuristic,
    /// A user's closure or type.
    CustomHeuristic,
    /// Any optimal algorithm, where it was named.
    Algorithm,
    /// The search that will run, named or not.
    AStar,
    IdaStar,
    Bfs,
    Beam,
    // Jobs.
    Hint,
    Review,
    All,
    Canonical,
    Trace,
    WorkUnits,
    Comparison,
    Check,
    Explanation,
    Forecast,
    Census,
}

/// Two choices that do not go together.
#[derive(Clone, Copy, Debug)]
pub struct Conflict {
    /// The one that rules out the other.
    pub first: Choice,
    /// The one that it rules out.
    pub second: Choice,
    /// Why.
    pub reason: &'static str,
}

struct Row {
    choice: Choice,
    /// What would make its answer wrong, or impossible.
    refuses: &'static [Choice],
    /// What would play no part. The library lets that pass, since programs share one set of options
    /// among jobs. The command refuses it, since whoever typed it expects an effect.
    ignores: &'static [Choice],
    reason: &'static str,
}

const ORDINARY: &str = "it needs one solved board, and moves that all cost the same";

#[rustfmt::skip]
const TABLE: &[Row] = {
    use Choice::*;
    &[
        Row { choice: Forecast, refuses: &[Approximate, MultiTile, Weight, AStar, Bfs], ignores: &[OpenList],
              reason: "it samples the optimal search by IDA*, in single moves" },
        Row { choice: Forecast, refuses: &[LooseGoal, TileCosts], ignores: &[], reason: ORDINARY },
        Row { choice: MultiTile, refuses: &[LooseGoal, TileCosts], ignores: &[], reason: ORDINARY },
        Row { choice: Approximate, refuses: &[LooseGoal, TileCosts], ignores: &[], reason: ORDINARY },
        Row { choice: WorkUnits, refuses: &[LooseGoal, TileCosts], ignores: &[], reason: ORDINARY },
        Row { choice: Census, refuses: &[LooseGoal, TileCosts], ignores: &[], reason: ORDINARY },
        Row { choice: Bfs, refuses: &[TileCosts], ignores: &[],
              reason: "it finds the fewest moves; A* with the heuristic zero finds the cheapest" },
        Row { choice: MultiTile, refuses: &[Heuristic, Weight, Approximate, Textbook], ignores: &[],
              reason: "it chooses its own heuristic, and is always optimal" },
        Row { choice: Approximate, refuses: &[Heuristic, Algorithm, Weight, Textbook], ignores: &[OpenList],
              reason: "it chooses its own algorithm and heuristic" },
        Row { choice: Bfs, refuses: &[Weight], ignores: &[InformedHeuristic],
              reason: "it uses no heuristic" },
        Row { choice: Textbook, refuses: &[], ignores: &[AStar, Bfs],
              reason: "it is a kind of IDA*" },
        Row { choice: OpenList, refuses: &[], ignores: &[IdaStar, Bfs],
              reason: "it is for A*; add --algorithm astar" },
        Row { choice: Hint, refuses: &[UnprovenHeuristic, Approximate, Weight], ignores: &[],
              reason: "it builds on a length that is proven optimal" },
        Row { choice: Review, refuses: &[UnprovenHeuristic, Approximate, Weight], ignores: &[],
              reason: "it builds on lengths that are proven optimal" },
        Row { choice: All, refuses: &[UnprovenHeuristic, Approximate, Weight, MultiTile], ignores: &[],
              reason: "it lists single moves, to a length that is proven optimal" },
        Row { choice: Canonical, refuses: &[Approximate, Weight, MultiTile], ignores: &[],
              reason: "it finds the first optimal solution in single moves" },
        Row { choice: Trace, refuses: &[Approximate, MultiTile], ignores: &[],
              reason: "it shows A* or IDA* in single moves" },
        Row { choice: Trace, refuses: &[], ignores: &[Bfs],
              reason: "it shows A* or IDA*; --algorithm astar --heuristic zero is much like bfs" },
        Row { choice: WorkUnits, ignores: &[Hint, All, Canonical, Trace],
              refuses: &[Approximate, MultiTile, UnprovenHeuristic, Weight, Textbook, AStar, Bfs, Beam],
              reason: "it serves only the plain optimal search by IDA*" },
        Row { choice: WorkUnits, refuses: &[CustomHeuristic], ignores: &[],
              reason: "workers and checkpoints know a heuristic only by its name" },
        Row { choice: Comparison, refuses: &[Approximate, MultiTile], ignores: &[],
              reason: "it runs A*, IDA* or BFS in single moves" },
        Row { choice: Check, refuses: &[Approximate, MultiTile], ignores: &[],
              reason: "it tests a heuristic for single moves" },
        Row { choice: Explanation, refuses: &[Approximate, MultiTile], ignores: &[],
              reason: "it shows a heuristic for single moves" },
    ]
};

/// The first of `choices` that any of `subjects` rules out.
fn first_conflict(
    subjects: &[Choice],
    choices: &[Choice],
    counts_ignored: bool,
) -> Option<Conflict> {
    TABLE.iter().filter(|row| subjects.contains(&row.choice)).find_map(|row| {
        let mut others = row.refuses.iter().chain(if counts_ignored { row.ignores } else { &[] });
        let &second = others.find(|other| choices.contains(other))?;
        Some(Conflict { first: row.choice, second, reason: row.reason })
    })
}

impl Choice {
    fn noun(self) -> &'static str {
        match self {
            Choice::Approximate => "approximate solving",
            Choice::MultiTile => "multi-tile metric",
            Choice::LooseGoal => "goal that is partial or has identical tiles",
            Choice::TileCosts => "tile costs",
            Choice::Weight => "weight",
            Choice::Textbook => "textbook search",
            Choice::OpenList => "open list",
            Choice::Heuristic | Choice::InformedHeuristic => "heuristic",
            Choice::UnprovenHeuristic => "heuristic that might overestimate",
            Choice::CustomHeuristic => "heuristic of your own",
            Choice::Algorithm => "algorithm",
            Choice::AStar => "A*",
            Choice::IdaStar => "IDA*",
            Choice::Bfs => "breadth-first search",
            Choice::Beam => "beam search",
            Choice::Hint => "a hint",
            Choice::Review => "a review",
            Choice::Census => "a census",
            Choice::All => "listing all optimal solutions",
            Choice::Canonical => "the canonical solution",
            Choice::Trace => "a trace",
            Choice::WorkUnits => "a search in work units",
            Choice::Comparison => "a comparison",
            Choice::Check => "a check",
            Choice::Explanation => "an explanation",
            Choice::Forecast => "a forecast",
        }
    }
}

impl Options {
    /// The first conflict among these options and `more`, counting what would only be ignored;
    /// for the `fbound` command.
    #[doc(hidden)]
    pub fn conflict_with(&self, more: &[Choice]) -> Option<Conflict> {
        let choices = [&self.choices(), more].concat();
        first_conflict(&choices, &choices, true)
    }

    /// Refuses options that contradict each other.
    pub(super) fn check(&self) -> Result<(), SolveError> {
        if self.algorithm == Algorithm::Beam && !self.approximate {
            let message = "beam search is only for approximate solving";
            return Err(SolveError::Unsupported(message.into()));
        }
        let choices = self.choices();
        self.refuse(first_conflict(&choices, &choices, false))
    }

    /// Refuses options that this job cannot honour.
    pub(crate) fn allow(&self, job: Choice) -> Result<(), SolveError> {
        self.refuse(first_conflict(&[job], &self.choices(), false))
    }

    fn refuse(&self, conflict: Option<Conflict>) -> Result<(), SolveError> {
        let Some(Conflict { first, second, reason }) = conflict else { return Ok(()) };
        let article = if first == Choice::MultiTile { "the " } else { "" };
        let reason = format!("{article}{} takes no {}: {reason}", first.noun(), second.noun());
        Err(match second {
            Choice::UnprovenHeuristic => {
                SolveError::Unsuitable { heuristic: self.heuristic.clone(), reason }
            }
            _ => SolveError::Unsupported(reason),
        })
    }

    fn choices(&self) -> Vec<Choice> {
        let (heuristic, to_run) = (&self.heuristic, self.algorithm_to_run());
        let all = [
            (Choice::Approximate, self.approximate),
            (Choice::MultiTile, self.metric == Metric::Multi),
            (Choice::LooseGoal, self.goal.is_loose()),
            (Choice::TileCosts, self.costs != TileCosts::Unit),
            (Choice::Weight, self.weight != Weight::ONE),
            (Choice::Textbook, self.textbook),
            (Choice::Heuristic, *heuristic != HeuristicSpec::Auto),
            (
                Choice::InformedHeuristic,
                !matches!(heuristic, HeuristicSpec::Auto | HeuristicSpec::Zero),
            ),
            (Choice::UnprovenHeuristic, !heuristic.is_proven()),
            (Choice::CustomHeuristic, heuristic.has_custom_part()),
            (Choice::Algorithm, !matches!(self.algorithm, Algorithm::Auto | Algorithm::Beam)),
            (Choice::AStar, to_run == Algorithm::AStar),
            (Choice::IdaStar, to_run == Algorithm::IdaStar),
            (Choice::Bfs, to_run == Algorithm::Bfs),
            (Choice::Beam, to_run == Algorithm::Beam),
        ];
        all.into_iter().filter_map(|(choice, is_made)| is_made.then_some(choice)).collect()
    }
}
