//! Options that several subcommands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::front::values::{self, parse_count, parse_duration};
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Goal, Metric, Shape, TileCosts};
use crate::search::Limits;
use crate::solver::Options;
use crate::tables::{ByteSize, Cache};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::console::Terminal;
use crate::cli::exit::Failure;
use crate::cli::{console, interrupt, progress};
use crate::front::progress::TableNews;

/// Parses one of `values` by its name, and lists the names in help and completions.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(values.iter().map(|&value| name(value)));
    names.map(move |chosen| *values.iter().find(|&&value| name(value) == chosen).expect("listed"))
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum TextOrJson {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
}

impl TextOrJson {
    pub fn print(self, text: &str) {
        match self {
            TextOrJson::Text => console::say(text),
            TextOrJson::Json => console::print(text),
        }
    }
}

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The arrangement to reach: last (1 2 3 … blank), first, snail, rows:N, fringe, or any board.
    /// There, * is any tile, and tiles may repeat, skip numbers or be letters
    #[arg(long, default_value = "last")]
    goal: String,

    /// Rows x columns, where the input does not show them
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,
}

impl PuzzleArgs {
    pub fn goal(&self) -> Result<Goal, Failure> {
        let text = &self.goal;
        // These three are never taken for a file.
        let is_name = Goal::NAMED.iter().any(|goal| goal.to_string().eq_ignore_ascii_case(text));
        let bytes = match !is_name && Path::new(text).is_file() {
            true => std::fs::read(text)
                .map_err(|error| Failure::io(format_args!("read {text}"), &error))?,
            false => text.clone().into_bytes(),
        };
        values::goal(text, &bytes, self.size)
    }

    /// The size that was given, or else that of a goal that is a board.
    pub fn required_size(&self) -> Result<Shape, Failure> {
        values::required_size(self.size, &self.goal()?)
    }
}

#[derive(clap::Args)]
pub struct CostArgs {
    /// What a slide costs: unit, heavy (tile t costs t), inverse (1/t), or a list with a number for each tile [default: unit]
    #[arg(long, value_name = "COSTS")]
    pub cost: Option<TileCosts>,
}

impl CostArgs {
    pub fn costs(&self) -> TileCosts {
        self.cost.clone().unwrap_or_default()
    }

    /// Adds the costs to options whose searches will show their progress.
    pub fn apply(&self, options: Options) -> Options {
        progress::speak_of_costs(self.costs() != TileCosts::Unit);
        options.costs(self.costs())
    }
}

#[derive(clap::Args)]
pub struct MetricArgs {
    /// What one move is: one tile's slide, or that of several in a row or column (up to 16 cells)
    #[arg(long, default_value_t, value_parser = one_of(Metric::ALL, Metric::name))]
    pub metric: Metric,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// The most search time for a board: 500ms, 10s, 2h; a bare number is seconds
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,

    /// The most nodes to generate for a board
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub node_limit: Option<u64>,
}

impl LimitArgs {
    pub fn is_given(&self) -> bool {
        self.time_limit.is_some() || self.node_limit.is_some()
    }

    pub fn limits(&self) -> Limits {
        Limits::new().time(self.time_limit).nodes(self.node_limit)
    }
}

/// The heuristics that are proven admissible, for the help of `--heuristic`.
pub fn proven_heuristics() -> String {
    let names = Vec::from_iter(HeuristicSpec::named().map(|(name, _)| name)).join(", ");
    let names = names.replace("misplaced", "misplaced (or hamming)");
    format!("{names}, pdb:1,2,3/4,5,6/7,8 (your own tile groups), max(H,H,…)")
}

pub fn all_heuristics() -> String {
    proven_heuristics() + ", or exec:COMMAND (a program that reads boards and prints numbers)"
}

#[derive(clap::Args)]
pub struct ExecArgs {
    /// How long an exec: heuristic may take over one answer [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    exec_timeout: Option<Duration>,
}

impl ExecArgs {
    /// Adds the timeout to options that will run these heuristics.
    pub fn apply(&self, options: Options, heuristics: &[HeuristicSpec]) -> Options {
        if self.exec_timeout.is_some() && heuristics.iter().all(HeuristicSpec::is_proven) {
            console::idle("--exec-timeout", "there is no exec: heuristic");
        }
        self.exec_timeout.into_iter().fold(options, Options::exec_timeout)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineArgs {
    /// The most threads at work at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,

    /// The most memory for tables and searches: 512M, 4G [default: half of the machine's]
    #[arg(long, value_name = "SIZE")]
    pub memory_limit: Option<ByteSize>,

    #[command(flatten)]
    pub cache: CacheArgs,
}

impl MachineArgs {
    /// A solver's options, with Ctrl-C and the progress line connected.
    pub fn options(&self, goal: Goal, limits: Limits) -> Options {
        let memory = self.memory_limit.map(|size| usize::try_from(size.0).unwrap_or(usize::MAX));
        let limits =
            limits.memory(memory).cancel(interrupt::cancel().clone()).progress(progress::on_search);
        let options = Options::new().goal(goal).limits(limits).cache(self.cache.cache());
        let news = TableNews::default();
        let options = options.on_table_event(move |event| news.tell(event, &Terminal));
        self.threads.into_iter().fold(options, |options, threads| options.threads(threads.into()))
    }
}

#[derive(clap::Args)]
pub struct CacheArgs {
    /// Where tables are kept [default: FBOUND_CACHE_DIR, or the platform's cache folder]
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
}

impl CacheArgs {
    pub fn cache(&self) -> Cache {
        self.cache_dir.as_ref().map_or_else(Cache::default, Cache::at)
    }
}
