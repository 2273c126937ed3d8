//! Goals in the text. None is solved, and none that differs from the goal in force goes unsaid.

use std::io::Read;

use super::Reader;
use super::notices::Notice;
use crate::puzzle::{Board, Goal};
use crate::text::ReadError;
use crate::text::finder::Found;
use crate::text::label::Role;

impl<R: Read> Reader<R> {
    /// Whether the board is the goal, to be skipped. A goal that follows it is checked first.
    pub(super) fn check_goal(&mut self, found: &Found) -> Result<bool, ReadError> {
        let rows = &mut self.finder.rows;
        let role = rows[0].role;
        let next = if role.is_some() { rows.get(found.height) } else { rows.peek(found.height) };
        let (has_next, next_role) = (next.is_some(), next.and_then(|row| row.role));
        let is_first = self.line == 0;
        if self.shape.is_none() {
            self.may_have_captions = role.is_none();
        }
        if role.is_some() && !has_next && self.shape.is_some() {
            self.check_last_label()?;
        }
        let is_goal = match role {
            Some(Role::Goal) => has_next || !is_first,
            Some(Role::Mention) => next_role == Some(Role::Start) || !is_first,
            _ => false,
        };
        if is_goal {
            return self.accept_goal(0, found).map(|()| true);
        }
        if next_role.is_some_and(|role| role != Role::Start) {
            // The label may hold a number, or a size line may follow it.
            for at in found.height..found.height + 2 {
                if let Some(goal) = self.finder.find(at) {
                    return self.accept_goal(at, &goal).map(|()| false);
                }
            }
        }
        Ok(false)
    }

    fn accept_goal(&mut self, at: usize, found: &Found) -> Result<(), ReadError> {
        let (line, board) = (self.finder.rows[at].line, &found.board);
        if self.is_in_force(board) {
            self.notice(Notice::Goal, || {
                format!("line {line}: this board is the goal, so it is not solved")
            });
            return Ok(());
        }
        // If the first board has no label and a start has one, each may stand below its board.
        if self.may_have_captions {
            self.finder.rows.get(at + found.height);
            let captions = &self.finder.rows.splitter.captions;
            if let (Some(_), Some(line)) = (captions.start, captions.goal) {
                return Err(misplaced(line));
            }
        }
        let advice = if self.goal.is_some() { "give" } else { "remove it, and give" };
        Err(ReadError::at(
            line,
            format!(
                "this board is labelled as the goal; to solve for it, {advice} --goal \"{board}\""
            ),
        ))
    }

    fn is_in_force(&self, board: &Board) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.board(board.shape()).as_ref() == Ok(board))
    }

    /// After several boards, a label left over shows that the goal's has no board below it.
    pub(super) fn check_last_label(&self) -> Result<(), ReadError> {
        let rows = &self.finder.rows;
        let is_left_over = match rows.splitter.captions.unused {
            Some(Role::Goal) => true,
            Some(_) => self.may_have_captions,
            None => false,
        };
        let line = rows.splitter.captions.goal.filter(|_| is_left_over && rows.failure.is_none());
        line.map_or(Ok(()), |line| Err(misplaced(line)))
    }

    /// Compares the goal in force with those that were named, or written in comments, up to `line`.
    pub(super) fn remark_on_stated_goals(&mut self, line: u64) {
        let statements = &mut self.finder.rows.splitter.goals.statements;
        let (Some(used), Some(shape)) = (&self.goal, self.shape) else { return };
        let due = statements.partition_point(|&(at, _)| at <= line);
        let other = statements.drain(..due).find_map(|(line, statement)| {
            let goal = statement.goal(shape)?;
            let option = match goal {
                Goal::Board(_) => format!("\"{goal}\""),
                _ => goal.to_string(),
            };
            (goal.board(shape) != used.board(shape)).then(|| {
                format!(
                    "line {line}: the text states another goal than the one in use ({used}); \
                     to solve for it, give --goal {option}"
                )
            })
        });
        other.into_iter().for_each(|text| self.notice(Notice::OtherGoal, || text));
    }
}

fn misplaced(line: u64) -> ReadError {
    let advice = "put each label above its board, or give the start alone and the goal with --goal";
    ReadError::at(
        line,
        format!("this label of a goal seems to have no board of its own below it; {advice}"),
    )
}
