//! Remarks for the user on what a reading took for granted. Each kind is made once.

use std::io::Read;

use super::Reader;
use crate::puzzle::{Shape, Tile};
use crate::text::finder::Found;
use crate::text::heading::counts_up;
use crate::text::reading::Layout;
use crate::text::row::{Spelling, quote};
use crate::text::sides::Sides;
use crate::text::token::{Kind, Token};

#[derive(Clone, Copy)]
pub(super) enum Notice {
    Dropped,
    Blank,
    Goal,
    OtherGoal,
    LateSize,
    Sides,
    Transpose,
    Doubt,
}

impl Notice {
    pub const COUNT: usize = Notice::Doubt as usize + 1;
}

/// A board that may be something else, with its line.
#[derive(Clone, Copy)]
pub(super) enum Doubt {
    /// It counts up, as the names of columns do.
    Header(u64),
    /// It is tiny and stands among words.
    Remark(u64, Shape),
}

impl<R: Read> Reader<R> {
    /// Tells the user what the board's reading took for granted.
    pub(super) fn remark_on(&mut self, found: &Found) {
        self.remark_on_doubt(found);
        if self.finder.rows.splitter.last_size.is_some() {
            self.remark_on_late_size(self.finder.rows[0].line);
        }
        if self.finder.rows[0].sides.is_firm {
            self.remark_on_sides(found);
        }
        self.shape = Some(found.board.shape());
        self.is_shape_assumed = found.height == 1 && self.finder.rows[0].sides == Sides::default();
        if !self.finder.rows.splitter.goals.statements.is_empty() {
            self.remark_on_stated_goals(self.finder.rows[found.height - 1].line);
        }
        let rows = &mut self.finder.rows;
        let (line, tokens) = (rows[0].line, &rows[0].tokens);
        if !self.has_noticed[Notice::Dropped as usize] {
            let dropped: Vec<Token> = match (found.reading.layout, found.reading.spelling) {
                (Layout::Within { skip, count, .. }, _) => {
                    [&tokens[..skip], &tokens[skip + count..]].concat()
                }
                (Layout::Numbered, _) => tokens[..1].to_vec(),
                (_, Spelling::Decorated) => {
                    tokens.iter().copied().filter(|token| token.kind == Kind::Symbol).collect()
                }
                _ => Vec::new(),
            };
            if !dropped.is_empty() {
                rows.splitter.dropped.get_or_insert((line, quote(&dropped)));
            }
            self.remark_on_dropped();
        }
        if !found.has_blank {
            let area = found.board.shape().area();
            self.notice(Notice::Blank, || {
                format!("line {line}: there is no 0, so {area} is read as the blank")
            });
        } else if matches!(found.reading.layout, Layout::EmptyField | Layout::EmptyCell) {
            self.notice(Notice::Blank, || {
                format!("line {line}: the board's empty cell is read as the blank")
            });
        } else if let Some(mark) = self.mark_beside_words(found) {
            self.notice(Notice::Blank, || format!("line {line}: \"{mark}\" is read as the blank"));
        }
    }

    pub(super) fn remark_on_gap(&mut self, line: u64) {
        self.notice(Notice::Doubt, || {
            format!("line {line}: no board follows this label, so it gets no answer")
        });
    }

    /// Remarks on sides that may not be the board's, where that makes a difference.
    fn remark_on_sides(&mut self, found: &Found) {
        let (row, used) = (&self.finder.rows[0], found.board.shape());
        let (line, sides, side) = (row.line, row.sides, used.area().isqrt());
        let is_grid = found.height > 1 && found.height == used.rows();
        let other = match sides.shape(used.area()) {
            _ if sides.are_certain() || self.finder.size.is_some() => None,
            Some(stated) if stated != used => Some(stated).filter(|it| !is_grid || !it.is_line()),
            Some(_) if !is_grid => Shape::new(side, side).ok(),
            _ => None,
        };
        let Some(other) = other.filter(|&it| it != used && it.area() == used.area()) else {
            return;
        };
        let advice = if is_grid { "write it as" } else { "give --size" };
        self.notice(Notice::Sides, || {
            format!(
                "line {line}: the text says {sides}, and the board is read as {used}; \
                 if it is not, {advice} {other}"
            )
        });
    }

