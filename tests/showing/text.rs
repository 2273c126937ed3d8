//! Notations, grouping, `--show` and colour.

use crate::{EASY, HARDEST, Run, big_board, common, fbound, feed, run, tiles};

#[test]
fn each_notation_is_written_as_asked_and_explained() {
    for (notation, plain, compact, legend) in [
        ("blank", "RRD", "R2D", "where the blank goes"),
        ("tile", "LLU", "L2U", "where a tile slides"),
        ("numbers", "4 5 6", "4 5 6", "the tile that slides"),
    ] {
        let solve =
            |more: &[&str]| run(&[&["solve", "123045786", "--notation", notation], more].concat());
        solve(&["--format", "moves"]).prints(0, &format!("{plain}\n"));
        solve(&["--format", "moves", "--compact"]).prints(0, &format!("{compact}\n"));
        solve(&["--format", "json"]).says(0, &format!("\"moves\":\"{plain}\""));
        solve(&[]).says(0, legend).says(0, &format!("\n  {plain}\n"));
    }
}

#[test]
fn a_long_solution_is_grouped_in_fives_on_lines_that_fit() {
    let text = run(&["solve", HARDEST]).out;
    let groups: Vec<&str> = text.lines().skip(3).flat_map(str::split_whitespace).collect();
    assert_eq!(Vec::from_iter(groups.iter().map(|group| group.len())), [5, 5, 5, 5, 5, 5, 1]);
    assert_eq!(common::replay(&tiles(HARDEST), 3, &groups.concat()), Some(tiles("123456780")));
    for notation in ["blank", "numbers"] {
        let text = feed(&["solve", "--notation", notation], big_board(40)).out;
        assert!(text.contains("78 moves") && text.lines().all(|line| line.len() <= 80), "{text}");
    }
}

#[test]
fn show_prints_the_board_after_each_move_and_marks_the_moved_tile() {
    let text = run(&["solve", HARDEST, "--show"]).out;
    let frames: Vec<&str> = text.split("\n\n").skip(1).collect();
    assert_eq!(frames.len(), 32);
    assert_eq!(frames[0], "Start\n 8  6  7\n 2  5  4\n 3  _  1");
    let mut board = tiles(HARDEST);
    for (number, frame) in frames.iter().enumerate().skip(1) {
        let (caption, grid) = frame.split_once('\n').unwrap();
        let letter = caption.strip_prefix(&format!("Move {number}: ")).unwrap();
        let gap = board.iter().position(|&tile| tile == 0).unwrap();
        board = common::replay(&board, 3, letter).unwrap();
        assert_eq!(tiles(&grid.replace('_', "0").replace(['[', ']', ' ', '\n'], "")), board);
        assert!(grid.contains(&format!("[{}]", board[gap])) && grid.matches('[').count() == 1);
    }
    assert_eq!(board, tiles("123456780"));
}

#[test]
fn show_follows_the_notation_and_passes_over_unsolvable_boards() {
    let run = run(&["solve", "213456780", EASY, "--show", "--notation", "numbers"]);
    run.says(1, "Unsolvable").says(1, "Move 1: 4\n").says(1, "Move 3: 8\n");
    assert_eq!(run.out.matches("Start").count(), 1);
}

#[test]
fn colour_is_left_out_of_pipes_and_of_formats_for_programs() {
    let has_colour = |options: &[&str], variables: &[&str]| {
        let mut command = fbound(["solve", EASY]);
        command.args(options).envs(variables.iter().map(|name| (name, "1")));
        Run::of(&mut command).out.contains('\x1b')
    };
    assert!(!has_colour(&["--show"], &[]));
    assert!(has_colour(&["--show"], &["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["--show"], &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!has_colour(&["--format", "moves"], &["CLICOLOR_FORCE"]));
}

#[test]
fn options_that_cannot_combine_are_named() {
    for (options, words) in [
        ("--show --format json", "--show is part of --format text"),
        ("--show --all", "'--show' cannot be used with '--all'"),
        ("--play --judge poj1077", "'--play' cannot be used with '--judge"),
        ("--svg a.svg --all", "cannot be used with '--all'"),
        ("--play", "--play needs a terminal"),
    ] {
        Run::of(fbound(["solve", EASY]).args(options.split(' '))).refuses(2, words);
    }
}
