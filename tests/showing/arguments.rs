//! Whether arguments are files, a board each, or the pieces of one.

use std::fs;

use crate::{Run, fbound};

/// Solves among files named as tiles are. Arguments are split as by a shell, with `'` for quotes.
/// The board on standard input takes 2 moves.
fn count(line: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, board) in [("a.txt", "283015764"), ("1", "123456708"), ("x", "123046758")] {
        fs::write(folder.path().join(name), board).unwrap();
    }
    fs::write(folder.path().join("bad.txt"), "123456780\n\n1 2 3\n4 5 6\n7 7 0\n").unwrap();
    fs::create_dir(folder.path().join("3")).unwrap();
    let words = line.split('\'').enumerate().flat_map(|(at, part)| match at % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    let mut command = fbound(["solve", "--format", "count"]);
    Run::of(command.args(words).current_dir(&folder).write_stdin("123405786"))
}

#[test]
fn a_board_that_the_shell_split_is_put_together() {
    for line in [
        "8 0 4 5 6 2 1 7 3",
        "8 - 4 5 6 2 1 7 3",
        "8 . 4 5 6 2 1 7 3",
        "8 x 4 5 6 2 1 7 3",
        "8 None 4 5 6 2 1 7 3",
        "7 -1 3 4 5 1 0 6 2",
        "8 0 4/5 6 2/1 7 3",
        "8 0 4 / 5 6 2 / 1 7 3",
        "[8, 0, 4, 5, 6, 2, 1, 7, 3]",
        "[[8, 0, 4], [5, 6, 2], [1, 7, 3]]",
        "804 562 173",
        "8,0,4 5,6,2 1,7,3",
        "'8 0 4' '5 6 2' '1 7 3'",
        "3 '8 0 4' '5 6 2' '1 7 3'",
        "Start: 804562173",
        "'Start: 804562173' 'Goal: 123456780'",
    ] {
        assert_eq!(count(line).out, "19\n", "{line}");
    }
}

#[test]
fn a_first_row_is_not_taken_for_a_small_board() {
    for line in ["1234 5678 9abc de0f", "1,2,3,4 5,6,0,7", "'1 2 3 4' '5 6 0 7'"] {
        count(line).prints(0, "1\n");
    }
    count("1230 4567 89ab cdee").refuses(2, "tile 14 appears twice");
}

#[test]
fn a_board_may_begin_with_a_dash() {
    for line in ["- 1 3 2", "'- 1/3 2'", "-,1,3,2", "-1,0,2,1", "-1, 0, 2, 1", "-- - 1 3 2"] {
        count(line).prints(0, "2\n");
    }
    count("1032 --goal '- 1/3 2'").prints(0, "1\n");
    count("--thread-count 2").refuses(2, "unexpected argument");
}

#[test]
fn boards_files_and_standard_input_are_solved_in_order() {
    count("804562173 '1 2/0 3' a.txt - 123456780").prints(0, "19\n1\n15\n2\n0\n");
    count("1 x - a.txt").prints(0, "1\n3\n2\n15\n");
    count("8 _ 4 5 6 2 1 7 3 a.txt").prints(0, "19\n15\n");
    count("'4 1 2 5 0 3' '1 2 3 4 0 5' --size 2x3").prints(0, "5\n1\n");
}

#[test]
fn a_missing_file_is_reported_before_any_board_is_solved() {
    for name in ["b.txt", "boards", "t1", "1230.txt", "sets/804562173", "./804562173", "'my set'"] {
        for before in ["", "a.txt", "804562173"] {
            let message = format!("{}: no such file", name.trim_matches('\''));
            count(&format!("{before} {name}")).refuses(2, &message);
        }
    }
    count("8 0 4 5 6 2 1 7 3 boards").refuses(2, "boards: no such file");
    count(".").refuses(2, ". is a folder");
}

#[test]
fn a_bad_board_is_named_and_never_dropped() {
    for (line, out, place) in [
        ("804562173 28301576", "19\n", "\"28301576\": line 1: "),
        ("804562173 283015766 804562173", "19\n", "\"283015766\": line 1: tile 6 appears twice"),
        ("a.txt bad.txt a.txt", "15\n0\n", "bad.txt: line 5: tile 7 appears twice"),
        ("'Start: 804562173' 'Goal: 283015764'", "", "--goal \"2 8 3/0 1 5/7 6 4\""),
        ("4 1 2 5 0 3", "", "give --size"),
        ("''", "", "no board was given"),
    ] {
        let run = count(line);
        run.prints(2, out);
        assert!(run.err.contains(place), "{run:?}");
    }
}
