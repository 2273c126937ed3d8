//! Formats that one line gives away. Each line of free text is shown to them before it is read.

use super::{game_id, positions};
use crate::text::ReadError;
use crate::text::free::FreeText;
use crate::text::item::{Items, Settings};
use crate::text::lines::Source;
use crate::text::notices::{Notices, Topic};

/// As [`FreeText::read`].
pub(super) fn read(
    free: &mut FreeText,
    source: &mut dyn Source,
    settings: &Settings,
    notices: &mut Notices,
    items: &mut Items,
) -> Result<bool, ReadError> {
    let mut source = Signatures { source, rewritten: String::new(), remarks: Vec::new() };
    let result = free.read(&mut source, settings, notices, items);
    source.remarks.into_iter().for_each(|(topic, line, text)| notices.tell(topic, line, || text));
    result
}

struct Signatures<'a> {
    source: &'a mut dyn Source,
    rewritten: String,
    remarks: Vec<(Topic, u64, String)>,
}

impl Source for Signatures<'_> {
    fn next_line(&mut self) -> Result<Option<(u64, &[u8])>, ReadError> {
        let Some((number, line)) = self.source.next_line()? else { return Ok(None) };
        if !line.iter().fold(false, |has_letter, byte| has_letter | byte.is_ascii_alphabetic()) {
            return Ok(Some((number, line)));
        }
        let text = String::from_utf8_lossy(line).to_ascii_lowercase();
        let mut remark = |topic, text: String| {
            self.remarks.retain(|(other, ..)| *other != topic);
            self.remarks.push((topic, number, text));
        };
        if text
            .trim_start()
            .strip_prefix('(')
            .is_some_and(|it| it.trim_start().starts_with("define"))
        {
            let fault =
                "this is PDDL, which fbound does not read; write the board's tiles row by row";
            return Err(ReadError::at(number, fault));
        } else if text.contains(positions::HEADER) {
            remark(Topic::Positions, positions::REMARK.into());
        }
        let Some(rewritten) = game_id::rewrite(number, &text, |it| remark(Topic::GameId, it))?
        else {
            return Ok(Some((number, line)));
        };
        self.rewritten = rewritten;
        Ok(Some((number, self.rewritten.as_bytes())))
    }
}
