//! Brackets, which end rows and bound what a label says.

use super::labels::Labels;
use super::row::Queue;
use super::{End, Sides};
use crate::text::ReadError;
use crate::text::free::lex::Token;

/// No real file nests deeper, and the limit keeps memory constant.
pub const MAX_DEPTH: usize = 8;

pub fn too_deep(line: u64) -> ReadError {
    ReadError::at(line, format!("brackets nest more than {MAX_DEPTH} deep"))
}

struct Bracket {
    line: u64,
    rows_before: u64,
    /// It holds moves or the like, under a key of an object.
    is_solution: bool,
    /// The sides that were stated outside it.
    sides: Sides,
}

#[derive(Default)]
pub(super) struct Brackets {
    open: Vec<Bracket>,
    /// How many rows came before those that a size would be for, if it came now.
    pub sized_from: u64,
    /// Those rows stood in braces, so the next braces say nothing about them.
    has_closed_object: bool,
}

impl Brackets {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn hold_solution(&self) -> bool {
        self.open.last().is_some_and(|bracket| bracket.is_solution)
    }

    pub fn open(
        &mut self,
        token: &Token,
        line: u64,
        labels: &Labels,
        queue: &Queue,
    ) -> Result<(), ReadError> {
        let is_object = token.text() == b"{";
        if is_object && self.has_closed_object {
            self.sized_from = queue.count;
        }
        let is_solution =
            !is_object && (self.hold_solution() || self.depth() > 0 && labels.is_solution);
        self.open.push(Bracket {
            line,
            rows_before: queue.count,
            is_solution,
            sides: labels.sides,
        });
        if self.depth() > MAX_DEPTH { Err(too_deep(line)) } else { Ok(()) }
    }

    pub fn close(&mut self, token: &Token, labels: &mut Labels, queue: &mut Queue) {
        labels.is_solution = false;
        let Some(bracket) = self.open.pop() else { return };
        if bracket.rows_before == queue.count {
            // A call without tiles may size anything, such as a button.
            labels.sides.is_outside |= token.text() == b")" && labels.sides != bracket.sides;
            return;
        }
        // The keys of one object say nothing about the next.
        (labels.sides, self.sized_from) = (bracket.sides, bracket.rows_before);
        self.has_closed_object = token.text() == b"}";
        labels.role.take_if(|_| self.has_closed_object);
        match (queue.count - bracket.rows_before, queue.rows.back_mut()) {
            (1, _) if self.open.is_empty() => queue.end_with(End::Bracket),
            (1, Some(row)) if row.end <= End::Line => row.end = End::Joined,
            (1, _) => {}
            _ => queue.end_with(End::Closed),
        }
    }

    /// Rows that a bracket leaves open may have been cut off.
    pub fn finish(&self, queue: &Queue) -> Result<(), ReadError> {
        match (self.open.last(), queue.rows.back()) {
            (Some(last), Some(row)) if last.rows_before < queue.count && row.end != End::Closed => {
                Err(ReadError::at(last.line, "a bracket opens here and never closes"))
            }
            _ => Ok(()),
        }
    }
}
