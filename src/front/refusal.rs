//! Refuses options that do not go together, by the names under which users know them.

use super::Failure;
use crate::solver::{Choice, Conflict, Options};

/// Which options were typed, of those two where a solver's options do not show it.
#[derive(Clone, Copy)]
pub struct Typed {
    pub weight: bool,
    pub open_list: bool,
}

/// Refuses options that go neither together nor with these jobs, naming them by `as_typed`.
pub fn check(
    options: &Options,
    typed: Typed,
    jobs: impl IntoIterator<Item = Choice>,
    as_typed: impl Fn(Choice) -> &'static str,
) -> Result<(), Failure> {
    let typed =
        [typed.weight.then_some(Choice::Weight), typed.open_list.then_some(Choice::OpenList)];
    let choices = Vec::from_iter(typed.into_iter().flatten().chain(jobs));
    options.conflict_with(&choices).map_or(Ok(()), |Conflict { first, second, reason }| {
        let (first, second) = (as_typed(first), as_typed(second));
        Err(Failure::bad_input(format_args!("{first} cannot be used with {second}: {reason}")))
    })
}

pub fn as_typed(choice: Choice) -> &'static str {
    match choice {
        Choice::Approximate | Choice::Beam => "--approximate",
        Choice::MultiTile => "--metric multi",
        Choice::LooseGoal => "a --goal that is partial or has identical tiles",
        Choice::TileCosts => "--cost",
        Choice::Weight => "--weight",
        Choice::Textbook => "--textbook",
        Choice::OpenList => "--open-list",
        Choice::Heuristic | Choice::InformedHeuristic | Choice::CustomHeuristic => "--heuristic",
        Choice::UnprovenHeuristic => "an exec: heuristic",
        Choice::Algorithm => "--algorithm",
        Choice::AStar => "--algorithm astar",
        Choice::IdaStar => "IDA*",
        Choice::Bfs => "--algorithm bfs",
        Choice::Greedy => "--algorithm greedy",
        Choice::Dfs => "--algorithm dfs",
        Choice::Iddfs => "--algorithm iddfs",
        Choice::Bidirectional => "--algorithm bidirectional",
        Choice::Tree => "--tree",
        Choice::Hint => "--hint",
        Choice::Review => "--review",
        Choice::Census => "census",
        Choice::All => "--all",
        Choice::Canonical => "--canonical",
        Choice::Trace => "--trace",
        Choice::WorkUnits => "--checkpoint",
        Choice::Comparison => "compare",
        Choice::Check => "check",
        Choice::Explanation => "explain",
        Choice::Forecast => "forecast",
    }
}
