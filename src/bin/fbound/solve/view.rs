//! The options that show a solution as boards: `--show`, `--play` and `--svg`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use fbound::puzzle::Board;
use fbound::render::animation::{self, MAX_SLIDES};
use fbound::render::figures::grouped;
use fbound::render::moves::Script;
use fbound::solver::Answer;
use fbound::text::Notation;

use super::{play, show};
use crate::exit::Failure;
use crate::picture_path::{self, cannot_write};
use crate::{console, screen};

#[derive(clap::Args)]
pub struct ViewArgs {
    /// Print the board after each move, with the moved tiles marked
    #[arg(long, conflicts_with_all = ["judge", "all"], help_heading = "Output")]
    pub show: bool,

    /// Animate the solution in the terminal. Space pauses, the arrows step, q closes
    #[arg(long, conflicts_with_all = ["judge", "all"], help_heading = "Output")]
    pub play: bool,

    /// Write the solution of one board as an animated picture
    #[arg(long, value_name = "FILE.svg", conflicts_with = "all", help_heading = "Output")]
    pub svg: Option<PathBuf>,
}

impl ViewArgs {
    /// Finds what would fail, before the search and not after it.
    pub fn check(&self) -> Result<(), Failure> {
        if self.play && !screen::is_available() {
            return Err(Failure::bad_input(
                "--play needs a terminal; without one, use --show or --svg FILE",
            ));
        }
        self.svg.as_deref().map_or(Ok(()), |path| picture_path::check("--svg", path))
    }

    pub fn present(
        &self,
        board: &Board,
        answer: &Answer,
        notation: Notation,
    ) -> Result<(), Failure> {
        if !self.show && !self.play && self.svg.is_none() {
            return Ok(());
        }
        let Some(moves) = answer.moves() else {
            if let Some(path) = &self.svg {
                console::note(format_args!(
                    "note: with no solution, {} is not written",
                    path.display()
                ));
            }
            return Ok(());
        };
        if let Some(path) = self.svg.as_ref().filter(|_| moves.len() > MAX_SLIDES) {
            return Err(Failure::bad_input(format_args!(
                "--svg draws at most {} slides of a tile, and this solution has {}; {} is not written",
                grouped(MAX_SLIDES as u64),
                grouped(moves.len() as u64),
                path.display()
            )));
        }
        let script = Script::new(board, moves, answer.metric, notation);
        if let Some(path) = &self.svg {
            save(&script, path).map_err(|error| cannot_write(path, &error))?;
        }
        if self.show {
            show::print(&script);
        }
        if self.play {
            console::with_terminal(|| play::run(&script))
                .map_err(|error| Failure::io("use the terminal", &error))?;
        }
        Ok(())
    }
}

fn save(script: &Script<'_>, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    animation::write(script, &mut file).and_then(|()| file.flush())
}
