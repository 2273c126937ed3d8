//! Reads or makes the boards to compare on.

use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::args::Args;
use crate::cli::console;
use crate::cli::exit::Failure;
use crate::cli::input::{Input, InputArgs};
use crate::front::compare::Batch;
use crate::puzzle::Goal;
use crate::solver::Options;

pub fn gather(args: &Args, goal: &Goal, options: &Options) -> Result<Batch, Failure> {
    let is_to_be_read = !args.input.is_empty() || args.reading != InputArgs::default();
    match is_to_be_read || !is_ordered(args) && has_piped_input() {
        true => read(args, goal),
        false => Batch::random(args.puzzle.size, args.count, args.seed, args.depth, options),
    }
}

fn is_ordered(args: &Args) -> bool {
    args.count.is_some() || args.seed.is_some() || args.depth.is_some()
}

/// Call it late, since it does not wait for input that has yet to come.
pub fn mention_unread_input(args: &Args) {
    if is_ordered(args) && console::has_unread_input() {
        console::idle("standard input", "--count, --seed and --depth ask for random boards");
    }
}

fn read(args: &Args, goal: &Goal) -> Result<Batch, Failure> {
    let input = Input::new(args.puzzle.size, goal, &args.reading);
    let mut batch = Batch::default();
    for item in input.boards(&args.input)? {
        let (board, place) = item?;
        batch.push(board, &place.record, place.file()).map_err(|failure| failure.at(&place))?;
    }
    Ok(batch)
}

/// Whether anything comes on standard input. Scripts often run with an empty one.
fn has_piped_input() -> bool {
    if io::stdin().is_terminal() {
        return false;
    }
    let (_waiting, waited) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        if waited.recv_timeout(Duration::from_secs(2)) == Err(RecvTimeoutError::Timeout) {
            console::note(
                "Waiting for boards on standard input; --count makes random ones instead.",
            );
        }
    });
    // The reader will meet an error again, and report it.
    !io::stdin().lock().fill_buf().is_ok_and(<[u8]>::is_empty)
}
