//! One record of CSV or TSV at a time.

use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::text::ReadError;
use crate::text::lines::{MAX_BYTES, Source};

#[derive(Default)]
pub(super) struct Csv {
    parser: Reader,
    /// The fields one after another, and where each ends. Both have room to spare.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The same as text, and where each field is without the space around it.
    text: String,
    trimmed: Vec<Range<usize>>,
    pub count: usize,
    /// Where the record begins.
    pub line: u64,
    /// Whether its first field is quoted.
    pub is_quoted: bool,
}

impl Csv {
    pub fn new(delimiter: u8) -> Csv {
        // Markdown has no quoting.
        let parser = ReaderBuilder::new().delimiter(delimiter).quoting(delimiter != b'|').build();
        Csv { parser, ..Csv::default() }
    }

    /// Reads the next record, and no line after it. Returns whether there is one.
    pub fn advance(&mut self, source: &mut impl Source) -> Result<bool, ReadError> {
        let (mut length, mut first) = (0, None);
        self.count = 0;
        self.trimmed.clear();
        while let Some((number, line)) = source.next_line()?.filter(|_| length <= MAX_BYTES) {
            if line.is_empty() && first.is_none() {
                continue;
            }
            (self.line, self.is_quoted) = *first.get_or_insert((number, line.starts_with(b"\"")));
            self.bytes.resize(self.bytes.len().max(length + line.len() + 2), 0);
            self.ends.resize(self.ends.len().max(self.count + line.len() + 2), 0);
            // To the parser, empty input is the end of the file.
            for input in [line, b"\n"].into_iter().filter(|input| !input.is_empty()) {
                let (bytes, ends) = (&mut self.bytes[length..], &mut self.ends[self.count..]);
                let (result, _, written, ended) = self.parser.read_record(input, bytes, ends);
                (length, self.count) = (length + written, self.count + ended);
                if result == ReadRecordResult::Record {
                    self.take_fields(length);
                    return Ok(true);
                }
            }
        }
        first.map_or(Ok(false), |(line, _)| {
            Err(ReadError::at(line, "a quote opens here and does not close within 1 MiB"))
        })
    }

    fn take_fields(&mut self, length: usize) {
        self.text.clear();
        self.text.push_str(str::from_utf8(&self.bytes[..length]).unwrap_or_default());
        for column in 0..self.count {
            let rest = self.untrimmed(column).trim_start();
            let start = self.ends[column] - rest.len();
            self.trimmed.push(start..start + rest.trim_end().len());
        }
    }

    /// Empty beyond the last field.
    pub fn field(&self, column: usize) -> &str {
        self.trimmed.get(column).and_then(|range| self.text.get(range.clone())).unwrap_or_default()
    }

    pub fn untrimmed(&self, column: usize) -> &str {
        let Some(&end) = self.ends[..self.count].get(column) else { return "" };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text.get(start..end).unwrap_or_default()
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        (0..self.count).map(|column| self.field(column))
    }
}
