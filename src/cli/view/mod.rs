//! The options that show a solution as boards: `--show`, `--play` and `--svg`.

mod play;
mod show;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::render::animation;
use crate::render::moves::Script;

use crate::cli::exit::Failure;
use crate::cli::picture_path::{self, cannot_write};
use crate::cli::{console, screen};

#[derive(clap::Args)]
pub struct ViewArgs {
    /// Print the board after each move, with the moved tiles marked
    #[arg(long, help_heading = "Output")]
    pub show: bool,

    /// Animate the solution in the terminal. Space pauses, the arrows step, q closes
    #[arg(long, help_heading = "Output")]
    pub play: bool,

    /// Write the solution of one board as an animated picture
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub svg: Option<PathBuf>,
}

impl ViewArgs {
    /// Finds what would fail, before the search and not after it.
    pub fn check(&self, is_text: bool) -> Result<(), Failure> {
        if self.show && !is_text {
            return Err(Failure::bad_input(
                "--show is part of --format text, and would break any other",
            ));
        } else if self.play && !screen::is_available() {
            return Err(Failure::bad_input(
                "--play needs a terminal; without one, use --show or --svg FILE",
            ));
        }
        self.svg.as_deref().map_or(Ok(()), |path| picture_path::check("--svg", path, &["svg"]))
    }

    pub fn is_wanted(&self) -> bool {
        self.show || self.play || self.svg.is_some()
    }

    pub fn present(&self, script: &Script<'_>) -> Result<(), Failure> {
        if let Some(path) = &self.svg {
            animation::check_length(script).map_err(|reason| {
                Failure::bad_input(format_args!("{reason}; {} is not written", path.display()))
            })?;
            save(script, path).map_err(|error| cannot_write(path, &error))?;
        }
        if self.show {
            show::print(script);
        }
        if self.play {
            console::with_terminal(|| play::run(script))
                .map_err(|error| Failure::io("use the terminal", &error))?;
        }
        Ok(())
    }
}

fn save(script: &Script<'_>, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    animation::write(script, &mut file).and_then(|()| file.flush())
}
