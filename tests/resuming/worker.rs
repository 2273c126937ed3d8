//! `fbound worker`.

use serde_json::{Value, json};

use crate::{Ended, common};

pub const BOARD: [u16; 9] = [8, 6, 7, 2, 5, 4, 3, 0, 1];

/// The answers, in the order of the lines.
pub fn feed(lines: Vec<u8>) -> Vec<Value> {
    let mut worker = common::fbound();
    worker.args(["worker", "--threads", "1", "--heuristic", "manhattan"]).write_stdin(lines);
    let ended = Ended::from(worker.output().unwrap());
    assert_eq!(ended.code, Some(0), "{}", ended.err);
    ended.records
}

fn ask_all(requests: impl IntoIterator<Item = Value>) -> Vec<Value> {
    feed(requests.into_iter().flat_map(|request| format!("{request}\n").into_bytes()).collect())
}

fn ask(request: Value) -> Value {
    ask_all([request]).remove(0)
}

fn searches_of(split: &Value, board: &[u16], bound: u32) -> Vec<Value> {
    let search = |unit: &Value| json!({"op": "search", "board": board, "bound": bound, "prefixes": [unit["prefix"]]});
    ask_all(split["units"].as_array().unwrap().iter().map(search))
}

#[test]
fn the_units_of_a_split_add_up_to_the_whole_iteration() {
    let whole = ask(json!({"op": "search", "board": BOARD, "bound": 29}));
    assert_eq!(
        json!([whole["moves"], whole["next_bound"], whole["finished"]]),
        json!([null, 31, 1])
    );
    let split = ask(json!({"op": "split", "board": BOARD, "bound": 29, "count": 50}));
    let parts = searches_of(&split, &BOARD, 29);
    assert!((50..54).contains(&parts.len()));
    let expanded = |answer: &Value| answer["expanded"].as_u64().unwrap();
    assert_eq!(expanded(&split) + parts.iter().map(expanded).sum::<u64>(), expanded(&whole));
    assert!(parts.iter().all(|part| part["moves"].is_null() && part["next_bound"] == 31));
}

#[test]
fn a_solution_includes_its_prefix_even_if_that_is_all_of_it() {
    for (board, length) in [(BOARD, 31), ([1, 2, 3, 0, 4, 6, 7, 5, 8], 3)] {
        let split = ask(json!({"op": "split", "board": board, "bound": length, "count": 100}));
        let parts = searches_of(&split, &board, length);
        let moves = parts.iter().find_map(|part| part["moves"].as_str()).unwrap();
        assert_eq!(moves.len(), length as usize);
        assert_eq!(common::replay(&board, 3, moves).unwrap(), [1, 2, 3, 4, 5, 6, 7, 8, 0]);
    }
}

#[test]
fn a_backward_unit_starts_at_the_goal_and_its_solution_at_the_board() {
    // The goal's blank can only go up or left, and this board's only down or right.
    let board = [0, 1, 3, 4, 2, 5, 7, 8, 6];
    let search = |prefix: &str| json!({"op": "search", "board": board, "bound": 4, "backward": true, "prefixes": [prefix]});
    let answers = ask_all(["U", "L", "D"].map(search));
    assert_eq!(json!([answers[0]["moves"], answers[1]["moves"]]), json!(["RDRD", null]));
    assert!(answers[2]["error"].as_str().unwrap().contains("leaves the board"));
}

#[test]
fn a_plan_foresees_the_iteration() {
    let answers =
        ask_all(["plan", "search"].map(|op| json!({"op": op, "board": BOARD, "bound": 23})));
    // A search also counts its root.
    let children = answers[1]["generated"].as_u64().unwrap() - 1;
    assert_eq!(answers[0]["plan"], json!({"backward": false, "foreseen": children}));

    let limited = ask_all([json!({"op": "plan", "board": BOARD, "bound": 23, "node_limit": 5})]);
    assert_eq!(limited[0]["plan"], answers[0]["plan"]);
}

#[test]
fn a_unit_beyond_the_bound_holds_no_solution() {
    let board = [1, 2, 3, 0, 4, 6, 7, 5, 8];
    let answer = ask(json!({"op": "search", "board": board, "bound": 1, "prefixes": ["RDR"]}));
    assert_eq!(
        json!([answer["moves"], answer["next_bound"], answer["finished"]]),
        json!([null, 3, 1])
    );
}

