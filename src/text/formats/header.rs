//! Finds a table's header, and the columns that hold its boards.

use std::ops::Range;

use super::InputFormat;
use super::csv::Csv;
use super::record::{Field, Likeness, Meaning, Output, is_time};
use crate::text::ReadError;
use crate::text::free::{check_names, numbered_name, resembles_board};
use crate::text::item::Settings;
use crate::text::lines::{Lines, Source};

/// How many lines of titles may stand above a header, and records without a board below it.
const MAX_LINES: usize = 64;

pub(super) struct Header {
    pub csv: Csv,
    pub names: Vec<String>,
    pub meanings: Vec<Meaning>,
    /// One column, or one for each tile.
    pub board: Range<usize>,
    /// The same for a goal with a column for each tile.
    pub goal_tiles: Option<Range<usize>>,
    /// The lines above it, and the number of the first.
    pub remarks: Option<(u64, Vec<u8>)>,
}

impl Header {
    /// Looks for a header below any titles. It leaves the lines after it, or else as they were.
    pub fn find(
        lines: &mut Lines<'_>,
        format: InputFormat,
        output: &mut Output,
    ) -> Result<Option<Header>, ReadError> {
        let (top, is_forced) =
            (lines.here(), format != InputFormat::Auto || output.settings.column.is_some());
        let delimiters = match format {
            InputFormat::Csv => ";,",
            InputFormat::Tsv => "\t",
            _ => "|;,\t",
        };
        for _ in 0..MAX_LINES {
            let (place, remarks) = (lines.here(), lines.since(top).to_vec());
            let Some((_, line)) = lines.next_line()? else { break };
            let (line, below) = (String::from_utf8_lossy(line).into_owned(), lines.here());
            let delimiter = delimiters.chars().max_by_key(|&it| line.matches(it).count());
            if let Some(delimiter) =
                delimiter.filter(|&it| is_forced || line.contains(it) && !resembles_board(&line))
            {
                lines.rewind(place);
                if let Some(header) = Header::read(lines, delimiter as u8, output)? {
                    return Ok(Some(Header { remarks: Some((top.line(), remarks)), ..header }));
                }
                lines.rewind(below);
            }
            if !is_remark(&line) && output.settings.column.is_none() {
                break;
            }
        }
        lines.rewind(top);
        Ok(None)
    }

    /// The next line is a header if it holds names, and the records below it hold boards.
    fn read(
        lines: &mut Lines<'_>,
        delimiter: u8,
        output: &mut Output,
    ) -> Result<Option<Header>, ReadError> {
        let mut csv = Csv::new(delimiter);
        let has_column = output.settings.column.is_some();
        let is_name = |name: &str| {
            let digits = name.matches(char::is_numeric).count();
            // A name such as `t10` or `2024 results` has digits, but fewer than the smallest spoilt board.
            let is_word = digits == 0 || digits < 5 && name.contains(char::is_alphabetic);
            is_word
                && !is_cut_list(name)
                && !(digits > 1 && name.contains('/'))
                && (name.len() < 5 || output.likeness(name) == Likeness::None)
        };
        if !csv.advance(lines).unwrap_or(false) || !has_column && !csv.fields().all(is_name) {
            return Ok(None);
        }
        let names = Vec::from_iter(csv.fields().map(String::from));
        let meanings = Vec::from_iter(names.iter().map(|name| Meaning::of(name, &output.settings)));
        let (line, below) = (csv.line, lines.here());
        let mut header =
            Header { csv, names, meanings, board: 0..0, goal_tiles: None, remarks: None };
        let columns = match output.settings.column {
            Some(_) => header.column(Meaning::Board).map(|column| column..column + 1),
            None => header.find_boards(lines, output)?,
        };
        let Some(board) = columns else { return Ok(None) };
        check_names(line, header.names[board.clone()].iter().map(String::as_str))?;
        lines.rewind(below);
        Ok(Some(Header { board, ..header }))
    }

    pub fn column(&self, meaning: Meaning) -> Option<usize> {
        self.meanings.iter().position(|&it| it == meaning)
    }

