//! Asks what kind of text this is, and hands it to that format.
//!
//! JSON or a table may be followed by other text. That is read as free text, to its end.

mod csv;
mod game_id;
mod header;
mod json;
mod json_records;
mod json_values;
mod judges;
mod positions;
mod record;
mod signatures;
mod table;

use std::{fmt, str::FromStr};

pub use judges::Judge;
pub(super) use record::Output;

use super::error::{ReadError, UnknownName, by_name};
use super::free::{FreeText, Rows, Sides, Window};
use super::item::Item;
use super::lines::{Lines, Source};
use super::notices::Topic;
use header::Header;
use json::Json;
use judges::JudgeInput;
use table::Table;

/// What kind of text the input is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// JSON or a table with a header if it begins as one, and otherwise free text.
    #[default]
    Auto,
    /// Free text.
    Text,
    /// A header and records, with commas or semicolons.
    Csv,
    /// The same with tabs.
    Tsv,
    /// JSON, or JSON Lines.
    Json,
    /// Free text in which number i, counted from 0, is the cell of tile i.
    Positions,
}

impl InputFormat {
    /// Every format.
    pub const ALL: &[InputFormat] =
        &[Self::Auto, Self::Text, Self::Csv, Self::Tsv, Self::Json, Self::Positions];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["auto", "text", "csv", "tsv", "json", "positions"][self as usize]
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for InputFormat {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<InputFormat, UnknownName> {
        by_name("input format", InputFormat::ALL, InputFormat::name, text)
    }
}

#[derive(Default)]
pub(super) struct Formats {
    pub format: InputFormat,
    pub judge: Option<Judge>,
    pub lines_to_skip: u64,
    pub output: Output,
    section: Section,
}

#[derive(Default)]
enum Section {
    #[default]
    Unknown,
    Judge(JudgeInput, Box<Rows>),
    Json(Json),
    Table(Box<Table>),
    Free(Box<FreeText>),
    /// With the error that ends it, once the items before that are taken.
    End(Option<ReadError>),
}

impl Formats {
    pub fn next_item(&mut self, lines: &mut Lines<'_>) -> Result<Option<Item>, ReadError> {
        while self.output.items.is_empty() {
            if let Section::End(error) = &mut self.section {
                return error.take().map_or(Ok(None), Err);
            } else if let Err(error) = self.read(lines) {
                self.section = Section::End(Some(error));
            }
            if let Some(line) = lines.undecoded() {
                let text = || "some bytes are not UTF-8, and count as unknown symbols".into();
                self.output.notices.tell(Topic::Encoding, line, text);
            }
        }
        let item = self.output.items.pop_front();
        if self.format == InputFormat::Positions {
            item.map(positions::invert).transpose()
        } else {
            Ok(item)
        }
    }

    /// Reads on until there are items, or the section ends.
    fn read(&mut self, lines: &mut Lines<'_>) -> Result<(), ReadError> {
        let Output { settings, notices, items, .. } = &mut self.output;
        let goes_on = match &mut self.section {
            Section::Judge(input, state) => {
                input.read(Window { state, source: lines, notices }, items)?
            }
            Section::Free(free) => signatures::read(free, lines, settings, notices, items)?,
            Section::Json(json) => json.read(lines, &mut self.output)?,
            Section::Table(table) => table.read(lines, &mut self.output)?,
            Section::Unknown | Section::End(_) => false,
        };
        self.section = match self.section {
            _ if goes_on => return Ok(()),
            Section::Unknown => self.detect(lines)?,
            Section::Json(_) | Section::Table(_) => self.rest_as_free_text(lines)?,
            _ => Section::End(None),
        };
        Ok(())
    }

    fn detect(&mut self, lines: &mut Lines<'_>) -> Result<Section, ReadError> {
        while self.lines_to_skip > 0 && lines.next_line()?.is_some() {
            self.lines_to_skip -= 1;
        }
        let is_numbered = self.judge.is_some() || self.format == InputFormat::Positions;
        if is_numbered && self.output.settings.own_tiles().is_some() {
            let fault =
                "a judge's format, and one of positions, take no goal that names its own tiles";
            return Err(ReadError::at(1, fault));
        } else if let Some(judge) = self.judge {
            return Ok(Section::Judge(JudgeInput::new(judge), Rows::for_judge().into()));
        } else if self.format == InputFormat::Positions {
            self.output.notices.mute(Topic::Positions);
            self.output.settings.tile_set = None;
        }
        let Some(first) = lines.skip_empty()? else { return Ok(Section::End(None)) };
        let (cursor, is_forced) = (lines.here(), self.format != InputFormat::Auto);
        lines.keep_from(Some(cursor));
        match self.format {
            InputFormat::Text | InputFormat::Positions => self.rest_as_free_text(lines),
            InputFormat::Json => Ok(Section::Json(Json::new(cursor, is_forced))),
            InputFormat::Auto if b"[{".contains(&first) => {
                Ok(Section::Json(Json::new(cursor, is_forced)))
            }
            _ => match Header::find(lines, self.format, &mut self.output)? {
                Some(header) => {
                    Ok(Section::Table(Table { header, format: self.format, footer: None }.into()))
                }
                None if is_forced && self.output.settings.column.is_none() => {
                    let advice = "name one with --column, or give --input-format text";
                    Err(ReadError::at(
                        cursor.line(),
                        format!("no header has a column of boards; {advice}"),
                    ))
                }
                None => self.rest_as_free_text(lines),
            },
        }
    }

    fn rest_as_free_text(&mut self, lines: &mut Lines<'_>) -> Result<Section, ReadError> {
        lines.keep_from(None);
        // Free text has no columns, so it serves only if the user has named none.
        if let Some(name) = &self.output.settings.column
            && lines.skip_empty()?.is_some()
        {
            let fault = format!("no column or key here is named \"{name}\", as --column says");
            return Err(ReadError::at(lines.here().line(), fault));
        }
        let mut free = Box::<FreeText>::default();
        free.restart(Sides::default(), self.output.last_board);
        Ok(Section::Free(free))
    }
}
