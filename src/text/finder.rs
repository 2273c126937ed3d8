//! The search for the reading that makes a permutation of the next rows.

use std::io::Read;

use super::reading::{Layout, READINGS, Reading};
use super::row::{End, Spelling};
use super::tally::Tally;
use super::token::NO_TILE;
use super::window::{LOOK_AHEAD, Window};
use crate::puzzle::{Board, Shape};

pub(super) struct Found {
    pub board: Board,
    /// How many rows of the input it takes.
    pub height: usize,
    pub reading: Reading,
    /// Whether the blank is written as such, and not as the highest number.
    pub has_blank: bool,
}

pub(super) struct Finder<R> {
    pub rows: Window<R>,
    /// The shape of every board.
    pub size: Option<Shape>,
    /// The shape that a size line gives.
    pub announced: Option<Shape>,
    pub goal_shape: Option<Shape>,
    /// The reading and height of the board just before.
    pub habit: Option<(Reading, usize)>,
    pub tally: Tally,
    pub tiles: Vec<u32>,
    /// A second board is being looked for, only to see whether the first one ends before it.
    is_probing: bool,
}

impl<R: Read> Finder<R> {
    pub fn new(source: R) -> Finder<R> {
        let (tally, tiles) = Default::default();
        Finder {
            rows: Window::new(source),
            size: None,
            announced: None,
            goal_shape: None,
            habit: None,
            tally,
            tiles,
            is_probing: false,
        }
    }

    /// The board that begins with the row at `at`.
    pub fn find(&mut self, at: usize) -> Option<Found> {
        self.rows.get(at)?;
        let found = self.first_reading(at);
        let is_tiny = |found: &Found| found.height == 1 && found.board.shape().area() <= 4;
        if !found.as_ref().is_some_and(is_tiny) || self.rows.peek(at + 1).is_none() {
            return found;
        }
        // Three tiles after a bullet or a number may be the top of a block.
        let block = |(spelling, layout)| self.read(at, Reading { spelling, layout });
        let marked = [(Spelling::Decorated, Layout::Plain), (Spelling::Numbers, Layout::Numbered)];
        marked.into_iter().find_map(block).or(found)
    }

    #[inline]
    fn first_reading(&mut self, at: usize) -> Option<Found> {
        let habit = self.habit.map(|(reading, _)| reading);
        let mut readings =
            READINGS.into_iter().map(|(spelling, layout)| Reading { spelling, layout });
        habit
            .and_then(|reading| self.read(at, reading))
            .or_else(|| readings.find_map(|reading| self.read(at, reading)))
            .or_else(|| {
                self.placement(at).ok().flatten().and_then(|reading| self.read(at, reading))
            })
            .or_else(|| {
                self.read(at, Reading { spelling: Spelling::Numbers, layout: Layout::Flowing })
            })
    }

    /// The tallest board that this reading finds at `at`, unless it plainly stops too early.
    fn read(&mut self, at: usize, reading: Reading) -> Option<Found> {
        let (height, width) = self.grow(at, reading)?;
        let last = at + height - 1;
        let is_joined = self.rows[last].end == End::Joined
            && (self.size.is_none() || self.rows.peek(last + 1).is_some());
        if height > 1 && (is_joined || self.rows.is_cut_after(last)) {
            return None;
        }
        // A year or a time in a title is no board.
        let (first, has_blank) = (&self.rows[at], self.tally.has_blank());
        let (is_compact, is_small) = (reading.spelling.is_compact(), self.tally.tiles.len() < 6);
        let is_date = is_compact && first.tokens[0].len() == 2 && self.size.is_none();
        let is_slight = height == 1 && is_small && (is_compact || !has_blank);
        if first.is_doubtful && first.role.is_none() && (is_date || is_slight) {
            return None;
        }
        // Nor is `1/2`, unless it is labelled as one.
        let is_fraction = width == 1 && is_small && first.end == End::Joined && self.size.is_none();
        if first.is_doubtful && is_fraction && !(has_blank && first.is_named) {
            return None;
        }
        // Tokens are only set aside where the rest are too good a board to be chance.
        let drops = reading.spelling == Spelling::Decorated || reading.layout == Layout::Numbered;
        if drops && (!has_blank || self.tally.tiles.len() <= 4) {
            return None;
        }
        // `1,2,3,` is far more often a row than a board.
        if is_small && reading.layout == Layout::EmptyField && self.size.is_none() {
            return None;
        }
        let shape = self.shape(at, reading, (height, width), self.tally.tiles.len()).ok()?;
        let found = Found { board: self.tally.board(shape), height, reading, has_blank };
        (!self.stops_early(at, &found)).then_some(found)
    }

