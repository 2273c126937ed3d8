//! Goals that leave cells open or name their own tiles, and the boards that go with them.

use fbound::puzzle::{Goal, Scrambler};
use fbound::text::{Reader, parse_goal};

use crate::{outcome, with_notices};

fn read(goal: &str, text: &str) -> Vec<String> {
    outcome(Reader::new(text.as_bytes()).goal(goal.parse().unwrap()))
}

#[test]
fn goals_are_read_as_people_write_them() {
    for (text, shown) in [
        ("1 2 3/* * */* * *", "1 2 3/* * */* * *"),
        ("123******", "1 2 3/* * */* * *"),
        ("1,2,3\r\n*,*,*\r\n*,*,_\r\n", "1 2 3/* * */* * 0"),
        ("\u{feff}# the top row\nGoal:\n[[1, 2], [\"*\", \"*\"]]", "1 2/* *"),
        ("1 2 3/4 5 6/7 8 *", "1 2 3/4 5 6/7 8 0"),
        ("1 2 3/4 5 6/7 * 0", "1 2 3/4 5 6/7 8 0"),
        ("1 2 3/4 5 6/7 8 9", "1 2 3/4 5 6/7 8 0"),
        ("1 2 x/4 5 6/7 8 9", "1 2 0/4 5 6/7 8 9"),
        ("332/221/110", "3 3 2/2 2 1/1 1 0"),
        ("1 1 2 3/2 4 5 0", "1 2 3/4 5 0"),
        ("3,3,2\n2,2,1\n1,1,\n", "3 3 2/2 2 1/1 1 0"),
        ("\t2\t3\n4\t5\t6\n", "0 2 3/4 5 6"),
        ("1,1,\n*,*,\n", "1 1/* *"),
        ("My goal\n```\n| R | R |\n|---|---|\n|   | G |\n```\n", "R R/_ G"),
        ("RRG/GB.", "R R G/G B _"),
        ("1 1 2 3\n2 4 5 6\n3 7 8 0", "1 2 3/4 5 6/7 8 0"),
        ("rate your mind pal_", "R A T E/Y O U R/M I N D/P A L _"),
        ("B E X/* 0 *", "B E X/* _ *"),
        ("Rows:2", "rows:2"),
        ("fringe\n", "fringe"),
    ] {
        let goal: Goal = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(goal.to_string(), shown);
        assert_eq!(shown.parse::<Goal>().unwrap(), goal);
    }
    let sized = parse_goal(b"1 1 2 3/2 4 5 0", "2x4".parse().ok()).unwrap();
    assert_eq!(sized.to_string(), "1 1 2 3/2 4 5 0");
    let utf16 = Vec::from_iter("\u{feff}R G\r\nG _".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(parse_goal(&utf16, None).unwrap().to_string(), "R G/G _");
}

#[test]
fn a_faulty_goal_is_refused_with_its_fault() {
    for (text, words) in [
        ("1 1 2/2 3 3", "no blank"),
        ("R G B/B G R", "no blank"),
        ("1 1 _/2 2 _", "several blanks"),
        ("1 1 2/2 _", "rows differ"),
        ("1 1 2 2 3 0", "--size"),
        ("rows:0", "such as rows:1"),
        ("rows:", "such as rows:1"),
        ("goals.txt", "no board"),
        ("goal_file", "no board"),
        ("", "no board"),
    ] {
        let error = text.parse::<Goal>().unwrap_err().to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_board_must_hold_the_tiles_of_its_goal() {
    for (goal, text, words) in [
        ("last", "1 1 2/2 3 0", "tile 1 appears twice"),
        ("rows:1", "1 2 3/4 4 0", "tile 4 appears twice"),
        ("1 2 3/* * *", "1 2 3/4 4 0", "tile 4 appears twice"),
        ("1 1 2/2 3 0", "1 1 1/2 3 0", "3 of tile 1 where the goal has 2, and too few of 2"),
        ("1 2 _/4 5 6", "1 2 3/4 5 0", "a tile 3 that is not in the goal, and 6 is missing"),
        ("1 1 2/2 3 0", "1 1 0/2 3 0", "two blanks"),
        ("1 1 2/2 3 0", "1 1/2 2/3 0", "written as 3x2"),
        ("RRG/GB_", "R R G/G Z _", "a tile Z that is not in the goal, and B is missing"),
        ("RRG/GB_", "GRB/R_Y", "a tile Y that is not in the goal"),
        (
            "J K */* * *",
            "A B C/D _ E",
            "more other tiles than the goal has room for, and J is missing",
        ),
        ("A B */* * *", "1 2 3/4 0 5", "a tile 1 that is not in the goal"),
        ("D W */* * *", "W B J/D R X", "the blank is missing"),
        ("* * 2/* 10 _", "_ 2 2/10 10 10", "2 of tile 2 where the goal has 1"),
        ("RRG/GB_", r#"{"board": "GRB/R_G", "goal": "GGR/RB_"}"#, "another goal"),
        ("R R */* * *", "R R R/G B _", "3 of tile R where the goal has 2"),
    ] {
        let read = read(goal, text);
        assert!(read.len() == 1 && read[0].contains(words), "{text} for {goal}: {read:?}");
    }
    assert_eq!(read("R R */* * *", "g r g/r y 0"), ["G R G/R Y _"]);
    assert_eq!(read("1 2 _/* * *", "1 2 6/4 _ 5\n1 2 3/4 6 5\n"), ["1 2 6/4 0 5", "1 2 3/4 0 5"]);
}

#[test]
fn boards_of_such_tiles_are_read_in_the_usual_forms() {
    let forms: [fn(&str) -> String; 9] = [
        |board| format!("{board}\n"),
        |board| board.replace('/', " ") + "\n",
        |board| board.replace('/', "\n") + "\n\n",
        |board| board.replace('/', "\r\n").replace(' ', ",") + "\r\n",
        |board| format!("Board:\n{}\n", board.replace('/', "\n").replace(' ', "\t")),
        |board| format!("| {} |\n\n", board.replace(' ', " | ").replace('/', " |\n| ")),
        |board| format!("start = [[{}]]\n", board.replace(' ', ", ").replace('/', "], [")),
        |board| format!("{{\"board\": [\"{}\"]}}\n", board.replace([' ', '/'], "\", \"")),
        |board| format!("x,{board}\n"),
    ];
    for goal in [
        "1 1/2 0",
        "2 2/3 3/1 0",
        "3 3 2/2 2 1/1 1 0",
        "1 2 _/4 5 6/7 8 9",
        "1 1 1 1/1 2 2 2/2 2 3 3/3 3 3 0",
        "10 20 30/500 0 9999",
        "BEX/ABE/DD_",
        "RATE/YOUR/MIND/PAL_",
        "R R R/* * */* * *",
    ] {
        let goal: Goal = goal.parse().unwrap();
        let (solved, mut scrambler) =
            (goal.board(goal.shape().unwrap()).unwrap(), Scrambler::new(4));
        for batch in [1, 2, 5].repeat(20) {
            let boards = Vec::from_iter((0..batch).map(|_| scrambler.uniform(&solved).to_string()));
            let mut texts =
                forms.map(|form| String::from_iter(boards.iter().map(|it| form(it)))).to_vec();
            texts[8].insert_str(0, "name,board\n");
            if boards[0].len() < 2 * solved.tiles().len() {
                texts.extend([0, 1, 2].map(|form| texts[form].replace(' ', "")));
            }
            for text in texts {
                let (read, notices) = with_notices(Reader::new(text.as_bytes()).goal(goal.clone()));
                assert_eq!(read, boards, "{text:?} for {goal}: {notices:?}");
            }
        }
    }
}
