//! The game ids of Simon Tatham's Fifteen: `3x2:4,1,3,0,2,5`, which is 3 wide and 2 high.

use crate::text::ReadError;

const AROUND: [char; 4] = [' ', '\t', '"', '\''];

/// The line with each id as rows between slashes, if it has any.
pub(super) fn rewrite(
    number: u64,
    line: &str,
    mut remark: impl FnMut(String),
) -> Result<Option<String>, ReadError> {
    if !line.contains(':') || line.split(AROUND).all(|word| parse(word).is_none()) {
        return Ok(None);
    }
    let mut rewritten = String::new();
    for word in line.split_inclusive(AROUND) {
        let Some((cols, rows, tiles)) = parse(word.trim_end_matches(AROUND)) else {
            rewritten += word;
            continue;
        };
        if Some(tiles.len()) != rows.checked_mul(cols) {
            let fault = format!("a game id of {cols}x{rows} does not have {} tiles", tiles.len());
            return Err(ReadError::at(number, fault));
        } else if rows != cols {
            // Every other size is rows x columns.
            remark(format!(
                "{cols}x{rows}: begins a game id of Fifteen, so the board has {rows} rows of {cols}"
            ));
        }
        let written = Vec::from_iter(tiles.chunks(cols).map(|row| row.join(" "))).join("/");
        rewritten += &format!("board {rows}x{cols}: {written} ");
    }
    Ok(Some(rewritten))
}

/// The width, the height and the tiles. In a link, the id follows the `#`.
fn parse(word: &str) -> Option<(usize, usize, Vec<&str>)> {
    let (size, tiles) = word.rsplit('#').next()?.split_once(':')?;
    let (cols, rows) = size.split_once('x')?;
    let (cols, rows, tiles) =
        (cols.parse().ok()?, rows.parse().ok()?, Vec::from_iter(tiles.split(',')));
    (tiles.len() >= 4 && tiles.iter().all(|tile| tile.parse::<u32>().is_ok()))
        .then_some((cols, rows, tiles))
}
