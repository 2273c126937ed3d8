//! Any text gives moves or an error, and the legal moves can be written and read back.
#![no_main]

use fbound::puzzle::Board;
use fbound::text::{MoveList, Notation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(list) = text.parse::<MoveList>() else { return };
    for start in ["1 2 3/4 0 5/6 7 8", "1 2 3 4/5 0 12 7/8 9 10 11/6 13 14 15"] {
        let start: Board = start.parse().unwrap();
        for &notation in Notation::ALL {
            let replay = list.replay(&start, notation);
            assert_eq!(start.after(&replay.moves).as_ref(), Ok(&replay.board));
            let written = notation.write(&start, &replay.moves, true);
            let again = written.parse::<MoveList>().unwrap().replay(&start, notation);
            assert_eq!((again.moves, again.error), (replay.moves, None));
        }
    }
});
