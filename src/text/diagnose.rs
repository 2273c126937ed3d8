//! Where no reading gives a board, the nearest one tells what is wrong.

use std::io::Read;

use super::ReadError;
use super::finder::Finder;
use super::reading::{Layout, Reading};
use super::row::{End, Spelling, quote};
use super::token::{Kind, MINUS_ONE, NO_TILE, Token};
use super::window::LOOK_AHEAD;
use crate::puzzle::{BoardError, Shape, ShapeError, Tile};

/// The rows at the front, taken as one board however faulty.
pub(super) struct Attempt {
    reading: Reading,
    tiles: Vec<u32>,
    widths: Vec<usize>,
    /// How many tokens spell the tiles.
    tokens: usize,
    /// The places of the tiles that are repeats or out of range.
    faults: Vec<usize>,
}

impl Attempt {
    /// Whether it is more likely a board with a mistake than some other numbers.
    pub fn is_near(&self) -> bool {
        let (count, faults) = (self.tiles.len(), self.faults.len());
        let is_even = self.widths.iter().take(2).all(|&width| width == self.widths[0]);
        match self.reading.spelling.is_compact() {
            true if self.tokens > 1 => is_even && count > self.tokens * 2 && faults * 3 <= count,
            true => count >= 8 && faults <= 1,
            false => is_even && count >= 4 && faults * 3 <= count && count > self.widths.len(),
        }
    }

    /// Whether it is a whole board on one line, with a mistake.
    pub fn is_near_line(&self) -> bool {
        self.is_near() && self.widths.len() == 1
    }

    fn row_of(&self, place: usize) -> usize {
        let mut end = 0;
        let ends_after = |width: &usize| {
            end += width;
            end > place
        };
        self.widths.iter().position(ends_after).unwrap_or(0)
    }
}

impl<R: Read> Finder<R> {
    /// The attempt with the smallest share of faults.
    pub fn nearest(&mut self) -> Attempt {
        let plain = |spelling| Reading { spelling, layout: Layout::Plain };
        let mut best = self.attempt(plain(Spelling::Numbers));
        let others = [plain(Spelling::Digits), plain(Spelling::Hex)];
        let place = self.placement(0).ok().flatten();
        for reading in others.into_iter().chain(place) {
            let other = self.attempt(reading);
            let is_nearer =
                other.faults.len() * best.tiles.len() < best.faults.len() * other.tiles.len();
            let is_plausible =
                other.tiles.len() >= 4 && other.faults.len() * 2 <= other.tiles.len();
            if is_plausible
                && (is_nearer
                    && (other.widths.len() >= best.widths.len()
                        || reading.spelling.is_compact()
                            && self.rows[0].tokens[0].len() > 1
                            && other.widths[0] >= 6)
                    || Some(reading) == place && best.widths.len() == 1)
            {
                best = other;
            }
        }
        best
    }

    /// Takes rows for as long as they are joined, or bring mostly new tiles.
    fn attempt(&mut self, reading: Reading) -> Attempt {
        let (mut tiles, mut widths) = (Vec::new(), Vec::new());
        self.tally.clear();
        for at in 0..LOOK_AHEAD {
            let (row, start) = (&self.rows[at], tiles.len());
            let is_spelled = reading.spell(row, row, 0, &mut tiles);
            let width = tiles.len() - start;
            let fresh = tiles[start..].iter().filter(|&&tile| !self.tally.has(tile)).count();
            let is_owed = at > 0
                && width < 9
                && (self.rows[at - 1].end == End::Joined
                    || at < width
                        && width == widths[0]
                        && self.rows[at - 1].end < End::Pause
                        && !(row.is_doubtful && self.rows[0].is_doubtful));
            let is_foreign = at > 0
                && (row.role.is_some()
                    || row.is_doubtful
                        && (row.tokens.len() != self.rows[0].tokens.len() || width != widths[0])
                    || fresh * 2 < width
                    || start >= 9 && width > start);
            if !is_spelled || is_foreign && !is_owed {
                tiles.truncate(start);
                break;
            }
            widths.push(width);
            for &tile in &tiles[start..] {
                self.tally.add(&[tile]);
            }
            let is_full =
                self.size.is_some_and(|size| tiles.len() >= size.area() && row.end != End::Joined);
            let is_compact = matches!(row.tokens[..], [only] if only.len() > 2 && at == 0);
            let limit = match width {
                _ if is_compact && (width == 1 || width >= 6) && row.end != End::Joined => {
                    End::Joined
                }
                _ if at > 0 => End::Pause,
                9.. if width.isqrt().pow(2) == width => End::Bracket,
                8.. => End::Pause,
                _ => End::Closed,
            };
            if is_full || reading.layout != Layout::Plain || !self.rows.continues(at, limit) {
                break;
            }
        }
        let tokens = (0..widths.len()).map(|at| self.rows[at].tokens.len()).sum();
        Attempt { reading, tokens, faults: self.tally.faults(&tiles), tiles, widths }
    }

