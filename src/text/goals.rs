//! What becomes of the goals in a text. None is solved, and none that is not used goes unsaid.

use super::ReadError;
use super::formats::{Formats, Output};
use super::item::{Item, Start, StatedGoal};
use super::lines::Lines;
use super::notices::Topic;
use crate::puzzle::{Goal, Shape};

#[derive(Default)]
pub(super) struct Goals {
    /// What was read in the search for a goal, and turned out to be none.
    ahead: Option<Result<Option<Item>, ReadError>>,
    /// The last goal that came before its boards, and whether one has used it.
    leading: Option<(StatedGoal, bool)>,
    /// Once one goal has had a label, a board without one is no goal.
    has_labelled_goals: bool,
    count: u64,
    last_shape: Option<Shape>,
    /// The line of the second board, as long as it may be the goal of the first, or if it is.
    unlabelled_goal: Option<u64>,
}

impl Goals {
    /// The next board to solve.
    pub fn next_start(
        &mut self,
        formats: &mut Formats,
        lines: &mut Lines<'_>,
    ) -> Result<Option<Start>, ReadError> {
        if formats.output.settings.goal_from_input {
            return self.next_with_goal(formats, lines);
        }
        let start = loop {
            match self.ahead.take().unwrap_or_else(|| formats.next_item(lines))? {
                Some(Item::Goal(stated)) => match self.as_only_board(&stated, formats, lines) {
                    Some(start) => break start,
                    None => self.check(&stated, &mut formats.output)?,
                },
                Some(Item::Start(start)) => break start,
                None => {
                    let text = || {
                        "both boards are solved; if this one is the goal of the first, give --goal-from-input".into()
                    };
                    self.unlabelled_goal
                        .into_iter()
                        .for_each(|line| formats.output.notices.tell(Topic::TwoBoards, line, text));
                    return Ok(None);
                }
            }
        };
        let is_alike = self.last_shape.replace(start.board.shape()) == self.last_shape;
        self.count += 1;
        let has_own_goal = formats.output.settings.tile_set.is_some();
        self.unlabelled_goal = (self.count == 2 && is_alike && !start.is_labelled && !has_own_goal)
            .then_some(start.line);
        // A board must get no answer if the goal that follows it is not the one in force.
        let mut awaits_goal = start.awaits_goal;
        while awaits_goal {
            match formats.next_item(lines) {
                Ok(Some(Item::Goal(stated))) => self.check(&stated, &mut formats.output)?,
                other => self.ahead = Some(other),
            }
            awaits_goal =
                self.ahead.is_none() && matches!(formats.output.items.front(), Some(Item::Goal(_)));
        }
        Ok(Some(start))
    }

    /// A board that stands alone is there to be solved, whatever its label.
    fn as_only_board(
        &mut self,
        stated: &StatedGoal,
        formats: &mut Formats,
        lines: &mut Lines<'_>,
    ) -> Option<Start> {
        let Goal::Board(board) = &stated.goal else { return None };
        if stated.is_remark
            || self.count > 0
            || std::mem::replace(&mut self.has_labelled_goals, true)
        {
            return None;
        }
        let mut next = formats.next_item(lines);
        while let Ok(Some(Item::Goal(StatedGoal { is_remark: true, .. }))) = next {
            next = formats.next_item(lines);
        }
        matches!(self.ahead.insert(next), Ok(None)).then(|| {
            let text = || {
                "this board is labelled as the goal, but is solved since it is the only one".into()
            };
            formats.output.notices.tell(Topic::LoneGoal, stated.line, text);
            Start::new(board.clone(), stated.line)
        })
    }

    /// Holds a goal against the one in force. Another one is an error, unless it is only a remark.
    fn check(&mut self, stated: &StatedGoal, output: &mut Output) -> Result<(), ReadError> {
        let (StatedGoal { goal, shape, line, is_remark }, Output { settings, notices, .. }) =
            (stated, output);
        let quote = if matches!(goal, Goal::Board(_)) { "\"" } else { "" };
        let remedy = || {
            format!("to solve for it, give --goal-from-input, or give --goal {quote}{goal}{quote}")
        };
        (self.last_shape, self.unlabelled_goal) = (None, None);
        match (settings.is_in_force(goal, *shape), is_remark, &settings.goal) {
            (true, true, _) | (false, true, None) => {}
            (true, false, _) => notices.tell(Topic::GoalSkipped, *line, || {
                "this goal is the one in use, and is not solved as a board".into()
            }),
            (false, true, Some(used)) => notices.tell(Topic::OtherGoal, *line, || {
                format!("the text states another goal than the one in use ({used}); {}", remedy())
            }),
            (false, false, _) => {
                let fault = "this board is labelled as the goal, so the text states another goal than the one in use";
                return Err(ReadError::at(*line, fault).advise(&remedy()));
            }
        }
        Ok(())
    }

    /// Goals all have labels, or none has. Otherwise two starts may have been taken for a pair.
    fn note_label(&mut self, stated: &StatedGoal) -> Result<(), ReadError> {
        self.has_labelled_goals = true;
        let Some(line) = self.unlabelled_goal.filter(|_| !stated.is_remark) else { return Ok(()) };
        let fault = format!(
            "this goal has a label, but the board on line {line} was taken for one without; put a goal for several boards above them"
        );
        Err(ReadError::at(stated.line, fault))
    }

    /// If the text begins with a goal, each goal is for the boards below it. Otherwise each
    /// board's goal is the item after it, labelled or not.
    fn next_with_goal(
        &mut self,
        formats: &mut Formats,
        lines: &mut Lines<'_>,
    ) -> Result<Option<Start>, ReadError> {
        let mut start = loop {
            let next = match formats.next_item(lines)? {
                Some(Item::Start(start)) => break start,
                Some(Item::Goal(stated)) => {
                    self.note_label(&stated)?;
                    Some((stated, false))
                }
                None => None,
            };
            match (std::mem::replace(&mut self.leading, next), &self.leading) {
                (Some((unused, false)), _) if !unused.is_remark => {
                    return Err(ReadError::at(
                        unused.line,
                        "this goal has no board to solve for it",
                    ));
                }
                (_, None) => return Ok(None),
                _ => {}
            }
        };
        let goal = match &mut self.leading {
            Some((stated, is_used))
                if !(start.has_own_goal || start.awaits_goal && stated.is_remark) =>
            {
                *is_used = true;
                stated.goal.clone()
            }
            _ => match formats.next_item(lines)? {
                Some(Item::Goal(stated)) => {
                    self.note_label(&stated)?;
                    stated.goal
                }
                Some(Item::Start(next))
                    if !(next.awaits_goal || next.is_start || self.has_labelled_goals) =>
                {
                    self.unlabelled_goal.get_or_insert(next.line);
                    Goal::Board(next.board)
                }
                _ => {
                    return Err(ReadError::at(
                        start.line,
                        "this board has no goal, which --goal-from-input needs for each",
                    ));
                }
            },
        };
        start.record.goal = Some(
            goal.board(start.board.shape()).map_err(|error| ReadError::at(start.line, error))?,
        );
        Ok(Some(start))
    }
}
