//! What an atom can be: a stretch of characters with no separator in it.

use super::{Key, Kind, NO_TILE, OTHER_BLANK, Token};

const BLANK_WORDS: &str = "b e x xx blank empty space null none nil nan na";

pub fn is_symbol(byte: u8) -> bool {
    matches!(byte, b'_' | b'.' | b'*' | b'-' | b'#' | b'?' | b'@')
}

pub fn is_atom(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || is_symbol(byte) || !byte.is_ascii()
}

/// Whether the character could be a tile of a compact board.
pub fn is_glyph(byte: u8) -> bool {
    byte.is_ascii_hexdigit() || is_symbol(byte) || byte.eq_ignore_ascii_case(&b'x')
}

/// The value and length of the digits that begin `text`.
#[inline]
pub fn leading_number(text: &[u8]) -> (u32, usize) {
    let (mut value, mut length) = (0u64, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(length) {
        value = (value * 10 + u64::from(digit - b'0')).min(NO_TILE.into());
        length += 1;
    }
    (value as u32, length)
}

pub fn classify(atom: &[u8]) -> Token {
    let bold = atom.strip_prefix(b"**").and_then(|rest| rest.strip_suffix(b"**"));
    let atom = bold.filter(|inner| !inner.is_empty()).unwrap_or(atom);
    let letters = atom.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count();
    let number = whole_number(atom);
    let (kind, value) = match atom {
        [b'0', b'x' | b'X', digits @ ..]
            if !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit) =>
        {
            let value = u8::from_str_radix(&String::from_utf8_lossy(digits), 16);
            return Token::new(Kind::Number, value.map_or(NO_TILE, u32::from), digits);
        }
        b"-1" => (Kind::Glyphs, OTHER_BLANK),
        _ if number.is_some() => (Kind::Number, number.unwrap_or(NO_TILE)),
        _ if atom.iter().all(|&byte| is_symbol(byte)) => (Kind::Symbol, 0),
        _ if Token::new(Kind::Word, 0, atom).is(BLANK_WORDS) => (Kind::Blank, 0),
        _ if atom.iter().all(|&byte| is_glyph(byte)) && !is_date(atom) => (Kind::Glyphs, NO_TILE),
        // One letter among digits is a slip of the hand.
        _ if letters == 1 && (atom.len() <= 2 || atom[0].is_ascii_digit()) => (Kind::Junk, NO_TILE),
        _ => (Kind::Word, NO_TILE),
    };
    let mut token = Token::new(kind, value, atom);
    if matches!(kind, Kind::Word | Kind::Blank | Kind::Junk) && atom.len() > 1 {
        token.key = Key::of(&String::from_utf8_lossy(atom));
    }
    token
}

/// Reads `8`, and also `8.`, `8.0` and `8.0e+00` as numerical programs print it.
pub fn whole_number(atom: &[u8]) -> Option<u32> {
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
pub fn spreadsheet_error(text: &[u8]) -> Option<usize> {
    let is_name = |byte: &&u8| byte.is_ascii_uppercase() || b"/0".contains(byte);
    let length = text.strip_prefix(b"#")?.iter().take(8).take_while(is_name).count() + 1;
    let is_marked = length > 3 && matches!(text.get(length), Some(b'!' | b'?'));
    (is_marked || &text[..length] == b"#N/A").then_some(length + usize::from(is_marked))
}

fn is_date(atom: &[u8]) -> bool {
    matches!(atom, [_, _, _, _, b'-', _, _, b'-', _, _] | [_, _, b'.', _, _, b'.', _, _, _, _])
}

/// The separator in `8-0-4` or `8.0.4`. A compact board has only one blank, so two are separators.
pub fn inner_separator(atom: &[u8]) -> Option<u8> {
    let separates = |mark: &u8| {
        let is_between =
            |three: &&[u8]| three[1] == *mark && three[0] != *mark && three[2] != *mark;
        let lengths = || atom.split(|byte| byte == mark).map(<[u8]>::len);
        // Three pieces are tiles or equal rows. Uneven ones are a compact board with two blanks.
        let is_regular = || lengths().max() <= Some(2) || lengths().max() == lengths().min();
        atom.windows(3).filter(is_between).count() >= 2 && (is_regular() || lengths().count() > 3)
    };
    let is_tiles = atom.iter().all(|&byte| is_glyph(byte)) && atom.iter().any(u8::is_ascii_digit);
    b"-._".iter().copied().find(|mark| is_tiles && !is_date(atom) && separates(mark))
}
