//! What a stretch of characters with no separator in it can be.

use super::token::{Kind, MINUS_ONE, NO_TILE, Token};

const BLANK_WORDS: [&str; 12] =
    ["b", "e", "x", "xx", "blank", "empty", "space", "null", "none", "nil", "nan", "na"];

pub(super) fn is_symbol(byte: u8) -> bool {
    matches!(byte, b'_' | b'.' | b'*' | b'-' | b'#' | b'?' | b'@')
}

pub(super) fn is_atom(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || is_symbol(byte) || !byte.is_ascii()
}

/// Whether the character could be a tile of a compact board.
pub(super) fn is_glyph(byte: u8) -> bool {
    byte.is_ascii_hexdigit() || is_symbol(byte) || byte.eq_ignore_ascii_case(&b'x')
}

/// The value and length of the digits that begin `text`.
#[inline]
pub(super) fn leading_number(text: &[u8]) -> (u32, usize) {
    let (mut value, mut length) = (0u64, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(length) {
        value = (value * 10 + u64::from(digit - b'0')).min(NO_TILE.into());
        length += 1;
    }
    (value as u32, length)
}

/// The atom's kind, and the tile that it names as a whole.
pub(super) fn classify(atom: &[u8]) -> (Kind, u32) {
    let letters = atom.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count();
    if let Some(value) = whole_number(atom) {
        (Kind::Number, value)
    } else if atom == b"-1" {
        (Kind::Glyphs, MINUS_ONE)
    } else if atom.iter().all(|&byte| is_symbol(byte)) {
        (Kind::Symbol, 0)
    } else if BLANK_WORDS.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(atom)) {
        (Kind::Blank, 0)
    } else if atom.iter().all(|&byte| is_glyph(byte)) && !is_date(atom) {
        (Kind::Glyphs, NO_TILE)
    } else if atom.len() == 1 || letters == 1 && (atom.len() == 2 || atom[0].is_ascii_digit()) {
        (Kind::Junk, NO_TILE)
    } else {
        (Kind::Word, NO_TILE)
    }
}

/// Reads `8`, and also `8.`, `8.0` and `8.0e+00` as numerical programs print it.
fn whole_number(atom: &[u8]) -> Option<u32> {
    let (value, digits) = leading_number(atom);
    match atom[digits..] {
        _ if digits == 0 => None,
        [] => Some(value),
        [b'.', ref zeros @ ..] if zeros.iter().all(|&byte| byte == b'0') => Some(value),
        [b'.', .., b'e' | b'E', b'+', _, _] | [b'e' | b'E', b'+', _, _] => {
            let value: f64 = str::from_utf8(atom).ok()?.parse().ok()?;
            (value.fract() == 0.0).then_some((value as u32).min(NO_TILE))
        }
        _ => None,
    }
}

/// The length of the `#N/A` or `#DIV/0!` that begins `text`. It spoils a board, and is no comment.
pub(super) fn spreadsheet_error(text: &[u8]) -> Option<usize> {
    let is_name = |byte: &&u8| byte.is_ascii_uppercase() || b"/0".contains(byte);
    let length = text.strip_prefix(b"#")?.iter().take(8).take_while(is_name).count() + 1;
    let is_marked = length > 3 && matches!(text.get(length), Some(b'!' | b'?'));
    (is_marked || &text[..length] == b"#N/A").then_some(length + usize::from(is_marked))
}

/// The length of the HTML entity for a space that begins `text`.
pub(super) fn space_entity(text: &[u8]) -> Option<usize> {
    let entities = ["&nbsp;", "&ensp;", "&emsp;", "&thinsp;", "&#160;", "&#xa0;", "&#xA0;"];
    entities.into_iter().find(|entity| text.starts_with(entity.as_bytes())).map(str::len)
}

/// The length of the `[2pt]` that may follow the end of a row in LaTeX, or 0.
pub(super) fn row_spacing(text: &[u8]) -> usize {
    let end = text.iter().take(10).position(|&byte| byte == b']').unwrap_or(0);
    let has_unit = ["pt", "em", "ex", "mm", "cm", "in"]
        .iter()
        .any(|unit| text[..end].ends_with(unit.as_bytes()));
    if text.starts_with(b"[") && has_unit { end + 1 } else { 0 }
}

