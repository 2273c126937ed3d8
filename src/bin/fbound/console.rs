//! Standard output and standard error, kept in order and clear of the progress line.
//!
//! Results are gathered, since a write for each would take longer than solving a small board. They
//! go out every few hundredths of a second, and at once while the program waits for input.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::{exit, interrupt, progress};

const TICK: Duration = Duration::from_millis(25);
const BUFFER_BYTES: usize = 64 << 10;

struct Output {
    buffer: Vec<u8>,
    is_eager: bool,
}

static OUTPUT: Mutex<Output> = Mutex::new(Output { buffer: Vec::new(), is_eager: false });

fn output() -> MutexGuard<'static, Output> {
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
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

pub fn error(message: &str) {
    output().flush();
    write_error(message);
}

pub fn write_error(message: &str) {
    let style = clap::builder::styling::AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {message}");
}

pub fn close() {
    progress::close();
    output().flush();
}
