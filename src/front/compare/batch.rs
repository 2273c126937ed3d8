//! The boards to compare on: given, or made at random.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::EASY_CELLS;
use crate::front::Failure;
use crate::front::record::Carried;
use crate::front::scramble::Order;
use crate::front::values::Depths;
use crate::puzzle::{Board, Shape};
use crate::render::figures::{self, counted};
use crate::solver::Options;
use crate::text::Record;

/// Every board and every result is held until the end.
pub const MAX_BOARDS: u64 = 1_000_000;
const MAX_CELLS: u64 = 100 * MAX_BOARDS;

#[derive(Default)]
pub struct Batch {
    pub boards: Vec<Board>,
    /// What the input says of each, up to the last board of which it says anything.
    pub carried: Vec<Carried>,
    /// The optimal length of each, if they were made to have one.
    pub(super) depths: Vec<u16>,
    /// Each board's own, under `--goal-from-input`.
    pub(super) goals: Vec<Board>,
    /// A phrase that says how they were made, if they were.
    recipe: Option<String>,
    cells: u64,
}

impl Batch {
    pub fn push(
        &mut self,
        board: Board,
        record: &Record,
        file: Option<&str>,
    ) -> Result<(), Failure> {
        self.cells += board.tiles().len() as u64;
        check_amount(self.boards.len() as u64 + 1, self.cells)?;
        self.goals.extend(record.goal.clone());
        // The field `name` is the contender's.
        let own = Carried::new(record, file, "board_name");
        if !own.is_empty() {
            self.carried.resize_with(self.boards.len(), Carried::default);
            self.carried.push(own);
        }
        self.boards.push(board);
        Ok(())
    }

    /// The options give the goal and the machine. Their limits are for the contenders, not for this.
    pub fn random(
        size: Option<Shape>,
        count: Option<u64>,
        seed: Option<u64>,
        depths: Option<Depths>,
        options: &Options,
    ) -> Result<Batch, Failure> {
        let shape =
            size.or(options.goal.shape()).unwrap_or(Shape::new(3, 3).expect("a valid shape"));
        let levels = depths.map_or(1, |depths| depths.all().len() as u64);
        let usual =
            if shape.area() <= EASY_CELLS { 100 } else { 20 } / if levels > 1 { 5 } else { 1 };
        let (count, seed) = (count.unwrap_or(usual), seed.unwrap_or(1));
        let total = count.saturating_mul(levels);
        check_amount(total, total.saturating_mul(shape.area() as u64))?;

        let mut boards = Vec::new();
        Order { shape, count, seed: Some(seed), depths }.boards(
            super::unlimited(options),
            |board| {
                boards.push(board);
                ControlFlow::Continue(())
            },
        )?;
        let depth = match depths {
            None => String::new(),
            Some(Depths { first, last, .. }) if first == last => format!(", at depth {first}"),
            Some(Depths { first, last, step }) => {
                let steps = if step > 1 { format!(" in steps of {step}") } else { String::new() };
                format!(", {count} at each depth from {first} to {last}{steps}")
            }
        };
        let (amount, puzzle) =
            (counted(total, "random board"), figures::puzzle(shape, &options.goal));
        let recipe = Some(format!("{amount} of {puzzle}{depth}, seed {seed}"));
        let depths = depths.into_iter().flat_map(Depths::all);
        let depths = depths.flat_map(|depth| std::iter::repeat_n(depth, count as usize)).collect();
        Ok(Batch { boards, depths, recipe, ..Batch::default() })
    }

    /// A phrase that says what the boards are.
    pub(super) fn source(&self, options: &Options) -> String {
        let given = || {
            let shapes: BTreeSet<Shape> = self.boards.iter().map(Board::shape).collect();
            let sizes = match shapes.first() {
                Some(shape) if shapes.len() == 1 => shape.to_string(),
                _ => format!("{} sizes", shapes.len()),
            };
            let goal = match self.goals.is_empty() {
                true => format!("goal {}", options.goal),
                false => "goals from the input".into(),
            };
            format!("{} of {sizes}, {goal}", counted(self.boards.len() as u64, "board"))
        };
        self.recipe.clone().unwrap_or_else(given) + &figures::with_costs(&options.costs)
    }

    /// A board, with its name if it has one.
    pub(super) fn called(&self, at: usize) -> String {
        match self.carried.get(at).and_then(Carried::label) {
            Some(label) => format!("{} ({label})", self.boards[at]),
            None => self.boards[at].to_string(),
        }
    }
}

fn check_amount(boards: u64, cells: u64) -> Result<(), Failure> {
    if boards <= MAX_BOARDS && cells <= MAX_CELLS {
        return Ok(());
    }
    let (boards, cells) = (counted(MAX_BOARDS, "board"), counted(MAX_CELLS, "cell"));
    Err(Failure::bad_input(format_args!("compare takes at most {boards}, with {cells} in all")))
}
