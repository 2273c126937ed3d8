//! Where no reading gives a board, the nearest one tells what is wrong.

use super::finder::{Finder, SMALL, TINY};
use super::placement::placement;
use super::reading::{Layout, Reading, Spelling};
use super::sizes::square;
use super::tally::MAX_AREA;
use crate::puzzle::{BoardError, Shape, ShapeError, Tile};
use crate::text::ReadError;
use crate::text::free::lex::{Kind, NO_TILE, OTHER_BLANK, Token, quote};
use crate::text::free::rows::{End, LOOK_AHEAD};

pub(super) const WHOLE_NUMBERS: &str = "tiles are whole numbers, and the blank is 0";
/// The tiles of a 3x3 board, which is the smallest that people often write on one line.
const WHOLE_LINE: usize = 9;

/// The rows at the front, taken as one board however faulty.
pub(super) struct Attempt {
    reading: Reading,
    tiles: Vec<u32>,
    pub widths: Vec<usize>,
    /// How many tokens spell the tiles.
    tokens: usize,
    /// The places of the tiles that are repeats or out of range.
    faults: Vec<usize>,
}

impl Attempt {
    /// The attempt with the smallest share of faults.
    pub fn nearest(finder: &mut Finder<'_>) -> Attempt {
        let mut best = Attempt::new(finder, Reading(Spelling::Numbers, Layout::Plain));
        let place = placement(finder, 0).ok().flatten();
        let compact = [Spelling::Digits, Spelling::Hex, Spelling::Letters { x_is_blank: false }];
        for reading in compact.map(|it| Reading(it, Layout::Plain)).into_iter().chain(place) {
            let other = Attempt::new(finder, reading);
            let (count, faults) = (other.tiles.len(), other.faults.len());
            let is_plausible = count >= TINY
                && faults * 2 <= count
                && finder.tally.set.as_ref().is_none_or(|set| set.shape().area() == count);
            // It must explain as many rows, unless its first alone is a compact board.
            let is_whole = || {
                reading.0.is_compact()
                    && finder.rows[0].tokens[0].len() > 1
                    && other.widths[0] > SMALL
            };
            let is_nearer = faults * best.tiles.len() < best.faults.len() * count;
            if is_plausible
                && (is_nearer && (other.widths.len() >= best.widths.len() || is_whole())
                    || Some(reading) == place && best.widths.len() == 1)
            {
                best = other;
            }
        }
        best
    }

    /// Takes rows for as long as they are joined, or bring mostly new tiles.
    fn new(finder: &mut Finder<'_>, reading: Reading) -> Attempt {
        let Finder { rows, tally, sizes, .. } = finder;
        let (mut tiles, mut widths, mut tokens) = (Vec::new(), Vec::new(), 0);
        tally.truncate(0);
        for at in 0..LOOK_AHEAD {
            let (row, first, start) = (&rows[at], &rows[0], tiles.len());
            let is_spelled = reading.spell(row, row, 0, &mut tiles);
            let (width, fresh) =
                (tiles.len() - start, tiles[start..].iter().filter(|&&it| !tally.has(it)).count());
            let belongs = at == 0 || {
                let (end, is_even) = (rows[at - 1].end, width == widths[0]);
                let fills_square = is_even
                    && at < width
                    && end < End::Pause
                    && !(row.is_doubtful && first.is_doubtful);
                let is_title = row.role.is_some()
                    || row.is_doubtful && (!is_even || row.tokens.len() != first.tokens.len());
                let is_next_board = fresh * 2 < width || start >= WHOLE_LINE && width > start;
                width < WHOLE_LINE && (end == End::Joined || fills_square)
                    || !is_title && !is_next_board
            };
            if !is_spelled || !belongs {
                tiles.truncate(start);
                break;
            }
            widths.push(width);
            tokens += row.tokens.len();
            tiles[start..].iter().for_each(|&tile| _ = tally.add(&[tile]));
            let is_compact = at == 0
                && matches!(row.tokens[..], [only] if only.len() > 2)
                && (width == 1 || width > SMALL);
            let is_full = is_compact || sizes.given.is_some_and(|size| tiles.len() >= size.area());
            // The more a first row is like a whole board, the less it takes to end it.
            let limit = match width {
                _ if is_full && row.end != End::Joined || reading.1 != Layout::Plain => break,
                _ if at > 0 => End::Pause,
                WHOLE_LINE.. if square(width).is_some() => End::Bracket,
                8.. => End::Pause,
                _ => End::Closed,
            };
            if !rows.continues(at, limit) {
                break;
            }
        }
        Attempt { reading, tokens, faults: tally.faults(&tiles), tiles, widths }
    }

