//! A file that holds where each board of an input stands; `docs/checkpoints.md` has its format.
//! This serves the `fbound` command; it is no part of the stable API.

mod journal;
mod record;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::{Solver, locked};
use crate::heuristics::{TileCost, TileSum};
use crate::puzzle::{Board, Goal};
use journal::Journal;
use record::Record;
pub(super) use record::Standing;

pub struct Checkpoint {
    path: PathBuf,
    goal: Goal,
    journal: Mutex<Journal>,
    /// What the file held, by the board's number, until a run takes it.
    records: Mutex<BTreeMap<u64, Record>>,
    damaged: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("checkpoint {}: {fault}", path.display())]
pub struct CheckpointError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("this is not an fbound checkpoint; name a new file")]
    Foreign,
    #[error("its format version, {0}, is unknown to this release; use a later one")]
    Version(String),
    #[error("another process is using it")]
    InUse,
    #[error("it was made with {0}; repeat that, or name a new file")]
    OtherSetup(String),
    #[error("it is for another input, {0}; give the same boards, or name a new file")]
    OtherInput(String),
    #[error("it is damaged: {0}; name a new file")]
    Damaged(String),
}

impl CheckpointError {
    /// Whether reading or writing failed. Otherwise the file was refused.
    pub fn is_io(&self) -> bool {
        matches!(self.fault, Fault::Io(_))
    }
}

impl Checkpoint {
    /// Opens or creates the file, and locks it. One that exists is not changed before the first save.
    pub fn open(path: &Path, solver: &Solver) -> Result<Checkpoint, CheckpointError> {
        let (goal, heuristic) = (solver.options.goal.clone(), &solver.options.heuristic);
        let open = || {
            let setup = format!("{goal}\t{heuristic}");
            let (journal, contents) = Journal::open(path, &setup)?;
            if contents.setup != setup {
                let (goal, heuristic) = contents.setup.split_once('\t').unwrap_or_default();
                return Err(Fault::OtherSetup(format!(
                    "--goal '{goal}' --heuristic '{heuristic}'"
                )));
            }
            let parse = |(number, text): (u64, String)| match Record::parse(&text) {
                Some(record) => Ok((number, record)),
                None => Err(Fault::Damaged(format!("the record of board {number} cannot be read"))),
            };
            Ok(Checkpoint {
                path: path.to_owned(),
                goal: goal.clone(),
                journal: Mutex::new(journal),
                records: Mutex::new(
                    contents.latest.into_iter().map(parse).collect::<Result<_, _>>()?,
                ),
                damaged: contents.damaged,
            })
        };
        open().map_err(|fault| CheckpointError { path: path.to_owned(), fault })
    }

    /// How many boards of the input it takes to reach the last one that is recorded.
    pub fn reach(&self) -> u64 {
        locked(&self.records).last_key_value().map_or(0, |(&number, _)| number)
    }

    /// How many boards it holds solutions of that are proven optimal.
    pub fn solved(&self) -> usize {
        locked(&self.records).values().filter(|record| record.standing.is_solved()).count()
    }

    /// How many whole lines were passed over because their checksums are wrong.
    pub fn damaged(&self) -> usize {
        self.damaged
    }

    /// Refuses an input that does not begin with the recorded boards, given its first
    /// [`reach`](Checkpoint::reach) boards.
    pub fn check(&self, boards: &[&Board]) -> Result<(), CheckpointError> {
        locked(&self.records).iter().try_for_each(|(&number, record)| {
            let board = usize::try_from(number - 1).ok().and_then(|index| boards.get(index));
            self.check_one(number, record, board.copied())
        })
    }

    fn check_one(
        &self,
        number: u64,
        Record { board: recorded, standing }: &Record,
        board: Option<&Board>,
    ) -> Result<(), CheckpointError> {
        let Some(board) = board.filter(|board| board.to_string() == *recorded) else {
            return Err(
                self.error(Fault::OtherInput(format!("whose board {number} is {recorded}")))
            );
        };
        let is_sound = self.goal.board(board.shape()).is_ok_and(|goal| {
            let distance = TileSum::new(TileCost::Manhattan, &goal).total(board);
            let solves = |moves: &Vec<_>| board.after(moves).is_ok_and(|end| end == goal);
            standing.bound % 2 == distance % 2 && standing.moves.as_ref().is_none_or(solves)
        });
        let fault =
            || Fault::Damaged(format!("the record of board {number} does not fit that board"));
        is_sound.then_some(()).ok_or_else(|| self.error(fault()))
    }

    /// Where the board with this index in the input stood, if it was begun.
    pub(super) fn take(
        &self,
        index: u64,
        board: &Board,
    ) -> Result<Option<Standing>, CheckpointError> {
        let Some(record) = locked(&self.records).remove(&(index + 1)) else { return Ok(None) };
        self.check_one(index + 1, &record, Some(board))?;
        Ok(Some(record.standing))
    }

    pub(super) fn save(
        &self,
        index: u64,
        board: &Board,
        standing: &Standing,
    ) -> Result<(), CheckpointError> {
        let text = record::write(board, standing);
        locked(&self.journal).append(index + 1, &text).map_err(|error| self.error(error.into()))
    }

    /// Waits until all that was saved is on the disk.
    pub fn sync(&self) -> Result<(), CheckpointError> {
        locked(&self.journal).sync().map_err(|error| self.error(error.into()))
    }

    fn error(&self, fault: Fault) -> CheckpointError {
        CheckpointError { path: self.path.clone(), fault }
    }
}
