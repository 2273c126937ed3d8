//! The options that choose the search, which `solve` and `forecast` share.

use crate::heuristics::HeuristicSpec;
use crate::solver::{Algorithm, Choice, Options};

use crate::cli::exit::Failure;
use crate::cli::options::{all_heuristics, one_of};
use crate::front::refusal::{self, Typed};
use crate::front::values::{OpenListChoice, parse_weight};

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
    #[arg(long, default_value = "auto", value_parser = one_of(OpenListChoice::ALL, OpenListChoice::name), help_heading = "Search")]
    pub open_list: OpenListChoice,

    /// IDA* as in Korf 1985: one thread a board, depth first, no pruning but the last move
    #[arg(long, help_heading = "Search")]
    pub textbook: bool,
}

impl SearchArgs {
    pub fn apply(&self, options: Options) -> Options {
        options
            .approximate(self.approximate)
            .weight(self.weight.unwrap_or(1.0))
            .algorithm(self.algorithm)
            .heuristic(self.heuristic.clone())
            .open_list(self.open_list.0.unwrap_or_default())
            .textbook(self.textbook)
    }

    /// Refuses options that go neither together nor with these jobs, naming them by `as_typed`.
    pub fn check(
        &self,
        options: &Options,
        jobs: impl IntoIterator<Item = Choice>,
        as_typed: impl Fn(Choice) -> &'static str,
    ) -> Result<(), Failure> {
        let typed = Typed { weight: self.weight.is_some(), open_list: self.open_list.0.is_some() };
        refusal::check(options, typed, jobs, as_typed)
    }
}
