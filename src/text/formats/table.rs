//! The records of a CSV, TSV or Markdown table, each of which gives one board or one error.

use super::InputFormat;
use super::header::{Header, is_one_of, is_remark};
use super::record::{Field, Likeness, Meaning, Output};
use crate::text::ReadError;
use crate::text::free::{Sides, may_hold_board, resembles_board};
use crate::text::item::{Record, Start};
use crate::text::lines::{Bookmark, Excerpt, Lines};
use crate::text::notices::Topic;

pub(super) struct Table {
    pub header: Header,
    pub format: InputFormat,
    /// The error of a record such as `Average`, which is a footer only if no board follows.
    pub footer: Option<ReadError>,
}

impl Table {
    /// Reads one record. Returns whether the table goes on.
    pub fn read(&mut self, lines: &mut Lines<'_>, output: &mut Output) -> Result<bool, ReadError> {
        let place = lines.here();
        lines.keep_from(Some(place));
        if !self.header.csv.advance(lines)? {
            return Ok(false);
        }
        let header @ Header { csv, names, meanings, board, .. } = &self.header;
        let tiles = (board.len() > 1).then(|| header.joined(board));
        let mut column = board.start;
        let field = match &tiles {
            Some(text) => Field { text, name: "", line: csv.line },
            None => {
                // Boards of different kinds may each have their own column.
                let has_board =
                    |&it: &usize| meanings[it] <= Meaning::Other && resembles_board(csv.field(it));
                let is_elsewhere =
                    csv.field(board.start).is_empty() && meanings[board.start] == Meaning::Other;
                column =
                    (0..names.len()).take_while(|_| is_elsewhere).find(has_board).unwrap_or(column);
                Field { text: csv.untrimmed(column), ..header.field(column) }
            }
        };
        let mut sides = Sides::default();
        (0..names.len()).for_each(|column| meanings[column].measure(csv.field(column), &mut sides));
        // Spreadsheets leave out empty fields at the end, or add some.
        let fits = csv.count == names.len()
            || csv.count >= board.end
                && csv.fields().skip(names.len()).all(str::is_empty)
                && resembles_board(field.text);
        if header.is_filler() {
            return Ok(true);
        }
        // A stray quote takes in the records after it, up to the next one.
        let has_records = |column| {
            !board.contains(&column)
                && csv.field(column).split_once('\n').is_some_and(|(_, rest)| may_hold_board(rest))
        };
        if lines.here().line() > csv.line + 1 && (0..csv.count).any(has_records) {
            return self.end(
                place,
                "opens a quote that takes in lines with boards".into(),
                lines,
                output,
            );
        }
        match (fits && (board.start == 0 || !header.is_comment()))
            .then(|| output.board(field, sides))
        {
            Some(Ok(start)) => self.deliver(start, column, sides, output).map(|()| true),
            other => self.read_other(place, other.and_then(Result::err), lines, output),
        }
    }

    fn deliver(
        &mut self,
        start: Start,
        own_column: usize,
        sides: Sides,
        output: &mut Output,
    ) -> Result<(), ReadError> {
        self.footer.take().map_or(Ok(()), Err)?;
        let (remarks, header @ Header { names, meanings, board, goal_tiles, .. }) =
            (self.header.remarks.take(), &self.header);
        let is_other = |column: &usize| {
            *column != own_column
                && !board.contains(column)
                && !goal_tiles.as_ref().is_some_and(|run| run.contains(column))
        };
        let others = (0..names.len()).filter(is_other).map(|it| (meanings[it], header.field(it)));
        let boards = others
            .clone()
            .filter(|(meaning, it)| *meaning < Meaning::Goal && resembles_board(it.text));
        boards.for_each(|(_, field)| output.ignore(field));
        if let Some((number, text)) = remarks {
            output.read_remarks(Excerpt { number, text: &text }, start.board.shape())?;
        }
        let text_of =
            |meaning| header.column(meaning).map(|column| header.csv.field(column).into());
        let record =
            Record { name: text_of(Meaning::Name), id: text_of(Meaning::Id), ..Record::default() };
        let goal = goal_tiles.as_ref().map(|run| header.joined(run));
        let goal = goal
            .as_deref()
            .map(|text| (Meaning::Goal, Field { text, name: "goal", line: start.line }));
        output.deliver(Start { is_labelled: true, record, ..start }, sides, others.chain(goal))
    }

    /// Leaves the rest, from this place on, to free text. `fault` says what the line does.
    fn end(
        &self,
        place: Bookmark,
        fault: String,
        lines: &mut Lines<'_>,
        output: &mut Output,
    ) -> Result<bool, ReadError> {
        let Header { csv, meanings, goal_tiles, .. } = &self.header;
        // As free text, it would lose what the other fields say about its board.
        let says_more = goal_tiles.is_some()
            || meanings
                .iter()
                .any(|it| matches!(it, Meaning::Goal | Meaning::Rows | Meaning::Cols));
        if self.format != InputFormat::Auto || says_more {
            return Err(ReadError::about(csv.line, fault)
                .advise("put a field with a comma or a quote in quotes"));
        }
        output.notices.tell(Topic::TableEnds, csv.line, || {
            format!("this {fault}, so the rest is read as free text")
        });
        lines.rewind(place);
        Ok(false)
    }

    /// For a line that gave no board: with the `error` of its field, or else it has other fields
    /// than the header.
    fn read_other(
        &mut self,
        place: Bookmark,
        error: Option<ReadError>,
        lines: &mut Lines<'_>,
        output: &mut Output,
    ) -> Result<bool, ReadError> {
        let (Header { csv, names, meanings, .. }, below) = (&self.header, lines.here());
        let (line, whole) =
            (csv.line, String::from_utf8_lossy(lines.since(place)).trim().to_owned());
        let has_tiles =
            csv.fields().any(|it| output.likeness(it) < Likeness::None) || may_hold_board(&whole);
        lines.rewind(place);
        if csv.fields().any(|it| Meaning::of(it, &output.settings) <= Meaning::MaybeBoard)
            && let Some(header) = Header::find(lines, self.format, output)?
        {
            self.header = header;
            return Ok(true);
        }
        // As in `Thanks, Bob`.
        let is_sentence = whole.contains(", ")
            && !whole.ends_with([',', '|'])
            && !whole.contains(|c: char| c.is_ascii_digit());
        match error {
            _ if self.header.is_comment() && !has_tiles => {}
            Some(error) if csv.fields().any(|it| is_one_of(it, "sum average mean median")) => {
                _ = self.footer.get_or_insert(error)
            }
            Some(error) if !is_sentence && !self.header.is_comment() => return Err(error),
            None if meanings[0] == Meaning::Id
                && whole.len() < 9
                && whole.parse::<u32>().is_ok() =>
            {
                return Err(Field { text: "", name: "", line }.has_no_board());
            }
            _ if is_sentence || self.header.is_comment() || !has_tiles && is_remark(&whole) => {
                output
                    .notices
                    .pass_over(Topic::PassedOver, line, || "it is no record of the table".into());
            }
            _ => {
                let fields = if csv.count == 1 { "field" } else { "fields" };
                let fault =
                    format!("has {} {fields}, and the header has {}", csv.count, names.len());
                return self.end(place, fault, lines, output);
            }
        }
        lines.rewind(below);
        Ok(true)
    }
}
