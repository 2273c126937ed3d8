//! The options that choose the search, which `solve` and `forecast` share.

use fbound::heuristics::HeuristicSpec;
use fbound::search::OpenList;
use fbound::solver::{Algorithm, Choice, Conflict, Options};

use crate::exit::Failure;
use crate::options::{all_heuristics, one_of, parse_weight};

#[derive(clap::Args)]
pub struct SearchArgs {
    /// For big boards: find a solution at once, and shorten it until a limit; with none, for 1s
    #[arg(long, help_heading = "Search")]
    pub approximate: bool,

    /// Multiply the heuristic by W: a faster search, for a solution within W times optimal
    #[arg(long, value_name = "W", value_parser = parse_weight, help_heading = "Search")]
    pub weight: Option<f64>,

    /// The search to run; without --weight, all but greedy and dfs are optimal
    #[arg(long, default_value_t, value_parser = one_of(Algorithm::CHOICES, Algorithm::name), help_heading = "Search")]
    pub algorithm: Algorithm,

    #[arg(long, default_value_t, help = all_heuristics(), help_heading = "Search")]
    pub heuristic: HeuristicSpec,

    /// How A* or greedy search keeps the nodes that it has yet to expand
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    pub open_list: OpenListArg,

    /// IDA* as in Korf 1985: one thread a board, depth first, no pruning but the last move
    #[arg(long, help_heading = "Search")]
    pub textbook: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum OpenListArg {
    #[default]
    Auto,
    Buckets,
    Heap,
}

impl From<OpenListArg> for OpenList {
    fn from(chosen: OpenListArg) -> OpenList {
        if chosen == OpenListArg::Heap { OpenList::Heap } else { OpenList::Buckets }
    }
}

impl SearchArgs {
    pub fn apply(&self, options: Options) -> Options {
        options
            .approximate(self.approximate)
            .weight(self.weight.unwrap_or(1.0))
            .algorithm(self.algorithm)
            .heuristic(self.heuristic.clone())
            .open_list(self.open_list.into())
            .textbook(self.textbook)
    }

    /// Refuses options that go neither together nor with these jobs, naming them by `as_typed`.
    pub fn check(
        &self,
        options: &Options,
        jobs: impl IntoIterator<Item = Choice>,
        as_typed: impl Fn(Choice) -> &'static str,
    ) -> Result<(), Failure> {
        // The solver's options do not show whether these two were typed.
        let weight = self.weight.map(|_| Choice::Weight);
        let open_list = (self.open_list != OpenListArg::Auto).then_some(Choice::OpenList);
        let choices = Vec::from_iter(weight.into_iter().chain(open_list).chain(jobs));
        options.conflict_with(&choices).map_or(Ok(()), |Conflict { first, second, reason }| {
            let (first, second) = (as_typed(first), as_typed(second));
            Err(Failure::bad_input(format_args!("{first} cannot be used with {second}: {reason}")))
        })
    }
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
