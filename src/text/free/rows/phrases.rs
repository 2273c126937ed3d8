//! The structure of one line: its phrases, which words part, and their rows, which separators part.

use std::ops::Range;

use super::labels::promise_board;
use crate::text::free::lex::{Gap, Key, Kind, Token};

/// Entries that belong together: a row or several, or the numbers in a label.
pub(super) struct Phrase {
    pub tokens: Range<usize>,
    pub entries: usize,
    pub is_tiles: bool,
}

impl Phrase {
    /// Whether leaving it out needs a notice. The number in `Puzzle 1:`, `id: 7` or `a[9] =` does not.
    pub fn is_worth_notice(&self, tokens: &[Token]) -> bool {
        let (before, own) = (&tokens[..self.tokens.start], &tokens[self.tokens.clone()]);
        let after = Kind::Close.skip(&tokens[self.tokens.end..]);
        let is_in_label = before
            .last()
            .is_some_and(|it| matches!(it.kind, Kind::Word | Kind::Colon))
            || own[0].key == Key::Filler
            || Kind::Word.is_in(before) && after.first().is_some_and(|it| it.kind == Kind::Colon);
        let is_placeholder =
            |it: &Token| it.kind == Kind::Blank && it.len() > 2 && !Kind::Word.is_in(tokens);
        match Vec::from_iter(own.iter().filter(|it| it.has_digit() || is_placeholder(it)))[..] {
            [only] => only.is_long() || !is_in_label,
            ref several => !several.is_empty(),
        }
    }

    /// Whether it has the letters of a 2x3 board or more, or those of a row after a label.
    fn is_lettered(&self, tokens: &[Token]) -> bool {
        let letters: usize = tokens[self.tokens.clone()].iter().map(Token::letters).sum();
        letters >= 5
            || letters >= 2 && self.entries >= 3 && promise_board(&tokens[..self.tokens.start])
    }

    /// Whether it is a list of lists, as long as a 3x3 board, in an object with no other tiles.
    pub fn is_only_list(&self, tokens: &[Token], all: &[Phrase]) -> bool {
        self.entries >= 9
            && tokens[tokens.len() - 1].text() == b"}"
            && matches!(tokens[..self.tokens.start], [.., a, b] if [a.kind, b.kind] == [Kind::Open; 2])
            && all.iter().filter(|phrase| phrase.is_tiles).nth(1).is_none()
            && !tokens.iter().any(Token::is_long)
    }
}

/// Where a lone word touches a row of `length` entries: 0 before it, or `length` after it.
pub(super) fn edge_word(before: &[Token], length: usize, after: &[Token]) -> Option<u32> {
    let is_lone = |word: Option<&Token>, beyond: Option<&Token>| {
        word.is_some_and(|it| it.kind == Kind::Word && it.may_name_blank())
            && beyond.is_none_or(|it| it.kind != Kind::Word)
    };
    match (is_lone(before.last(), before.iter().nth_back(1)), is_lone(after.first(), after.get(1)))
    {
        (true, false) if after.first().is_none_or(|it| it.kind != Kind::Colon) => Some(0),
        (false, true) => Some(length as u32),
        _ => None,
    }
}

/// Finds the line's phrases. Beside one that could be a row or a board, shorter ones are labels.
pub(super) fn find_phrases(tokens: &[Token], phrases: &mut Vec<Phrase>) {
    phrases.clear();
    let inner = gap_in_every_row(tokens);
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_entry()) {
        let continues = |phrase: &&mut Phrase| match (&tokens[phrase.tokens.end..at], inner) {
            // Beside rows with slashes, another separator sets off another field.
            ([], Some(inner)) => inner.is_some_and(|gap| [gap, Gap::Space].contains(&token.gap)),
            (between, _) => between.is_empty() || parts_rows(between),
        };
        match phrases.last_mut().filter(continues) {
            Some(phrase) => (phrase.tokens.end, phrase.entries) = (at + 1, phrase.entries + 1),
            None => phrases.push(Phrase { tokens: at..at + 1, entries: 1, is_tiles: false }),
        }
    }
    let is_mark = |token: &Token| matches!(token.kind, Kind::Symbol | Kind::Colon);
    let is_rule = tokens.iter().all(is_mark) && tokens.iter().map(Token::len).sum::<usize>() > 2;
    let is_title = is_rule || Kind::Word.is_in(tokens) && !tokens.iter().any(Token::has_digit);
    phrases.retain(|phrase| !is_title || phrase.is_lettered(tokens));
    let longest = phrases.iter().map(|phrase| phrase.entries).max().unwrap_or(0);
    for phrase in phrases.iter_mut() {
        let (before, own) = (&tokens[..phrase.tokens.start], &tokens[phrase.tokens.clone()]);
        // Beside a list of tiles, a long number is a count, unless a label just before it says not.
        let label = before.iter().rev().take(3).map(|it| it.key).find(|key| key.is_label());
        let is_compact = own.iter().any(Token::is_long)
            && (longest < 4 || matches!(label, Some(Key::Start | Key::Goal | Key::Toward)));
        // Two numbers are more often a size or a place than a row.
        let is_row = phrase.entries >= 3 && own.iter().any(Token::has_digit);
        phrase.is_tiles = is_compact || is_row || phrase.is_lettered(tokens);
    }
    if !phrases.iter().any(|phrase| phrase.is_tiles) {
        let last_longest = phrases.iter_mut().rfind(|phrase| phrase.entries == longest);
        last_longest.into_iter().for_each(|phrase| phrase.is_tiles = true);
    }
}

