//! Boards as they arrive: encodings, limits, failures, and how far the reader looks ahead.

use std::io::{self, Read};

use fbound::text::{Judge, Reader};

use crate::{BOARD, with_notices};

/// A writer that waits for an answer, so that reading from it would hang.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for input that it does not need");
    }
}

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

fn then_wait(text: &str) -> Reader<impl Read + Send> {
    Reader::new(text.as_bytes().chain(Waiting))
}

fn first(mut reader: Reader<impl Read>) -> String {
    reader.next().unwrap().map_or_else(|error| error.to_string(), |board| board.to_string())
}

#[test]
fn a_board_that_shows_its_end_is_answered_at_once() {
    for text in [
        "8 0 4/5 6 2/1 7 3\n",
        "804/562/173\r",
        "[8,0,4,5,6,2,1,7,3]\n",
        "[[8,0,4],[5,6,2],[1,7,3]]\n",
        "[[8 0 4]\n [5 6 2]\n [1 7 3]]\n",
        "(8,0,4),(5,6,2),(1,7,3)\n",
        "[8 0 4; 5 6 2; 1 7 3]\n",
        "{\"id\": 1, \"board\": [8,0,4,5,6,2,1,7,3]}\n",
        "[{\"board\": \"804562173\"},\n",
        "name,board\nann,804562173\n",
        "Puzzle 1\n[8,x,4,5,6,2,1,7,3]\n",
        "8 0 4\n5 6 2\n1 7 3\n\n",
        "8 0 4 5 6 2 1 7 3\n\n",
    ] {
        assert_eq!(first(then_wait(text)), BOARD, "{text}");
    }
}

#[test]
fn with_a_size_or_judge_every_board_is_answered_at_once() {
    for text in [
        "8 0 4 5 6 2 1 7 3\n",
        "8 0 4\n5 6 2\n1 7 3\n",
        "804\n562\n173\n",
        "804562173\n",
        "3\n8 0 4\n5 6 2\n1 7 3\n",
        "3 3\n8 0 4\n5 6 2\n1 7 3\n",
        "Puzzle 1\n8 0 4\n5 6 2\n1 7 3\n",
        "8,,4\n5,6,2\n1,7,3\n",
        "21 8 0 4 5 6 2 1 7 3\n",
    ] {
        assert_eq!(first(then_wait(text).size("3x3".parse().ok())), BOARD, "{text}");
    }
    assert_eq!(first(then_wait("2\n\n8#4\n562\n173\n").judge(Some(Judge::Boj11112))), BOARD);
    assert_eq!(first(then_wait("8 x 4 5 6 2 1 7 3\n").judge(Some(Judge::Poj1077))), BOARD);
}

#[test]
fn a_mistake_in_a_complete_board_is_reported_at_once() {
    let repeat = "tile 7 appears twice and 3 is missing";
    for text in ["8 0 4/5 6 2/1 7 7\n", "[[8,0,4],[5,6,2],[1,7,7]]\n", "[8,0,4,5,6,2,1,7,7]\n"] {
        assert!(first(then_wait(text)).ends_with(repeat), "{text}");
    }
    for text in ["8 0 4 5 6 2 1 7 7\n", "8 0 4\n5 6 2\n1 7 7\n", "804562177\n"] {
        assert!(first(then_wait(text).size("3x3".parse().ok())).ends_with(repeat), "{text}");
    }
}

#[test]
fn a_batch_is_answered_as_it_comes() {
    for (board, held_back) in
        [("8 0 4 5 6 2 1 7 3\n", 0), ("804562173\n", 0), ("8 0 4\n5 6 2\n1 7 3\n", 1)]
    {
        let (text, count) = (board.repeat(1000), 1000 - held_back);
        assert_eq!(then_wait(&text).take(count).flatten().count(), count);
    }
}

#[test]
fn every_encoding_gives_the_same_board_however_it_is_cut_up() {
    let text = "Rätsel 🧩\r\n8\u{a0}0\u{a0}4\r\n5 6 2\r\n1 7 3\r\n";
    let marked = format!("\u{feff}{text}");
    let mut encodings = vec![marked.as_bytes().to_vec()];
    encodings.push(text.chars().filter_map(|character| u8::try_from(character).ok()).collect());
    for text in [text, &marked] {
        encodings.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        encodings.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    for bytes in encodings {
        assert_eq!(first(Reader::new(&bytes[..])), BOARD);
        assert_eq!(first(Reader::new(Trickle(&bytes))), BOARD);
    }
}

#[test]
fn bytes_that_do_not_decode_get_one_notice() {
    let (boards, notices) =
        with_notices(Reader::new(b"R\xe4tsel 1\n804/562/173\nR\xe4tsel 2\n8 \x95 4/5 6 2/1 7 3"));
    assert_eq!(boards, [BOARD; 2]);
    assert_eq!(notices, ["line 1: some bytes are not UTF-8, and count as unknown symbols"]);
}

#[test]
fn endless_lines_and_binary_files_are_refused() {
    assert_eq!(first(Reader::new(io::repeat(b'1'))), "line 1: a line holds at most 1 MiB");
    assert!(first(Reader::new(io::repeat(0))).contains("binary file"));
    let endless = |start: &'static str| Reader::new(start.as_bytes().chain(io::repeat(b'\n')));
    assert!(endless("id,board\n1,804562173\n2,\"").nth(1).unwrap().is_err());
    assert!(first(then_wait("PK\x03\x04")).contains("binary file"));
}

#[test]
fn a_board_has_at_most_100_rows_and_columns() {
    let grid = |rows: usize, cols: usize| -> String {
        let cell = |at: usize| format!("{at}{}", if at % cols == cols - 1 { '\n' } else { ' ' });
        (0..rows * cols).map(cell).collect()
    };
    let largest = Reader::new(grid(100, 100).as_bytes()).next().unwrap().unwrap();
    assert_eq!(largest.shape().area(), 10_000);
    for (rows, cols) in [(101, 2), (2, 101), (101, 101), (300, 2), (1, 20_000)] {
        let error = first(Reader::new(grid(rows, cols).as_bytes()));
        assert!(error.ends_with("at most 100 rows and 100 columns"), "{rows}x{cols}: {error}");
    }
}

#[test]
fn a_failed_read_keeps_whole_boards_and_makes_none_of_a_part() {
    let mut reader = Reader::new(b"804/562/173\n1 0 3\n4 2 5\n".chain(Broken));
    assert_eq!(reader.next().unwrap().unwrap().to_string(), BOARD);
    let error = reader.next().unwrap().unwrap_err();
    assert!(error.is_io() && error.to_string().contains("the disk is gone"));
    assert!(reader.next().is_none());
    assert!(!Reader::new(&b"1 1 1 1"[..]).next().unwrap().unwrap_err().is_io());
}
