//! Notices on what the reading of a board took for granted.

use super::finder::{Found, SMALL};
use super::reading::{Layout, Reading, Spelling};
use super::sizes::square;
use crate::puzzle::{Shape, Tile};
use crate::text::free::lex::{Kind, Token, quote};
use crate::text::free::rows::{Sides, Window, counts_up};
use crate::text::notices::Topic;

/// What the next lines may put in doubt about a board.
#[derive(Clone, Copy)]
pub(super) struct LastBoard {
    pub line: u64,
    pub shape: Shape,
    /// It was one list, and has its shape only for want of a size.
    is_shape_assumed: bool,
    /// It is the first, and counts up as the names of columns do.
    may_be_header: bool,
    /// It is small and stands among words.
    may_be_remark: bool,
}

impl LastBoard {
    pub fn new(line: u64, shape: Shape) -> LastBoard {
        LastBoard {
            line,
            shape,
            is_shape_assumed: false,
            may_be_header: false,
            may_be_remark: false,
        }
    }

    /// Remarks on a size above `line` that would have changed this board, had it come in time.
    pub fn remark_on_late_size(self, line: u64, rows: &mut Window<'_>) {
        let (used, size) = (self.shape, rows.notes().size);
        if let Some((at, sides)) =
            size.filter(|(at, _)| self.is_shape_assumed && (self.line..line).contains(at))
            && let Some(stated) = sides.shape(used.area()).filter(|&stated| stated != used)
        {
            let text = || {
                format!(
                    "the board above was read as {used}; if this size is its own, give --size {stated}"
                )
            };
            rows.notices.tell(Topic::LateSize, at, text);
        }
    }
}

/// Remarks on the board at the front, and on what it shows about the last one.
pub(super) fn remark(
    rows: &mut Window<'_>,
    found: &Found,
    last: Option<LastBoard>,
    has_size: bool,
) -> LastBoard {
    let (row, shape) = (&rows[0], found.board.shape());
    let this = LastBoard {
        is_shape_assumed: found.height == 1 && row.sides == Sides::default() && !has_size,
        may_be_header: last.is_none() && found.height == 1 && counts_up(&row.tokens),
        may_be_remark: row.is_doubtful && row.role.is_none() && shape.area() <= SMALL,
        ..LastBoard::new(row.line, shape)
    };
    if let Some(last) = last {
        last.remark_on_late_size(this.line, rows);
        if last.may_be_header && found.height == 1 {
            let text = || {
                "this is read as a board; if it only numbers the columns, give --skip-lines".into()
            };
            rows.notices.tell(Topic::MayBeHeader, last.line, text);
        }
        let small = if last.shape.area() < shape.area() { last } else { this };
        if small.may_be_remark && last.shape.area() != shape.area() {
            let text = || {
                format!(
                    "the numbers here are read as a {} board; if they are none, remove them",
                    small.shape
                )
            };
            rows.notices.tell(Topic::MayBeRemark, small.line, text);
        }
    }
    if let Some(text) = (!has_size).then(|| on_sides(rows[0].sides, found)).flatten() {
        rows.notices.tell(Topic::Sides, this.line, || text);
    }
    on_blank(rows, found);
    on_other_tokens(rows, found.reading);
    this
}

/// Sides that may not be the board's, where that makes a difference.
fn on_sides(sides: Sides, found: &Found) -> Option<String> {
    let (used, area) = (found.board.shape(), found.board.shape().area());
    let stated = sides.shape(area).filter(|_| sides.is_keyed && !sides.are_certain())?;
    let is_grid = found.height > 1 && found.height == used.rows();
    let other = if stated != used { Some(stated) } else { square(area).filter(|_| !is_grid) };
    let other = other.filter(|&other| other != used && !(is_grid && other.is_line()))?;
    let advice = if is_grid { "write it as" } else { "give --size" };
    Some(format!(
        "the text says {sides}, and the board is read as {used}; if it is not, {advice} {other}"
    ))
}

fn on_blank(rows: &mut Window<'_>, found: &Found) {
    let (first, last, tiles) = (&rows[0], &rows[found.height - 1], found.board.tiles());
    let (line, Reading(spelling, layout)) = (first.line, found.reading);
    // Among words, a blank at either end could as well be a dash, a full stop or a point.
    let mark = match &first.tokens[..] {
        _ if !first.is_doubtful || line != last.line || spelling == Spelling::Decorated => None,
        [only] if found.height == 1 && only.text().contains(&b'.') => Some(&b'.'),
        [start, ..] if tiles[0] == Tile::BLANK => start.text().first(),
        _ => last
            .tokens
            .last()
            .and_then(|end| end.text().last())
            .filter(|_| tiles.ends_with(&[Tile::BLANK])),
    };
    let is_word =
        |it: &Token| it.may_name_blank() && !matches!(it.kind, Kind::Symbol | Kind::Blank);
    let has_word = || {
        layout != Layout::Plain || (0..found.height).any(|at| rows[at].tokens.iter().any(is_word))
    };
    let (has_word, mark) =
        (spelling == Spelling::AnyBlank && has_word(), mark.copied().map(char::from));
    if !found.has_blank {
        rows.notices.tell(Topic::HighestIsBlank, line, || {
            format!("there is no 0, so {} is read as the blank", tiles.len())
        });
    } else if has_word {
        rows.notices.tell(Topic::WordIsBlank, line, || {
            "the word among the tiles is read as the blank".into()
        });
    } else if matches!(layout, Layout::ShortList | Layout::ShortRow) {
        rows.notices.tell(Topic::EmptyIsBlank, line, || {
            "the board's empty cell is read as the blank".into()
        });
    } else if let Some(mark) = mark.filter(|&mark| "-.?*".contains(mark)) {
        rows.notices.tell(Topic::MarkIsBlank, line, || format!("\"{mark}\" is read as the blank"));
    }
    if found.counts_from_zero && spelling != Spelling::Numbers {
        rows.notices.tell(Topic::FromZero, line, || {
            "something else marks the blank, so 0 is a tile; tiles are renumbered from 1, also in moves".into()
        });
    }
}

fn on_other_tokens(rows: &mut Window<'_>, reading: Reading) {
    let (line, tokens) = (rows[0].line, &rows[0].tokens);
    let others: Vec<Token> = match reading {
        _ if rows.notices.has_told(Topic::BesideBoard) => return,
        Reading(_, Layout::Within { skip, count, .. }) => {
            [&tokens[..skip], &tokens[skip + count..]].concat()
        }
        Reading(_, Layout::Numbered) => tokens[..1].to_vec(),
        Reading(Spelling::Decorated, _) => {
            tokens.iter().copied().filter(|it| it.kind == Kind::Symbol).collect()
        }
        _ => return,
    };
    if !others.is_empty() {
        rows.notices.ignore(line, || quote(&others));
    }
}
