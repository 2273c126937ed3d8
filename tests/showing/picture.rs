//! `--svg`.

use std::fs;

use crate::{EASY, HARDEST, common, feed, run, tiles};

/// A tile's keyframes, as a percentage of the whole time and the cell that the tile is then in.
fn keyframes(style: &str, tile: &str, cols: usize) -> Vec<(f64, usize)> {
    let Some((_, rest)) = style.split_once(&format!("@keyframes {tile}{{")) else { return vec![] };
    assert!(style.contains(&format!("#{tile}{{animation-name:{tile}}}")));
    let frame = |frame: &str| {
        let (time, rest) = frame.split_once("%{transform:").unwrap();
        (time.parse().unwrap(), cell(rest, cols))
    };
    rest.split_once("}}").unwrap().0.split('}').map(frame).collect()
}

/// The cell that `translate(x,y)` leads to.
fn cell(transform: &str, cols: usize) -> usize {
    let mut numbers = transform.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<usize>);
    numbers.next().unwrap() / 64 + numbers.next().unwrap() / 64 * cols
}

#[test]
fn the_picture_begins_at_the_board_and_slides_the_printed_moves_in_turn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a <b>.svg");
    for (start, size, cols) in [(HARDEST, "3x3", 3), ("412503", "3x2", 2), ("1230", "2x2", 2)] {
        let options = ["--size", size, "--format", "moves", "--svg", path.to_str().unwrap()];
        let letters = feed(&[&["solve"][..], &options].concat(), start).out;
        let text = fs::read_to_string(&path).unwrap();
        assert!(!["<script", "href", "url(", "@import"].iter().any(|link| text.contains(link)));
        let document = roxmltree::Document::parse(&text).unwrap();
        let style = document.descendants().find(|node| node.has_tag_name("style")).unwrap();

        let (mut board, mut slides) = (vec![0; start.len()], Vec::new());
        for node in document.descendants() {
            let Some(id) = node.attribute("id").filter(|id| id.starts_with('t')) else { continue };
            let tile: u16 = node.last_child().unwrap().text().unwrap().parse().unwrap();
            board[cell(node.attribute("transform").unwrap(), cols)] = tile;
            let frames = keyframes(style.text().unwrap(), id, cols);
            assert!(frames.is_sorted_by(|a, b| a.0 < b.0));
            let moves = frames.windows(2).filter(|pair| pair[0].1 != pair[1].1);
            slides.extend(moves.map(|pair| (pair[0], pair[1], tile)));
        }
        assert_eq!(board, tiles(start));
        slides.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        assert!(slides.windows(2).all(|pair| pair[0].1.0 < pair[1].0.0), "slides overlap");
        assert_eq!(slides.len(), letters.trim().len());
        for (((_, from), (_, to), tile), letter) in slides.into_iter().zip(letters.chars()) {
            board = common::slide(&board, cols, letter).unwrap();
            assert_eq!((board[from], board[to]), (0, tile));
        }
    }
}

#[test]
fn a_bad_path_is_refused_before_the_board_is_solved() {
    let folder = tempfile::tempdir().unwrap();
    let (boards, pictures) = (folder.path().join("boards.html"), folder.path().join("all.svg"));
    fs::create_dir(&pictures).unwrap();
    fs::write(&boards, EASY).unwrap();
    for (path, code, words) in [
        (folder.path().join("no/a.svg"), 4, "cannot write"),
        (pictures, 4, "cannot write"),
        (boards.clone(), 2, "should end in .svg"),
        (folder.path().join("a.png"), 2, "should end in .svg"),
        ("-".into(), 2, "should end in .svg"),
    ] {
        run(&["solve", EASY, "--svg", path.to_str().unwrap()]).refuses(code, words);
    }
    assert_eq!(fs::read_to_string(boards).unwrap(), EASY);
}

#[test]
fn without_one_solution_no_file_is_made_or_changed() {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old.svg"), folder.path().join("new.svg"));
    fs::write(&old, "<svg/>").unwrap();
    for path in [&old, &new] {
        let solve = ["solve", "--svg", path.to_str().unwrap()];
        feed(&solve, "123456708\n123456078\n").refuses(2, "line 2: --svg draws one board");
        assert!(feed(&solve, "213456780").says(1, "Unsolvable").err.contains("is not written"));
    }
    assert_eq!(fs::read_to_string(old).unwrap(), "<svg/>");
    assert!(!new.exists());
}

#[test]
fn a_solution_too_long_to_draw_is_still_printed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.svg");
    fs::write(&path, "<svg/>").unwrap();
    let board = run(&["scramble", "--size=60x60", "--seed=1"]).out;
    let solve = ["solve", "--approximate", "--node-limit=0", "--format=moves", "--svg"];
    let output = feed(&[&solve[..], &[path.to_str().unwrap()]].concat(), &*board);
    assert!(output.err.contains("at most 250,000 slides"), "{}", output.err);
    let mut board: fbound::puzzle::Board = board.parse().unwrap();
    for letter in output.says(2, "R").out.trim().chars() {
        board.slide(*fbound::puzzle::Move::ALL.iter().find(|one| one.letter() == letter).unwrap());
    }
    assert!(common::numbers(&board).into_iter().eq((1..3600).chain([0])));
    assert_eq!(fs::read_to_string(path).unwrap(), "<svg/>");
}
