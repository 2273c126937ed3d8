//! What tables and JSON have in common: records with named fields, of which one is the board.

use super::signatures;
use crate::puzzle::{Goal, Shape};
use crate::text::ReadError;
use crate::text::free::{FreeText, Key, Sides, may_hold_board, resembles_board};
use crate::text::item::{Item, Items, Settings, Start, StatedGoal};
use crate::text::lines::Excerpt;
use crate::text::notices::{Notices, Topic};

/// What a field's name says that it holds. The first three may hold the board, the likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    /// It must hold a board, even if it is empty.
    Board,
    /// A name such as `initial` or `state`, which is the board's only if it holds tiles.
    MaybeBoard,
    Other,
    Rows,
    /// Moves, or the boards along them.
    Solution,
    Goal,
    Cols,
    Size,
    Name,
    Id,
}

impl Meaning {
    pub fn of(name: &str, settings: &Settings) -> Meaning {
        let lower = name.trim().to_lowercase();
        // A header may be written as a comment.
        let meaning = match lower.strip_prefix("# ").unwrap_or(&lower) {
            "board" | "tiles" | "start" => Meaning::Board,
            "puzzle" | "state" | "grid" | "position" | "config" => Meaning::MaybeBoard,
            "source" | "from" => Meaning::Other,
            "name" | "title" | "label" => Meaning::Name,
            "id" | "#" | "no" | "no." | "nr" | "number" | "index" | "case" | "instance" => {
                Meaning::Id
            }
            "size" | "shape" | "dimensions" | "dims" => Meaning::Size,
            "goals" | "targets" => Meaning::Goal,
            _ => match Key::of(name.trim()) {
                Key::Start => Meaning::MaybeBoard,
                Key::Goal | Key::Toward => Meaning::Goal,
                Key::Rows => Meaning::Rows,
                Key::Cols => Meaning::Cols,
                Key::Solution => Meaning::Solution,
                _ => Meaning::Other,
            },
        };
        match &settings.column {
            Some(wanted) if wanted.trim().to_lowercase() == lower => Meaning::Board,
            Some(_) => meaning.max(Meaning::Other),
            None => meaning,
        }
    }

    /// Adds what a field of this meaning says about the board's sides.
    pub fn measure(self, value: &str, sides: &mut Sides) {
        let side = || {
            Sides::side(
                value.trim_matches([' ', '[', ']']).parse().ok().map(|side: f64| side as u32),
            )
        };
        match self {
            Meaning::Rows if side().is_some() => (sides.rows, sides.is_keyed) = (side(), true),
            Meaning::Cols if side().is_some() => (sides.cols, sides.is_keyed) = (side(), true),
            Meaning::Size if !sides.is_keyed && side().is_none() => {
                let both = value.trim_matches(|c: char| !c.is_ascii_digit()).replace(',', "x");
                *sides = both.parse().map_or(*sides, Sides::loose);
            }
            // As in `"grid": "2x8"`.
            _ if *sides == Sides::default() && value.len() < 8 && value.contains('x') => {
                *sides = value.parse().map_or(*sides, Sides::loose);
            }
            _ => {}
        }
    }
}

/// How much a field is like a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Board,
    /// It is one but for a mistake or two, or for its shape.
    Near,
    /// It is so small a board that it may be one by chance.
    Slight,
    None,
}

/// A field's text, its name, and the line on which it begins.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub text: &'a str,
    pub name: &'a str,
    pub line: u64,
}

impl Field<'_> {
    /// Whether it holds this word, alone or before `state`.
    fn is(self, word: &str) -> bool {
        self.text.split_at_checked(word.len()).is_some_and(|(first, rest)| {
            first.eq_ignore_ascii_case(word)
                && (rest.is_empty()
                    || rest.trim_start_matches([' ', '_']).eq_ignore_ascii_case("state"))
        })
    }

    pub fn has_no_board(self) -> ReadError {
        let place =
            if self.name.is_empty() { String::new() } else { format!(" in \"{}\"", self.name) };
        ReadError::about(
            self.line,
            format!("has no board that can be read{place}; correct it or remove it"),
        )
    }

    pub fn is_no_record(self) -> ReadError {
        let advice =
            "write an object for each board and its goal, as pandas does with orient=\"records\"";
        ReadError::at(self.line, format!("the goals stand apart from their boards; {advice}"))
    }

    pub fn is_one_of_two(self, other: &str) -> ReadError {
        ReadError::at(
            self.line,
            format!(
                "both \"{}\" and \"{other}\" hold a board; choose one with --column",
                self.name
            ),
        )
    }
}

