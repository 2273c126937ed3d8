use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use fbound::analysis::Comparison;
use rustix::process::{Pid, Signal, kill_process};

use serde_json::json;

use crate::{common, run};

const EXAMPLE: &str = "exec:python3 examples/manhattan.py";

#[test]
fn the_example_searches_exactly_as_manhattan_does_but_proves_nothing() {
    let words = "compare --size 2x4 --goal snail --depth 18 --count 3 --format json \
                 --algorithm astar --algorithm idastar --heuristic manhattan --heuristic";
    let objects = run(words, &[EXAMPLE]).exits(0).objects();
    assert_eq!(objects.len(), 12);
    for algorithm in objects.chunks(6) {
        for (own, external) in algorithm.iter().zip(&algorithm[3..]) {
            for field in ["moves", "generated", "expanded", "estimate"] {
                assert_eq!(own[field], external[field]);
            }
            assert_eq!((&own["optimal"], &external["optimal"]), (&json!(true), &json!(false)));
        }
    }
}

#[test]
fn one_child_serves_all_boards_of_a_shape_and_learns_the_goal() {
    let heuristic = "exec:echo \"$FBOUND_ROWS by $FBOUND_COLS: $FBOUND_GOAL\" >&2; while read b; do echo 0; done";
    let boards = ["1 0 2/3 4 5", "1 2 0/3 4 5", "3 1 2/0 4 5"];
    let output =
        run("solve --goal first --format count --heuristic", &[&[heuristic], &boards[..]].concat());
    assert_eq!((&*output.out, &*output.err), ("1\n2\n1\n", "2 by 3: 0 1 2 3 4 5\n"));
}

#[test]
fn wild_estimates_give_neither_a_proof_nor_a_false_bound() {
    for answer in ["1000000000", "2.5", "$(( (n += 1) % 3 * 9 ))"] {
        let heuristic = format!("max(manhattan,exec:while read b; do echo {answer}; done)");
        for flag in ["--canonical", "--algorithm=astar"] {
            let found =
                &run("solve 412053 --size 2x3 --format json --heuristic", &[&heuristic, flag])
                    .exits(0)
                    .objects()[0];
            assert_eq!(found["optimal"], false);
            assert!(found["lower_bound"].as_u64().unwrap() <= 4, "{found}");
            let end = common::replay(&[4, 1, 2, 0, 5, 3], 3, found["moves"].as_str().unwrap());
            assert_eq!(end.unwrap(), [1, 2, 3, 4, 5, 0]);
        }
    }
    run("solve 123456708 --all --heuristic", &[EXAMPLE])
        .exits(2)
        .notes("--all cannot be used with an exec:");
}

#[test]
fn a_fraction_is_rounded_up_but_a_rounding_error_is_not() {
    for (printed, estimate) in [("2.5", 3), ("2.0000000001", 2), ("' 3.0 '", 3), ("-0.0", 0)] {
        let heuristic = format!("exec:while read b; do echo {printed}; done");
        let objects = run("compare 123456708 --format json --heuristic", &[&heuristic]).objects();
        assert_eq!(objects[0]["estimate"], estimate);
    }
}

#[test]
fn a_child_that_dies_or_prints_nonsense_is_reported() {
    let cases = [
        ("exit 7", "exit status: 7"),
        ("read b; echo 0", "asked about 8 6 7/2 5 4/3 0 1, ended"),
        ("exec >&-; sleep 600", "closed its input or output"),
        ("read b; echo hello; sleep 600", "printed \"hello\""),
        ("read b; echo -1", "printed \"-1\""),
        ("read b; echo nan", "printed \"nan\""),
        ("read b; echo 1e10", "printed \"1e10\""),
        ("read b; echo", "printed \"\""),
        ("read b; while printf 0; do :; done", "not a number"),
        ("while read b; do printf '0\\n0\\n'; done", "more than one line"),
    ];
    for (command, expected) in cases {
        let heuristic = format!("exec:{command}");
        run("solve 867254301 --heuristic", &[&heuristic])
            .exits(2)
            .notes(&heuristic)
            .notes(expected);
    }
}

/// The test reads standard error to its end, which comes only once `sleep` is gone too.
#[test]
fn a_child_that_stalls_is_ended_with_its_own_children() {
    run("solve 867254301 --exec-timeout 100ms --heuristic", &["exec:sleep 600; true"])
        .exits(2)
        .notes("gave no answer in 100ms");
}

