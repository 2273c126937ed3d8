//! Where a board lies on a line that also holds other numbers, such as its own or its length.

use super::finder::Finder;
use super::reading::{Layout, Reading, Spelling};
use crate::puzzle::Shape;
use crate::text::free::lex::quote;
use crate::text::free::rows::End;

/// How many lines vote on the place. A wrong place fits a line by chance about one time in ten.
const VOTERS: usize = 16;
/// The most numbers before a board: an id and two sides.
const MOST_BEFORE: usize = 3;

/// The place that makes boards of the most lines from `at` on, or why two places are as good.
pub(super) fn placement(finder: &mut Finder<'_>, at: usize) -> Result<Option<Reading>, String> {
    let length = finder.rows[at].tokens.len();
    let within =
        |(spelling, skip, count)| Reading(spelling, Layout::Within { skip, count, length });
    match (&finder.rows[at].core, finder.previous_reading) {
        (Some(core), _) => {
            return Ok(Some(within((Spelling::Numbers, core.start as usize, core.len()))));
        }
        // Within a batch, a line that differs from those before it is a mistake.
        (_, Some((reading @ Reading(_, Layout::Within { length: before, .. }), _)))
            if before == length =>
        {
            return Ok(Some(reading));
        }
        (_, Some((Reading(Spelling::Numbers, Layout::Plain), 1))) => return Ok(None),
        _ => {}
    }
    let mut votes = Vec::from_iter(places(finder, at).into_iter().map(|place| (place, 0)));
    // A given size leaves fewer places, and promises an answer without waiting.
    let lead = if finder.sizes.given.is_some() { 1 } else { 2 };
    for line in (at..at + VOTERS).take(if votes.is_empty() { 0 } else { VOTERS }) {
        for (place, count) in &mut votes {
            finder.tiles.clear();
            within(*place).spell(&finder.rows[line], &finder.rows[line], 0, finder.tiles);
            *count += usize::from(finder.tally.is_board(finder.tiles) && finder.tally.has_blank());
        }
        votes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let is_settled = votes[0].1 >= lead + votes.get(1).map_or(0, |&(_, count)| count);
        let is_hopeless = votes[0].1 == 0 && line + 1 >= at + lead;
        if is_settled
            || is_hopeless
            || !finder.rows.continues(line, End::Bracket)
            || finder.rows[line + 1].tokens.len() != length
        {
            break;
        }
    }
    match votes[..] {
        [] | [(_, 0), ..] => Ok(None),
        [(first, most), (second, count), ..] if count == most => {
            let remedy = if first.2 == second.2 {
                "put the board in brackets, or remove the other numbers"
            } else {
                "give --size"
            };
            let [first, second] = [first, second].map(|(_, skip, count)| {
                let text = quote(&finder.rows[at].tokens[skip..skip + count]);
                if count == 1 { text } else { format!("the {count} numbers {text}") }
            });
            Err(format!("the board could be {first} or {second}: {remedy}"))
        }
        [(best, _), ..] => Ok(Some(within(best))),
    }
}

/// Every place where a board could lie: its spelling, the tokens before it, and its own.
fn places(finder: &mut Finder<'_>, at: usize) -> Vec<(Spelling, usize, usize)> {
    let (row, size, mut places) = (&finder.rows[at], finder.sizes.given, Vec::new());
    let (length, stated) = (row.tokens.len(), size.map(Shape::area).or(row.sides.area()));
    if length < 2 || row.tokens[0].is("#") {
        return places;
    }
    for (skip, token) in row.tokens.iter().enumerate().take(MOST_BEFORE + 1) {
        let spelling = if token.len() > 10 { Spelling::Hex } else { Spelling::Digits };
        places.extend(
            (token.is_long() && token.len() >= stated.unwrap_or(9)).then_some((spelling, skip, 1)),
        );
    }
    finder.tiles.clear();
    Spelling::Numbers.spell(&row.tokens, finder.tiles);
    let (faults, stated) = (
        finder.tally.faults(finder.tiles).len(),
        stated.or(finder.sizes.announced.map(Shape::area)),
    );
    let squares = (3..=length.isqrt().min(Shape::MAX_SIDE)).map(|side| side * side);
    for area in squares.filter(|&area| size.is_none() && Some(area) != stated).chain(stated) {
        // A line that is nearly a bigger board is that board with a mistake.
        let others = length.saturating_sub(area);
        if (1..area).contains(&others) && others <= 2.max(faults * 2) {
            places
                .extend((0..=MOST_BEFORE.min(others)).map(|skip| (Spelling::Numbers, skip, area)));
        }
    }
    let is_rectangle = (2..length).any(|side| length.is_multiple_of(side));
    places.extend((faults == 0 && is_rectangle && size.is_none()).then_some((
        Spelling::Numbers,
        0,
        length,
    )));
    places
}