/// Where records go: hands their fields to the reader of free text, and keeps what it finds.
#[derive(Default)]
pub(in crate::text) struct Output {
    pub settings: Settings,
    pub notices: Notices,
    pub items: Items,
    /// The line and shape of the last record's board.
    pub last_board: Option<(u64, Shape)>,
    free: FreeText,
    found: Items,
}

impl Output {
    /// The one board that a field holds.
    pub(super) fn board(&mut self, field: Field<'_>, sides: Sides) -> Result<Start, ReadError> {
        // A reading that fails must give no notices, so the first is a trial.
        let mut trial = Notices::default();
        let start = self.read(field, sides, Some(&mut trial))?;
        if self.notices.has_told_all_of(&trial) { Ok(start) } else { self.read(field, sides, None) }
    }

    fn read(
        &mut self,
        field: Field<'_>,
        sides: Sides,
        trial: Option<&mut Notices>,
    ) -> Result<Start, ReadError> {
        let Output { settings, notices, free, found, .. } = self;
        let digits = compact_in_float(field.text);
        let text = digits.as_deref().unwrap_or(field.text).as_bytes();
        let (mut text, notices) = (Excerpt { number: field.line, text }, trial.unwrap_or(notices));
        free.restart(sides, None);
        found.clear();
        while signatures::read(free, &mut text, settings, notices, found)? {}
        match (found.pop_front(), found.is_empty()) {
            (Some(Item::Start(start)), true) => Ok(start),
            (None, _) => Err(field.has_no_board()),
            _ => Err(ReadError::at(
                field.line,
                format!("\"{}\" holds more than one board", field.name),
            )),
        }
    }

    pub(super) fn likeness(&mut self, text: &str) -> Likeness {
        // A count is a compact board by chance too often, below the nine digits of a 3x3 board.
        let is_count = text.trim().len() < 9 && text.trim().parse::<f64>().is_ok();
        let is_date = matches!(text.trim().as_bytes(), [b'0'..=b'3', _, b'/', b'0'..=b'3', _]);
        let field = Field { text, name: "", line: 1 };
        let start = self.read(field, Sides::default(), Some(&mut Notices::default()));
        match start.map_or(0, |start| start.board.shape().area()) {
            5.. if !is_count => Likeness::Board,
            _ if resembles_board(text.trim()) && !(is_count && text.trim().len() < 8) => {
                Likeness::Near
            }
            4.. if !is_date => Likeness::Slight,
            _ => Likeness::None,
        }
    }

    /// The goal that a field holds or names, if it does either.
    fn goal(
        &mut self,
        field: Field<'_>,
        sides: Sides,
        shape: Shape,
    ) -> Result<Option<StatedGoal>, ReadError> {
        let sides = if sides == Sides::default() { Sides::loose(shape) } else { sides };
        let (goal, is_remark) = match resembles_board(field.text)
            || self.likeness(field.text) == Likeness::Slight && shape.area() < 6
            || self.settings.tile_set.is_some() && self.likeness(field.text) == Likeness::Board
        {
            true => (Some(Goal::Board(self.board(field, sides)?.board)), false),
            false if field.text.starts_with(['[', '{']) && may_hold_board(field.text) => {
                return Err(field.is_no_record());
            }
            false => (Key::of(field.text).named_goal(), true),
        };
        let is_nothing =
            field.text.len() < 3 || ["null", "true", "false", "n/a"].iter().any(|it| field.is(it));
        if goal.is_none()
            && !is_nothing
            && field
                .name
                .to_lowercase()
                .trim_end_matches("state")
                .trim_end_matches(['_', ' '])
                .ends_with("goal")
        {
            let text =
                || format!("\"{}\" holds no goal that can be read, and is ignored", field.name);
            self.notices.tell(Topic::UnknownGoal, field.line, text);
        }
        Ok(goal.map(|goal| StatedGoal { goal, shape, line: field.line, is_remark }))
    }

