//! Any bytes give boards or an error, and the same ones however they arrive.
#![no_main]

use std::io::Read;

use fbound::puzzle::{Board, Goal, Shape};
use fbound::text::{InputFormat, Judge, Reader, parse_board};

/// The first byte of the input chooses the options.
fn read(source: impl Read, options: u8) -> Vec<Result<Board, String>> {
    let sizes = [(3, 3), (2, 3), (4, 4), (1, 4), (2, 2), (1, 1), (3, 1)];
    let choice = usize::from(options % 32);
    let size = sizes.get(choice).map(|&(rows, cols)| Shape::new(rows, cols).unwrap());
    let judge = Judge::ALL.get(choice.wrapping_sub(sizes.len())).copied();
    let reader = Reader::new(source).size(size).judge(judge).goal(Goal::Last);
    let reader = match options / 32 {
        0 => reader.format(InputFormat::ALL[choice % InputFormat::ALL.len()]),
        1 => reader.goal_from_input(true),
        2 => reader.column(Some("b".into())).skip_lines(choice as u64 % 2),
        _ => reader,
    };
    let results: Vec<_> = reader.map(|result| result.map_err(|error| error.to_string())).collect();
    assert!(results.iter().flatten().all(|board| size.is_none_or(|size| board.shape() == size)));
    results
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&options, text)) = input.split_first() else { return };
    let results = read(text, options);
    let (_, before_last) = results.split_last().expect("a board or an error");
    assert!(before_last.iter().all(Result::is_ok));
    for board in results.iter().flatten() {
        let checked = Board::new(board.shape(), board.tiles().iter().map(|tile| tile.0));
        assert_eq!(checked.as_ref(), Ok(board));
        assert_eq!(&parse_board(&board.to_string(), Some(board.shape())).unwrap(), board);
    }
    let (head, tail) = text.split_at(text.len() / 3);
    assert_eq!(read(head.chain(tail), options), results);
});
