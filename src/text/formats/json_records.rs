//! Finds the boards in a JSON value.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::record::{Field, Likeness, Meaning, Output};
use crate::text::ReadError;
use crate::text::free::{Sides, resembles_board};
use crate::text::item::{Item, Record, Start};
use crate::text::notices::Topic;

/// Where a value stands, and what the enclosing objects say about the boards within it.
#[derive(Clone, Default)]
pub(super) struct Context<'a> {
    pub is_in_list: bool,
    pub sides: Sides,
    pub record: Record,
    /// The keys and values that may hold the goal, the innermost first.
    pub goals: Vec<(String, &'a RawValue)>,
}

pub(super) struct Document<'a> {
    text: &'a str,
    /// An offset and its line. The next one asked for is usually near.
    last_line: Cell<(usize, u64)>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str, line: u64) -> Document<'a> {
        Document { text, last_line: Cell::new((0, line)) }
    }

    fn line_of(&self, value: &RawValue) -> u64 {
        let (offset, (known, line)) =
            (value.get().as_ptr().addr() - self.text.as_ptr().addr(), self.last_line.get());
        let between = self.text[known.min(offset)..known.max(offset)].matches('\n').count() as u64;
        let line = if offset < known { line - between } else { line + between };
        self.last_line.set((offset, line));
        line
    }

    /// Calls `read` with the value as a field.
    fn field<T>(&self, name: &str, value: &RawValue, read: impl FnOnce(Field<'_>) -> T) -> T {
        read(Field { text: &plain_text(value), name, line: self.line_of(value) })
    }

    /// Delivers the boards in a value, whose key is `key`.
    pub fn read(
        &self,
        value: &'a RawValue,
        key: &str,
        context: &Context<'a>,
        output: &mut Output,
    ) -> Result<(), ReadError> {
        if value.get().starts_with('{') {
            return self.read_object(value, context, output);
        }
        let whole = self.field(key, value, |field| {
            // As one text, strings that are each a board would run into each other.
            let is_list = has_objects(value)
                || field.text.starts_with("[\"") && list_of_boards(value, output).is_some();
            if is_list || key.is_empty() && output.settings.column.is_some() {
                return Err(field.has_no_board());
            }
            // Line ends mean nothing in JSON, but they may show the rows of a flat list.
            let as_written = Field { text: value.get(), ..field };
            output
                .board(field, context.sides)
                .or_else(|error| output.board(as_written, context.sides).or(Err(error)))
        });
        let elements = match whole {
            Ok(start) => {
                let (shape, mut goal) = (start.board.shape(), None);
                for (name, value) in &context.goals {
                    goal = goal
                        .or(self.field(name, value, |it| output.goal(it, context.sides, shape))?);
                }
                output.deliver(
                    Start { is_labelled: !key.is_empty(), ..start },
                    context.record.clone(),
                    goal,
                );
                return Ok(());
            }
            Err(error) => list_of_boards(value, output).ok_or(error)?,
        };
        // One side alone says too little about a list: it may count the boards.
        let sides = Sides {
            is_outside: context.sides.area().is_none() && context.sides.is_keyed,
            ..context.sides
        };
        let context =
            Context { is_in_list: true, sides, goals: context.goals.clone(), ..Context::default() };
        elements.into_iter().try_for_each(|element| self.read(element, key, &context, output))
    }

    fn read_object(
        &self,
        object: &'a RawValue,
        outer: &Context<'a>,
        output: &mut Output,
    ) -> Result<(), ReadError> {
        let members = members(object)
            .into_iter()
            .map(|(key, value)| (Meaning::of(&key, &output.settings), key, value));
        let members = Vec::from_iter(members);
        let mut context = Context { record: outer.record.clone(), ..Context::default() };
        for (meaning, key, value) in &members {
            let is_scalar = !value.get().starts_with(['[', '{']) && value.get() != "null";
            match meaning {
                Meaning::Goal => context.goals.push((key.clone(), value)),
                Meaning::Name if is_scalar => context.record.name = Some(plain_text(value).into()),
                Meaning::Id if is_scalar => {
                    context.record.id = Some(plain_text(value).into());
                    context.record.id_is_number = value.get().parse::<f64>().is_ok();
                }
                Meaning::Size if value.get().starts_with('{') => {
                    for (key, side) in self::members(value) {
                        Meaning::of(&key, &output.settings).measure(side.get(), &mut context.sides);
                    }
                }
                Meaning::Rows | Meaning::Cols | Meaning::Size => {
                    meaning.measure(&plain_text(value), &mut context.sides)
                }
                _ => {}
            }
        }
        context.goals.extend_from_slice(&outer.goals);
        context.sides = if context.sides == Sides::default() { outer.sides } else { context.sides };

        // The members with the likeliest name and content are read.
        let (has_column, mut ranks) = (output.settings.column.is_some(), Vec::new());
        let has_board = members.iter().any(|it| it.0 == Meaning::Board && !is_flag(it.2));
        for &(meaning, _, value) in &members {
            let likeness = match meaning {
                Meaning::Board if !is_flag(value) => Likeness::Board,
                Meaning::Solution if value.get().matches('[').count() < 3 => Likeness::None,
                _ if has_board || meaning > Meaning::Goal || has_column && !has_objects(value) => {
                    Likeness::None
                }
                _ => likeness(value, output),
            };
            ranks.push((likeness < Likeness::None).then_some((meaning, likeness)));
        }
        // Among records, a mistake is no reason to leave one out.
        let best = ranks
            .iter()
            .flatten()
            .min()
            .map(|&(meaning, likeness)| (meaning, likeness.max(Likeness::Near)));
        // Where no key names the board, any list of numbers may have been meant as one.
        let is_map = best.is_some_and(|it| it.0 == Meaning::Other)
            && !outer.is_in_list
            && context.record == outer.record;
        let mut chosen = Vec::new();
        for (member @ (meaning, key, value), rank) in members.iter().zip(ranks) {
            if rank.is_some() && rank <= best {
                chosen.push(member);
            } else if *meaning < Meaning::Goal
                && value.get().starts_with(['[', '{', '"'])
                && resembles_board(value.get())
            {
                self.field(key, value, |field| output.ignore(field));
            } else if *meaning == Meaning::Other && is_map && is_list_of_numbers(value) {
                let reason = || format!("\"{key}\" holds no board");
                output.notices.pass_over(Topic::PassedOver, self.line_of(value), reason);
            }
        }
        let has_label = context.record != outer.record;
        let is_record =
            outer.is_in_list || has_label || best.is_some_and(|it| it.0 < Meaning::Other);
        let field = Field { text: "", name: "", line: self.line_of(object) };
        match chosen[..] {
            [] if has_column && is_record
                || has_label && (outer.is_in_list || output.last_board.is_some()) =>
            {
                return Err(field.has_no_board());
            }
            [] => output
                .notices
                .pass_over(Topic::PassedOver, field.line, || "this object holds no board".into()),
            [(_, name, first), (_, other, second), ..]
                if !has_objects(first) && !has_objects(second) =>
            {
                if is_record {
                    return Err(Field { name, ..field }.is_one_of_two(other));
                }
                let text = || "each key's board is solved; --column chooses one".into();
                output.notices.tell(Topic::SeveralFields, field.line, text);
            }
            _ => {}
        }
        for (meaning, key, value) in chosen.iter().copied() {
            // An object of several boards names each by its key.
            if chosen.len() > 1 {
                context.record.name = Some(key.clone());
            }
            match meaning {
                Meaning::Goal => self.read_lone_member(value, key, output)?,
                _ => self.read(value, key, &context, output)?,
            }
        }
        Ok(())
    }

    /// A member without the rest of its object. A goal then stands on its own, as in free text.
    pub fn read_lone_member(
        &self,
        value: &'a RawValue,
        key: &str,
        output: &mut Output,
    ) -> Result<(), ReadError> {
        if likeness(value, output) == Likeness::None {
            let reason = || format!("\"{key}\" holds no board");
            output.notices.pass_over(Topic::PassedOver, self.line_of(value), reason);
            return Ok(());
        } else if Meaning::of(key, &output.settings) != Meaning::Goal {
            let record = Record { name: Some(key.into()), ..Record::default() };
            return self.read(value, key, &Context { record, ..Context::default() }, output);
        }
        let goal = self.field(key, value, |field| {
            let shape = output.board(field, Sides::default())?.board.shape();
            output.goal(field, Sides::default(), shape)
        })?;
        output.items.extend(goal.map(Item::Goal));
        Ok(())
    }
}

