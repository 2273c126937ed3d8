//! The binary as its users meet it: how boards get in, and how solutions are shown and checked.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod apply;
mod arguments;
mod inputs;
mod judges;
mod manuals;
mod options_of_input;
mod picture;
mod review;
#[cfg(unix)]
mod terminal;
mod text;
mod tree;
mod variants;
mod verify;

use std::ffi::OsStr;

/// The only optimal solution of `1 2 3/0 4 6/7 5 8` is `RDR`, which slides 4, 5 and 8.
const EASY: &str = "123046758";
/// One of the two hardest 3x3 boards: 31 moves.
const HARDEST: &str = "867254301";

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut assert_cmd::Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    fn prints(&self, code: i32, out: &str) {
        assert_eq!((self.code, self.out.as_str()), (code, out), "{self:?}");
    }

    #[track_caller]
    fn says(&self, code: i32, words: &str) -> &Run {
        assert!(self.code == code && self.out.contains(words), "no {words:?} in {self:?}");
        self
    }

    /// It failed before it printed anything.
    #[track_caller]
    fn refuses(&self, code: i32, words: &str) {
        self.prints(code, "");
        assert!(self.err.contains(words), "no {words:?} in {self:?}");
    }
}

fn fbound(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> assert_cmd::Command {
    let mut command = common::fbound();
    command.args(arguments).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

fn run(arguments: &[&str]) -> Run {
    feed(arguments, "")
}

fn feed(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    Run::of(fbound(arguments).write_stdin(input))
}

/// The tiles of a compact board.
fn tiles(digits: &str) -> Vec<u16> {
    digits.chars().map(|digit| digit.to_digit(16).unwrap() as u16).collect()
}

/// A square board, a row a line, whose blank has gone from the last corner to the first.
fn big_board(side: usize) -> String {
    let solved: Vec<u16> = (1..side * side).chain([0]).map(|tile| tile as u16).collect();
    let walk = "L".repeat(side - 1) + &"U".repeat(side - 1);
    let row = |row: &[u16]| row.iter().map(|tile| format!("{tile} ")).collect::<String>() + "\n";
    common::replay(&solved, side, &walk).unwrap().chunks(side).map(row).collect()
}