    /// Whether it is more likely a board with a mistake than some other numbers: at most a third
    /// of its tiles are wrong, or one in a single word.
    pub fn is_near(&self) -> bool {
        let (count, faults) = (self.tiles.len(), self.faults.len());
        let is_even = self.widths.iter().take(2).all(|&width| width == self.widths[0]);
        match self.reading.0 {
            // Without a blank, letters are the names of columns.
            Spelling::Letters { .. } => count > SMALL && faults <= 1 && self.tiles.contains(&0),
            spelling if !spelling.is_compact() => {
                is_even && count >= TINY && faults * 3 <= count && count > self.widths.len()
            }
            _ if self.tokens > 1 => is_even && count > self.tokens * 2 && faults * 3 <= count,
            _ => count + 1 >= WHOLE_LINE && faults <= 1,
        }
    }

    /// Why these rows are no board.
    pub fn error(&self, finder: &mut Finder<'_>) -> ReadError {
        let (line, height) = (finder.rows[0].line, self.widths.len());
        let is_unfinished = self.faults.is_empty() || height < self.widths[0];
        if finder.rows.is_cut_after(height - 1)
            && is_unfinished
            && let Err(failure) = finder.rows.take_failure()
        {
            return failure;
        }
        let lacks_zero =
            |it: &&Token| it.len() == 8 && (b'1'..=b'8').all(|digit| it.text().contains(&digit));
        if self.tiles.len() > MAX_AREA {
            ReadError::at(line, ShapeError::TooLarge)
        } else if let Some(token) = finder.rows[0].tokens.iter().find(lacks_zero) {
            let advice =
                format!("if a spreadsheet dropped the 0 of 0{token}, store the boards as text");
            ReadError::at(line, format!("{token} has no blank, which is written 0; {advice}"))
        } else if let Some(ambiguity) = placement(finder, 0).err().filter(|_| height == 1) {
            ReadError::at(line, ambiguity)
        } else {
            self.stray_token(finder)
                .or_else(|| self.uneven_row(finder))
                .unwrap_or_else(|| self.wrong_tiles(finder))
        }
    }

    fn row_of(&self, place: usize) -> usize {
        (0..self.widths.len())
            .find(|&row| self.widths[..=row].iter().sum::<usize>() > place)
            .unwrap_or(0)
    }

    fn stray_token(&self, finder: &Finder<'_>) -> Option<ReadError> {
        let row = &finder.rows[self.row_of(self.tiles.iter().position(|&tile| tile == NO_TILE)?)];
        let token = row.tokens.iter().find(|token| match self.reading.0 {
            spelling if spelling.is_compact() => {
                token.text().iter().any(|&it| spelling.glyph(it) == NO_TILE)
            }
            _ => token.value == NO_TILE,
        })?;
        let advice = match &finder.tally.set {
            _ if token.kind == Kind::Number => "put spaces or commas between the tiles".into(),
            Some(set) => set.advice(),
            None => WHOLE_NUMBERS.into(),
        };
        Some(ReadError::at(row.line, format!("{token} is no tile; {advice}")))
    }

