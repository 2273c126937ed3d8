//! Settles what a token is where only its neighbours can tell.

use super::phrases::parts_rows;
use crate::text::free::lex::{Content, Gap, Key, Kind, Line, NO_TILE, Token, classify};

/// `depth` brackets are open where the line begins.
pub(super) fn tidy(line: &mut Line<'_>, mut depth: usize) {
    let has_words = line.content == Content::Anything;
    if has_words {
        drop_time_stamp(line.tokens);
        drop_full_stop(line);
        put_sides_after_keys(line.tokens);
        end_numbering(line.tokens);
    }
    let tokens = &mut *line.tokens;
    unwrap_cells(tokens);
    for at in 0..tokens.len() {
        let (token, next) = (tokens[at], tokens.get(at + 1));
        // As in `n = 3`.
        let is_name =
            || token.is_entry() && token.text()[0].is_ascii_alphabetic() && !token.is_long();
        match token.kind {
            _ if next.is_some_and(|it| it.kind == Kind::Colon) && is_name() => {
                tokens[at].kind = Kind::Word
            }
            Kind::Open => depth += 1,
            Kind::Close if depth > 0 => depth -= 1,
            // As in `1) 8 0 4`.
            Kind::Close => tokens[at].kind = Kind::Colon,
            Kind::Word if token.key.is_label() || token.key == Key::Link => {}
            Kind::Word if has_tiles_place(tokens, at) => tokens[at].kind = Kind::Junk,
            Kind::Word if wraps_list(&tokens[at..]) => tokens[at].key = Key::Filler,
            _ => {}
        }
    }
    if has_words {
        find_letter_tiles(tokens);
    }
}

/// As in `12/03/24, 14:02 - Bob:`, whose slashes part no rows.
fn drop_time_stamp(tokens: &mut Vec<Token>) {
    use Kind::{Colon, Number, Open, Slash, Word};
    let rest = &tokens[usize::from(tokens[0].kind == Open)..];
    let is_name = |two: &[Token]| two[0].kind == Word && two[1].kind == Colon;
    if rest.iter().take(6).map(|it| it.kind).eq([Number, Slash, Number, Slash, Number, Number])
        && rest.get(6).is_some_and(|token| token.kind == Colon || token.gap == Gap::Dash)
        && let Some(name) = tokens.windows(2).take(16).position(is_name)
    {
        tokens.drain(..name);
    }
}

/// Drops the `.` or `?` that ends a sentence, unless a board needs it for the blank.
fn drop_full_stop(line: &mut Line<'_>) {
    let [before @ .., last] = &line.tokens[..] else { return };
    let [stem @ .., mark @ (b'.' | b'?')] = line.text_of(last).as_bytes() else { return };
    let is_stop = match before.last() {
        // Eight digits are a 3x3 board only with the mark, unless a sentence leads up to them.
        word if last.is_long() => {
            stem.len() >= 8
                && (stem.contains(&b'0') || word.is_some_and(|it| it.kind == Kind::Word))
        }
        tile => {
            let are_tiles =
                stem.len() <= 2 && tile.is_some_and(|it| it.is_entry() && it.len() <= 2);
            *mark == b'?' && are_tiles && Kind::Word.is_in(before)
        }
    };
    if is_stop && last.has_digit() {
        let (at, token) = (before.len(), classify(stem).replacing(last));
        line.tokens[at] = token;
    }
}

/// Turns `2 rows, 3 columns` into `rows 2, columns 3`.
fn put_sides_after_keys(tokens: &mut [Token]) {
    let find =
        |key| tokens.windows(2).position(|two| two[0].kind == Kind::Number && two[1].key == key);
    let (Some(rows), Some(cols)) = (find(Key::Rows), find(Key::Cols)) else { return };
    // In `id 7 rows 2 cols 3`, the keys come first already.
    let value = Kind::Colon.skip(&tokens[rows.max(cols) + 2..]).first().and_then(Token::number);
    // At most one word, such as `and`, stands between the two.
    if rows.abs_diff(cols) <= 3 && tokens[rows.min(cols) + 2].kind != Kind::Colon && value.is_none()
    {
        tokens.swap(rows, rows + 1);
        tokens.swap(cols, cols + 1);
    }
}

/// Drops the brackets around single cells: `[8][ ][4]` and `Tile(8)`.
fn unwrap_cells(tokens: &mut Vec<Token>) {
    let is_list = |it: &[Token]| it[0].kind == Kind::Open && it[1].is_entry() && it[2].is_entry();
    let is_cell = |it: &[Token]| {
        it.len() >= 3
            && it[0].kind == Kind::Open
            && it[2].kind == Kind::Close
            && it[1].is_entry()
            && !it[1].is_long()
    };
    let has_lists = tokens.windows(3).any(is_list);
    let (mut from, mut kept, mut follows_cell) = (0, 0, false);
    while let rest @ [first, ..] = &tokens[from..] {
        let (mut token, taken) = match rest {
            [name, open, cell, ..]
                if name.kind == Kind::Word && name.is_called_by(open) && is_cell(&rest[1..]) =>
            {
                (*cell, 4)
            }
            _ if !has_lists && is_cell(rest) => (rest[1], 3),
            [open, close, ..]
                if open.text() == b"["
                    && close.text() == b"]"
                    && close.column > open.column + 1 =>
            {
                (Token::new(Kind::Symbol, 0, b"_"), 2)
            }
            _ => (*first, 1),
        };
        token.gap = if taken > 1 || follows_cell { first.gap.max(Gap::Bracket) } else { first.gap };
        tokens[kept] = token;
        (from, kept, follows_cell) = (from + taken, kept + 1, taken > 1);
    }
    tokens.truncate(kept);
}

