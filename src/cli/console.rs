//! Standard output and standard error, kept in order and clear of the progress line.
//!
//! Results are gathered, since a write for each would take longer than solving a small board. They
//! go out every few hundredths of a second, and at once while the program waits for input.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard};

use crate::front::Listener;
use crate::render::{Emphasis, markup};
use crate::search::locked;
use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};

use crate::cli::exit::{self, Exit};
use crate::cli::{progress, screen};

const BUFFER_BYTES: usize = 64 << 10;

/// Follows `NO_COLOR`, `CLICOLOR_FORCE`, `TERM` and whether standard output is a terminal.
static HAS_COLOR: LazyLock<bool> =
    LazyLock::new(|| AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi);

/// The columns of standard output and of standard error, where they are terminals.
static WIDTH: LazyLock<Option<usize>> =
    LazyLock::new(|| io::stdout().is_terminal().then(|| screen::size().0));
static ERROR_WIDTH: LazyLock<Option<usize>> =
    LazyLock::new(|| io::stderr().is_terminal().then(|| screen::size().0));

struct Output {
    buffer: Vec<u8>,
    is_eager: bool,
}

static OUTPUT: Mutex<Output> = Mutex::new(Output { buffer: Vec::new(), is_eager: false });

fn output() -> MutexGuard<'static, Output> {
    locked(&OUTPUT)
}

impl Output {
    fn flush(&mut self) {
        if self.buffer.is_empty() {
            return;
        }
        let mut stdout = io::stdout().lock();
        let written = progress::out_of_the_way(|| {
            stdout.write_all(&self.buffer).and_then(|()| stdout.flush())
        });
        if let Err(error) = written {
            progress::close();
            output_failed(&error);
        }
        self.buffer.clear();
    }
}

/// Writes the results that have gathered.
pub fn flush() {
    output().flush();
}

/// Writes to standard output. If that fails, the process ends.
pub fn print(text: &str) {
    let mut output = output();
    output.buffer.extend_from_slice(text.as_bytes());
    if output.is_eager || output.buffer.len() >= BUFFER_BYTES {
        output.flush();
    }
}

/// As [`print`], for people: a terminal would break a long line within a word.
pub fn say(text: &str) {
    print(&fitted(text, *WIDTH));
}

fn fitted(text: &str, width: Option<usize>) -> String {
    width.map_or_else(|| text.to_owned(), |width| markup::wrapped(text, width))
}

/// How wide a table may be. In a file, it is what any terminal can show later.
pub fn table_width() -> usize {
    WIDTH.unwrap_or(80)
}

/// Text for standard output, with this emphasis if that takes colour.
pub fn paint(emphasis: Emphasis, text: &str) -> String {
    let style = if *HAS_COLOR { style(emphasis) } else { Style::new() };
    format!("{style}{text}{style:#}")
}

fn style(emphasis: Emphasis) -> Style {
    match emphasis {
        Emphasis::Plain => Style::new(),
        Emphasis::Strong => Style::new().bold(),
        Emphasis::Faint => Style::new().dimmed(),
        Emphasis::Good => AnsiColor::Green.on_default(),
        Emphasis::Notable => AnsiColor::Yellow.on_default().bold(),
        Emphasis::Bad => AnsiColor::Red.on_default().bold(),
    }
}

/// Runs `draw` with the results so far written, and the progress line kept away.
pub fn with_terminal<T>(draw: impl FnOnce() -> T) -> T {
    output().flush();
    progress::out_of_the_way(draw)
}

/// Runs `wait` with no result held back, since whoever writes the input may be waiting for one.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    let set_eager = |is_eager| {
        let mut output = output();
        output.is_eager = is_eager;
        output.flush();
    };
    set_eager(true);
    let result = wait();
    set_eager(false);
    result
}

/// Tells the user something on standard error, after the results so far.
pub fn note(message: impl Display) {
    output().flush();
    let text = fitted(&format!("{message}\n"), *ERROR_WIDTH);
    // There is nowhere left to report a failure.
    let _ = progress::out_of_the_way(|| io::stderr().write_all(text.as_bytes()));
}

/// Standard error and the progress line.
pub struct Terminal;

impl Listener for Terminal {
    fn note(&self, text: &str) {
        note(text);
    }

    fn task(&self, label: &str, share: Option<f64>) {
        progress::task(label, share);
    }

    fn end_task(&self) {
        progress::end_task();
    }
}

/// Says that options which were given play no part, and why.
pub fn idle(options: &str, reason: &str) {
    note(format_args!("note: ignoring {options}, since {reason}"));
}

pub fn error(message: &str) {
    output().flush();
    write_error(message);
}

fn write_error(message: &str) {
    let bad = style(Emphasis::Bad);
    let text = fitted(&format!("{bad}error:{bad:#} {message}"), *ERROR_WIDTH);
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn close() {
    progress::close();
    output().flush();
}

/// Standard output has failed. A reader that has seen enough, such as `head`, is no error.
pub fn output_failed(error: &io::Error) -> ! {
    if error.kind() == io::ErrorKind::BrokenPipe {
        exit::at_once(Exit::Done);
    }
    write_error(&format!("cannot write the results: {error}"));
    exit::at_once(Exit::Io)
}

/// Whether a pipe or a file has bytes waiting on standard input. It does not wait for any to come.
pub fn has_unread_input() -> bool {
    #[cfg(unix)]
    let is_waiting = rustix::io::ioctl_fionread(std::io::stdin()).is_ok_and(|bytes| bytes > 0);
    #[cfg(not(unix))]
    let is_waiting = false;
    is_waiting && !io::stdin().is_terminal()
}
