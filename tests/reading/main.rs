//! The reader of boards, through the library.

mod forms;
mod goals;
mod own_tiles;
mod random_forms;
mod records;
mod round_trips;
mod streams;

use std::sync::mpsc;

use fbound::puzzle::Goal;
use fbound::text::Reader;

const BOARD: &str = "8 0 4/5 6 2/1 7 3";

/// The boards, then the error if there is one.
fn outcome(reader: Reader<&[u8]>) -> Vec<String> {
    reader.map(|result| result.map_or_else(|error| error.to_string(), |b| b.to_string())).collect()
}

/// Expands `FLAT` and `GRID` to the usual board.
fn expand(text: &str) -> String {
    text.replace("FLAT", &BOARD.replace('/', " ")).replace("GRID", &BOARD.replace('/', "\n"))
}

fn read(text: &str) -> Vec<String> {
    outcome(Reader::new(expand(text).as_bytes()).goal(Goal::Last))
}

fn notices(text: &str) -> Vec<String> {
    with_notices(Reader::new(expand(text).as_bytes()).goal(Goal::Last)).1
}

fn with_notices(reader: Reader<&[u8]>) -> (Vec<String>, Vec<String>) {
    let (sender, receiver) = mpsc::channel();
    let notify = move |notice: &str| sender.send(notice.to_owned()).unwrap();
    (outcome(reader.on_notice(notify)), receiver.iter().collect())
}