#[test]
fn unless_it_keeps_going_a_comparison_ends_on_a_broken_command_before_any_search() {
    let [goal, ..] = crate::goals(2, 2);
    let with = |name: &str| crate::options(&goal).heuristic(name.parse().unwrap());
    let boards = [goal.clone()];
    let mut comparison = Comparison::new(&boards, ["manhattan", "exec:false"].map(with)).unwrap();
    assert!(comparison.run(|_, _, _| ()).is_err() && comparison.contenders().is_empty());
}

#[test]
fn an_interrupt_ends_a_stalled_child_and_keeps_the_finished_results() {
    let stalling = "exec:read b; echo 0; read b; echo stalled >&2; sleep 600";
    let mut command = common::process();
    command
        .args("compare --count 2 --exec-timeout 1h --heuristic manhattan --heuristic".split(' '));
    let mut child =
        command.arg(stalling).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(errors.any(|line| line == "stalled"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    errors.for_each(drop);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8(output.stdout).unwrap().contains("2/2"));
}

#[test]
fn contenders_that_disagree_are_flagged() {
    let tripled = format!("{EXAMPLE} | while read h; do echo $((3 * h)); done");
    let words = "compare --count 5 --algorithm astar --heuristic manhattan --heuristic";
    run(words, &[&tripled])
        .exits(1)
        .prints("DISAGREEMENT")
        .prints("moves by manhattan")
        .notes("disagree");
    let data = run(words, &[&tripled, "--format", "json"]).exits(1).notes("DISAGREEMENT");
    assert_eq!(data.objects().len(), 10);
}

/// A command that leaves its process group, and takes the pipes with it.
const ESCAPING: &str =
    "python3 -c 'import os, sys; os.setsid(); print(\"escaped\", file=sys.stderr)\nwhile 1: pass'";

#[test]
fn a_stalled_child_is_ended_in_any_process_group() {
    run(
        "solve 867254301 --exec-timeout 2s --heuristic",
        &[&format!("exec:({ESCAPING}; true); true")],
    )
    .exits(2)
    .notes("gave no answer in 2s");
}

#[test]
fn a_daemon_that_keeps_the_pipes_does_not_hold_up_the_timeout() {
    // It answers once and never reads. Two of the big boards are more than a pipe holds.
    let daemon = "python3 -c 'import os, select\nif os.fork() == 0:\n os.setsid(); os.close(2); print(0, flush=True); p = select.poll(); p.register(0, 0); p.poll()'";
    let board = run("scramble --size=100x100 --seed=1", &[]).out;
    for board in ["867254301", &board] {
        run("solve --exec-timeout 2s --heuristic", &[&format!("exec:{daemon}"), board])
            .exits(2)
            .notes("gave no answer in 2s");
    }
}

fn start(heuristic: &str, timeout: &str) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut command = common::process();
    command.args(["solve", "123456708", "--format=count", "--exec-timeout", timeout]);
    command.args(["--heuristic", heuristic]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let errors = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    (child, errors)
}

#[test]
fn a_busy_child_does_not_outlive_fbound() {
    for signal in [Signal::TERM, Signal::HUP, Signal::KILL, Signal::INT] {
        let (mut child, mut errors) = start(&format!("exec:{ESCAPING}; true"), "1h");
        assert!(errors.any(|line| line == "escaped"));
        // Ctrl-C is pressed again and again.
        while child.try_wait().unwrap().is_none() {
            kill_process(Pid::from_child(&child), signal).unwrap();
            std::thread::sleep(Duration::from_millis(10));
        }
        // Standard error ends only once the heuristic's processes are gone too.
        let (sender, ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(errors.count()));
        assert!(ended.recv_timeout(Duration::from_secs(60)).is_ok(), "{signal:?}");
    }
}

#[test]
fn time_in_which_fbound_is_suspended_is_no_stall() {
    let folder = tempfile::tempdir().unwrap();
    let resumed = folder.path().join("resumed");
    let wait = format!("until [ -e '{}' ]; do sleep 0.1; done", resumed.display());
    let slow = format!("exec:read b; echo asked >&2; {wait}; while echo 0; read b; do :; done");
    let (child, mut errors) = start(&slow, "3s");
    assert!(errors.any(|line| line == "asked"));
    kill_process(Pid::from_child(&child), Signal::STOP).unwrap();
    std::thread::sleep(Duration::from_millis(3500));
    kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
    std::thread::sleep(Duration::from_millis(100));
    std::fs::write(resumed, "").unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"1\n", "{:?}", errors.next());
}
