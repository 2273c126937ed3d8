//! The lengths, bounds and node counts of the work that `fbound bench` does not do.
//!
//! Like that benchmark's total, they are a signature and no promise: a change that moves one must
//! say why.

use std::path::Path;

use serde_json::Value;

use crate::common::fbound;

/// Paragraphs of commands, each after a `$` and above its results. A paragraph has a folder of its
/// own, and begins with an empty cache.
const ROUTES: &str = include_str!("../fixtures/routes.txt");

const FIELDS: &str = "status length optimal lower_bound algorithm heuristic generated expanded";

/// Runs `fbound` with these words, and feeds what it prints to whatever follows a `|`.
fn piped(folder: &Path, commands: &str) -> String {
    commands.split(" | ").fold(String::new(), |input, words| {
        let mut command = fbound();
        command.current_dir(folder).env("FBOUND_CACHE_DIR", folder).args(words.split(' '));
        String::from_utf8(command.write_stdin(input).output().unwrap().stdout).unwrap()
    })
}

fn results(folder: &Path, commands: &str) -> String {
    let line = |record: Value| {
        let fields = FIELDS.split(' ').map(|name| &record[name]).chain(record.get("hints"));
        Vec::from_iter(fields.map(Value::to_string)).join(" ").replace('"', "") + "\n"
    };
    let records = piped(folder, &format!("{commands} --threads=1 --format=json"));
    records.lines().map(|record| line(record.parse().unwrap())).collect()
}

#[test]
fn every_route_searches_the_same_nodes() {
    for paragraph in ROUTES.split("\n\n") {
        let folder = tempfile::tempdir().unwrap();
        let (title, steps) = paragraph.split_once("\n$ ").unwrap();
        for step in steps.split("\n$ ") {
            let (commands, expected) = step.split_once('\n').unwrap();
            let found = results(folder.path(), commands);
            assert!(found.trim_end() == expected.trim_end(), "{title}\n$ {commands}\n{found}");
        }
    }
}