/// Whether this is only the punctuation between two rows: slashes, or brackets as in `], [`.
pub(super) fn parts_rows(between: &[Token]) -> bool {
    let (opened, closed) = (Kind::Open.count_in(between), Kind::Close.count_in(between));
    // Brackets of another kind hold a length or a shape: `int[9] {8, 0, 4, …}`.
    let changes_kind = matches!(between, [close, .., open]
        if (close.kind, open.kind) == (Kind::Close, Kind::Open)
            && ![b")(", b"][", b"}{"].contains(&&[close.text()[0], open.text()[0]]));
    opened == closed
        && opened + closed + Kind::Slash.count_in(between) == between.len()
        && !changes_kind
}

/// On a line with slashes between entries, the separator within rows; compact rows have none.
fn gap_in_every_row(tokens: &[Token]) -> Option<Option<Gap>> {
    let is_slash = |it: &[Token]| it[1].kind == Kind::Slash && it[0].is_entry() && it[2].is_entry();
    let slash = tokens.windows(3).position(is_slash)? + 1;
    let after = tokens.get(slash + 2).filter(|token| token.is_entry()).map(|token| token.gap);
    let before = (slash >= 2 && tokens[slash - 2].is_entry()).then(|| tokens[slash - 1].gap);
    let is_compact = tokens[slash - 1].len() >= 3 && tokens[slash + 1].len() >= 3;
    // In code, a short pair such as `n/a` says nothing about the lists beside it.
    if !is_compact && before.or(after).is_none() && Kind::Open.is_in(tokens) {
        return None;
    }
    (before == after || is_compact && before.zip(after).is_none()).then_some(before.and(after))
}

/// A word that may be compact tiles with a typo: one with the digits of a 2x3 board, such as
/// `O12453786`, or one that a slash joins to a row.
pub(super) fn spoilt_tiles(tokens: &[Token]) -> Option<&Token> {
    let digits = |word: &Token| (b'0'..=b'9').filter(|it| word.text().contains(it)).count();
    let is_joined = |slash: usize, row: usize| {
        tokens.get(row).is_some_and(|it| it.has_digit() || it.letters() > 1)
            && tokens[slash].kind == Kind::Slash
    };
    let (_, word) = tokens.iter().enumerate().find(|&(at, word)| {
        word.kind == Kind::Word
            && (digits(word) > 5
                || is_joined(at + 1, at + 2)
                || at > 1 && is_joined(at - 1, at - 2))
    })?;
    Some(word)
}

/// Among objects on one line, the key of their boards, if it once has no board.
pub(super) fn key_without_board<'a>(tokens: &'a [Token], phrases: &[Phrase]) -> Option<&'a Token> {
    let board = phrases
        .iter()
        .find(|it| it.is_tiles && (it.entries > 3 || tokens[it.tokens.start].len() > 2))?;
    let before = tokens[..board.tokens.start].iter().rposition(|it| it.kind != Kind::Open)?;
    let key = tokens[..before]
        .last()
        .filter(|it| it.kind == Kind::Word && tokens[before].text() == b":")?;
    let (mut depth, mut own_depth, mut lacking) = (0, None, Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        if token.text() == key.text() && tokens.get(at + 1).is_some_and(|it| it.kind == Kind::Colon)
        {
            let value = Kind::Open.skip(&tokens[at + 2..]);
            let start = tokens.len() - value.len();
            let found = phrases.binary_search_by_key(&start, |phrase| phrase.tokens.start);
            let has_board =
                found.is_ok_and(|at| phrases[at].is_tiles) || tokens[start - 1].text() == b"{";
            own_depth = own_depth.or((at + 1 == before).then_some(depth));
            lacking.extend((!has_board).then_some(depth));
        }
    }
    let has_objects = tokens.iter().filter(|token| token.text() == b"}").count() > 1;
    (has_objects && lacking.contains(&own_depth?)).then_some(key)
}

/// What the separators between some entries make of them.
pub(super) enum Grouping {
    /// One row.
    Single,
    /// One row, in which these entries share a field: `7,8 0 4 5 6 2 1 7 3,19`.
    Core(Range<u32>),
    /// A new row begins at every other separator than this: `8 0 4, 5 6 2, 1 7 3`.
    Rows(Option<Gap>),
}

pub(super) fn grouping(entries: &[Token]) -> Grouping {
    if entries.len() > 1 && entries.iter().all(Token::is_long) {
        return Grouping::Rows(None);
    } else if entries.iter().skip(2).all(|entry| entry.gap == entries[1].gap) {
        return Grouping::Single;
    }
    let count = |gap: &Gap| entries[1..].iter().filter(|entry| entry.gap == *gap).count();
    let gaps = [Gap::Bar, Gap::Semicolon, Gap::Comma, Gap::Tab, Gap::Dash, Gap::Space];
    let inner = gaps.into_iter().max_by_key(count).unwrap_or_default();
    let lengths = || entries.chunk_by(|_, next| next.gap == inner).map(|run| run.len() as u32);
    let longest = lengths().max().unwrap_or(0);
    // Uneven rows are a mistake only where the separator between them is a strong one.
    let is_marked = |entry: &Token| entry.gap == inner || entry.gap >= Gap::Semicolon;
    if longest >= 4 && lengths().filter(|&length| length > 1).count() == 1 {
        let start = lengths().take_while(|&length| length == 1).count() as u32;
        Grouping::Core(start..start + longest)
    } else if longest > 1
        && (lengths().all(|it| it == longest) || entries[1..].iter().all(is_marked))
    {
        Grouping::Rows(Some(inner))
    } else {
        Grouping::Single
    }
}
