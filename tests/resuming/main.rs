//! Searches in work units: checkpoints, executors and `fbound worker`.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod checkpoints;
mod executors;
mod mutations;
#[cfg(unix)]
mod signals;
mod worker;

use std::path::PathBuf;
use std::process::Output;

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

/// Numbers 1, 2 and 12 of Korf's boards (1985), whose goal has the blank first, and their lengths.
const KORF_1: (&str, u64) = ("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", 57);
const KORF_2: (&str, u64) = ("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", 55);
const KORF_12: (&str, u64) = ("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", 45);
/// One of the two hardest 3x3 boards: 31 moves.
const HARDEST: &str = "8 6 7/2 5 4/3 0 1";
const MANHATTAN: [&str; 4] = ["--goal", "first", "--heuristic", "manhattan"];

/// The place of a checkpoint, in a folder of its own.
struct Saved {
    path: PathBuf,
    folder: tempfile::TempDir,
}

impl Saved {
    fn new() -> Saved {
        let folder = tempfile::tempdir().unwrap();
        Saved { path: folder.path().join("checkpoint"), folder }
    }

    fn holding(bytes: impl AsRef<[u8]>) -> Saved {
        let saved = Saved::new();
        std::fs::write(&saved.path, bytes).unwrap();
        saved
    }

    fn command(&self, arguments: &[&[&str]]) -> std::process::Command {
        let mut command = common::process();
        command.args(["solve", "--format", "json", "--checkpoint"]).arg(&self.path);
        command.args(arguments.concat());
        command
    }

    fn solve(&self, arguments: &[&[&str]]) -> Ended {
        Ended::from(self.command(arguments).output().unwrap())
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.path).unwrap_or_default()).into()
    }

    /// The fields of the last whole record, from the board's number on.
    fn last_record(&self) -> Vec<String> {
        let text = self.text();
        let line = text.split_inclusive('\n').skip(2).filter(|line| line.ends_with('\n')).last();
        line.unwrap_or_default()
            .trim_end_matches('\n')
            .split('\t')
            .skip(1)
            .map(Into::into)
            .collect()
    }
}

/// A line as the manual describes it.
fn sealed(text: &str) -> String {
    format!("{:016x}\t{text}\n", xxh3_64(text.as_bytes()))
}

#[derive(Debug)]
struct Ended {
    code: Option<i32>,
    records: Vec<Value>,
    err: String,
}

impl From<Output> for Ended {
    fn from(output: Output) -> Ended {
        let out = String::from_utf8(output.stdout).unwrap();
        let records = out.lines().map(|line| line.parse().unwrap()).collect();
        Ended {
            code: output.status.code(),
            records,
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ended {
    /// The lengths of a run that proved every one optimal.
    #[track_caller]
    fn lengths(&self) -> Vec<u64> {
        assert_eq!(self.code, Some(0), "{self:?}");
        assert!(self.records.iter().all(|record| record["optimal"] == true), "{self:?}");
        self.records.iter().map(|record| record["length"].as_u64().unwrap()).collect()
    }

    fn count(&self, field: &str) -> u64 {
        self.records[0][field].as_u64().unwrap()
    }

    #[track_caller]
    fn refuses(&self, code: i32, words: &str) {
        assert!(self.code == Some(code) && self.records.is_empty(), "{self:?}");
        assert!(self.err.contains(words), "no {words:?} in {self:?}");
    }
}
