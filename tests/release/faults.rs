//! Damaged tables, a full disk, a closed pipe and several processes are in `tests/solving`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::common::process;
use crate::run;

/// 52 moves.
const BOARD: &str = "fe169b4c0a73d852";
const HARD: &str = "0,24,23,22,21/20,19,18,17,16/15,14,13,12,11/10,9,8,7,6/5,4,3,2,1";

fn start(cache: &Path, words: &str) -> Child {
    let mut command = process();
    command.env("FBOUND_CACHE_DIR", cache).args(words.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_build_that_is_killed_leaves_nothing_that_is_trusted_or_in_the_way() {
    let cache = tempfile::tempdir().unwrap();
    let solve = format!("solve {BOARD} --heuristic=pdb:6-6-3 --format=count");
    for builds_begun in 0..3 {
        let mut child = start(cache.path(), &solve);
        let mut notices = BufReader::new(child.stderr.take().unwrap()).lines();
        notices.nth(builds_begun.min(1));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(run(cache.path(), "tables verify").0, 0);
    }
    let (code, stdout, stderr) = run(cache.path(), &solve);
    assert_eq!((code, stdout.as_str()), (0, "52\n"));
    assert!(!stderr.contains("Waiting") && !stderr.contains("rebuilt"), "{stderr}");
}

#[test]
fn a_table_may_be_emptied_and_removed_while_it_is_in_use() {
    let cache = tempfile::tempdir().unwrap();
    assert_eq!(run(cache.path(), "tables build --size=4x4 --heuristic=pdb:6-6-3").0, 0);
    let mut child = start(cache.path(), "solve --size=4x4 --heuristic=pdb:6-6-3 --format=count");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = || {
        writeln!(child.stdin.as_ref().unwrap(), "{BOARD}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "52");
    };
    ask();
    for file in fs::read_dir(cache.path()).unwrap() {
        fs::write(file.unwrap().path(), "").unwrap();
    }
    ask();
    cache.close().unwrap();
    ask();
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_that_fills_the_memory_that_the_system_allows_stops_with_3() {
    let (astar, bfs) = ("--algorithm=astar --heuristic=manhattan", "--algorithm=bfs");
    for (limit, search, more) in [
        ("-v 100000", astar, "--threads=2"),
        ("-v 160000", astar, "--threads=2"),
        ("-v 250000", astar, "--threads=2"),
        ("-d 100000", bfs, "--threads=1 --memory-limit=85M"),
        ("-v 400000", bfs, "--threads=2"),
        ("-v 700000", astar, "--threads=8"),
        ("-v 700000", astar, "--threads=4096 --open-list=heap"),
        ("-v 700000", bfs, "--threads=8 --memory-limit=4G"),
        ("-d 200000", astar, "--threads=8"),
        ("-d 200000", bfs, "--threads=4096"),
        ("-d 200000", astar, "--threads=1 --memory-limit=4G"),
    ] {
        let script = format!("ulimit {limit}; exec \"$0\" solve {HARD} {HARD} {search} {more}");
        let output = shell(&script).output().unwrap();
        let stops = String::from_utf8_lossy(&output.stdout).matches("memory limit").count();
        assert_eq!((output.status.code(), stops), (Some(3), 2), "{script}: {output:?}");
    }
}

/// Only Linux tells when a process has begun to catch the signal.
#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_every_long_command_with_130() {
    let is_catching = |child: &Child| {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mask = status.split_once("SigCgt:").unwrap().1.split_whitespace().next().unwrap();
        u64::from_str_radix(mask, 16).unwrap() & 1 << (libc::SIGINT - 1) != 0
    };
    let checkpoint = tempfile::NamedTempFile::new().unwrap();
    for words in [
        "solve",
        &format!("solve {HARD}"),
        &format!("solve {HARD} --all"),
        &format!("solve {HARD} --hint"),
        &format!("solve {HARD} --approximate --time-limit=1h"),
        &format!("solve {HARD} --checkpoint={}", checkpoint.path().display()),
        &format!("solve {BOARD} --metric=multi --algorithm=bfs"),
        &format!("compare {HARD} --heuristic=manhattan --time-limit=1h"),
        "forecast",
        "check --size=5x5 --heuristic=manhattan --count=100000",
        "scramble --size=5x5 --depth=150 --time-limit=1h",
        "census --size=3x4",
        "verify --moves=U",
        "tables build --size=5x5",
        "bench",
        "worker",
    ] {
        let cache = tempfile::tempdir().unwrap();
        let mut child = start(cache.path(), words);
        // The input stays open, as a terminal's would.
        let _input = child.stdin.take();
        while !is_catching(&child) {
            std::thread::yield_now();
        }
        // Sooner is right too, but would find little under way.
        std::thread::sleep(std::time::Duration::from_millis(150));
        // SAFETY: it only sends a signal, to a child that has not been waited for.
        unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130), "{words}: {output:?}");
        assert_eq!(run(cache.path(), "tables verify").0, 0, "{words}");
    }
}

/// A shell whose script runs the binary as `$0`.
pub fn shell(script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_fbound")]);
    shell.env("FBOUND_CACHE_DIR", crate::common::cache_dir());
    shell
}

#[test]
fn ctrl_c_stays_ignored_where_it_was_at_the_start() {
    let mut command = shell("trap '' INT; exec \"$0\" solve --size=3x3 --format=count");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(child.stdin.as_ref().unwrap(), "867254301").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "31");
        // SAFETY: it only sends a signal, to a child that has not been waited for.
        unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_named_table_is_built_under_any_time_limit_with_one_notice() {
    let cache = tempfile::tempdir().unwrap();
    let solve = format!("solve {BOARD} --heuristic=pdb:6-6-3 --time-limit=0");
    let notices = || run(cache.path(), &solve).2.matches("not count towards --time-limit").count();
    assert_eq!([notices(), notices()], [1, 0]);
    assert!(run(cache.path(), "tables list").1.contains("3 tables"));
}
