//! Reads or makes the boards to compare on.

use std::collections::BTreeSet;
use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use fbound::puzzle::{Board, Goal, Shape};
use fbound::render::figures::{self, counted};

use super::EASY_CELLS;
use super::args::{Args, MAX_BOARDS};
use crate::console;
use crate::exit::Failure;
use crate::input::{Input, InputArgs};
use crate::record::Carried;
use crate::scramble::{Depths, Order};

const MAX_CELLS: u64 = 100 * MAX_BOARDS;

#[derive(Default)]
pub struct Batch {
    pub boards: Vec<Board>,
    /// What the input says of each, up to the last board of which it says anything.
    pub carried: Vec<Carried>,
    /// The optimal length of each, if they were made to have one.
    pub depths: Vec<u16>,
    /// Each board's own, under `--goal-from-input`.
    pub goals: Vec<Board>,
    /// A phrase that says what the boards are.
    pub source: String,
}

pub fn gather(args: &Args, goal: &Goal) -> Result<Batch, Failure> {
    let is_to_be_read = !args.input.is_empty() || args.reading != InputArgs::default();
    match is_to_be_read || !is_ordered(args) && has_piped_input() {
        true => read(args, goal),
        false => make(args, goal),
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
    let input = Input {
        size: args.puzzle.size,
        judge: None,
        goal: goal.clone(),
        args: args.reading.clone(),
    };
    let (Batch { mut boards, mut carried, mut goals, .. }, mut cells) = (Batch::default(), 0);
    for item in input.boards(&args.input)? {
        let (board, place) = item?;
        cells += board.tiles().len() as u64;
        check_amount(boards.len() as u64 + 1, cells).map_err(|failure| failure.at(&place))?;
        goals.extend(place.record.goal.clone());
        // The field `name` is the contender's.
        let own = Carried::new(&place, "board_name");
        if !own.is_empty() {
            carried.resize_with(boards.len(), Carried::default);
            carried.push(own);
        }
        boards.push(board);
    }
    if boards.is_empty() {
        return Err(Failure::bad_input("the input holds no board"));
    }
    let shapes: BTreeSet<Shape> = boards.iter().map(Board::shape).collect();
    let sizes = match shapes.first() {
        Some(shape) if shapes.len() == 1 => shape.to_string(),
        _ => format!("{} sizes", shapes.len()),
    };
    let goal =
        if goals.is_empty() { format!("goal {goal}") } else { "goals from the input".into() };
    let source = format!("{} of {sizes}, {goal}", counted(boards.len() as u64, "board"));
    Ok(Batch { boards, carried, goals, source, ..Batch::default() })
}

fn make(args: &Args, goal: &Goal) -> Result<Batch, Failure> {
    let shape = args.puzzle.required_size().unwrap_or(Shape::new(3, 3).expect("a valid shape"));
    let depths = args.depth.map_or(1, |depths| depths.all().len() as u64);
    let usual = if shape.area() <= EASY_CELLS { 100 } else { 20 } / if depths > 1 { 5 } else { 1 };
    let (count, seed) = (args.count.unwrap_or(usual), args.seed.unwrap_or(1));
    check_amount(count * depths, count * depths * shape.area() as u64)?;

    let mut boards = Vec::new();
    let order = Order { shape, goal: goal.clone(), count, seed, depths: args.depth };
    order.fill(&args.machine, None, |board| boards.push(board))?;
    let depth = match args.depth {
        None => String::new(),
        Some(Depths { first, last, .. }) if first == last => format!(", at depth {first}"),
        Some(Depths { first, last, step }) => {
            let steps = if step > 1 { format!(" in steps of {step}") } else { String::new() };
            format!(", {count} at each depth from {first} to {last}{steps}")
        }
    };
    let (amount, puzzle) = (counted(count * depths, "random board"), figures::puzzle(shape, goal));
    let source = format!("{amount} of {puzzle}{depth}, seed {seed}");
    let depths = args.depth.into_iter().flat_map(Depths::all);
    let depths = depths.flat_map(|depth| std::iter::repeat_n(depth, count as usize)).collect();
    Ok(Batch { boards, depths, source, ..Batch::default() })
}

fn check_amount(boards: u64, cells: u64) -> Result<(), Failure> {
    if boards <= MAX_BOARDS && cells <= MAX_CELLS {
        return Ok(());
    }
    let (boards, cells) = (counted(MAX_BOARDS, "board"), counted(MAX_CELLS, "cell"));
    Err(Failure::bad_input(format_args!("compare takes at most {boards}, with {cells} in all")))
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
