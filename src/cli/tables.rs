//! `fbound tables`.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Metric, TileCosts};
use crate::search::Limits;
use crate::solver::Solver;
use crate::tables::{ByteSize, Cache, Event, StoredTable};

use crate::cli::console::{self, Terminal};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::interrupt::Busy;
use crate::cli::options::{CacheArgs, CostArgs, MachineArgs, MetricArgs, PuzzleArgs};
use crate::front::progress::TableNews;

const EXAMPLES: &str = "Examples:
  fbound tables build --size 4x4
  fbound tables build --size 4x4 --metric multi
  fbound tables build --size 4x4 --cost heavy
  fbound tables list
  fbound tables verify";

/// Manage the cached tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the tables, with their sizes
    List(CacheArgs),
    /// Build the tables for a size now, so that no solve has to
    Build {
        #[command(flatten)]
        puzzle: PuzzleArgs,

        #[command(flatten)]
        cost: CostArgs,
        #[command(flatten)]
        counting: MetricArgs,
        /// Whose tables to build; auto builds all that it may use, which is 7 GB on 5x5
        #[arg(long, default_value_t)]
        heuristic: HeuristicSpec,
        #[command(flatten)]
        machine: MachineArgs,
    },
    /// Check tables against their checksums
    Verify(Selection),
    /// Delete tables; any that is needed again is rebuilt
    Remove(Selection),
}

#[derive(clap::Args)]
struct Selection {
    /// Names from `fbound tables list` [default: all]
    names: Vec<String>,
    /// Only the tables for this size
    #[arg(long, value_name = "RxC")]
    size: Option<crate::puzzle::Shape>,
    /// Every table, as with no names; and remove does not ask first
    #[arg(long, conflicts_with_all = ["names", "size"])]
    all: bool,
    #[command(flatten)]
    cache: CacheArgs,
}

pub fn run(args: Args) -> Outcome {
    match args.action {
        Action::List(cache) => list(&cache.cache()),
        Action::Build { puzzle, cost, counting, heuristic, machine } => {
            build(&puzzle, cost.costs(), counting.metric, heuristic, &machine)
        }
        Action::Verify(selection) => verify(&selection),
        Action::Remove(selection) => remove(&selection),
    }
}

fn folder(cache: &Cache) -> String {
    cache.folder().map_or("memory".into(), |folder| folder.display().to_string())
}

fn stored(cache: &Cache) -> Result<Vec<StoredTable>, Failure> {
    cache.list().map_err(|error| Failure::io(format_args!("list {}", folder(cache)), &error))
}

fn summary(tables: &[StoredTable]) -> String {
    let bytes = ByteSize(tables.iter().map(|table| table.bytes).sum());
    match tables.len() {
        0 => "no tables".to_owned(),
        1 => format!("1 table ({bytes})"),
        count => format!("{count} tables ({bytes})"),
    }
}

impl Selection {
    fn tables(&self) -> Result<Vec<StoredTable>, Failure> {
        let mut tables = stored(&self.cache.cache())?;
        if let Some(unknown) =
            self.names.iter().find(|&name| tables.iter().all(|table| table.name != *name))
        {
            return Err(Failure::bad_input(format_args!(
                "there is no table {unknown}; see `fbound tables list`"
            )));
        }
        // A shape and its transpose share their pattern tables.
        let sides = self.size.map(|size| (size.rows(), size.cols()));
        let marks =
            sides.map(|(rows, cols)| [format!("-{rows}x{cols}-"), format!("-{cols}x{rows}-")]);
        tables.retain(|table| {
            (self.names.is_empty() || self.names.contains(&table.name))
                && marks
                    .as_ref()
                    .is_none_or(|marks| marks.iter().any(|mark| table.name.contains(mark)))
        });
        Ok(tables)
    }
}

fn list(cache: &Cache) -> Outcome {
    let tables = stored(cache)?;
    for table in &tables {
        console::print(&format!("{:>8}  {}\n", ByteSize(table.bytes), table.name));
    }
    console::say(&format!("{} holds {}.\n", folder(cache), summary(&tables)));
    Ok(Exit::Done)
}

fn build(
    puzzle: &PuzzleArgs,
    costs: TileCosts,
    metric: Metric,
    heuristic: HeuristicSpec,
    machine: &MachineArgs,
) -> Outcome {
    static IS_UNSAVED: AtomicBool = AtomicBool::new(false);
    let (size, cache, _busy) = (puzzle.required_size()?, machine.cache.cache(), Busy::new());
    let news = TableNews::default();
    let options = machine
        .options(puzzle.goal()?, Limits::new())
        .metric(metric)
        .costs(costs)
        .heuristic(heuristic)
        .on_table_event(move |event| {
            IS_UNSAVED.fetch_or(
                matches!(event, Event::NotSaved { .. } | Event::Building { path: None, .. }),
                Relaxed,
            );
            news.tell(event, &Terminal);
        });
    let is_variant = options.is_variant();
    let ready = Solver::new(options).prepare_all(size)?;
    if IS_UNSAVED.load(Relaxed) {
        return Err(Failure::new(
            Exit::Io,
            "the tables could not be stored; choose another folder with --cache-dir",
        ));
    }
    let (heuristic, bytes) = (&ready.heuristic, ByteSize(ready.table_bytes));
    let boards = if metric == Metric::Multi { "boards under --metric multi" } else { "boards" };
    let has_tables = matches!(heuristic, HeuristicSpec::Pdb(_)) || is_variant && bytes.0 > 0;
    console::say(&match has_tables {
        true => {
            format!("{heuristic} ({bytes}) is ready for {size} {boards} in {}.\n", folder(&cache))
        }
        false => format!("{size} {boards} use {heuristic}, which needs no stored table.\n"),
    });
    Ok(Exit::Done)
}

fn verify(selection: &Selection) -> Outcome {
    let (tables, mut exit) = (selection.tables()?, Exit::Done);
    for table in &tables {
        let verdict =
            table.verify().map_or_else(|damage| format!("DAMAGED: {damage}"), |()| "ok".to_owned());
        if verdict != "ok" {
            exit = Exit::No;
        }
        console::print(&format!("{}: {verdict}\n", table.name));
    }
    let advice =
        if exit == Exit::No { " A damaged table is rebuilt when it is next needed." } else { "" };
    console::say(&format!("Checked {}.{advice}\n", summary(&tables)));
    Ok(exit)
}

fn remove(selection: &Selection) -> Outcome {
    let (cache, tables) = (selection.cache.cache(), selection.tables()?);
    let is_explicit = selection.all || selection.size.is_some() || !selection.names.is_empty();
    let question = format!("Remove {} from {}?", summary(&tables), folder(&cache));
    if !is_explicit && !tables.is_empty() && !is_confirmed(&question)? {
        console::print("Nothing was removed.\n");
        return Ok(Exit::Done);
    }
    for table in &tables {
        table.remove().map_err(|error| {
            Failure::io(format_args!("remove {}", table.path.display()), &error)
        })?;
    }
    cache
        .remove_leftovers()
        .map_err(|error| Failure::io(format_args!("tidy {}", folder(&cache)), &error))?;
    console::say(&format!("Removed {} from {}.\n", summary(&tables), folder(&cache)));
    Ok(Exit::Done)
}

/// Only a person is asked. A script means what it says.
fn is_confirmed(question: &str) -> Result<bool, Failure> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(true);
    }
    console::note(format_args!("{question} [y/N]"));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).map_err(|error| Failure::io("read the answer", &error))?;
    Ok(matches!(&answer.trim().to_lowercase()[..], "y" | "yes"))
}
