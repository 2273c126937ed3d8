//! Quick looks at text that is not read as a board, to tell whether leaving it out may lose one.

use super::atom::{is_atom, is_glyph, whole_number};

/// Whether a text is within two mistakes of a board of six cells or more. Dates and fractions are not.
pub fn resembles_board(text: &str) -> bool {
    fn is_nearly_a_run(tiles: impl Iterator<Item = u32> + Clone) -> bool {
        let count = tiles.clone().count() as u32;
        let fitting = || tiles.clone().filter(|&tile| tile <= count + 1);
        // Repeats among the tiles of a very big board are not worth a set.
        let small = fitting().filter(|&tile| tile < 128).fold(0u128, |seen, tile| seen | 1 << tile);
        let distinct = small.count_ones() + fitting().filter(|&tile| tile >= 128).count() as u32;
        distinct >= 5 && distinct + 2 >= count
    }
    if text.len() < 6 {
        return false;
    }
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    let numbers = words.filter_map(|word| whole_number(word.as_bytes()));
    // A whole compact board may have a stray letter in it.
    let is_compact = |word: &&str| {
        word.len() >= 3 && word.bytes().filter(|&it| !is_glyph(it)).count() <= word.len() / 9
    };
    let compact = text
        .split(|c: char| !c.is_ascii() || !is_atom(c as u8))
        .filter(is_compact)
        .flat_map(str::chars);
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).map(|letter| u32::from(letter % 32));
    let is_lettered = || {
        (1..=5).all(|it| letters.clone().any(|letter| letter == it))
            && is_nearly_a_run(letters.clone())
    };
    !text.starts_with("0.")
        && !numbers.clone().take(3).any(|year| (1970..2200).contains(&year) && text.contains('-'))
        && (is_nearly_a_run(numbers)
            || is_nearly_a_run(compact.filter_map(|it| it.to_digit(16)))
            || is_lettered())
}

/// Whether a board may be anywhere in a text, among any other words and numbers.
pub fn may_hold_board(text: &str) -> bool {
    let has_tile = |tile: &str| text.split(|c: char| !c.is_ascii_digit()).any(|it| it == tile);
    let fields = || text.split(['\t', ',', ';', '|', '"']);
    // The first tiles of a 2x2 board, or of a bigger one with any blank.
    ["1 2 3 0", "1 2 3 4 5"].iter().any(|tiles| tiles.split(' ').all(has_tile))
        || resembles_board(text)
        || fields().chain(text.split([' ', '\t', ',', ';'])).any(resembles_board)
}
