//! Finds the boards in a JSON value.

use serde_json::value::RawValue;

use super::json_values::{
    Document, has_objects, is_list_of_numbers, likeness, list_of_boards, members, plain_text,
};
use super::record::{Field, Likeness, Meaning, Output, is_time};
use crate::text::ReadError;
use crate::text::free::{Sides, resembles_board};
use crate::text::item::{Record, Start};
use crate::text::notices::Topic;

#[derive(Clone)]
struct Member<'a> {
    meaning: Meaning,
    key: String,
    value: &'a RawValue,
}

/// What the enclosing objects say about the boards within a value.
#[derive(Clone, Default)]
struct Context<'a> {
    is_in_list: bool,
    sides: Sides,
    record: Record,
    /// The record's other members, then the goals of the objects around it, the innermost first.
    others: Vec<Member<'a>>,
}

/// What earlier values say about the next.
#[derive(Default)]
pub(super) struct Earlier {
    /// Those of an object that had no board.
    sides: Sides,
    /// The key of the last record's board.
    key: Option<String>,
}

pub(super) struct Records<'a> {
    pub document: Document<'a>,
    pub earlier: &'a mut Earlier,
    pub output: &'a mut Output,
}

impl<'a> Records<'a> {
    /// Delivers the boards of the document. It has a `key` if its object is too long to hold.
    pub fn read_all(
        &mut self,
        value: &'a RawValue,
        key: Option<String>,
        is_in_list: bool,
    ) -> Result<(), ReadError> {
        let mut context = Context { sides: self.earlier.sides, ..Context::default() };
        let Some(key) = key else {
            return self.read(value, "", &Context { is_in_list, ..context });
        };
        let member = Member { meaning: Meaning::of(&key, &self.output.settings), key, value };
        if member.meaning != Meaning::Goal && likeness(value, self.output) < Likeness::None {
            context.record.name = Some(member.key.clone());
            return self.read(value, &member.key, &context);
        }
        let context = self.describe(&[member], &context);
        self.read_settings(&context, value)
    }