    /// Why the rows at the front are no board.
    pub fn diagnose(&mut self) -> ReadError {
        let attempt = self.nearest();
        let last = attempt.widths.len() - 1;
        if self.rows.is_cut_after(last)
            && (attempt.faults.is_empty() || last + 1 < attempt.widths[0])
            && let Some(failure) = self.rows.failure.take()
        {
            return failure;
        }
        if attempt.tiles.len() > Shape::MAX_SIDE * Shape::MAX_SIDE {
            return ReadError::at(self.rows[0].line, ShapeError::TooLarge);
        }
        if let Some(token) = self.rows[0].tokens.iter().find(|token| lacks_leading_zero(token)) {
            let cause = format!(
                "{token} has no blank, which is written 0; \
                 if a spreadsheet dropped the 0 of 0{token}, store the boards as text"
            );
            return ReadError::at(self.rows[0].line, cause);
        }
        let stray = match self.placement(0) {
            Err(ambiguity) if last == 0 => Some((0, ambiguity)),
            _ => self.stray_token(&attempt),
        };
        if stray.is_none()
            && let Some(error) = self.uneven_row(&attempt)
        {
            return error;
        }
        let (row, cause) = stray.unwrap_or_else(|| self.wrong_tiles(&attempt));
        ReadError::at(self.rows[row].line, cause)
    }

    fn stray_token(&self, attempt: &Attempt) -> Option<(usize, String)> {
        let row = attempt.row_of(attempt.tiles.iter().position(|&tile| tile == NO_TILE)?);
        let is_stray = |token: &&Token| match attempt.reading.spelling {
            spelling if spelling.is_compact() => {
                token.text().iter().any(|&glyph| spelling.glyph(glyph) == NO_TILE)
            }
            _ => token.value == NO_TILE,
        };
        let token = self.rows[row].tokens.iter().find(is_stray)?;
        let advice = match token.kind {
            Kind::Number => "put spaces or commas between the tiles",
            _ => "tiles are whole numbers, and the blank is 0",
        };
        Some((row, format!("{token} is no tile; {advice}")))
    }

    fn uneven_row(&self, attempt: &Attempt) -> Option<ReadError> {
        let widths = &attempt.widths;
        let share =
            |&&width: &&usize| (widths.iter().filter(|&&other| other == width).count(), width);
        let usual = *widths.iter().max_by_key(share)?;
        let row = widths.iter().position(|&width| width != usual)?;
        let (width, line) = (widths[row], self.rows[row].line);
        let comparison = if width < usual { "shorter" } else { "longer" };
        let lacks_blank = width + 1 == usual && !attempt.tiles.contains(&0);
        let advice = if lacks_blank { "; write the blank as 0" } else { "" };
        let fault = format!(
            "is {comparison} than the others: it has {}, not {usual}{advice}",
            tiles(width)
        );
        Some(match self.rows[0].line == self.rows[widths.len() - 1].line {
            true => ReadError::at(line, format!("row {} {fault}", row + 1)),
            false => ReadError::about(line, fault),
        })
    }

    fn wrong_tiles(&self, attempt: &Attempt) -> (usize, String) {
        let (area, height) = (attempt.tiles.len(), attempt.widths.len());
        if area < 4 && self.size.is_none() && (area == 1 || !attempt.faults.is_empty()) {
            return (
                0,
                format!("\"{}\" is no board: it has too few tiles", quote(&self.rows[0].tokens)),
            );
        }
        // Lines that are each a whole board lack only a shape.
        let width = attempt.widths[0];
        if attempt.faults.first() >= Some(&width)
            && attempt.tiles.iter().all(|&tile| (tile as usize) < width)
            && self.rows[0].end != End::Joined
            && let Err(cause) = self.shape(0, attempt.reading, (1, width), width)
        {
            return (0, cause);
        }
        let shape = self.shape(0, attempt.reading, (height, attempt.widths[0]), area);
        let fault =
            attempt.faults.first().map(|&place| (attempt.row_of(place), attempt.tiles[place]));
        let Some((row, tile)) = fault.filter(|_| shape.is_ok() || self.size.is_none()) else {
            let has_blank = attempt.tiles.iter().any(|&tile| tile == 0 || tile == MINUS_ONE);
            let cause = match shape {
                Ok(_) if has_blank && attempt.tiles.contains(&MINUS_ONE) => "there are two blanks, 0 and -1".into(),
                Ok(_) => "these tiles and the ones after them make no board; put an empty line between boards".into(),
                Err(cause) if has_blank || self.size.is_some() => cause,
                Err(cause) => format!("there is no blank, which is written 0; and {cause}"),
            };
            return (0, cause);
        };
        let lowest =
            u32::from(!attempt.tiles.contains(&0) && attempt.tiles.contains(&(area as u32)));
        let missing = (lowest..).find(|tile| {
            !attempt.tiles.contains(tile) && (*tile > 0 || !attempt.tiles.contains(&MINUS_ONE))
        });
        let missing = Tile(missing.unwrap_or(0) as u16);
        let is_repeat = tile as usize <= area
            && attempt.tiles.iter().filter(|&&other| other == tile).count() > 1;
        let cause = match shape {
            _ if height > 1
                && attempt.faults.len() * 2 == area
                && attempt.tiles.iter().all(|&tile| (tile as usize) < area / 2) =>
            {
                "every tile appears twice; give boards one below the other, and a goal with --goal"
                    .into()
            }
            _ if tile == MINUS_ONE => "there are two blanks".into(),
            _ if is_repeat => BoardError::Repeated { tile: Tile(tile as u16), missing }.to_string(),
            Ok(shape) => {
                format!("{tile} does not fit a {shape} board, whose tiles go up to {}", area - 1)
            }
            Err(_) if missing == Tile::BLANK => {
                format!("{tile} does not fit a board of {}, and the blank is missing", tiles(area))
            }
            Err(_) => {
                format!("{tile} does not fit a board of {}, and {missing} is missing", tiles(area))
            }
        };
        (row, cause)
    }
}

/// Whether it is a 3x3 board that began with its blank, and was taken for a number.
fn lacks_leading_zero(token: &Token) -> bool {
    token.len() == 8 && (b'1'..=b'8').all(|digit| token.text().contains(&digit))
}

fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}
