//! A file that holds where each board of an input stands; `docs/checkpoints.md` has its format.

mod error;
mod journal;
mod record;

use std::collections::BTreeMap;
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
    /// What the file held, by the board's number, until a run takes it.
    records: Mutex<BTreeMap<u64, BoardProgress>>,
    damaged: usize,
}

impl Checkpoint {
    /// Opens or creates the file, and locks it. One that exists is not changed before the first save.
    pub(in crate::solver) fn open(
        path: &Path,
        context: Context,
    ) -> Result<Checkpoint, CheckpointError> {
        let (goal, heuristic) = (&context.options.goal, &context.options.heuristic);
        let open = || {
            let setup = format!("{goal}\t{heuristic}");
            let (journal, contents) = Journal::open(path, &setup)?;
            if contents.setup != setup {
                let (goal, heuristic) = contents.setup.split_once('\t').unwrap_or_default();
                return Err(Fault::OtherSetup(format!(
                    "--goal '{goal}' --heuristic '{heuristic}'"
                )));
            }
            let parse = |(number, text): (u64, String)| match BoardProgress::parse(&text) {
                Some(record) => Ok((number, record)),
                None => Err(Fault::Damaged(format!("the record of board {number} cannot be read"))),
            };
            Ok(Checkpoint {
                path: path.to_owned(),
                context: context.clone(),
                journal: Mutex::new(journal),
                records: Mutex::new(
                    contents.latest.into_iter().map(parse).collect::<Result<_, _>>()?,
                ),
                damaged: contents.damaged,
            })
        };
        open().map_err(|fault| CheckpointError { path: path.to_owned(), fault })
    }

    /// That of the last board that is recorded, counted from 1; or 0 if none is.
    pub fn last_number(&self) -> u64 {
        locked(&self.records).last_key_value().map_or(0, |(&number, _)| number)
    }

    /// How many boards it holds solutions of that are proven optimal.
    pub fn solved(&self) -> usize {
        locked(&self.records).values().filter(|record| record.is_solved()).count()
    }

    /// How many whole lines were passed over because their checksums are wrong.
    pub fn damaged(&self) -> usize {
        self.damaged
    }

    /// Refuses an input that does not begin with the recorded boards, given its first
    /// [`last_number`](Checkpoint::last_number) boards.
    pub fn check(&self, boards: &[&Board]) -> Result<(), CheckpointError> {
        locked(&self.records).iter().try_for_each(|(&number, record)| {
            let board = usize::try_from(number - 1).ok().and_then(|index| boards.get(index));
            let board = board.filter(|board| record.is_of(board));
            let board = board.ok_or_else(|| self.other_input(number, record))?;
            let ladder = self.context.ladder(board.shape()).map_err(|_| self.misfit(number))?;
            let mut proof = Proof::new(&*ladder.rules, board, Algorithm::IdaStar);
            record.restore(&mut proof).ok_or_else(|| self.misfit(number))
        })
    }

    /// Takes the record of the board with this index in the input, if it was begun, and fills in
    /// a new proof from it.
    pub(super) fn restore(
        &self,
        index: u64,
        proof: &mut Proof<'_>,
    ) -> Result<Option<BoardProgress>, CheckpointError> {
        let number = index + 1;
        let Some(record) = locked(&self.records).remove(&number) else { return Ok(None) };
        if !record.is_of(proof.board) {
            return Err(self.other_input(number, &record));
        }
        record.restore(proof).ok_or_else(|| self.misfit(number))?;
        Ok(Some(record))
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
