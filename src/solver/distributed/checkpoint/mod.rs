//! A file that holds where each board of an input stands; `docs/checkpoints.md` has its format.

mod error;
mod journal;
mod offsets;
mod record;

use std::borrow::Borrow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use error::CheckpointError;

use super::queue::WorkQueue;
use crate::puzzle::Board;
use crate::search::locked;
use crate::solver::context::Context;
use crate::solver::options::Algorithm;
use crate::solver::proof::Proof;
use error::Fault;
use journal::Journal;
use record::BoardProgress;

pub struct Checkpoint {
    path: PathBuf,
    context: Context,
    journal: Mutex<Journal>,
    /// As they were when it was opened.
    last_number: u64,
    solved: usize,
}

impl Checkpoint {
    /// Opens or creates the file, and locks it. One that exists is not changed before the first save.
    pub(in crate::solver) fn open(
        path: &Path,
        context: Context,
    ) -> Result<Checkpoint, CheckpointError> {
        let setup = format!("{}\t{}", context.options.goal, context.options.heuristic);
        let (path, mut last_number, mut solved) = (path.to_owned(), 0, 0);
        let journal = Journal::open(&path, &setup, |number, text| {
            last_number = number;
            solved += usize::from(parse(number, text)?.is_solved());
            Ok(())
        });
        match journal.map(Mutex::new) {
            Ok(journal) => Ok(Checkpoint { path, context, journal, last_number, solved }),
            Err(fault) => Err(CheckpointError { path, fault }),
        }
    }

    /// That of the last board that is recorded, counted from 1; or 0 if none is.
    pub fn last_number(&self) -> u64 {
        self.last_number
    }

    /// How many boards it holds solutions of that are proven optimal.
    pub fn solved(&self) -> usize {
        self.solved
    }

    /// How many whole lines were passed over because their checksums are wrong.
    pub fn damaged(&self) -> usize {
        locked(&self.journal).damaged
    }

    /// Refuses an input that does not begin with the recorded boards. It takes no more of the
    /// input than [`last_number`](Checkpoint::last_number) boards.
    pub fn check(
        &self,
        boards: impl IntoIterator<Item = impl Borrow<Board>>,
    ) -> Result<(), CheckpointError> {
        let (journal, mut boards) = (locked(&self.journal), (1..).zip(boards));
        for number in journal.numbers() {
            let Some(record) = self.record(&journal, number)? else { continue };
            let board = boards.find_map(|(at, board)| (at == number).then_some(board));
            let board = board.filter(|board| record.is_of(board.borrow()));
            let board = board.ok_or_else(|| self.other_input(number, &record))?;
            let ladder =
                self.context.ladder(board.borrow().shape()).map_err(|_| self.misfit(number))?;
            let mut proof = Proof::new(&*ladder.rules, board.borrow(), Algorithm::IdaStar);
            record.restore(&mut proof).ok_or_else(|| self.misfit(number))?;
        }
        Ok(())
    }

    /// Reads the record of the board with this index in the input, if it was begun, and fills in
    /// a new proof from it.
    pub(super) fn restore(
        &self,
        index: u64,
        proof: &mut Proof<'_>,
    ) -> Result<Option<BoardProgress>, CheckpointError> {
        let number = index + 1;
        let Some(record) = self.record(&locked(&self.journal), number)? else { return Ok(None) };
        if !record.is_of(proof.board) {
            return Err(self.other_input(number, &record));
        }
        record.restore(proof).ok_or_else(|| self.misfit(number))?;
        Ok(Some(record))
    }

    fn record(
        &self,
        journal: &Journal,
        number: u64,
    ) -> Result<Option<BoardProgress>, CheckpointError> {
        let record =
            journal.read(number).and_then(|text| text.map(|text| parse(number, &text)).transpose());
        record.map_err(|fault| self.error(fault))
    }

    pub(super) fn save(
        &self,
        index: u64,
        proof: &Proof<'_>,
        queue: Option<&WorkQueue>,
    ) -> Result<(), CheckpointError> {
        let text = record::write(proof, queue);
        locked(&self.journal).append(index + 1, &text).map_err(|error| self.error(error.into()))
    }

    /// Waits until all that was saved is on the disk.
    pub fn sync(&self) -> Result<(), CheckpointError> {
        locked(&self.journal).sync().map_err(|error| self.error(error.into()))
    }

    fn other_input(&self, number: u64, record: &BoardProgress) -> CheckpointError {
        self.error(Fault::OtherInput(format!("whose board {number} is {}", record.board)))
    }

    fn misfit(&self, number: u64) -> CheckpointError {
        self.error(Fault::Damaged(format!("the record of board {number} does not fit that board")))
    }

    fn error(&self, fault: Fault) -> CheckpointError {
        CheckpointError { path: self.path.clone(), fault }
    }
}

fn parse(number: u64, text: &str) -> Result<BoardProgress, Fault> {
    BoardProgress::parse(text)
        .ok_or_else(|| Fault::Damaged(format!("the record of board {number} cannot be read")))
}
