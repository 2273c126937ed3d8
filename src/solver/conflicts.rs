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
    /// Any algorithm but the beam, where it was named.
    Algorithm,
    /// The search that will run, named or not.
    AStar,
    IdaStar,
    Bfs,
    Beam,
    Greedy,
    Dfs,
    Iddfs,
    Bidirectional,
    // Jobs.
    Hint,
    Review,
    All,
    Canonical,
    Trace,
    Tree,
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
    choices: &'static [Choice],
    /// What would make the answer wrong, or impossible.
    refuses: &'static [Choice],
    /// What would play no part. The library lets that pass, since programs share one set of options
    /// among jobs. The command refuses it, since whoever typed it expects an effect.
    ignores: &'static [Choice],
    reason: &'static str,
}

#[rustfmt::skip]
const TABLE: &[Row] = {
    use Choice::*;
    &[
        Row { choices: &[Forecast], ignores: &[OpenList],
              refuses: &[Approximate, MultiTile, Weight, AStar, Bfs, Greedy, Dfs, Iddfs, Bidirectional],
              reason: "it samples the optimal search by IDA*, in single moves" },
        Row { choices: &[Forecast, MultiTile, Approximate, WorkUnits, Census], refuses: &[LooseGoal, TileCosts], ignores: &[],
              reason: "it needs one solved board, and moves that all cost the same" },
        Row { choices: &[Bfs, Iddfs, Bidirectional], refuses: &[TileCosts], ignores: &[],
              reason: "it finds the fewest moves; A* with the heuristic zero finds the cheapest" },
        Row { choices: &[Bidirectional], refuses: &[LooseGoal], ignores: &[],
              reason: "it searches back from one solved board" },
        Row { choices: &[MultiTile], refuses: &[Bidirectional], ignores: &[],
              reason: "its search lets the two axes take turns, and so cannot be run backwards" },
        Row { choices: &[MultiTile], refuses: &[Heuristic, Weight, Approximate, Textbook, Greedy, Dfs], ignores: &[],
              reason: "it chooses its own heuristic, and is always optimal" },
        Row { choices: &[Approximate], refuses: &[Heuristic, Algorithm, Weight, Textbook], ignores: &[OpenList],
              reason: "it chooses its own algorithm and heuristic" },
        Row { choices: &[Bfs, Dfs, Iddfs, Bidirectional], refuses: &[Weight], ignores: &[InformedHeuristic],
              reason: "it uses no heuristic" },
        Row { choices: &[Greedy], refuses: &[Weight], ignores: &[],
              reason: "it goes by the heuristic alone" },
        Row { choices: &[Textbook], refuses: &[], ignores: &[AStar, Bfs, Greedy, Dfs, Iddfs, Bidirectional],
              reason: "it is a kind of IDA*" },
        Row { choices: &[OpenList], refuses: &[], ignores: &[IdaStar, Bfs, Dfs, Iddfs, Bidirectional],
              reason: "it is for A* and greedy search; add --algorithm astar" },
        Row { choices: &[Hint, Review], refuses: &[UnprovenHeuristic, Approximate, Weight, Greedy, Dfs], ignores: &[],
              reason: "it builds on a length that is proven optimal" },
        Row { choices: &[All], refuses: &[UnprovenHeuristic, Approximate, Weight, MultiTile, Greedy, Dfs], ignores: &[],
              reason: "it lists single moves, to a length that is proven optimal" },
        Row { choices: &[Canonical], refuses: &[Approximate, Weight, MultiTile, Greedy, Dfs], ignores: &[],
              reason: "it finds the first optimal solution in single moves" },
        Row { choices: &[Trace, Tree], refuses: &[Approximate, MultiTile], ignores: &[],
              reason: "it shows one search in single moves" },
        Row { choices: &[Trace], refuses: &[], ignores: &[Bfs, Bidirectional],
              reason: "it shows no breadth-first search; --tree does, and --algorithm astar --heuristic zero is much like one" },
        Row { choices: &[WorkUnits], ignores: &[Hint, All, Canonical, Trace, Tree],
              refuses: &[Approximate, MultiTile, UnprovenHeuristic, Weight, Textbook, AStar, Bfs, Beam, Greedy, Dfs, Iddfs, Bidirectional],
              reason: "it serves only the plain optimal search by IDA*" },
        Row { choices: &[WorkUnits], refuses: &[CustomHeuristic], ignores: &[],
              reason: "workers and checkpoints know a heuristic only by its name" },
        Row { choices: &[Comparison], refuses: &[Approximate, MultiTile], ignores: &[],
              reason: "it runs one search a board, in single moves" },
        Row { choices: &[Check], refuses: &[Approximate, MultiTile], ignores: &[],
              reason: "it tests a heuristic for single moves" },
        Row { choices: &[Explanation], refuses: &[Approximate, MultiTile], ignores: &[],
              reason: "it shows a heuristic for single moves" },
    ]
};

/// The first of `choices` that any of `subjects` rules out.
fn first_conflict(
    subjects: &[Choice],
    choices: &[Choice],
    counts_ignored: bool,
) -> Option<Conflict> {
    TABLE.iter().find_map(|row| {
        let &first = row.choices.iter().find(|choice| subjects.contains(choice))?;
        let mut others = row.refuses.iter().chain(if counts_ignored { row.ignores } else { &[] });
        let &second = others.find(|other| choices.contains(other))?;
        Some(Conflict { first, second, reason: row.reason })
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
            Choice::Greedy => "greedy search",
            Choice::Dfs => "depth-first search",
            Choice::Iddfs => "iterative deepening",
            Choice::Bidirectional => "bidirectional search",
            Choice::Tree => "a search tree",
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
            (Choice::Greedy, to_run == Algorithm::Greedy),
            (Choice::Dfs, to_run == Algorithm::Dfs),
            (Choice::Iddfs, to_run == Algorithm::Iddfs),
            (Choice::Bidirectional, to_run == Algorithm::Bidirectional),
        ];
        all.into_iter().filter_map(|(choice, is_made)| is_made.then_some(choice)).collect()
    }
}
