//! The options that give a list of moves, which `verify` and `apply` share.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::text::{MoveList, Notation};

use crate::cli::console;
use crate::cli::exit::Failure;
use crate::cli::input::{Input, as_typed};
use crate::cli::options::{MetricArgs, one_of};

const MAX_FILE_MIB: u64 = 128;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("solution").required(true))]
pub struct MovesArgs {
    /// Letters (RRD), runs (R2D), words (Right, Down; slide 7 up), arrows, tile numbers (4 5 6), or the boards along the way
    #[arg(long, num_args = 1.., group = "solution")]
    moves: Vec<OsString>,

    /// A file that holds the moves, or - for standard input
    #[arg(long, value_name = "FILE", group = "solution")]
    moves_file: Option<PathBuf>,

    /// Whether a direction is where the blank goes, or where the tile goes. Numbers and words need no option
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL, Notation::name))]
    pub notation: Notation,

    #[command(flatten)]
    pub counting: MetricArgs,
}

impl MovesArgs {
    /// `--moves` takes every word after it, and so would take the board in `--moves RDR board.txt`.
    pub fn give_back_the_board(&mut self, arguments: &mut Vec<OsString>, input: &Input) {
        if let ([], [.., before, last]) = (&arguments[..], &self.moves[..])
            && input.takes(last)
            && (!input.takes(before) || Path::new(last).is_file())
        {
            arguments.extend(self.moves.pop());
        }
    }

    /// Where the moves come from, for a message.
    pub fn source(&self) -> String {
        match &self.moves_file {
            None => "--moves".into(),
            Some(path) if path == Path::new("-") => "standard input".into(),
            Some(path) => path.display().to_string(),
        }
    }

    pub fn read(&self, is_board_on_stdin: bool) -> Result<MoveList, Failure> {
        let moves = match &self.moves_file {
            None => self.read_words(),
            Some(path) if path == Path::new("-") && is_board_on_stdin => Err(Failure::bad_input(
                "the board and the moves cannot both come from standard input",
            )),
            Some(path) => self.read_file(path),
        };
        Ok(moves?.metric(self.counting.metric))
    }

    fn read_words(&self) -> Result<MoveList, Failure> {
        let words = self.moves.iter().map(|word| word.to_string_lossy().into());
        let text = as_typed(&Vec::from_iter(words));
        text.parse().map_err(|error| {
            let hint = match Path::new(&text).is_file() {
                true => "; to read that file, use --moves-file",
                false => "",
            };
            Failure::bad_input(format_args!("--moves: {error}{hint}"))
        })
    }

    fn read_file(&self, path: &Path) -> Result<MoveList, Failure> {
        let (is_stdin, name) = (path == Path::new("-"), self.source());
        if is_stdin && io::stdin().is_terminal() {
            console::note("Type the moves, such as RDR. Ctrl-D ends.");
        }
        let bytes = match is_stdin {
            true => read_to_limit(io::stdin()),
            false => File::open(path).and_then(read_to_limit),
        };
        let moves = match bytes {
            Ok(Some(bytes)) => MoveList::from_bytes(&bytes).map_err(Failure::bad_input),
            Ok(None) => Err(Failure::bad_input(format_args!(
                "a file of moves holds at most {MAX_FILE_MIB} MiB"
            ))),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(Failure::bad_input("no such file"))
            }
            Err(error) => return Err(Failure::io(format_args!("read {name}"), &error)),
        };
        moves.map_err(|failure| failure.at(name))
    }
}

fn read_to_limit(source: impl Read) -> io::Result<Option<Vec<u8>>> {
    let (limit, mut bytes) = (MAX_FILE_MIB << 20, Vec::new());
    let length = source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= limit).then_some(bytes))
}
