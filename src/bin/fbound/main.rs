//! The `fbound` command.

mod completions;
mod console;
mod exit;
mod input;
mod interrupt;
mod man;
mod options;
mod progress;
mod record;
mod screen;
mod solve;
mod tables;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::{Exit, Failure};

const EXAMPLES: &str = r#"Examples:
  fbound solve "8 6 7/2 5 4/3 0 1"         Solve a board; 0 is the blank
  fbound solve 867254301 --play            Watch the solution
  fbound solve boards.txt --format count   Solve every board in a file
  fbound verify 123046758 --moves RDR      Check a solution of your own
  fbound tables build --size 4x4           Prepare the fastest 4x4 tables"#;

/// Solves sliding-tile puzzles optimally, and compares heuristics.
#[derive(Parser)]
#[command(name = "fbound", version, before_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Verify(verify::Args),
    Tables(tables::Args),
    Completions(completions::Args),
    Man(man::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(input::command_line());
    interrupt::install();
    console::start_ticking();
    let result = match cli.command {
        Command::Solve(args) => solve::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Tables(args) => tables::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(_) => man::run(),
    };
    exit::finish(result)
}

/// What a subcommand returns.
type Outcome = Result<Exit, Failure>;
