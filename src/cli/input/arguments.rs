//! Sorts the arguments into files and texts.
//!
//! An argument that names a file is that file. The rest is text: a board each, or else one text as
//! it was typed, in which a quoted argument is a line. As in the reader, the bigger board wins.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::puzzle::Goal;
use crate::text::ReadError;

use super::Input;
use crate::cli::console;
use crate::cli::exit::Failure;

/// A 2x2 board may as well be one row of a bigger one.
const CELLS_IN_DOUBT: usize = 4;

pub enum Source {
    Stdin,
    File(PathBuf),
    Text { name: Option<String>, text: String },
}

/// A board that begins with `-` gets a space before it, and so is not taken for an option.
pub fn unlike_an_option(argument: OsString) -> OsString {
    let text = argument.to_string_lossy();
    let tiles = text.trim_start_matches('-');
    let is_board = text.starts_with('-')
        && tiles.starts_with(|c: char| !c.is_alphabetic())
        && tiles.contains(|c: char| c.is_ascii_digit())
        && !has_name(tiles)
        && text.parse::<f64>().is_err()
        && !is_file(&argument);
    if is_board { format!(" {text}").into() } else { argument }
}

impl Input {
    pub(super) fn sources(&self, arguments: &[OsString]) -> Result<Vec<Source>, Failure> {
        if arguments.is_empty() {
            return Ok(vec![Source::Stdin]);
        }
        let is_source = |argument: &OsStr| argument == "-" || is_file(argument);
        let may_be_text = |argument: &OsStr| !is_source(argument) || may_be_tile(argument);
        let is_fragment = |argument: &OsString| {
            !is_source(argument) && self.cells(&argument.to_string_lossy()).is_err()
        };
        let mut sources = Vec::new();
        for run in arguments.chunk_by(|a, b| may_be_text(a) && may_be_text(b)) {
            // Among the pieces of a board, `-` is the blank and `7` a tile, whatever files exist.
            let is_all_text = run.iter().any(is_fragment);
            let is_text = |argument: &OsStr| is_all_text || !is_source(argument);
            for part in run.chunk_by(|a, b| is_text(a) && is_text(b)) {
                match &part[0] {
                    first if is_text(first) => sources.extend(self.texts(part, arguments.len())?),
                    dash if dash == "-" => sources.push(Source::Stdin),
                    path => sources.push(Source::File(path.into())),
                }
            }
        }
        Ok(sources)
    }

    /// Whether this argument alone is an input.
    pub fn takes(&self, argument: &OsStr) -> bool {
        argument == "-" || is_file(argument) || self.cells(&argument.to_string_lossy()).is_ok()
    }

    fn texts(&self, arguments: &[OsString], all: usize) -> Result<Vec<Source>, Failure> {
        let words: Vec<String> =
            arguments.iter().map(|argument| argument.to_string_lossy().into()).collect();
        let whole = as_typed(&words);
        let together = self.cells(&whole).ok();
        let alone: Vec<_> = words.iter().map(|word| self.cells(word)).collect();
        let is_labelled = |(word, cells): (&String, &Result<_, _>)| {
            word.ends_with([':', '=']) || cells.is_ok() && has_name(word)
        };
        let are_apart = match (alone.iter().flatten().max(), together) {
            _ if words.len() == 1 => true,
            _ if self.args.goal_from_input => false,
            (None, _) => false,
            // One board may be labelled as the other's goal.
            _ if words.iter().zip(&alone).any(is_labelled) => false,
            (Some(&most), Some(together)) => together <= most,
            (Some(&most), None) => most > CELLS_IN_DOUBT || alone.iter().all(Result::is_ok),
        };

        for (at, word) in words.iter().enumerate() {
            // The reader passes over titles, but a word that the board can do without is a file.
            let is_needed = || {
                let others = [&words[..at], &words[at + 1..]].concat();
                !are_apart && together.is_some() && self.cells(&as_typed(&others)).is_err()
            };
            let is_no_text = alone[at].as_ref().is_err_and(|error| error.line().is_none());
            // The letters of `ABC/_DF/GEH` are its tiles.
            let has_own_tiles = matches!(self.goal, Goal::Custom(_)) && !word.contains('.');
            let is_lettered = (alone[at].is_ok() || has_own_tiles && !is_no_text)
                && !word.contains(|c: char| matches!(c, '1'..='9'));
            if (is_path(word) || is_name(word) && !is_needed()) && !is_lettered
                || are_apart && alone[at].is_err() && Path::new(word).is_dir()
                || are_apart && is_no_text && word.contains(char::is_alphanumeric)
            {
                return Err(unusable(word));
            }
        }
        let is_all = words.len() == all;
        let may_be_pair = is_all && are_apart && !matches!(self.goal, Goal::Custom(_));
        if may_be_pair && matches!(alone[..], [Ok(first), Ok(second)] if first == second) {
            console::note(
                "note: both boards are solved; if the second is the goal of the first, give --goal-from-input",
            );
        }
        let texts = if are_apart { words } else { vec![whole] };
        let needs_names = !is_all || texts.len() > 1;
        let source = |text: String| Source::Text { name: needs_names.then(|| quote(&text)), text };
        Ok(texts.into_iter().map(source).collect())
    }

