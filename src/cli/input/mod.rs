//! Finds the boards that the command line names: in files, in the arguments, or on standard input.

mod arguments;
mod spool;

use std::ffi::OsString;
use std::io::{self, BufReader, IsTerminal, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, fs::File, sync::Arc};

use crate::puzzle::{Board, Goal, Shape};
use crate::text::{InputFormat, Judge, Reader, Record};

use crate::cli::console;
use crate::cli::exit::Failure;
use crate::cli::options::one_of;
use crate::front::record::Carried;
use arguments::Source;
pub use arguments::{as_typed, unlike_an_option};
pub use spool::Spool;

/// Enough bytes to tell a long batch from a short one before its first board is solved.
const READ_AHEAD: usize = 32 << 10;

/// Where a board was found, and what the input says of it there.
#[derive(Clone)]
pub struct Place {
    /// The file, or which of several arguments.
    name: Option<Arc<str>>,
    line: u64,
    /// Whether that is a file, and the boards come from more than this one.
    is_one_of_files: bool,
    /// About how many more boards have been read in, but not yet handed out.
    pub waiting: u64,
    pub record: Record,
}

impl Place {
    /// The file, where it takes that to tell the boards apart.
    pub fn file(&self) -> Option<&str> {
        self.name.as_deref().filter(|_| self.is_one_of_files)
    }

    /// The fields that the input adds to the board's record.
    pub fn carried(&self) -> Carried {
        Carried::new(&self.record, self.file(), "name")
    }

    pub fn goal(&self, usual: &Goal) -> Goal {
        crate::front::record::goal(&self.record, usual)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.iter().try_for_each(|name| write!(f, "{name}: "))?;
        write!(f, "line {}", self.line)
    }
}

/// What the user says about the input.
#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// What kind of text it is. In positions, number i is the cell of tile i, both from 0
    #[arg(long, value_name = "FORMAT", default_value_t, value_parser = one_of(InputFormat::ALL, InputFormat::name))]
    input_format: InputFormat,

    /// The column of a table, or the key in JSON, that holds the board
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// Pass over this many lines at the top of each input
    #[arg(long, value_name = "N", default_value_t)]
    skip_lines: u64,

    /// Each board has its own goal: the one labelled so, its record's field, or else the next board
    #[arg(long, conflicts_with = "goal")]
    pub goal_from_input: bool,
}

/// How to read.
#[derive(Clone)]
pub struct Input {
    pub size: Option<Shape>,
    pub judge: Option<Judge>,
    pub goal: Goal,
    pub args: InputArgs,
}

type Item = Result<(Board, Place), Failure>;

impl Input {
    pub fn new(size: Option<Shape>, goal: &Goal, args: &InputArgs) -> Input {
        Input { size, judge: None, goal: goal.clone(), args: args.clone() }
    }

    /// Every board in order, read only as it is asked for. An error is the last item.
    pub fn boards(
        self,
        arguments: &[OsString],
    ) -> Result<impl Iterator<Item = Item> + Send + use<>, Failure> {
        let InputArgs { input_format: format, column, .. } = &self.args;
        if column.is_some() && matches!(format, InputFormat::Text | InputFormat::Positions) {
            return Err(Failure::bad_input(format_args!(
                "--column cannot be used with --input-format {format}, which has no columns"
            )));
        }
        let mut has_failed = false;
        let sources = self.sources(arguments)?;
        let are_several = sources.len() > 1;
        let mut boards = sources.into_iter().flat_map(move |source| self.read(source, are_several));
        Ok(std::iter::from_fn(move || {
            (!has_failed).then(|| boards.next())?.inspect(|item| has_failed = item.is_err())
        }))
    }

    /// The only board. `user` reads on into "one board".
    pub fn one_board(self, arguments: &[OsString], user: &str) -> Item {
        // Someone who has typed a board should not have to end the input too.
        let is_typed = arguments.iter().all(|word| word == "-") && io::stdin().is_terminal();
        let mut boards = self.boards(arguments)?;
        let first = boards.next().expect("input without a board is an error")?;
        match if is_typed { None } else { boards.next().transpose()? } {
            None => Ok(first),
            Some((_, place)) => {
                Err(Failure::bad_input(format_args!("{user} one board, and this is a second"))
                    .at(place))
            }
        }
    }

    fn reader<R: Read>(&self, source: R) -> Reader<R> {
        (Reader::new(source).size(self.size).judge(self.judge).goal(self.goal.clone()))
            .format(self.args.input_format)
            .column(self.args.column.clone())
            .skip_lines(self.args.skip_lines)
            .goal_from_input(self.args.goal_from_input)
    }

    fn read(&self, source: Source, has_others: bool) -> Box<dyn Iterator<Item = Item> + Send> {
        let is_one_of_files = has_others && matches!(source, Source::File(_));
        let (name, source): (Option<Arc<str>>, Box<dyn Read + Send>) = match source {
            Source::Text { name, text } => (name.map(Arc::from), Box::new(io::Cursor::new(text))),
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
        let prefix = name.as_ref().map_or(String::new(), |name| format!("{name}: "));
        let (lines, mut boards) = (Arc::new(AtomicU64::new(0)), 0);
        let mut reader = self
            .reader(BufReader::with_capacity(READ_AHEAD, LineCounter(source, lines.clone())))
            .on_notice(move |notice| console::note(format_args!("note: {prefix}{notice}")));
        Box::new(std::iter::from_fn(move || {
            Some(match reader.next()? {
                Ok(board) => {
                    let line = reader.line();
                    boards += 1;
                    let lines_each = line.div_ceil(boards).max(1);
                    let waiting =
                        lines.load(Relaxed).saturating_sub(line + board.shape().rows() as u64)
                            / lines_each;
                    let record = reader.record().clone();
                    Ok((
                        board,
                        Place { name: name.clone(), line, is_one_of_files, waiting, record },
                    ))
                }
                Err(error) => Err(name.iter().fold(error.into(), Failure::at)),
            })
        }))
    }
}

/// Lets finished results out while a read waits, and counts the lines that have come.
struct LineCounter<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for LineCounter<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = console::while_waiting(|| self.0.read(buffer))?;
        let lines = buffer[..count].iter().filter(|&&byte| byte == b'\n').count();
        self.1.fetch_add(lines as u64, Relaxed);
        Ok(count)
    }
}
