//! Runs that are stopped from outside.

use std::process::Stdio;
use std::time::Duration;

use crate::{Ended, KORF_1, MANHATTAN, Saved};

/// One of the 17 boards that take 80 moves: weeks of work for Manhattan distance.
const ENDLESS: &str = "15 14 13 12/10 11 8 9/2 6 5 1/3 7 4 0";

/// Sends a signal once the last record's fields are as wanted.
fn stop(saved: &Saved, board: &str, signal: i32, wanted: impl Fn(&[String]) -> bool) -> Ended {
    let mut command = saved.command(&[&[board], &MANHATTAN]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !wanted(&saved.last_record()) {
        assert_eq!(child.try_wait().unwrap(), None, "it ended by itself");
        std::thread::sleep(Duration::from_millis(5));
    }
    // SAFETY: it only signals the child, which has not been waited for.
    unsafe { libc::kill(child.id() as i32, signal) };
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_search_resumes_after_ctrl_c_sigterm_and_kill() {
    let saved = Saved::new();
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let before = saved.last_record();
        let ended = stop(&saved, KORF_1.0, signal, |record| record != before);
        if signal != libc::SIGKILL {
            assert_eq!(ended.code, Some(130), "{ended:?}");
            // All that it reports is in the file.
            let record = saved.last_record();
            assert_eq!(record[2], ended.count("lower_bound").to_string());
            assert_eq!(record[5], ended.count("generated").to_string());
        }
    }
    assert_eq!(saved.solve(&[&[KORF_1.0], &MANHATTAN]).lengths(), [KORF_1.1]);
}

#[test]
fn a_long_iteration_is_saved_while_it_runs() {
    let saved = Saved::new();
    let is_under_way = |record: &[String]| record.get(11).is_some_and(|nodes| nodes != "0");
    stop(&saved, ENDLESS, libc::SIGKILL, is_under_way);
    let record = saved.last_record();
    let resumed = saved.solve(&[&[ENDLESS, "--node-limit", "0"], &MANHATTAN]);
    assert_eq!(resumed.count("lower_bound").to_string(), record[2]);
    assert_eq!(resumed.count("generated").to_string(), record[5]);
}
