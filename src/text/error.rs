//! Why text could not be read.

use std::{fmt, io};

/// Bad input, or a failure to read it. It prints as `line 3: tile 7 appears twice and 8 is missing`.
#[derive(Debug)]
pub struct ReadError {
    line: Option<u64>,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Input(String),
    /// The rest of a sentence whose subject is the line.
    Line(String),
    Io(io::Error),
}

impl ReadError {
    /// Whether reading failed, as against the input being bad.
    pub fn is_io(&self) -> bool {
        matches!(self.cause, Cause::Io(_))
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    pub(super) fn at(line: u64, cause: impl fmt::Display) -> ReadError {
        ReadError { line: Some(line), cause: Cause::Input(cause.to_string()) }
    }

    pub(super) fn about(line: u64, predicate: String) -> ReadError {
        ReadError { line: Some(line), cause: Cause::Line(predicate) }
    }

    pub(super) fn advise(mut self, advice: &str) -> ReadError {
        if let Cause::Input(text) | Cause::Line(text) = &mut self.cause {
            *text += &format!("; {advice}");
        }
        self
    }

    pub(super) fn no_board() -> ReadError {
        ReadError::of_all("no board was given")
    }

    pub(super) fn of_all(cause: impl fmt::Display) -> ReadError {
        ReadError { line: None, cause: Cause::Input(cause.to_string()) }
    }

    pub(super) fn io(error: io::Error) -> ReadError {
        ReadError { line: None, cause: Cause::Io(error) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            let colon = if matches!(self.cause, Cause::Line(_)) { "" } else { ":" };
            write!(f, "line {line}{colon} ")?;
        }
        match &self.cause {
            Cause::Input(cause) | Cause::Line(cause) => f.write_str(cause),
            Cause::Io(error) => write!(f, "reading failed: {error}"),
        }
    }
}

impl std::error::Error for ReadError {}

/// A name that is no [`Judge`](super::Judge), [`Notation`](super::Notation) or
/// [`InputFormat`](super::InputFormat).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {kind} must be one of {choices}")]
pub struct UnknownName {
    kind: &'static str,
    choices: String,
}

/// The one among `all` whose name is `text`, in either case.
pub(super) fn by_name<T: Copy>(
    kind: &'static str,
    all: &[T],
    name: fn(T) -> &'static str,
    text: &str,
) -> Result<T, UnknownName> {
    let found = all.iter().copied().find(|&each| name(each).eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| {
        let names: Vec<&str> = all.iter().copied().map(name).collect();
        UnknownName { kind, choices: names.join(", ") }
    })
}
