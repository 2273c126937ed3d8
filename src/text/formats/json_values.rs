//! What a parsed JSON value is like, and where it stands.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::record::{Field, Likeness, Output};

pub(super) struct Document<'a> {
    text: &'a str,
    /// An offset and its line. The next one asked for is usually near.
    last_line: Cell<(usize, u64)>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str, line: u64) -> Document<'a> {
        Document { text, last_line: Cell::new((0, line)) }
    }

    pub fn line_of(&self, value: &RawValue) -> u64 {
        let (offset, (known, line)) =
            (value.get().as_ptr().addr() - self.text.as_ptr().addr(), self.last_line.get());
        let between = self.text[known.min(offset)..known.max(offset)].matches('\n').count() as u64;
        let line = if offset < known { line - between } else { line + between };
        self.last_line.set((offset, line));
        line
    }

    /// Calls `read` with the value as a field.
    pub fn field<T>(&self, name: &str, value: &RawValue, read: impl FnOnce(Field<'_>) -> T) -> T {
        read(Field { text: &plain_text(value), name, line: self.line_of(value) })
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
pub(super) fn plain_text(value: &RawValue) -> Cow<'_, str> {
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

pub(super) fn has_objects(value: &RawValue) -> bool {
    !value.get().starts_with('"') && value.get().contains('{')
}

pub(super) fn is_list_of_numbers(value: &RawValue) -> bool {
    value.get().starts_with(['[', '"']) && value.get().matches(char::is_numeric).count() > 2
}

/// How much a value is like a board, or else the first thing in it that is.
pub(super) fn likeness(value: &RawValue, output: &mut Output) -> Likeness {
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
pub(super) fn members(object: &RawValue) -> Vec<(String, &RawValue)> {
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