    fn read(
        &mut self,
        value: &'a RawValue,
        key: &str,
        context: &Context<'a>,
    ) -> Result<(), ReadError> {
        if value.get().starts_with('{') {
            return self.read_object(value, context);
        }
        let output = &mut *self.output;
        let whole = self.document.field(key, value, |field| {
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
        match whole {
            Ok(start) => self.deliver(Start { is_labelled: !key.is_empty(), ..start }, context),
            Err(error) => {
                let elements = list_of_boards(value, self.output).ok_or(error)?;
                self.read_list(&elements, key, context)
            }
        }
    }

    fn deliver(&mut self, start: Start, context: &Context<'a>) -> Result<(), ReadError> {
        let texts = Vec::from_iter(context.others.iter().map(|it| plain_text(it.value)));
        let others =
            context.others.iter().zip(&texts).map(|(Member { meaning, key, value }, text)| {
                (*meaning, Field { text, name: key, line: self.document.line_of(value) })
            });
        self.output.deliver(
            Start { record: context.record.clone(), ..start },
            context.sides,
            others,
        )
    }

    fn read_list(
        &mut self,
        elements: &[&'a RawValue],
        key: &str,
        outer: &Context<'a>,
    ) -> Result<(), ReadError> {
        // One side alone says too little about a list: it may count the boards.
        let is_outside = outer.sides.area().is_none() && outer.sides.is_keyed;
        let (sides, others) = (Sides { is_outside, ..outer.sides }, outer.goals().collect());
        let context = Context { is_in_list: true, sides, others, ..Context::default() };
        // A tuple such as `["easy", [4, 1, 3, …]]` is one record.
        let mut lists = elements.iter().filter(|it| is_list_of_numbers(it) || has_objects(it));
        if let (Some(only), None) = (lists.next(), lists.next())
            && (outer.is_in_list || only.get().starts_with('['))
            && elements.iter().filter(|it| likeness(it, self.output) < Likeness::None).count() == 1
            && !has_objects(only)
            && elements.iter().all(|it| it.get() == only.get() || !it.get().starts_with(['[', 'n']))
        {
            return self.read(only, key, &context);
        }
        elements.iter().try_for_each(|element| self.read(element, key, &context))
    }

    fn read_object(&mut self, object: &'a RawValue, outer: &Context<'a>) -> Result<(), ReadError> {
        let members = self.members(object);
        let mut context = self.describe(&members, outer);
        let (chosen, others) = self.choose(members.clone());
        let field = Field { text: "", name: "", line: self.document.line_of(object) };
        let has_label = context.record != outer.record;
        let is_named = chosen.first().is_some_and(|it| it.meaning < Meaning::Other);
        let is_record = outer.is_in_list || has_label || is_named;
        let has_goal_column = |it: &Member<'_>| {
            it.key == "columns"
                && ["\"goal", "\"target"]
                    .iter()
                    .any(|name| it.value.get().to_lowercase().contains(name))
        };
        if members.iter().any(has_goal_column) {
            return Err(field.is_no_record());
        } else if !is_named && let Some(start) = self.board_of_rows(&members, field, context.sides)
        {
            if members
                .iter()
                .any(|it| it.key.to_lowercase().starts_with("col") && it.meaning == Meaning::Other)
            {
                return Err(ReadError::at(
                    field.line,
                    "these lists are columns; write the board row by row",
                ));
            }

            return self.deliver(start, &context);
        }
        for Member { meaning, key, value } in others.iter().filter(|it| it.meaning < Meaning::Goal)
        {
            let is_flat = !value.get().starts_with(['[', '{']);
            if resembles_board(value.get()) && is_list_of_numbers(value)
                || !is_flat
                    && !self.holds_only_settings(value)
                    && likeness(value, self.output) <= Likeness::Near
            {
                self.document.field(key, value, |field| self.output.ignore(field));
            } else if *meaning == Meaning::Other
                && !is_record
                && !chosen.is_empty()
                && (is_list_of_numbers(value) || value.get() == "null")
            {
                // Where no key names the board, any list of numbers may have been meant as one.
                let (line, reason) =
                    (self.document.line_of(value), || format!("\"{key}\" holds no board"));
                self.output.notices.pass_over(Topic::PassedOver, line, reason);
            }
        }
        match &chosen[..] {
            [] if others.iter().any(|it| resembles_board(&it.key)) => {
                // A table of distances has its boards as keys.
                return others.iter().try_for_each(|it| {
                    let field =
                        Field { text: &it.key, line: self.document.line_of(it.value), ..field };
                    let start = self.output.board(field, context.sides)?;
                    self.deliver(start, &context)
                });
            }
            [] => {
                let is_lost = |it: &Member<'_>| Some(&it.key) == self.earlier.key.as_ref();
                let is_one_of_many = outer.is_in_list || self.output.last_board.is_some();
                let has_column = self.output.settings.column.is_some();
                if has_column && is_record
                    || has_label && is_one_of_many
                    || others.iter().any(is_lost)
                {
                    return Err(field.has_no_board());
                }
                return self.read_settings(&context, object);
            }
            [only] if !has_objects(only.value) => {
                self.earlier.key = Some(only.key.clone());
                let own = others.into_iter().filter(|it| it.meaning != Meaning::Goal);
                context.others.extend(own);
            }
            [first, second, ..] if !has_objects(first.value) && !has_objects(second.value) => {
                if is_record {
                    return Err(Field { name: &first.key, ..field }.is_one_of_two(&second.key));
                }
                let text = || "each key's board is solved; --column chooses one".into();
                self.output.notices.tell(Topic::SeveralFields, field.line, text);
            }
            _ => {}
        }
        chosen.iter().try_for_each(|Member { key, value, .. }| {
            // An object of several boards names each by its key.
            if chosen.len() > 1 {
                context.record.name = Some(key.clone());
            }
            self.read(value, key, &context)
        })
    }

    fn members(&self, object: &'a RawValue) -> Vec<Member<'a>> {
        let member = |(key, value): (String, &'a RawValue)| {
            // `meta` is Spanish for a goal, but as an object it holds metadata.
            let is_metadata = key == "meta" && has_objects(value);
            let meaning =
                if is_metadata { Meaning::Other } else { Meaning::of(&key, &self.output.settings) };
            Member { meaning, key, value }
        };
        members(object).into_iter().map(member).collect()
    }

    /// What an object's members say about its boards.
    fn describe(&mut self, members: &[Member<'a>], outer: &Context<'a>) -> Context<'a> {
        let (mut context, mut aside) =
            (Context { record: outer.record.clone(), ..Context::default() }, None);
        for member @ Member { meaning, value, .. } in members {
            let is_scalar = !value.get().starts_with(['[', '{']) && value.get() != "null";
            match meaning {
                Meaning::Goal => context.others.push(member.clone()),
                Meaning::Name if is_scalar => context.record.name = Some(plain_text(value).into()),
                Meaning::Id if is_scalar => {
                    context.record.id = Some(plain_text(value).into());
                    context.record.id_is_number = value.get().parse::<f64>().is_ok();
                }
                _ if self.holds_only_settings(value) => {
                    let inner = self.describe(&self.members(value), &Context::default());
                    // Those of `"window": {…}` may be anything's.
                    aside = aside.or((inner.sides != Sides::default())
                        .then_some(Sides { is_outside: *meaning != Meaning::Size, ..inner.sides }));
                    context.others.extend(inner.others);
                }
                _ => meaning.measure(&plain_text(value), &mut context.sides),
            }
        }
        context.others.extend(outer.goals());
        if context.sides == Sides::default() {
            context.sides = aside.unwrap_or(outer.sides);
        }
        context
    }

    /// As `{"rows": 2, "goal": […]}` does.
    fn holds_only_settings(&mut self, value: &'a RawValue) -> bool {
        value.get().starts_with('{')
            && self.members(value).iter().all(|it| {
                it.meaning == Meaning::Goal
                    || likeness(it.value, self.output) == Likeness::None
                    || self.holds_only_settings(it.value)
            })
    }

    /// Parts the members with the likeliest name and content from the others.
    fn choose(&mut self, members: Vec<Member<'a>>) -> (Vec<Member<'a>>, Vec<Member<'a>>) {
        // No one writes `"start": true` or a time for a board that is missing.
        let is_board = |it: &Member<'_>| {
            let text = it.value.get();
            it.meaning == Meaning::Board
                && !(["true", "false"].contains(&text)
                    || text.parse::<u8>().is_ok()
                    || is_time(text.trim_matches('"')))
        };
        let (has_board, has_column) =
            (members.iter().any(is_board), self.output.settings.column.is_some());
        let ranks =
            Vec::from_iter(members.iter().map(|member @ Member { meaning, value, .. }| {
                let likeness = match meaning {
                    _ if is_board(member) => Likeness::Board,
                    Meaning::Solution if value.get().matches('[').count() < 3 => Likeness::None,
                    _ if has_board
                        || *meaning >= Meaning::Goal
                        || has_column && !has_objects(value) =>
                    {
                        Likeness::None
                    }
                    _ if self.holds_only_settings(value) => Likeness::None,
                    _ => likeness(value, self.output),
                };
                // Among records, a mistake is no reason to leave one out.
                (likeness < Likeness::None).then_some((*meaning, likeness.max(Likeness::Near)))
            }));
        let best = ranks.iter().flatten().min().copied();
        let mut ranks = ranks.into_iter();
        members.into_iter().partition(|_| best.is_some() && ranks.next() == Some(best))
    }

    /// The board that an object's lists make as its rows, as in `{"row1": [4, 1, 3], "row2": …`.
    fn board_of_rows(
        &mut self,
        members: &[Member<'a>],
        field: Field<'_>,
        sides: Sides,
    ) -> Option<Start> {
        let is_row = |it: &&Member<'_>| {
            it.meaning == Meaning::Other && it.value.get().matches(['[', '{']).eq(["["])
        };
        let rows = Vec::from_iter(members.iter().filter(is_row).map(|it| plain_text(it.value)));
        let text = (rows.len() > 1).then(|| format!("[{}]", rows.join(",")))?;
        self.output
            .board(Field { text: &text, ..field }, sides)
            .ok()
            .filter(|start| start.board.shape().rows() == rows.len())
    }

    /// For a value without a board, whose size and goal hold for the boards after it.
    fn read_settings(&mut self, context: &Context<'a>, value: &RawValue) -> Result<(), ReadError> {
        let (line, items) = (self.document.line_of(value), self.output.items.len());
        for Member { key, value, .. } in context.goals() {
            self.document
                .field(&key, value, |field| self.output.deliver_goal(field, context.sides))?;
        }
        let has_new_sides =
            std::mem::replace(&mut self.earlier.sides, context.sides) != context.sides;
        if has_new_sides && self.output.last_board.is_some() {
            let text = || {
                "this size holds only for the boards below it; if it is for all, give --size".into()
            };
            self.output.notices.tell(Topic::LateSize, line, text);
        } else if !has_new_sides && self.output.items.len() == items {
            self.output.notices.pass_over(Topic::PassedOver, line, || "it holds no board".into());
        }
        Ok(())
    }
}

impl<'a> Context<'a> {
    fn goals(&self) -> impl Iterator<Item = Member<'a>> {
        self.others.iter().filter(|it| it.meaning == Meaning::Goal).cloned()
    }
}
