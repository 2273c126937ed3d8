//! Rewrites the habits of sentences and chats into plain labels and tiles.

use super::atom::classify;
use super::label::Key;
use super::token::{Gap, Kind, Token};

pub(super) fn simplify(tokens: &mut Vec<Token>) {
    drop_time_stamp(tokens);
    drop_full_stop(tokens);
    put_sides_after_keys(tokens);
}

/// As in `12/03/24, 14:02 - Bob:`, whose slashes part no rows.
fn drop_time_stamp(tokens: &mut Vec<Token>) {
    use Kind::{Colon, Number, Open, Slash, Word};
    let rest = &tokens[usize::from(tokens[0].kind == Open)..];
    let has_date =
        rest.iter().take(6).map(|it| it.kind).eq([Number, Slash, Number, Slash, Number, Number]);
    if has_date
        && rest.get(6).is_some_and(|token| token.kind == Colon || token.gap == Gap::Dash)
        && let Some(name) =
            tokens.windows(2).take(16).position(|two| two[0].kind == Word && two[1].kind == Colon)
    {
        tokens.drain(..name);
    }
}

/// Drops the `.` or `?` that ends a sentence, unless a label's board needs it for the blank.
fn drop_full_stop(tokens: &mut [Token]) {
    let [before @ .., last] = tokens else { return };
    let [stem @ .., mark @ (b'.' | b'?')] = last.text() else { return };
    let is_stop = match last.is_long() {
        true => {
            stem.len() > 7
                && (stem.contains(&b'0') || before.last().is_some_and(|it| it.kind == Kind::Word))
        }
        false => {
            *mark == b'?'
                && stem.len() < 3
                && before.iter().any(|it| it.kind == Kind::Word)
                && before.last().is_some_and(|it| it.is_entry() && it.len() < 3)
        }
    };
    if is_stop && last.has_digit() && last.len() == stem.len() + 1 {
        let (kind, value) = classify(stem);
        let mut token = Token::new(kind, value, stem);
        (token.gap, token.column, token.field) = (last.gap, last.column, last.field);
        *last = token;
    }
}

/// Turns `2 rows, 3 columns` into `rows 2, columns 3`.
fn put_sides_after_keys(tokens: &mut [Token]) {
    let after_number = |key| {
        let is_key =
            |at: &usize| tokens[at - 1].kind == Kind::Number && Key::of(&tokens[*at]) == Some(key);
        (1..tokens.len()).find(is_key)
    };
    let Some((rows, cols)) =
        after_number(Key::Rows).and_then(|at| Some((at, after_number(Key::Cols)?)))
    else {
        return;
    };
    // In `id 7 rows 2 cols 3`, the keys come first already.
    let mut value =
        tokens[rows.max(cols) + 1..].iter().skip_while(|token| token.kind == Kind::Colon);
    let has_value = value.next().is_some_and(|token| token.kind == Kind::Number);
    if rows.abs_diff(cols) <= 3 && tokens[rows.min(cols) + 1].kind != Kind::Colon && !has_value {
        tokens.swap(rows - 1, rows);
        tokens.swap(cols - 1, cols);
    }
}
