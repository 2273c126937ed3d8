//! Boards on their way in and out.

use std::sync::{Arc, Mutex};

use fbound::front::Failure;
use fbound::front::record::{self, Carried};
use fbound::puzzle::{Board, Goal, Shape};
use fbound::search::locked;
use fbound::text::{Reader, Record};
use pyo3::prelude::*;

use crate::call::raised;
use crate::settings::Settings;

/// A board that was read, with what its text says of it.
#[pyclass(frozen, module = "fbound._native")]
pub struct Entry {
    pub board: Board,
    pub record: Record,
    /// What the reader remarked on the way to it.
    #[pyo3(get)]
    pub notes: Vec<String>,
}

#[pymethods]
impl Entry {
    /// How many it has.
    #[getter]
    fn cells(&self) -> usize {
        self.board.shape().area()
    }

    /// The board's record.
    fn json(&self) -> String {
        record::of_board(&self.board)
    }
}

impl Entry {
    /// Its own, or else the one that was set.
    pub fn goal(&self, settings: &Settings) -> Goal {
        record::goal(&self.record, &settings.goal)
    }

    pub fn carried(&self) -> Carried {
        Carried::new(&self.record, None, "name")
    }
}

/// Every board in a text. `size` is that of an array, whose rows leave nothing to guess.
pub fn read(
    py: Python<'_>,
    settings: &Settings,
    text: &[u8],
    size: Option<(usize, usize)>,
) -> PyResult<Vec<Entry>> {
    let size = size.map(|(rows, cols)| Shape::new(rows, cols)).transpose();
    let size = size.map_err(|error| raised(Failure::bad_input(error)))?;
    let notes = Arc::new(Mutex::new(Vec::new()));
    let sink = notes.clone();
    let mut reader = (Reader::new(text).size(settings.size.or(size)).goal(settings.goal.clone()))
        .format(settings.input_format)
        .column(settings.column.clone())
        .skip_lines(settings.skip_lines)
        .goal_from_input(settings.has("goal_from_input"))
        .on_notice(move |notice| locked(&sink).push(notice.to_owned()));
    let mut entries = Vec::new();
    while let Some(board) = reader.next() {
        py.check_signals()?;
        let (board, record) = (board.map_err(|error| raised(error.into()))?, reader.record());
        entries.push(Entry { board, record: record.clone(), notes: locked(&notes).split_off(0) });
    }
    if let Some(last) = entries.last_mut() {
        last.notes.append(&mut locked(&notes));
    }
    Ok(entries)
}
