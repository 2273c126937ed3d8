//! `fbound completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::exit::{Exit, Outcome};
use crate::cli::{Cli, console};

const EXAMPLES: &str = r#"Examples:
  fbound completions bash > ~/.local/share/bash-completion/completions/fbound
  fbound completions zsh > "${fpath[1]}/_fbound"
  fbound completions fish > ~/.config/fish/completions/fbound.fish"#;

/// Print a script that completes fbound's commands in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read it
    shell: Shell,
}

pub fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "fbound", &mut script);
    console::print(&String::from_utf8_lossy(&script));
    Ok(Exit::Done)
}
