//! File systems whose locks are strict, or missing.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use crate::common;

/// The binary in a folder of its own, where every lock fails with `error`. With 0, only those fail
/// that would on NFS or Windows.
fn fbound(folder: &Path, error: i32, words: &str) -> Command {
    let library = folder.join("flock.so");
    if !library.exists() {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/flock.c");
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", source, "-o"]).arg(&library);
        assert!(compiler.status().unwrap().success());
    }
    let mut command = common::process();
    command.env("LD_PRELOAD", library).env("FLOCK_ERROR", error.to_string());
    command.current_dir(folder).env("FBOUND_CACHE_DIR", folder).args(words.split(' '));
    command
}

#[test]
fn checkpoints_and_tables_work_without_locks() {
    let folder = tempfile::tempdir().unwrap();
    let solve = "solve 867254301 --heuristic=pdb --checkpoint=run --format=count";
    let errors = [libc::ENOLCK, libc::ENOSYS, libc::EOPNOTSUPP, libc::EINVAL, libc::EIO, 0];
    for (run, error) in errors.into_iter().enumerate() {
        let output = fbound(folder.path(), error, solve).output().unwrap();
        assert_eq!(output.stdout, b"31\n", "{output:?}");
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).contains("with 1 board solved"),
            run > 0
        );
    }
}

#[test]
fn a_build_waits_for_another_under_strict_locks() {
    let folder = tempfile::tempdir().unwrap();
    let build = || fbound(folder.path(), 0, "tables build --size=3x3 --heuristic=pdb");
    assert!(build().output().unwrap().status.success());
    let table = fbound::tables::Cache::at(folder.path()).list().unwrap().remove(0).path;
    fs::remove_file(&table).unwrap();
    let held = File::create(table.with_extension("fbt-lock")).unwrap();
    held.lock().unwrap();
    let mut child = build().stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notices = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notices.next().unwrap().unwrap().starts_with("Waiting for another process"));
    held.unlock().unwrap();
    assert!(child.wait().unwrap().success() && table.exists());
}

#[test]
fn abandoned_partial_tables_go_and_live_ones_stay() {
    // Without locks, one that was written a moment ago may be alive.
    for (error, survivors) in [(0, [false, false, true]), (libc::ENOLCK, [false, true, true])] {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old", "new", "live"]
            .map(|name| folder.path().join(name).with_extension("fbt-partial"));
        let [old, _, live] = paths.each_ref().map(|path| File::create(path).unwrap());
        old.set_modified(SystemTime::now() - Duration::from_secs(86_400)).unwrap();
        live.lock().unwrap();
        assert!(fbound(folder.path(), error, "tables remove").output().unwrap().status.success());
        assert_eq!(paths.map(|path| path.exists()), survivors);
    }
}
