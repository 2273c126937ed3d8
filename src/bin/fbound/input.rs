//! Finds the boards that the command line names: in files, in the arguments, or on standard input.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs::File, sync::Arc};

use fbound::puzzle::{Board, Goal, Shape};
use fbound::text::{Judge, ReadError, Reader};

use crate::console;
use crate::exit::{Exit, Failure};

enum Source {
    Stdin,
    File(PathBuf),
    Text(String),
}

/// Where a board was found.
#[derive(Clone)]
pub struct Place {
    file: Option<Arc<str>>,
    line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{file}: "))?;
        write!(f, "line {}", self.line)
    }
}

/// How to read.
#[derive(Clone)]
pub struct Input {
    pub size: Option<Shape>,
    pub judge: Option<Judge>,
    pub goal: Goal,
}

type Item = Result<(Board, Place), Failure>;

impl Input {
    /// Every board in order, read only as it is asked for. An error is the last item.
    pub fn boards(
        self,
        arguments: &[OsString],
    ) -> Result<impl Iterator<Item = Item> + Send + use<>, Failure> {
        let mut has_failed = false;
        let mut boards =
            self.sources(arguments)?.into_iter().flat_map(move |source| self.read(source));
        Ok(std::iter::from_fn(move || {
            (!has_failed).then(|| boards.next())?.inspect(|item| has_failed = item.is_err())
        }))
    }

    fn sources(&self, arguments: &[OsString]) -> Result<Vec<Source>, Failure> {
        if arguments.is_empty() {
            return Ok(vec![Source::Stdin]);
        }
        // A folder is no input, and `.` may stand for the blank.
        let is_source = |argument: &OsStr| {
            argument == "-" && !is_bare(arguments)
                || Path::new(argument).metadata().is_ok_and(|metadata| !metadata.is_dir())
        };
        let mut sources = Vec::new();
        for run in arguments.chunk_by(|a, b| !is_source(a) && !is_source(b)) {
            match &run[0] {
                dash if dash == "-" && is_source(dash) => sources.push(Source::Stdin),
                path if is_source(path) => sources.push(Source::File(path.into())),
                _ => sources.extend(self.texts(run)?.into_iter().map(Source::Text)),
            }
        }
        Ok(sources)
    }

    /// Arguments are a board each, or the rows of one, or the words of one that was not quoted.
    fn texts(&self, arguments: &[OsString]) -> Result<Vec<String>, Failure> {
        let texts: Vec<String> =
            arguments.iter().map(|text| text.to_string_lossy().into()).collect();
        let holds_boards = |text: &str| self.reader(text.as_bytes()).all(|board| board.is_ok());
        if let Some(name) = texts.iter().find(|text| looks_like_path(text) && !holds_boards(text)) {
            let problem = if Path::new(name).is_dir() { "is a folder" } else { "no such file" };
            return Err(Failure::bad_input(format_args!("{name}: {problem}")));
        }
        let are_rows = texts.iter().all(|text| text.contains([' ', ',']) && !text.contains('/'));
        Ok(match texts.iter().all(|text| holds_boards(text)) {
            true => texts,
            false if are_rows || texts.iter().any(|text| holds_boards(text) && text.len() > 8) => {
                vec![texts.join("\n")]
            }
            false => vec![texts.join(" ")],
        })
    }

    fn reader<R: Read>(&self, source: R) -> Reader<R> {
        Reader::new(source).size(self.size).judge(self.judge).goal(self.goal.clone())
    }

    fn read(&self, source: Source) -> Box<dyn Iterator<Item = Item> + Send> {
        let (file, source): (Option<Arc<str>>, Box<dyn Read + Send>) = match source {
            Source::Text(text) => (None, Box::new(io::Cursor::new(text))),
            Source::Stdin => {
                if io::stdin().is_terminal() {
                    console::note(
                        "Type a board, such as 8 6 7/2 5 4/3 0 1 with 0 for the blank, or its rows \
                         and then an empty line. Ctrl-D ends.",
                    );
                }
                (None, Box::new(io::stdin()))
            }
            Source::File(path) => match File::open(&path) {
                Ok(file) => (Some(path.to_string_lossy().into()), Box::new(file)),
                Err(error) => {
                    let failure = Failure::io(format_args!("read {}", path.display()), &error);
                    return Box::new(std::iter::once(Err(failure)));
                }
            },
        };
        let mut reader = self
            .reader(Awaited(source))
            .on_notice(|notice| console::note(format_args!("note: {notice}")));
        Box::new(std::iter::from_fn(move || {
            Some(match reader.next()? {
                Ok(board) => Ok((board, Place { file: file.clone(), line: reader.line() })),
                Err(error) => Err(file.iter().fold(failure(&error), Failure::at)),
            })
        }))
    }
}

/// Whether the arguments are one board's tiles, each on its own, among which `-` is the blank.
fn is_bare(arguments: &[OsString]) -> bool {
    arguments.len() > 1
        && arguments.iter().all(|word| word.len() <= 4 && !Path::new(word).is_file())
}

fn looks_like_path(text: &str) -> bool {
    let is_word = |part: &str| part.len() > 1 && part.chars().all(char::is_alphabetic);
    let is_hex = |part: &str| part.chars().all(|c| c.is_ascii_hexdigit());
    let has_extension = Path::new(text).extension().and_then(OsStr::to_str).is_some_and(is_word);
    let has_word =
        text.split(|c: char| !c.is_alphabetic()).any(|part| is_word(part) && !is_hex(part));
    !text.contains(['\n', '[', ',']) && (has_extension || has_word && !text.contains([' ', ':']))
}

fn failure(error: &ReadError) -> Failure {
    Failure::new(if error.is_io() { Exit::Io } else { Exit::BadInput }, error)
}

/// Lets finished results out while a read waits.
struct Awaited<R>(R);

impl<R: Read> Read for Awaited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        console::while_waiting(|| self.0.read(buffer))
    }
}
