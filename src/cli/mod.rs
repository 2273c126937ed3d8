//! The `fbound` command: arguments, terminal and progress. It is no part of the stable API.

mod apply;
mod bench;
mod census;
mod check;
mod compare;
mod completions;
mod console;
mod exit;
mod explain;
mod forecast;
mod input;
mod interrupt;
mod lifecycle;
mod man;
mod moves_args;
mod options;
mod picture_path;
mod progress;
mod record;
mod scramble;
mod screen;
mod search_args;
mod solve;
mod tables;
mod verify;
mod view;
mod worker;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = r#"Examples:
  fbound solve "8 6 7/2 5 4/3 0 1"         Solve a board; 0 is the blank
  fbound solve 867254301 --play            Watch the solution
  fbound solve 867254301 --goal rows:1     Solve only the top row
  fbound solve 413726058 --tree tree.svg   Draw the search
  fbound solve boards.txt --format count   Solve every board in a file
  fbound forecast hard.txt                 See how long a search will take
  fbound verify 123046758 --moves RDR      Check a solution of your own
  fbound apply --size 3x3 --moves ULDLU    Turn a scramble into its board
  fbound compare                           See which heuristic is better
  fbound explain 867254301                 See where an estimate comes from
  fbound check --heuristic pdb --size 3x3  Test a heuristic on every board
  fbound scramble --size 4x4 --depth 40    Make a board of exactly 40 moves
  fbound census --size 3x3                 Count the boards at each distance
  fbound tables build --size 4x4           Prepare the fastest 4x4 tables"#;

/// Solves sliding-tile puzzles optimally, and compares heuristics.
#[derive(Parser)]
#[command(name = "fbound", bin_name = "fbound", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Forecast(forecast::Args),
    Compare(compare::Args),
    Explain(explain::Args),
    Check(check::Args),
    Scramble(scramble::Args),
    Census(census::Args),
    Verify(verify::Args),
    Apply(apply::Args),
    Tables(tables::Args),
    Worker(worker::Args),
    Bench(bench::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// Runs a command line, whose first word is the program's name, and ends the process.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ! {
    let cli = Cli::parse_from(arguments.into_iter().map(input::unlike_an_option));
    lifecycle::start();
    let result = match cli.command {
        Command::Solve(args) => solve::run(args),
        Command::Forecast(args) => forecast::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Apply(args) => apply::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Check(args) => check::run(args),
        Command::Scramble(args) => scramble::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Census(args) => census::run(args),
        Command::Tables(args) => tables::run(args),
        Command::Worker(args) => worker::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(_) => man::run(),
    };
    lifecycle::finish(result)
}
