//! The `fbound` command.

mod console;
mod exit;
mod input;
mod interrupt;
mod options;
mod progress;
mod record;
mod solve;
mod tables;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::{Exit, Failure};

const EXAMPLES: &str = r#"Examples:
  fbound solve "8 6 7/2 5 4/3 0 1"         Solve a board; 0 is the blank
  fbound solve boards.txt --format count   Solve every board in a file
  fbound tables build --size 4x4           Prepare the fastest tables for 4x4 boards"#;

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
    Tables(tables::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    interrupt::install();
    console::start_ticking();
    let result = match cli.command {
        Command::Solve(args) => solve::run(args),
        Command::Tables(args) => tables::run(args),
    };
    exit::finish(result)
}

/// What a subcommand returns.
type Outcome = Result<Exit, Failure>;
