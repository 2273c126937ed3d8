//! The options that say what the input is, and what results carry over from it.

use serde_json::{Value, json};

use crate::{EASY, feed, run};

/// By a plain BFS, these take 9 and 12 moves.
const OWN_GOALS: &str = "id,name,start,goal
7,=cmd(),130867254,813047265
8,\"b, c\",570132468,057128463
";

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_case_gives_its_counts_its_notice_or_its_error() {
    for case in records(include_str!("../fixtures/open-cases.jsonl")) {
        let mut arguments = vec!["solve", "--format", "count"];
        arguments.extend(case["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
        let run = feed(&arguments, case["input"].as_str().unwrap());
        match case["error"].as_str() {
            Some(error) => run.refuses(2, error),
            None => assert_eq!(
                (run.code, json!(records(&run.out))),
                (0, case["counts"].clone()),
                "{case}"
            ),
        }
        assert!(case["notice"].as_str().is_none_or(|notice| run.err.contains(notice)), "{run:?}");
    }
}

#[test]
fn results_carry_the_name_the_id_and_the_goal() {
    let found = records(&feed(&["solve", "--goal-from-input", "--format", "json"], OWN_GOALS).out);
    let fields = ["name", "id", "goal", "length"].map(|key| &found[0][key]);
    assert_eq!(json!(fields), json!(["=cmd()", "7", [8, 1, 3, 0, 4, 7, 2, 6, 5], 9]));

    for (command, name) in [
        (&["solve"][..], "name"),
        (&["solve", "--hint"], "hints,name"),
        (&["compare"], "error,board_name"),
    ] {
        feed(&[command, &["--goal-from-input", "--format", "csv"]].concat(), OWN_GOALS)
            .says(0, &format!(",{name},id,goal\n"))
            .says(0, ",'=cmd(),7,8 1 3 0 4 7 2 6 5\n5 7 0 1 3 2 4 6 8,3,3,solved,12,")
            .says(0, ",\"b, c\",8,0 5 7 1 2 8 4 6 3\n");
    }
    let numbered = format!("{{\"board\": {EASY}}}\n{{\"id\": 5, \"board\": {EASY}}}");
    let found = records(&feed(&["solve", "--format", "json"], &*numbered).out);
    assert_eq!([found[0].get("id"), found[1].get("id")], [None, Some(&json!(5))]);
    assert!(feed(&["solve", "--format", "csv"], numbered).err.contains("--format json keeps it"));
}

#[test]
fn what_solve_prints_is_read_back_with_its_goals() {
    for format in ["json", "csv"] {
        let printed = feed(&["solve", "--goal-from-input", "--format", format], OWN_GOALS).out;
        feed(&["solve", "--goal-from-input", "--format", "count"], printed).prints(0, "9\n12\n");
    }
}

#[test]
fn a_checkpoint_keeps_the_names_of_the_boards_that_it_has_solved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    for _ in 0..2 {
        let arguments = ["solve", "--format", "json", "--checkpoint", path.to_str().unwrap()];
        feed(&arguments, format!("name,board\nann,{EASY}")).says(0, "\"name\":\"ann\"}");
    }
}

#[test]
fn many_goals_give_the_lengths_of_a_plain_bfs() {
    let all = crate::common::arrangements(crate::common::shape(2, 3));
    let (mut input, mut expected) = (String::new(), String::new());
    for (start, goal) in all.iter().rev().step_by(3).zip(&all) {
        let distance = crate::common::distances(goal).get(&crate::common::numbers(start)).copied();
        input += &format!("{start}\n{goal}\n");
        expected += &format!("{}\n", distance.map_or(-1, |moves| moves as i32));
    }
    for heuristic in ["auto", "pdb", "walking-distance"] {
        let arguments =
            ["solve", "--goal-from-input", "--format", "count", "--heuristic", heuristic];
        feed(&arguments, &*input).prints(1, &expected);
    }
}

#[test]
fn a_goal_may_be_the_next_argument() {
    let pair = ["solve", "--format", "count", "123406758", EASY];
    assert!(run(&pair).says(0, "2\n3\n").err.contains("give --goal-from-input"));
    run(&[&pair[..], &["--goal-from-input"]].concat()).prints(0, "1\n");
    run(&["solve", "123406758", EASY, "--goal-from-input"]).says(0, "Goal:  1 2 3/0 4 6/7 5 8\n");
    run(&["verify", "123406758", EASY, "--goal-from-input", "--moves", "L"]).says(0, "optimal");
}

#[test]
fn letters_in_an_argument_name_no_file() {
    for board in ["ABC/_DF/GEH", "ABC_DFGEH"] {
        run(&["solve", board, "--format", "moves"]).prints(0, "RDR\n");
    }
}

#[test]
fn options_that_cannot_combine_are_refused() {
    for (arguments, words) in [
        (&["solve", "--goal-from-input", "--goal", "first"][..], "cannot be used with"),
        (&["solve", "--goal-from-input", "--checkpoint", "work"], "it keeps one goal"),
        (&["solve", "--column", "a", "--input-format", "text"], "has no columns"),
        (&["solve", "--judge", "poj1077", "--input-format", "csv"], "cannot be used with"),
        (&["compare", "--count", "3", "--skip-lines", "1"], "cannot be used with"),
    ] {
        feed(arguments, EASY).refuses(2, words);
    }
}
