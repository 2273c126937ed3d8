//! Finds the name or the id that free text gives a board.

use super::finder::Found;
use super::reading::Layout;
use crate::text::free::rows::Window;
use crate::text::item::Record;

/// For the board at the front.
pub(super) fn record(rows: &mut Window<'_>, found: &Found) -> Record {
    let (line, last_line) = (rows[0].line, rows[found.height - 1].line);
    let skip = if let Layout::Within { skip, .. } = found.reading.1 { Some(skip) } else { None };
    let (first, tile) = (rows[0].tokens[0], rows[0].tokens[skip.unwrap_or(0)]);
    let titles = &mut rows.notes().titles;
    // What stands before one of several rows may be that row's label.
    let own = titles.before(line, tile.column).filter(|_| line == last_line);
    let text = match (own, skip) {
        (Some(own), _) => Some(own.to_owned()),
        (None, Some(1)) => Some(first.to_string().trim_end_matches('.').to_owned()),
        // Above a line with several fields stands their header.
        (None, Some(_)) => None,
        (None, None) => titles.whole(line - 1).map(String::from),
    };
    titles.pass(last_line);
    match text {
        Some(id) if id.bytes().all(|byte| byte.is_ascii_digit()) => {
            Record { id: Some(id), ..Record::default() }
        }
        name => Record { name, ..Record::default() },
    }
}