    /// Adds rows while they bring only new tiles. Leaves the most that make a permutation in the
    /// tally, and returns their number and width; the width of uneven rows is 0.
    fn grow(&mut self, at: usize, reading: Reading) -> Option<(usize, usize)> {
        let is_single = matches!(reading.layout, Layout::EmptyField | Layout::Within { .. });
        let is_flowing = reading.layout == Layout::Flowing;
        let full = match reading.layout {
            Layout::EmptyCell if !self.may_begin_grid(at) => return None,
            Layout::EmptyCell => {
                at + usize::from(self.rows[at + 1].tokens.len() > self.rows[at].tokens.len())
            }
            _ => at,
        };
        self.tally.clear();
        let (mut best, mut width, mut inner) = (None, 0, End::Joined);
        for (height, last) in (1..).zip(at..at + LOOK_AHEAD) {
            self.tiles.clear();
            if !reading.spell(&self.rows[last], &self.rows[full], height - 1, &mut self.tiles) {
                break;
            }
            if height == 1 {
                width = self.tiles.len();
            } else if self.tiles.len() != width {
                if !is_flowing {
                    break;
                }
                width = 0;
            }
            let area = self.size.map_or(Shape::MAX_SIDE * Shape::MAX_SIDE, Shape::area);
            if !self.tally.add(&self.tiles)
                || self.tally.tiles.len().max(self.tally.highest()) > area
            {
                break;
            }
            let count = self.tally.tiles.len();
            let is_full = self.size.is_none_or(|size| size.area() == count);
            let is_complete = is_full
                && self.tally.is_complete()
                && (height > 1 || !matches!(reading.layout, Layout::Numbered | Layout::EmptyCell));
            if is_complete {
                best = Some((height, width, count));
            }
            // An end that is stronger than those inside a whole board closes it.
            let limit = match height {
                _ if is_single || self.size.is_some() && is_full => break,
                _ if self
                    .size
                    .is_some_and(|size| !is_flowing && width > 1 && width != size.cols()) =>
                {
                    break;
                }
                _ if is_flowing && self.rows[last].end == End::Joined => break,
                _ if is_flowing && self.size.is_none() => End::Line,
                _ if !is_complete || !self.tally.has_blank() => End::Closed,
                1 if count <= 4 => End::Closed,
                1 if count.isqrt().pow(2) != count
                    && self.rows[at].sides.trusted_shape(count).is_none() =>
                {
                    End::Pause
                }
                1 if self.habit == Some((reading, 1)) => break,
                _ if self
                    .announced
                    .is_some_and(|size| size.cols() == width && size.rows() > height) =>
                {
                    End::Closed
                }
                _ if inner < End::Bracket => End::Bracket,
                _ if inner < End::Pause => End::Pause,
                _ => End::Closed,
            };
            if !self.rows.continues(last, limit) {
                break;
            }
            inner = inner.max(self.rows[last].end);
        }
        let (height, width, count) = best?;
        if count < self.tally.tiles.len() {
            self.tally.truncate(count);
        }
        Some((height, width))
    }

    /// Whether the row could be the first of several, one of which has an empty cell.
    fn may_begin_grid(&mut self, at: usize) -> bool {
        let tokens = &self.rows[at].tokens;
        let fits = |size: Shape| {
            size.rows() > 1 && [tokens.len(), tokens.len() + 1].contains(&size.cols())
        };
        let limit = if tokens.len() < 8 { End::Closed } else { End::Bracket };
        let is_title = self.rows[at].is_doubtful && tokens.len() == 1;
        !is_title
            && !tokens[0].is_long()
            && self.size.is_none_or(fits)
            && self.rows.continues(at, limit)
    }

    /// Whether the row after the board seems to belong to it, and begins no board of its own.
    fn stops_early(&mut self, at: usize, found: &Found) -> bool {
        let (last, after) = (at + found.height - 1, at + found.height);
        let Some(next) = self.rows.peek(after) else { return false };
        let (last, area) = (&self.rows[last], found.board.shape().area());
        let is_apart = last.end == End::Closed
            || last.end == End::Pause && found.has_blank && (area > 4 || found.height > 1);
        let is_like_last =
            found.reading.spelling.is_compact() && next.tokens[0].len() == last.tokens[0].len();
        let has_words =
            next.tokens.len() < 2 || next.tokens.iter().any(|token| token.value == NO_TILE);
        let is_title = next.is_doubtful && has_words && !is_like_last;
        if is_apart || is_title || self.size.is_some() || self.is_probing {
            return false;
        }
        let is_within = matches!(found.reading.layout, Layout::Within { .. });
        let width = if is_within { last.tokens.len() } else { area / found.height };
        let spelling =
            if next.tokens[0].len() > 2 { found.reading.spelling } else { Spelling::Numbers };
        self.tiles.clear();
        if !(is_within && found.reading.spell(next, next, 0, &mut self.tiles)) {
            spelling.spell(&next.tokens, &mut self.tiles);
        }
        let fresh = self.tiles.iter().filter(|&&tile| !self.tally.has(tile)).count();
        let may_be_size_line = self.tiles.len() == 1 && width > 1 && found.has_blank;
        let is_fresh = fresh * 2 > self.tiles.len() - usize::from(self.tiles.len() == 2);
        if self.tiles.len() > width + 1 || may_be_size_line {
            return false;
        }
        // The top of a square block, whatever is wrong with the rest.
        let is_top =
            self.habit.is_none() && self.tiles.len() == width && (2..width).contains(&found.height);
        if !(is_fresh || is_top && self.block_height(at, width + 1) == width) {
            return false;
        }
        // Letters that this reading cannot spell call for another reading of the whole block.
        if self.tiles.contains(&NO_TILE) && !is_within {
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