    pub fn field(&self, column: usize) -> Field<'_> {
        Field { text: self.csv.field(column), name: &self.names[column], line: self.csv.line }
    }

    /// The columns that hold the first board.
    fn find_boards(
        &mut self,
        lines: &mut Lines<'_>,
        output: &mut Output,
    ) -> Result<Option<Range<usize>>, ReadError> {
        for _ in 0..MAX_LINES {
            if !self.csv.advance(lines).unwrap_or(false) {
                break;
            } else if self.is_filler()
                || self.is_comment() && output.likeness(self.csv.field(0)) == Likeness::None
            {
                continue;
            } else if self.csv.count != self.names.len() || self.csv.fields().any(is_cut_list) {
                break;
            }
            let rank = |column: usize| {
                let (meaning, field) = (self.meanings[column], self.field(column));
                let likeness = match output.likeness(self.csv.untrimmed(column)) {
                    // A board with any mistake is still longer than a tile or a size.
                    _ if meaning == Meaning::Board
                        && field.text.len() > 3
                        && !is_time(field.text)
                        && !is_remark(field.text) =>
                    {
                        Likeness::Board
                    }
                    likeness => likeness,
                };
                (meaning <= Meaning::Other && likeness < Likeness::None && !field.name.is_empty())
                    .then_some(((meaning, likeness), column))
            };
            let mut found = Vec::from_iter((0..self.names.len()).filter_map(rank));
            found.sort_unstable();
            let (goals, tiles): (Vec<_>, Vec<_>) =
                self.tile_columns(&output.settings).into_iter().partition(|run| {
                    self.meanings[run.start] == Meaning::Goal
                        || numbered_name(&self.names[run.start])
                            .is_some_and(|(stem, _)| is_one_of(stem, "g g_"))
                });
            match found[..] {
                [((Meaning::Other, _), _), ..] | [] if !tiles.is_empty() => {
                    self.goal_tiles = goals.first().cloned();
                    let [first, second, ..] = &tiles[..] else { return Ok(tiles.first().cloned()) };
                    let (first, second) = (&self.names[first.start], &self.names[second.start]);
                    let fault = format!(
                        "a board begins at both \"{first}\" and \"{second}\"; name a goal's columns goal1, goal2 and so on"
                    );
                    return Err(ReadError::at(self.csv.line, fault));
                }
                [((Meaning::Other, Likeness::Slight), _), ..] | [] => {}
                [(best, a), (second, b), ..] if best == second => {
                    return Err(self.field(a).is_one_of_two(&self.names[b]));
                }
                [(_, column), ..] => return Ok(Some(column..column + 1)),
            }
            // It is a record without its board only under a name that promises one. Reading on
            // after any other line could keep a program waiting for its answer.
            let is_header =
                self.csv.fields().any(|it| Meaning::of(it, &output.settings) == Meaning::Board);
            let is_lost = |column| {
                !self.csv.field(column).contains(char::is_numeric)
                    || is_remark(self.csv.field(column))
            };
            if is_header
                || !self
                    .column(Meaning::Board)
                    .or(self.column(Meaning::MaybeBoard))
                    .is_some_and(is_lost)
            {
                break;
            }
        }
        Ok(None)
    }

    /// Runs of columns such as `t0`, `t1`, …, or else of those with single tiles in them, that are
    /// whole boards. If they are only a row of one, the table is a grid, which is free text.
    fn tile_columns(&self, settings: &Settings) -> Vec<Range<usize>> {
        let columns = Vec::from_iter(0..self.names.len());
        let runs = |belongs: &dyn Fn(&usize, &usize) -> bool| {
            let runs = columns.chunk_by(belongs).filter(|run| run.len() >= 6);
            Vec::from_iter(runs.map(|run| run[0]..run[0] + run.len()))
        };
        let stem = |&column: &usize| numbered_name(&self.names[column]).map(|(stem, _)| stem);
        let is_tile = |&it: &usize| {
            self.meanings[it] == Meaning::Other
                && !self.names[it].is_empty()
                && self.csv.field(it).len() <= 2
        };
        let mut found = runs(&|a, b| stem(a).is_some() && stem(a) == stem(b));
        if found.is_empty() {
            found = runs(&|a, b| is_tile(a) && is_tile(b));
        }
        let has_sides = [Meaning::Rows, Meaning::Cols, Meaning::Size]
            .iter()
            .any(|it| self.meanings.contains(it));
        found.retain(|run| {
            let tiles = Vec::from_iter(run.clone().map(|column| self.csv.field(column)));
            let area = settings.size().map_or(run.len().isqrt().pow(2), |size| size.area());
            let has_blank =
                tiles.iter().any(|tile| !tile.parse().is_ok_and(|tile: f64| tile > 0.0));
            (area == run.len() || has_sides) && has_blank && resembles_board(&tiles.join(" "))
        });
        found
    }

    /// The fields of a run of columns, as one text.
    pub fn joined(&self, run: &Range<usize>) -> String {
        run.clone().skip(1).fold(self.csv.field(run.start).into(), |text: String, column| {
            text + "," + self.csv.field(column)
        })
    }

    /// Whether the record is empty, a Markdown table's rule, units, a total, or the header again.
    pub fn is_filler(&self) -> bool {
        let fields = || self.csv.fields();
        let first = fields().find(|field| !field.is_empty()).unwrap_or_default();
        let is_unit = first.strip_prefix('(').is_some_and(|it| it.starts_with(char::is_alphabetic));
        fields().all(|field| field.bytes().all(|byte| b"-:=".contains(&byte)))
            || fields().eq(&self.names)
            || (is_unit
                || first.starts_with(char::is_alphabetic)
                    && is_one_of(first, "total totals subtotal"))
                && !fields().any(resembles_board)
    }

    pub fn is_comment(&self) -> bool {
        ["// ", "# "].iter().any(|mark| self.csv.field(0).starts_with(mark)) && !self.csv.is_quoted
    }
}

/// Whether a line is a title or a remark, after which a header may still come. No board or row of
/// one may count as such, since a program that waits for its answer writes no further line.
pub(super) fn is_remark(line: &str) -> bool {
    let count = |is_part: fn(char) -> bool, least| {
        line.split(|c| !is_part(c)).filter(|run| run.len() >= least).count()
    };
    let (words, numbers) = (count(char::is_alphabetic, 3), count(|c| c.is_ascii_digit(), 1));
    let is_title = words > 0 && (numbers < 3 || words > 1) && !resembles_board(line);
    line.starts_with('#') && words > 0
        || (is_title || !line.contains(char::is_alphanumeric)) && !line.contains(['[', '{'])
}

/// Whether a field is the start of a list, which its own commas cut up.
fn is_cut_list(field: &str) -> bool {
    let inner = field.trim_start_matches(['[', '(', '{']);
    inner.len() < field.len()
        && field.matches(['[', '(', '{']).count() > field.matches([']', ')', '}']).count()
        && inner.contains(char::is_numeric)
}

pub(super) fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|one| one.eq_ignore_ascii_case(word.trim_end_matches(':')))
}