    /// Delivers the goals that the remarks above a table state.
    pub fn read_remarks(
        &mut self,
        mut remarks: Excerpt<'_>,
        shape: Shape,
    ) -> Result<(), ReadError> {
        self.free.restart(Sides::default(), Some((0, shape)));
        // Titles are expected there.
        self.free
            .read(&mut remarks, &self.settings, &mut Notices::default(), &mut self.items)
            .map(drop)
    }

    /// Delivers a record's board, and what its `others` fields say: that it is a goal, or has one.
    pub(super) fn deliver<'a>(
        &mut self,
        mut start: Start,
        sides: Sides,
        others: impl Iterator<Item = (Meaning, Field<'a>)> + Clone,
    ) -> Result<(), ReadError> {
        let (shape, line, mut goal) = (start.board.shape(), start.line, None);
        self.last_board = Some((line, shape));
        for (meaning, field) in others.clone() {
            if meaning == Meaning::Goal {
                (goal, start.is_start) = (goal.or(self.goal(field, sides, shape)?), true);
            } else if field.is("goal") || field.is("target") {
                let goal = Goal::Board(start.board);
                self.items.push_back(Item::Goal(StatedGoal {
                    goal,
                    shape,
                    line,
                    is_remark: false,
                }));
                return Ok(());
            } else if field.is("start") || field.is("initial") {
                (start.is_start, start.awaits_goal) = (true, true);
            }
        }
        // If the user expects a goal, a second board under any name is that.
        if self.settings.goal_from_input && !start.is_start {
            let mut boards = others
                .map(|(_, field)| field)
                .filter(|it| self.likeness(it.text) <= Likeness::Near);
            match (boards.next(), boards.next()) {
                (Some(field), None) => goal = self.goal(field, sides, shape)?,
                (several, _) => start.is_start = several.is_some(),
            }
        }
        (start.awaits_goal, start.has_own_goal) =
            (start.awaits_goal || goal.is_some(), goal.is_some());
        self.items.push_back(Item::Start(start));
        self.items.extend(goal.map(Item::Goal));
        Ok(())
    }

    /// Delivers a goal that stands on its own.
    pub(super) fn deliver_goal(&mut self, field: Field<'_>, sides: Sides) -> Result<(), ReadError> {
        let shape = match self.likeness(field.text) {
            // Any shape shows whether two names are the same goal.
            Likeness::None => {
                self.last_board.map_or(Shape::new(3, 3).expect("a shape"), |(_, shape)| shape)
            }
            _ => self.board(field, sides)?.board.shape(),
        };
        let goal = self.goal(field, sides, shape)?;
        self.items.extend(goal.map(Item::Goal));
        Ok(())
    }

    pub(super) fn ignore(&mut self, field: Field<'_>) {
        let text = || format!("ignoring the tiles in \"{}\"; --column would read them", field.name);
        if self.settings.column.is_none() && !self.settings.goal_from_input {
            self.notices.tell(Topic::OtherField, field.line, text);
        }
    }
}

/// A compact 3x3 board that pandas or a spreadsheet took for a number: `130867254.0`, `1.30867254E+08`.
fn compact_in_float(text: &str) -> Option<String> {
    let number: f64 = (10..20).contains(&text.trim().len()).then(|| text.trim().parse().ok())??;
    ((1e7..1e9).contains(&number) && number.fract() == 0.0 && text.contains('.'))
        .then(|| number.to_string())
}

/// As in `2024-01-31` and `10:05`, which a field named `start` may hold.
pub(super) fn is_time(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _, ..]
            | [_, _, b':', b'0'..=b'5', b'0'..=b'9']
            | [_, _, b':', _, _, b':', _, _]
    )
}
