//! The world's digits, spaces and punctuation, reduced to their ASCII twins.

/// The zero of each script whose ten digits follow it.
const ZEROS: [u32; 25] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6,
    0xe50, 0xed0, 0xf20, 0x1040, 0x17e0, 0x1810, 0x2080, 0x1d7ce, 0x1d7d8, 0x1d7e2, 0x1d7ec,
    0x1d7f6,
];

/// Replaces `simple` by the text of `bytes`, in which only letters are left outside ASCII.
pub(super) fn simplify(bytes: &[u8], simple: &mut String) {
    simple.clear();
    let mut characters = characters(bytes);
    while let Some(character) = characters.next() {
        if character == '\x1b' {
            // A terminal's colour code runs to its first letter.
            characters.find(char::is_ascii_alphabetic);
        } else if let Some(number) = circled(character) {
            simple.push_str(&format!(" {number} "));
        } else {
            simple.extend(twin(character));
        }
    }
}

/// Bytes that are not UTF-8 are taken as Windows-1252.
pub(super) fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| from_code_page(byte)))
    })
}

fn from_code_page(byte: u8) -> char {
    match byte {
        0x91..=0x94 => '"',
        0x95..=0x97 => '-',
        0x80..=0x9f => char::REPLACEMENT_CHARACTER,
        _ => byte.into(),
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
            None if character.is_alphanumeric() || is_part_of_word(character) => character,
            // Any other symbol may be a blank or a bullet, as a star may.
            None => '*',
        },
    })
}

/// Accents and vowel signs, and letters that could not be decoded.
fn is_part_of_word(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{1fff}' | char::REPLACEMENT_CHARACTER)
}
