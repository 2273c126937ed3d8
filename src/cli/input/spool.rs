//! Holds boards that were read ahead of their turn. Beyond a megabyte, they go to a temporary file.

use std::io::{self, BufReader, BufWriter, Seek};

use crate::puzzle::{Board, Goal, Shape};
use crate::text::{Reader, Record};
use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use super::{Item, Place};
use crate::cli::exit::Failure;

/// A board and its place. Boards with a goal of their own are never read ahead.
#[derive(Serialize, Deserialize)]
struct Entry {
    place: (Option<String>, u64, bool, u64),
    record: (Option<String>, Option<String>, bool),
    board: (usize, usize, String),
}

pub struct Spool(BufWriter<SpooledTempFile>);

impl Spool {
    pub fn new() -> Spool {
        Spool(BufWriter::new(SpooledTempFile::new(1 << 20)))
    }

    pub fn push(&mut self, board: &Board, place: &Place) -> Result<(), Failure> {
        let (name, shape) = (place.name.as_deref().map(String::from), board.shape());
        let Record { name: title, id, id_is_number, .. } = place.record.clone();
        let entry = Entry {
            place: (name, place.line, place.is_one_of_files, place.waiting),
            record: (title, id, id_is_number),
            board: (shape.rows(), shape.cols(), board.to_string()),
        };
        serde_json::to_writer(&mut self.0, &entry).map_err(failure)
    }

    /// The goal tells which tiles the boards hold.
    pub fn into_boards(self, goal: Goal) -> Result<impl Iterator<Item = Item>, Failure> {
        let mut file = self.0.into_inner().map_err(failure)?;
        file.rewind().map_err(failure)?;
        let entries = serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter();
        Ok(entries.map(move |entry| {
            let (entry, mut record): (Entry, _) = (entry.map_err(failure)?, Record::default());
            let ((name, line, is_one_of_files, waiting), (rows, cols, tiles)) =
                (entry.place, entry.board);
            (record.name, record.id, record.id_is_number) = entry.record;
            let board = Reader::new(tiles.as_bytes())
                .size(Shape::new(rows, cols).ok())
                .goal(goal.clone())
                .next();
            Ok((
                board.and_then(Result::ok).expect("it was a board"),
                Place { name: name.map(Into::into), line, is_one_of_files, waiting, record },
            ))
        }))
    }
}

fn failure(error: impl Into<io::Error>) -> Failure {
    let folder = std::env::temp_dir();
    Failure::io(format_args!("use a temporary file in {}", folder.display()), &error.into())
}
