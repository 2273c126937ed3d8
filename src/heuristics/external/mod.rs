//! A heuristic that another program computes: it reads a board a line, and prints a number a line.

mod fault;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod platform;
mod process;
mod timer;

use std::fmt::Write;
use std::sync::Mutex;

use super::built_in::{BuiltIn, Supplies, Unprepared};
use super::custom::whole_estimate;
use super::dispatch::{FromScratch, Job, Puzzles};
use crate::puzzle::{Board, Slide};
use crate::search::locked;
use fault::Fault;
use process::Process;

pub(crate) struct External {
    command: String,
    /// The running program or, once it has failed, what went wrong.
    process: Mutex<Result<Process, String>>,
}

impl BuiltIn for External {
    type Choice = str;

    /// Starts the program and has it estimate the goal, so that its start-up is no search's time.
    fn prepare(command: &str, supplies: &Supplies<'_>) -> Result<External, Unprepared> {
        let Supplies { goal, store, exec_timeout } = *supplies;
        let variables = [
            ("FBOUND_ROWS", goal.shape().rows().to_string()),
            ("FBOUND_COLS", goal.shape().cols().to_string()),
            ("FBOUND_GOAL", numbers(goal)),
        ];
        let process = Process::start(command, variables, exec_timeout, store.cancel.clone())
            .map_err(|error| Unprepared::Failed(format!("cannot start exec:{command}: {error}")))?;
        let external = External { command: command.to_owned(), process: Mutex::new(Ok(process)) };
        external.ask(goal).map_err(Unprepared::Failed)?;
        Ok(external)
    }

    fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
        job.run(puzzles.boxed(), &FromScratch(&|board| self.ask(board)))
    }
}

impl External {
    fn ask(&self, board: &Board) -> Result<u32, String> {
        let mut process = locked(&self.process);
        let running = process.as_mut().map_err(|failure| failure.clone())?;
        let answer = running.ask(&(numbers(board) + "\n"));
        match answer.and_then(|line| parse(&line).ok_or(Fault::Nonsense(line))) {
            Ok(value) => Ok(value),
            Err(fault) => {
                let failure = format!("exec:{}, asked about {board}, {fault}", self.command);
                running.kill();
                *process = Err(failure.clone());
                Err(failure)
            }
        }
    }
}

fn numbers(board: &Board) -> String {
    let mut line = String::new();
    for tile in board.tiles() {
        let _ = write!(line, "{tile} ");
    }
    line.pop();
    line
}

fn parse(line: &str) -> Option<u32> {
    whole_estimate(line.trim().parse().ok()?)
}
