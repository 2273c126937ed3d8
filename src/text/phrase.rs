//! The structure of one line: its phrases, which words part, and their rows, which separators part.

use std::ops::Range;

use super::label::Key;
use super::token::{Gap, Kind, NO_TILE, Token};

/// Entries that belong together: a row or several, or the numbers in a label.
pub(super) struct Phrase {
    pub tokens: Range<usize>,
    pub entries: usize,
    /// It is taken for tiles.
    pub is_kept: bool,
}

/// Settles what a token is where only its neighbours can tell. `depth` brackets are open.
pub(super) fn tidy(tokens: &mut Vec<Token>, mut depth: usize) {
    unwrap_cells(tokens);
    for at in 0..tokens.len() {
        let is_entry = |at: usize| tokens.get(at).is_some_and(Token::is_entry);
        let is_flanked = at > 0 && is_entry(at - 1) && is_entry(at + 1);
        let is_name = is_entry(at)
            && tokens[at].text()[0].is_ascii_alphabetic()
            && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Colon);
        match tokens[at].kind {
            // As in `n = 3`.
            _ if is_name && !tokens[at].is_long() => tokens[at].kind = Kind::Word,
            Kind::Open => depth += 1,
            Kind::Close if depth > 0 => depth -= 1,
            // As in `1) 8 0 4`.
            Kind::Close => tokens[at].kind = Kind::Colon,
            Kind::Word if is_flanked && Key::of(&tokens[at]).is_none() => {
                tokens[at].kind = Kind::Junk
            }
            _ => {}
        }
    }
    // As in `1. 8 0 4` and `#1 8 0 4`, but not `8. 0. 4.` or `12. 345 678`.
    if let [first, second, ..] = tokens[..]
        && first.has_digit()
        && (first.text().ends_with(b".") || first.text().starts_with(b"#"))
        && !(second.has_digit() && second.text().ends_with(b"."))
        && (first.len() != second.len() || first.len() == 2)
        && !first.is_long()
    {
        tokens.insert(1, Token::new(Kind::Colon, NO_TILE, b":"));
    }
}

/// Drops the brackets around single cells: `[8][ ][4]` and `Tile(8)`.
fn unwrap_cells(tokens: &mut Vec<Token>) {
    let is_list =
        |three: &[Token]| three[0].kind == Kind::Open && three[1].is_entry() && three[2].is_entry();
    let has_lists = tokens.windows(3).any(is_list);
    let (mut from, mut kept, mut after_cell) = (0, 0, false);
    while from < tokens.len() {
        let wraps = |open: &Token, cell: &Token, close: &Token| {
            open.kind == Kind::Open
                && cell.is_entry()
                && !cell.is_long()
                && close.kind == Kind::Close
        };
        let first = tokens[from];
        let (mut token, taken) = match &tokens[from..] {
            [name, open, cell, close, ..]
                if name.kind == Kind::Word
                    && open.text() == b"("
                    && open.column == name.column + name.len() as u32
                    && wraps(open, cell, close) =>
            {
                (*cell, 4)
            }
            [open, cell, close, ..] if !has_lists && wraps(open, cell, close) => (*cell, 3),
            [open, close, ..]
                if open.text() == b"["
                    && close.text() == b"]"
                    && close.column > open.column + 1 =>
            {
                (Token::new(Kind::Symbol, 0, b"_"), 2)
            }
            _ => (first, 1),
        };
        token.gap = if taken > 1 || after_cell { first.gap.max(Gap::Bracket) } else { first.gap };
        tokens[kept] = token;
        (from, kept, after_cell) = (from + taken, kept + 1, taken > 1);
    }
    tokens.truncate(kept);
}

