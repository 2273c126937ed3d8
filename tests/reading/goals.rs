//! Goals in the text: none is solved, and none goes unsaid.

use fbound::puzzle::Goal;
use fbound::text::{Reader, parse_board};

use crate::{BOARD, expand, notices, outcome, read};

const SNAIL: &str = "1 2 3/8 0 4/7 6 5";
const FIRST: &str = "0 1 2/3 4 5/6 7 8";

/// The goal of each board under `--goal-from-input`, then the error if there is one.
fn own_goals(text: &str) -> Vec<String> {
    let text = expand(text).replace("SNAIL", SNAIL).replace("FIRST", FIRST);
    let mut reader = Reader::new(text.as_bytes()).goal_from_input(true);
    let next = || {
        Some(reader.next()?.map_or_else(
            |error| error.to_string(),
            |board| {
                assert_eq!(board.to_string(), BOARD, "{text}");
                reader.record().goal.as_ref().unwrap().to_string()
            },
        ))
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn each_board_takes_the_labelled_goal_its_field_or_the_next_board() {
    for text in [
        "GRID\n\nSNAIL\n\nGRID\n\nFIRST",
        "2\nGRID\nSNAIL\nGRID\nFIRST",
        "Start:\nGRID\nGoal:\nSNAIL\nStart:\nGRID\nGoal:\nFIRST",
        "Goal:\nSNAIL\nStart:\nGRID\nGoal:\nFIRST\nStart:\nGRID",
        "804562173 -> 123804765\n804562173 -> 012345678",
        "target,board\nSNAIL,FLAT\nFIRST,FLAT",
        "name,board\nstart,FLAT\ngoal,SNAIL\nstart,FLAT\nGoal state,FIRST",
        "puzzle,expected\nFLAT,SNAIL\nFLAT,FIRST",
        "s0,s1,s2,s3,s4,s5,s6,s7,s8,g0,g1,g2,g3,g4,g5,g6,g7,g8\n8,0,4,5,6,2,1,7,3,1,2,3,8,0,4,7,6,5\n8,0,4,5,6,2,1,7,3,0,1,2,3,4,5,6,7,8",
        "{\"type\":\"goal\",\"board\":\"SNAIL\"}\n{\"type\":\"start\",\"board\":\"FLAT\"}\n{\"goal\":\"first\"}\n{\"board\":\"FLAT\"}",
        r#"[{"board":"FLAT","options":{"goal":"SNAIL"}},{"board":"FLAT","expected":"FIRST"}]"#,
        "board,goal\nFLAT,snail\nFLAT,first",
        r#"[{"goal":"SNAIL","board":"FLAT"},{"board":"FLAT","goal":"first"}]"#,
        r#"{"goal":"FIRST","puzzles":[{"board":"FLAT","goal":"SNAIL"},{"board":"FLAT"}]}"#,
    ] {
        assert_eq!(own_goals(text), [SNAIL, FIRST], "{text}");
    }
    assert_eq!(own_goals("Goal: SNAIL\n\nGRID\n\nGRID"), [SNAIL; 2]);
}

#[test]
fn a_board_without_its_goal_is_an_error() {
    for (text, error) in [
        ("FLAT\nSNAIL\nFLAT", "line 3: this board has no goal"),
        ("board,goal\nFLAT,SNAIL\nFLAT,\nFLAT,FIRST", "line 3: this board has no goal"),
        ("board,goal\nFLAT,SNAIL\nFLAT,\nFLAT,", "line 3: this board has no goal"),
        ("Start: FLAT\nGoal: SNAIL\nStart: FLAT\nStart: FLAT", "line 3: this board has no goal"),
        ("FLAT\nSNAIL\nFLAT\n1 2/3 0", "line 3: the goal has another size"),
    ] {
        let goals = own_goals(text);
        assert!(
            goals.len() == 2 && goals[0] == SNAIL && goals[1].starts_with(error),
            "{text}: {goals:?}"
        );
    }
}

#[test]
fn a_record_never_loses_its_goal_in_silence() {
    let lost = "{\"start\":\"FLAT\",\"goal\":null}\n".repeat(2);
    assert!(own_goals(&lost)[0].contains("has no goal"));
    assert!(
        notices(r#"{"board":"FLAT","goal":"blank top left"}"#)[0]
            .contains("no goal that can be read")
    );
    for text in [
        "name,board\nstart,FLAT\ngoal,012345678",
        r#"{"board":"FLAT","options":{"goal":"012345678"}}"#,
        r#"{"board":"FLAT","meta":{"params":{"goal":"012345678"}}}"#,
        "s0,s1,s2,s3,s4,s5,s6,s7,s8,g0,g1,g2,g3,g4,g5,g6,g7,g8\n8,0,4,5,6,2,1,7,3,0,1,2,3,4,5,6,7,8",
    ] {
        assert!(read(text)[0].contains("states another goal"), "{text}");
    }
    for text in [
        r#"{"board":{"0":"FLAT","1":"FLAT"},"goal":{"0":"012345678","1":"012345678"}}"#,
        r#"{"starts":["FLAT","FLAT"],"goals":["012345678","012345678"]}"#,
        r#"{"columns":["goal","start"],"data":[["012345678","FLAT"]]}"#,
    ] {
        assert!(read(text)[0].contains("the goals stand apart"), "{text}");
    }
    assert!(
        own_goals("a = FLAT\nb = FLAT\nc = FLAT\ngoal = FIRST")[1].contains("on line 2 was taken")
    );
    let long = format!(
        "{{\"boards\": [\n{}\"FLAT\"],\n\"goal\": \"first\"}}",
        "\"FLAT\",\n".repeat(60_000)
    );
    assert!(notices(&long)[0].ends_with("give --goal first"));
}

#[test]
fn exactly_two_unlabelled_boards_get_a_notice() {
    assert!(notices("GRID\n\nGRID")[0].ends_with("give --goal-from-input"));
    for text in ["GRID", "FLAT\nFLAT\nFLAT", "Puzzle 1\nGRID\nPuzzle 2\nGRID", "2\nFLAT\nFLAT"] {
        assert_eq!(notices(text), [""; 0], "{text}");
    }
}

#[test]
fn a_goal_is_known_however_long_its_name() {
    for name in ["sliding_puzzle_goal", "theVeryLongNameOfTheGoalState", "EXPECTED_PUZZLE_TARGET"] {
        let results = read(&format!("start = [FLAT]\n{name} = [0 1 2 3 4 5 6 7 8]"));
        assert!(results.len() == 1 && results[0].contains("states another goal"), "{name}");
    }
}

#[test]
fn a_goal_in_the_text_is_never_solved() {
    for text in [
        "GRID\n\nGoal state (3x3):\n1 2 3\n8 0 4\n7 6 5",
        "GRID\n\nThe goal is to reach these tiles:\n1 2 3\n8 0 4\n7 6 5",
        "GRID\n\nFinal state\n1 2 3\n8 0 4\n7 6 5",
        "Our goal looks like this:\n123804765\nand we start with:\nGRID",
    ] {
        assert!(read(text).last().unwrap().ends_with("--goal \"1 2 3/8 0 4/7 6 5\""), "{text}");
        let text = expand(text);
        assert_eq!(outcome(Reader::new(text.as_bytes()).goal(Goal::Snail)), [BOARD], "{text}");
    }
    for alone in [
        "Goal: 123804765",
        "Goal:\n3\n123/804/765",
        r#"{"goal": 123804765}"#,
        "name,board\ngoal,123804765",
    ] {
        assert_eq!(parse_board(alone, None).unwrap().to_string(), SNAIL);
    }
}

#[test]
fn another_goal_by_name_or_in_a_comment_gives_a_notice() {
    let first = "\"0 1 2/3 4 5/6 7 8\"";
    for (text, goal) in [
        ("Goal: first\nGRID", "first"),
        ("Goal: first please\nGRID", "first"),
        ("GRID\nGoal: snail", "snail"),
        (r#"{"meta":{"goal":"first"},"boards":[[FLAT]]}"#, "first"),
        (r#"{"board":[FLAT],"goal":"first"}"#, "first"),
        ("board,goal\n804562173,first", "first"),
        ("# Some boards. Goal: blank FIRST. Easiest first.\nGRID", "first"),
        ("/* goal: spiral */\nGRID", "snail"),
        ("# goal: 0 1 2 3 4 5 6 7 8\nGRID", first),
        ("# goal:\n# 0 1 2\n# 3 4 5\n# 6 7 8\nGRID", first),
        ("GRID\n// goal 012345678", first),
    ] {
        assert_eq!(read(text), [BOARD], "{text}");
        assert!(notices(text)[0].ends_with(&format!("give --goal {goal}")), "{text}");
    }
    for text in [
        "Goal: last\nGRID",
        "# goal: 1 2 3 4 5 6 7 8 0\nGRID",
        "# first try\nGRID",
        "# Goal: first find the blank\nGRID",
    ] {
        assert_eq!(notices(text), [""; 0], "{text}");
    }
}

#[test]
fn a_goal_label_below_its_board_is_an_error() {
    for text in [
        "GRID\nStart State\n\n0 1 2\n3 4 5\n6 7 8\nGoal State",
        "0 1 2\n3 4 5\n6 7 8\nGoal State\n\nGRID\nStart State",
        "GRID\n(a) Initial state\n\n0 1 2\n3 4 5\n6 7 8\nFigure 2: Final state",
        "FLAT (start)\n0 1 2 3 4 5 6 7 8 (goal)",
        "0 1 2 3 4 5 6 7 8 # goal\nFLAT # start",
    ] {
        let results = read(text);
        assert!(results.last().unwrap().contains("put each label above"), "{text}: {results:?}");
    }
}