/// Whether a word stands between two entries, or makes its row as long as the one beside it.
fn has_tiles_place(tokens: &[Token], at: usize) -> bool {
    fn count<'a>(tokens: impl Iterator<Item = &'a Token>, entries: bool) -> usize {
        tokens.take_while(|it| it.is_entry() == entries && it.kind != Kind::Word).count()
    }
    let (before, after) =
        (count(tokens[..at].iter().rev(), true), count(tokens[at + 1..].iter(), true));
    let (above, below) = (&tokens[..at - before], &tokens[at + 1 + after..]);
    let (above, gap_above) = above.split_at(above.len() - count(above.iter().rev(), false));
    let (gap_below, below) = below.split_at(count(below.iter(), false));
    let (row, step) =
        (&tokens[at - before..=at + after], |it: &[Token]| it[1].field.wrapping_sub(it[0].field));
    // A word or a number that is set off in another way than the tiles is no part of their row.
    let is_in_step = |other: &[Token]| other.windows(2).all(|it| step(it) == step(row).min(1));
    let fits = |gap: &[Token], other: &[Token]| {
        !gap.is_empty() && parts_rows(gap) && other.len() == row.len() && is_in_step(other)
    };
    let has_compact_rows = row.len() < 5 && row.iter().any(|it| it.has_digit() && it.len() > 2);
    let is_date = tokens[at].len() > 4 && tokens[at].text()[0].is_ascii_digit();
    let is_key = tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Colon);
    before > 0 && after > 0
        || row.len() > 1
            && is_in_step(row)
            && !has_compact_rows
            && !is_key
            && !is_date
            && (fits(gap_above, &above[above.len() - count(above.iter().rev(), true)..])
                || fits(gap_below, &below[..count(below.iter(), true)]))
}

/// Whether the first token calls something on a list, as in `end = str([1, 2, 3, …`. Such a call
/// does not end a label.
fn wraps_list(tokens: &[Token]) -> bool {
    let mut inner =
        tokens[1..].iter().take(16).skip_while(|it| matches!(it.kind, Kind::Open | Kind::Word));
    tokens.get(1).is_some_and(|open| tokens[0].is_called_by(open))
        && inner
            .next()
            .is_none_or(|it| it.is_long() || it.is_entry() && inner.take(2).all(Token::is_entry))
}

/// Puts a colon after the number in `1. 8 0 4` and `#1 8 0 4`, but not `8. 0. 4.` or `12. 345 678`.
fn end_numbering(tokens: &mut Vec<Token>) {
    let has_point = |token: &Token| token.has_digit() && token.text().ends_with(b".");
    if let [first, second, ..] = tokens[..]
        && (has_point(&first) || first.has_digit() && first.text()[0] == b'#')
        && !has_point(&second)
        && second.kind != Kind::Slash
        && (first.len() != second.len() || first.len() == 2)
        && !first.is_long()
    {
        tokens.insert(1, Token::new(Kind::Colon, NO_TILE, b":"));
    }
}

/// Takes words such as `AEBD_CGHF` for tiles, if their letters could be a board or a row of one.
fn find_letter_tiles(tokens: &mut [Token]) {
    let Some(value) = tokens.rsplit_mut(|token| token.kind == Kind::Colon).next() else { return };
    // Among two letters or more, one word is the blank, as in `D C gap`. But in `id,a,b,c,d,e,f`
    // it heads the names of columns.
    let (letters, others): (Vec<usize>, Vec<usize>) =
        (0..value.len()).partition(|&at| value[at].letters() == 1 && value[at].len() == 1);
    if let [word] = others[..]
        && value[word].kind == Kind::Word
        && value[word].may_name_blank()
        && letters.len() >= 2
        && !(word == 0
            && value[1..].is_sorted_by_key(|it| it.text()[0])
            && (letters.len() > 4 || value[1].text() == b"a"))
    {
        value[word].kind = Kind::Junk;
    }
    let is_part = |token: &&Token| token.is_entry() || token.kind == Kind::Word;
    let glyphs = || value.iter().filter(is_part).flat_map(Token::text);
    // A row of up to five letters is taken from a square.
    let count = glyphs().count();
    let area = if count <= 5 { count * count } else { count };
    let mut letters =
        Vec::from_iter(glyphs().take(27).copied().filter(|glyph| !b"_.*-?0".contains(glyph)));
    letters.sort_unstable();
    let first = if letters.first() < Some(&b'a') { b'A' } else { b'a' };
    let are_tiles =
        letters.iter().all(|&letter| letter >= first && usize::from(letter - first) + 1 < area);
    if are_tiles && letters.is_sorted_by(|a, b| a < b) && value.iter().all(|it| it.key == Key::None)
    {
        value.iter_mut().filter(|it| it.kind == Kind::Word).for_each(|it| it.kind = Kind::Glyphs);
    }
}
