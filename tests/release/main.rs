//! What every release promises: the command line, the output's fields and the stored files; and
//! that faults of the machine lose nothing. A test here may gain cases, but never lose one.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod drawings;
#[cfg(unix)]
mod faults;
mod files;
mod interface;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod locks;
#[cfg(unix)]
mod manual;
mod routes;

use std::path::Path;

/// The exit code, standard output and standard error of a command whose words have no spaces.
fn run(cache: &Path, words: &str) -> (i32, String, String) {
    let mut command = common::fbound();
    let output = command.env("FBOUND_CACHE_DIR", cache).args(words.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
