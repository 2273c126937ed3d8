//! The search for the reading that makes a permutation of the next rows.

use std::sync::Arc;

use super::placement::placement;
use super::reading::{Layout, Reading, Spelling, UNUSUAL, USUAL};
use super::sizes::{Sizes, square};
use super::tally::{MAX_AREA, Tally};
use crate::puzzle::{Board, Shape};
use crate::text::free::lex::{NO_TILE, Token};
use crate::text::free::rows::{End, LOOK_AHEAD, Window, size_in};
use crate::text::tile_set::TileSet;

/// Up to this many tiles are a permutation by chance too often: dates, counts, the start of a row.
pub(super) const TINY: usize = 4;
/// The same for readings that leave less to check, such as those with no written blank.
pub(super) const SMALL: usize = 5;

pub(super) struct Found {
    pub board: Board,
    /// How many rows of the input it takes.
    pub height: usize,
    pub reading: Reading,
    /// Whether the blank is written as such, and not as the highest number.
    pub has_blank: bool,
    pub counts_from_zero: bool,
}

pub(super) struct Finder<'a> {
    pub rows: Window<'a>,
    pub sizes: Sizes,
    /// The reading and height of the board just before, in the same batch.
    pub previous_reading: Option<(Reading, usize)>,
    pub tally: &'a mut Tally,
    /// Room for one row's tiles.
    pub tiles: &'a mut Vec<u32>,
    /// The tiles of a partial goal, which takes boards whose numbers have gaps too.
    pub with_gaps: Option<Arc<TileSet>>,
    /// A second board is being looked for, only to see whether the first one ends before it.
    pub is_probing: bool,
}