    fn uneven_row(&self, finder: &Finder<'_>) -> Option<ReadError> {
        let (widths, rows) = (&self.widths, &finder.rows);
        let usual = *widths
            .iter()
            .max_by_key(|&width| (widths.iter().filter(|&it| it == width).count(), width))?;
        let (row, &width) = widths.iter().enumerate().find(|&(_, &width)| width != usual)?;
        let comparison = if width < usual { "shorter" } else { "longer" };
        let advice = if width + 1 == usual && !self.tiles.contains(&0) {
            "; write the blank as 0"
        } else {
            ""
        };
        let fault = format!(
            "is {comparison} than the others: it has {}, not {usual}{advice}",
            tiles(width)
        );
        Some(match rows[0].line == rows[widths.len() - 1].line {
            true => ReadError::at(rows[row].line, format!("row {} {fault}", row + 1)),
            false => ReadError::about(rows[row].line, fault),
        })
    }

    fn wrong_tiles(&self, finder: &Finder<'_>) -> ReadError {
        let (first, has_size) = (&finder.rows[0], finder.sizes.given.is_some());
        let (area, height, width) = (self.tiles.len(), self.widths.len(), self.widths[0]);
        let (has, are_below) = (
            |tile| self.tiles.contains(&tile),
            |end| self.tiles.iter().all(|&it| (it as usize) < end),
        );
        let shape = finder.sizes.shape(first, self.reading, (height, width), area);
        let fault = self.faults.first().copied();
        // Lines that are each a whole board lack only a shape.
        let are_boards = fault >= Some(width) && are_below(width) && first.end != End::Joined;
        let of_line =
            finder.sizes.shape(first, self.reading, (1, width), width).err().filter(|_| are_boards);
        let cause = match (fault, shape, of_line) {
            _ if area < TINY && !has_size && (area == 1 || fault.is_some()) => {
                format!("{} is no board: it has too few tiles", quote(&first.tokens))
            }
            (_, _, Some(cause)) => cause,
            (Some(place), shape, _) if shape.is_ok() || !has_size => {
                let is_doubled = height > 1 && self.faults.len() * 2 == area && are_below(area / 2);
                let cause = match &finder.tally.set {
                    Some(set) => set.misfit(self.tiles[place], &self.tiles),
                    None if is_doubled => "every tile appears twice; give boards one below the other, and a goal with --goal".into(),
                    None => self.wrong_tile(self.tiles[place], shape.ok()),
                };
                return ReadError::at(finder.rows[self.row_of(place)].line, cause);
            }
            (_, Ok(_), _) if has(OTHER_BLANK) => "there are two blanks, 0 and -1".into(),
            (_, Ok(_), _) => "these tiles and the ones after them make no board; put an empty line between boards".into(),
            (_, Err(cause), _) if has(0) || has(OTHER_BLANK) || has_size => cause,
            (_, Err(cause), _) => format!("there is no blank, which is written 0; and {cause}"),
        };
        ReadError::at(first.line, cause)
    }

    fn wrong_tile(&self, tile: u32, shape: Option<Shape>) -> String {
        let (area, has) = (self.tiles.len(), |tile| self.tiles.contains(&tile));
        let lowest = u32::from(has(OTHER_BLANK) || !has(0) && has(area as u32));
        let missing = Tile((lowest..).find(|&tile| !has(tile)).unwrap_or(0) as u16);
        let is_repeat =
            tile as usize <= area && self.tiles.iter().filter(|&&it| it == tile).count() > 1;
        match shape {
            _ if matches!(self.reading.0, Spelling::Letters { .. }) => {
                "each letter from A on must appear once, beside one blank".into()
            }
            _ if tile == OTHER_BLANK => "there are two blanks".into(),
            _ if is_repeat => BoardError::Repeated { tile: Tile(tile as u16), missing }.to_string(),
            Some(shape) => {
                format!("{tile} does not fit a {shape} board, whose tiles go up to {}", area - 1)
            }
            None if missing == Tile::BLANK => {
                format!("{tile} does not fit a board of {}, and the blank is missing", tiles(area))
            }
            None => {
                format!("{tile} does not fit a board of {}, and {missing} is missing", tiles(area))
            }
        }
    }
}

fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}
