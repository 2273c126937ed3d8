//! `check` and `compare` with heuristics that are wrong, slow or broken.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::{common, run};

const CRASHING: &str = "exec:read b; echo 0; exit 7";
const STALLING: &str = "exec:sleep 600";
const TOO_HIGH: &str = "exec:while read b; do echo 4; done";
const SLOW: &str = "exec:while read b; do sleep 0.02; echo 0; done";

fn each<'a>(heuristics: &[&'a str]) -> Vec<&'a str> {
    heuristics.iter().flat_map(|&heuristic| ["--heuristic", heuristic]).collect()
}

#[test]
fn check_has_a_row_for_each_heuristic_whatever_the_others_do() {
    let words = "check --size 2x2 --exec-timeout 1s";
    let all = each(&[CRASHING, "hamming", STALLING, TOO_HIGH, "pdb:7-8"]);
    let found = run(&format!("{words} --format json"), &all).exits(2).notes("status: 7").objects();
    let error = |at: usize| found[at].get("error").map(|error| error.as_str().unwrap());
    assert!(error(0).unwrap().contains("status: 7") && error(2).unwrap().contains("no answer"));
    assert!(error(1).is_none() && error(3).is_none() && error(4).unwrap().contains("4x4"));
    assert_eq!(
        (&found[1]["heuristic"], &found[1]["admissible"]),
        (&json!("misplaced"), &json!(true))
    );
    assert_eq!((&found[3]["admissible"], &found[3]["exhaustive"]), (&json!(false), &json!(true)));

    let text = run(words, &each(&["manhattan", CRASHING])).exits(2).prints("FAILED").out;
    let squeezed = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(squeezed.contains("manhattan yes yes 12 3.00 100.0%"), "{text}");
    assert!(squeezed.contains(&format!("{CRASHING} failed")), "{text}");
    run(words, &each(&["manhattan", TOO_HIGH])).exits(1).prints("NOT ADMISSIBLE");
    run("check --size 2x2", &each(&["manhattan", "zero"])).exits(0);
}

#[test]
fn check_stops_at_the_time_limit_and_says_what_it_covered() {
    let words = "check --time-limit 1s --heuristic";
    let found = &run(words, &[SLOW, "--size=3x3", "--format=json"]).exits(3).objects()[0];
    assert_eq!((&found["stopped"], &found["exhaustive"]), (&json!("time"), &json!(false)));
    assert_eq!(found["total"], 181_440);
    assert!(found["states"].as_u64().unwrap() <= 51);
    run(words, &[SLOW, "--size=3x3"]).exits(3).prints("at the time limit").prints("of 181,440");
    run(words, &[SLOW, "--size=3x4"]).exits(3).prints("of 200 scrambles");
    run("check --time-limit 2s --size 2x5 --heuristic", &[TOO_HIGH])
        .exits(1)
        .prints("NOT ADMISSIBLE");

    let stalled = run(words, &[STALLING, "--size=3x3", "--exec-timeout=1h", "--format=json"]);
    let found = &stalled.exits(3).objects()[0];
    assert_eq!((&found["states"], &found["admissible"]), (&json!(0), &json!(null)));
}

#[test]
fn a_crash_keeps_the_faults_that_were_found_before_it() {
    let crashing = "exec:for n in 1 2 3; do read b; echo 4; done";
    run("check --size 2x2 --heuristic", &[crashing])
        .exits(2)
        .prints("NOT ADMISSIBLE")
        .notes("ended");
    let found = &run("check --size 2x2 --format json --heuristic", &[crashing]).objects()[0];
    assert_eq!((&found["admissible"], &found["consistent"]), (&json!(false), &json!(null)));
}

#[test]
fn an_interrupted_check_prints_what_it_has_found() {
    // The first answer is for the goal, before the test begins.
    let stalling =
        "exec:for n in 0 1 2 3; do read b; echo 0; done; read b; echo stalled >&2; sleep 600";
    let mut command = common::process();
    command.args("check --size 3x3 --exec-timeout 1h --format json".split(' '));
    command.args(each(&[stalling, "zero"])).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(errors.any(|line| line == "stalled"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(errors.any(|line| line == "Interrupted before zero was tested."));
    errors.for_each(drop);
    let output = child.wait_with_output().unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!((&found["stopped"], &found["states"]), (&json!("interrupted"), &json!(3)));
}

#[test]
fn compare_goes_on_past_a_contender_that_fails() {
    let words = "compare --depth 6 --count 2 --exec-timeout 1s --format";
    let all = each(&["exec:false", CRASHING, "manhattan"]);
    let records = run(&format!("{words} json"), &all).exits(2).notes("status: 7").objects();
    let statuses = Vec::from_iter(records.iter().map(|record| record["status"].as_str().unwrap()));
    assert_eq!(statuses, ["error", "error", "solved", "solved"]);
    assert!(records[1]["error"].as_str().unwrap().contains("status: 7"));
    assert!(records[2].get("error").is_none());

    for (format, count) in [("csv", 4), ("csv --by-depth", 3)] {
        let text = run(&format!("{words} {format}"), &all).exits(2).out;
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        assert_eq!(reader.headers().unwrap().iter().next_back(), Some("error"));
        assert_eq!(reader.records().map(Result::unwrap).count(), count);
    }
    let output = run(&format!("{words} text --by-depth"), &each(&[STALLING, "manhattan"]));
    output.exits(2).prints("exec:sleep 600  failed").prints("2/2").prints("no answer in 1s");
}