impl Finder<'_> {
    /// The board that begins with the row at `at`.
    pub fn find(&mut self, at: usize) -> Option<Found> {
        let found = self.find_in_any_reading(at);
        let shape = found.as_ref().map(|found| found.board.shape());
        let Some(set) = self.with_gaps.clone().filter(|set| shape != Some(set.shape())) else {
            return found;
        };
        let given = self.sizes.given.replace(set.shape());
        let ordinary = self.tally.set.replace(set);
        let with_gaps = self
            .rows
            .peek(at)
            .is_some()
            .then(|| self.read(at, Reading(Spelling::Numbers, Layout::Plain)))
            .flatten();
        (self.sizes.given, self.tally.set) = (given, ordinary);
        with_gaps.or(found)
    }

    fn find_in_any_reading(&mut self, at: usize) -> Option<Found> {
        self.rows.get(at)?;
        let previous = self.previous_reading.map(|(reading, _)| reading);
        // In a batch of usual boards, a word or a second blank is a mistake.
        let is_lenient =
            |it: &Reading| matches!(it.0, Spelling::AnyBlank | Spelling::DigitsFromZero);
        let mut unusual = UNUSUAL
            .into_iter()
            .filter(|it| !is_lenient(it) || previous.as_ref().is_none_or(is_lenient));
        let found = (previous.into_iter().chain(USUAL).find_map(|it| self.read(at, it)))
            .or_else(|| placement(self, at).ok().flatten().and_then(|it| self.read(at, it)))
            .or_else(|| unusual.find_map(|it| self.read(at, it)))?;
        if found.height > 1 || found.board.shape().area() > TINY || self.rows.peek(at + 1).is_none()
        {
            return Some(found);
        }
        // Three tiles after a bullet or a number may be the top of a block.
        let marked = [
            Reading(Spelling::Decorated, Layout::Plain),
            Reading(Spelling::Numbers, Layout::Numbered),
        ];
        marked.into_iter().find_map(|it| self.read(at, it)).or(Some(found))
    }

    /// The tallest board that this reading finds at `at`, unless it is chance or stops too early.
    fn read(&mut self, at: usize, reading: Reading) -> Option<Found> {
        let (height, width) = self.grow(at, reading)?;
        let (last, area) = (at + height - 1, self.tally.tiles.len());
        let is_joined = self.rows[last].end == End::Joined
            && (self.sizes.given.is_none() || self.rows.peek(last + 1).is_some());
        if height > 1 && (is_joined || self.rows.is_cut_after(last))
            || self.is_chance(at, reading, height, width)
        {
            return None;
        }
        let shape = self.sizes.shape(&self.rows[at], reading, (height, width), area).ok()?;
        let (has_blank, counts_from_zero) = (self.tally.has_blank(), self.tally.counts_from_zero());
        let found =
            Found { board: self.tally.board(shape), height, reading, has_blank, counts_from_zero };
        (!self.stops_early(at, &found)).then_some(found)
    }

    /// Whether the permutation in the tally is more likely something else than a board.
    fn is_chance(
        &self,
        at: usize,
        Reading(spelling, layout): Reading,
        height: usize,
        width: usize,
    ) -> bool {
        let (first, area, has_blank) =
            (&self.rows[at], self.tally.tiles.len(), self.tally.has_blank());
        let (is_small, has_no_size) = (area <= SMALL, self.sizes.given.is_none());
        // In a title: a date, a year or a time, or a fraction such as `1/2`.
        let is_date = spelling.is_compact() && first.tokens[0].len() == 2 && has_no_size;
        let is_figure = height == 1 && is_small && (spelling != Spelling::Numbers || !has_blank);
        let is_fraction = width == 1 && is_small && first.end == End::Joined && has_no_size;
        let is_in_title = first.role.is_none() && (is_date || is_figure)
            || is_fraction && !(has_blank && first.is_named);
        // Letters always stand among words.
        let is_lettered =
            matches!(spelling, Spelling::Letters { .. }) && (first.is_named || height > 1);
        first.is_doubtful && is_in_title && !is_lettered
            || match (spelling, layout) {
                // Tokens are only set aside where the rest are too good a board to be chance.
                (Spelling::Decorated, _) | (_, Layout::Numbered) => !has_blank || area <= TINY,
                (Spelling::Letters { .. } | Spelling::AnyBlank, _) if !has_blank => true,
                (Spelling::Letters { .. } | Spelling::AnyBlank, Layout::Plain) => area < TINY,
                (Spelling::DigitsFromZero | Spelling::AnyBlank, _) => is_small,
                // `,A,B,C,…` names columns.
                (Spelling::Letters { .. }, Layout::ShortList) => {
                    is_small || self.tally.tiles.is_sorted()
                }
                // `1,2,3,` is far more often a row than a board.
                (_, Layout::ShortList) => is_small && has_no_size,
                _ => false,
            }
    }

    /// Adds rows while they bring only new tiles. Leaves the most that make a permutation in the
    /// tally, and returns their number and width; the width of uneven rows is 0.
    fn grow(&mut self, at: usize, reading: Reading) -> Option<(usize, usize)> {
        let (layout, size) = (reading.1, self.sizes.given);
        let full = match layout {
            Layout::Characters if size?.area() < TINY || self.rows[at].line_length > 16 => {
                return None;
            }
            Layout::Characters if size_in(&self.rows[at].tokens) == size => return None,
            Layout::Flowing if self.is_title_number(at) => return None,
            Layout::ShortRow if !self.may_begin_grid(at) => return None,
            Layout::ShortRow if self.rows[at + 1].tokens.len() > self.rows[at].tokens.len() => {
                at + 1
            }
            _ => at,
        };
        self.tally.truncate(0);
        let (mut best, mut width, mut inner_end) = (None, 0, End::Joined);
        for (height, last) in (1..).zip(at..at + LOOK_AHEAD) {
            self.tiles.clear();
            let is_spelled =
                reading.spell(&self.rows[last], &self.rows[full], height - 1, self.tiles);
            width = if height == 1 || self.tiles.len() == width { self.tiles.len() } else { 0 };
            if !is_spelled
                || width == 0 && height > 1 && layout != Layout::Flowing
                || !self.tally.add(self.tiles)
            {
                break;
            }
            let (count, most) = (self.tally.tiles.len(), size.map_or(MAX_AREA, Shape::area));
            let is_complete = self.tally.is_complete()
                && size.map_or(count <= most, |_| count == most)
                && (height > 1 || !matches!(layout, Layout::Numbered | Layout::ShortRow));
            best = if is_complete { Some((height, width, count)) } else { best };
            // Only an end that is weaker than this limit lets the board go on.
            let limit = match layout {
                _ if count >= most || self.tally.highest() > most => break,
                Layout::ShortList | Layout::Within { .. } => break,
                Layout::Flowing if self.rows[last].end == End::Joined => break,
                Layout::Flowing if size.is_none() => End::Line,
                Layout::Flowing => End::Closed,
                _ if size.is_some_and(|size| width > 1 && width != size.cols()) => break,
                _ if !is_complete || !self.tally.has_blank() => End::Closed,
                _ => self.end_of_whole_board(at, reading, height, inner_end),
            };
            if !self.rows.continues(last, limit) {
                break;
            }
            inner_end = inner_end.max(self.rows[last].end);
        }
        let (height, width, count) = best?;
        if count < self.tally.tiles.len() {
            self.tally.truncate(count);
        }
        Some((height, width))
    }

    /// The weakest end that shows the whole board in the tally not to be the top of a taller one.
    fn end_of_whole_board(
        &self,
        at: usize,
        reading: Reading,
        height: usize,
        inner_end: End,
    ) -> End {
        let count = self.tally.tiles.len();
        match height {
            1 if count <= TINY => End::Closed,
            1 if square(count).or(self.rows[at].sides.trusted_shape(count)).is_none() => End::Pause,
            // In a batch of one-line boards, nothing need be waited for.
            1 if self.previous_reading == Some((reading, 1)) => End::Joined,
            _ if self
                .sizes
                .announced
                .is_some_and(|it| it.cols() * height == count && it.rows() > height) =>
            {
                End::Closed
            }
            // Otherwise, one that is stronger than those between its own rows.
            _ if inner_end < End::Bracket => End::Bracket,
            _ if inner_end < End::Pause => End::Pause,
            _ => End::Closed,
        }
    }

    /// As in `Step 0`, or a lone 0 above a grid. It would pass for the blank that the grid leaves empty.
    fn is_title_number(&self, at: usize) -> bool {
        let (row, cols) = (&self.rows[at], self.sizes.given.map_or(0, Shape::cols));
        let is_above_grid = self
            .rows
            .peek(at + 1)
            .is_some_and(|it| cols > 2 && [cols - 1, cols].contains(&it.tokens.len()));
        matches!(row.tokens[..], [only] if row.is_doubtful && !row.is_named || only.number() == Some(0) && is_above_grid)
    }

    /// Whether the row could be the first of several, one of which is short of the blank.
    fn may_begin_grid(&mut self, at: usize) -> bool {
        let (row, width) = (&self.rows[at], self.rows[at].tokens.len());
        let fits = |size: Shape| size.rows() > 1 && [width, width + 1].contains(&size.cols());
        // Eight tiles in brackets are a 3x3 board with a mistake, which is reported at once.
        let limit = if width < 8 { End::Closed } else { End::Bracket };
        let is_title = row.is_doubtful && width == 1;
        !is_title
            && !row.tokens[0].is_long()
            && self.sizes.given.is_none_or(fits)
            && self.rows.continues(at, limit)
    }

    /// Whether the row after the board seems to belong to it, and begins no board of its own.
    fn stops_early(&mut self, at: usize, found: &Found) -> bool {
        let (after, area, Reading(spelling, layout)) =
            (at + found.height, found.board.shape().area(), found.reading);
        let (last, Some(next)) = (&self.rows[after - 1], self.rows.peek(after)) else {
            return false;
        };
        let is_apart = last.end == End::Closed
            || last.end == End::Pause && found.has_blank && (area > TINY || found.height > 1);
        let is_like_last = spelling.is_compact() && next.tokens[0].len() == last.tokens[0].len();
        let brings_blank = !found.has_blank
            && next.edge_word.is_some()
            && next.tokens.len() + 1 == last.tokens.len();
        let has_few_tiles =
            next.tokens.len() < 2 || next.tokens.iter().any(|it: &Token| it.value == NO_TILE);
        let is_title = next.is_doubtful && has_few_tiles && !is_like_last && !brings_blank;
        if is_apart || is_title || self.sizes.given.is_some() || self.is_probing {
            return false;
        }
        let is_within = matches!(layout, Layout::Within { .. });
        let width = if is_within { last.tokens.len() } else { area / found.height };
        self.tiles.clear();
        if !(is_within && found.reading.spell(next, next, 0, self.tiles)) {
            let is_spelled_alike = next.tokens[0].len() > 2
                || matches!(spelling, Spelling::Letters { .. }) && !next.tokens[0].has_digit();
            (if is_spelled_alike { spelling } else { Spelling::Numbers })
                .spell(&next.tokens, self.tiles);
        }
        let (count, fresh) =
            (self.tiles.len(), self.tiles.iter().filter(|&&it| !self.tally.has(it)).count());
        let may_be_size_line = count == 1 && width > 1 && found.has_blank;
        let is_mostly_fresh = fresh * 2 > count || (fresh, count) == (1, 2);
        // The top of a square block, whatever is wrong with the rest.
        let may_be_top =
            self.previous_reading.is_none() && count == width && (2..width).contains(&found.height);
        if count > width + 1
            || may_be_size_line
            || !(is_mostly_fresh || may_be_top && self.block_height(at, width + 1) == width)
        {
            return false;
        } else if self.tiles.contains(&NO_TILE) && !is_within {
            // Letters that this reading cannot spell call for another reading of the whole block.
            return true;
        }
        self.is_probing = true;
        let height = self.find(after).map(|next| next.height);
        self.is_probing = false;
        height.is_none_or(|height| self.block_height(after, height) < height)
    }

    /// How many rows from `at` on stand together, counted up to `most`.
    fn block_height(&mut self, at: usize, most: usize) -> usize {
        (1..most).find(|height| !self.rows.continues(at + height - 1, End::Pause)).unwrap_or(most)
    }
}
