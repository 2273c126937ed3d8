//! Standard output and standard error, kept in order and clear of the progress line.
//!
//! Results are gathered, since a write for each would take longer than solving a small board. They
//! go out every few hundredths of a second, and at once while the program waits for input.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use fbound::search::locked;

use crate::{exit, interrupt, progress};

const TICK: Duration = Duration::from_millis(25);
const BUFFER_BYTES: usize = 64 << 10;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Follows `NO_COLOR`, `CLICOLOR_FORCE`, `TERM` and whether standard output is a terminal.
static HAS_COLOR: LazyLock<bool> =
    LazyLock::new(|| AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi);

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
            exit::output_failed(&error);
        }
        self.buffer.clear();
    }
}

pub fn start_ticking() {
    std::thread::spawn(|| {
        loop {
            std::thread::sleep(TICK);
            output().flush();
            progress::draw();
            interrupt::end_if_idle();
        }
    });
}

/// Writes to standard output. If that fails, the process ends.
pub fn print(text: &str) {
    let mut output = output();
    output.buffer.extend_from_slice(text.as_bytes());
    if output.is_eager || output.buffer.len() >= BUFFER_BYTES {
        output.flush();
    }
}

/// Text for standard output, in this style if that takes colour.
pub fn paint(style: Style, text: impl Display) -> String {
    if *HAS_COLOR { format!("{style}{text}{style:#}") } else { text.to_string() }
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
    // There is nowhere left to report a failure.
    let _ = progress::out_of_the_way(|| io::stderr().write_all(format!("{message}\n").as_bytes()));
}

/// Says that options which were given play no part, and why.
pub fn idle(options: &str, reason: &str) {
    note(format_args!("note: ignoring {options}, since {reason}"));
}

pub fn error(message: &str) {
    output().flush();
    write_error(message);
}

pub fn write_error(message: &str) {
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {message}");
}

pub fn close() {
    progress::close();
    output().flush();
}
