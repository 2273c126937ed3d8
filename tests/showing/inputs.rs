//! Boards on standard input: the written cases, streams, and what is refused.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;

use crate::{common, feed};

const COUNT: [&str; 3] = ["solve", "--format", "count"];

#[test]
fn every_case_gives_its_counts_or_its_error() {
    for line in include_str!("../fixtures/cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let options = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let arguments: Vec<&str> = COUNT.into_iter().chain(options).collect();
        let run = feed(&arguments, case["input"].as_str().unwrap());
        if let Some(error) = case["error"].as_str() {
            assert!(run.code == 2 && run.err.contains(error), "{line}: {run:?}");
        } else {
            let counts = case["counts"].as_array().unwrap();
            let lines: String = counts.iter().map(|count| format!("{count}\n")).collect();
            let code = i32::from(counts.iter().any(|count| count == -1));
            assert_eq!((run.code, run.out), (code, lines), "{line}");
        }
    }
}

fn start(arguments: &[&str]) -> Child {
    let mut command = common::process();
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn a_program_can_write_one_board_and_wait() {
    for (options, talk) in [
        ("--format count", [("8 0 4/5 6 2/1 7 3\n", "19"), ("1 2 3/4 0 5\n", "1")]),
        ("--format count", [("[[8,0,4],\n[5,6,2],\n[1,7,3]]\n", "19"), ("[[1,2],[0,3]]\n", "1")]),
        ("--format moves --size 2x3", [("1 2 3\n0 4 5\n", "RR"), ("1 2 3 4 0 5\n", "R")]),
        ("--judge poj1077", [("1 2 3 4 5 6 7 x 8\n", "r"), ("1 2 3 4 5 x 7 8 6\n", "d")]),
        ("--judge boj11112", [("2\n\n123\n4#5\n786\n", "2"), ("\n123\n456\n87#\n", "impossible")]),
    ] {
        let mut child = start(&["solve"].into_iter().chain(options.split(' ')).collect::<Vec<_>>());
        let (sender, answers) = mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines.map(Result::unwrap).try_for_each(|line| sender.send(line))
        });
        for (board, answer) in talk {
            child.stdin.as_mut().unwrap().write_all(board.as_bytes()).unwrap();
            let heard = answers.recv_timeout(Duration::from_secs(60));
            assert_eq!(heard.as_deref(), Ok(answer), "{options}: {board}");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_bad_board_is_reported_with_its_line_after_the_results_before_it() {
    let good = "8 0 4 5 6 2 1 7 3\n".repeat(5000);
    let run = feed(&COUNT, format!("{good}8 0 4 5 6 2 1 7 7\n{good}"));
    run.prints(2, &"19\n".repeat(5000));
    assert_eq!(run.err, "error: line 5001: tile 7 appears twice and 3 is missing\n");
}

#[test]
fn a_dropped_number_gives_one_notice() {
    let run = feed(&COUNT, "21 8 0 4 5 6 2 1 7 3\n22 2 8 3 0 1 5 7 6 4\n");
    run.prints(0, "19\n15\n");
    assert!(run.err.starts_with("note: line 1: ignoring \"21\"") && run.err.lines().count() == 1);
}

#[test]
fn input_past_a_limit_is_refused_without_waiting_for_its_end() {
    let wide: String =
        (0..202).map(|n| format!("{n}{}", if n == 100 { "/" } else { " " })).collect();
    for (input, limit) in [
        ("1 ".repeat(1 << 20), "at most 1 MiB"),
        (wide + "\n", "at most 100 rows and 100 columns"),
        ("[".repeat(9) + "\n", "more than 8 deep"),
        ("PK\x03\x04\x14\0\0\0".to_owned(), "binary file"),
    ] {
        let mut child = start(&COUNT);
        let mut open_input = child.stdin.take().unwrap();
        // The program may be gone before all is written.
        let _ = open_input.write_all(input.as_bytes());
        let (sender, ending) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
        let output = ending.recv_timeout(Duration::from_secs(60)).expect(limit);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(limit), "{output:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_boards_quietly() {
    let mut child = start(&["solve", "--show"]);
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"867/254/301\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