fn is_date(atom: &[u8]) -> bool {
    matches!(atom, [_, _, _, _, b'-', _, _, b'-', _, _] | [_, _, b'.', _, _, b'.', _, _, _, _])
}

/// The separator in `8-0-4` or `8.0.4`. A compact board has only one blank, so two are separators.
pub(super) fn joint(atom: &[u8]) -> Option<u8> {
    let joins = |joint: &u8| {
        let between =
            |three: &&[u8]| three[1] == *joint && three[0] != *joint && three[2] != *joint;
        let lengths = || atom.split(|byte| byte == joint).map(<[u8]>::len);
        let is_regular = lengths().max() <= Some(2) || lengths().max() == lengths().min();
        atom.windows(3).filter(between).count() >= 2 && (is_regular || lengths().count() > 3)
    };
    let is_tiles = atom.iter().all(|&byte| is_glyph(byte)) && atom.iter().any(u8::is_ascii_digit);
    b"-._".iter().copied().find(joins).filter(|_| is_tiles && !is_date(atom))
}

/// Whether the punctuation at `at`, which may be doubled, touches a digit on each side.
pub(super) fn is_between_digits(line: &[u8], at: usize) -> bool {
    let after = line[at..].iter().take(3).find(|&&byte| byte != line[at]);
    at > 0 && line[at - 1].is_ascii_digit() && after.is_some_and(u8::is_ascii_digit)
}

/// Whether the `separator` at `at` comes again just one number away, as in `8:0:4`.
pub(super) fn is_divided_by(separator: u8, line: &[u8], at: usize) -> bool {
    let before = line[..at].iter().rev().find(|byte| !byte.is_ascii_digit());
    let after = line[at + 1..].iter().find(|byte| !byte.is_ascii_digit());
    before == Some(&separator) || after == Some(&separator)
}

/// Whether the `/*` that begins `text` opens some words, which the next star closes.
pub(super) fn has_second_star(text: &[u8]) -> bool {
    let mut after =
        text[2..].iter().skip_while(|&&byte| byte != b'*').skip_while(|&&byte| byte == b'*');
    let has_text = text[2..].iter().take_while(|&&byte| byte != b'*').any(u8::is_ascii_alphabetic);
    has_text && after.next() == Some(&b'/')
}

/// Where a comment begins. A `#` begins one wherever it cannot be the blank: before words, or
/// beside another blank.
pub(super) fn hash_comment(tokens: &[Token]) -> Option<usize> {
    let is_hash =
        |token: &Token| token.text().starts_with(b"#") && spreadsheet_error(token.text()).is_none();
    let is_word = |token: &Token| matches!(token.kind, Kind::Word | Kind::Junk);
    let is_zero = |token: &Token| {
        token.number() == Some(0) || token.is_long() && token.text().contains(&b'0')
    };
    let first = tokens.iter().position(is_hash)?;
    let second = tokens[first + 1..].iter().position(is_hash).map(|at| first + 1 + at);
    let (before, after) = tokens[..second.unwrap_or(tokens.len())].split_at(first);
    let is_numbering = after[0].kind == Kind::Glyphs && after[0].has_digit();
    let is_label = is_numbering && before.last().is_none_or(is_word);
    let until_digit =
        after.iter().skip(1).position(Token::has_digit).map_or(after.len(), |at| at + 1);
    let near = if before.is_empty() { after } else { &after[..until_digit] };
    let has_other_blank = after.iter().any(is_zero)
        || before.iter().any(|token| is_zero(token) || token.kind == Kind::Blank);
    let is_within_board = !before.is_empty() && after.iter().any(|token| token.kind == Kind::Slash);
    let is_comment = near.iter().any(is_word) || has_other_blank && !is_within_board;
    // Each of a list's strings may have its own blank.
    let is_list = before.iter().any(|token| token.kind == Kind::Open) && !near.iter().any(is_word);
    let second = second.filter(|&at| !is_list && tokens[at].len() <= 2 || is_word(&tokens[at]));
    if is_comment && !is_label { Some(first) } else { second }
}