/// Finds the line's phrases. Beside one that could be a row or a board, shorter ones are labels.
pub(super) fn find_phrases(tokens: &[Token], phrases: &mut Vec<Phrase>) {
    phrases.clear();
    let inner = gap_in_every_row(tokens);
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_entry()) {
        let continues = |phrase: &&mut Phrase| match &tokens[phrase.tokens.end..at] {
            // Beside rows with slashes, another separator sets off another field.
            [] => inner.is_none_or(|inner| {
                Some(token.gap) == inner || token.gap <= Gap::Space && inner.is_some()
            }),
            between => {
                let count = |kind| between.iter().filter(|token| token.kind == kind).count();
                let (opened, closed) = (count(Kind::Open), count(Kind::Close));
                let is_bare = opened + closed + count(Kind::Slash) == between.len();
                opened == closed && is_bare && !changes_brackets(between)
            }
        };
        match phrases.last_mut().filter(continues) {
            Some(phrase) => (phrase.tokens.end, phrase.entries) = (at + 1, phrase.entries + 1),
            None => phrases.push(Phrase { tokens: at..at + 1, entries: 1, is_kept: false }),
        }
    }
    let longest = phrases.iter().map(|phrase| phrase.entries).max().unwrap_or(0);
    for phrase in phrases.iter_mut() {
        let own = &tokens[phrase.tokens.clone()];
        let label = tokens[..phrase.tokens.start].iter().rev().take(3).find_map(Key::of);
        let is_board = own.iter().any(Token::is_long)
            && (longest < 4 || matches!(label, Some(Key::Role(_) | Key::Toward)));
        phrase.is_kept = is_board || phrase.entries >= 3 && own.iter().any(Token::has_digit);
    }
    if !phrases.iter().any(|phrase| phrase.is_kept)
        && let Some(phrase) = phrases.iter_mut().rfind(|phrase| phrase.entries == longest)
    {
        phrase.is_kept = true;
    }
}

/// Brackets of another kind hold a length or a shape: `int[9] {8, 0, 4, …}`.
fn changes_brackets(between: &[Token]) -> bool {
    let [close, .., open] = between else { return false };
    (close.kind, open.kind) == (Kind::Close, Kind::Open)
        && !matches!((close.text(), open.text()), (b")", b"(") | (b"]", b"[") | (b"}", b"{"))
}

/// On a line with slashes between entries, the separator within rows; compact rows have none.
fn gap_in_every_row(tokens: &[Token]) -> Option<Option<Gap>> {
    let is_slash = |three: &[Token]| {
        three[1].kind == Kind::Slash && three[0].is_entry() && three[2].is_entry()
    };
    let slash = tokens.windows(3).position(is_slash)? + 1;
    let after = tokens.get(slash + 2).filter(|token| token.is_entry()).map(|token| token.gap);
    let before = (slash >= 2 && tokens[slash - 2].is_entry()).then(|| tokens[slash - 1].gap);
    let is_compact = tokens[slash - 1].len() >= 3 && tokens[slash + 1].len() >= 3;
    if before == after || is_compact && before.zip(after).is_none() {
        Some(before.and(after))
    } else {
        None
    }
}

/// What the separators between some entries make of them.
pub(super) enum Grouping {
    /// One row.
    Single,
    /// One row, in which these entries share a field: `7,8 0 4 5 6 2 1 7 3,19`.
    Core(Range<usize>),
    /// A new row begins at every other separator than this: `8 0 4, 5 6 2, 1 7 3`.
    Rows(Option<Gap>),
}

pub(super) fn grouping(entries: &[Token]) -> Grouping {
    if entries.len() > 1 && entries.iter().all(Token::is_long) {
        return Grouping::Rows(None);
    }
    if entries.iter().skip(2).all(|entry| entry.gap == entries[1].gap) {
        return Grouping::Single;
    }
    let count = |gap: &Gap| entries[1..].iter().filter(|entry| entry.gap == *gap).count();
    let candidates = [Gap::Space, Gap::Dash, Gap::Tab, Gap::Comma, Gap::Semicolon, Gap::Bar];
    let inner = candidates.into_iter().rev().max_by_key(count).unwrap_or(Gap::Space);
    let lengths = || entries.chunk_by(|_, next| next.gap == inner).map(<[Token]>::len);
    let longest = lengths().max().unwrap_or(0);
    let is_marked = |entry: &Token| entry.gap == inner || entry.gap >= Gap::Semicolon;
    if longest >= 4 && lengths().filter(|&length| length > 1).count() == 1 {
        let start = lengths().take_while(|&length| length == 1).count();
        Grouping::Core(start..start + longest)
    } else if longest > 1
        && (lengths().all(|length| length == longest) || entries[1..].iter().all(is_marked))
    {
        Grouping::Rows(Some(inner))
    } else {
        Grouping::Single
    }
}