#[test]
fn a_limit_leaves_units_unfinished_and_a_whole_board_with_a_bound() {
    let answers = ask_all([
        json!({"id": "a", "op": "search", "board": BOARD, "bound": 29, "node_limit": 100}),
        json!({"id": [1], "op": "solve", "board": BOARD, "time_limit": 0}),
        json!({"op": "solve", "board": [1, 2, 3, 0, 4, 5], "rows": 2, "cols": 3}),
    ]);
    let fields = |at: usize, names: [&str; 3]| json!(names.map(|name| &answers[at][name]));
    assert_eq!(fields(0, ["id", "stopped", "finished"]), json!(["a", "nodes", 0]));
    assert_eq!(fields(1, ["id", "stopped", "next_bound"]), json!([[1], "time", 21]));
    assert_eq!(fields(2, ["moves", "stopped", "next_bound"]), json!(["RR", null, 2]));
}

#[test]
fn a_bad_request_gets_an_error_and_the_next_one_its_answer() {
    let cases = [
        (json!({"version": "0.0.0", "novelty": 1}), "not 0.0.0"),
        (json!({"pruning": "14-0"}), "not 14-0"),
        (json!({"op": "dance"}), "unknown variant `dance`"),
        (json!({"prefix": "L"}), "unknown field `prefix`"),
        (json!({"bound": null}), "missing field `bound`"),
        (json!({"bound": -1}), "invalid value"),
        (json!({"bound": 4_000_000_000_u32}), "a bound is at most"),
        (json!({"op": "split"}), "missing field `count`"),
        (json!({"op": "split", "count": u64::MAX}), "a split makes at most"),
        (json!({"op": "solve"}), "takes no `bound`"),
        (json!({"op": "plan", "backward": true}), "takes no `backward`"),
        (json!({"op": "plan", "bound": 4_000_000_000_u32}), "a bound is at most"),
        (json!({"prefixes": ["l"]}), "the letters D, L, R and U"),
        (json!({"prefixes": ["U", "LD"]}), "the prefix LD leaves the board"),
        (json!({"prefixes": ["LRU"]}), "the prefix LR is pruned"),
        (json!({"board": [1, 2, 0]}), "give both rows and cols"),
        (json!({"board": [1, 1, 2, 0]}), "appears twice"),
        (json!({"board": [2, 1, 3, 0]}), "cannot reach the goal"),
        (json!({"time_limit": -1}), "no time in seconds"),
    ];
    let good = json!({"id": 7, "op": "search", "board": BOARD, "bound": 31});
    let changed = |(changes, _): &(Value, &str)| {
        let mut request = good.clone();
        request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        request
    };
    let answers = ask_all(cases.iter().map(changed).chain([good.clone()]));
    for ((_, words), answer) in cases.iter().zip(&answers) {
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(words)), "{answer}");
        assert_eq!(answer["id"], 7);
    }
    assert_eq!(answers[cases.len()]["moves"].as_str().map(str::len), Some(31));

    let long = vec![b'1'; 17 << 20];
    let answers = feed([&b"\xff\n\n[]\n"[..], &long, format!("\n{good}").as_bytes()].concat());
    let errors = Vec::from_iter(answers.iter().map(|answer| answer["error"].is_string()));
    assert_eq!(errors, [true, true, true, false]);
}

#[test]
fn a_worker_runs_no_command() {
    let output = common::fbound().args(["worker", "--heuristic", "exec:cat"]).output().unwrap();
    Ended::from(output).refuses(2, "no heuristic that might overestimate");
}

#[test]
fn an_id_comes_back_as_it_was_written() {
    let ids = ["18446744073709551617", "-9223372036854775809", "0.10000000000000000001", "1e999"];
    for id in ids.into_iter().chain([r#"{"z":[123456789012345678901234567890],"a":null}"#]) {
        for (op, outcome) in [("solve", r#""moves":"R""#), ("unknown", r#""error":"#)] {
            let request = format!(r#"{{"id":{id},"op":"{op}","board":[1,2,0,3]}}"#);
            let output = common::fbound().arg("worker").write_stdin(request).unwrap();
            let answer = String::from_utf8(output.stdout).unwrap();
            assert!(
                answer.contains(&format!(r#""id":{id},"#)) && answer.contains(outcome),
                "{answer}"
            );
        }
    }
}
