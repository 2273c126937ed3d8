//! Where a board lies on a line that also holds other numbers, such as its own or its length.

use std::io::Read;

use super::finder::Finder;
use super::reading::{Layout, Reading};
use super::row::{End, Row, Spelling, quote};
use crate::puzzle::Shape;

/// How many lines vote on the place.
const SAMPLE: usize = 16;
const MOST_BEFORE: usize = 3;

impl<R: Read> Finder<R> {
    /// The place that makes boards of the most lines from `at` on, or why two places are as good.
    pub fn placement(&mut self, at: usize) -> Result<Option<Reading>, String> {
        let length = self.rows[at].tokens.len();
        if let Some(core) = self.rows[at].core.clone() {
            let layout = Layout::Within { skip: core.start, count: core.len(), length };
            return Ok(Some(Reading { spelling: Spelling::Numbers, layout }));
        }
        // Within a batch, a line that differs from those before it is a mistake.
        match self.habit {
            Some((reading @ Reading { layout: Layout::Within { length: before, .. }, .. }, _))
                if before == length =>
            {
                return Ok(Some(reading));
            }
            Some((Reading { layout: Layout::Plain, spelling: Spelling::Numbers }, 1)) => {
                return Ok(None);
            }
            _ => {}
        }
        let mut votes: Vec<(Reading, usize)> =
            self.places(at).into_iter().map(|place| (place, 0)).collect();
        for line in at..at + SAMPLE {
            if votes.is_empty() {
                return Ok(None);
            }
            for (place, count) in &mut votes {
                *count += usize::from(self.holds_board(line, *place));
            }
            votes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let lead = votes[0].1 - votes.get(1).map_or(0, |&(_, count)| count);
            let is_settled = lead >= if self.size.is_some() { 1 } else { 2 };
            let is_hopeless = votes[0].1 == 0 && (line > at || self.size.is_some());
            if is_settled
                || is_hopeless
                || !self.rows.continues(line, End::Bracket)
                || self.rows[line + 1].tokens.len() != length
            {
                break;
            }
        }
        match votes[..] {
            [] | [(_, 0), ..] => Ok(None),
            [(first, most), (second, count), ..] if count == most => {
                Err(self.ambiguity(at, [first, second]))
            }
            [(best, _), ..] => Ok(Some(best)),
        }
    }

    /// Makes a row of each board, where the front row holds several of `area` tiles.
    pub fn divide_front(&mut self, area: usize) {
        let row = &self.rows[0];
        if row.tokens.len() == area || !row.tokens.len().is_multiple_of(area) {
            return;
        }
        // The first row of a bigger board is no run of boards.
        self.tiles.clear();
        Spelling::Numbers.spell(&row.tokens, &mut self.tiles);
        if self.tiles.chunks(area).take(2).all(|tiles| self.tally.is_board(tiles)) {
            let rows = &mut self.rows.splitter.rows;
            let mut whole = rows.pop_front().expect("the front row");
            for tokens in std::mem::take(&mut whole.tokens).rchunks(area) {
                rows.push_front(Row { tokens: tokens.to_vec(), core: None, ..whole.clone() });
            }
        }
    }

    /// Every place where a board of a possible size could lie.
    fn places(&mut self, at: usize) -> Vec<Reading> {
        let row = &self.rows[at];
        let length = row.tokens.len();
        let mut places = Vec::new();
        if length < 2 || row.tokens[0].text() == b"#" {
            return places;
        }
        let mut add = |spelling, skip, count| {
            places.push(Reading { spelling, layout: Layout::Within { skip, count, length } });
        };
        for (skip, token) in row.tokens.iter().enumerate().take(MOST_BEFORE + 1) {
            if token.is_long()
                && token.len() >= self.size.map(Shape::area).or(row.sides.area()).unwrap_or(9)
            {
                add(if token.len() > 10 { Spelling::Hex } else { Spelling::Digits }, skip, 1);
            }
        }
        // A line that is nearly a bigger board is that board with a mistake.
        self.tiles.clear();
        Spelling::Numbers.spell(&row.tokens, &mut self.tiles);
        let faults = self.tally.faults(&self.tiles).len();
        let given =
            self.size.map(Shape::area).or(row.sides.area()).or(self.announced.map(Shape::area));
        let squares = (3..=length.isqrt().min(Shape::MAX_SIDE))
            .map(|side| side * side)
            .filter(|&area| self.size.is_none() && Some(area) != given);
        for area in squares.chain(given).filter(|&area| area < length && length - area < area) {
            if length - area <= 2.max(faults * 2) {
                (0..=MOST_BEFORE.min(length - area))
                    .for_each(|skip| add(Spelling::Numbers, skip, area));
            }
        }
        let is_rectangle = (2..length).any(|side| length.is_multiple_of(side));
        if faults == 0 && is_rectangle && self.size.is_none() {
            add(Spelling::Numbers, 0, length);
        }
        places
    }

    fn holds_board(&mut self, at: usize, place: Reading) -> bool {
        self.tiles.clear();
        place.spell(&self.rows[at], &self.rows[at], 0, &mut self.tiles)
            && self.tally.is_board(&self.tiles)
            && self.tally.has_blank()
    }

    fn ambiguity(&self, at: usize, places: [Reading; 2]) -> String {
        let tokens = &self.rows[at].tokens;
        let spans = places.map(|place| match place.layout {
            Layout::Within { skip, count, .. } => skip..skip + count,
            _ => 0..tokens.len(),
        });
        let remedy = match spans[0].len() == spans[1].len() {
            true => "put the board in brackets, or remove the other numbers",
            false => "give --size",
        };
        let [first, second] = spans.map(|span| match span.len() {
            1 => quote(&tokens[span]),
            count => format!("the {count} numbers \"{}\"", quote(&tokens[span])),
        });
        format!("the board could be {first} or {second}: {remedy}")
    }
}
