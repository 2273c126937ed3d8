//! The world's digits, spaces and punctuation, reduced to their ASCII twins.

/// The zero of each script whose ten digits follow it.
const ZEROS: [u32; 25] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6,
    0xe50, 0xed0, 0xf20, 0x1040, 0x17e0, 0x1810, 0x2080, 0x1d7ce, 0x1d7d8, 0x1d7e2, 0x1d7ec,
    0x1d7f6,
];

/// Replaces `simple` by a form of `text` in which only letters are left outside ASCII.
pub(super) fn simplify(text: &str, simple: &mut String) {
    simple.clear();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character == '\x1b' {
            // A terminal's colour code runs to its first letter.
            characters.find(char::is_ascii_alphabetic);
        } else if let Some(number) = circled(character) {
            simple.push_str(&format!(" {number} "));
        } else if character == char::REPLACEMENT_CHARACTER {
            simple.push(undecoded(simple.chars().next_back(), characters.peek().copied()));
        } else {
            simple.extend(twin(character));
        }
    }
}

/// A byte that did not decode is an unknown symbol. It is part of a word if it touches one, a
/// separator if it touches a digit, and alone it may be the blank.
fn undecoded(before: Option<char>, after: Option<char>) -> char {
    let touches = |is_it: fn(char) -> bool| [before, after].into_iter().flatten().any(is_it);
    match (touches(char::is_alphabetic), touches(|c| c.is_ascii_digit() || c == '\u{fffd}')) {
        (true, _) => char::REPLACEMENT_CHARACTER,
        (_, true) => ' ',
        _ => '*',
    }
}

fn circled(character: char) -> Option<u32> {
    match character {
        '⓪' => Some(0),
        '①'..='⑳' => Some(u32::from(character) - u32::from('①') + 1),
        '🔟' => Some(10),
        _ => None,
    }
}

fn twin(character: char) -> Option<char> {
    let code = u32::from(character);
    Some(match character {
        '\t' | ' '..='~' => character,
        '！'..='～' => char::from_u32(code - 0xfee0)?,
        // Marks of byte order, direction and joining take no room.
        '\u{feff}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{fe0f}' => return None,
        '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => return None,
        '\u{2028}' | '\u{2029}' | '\u{85}' | '\x0b' => '/',
        // The frame of a keycap emoji ends its digit.
        '\u{20e3}' | '。' | '…' => ' ',
        '、' | '،' | '､' => ',',
        '؛' => ';',
        '⁄' | '∕' => '/',
        '×' | '✕' | '✖' => 'x',
        '‐'..='―' | '−' => '-',
        '‘'..='‟' | '«' | '»' | '‹' | '›' | '「'..='』' | '´' | '′' | '″' => '"',
        '【' | '〔' | '〖' | '〈' | '《' | '⟨' | '⟦' | '⎡'..='⎣' | '⎛'..='⎝' => {
            '['
        }
        '】' | '〕' | '〗' | '〉' | '》' | '⟩' | '⟧' | '⎤'..='⎦' | '⎞'..='⎠' => {
            ']'
        }
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '∣' => '|',
        '─'..='╿' => '+',
        '→' | '⇒' | '⟶' | '➔' | '➡' => '→',
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ => match ZEROS.iter().find(|&&zero| (zero..zero + 10).contains(&code)) {
            Some(zero) => char::from_digit(code - zero, 10)?,
            // Accents and vowel signs are part of their word.
            None if character.is_alphanumeric() || (0x300..0x2000).contains(&code) => character,
            // Any other symbol may be a blank or a bullet, as a star may.
            None => '*',
        },
    })
}
