//! `fbound man`: one manual page for all the commands, made from their help.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::exit::{Exit, Outcome};
use crate::cli::{Cli, console};

const EXAMPLES: &str = "Examples:
  fbound man | man -l -
  fbound man > ~/.local/share/man/man1/fbound.1";

const ENDING: &str = r#".SH "EXIT STATUS"
.TP
.B 0
Done. Under \fB\-\-judge\fR, also with unsolvable boards.
.TP
.B 1
A definite no: a board is unsolvable, a solution is wrong, or a heuristic or table fails its check.
.TP
.B 2
Bad input or usage.
.TP
.B 3
A limit stopped a search.
.TP
.B 4
Reading or writing failed.
.TP
.B 130
Interrupted; finished results were printed.
.PP
Where several apply, the order is 130, 4, 2, 1, 3.
.SH ENVIRONMENT
.TP
.B FBOUND_CACHE_DIR
Where tables are kept, unless \fB\-\-cache\-dir\fR is given.
.TP
.B NO_COLOR
Turns colour off.
.TP
.B CLICOLOR_FORCE
Keeps colour on in a pipe.
"#;

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run() -> Outcome {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    write_page(&command, &mut page).expect("a vector takes all");
    console::print(&String::from_utf8_lossy(&page));
    Ok(Exit::Done)
}

fn write_page(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(command.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    write_examples(command, "SH", page)?;
    command.get_subcommands().try_for_each(|subcommand| write_command(subcommand, page))?;
    page.write_all(ENDING.as_bytes())
}

/// A section for the command, with what would be its own page's sections as subsections.
fn write_command(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let name = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
    let about = command.get_about().map(|about| format!("{about}.")).unwrap_or_default();
    Roff::new().control("SH", [name.as_str()]).text([roman(about)]).to_writer(page)?;
    if !command.has_subcommands() {
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_options_section(&mut sections)?;
        let usage = command.clone().render_usage().to_string();
        Roff::new().control("PP", []).text([roman(usage)]).to_writer(page)?;
        page.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    write_examples(command, "SS", page)?;
    command.get_subcommands().try_for_each(|subcommand| write_command(subcommand, page))
}

fn write_examples(command: &Command, heading: &str, page: &mut Vec<u8>) -> io::Result<()> {
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    let mut roff = Roff::new();
    roff.control(heading, ["EXAMPLES"]).control("nf", []);
    for line in examples.to_string().lines().skip(1) {
        roff.text([roman(line.strip_prefix("  ").unwrap_or(line))]);
    }
    roff.control("fi", []).to_writer(page)
}