    /// The cells of the biggest board, if the whole text can be read.
    fn cells(&self, text: &str) -> Result<usize, ReadError> {
        let read = |has_goals| {
            let mut boards = self.reader(text.as_bytes()).goal_from_input(has_goals);
            boards.try_fold(0, |most, board| Ok(board?.shape().area().max(most)))
        };
        // A board's goal may be in another argument.
        read(false).or_else(|error| if self.args.goal_from_input { read(true) } else { Err(error) })
    }
}

/// Puts back together what the shell split. An argument with a space was quoted, and is a line.
pub fn as_typed(words: &[String]) -> String {
    let is_bare = |word: &str| !word.trim().contains(char::is_whitespace);
    let lines = words.chunk_by(|a, b| is_bare(a) && is_bare(b)).map(|line| line.join(" "));
    lines.collect::<Vec<_>>().join("\n")
}

/// Pipes and devices count. A folder does not, and `.` may stand for the blank.
fn is_file(argument: &OsStr) -> bool {
    Path::new(argument).metadata().is_ok_and(|metadata| !metadata.is_dir())
}

fn may_be_tile(argument: &OsStr) -> bool {
    argument.len() == 1 || argument.to_str().is_some_and(|word| word.parse::<u16>().is_ok())
}

/// Whether there are letters in a row that cannot all be tiles, as `ab` and `x` can.
fn has_name(text: &str) -> bool {
    let is_tile = |c: char| c.is_ascii_hexdigit() || c.eq_ignore_ascii_case(&'x');
    text.split(|c: char| !c.is_alphabetic())
        .any(|letters| letters.chars().count() > 1 && !letters.chars().all(is_tile))
}

/// One word with a name in it, and nothing that marks a label or code.
fn is_name(text: &str) -> bool {
    has_name(text) && !text.contains(|c: char| c.is_whitespace() || "[](){},;:=".contains(c))
}

/// Whether the text can only mean a file, even if a board could be read out of it: `1230.txt`.
fn is_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| {
        has_name(extension) && extension.chars().all(|c| c.is_ascii_alphanumeric())
    });
    let has_folder = text.starts_with("./") && text.len() > 6 && !text.contains(' ')
        || text.starts_with("../")
        || text.get(1..3) == Some(":\\");
    !text.contains('\n')
        && (has_extension || has_folder || is_name(text) && !text.chars().all(char::is_alphabetic))
}

fn unusable(name: &str) -> Failure {
    match Path::new(name).metadata() {
        Ok(_) => Failure::bad_input(format_args!("{name} is a folder; name the files in it")),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            Failure::io(format_args!("read {name}"), &error)
        }
        Err(_) if name.contains('.') => Failure::bad_input(format_args!("{name}: no such file")),
        Err(_) => Failure::bad_input(format_args!("{name}: no such file, and it is not a board")),
    }
}

fn quote(text: &str) -> String {
    const SHOWN: usize = 48;
    let shown: String = text.chars().take(SHOWN).collect();
    format!("{:?}", if shown.len() < text.len() { shown + "..." } else { shown })
}