/// The elements of an array, if they are records or boards, and not the rows of one board.
pub(super) fn list_of_boards<'a>(
    value: &'a RawValue,
    output: &mut Output,
) -> Option<Vec<&'a RawValue>> {
    let elements: Vec<&RawValue> = serde_json::from_str(value.get()).ok()?;
    let (boards, others): (Vec<_>, Vec<&RawValue>) =
        elements.iter().partition(|it| likeness(it, output) < Likeness::None);
    // One row may look like a board, but no two rows of the same board can.
    let has_rows = others.iter().any(|it| it.get().contains(|c: char| c.is_ascii_digit()));
    (has_objects(value) || boards.len() > usize::from(has_rows)).then_some(elements)
}

/// A string's content, or any other value on one line.
fn plain_text(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        text if text.starts_with('"') => {
            serde_json::from_str::<String>(text).unwrap_or_default().into()
        }
        text if text.contains('\n') && !has_objects(value) => {
            text.lines().map(str::trim).collect::<String>().into()
        }
        text => text.into(),
    }
}

fn has_objects(value: &RawValue) -> bool {
    !value.get().starts_with('"') && value.get().contains('{')
}

fn is_list_of_numbers(value: &RawValue) -> bool {
    value.get().starts_with(['[', '"']) && value.get().matches(char::is_numeric).count() > 2
}

/// As in `"start": true`: a value that no one writes for a board that is missing.
fn is_flag(value: &RawValue) -> bool {
    ["true", "false"].contains(&value.get()) || value.get().parse::<u8>().is_ok()
}

/// How much a value is like a board, or else the first thing in it that is.
fn likeness(value: &RawValue, output: &mut Output) -> Likeness {
    let own = if has_objects(value) { Likeness::None } else { output.likeness(&plain_text(value)) };
    let parts = match value.get().as_bytes()[0] {
        b'{' => members(value).into_iter().map(|(_, value)| value).collect(),
        b'[' if own == Likeness::None => serde_json::from_str(value.get()).unwrap_or_default(),
        // A long count is nearly a compact board too often.
        b'0'..=b'9' if own != Likeness::Board => return Likeness::None,
        _ => Vec::new(),
    };
    parts
        .into_iter()
        .map(|part| likeness(part, output))
        .find(|&it| it < Likeness::None)
        .unwrap_or(own)
}

/// An object's members in the order of the text, which `serde_json`'s own map does not keep.
fn members(object: &RawValue) -> Vec<(String, &RawValue)> {
    struct InOrder;
    impl<'a> Visitor<'a> for InOrder {
        type Value = Vec<(String, &'a RawValue)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    serde_json::Deserializer::from_str(object.get()).deserialize_map(InOrder).unwrap_or_default()
}
