//! Comparing and checking heuristics, scrambles and the census, against a plain BFS.
//!
//! It is slow to compile, so it has no ignored tests, for which it would be compiled again.

#[path = "../common/mod.rs"]
mod common;

mod census;
#[cfg(feature = "cli")]
mod charts;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod compare;
mod custom;
#[cfg(all(feature = "cli", unix))]
mod exec;
mod explain;
#[cfg(all(feature = "cli", unix))]
mod grading;
mod heuristics;
#[cfg(feature = "cli")]
mod options;
mod scramble;
mod values;

use fbound::puzzle::{Board, Goal};
use fbound::solver::Options;
use fbound::tables::Cache;

fn options(goal: &Board) -> Options {
    Options::new().goal(Goal::Board(goal.clone())).cache(Cache::at(common::cache_dir()))
}

/// The named goals of a shape.
fn goals(rows: usize, cols: usize) -> [Board; 3] {
    [Goal::Last, Goal::First, Goal::Snail]
        .map(|goal| goal.board(common::shape(rows, cols)).unwrap())
}

#[cfg(feature = "cli")]
struct Output {
    code: i32,
    out: String,
    err: String,
}

/// Runs the binary with `words` split at spaces, and then `more` as they are.
#[cfg(feature = "cli")]
fn run(words: &str, more: &[&str]) -> Output {
    let output = common::fbound().args(words.split(' ')).args(more).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[cfg(feature = "cli")]
impl Output {
    #[track_caller]
    fn exits(self, code: i32) -> Output {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn prints(self, text: &str) -> Output {
        assert!(self.out.contains(text), "{text:?} is not in {}", self.out);
        self
    }

    #[track_caller]
    fn notes(self, text: &str) -> Output {
        assert!(self.err.contains(text), "{text:?} is not in {}", self.err);
        self
    }

    fn objects(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