    /// Remarks on a size above `line` that would have changed the last board, had it come in time.
    pub(super) fn remark_on_late_size(&mut self, line: u64) {
        if let Some((at, sides)) = self.finder.rows.splitter.last_size
            && (self.line..line).contains(&at)
            && let Some(used) =
                self.shape.filter(|_| self.is_shape_assumed && self.finder.size.is_none())
            && let Some(stated) = sides.shape(used.area()).filter(|&stated| stated != used)
        {
            self.notice(Notice::LateSize, || {
                format!(
                    "line {at}: the board above was read as {used}; \
                     if this size is its own, give --size {stated}"
                )
            });
        }
    }

    /// The blank, if it stands among words and could as well be a dash, a full stop or a point.
    #[inline]
    fn mark_beside_words(&self, found: &Found) -> Option<char> {
        let (first, last) = (&self.finder.rows[0], &self.finder.rows[found.height - 1]);
        if !first.is_doubtful
            || first.line != last.line
            || found.reading.spelling == Spelling::Decorated
        {
            return None;
        }
        if found.height == 1 && first.tokens.len() == 1 && first.tokens[0].text().contains(&b'.') {
            return Some('.');
        }
        let tiles = found.board.tiles();
        let end = last.tokens[last.tokens.len() - 1].text().last();
        let ends = [(tiles[0], first.tokens[0].text().first()), (tiles[tiles.len() - 1], end)];
        let is_mark = |mark: &&u8| b"-.?*".contains(mark);
        let (_, mark) = ends.into_iter().find(|&(tile, _)| tile == Tile::BLANK)?;
        mark.filter(is_mark).map(|&mark| mark.into())
    }

    /// Remarks on a board that, beside its neighbour, looks like a header or like part of a remark.
    #[inline]
    fn remark_on_doubt(&mut self, found: &Found) {
        let (row, shape) = (&self.finder.rows[0], found.board.shape());
        let own = match self.shape {
            _ if row.is_doubtful && row.role.is_none() && shape.area() < 6 => {
                Some(Doubt::Remark(row.line, shape))
            }
            None if found.height == 1 && counts_up(&row.tokens) => Some(Doubt::Header(row.line)),
            _ => None,
        };
        let is_bigger = |other: Shape, than: Shape| other.area() > than.area();
        let text = match (std::mem::replace(&mut self.doubt, own), own) {
            (Some(Doubt::Header(line)), _) if found.height == 1 => format!(
                "line {line}: this is read as a board; if it only numbers the columns, remove it"
            ),
            (Some(Doubt::Remark(line, small)), _) if is_bigger(shape, small) => tiny(line, small),
            (_, Some(Doubt::Remark(line, small)))
                if self.shape.is_some_and(|it| is_bigger(it, small)) =>
            {
                tiny(line, small)
            }
            _ => return,
        };
        self.notice(Notice::Doubt, || text);
    }

    pub(super) fn remark_on_dropped(&mut self) {
        if let Some((line, text)) = self.finder.rows.splitter.dropped.clone() {
            self.notice(Notice::Dropped, || format!("line {line}: ignoring \"{text}\", which is no part of a board, and any more of its kind"));
        }
    }

    pub(super) fn notice(&mut self, notice: Notice, text: impl FnOnce() -> String) {
        if !std::mem::replace(&mut self.has_noticed[notice as usize], true) {
            (self.on_notice)(&text());
        }
    }
}

fn tiny(line: u64, shape: Shape) -> String {
    format!(
        "line {line}: the numbers here are read as a {shape} board; if they are none, remove them"
    )
}
