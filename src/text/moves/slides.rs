//! Moves in words, as in `slide 7 down, slide 3 left`.

use super::{MovesError, WORDS, remarks, shorten};
use crate::puzzle::Move;

/// Each tile's name, and where the tile goes. `text` is in lower case.
pub(super) fn read(text: &str) -> Result<Vec<(Box<str>, Move)>, MovesError> {
    let is_filler = |word: &&str| remarks::FILLER.contains(word) || ["tile", "to"].contains(word);
    let words =
        text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty() && !is_filler(it));
    let (words, mut slides) = (Vec::from_iter(words), Vec::new());
    let mut rest = &words[..];
    while !rest.is_empty() {
        // The moves may be numbered.
        let number = (slides.len() + 1).to_string();
        rest = &rest[usize::from(rest[0] == number)..];
        let way = rest.get(2).and_then(|word| WORDS.iter().find(|(name, _)| name == word));
        let (["slide", tile, _, after @ ..], Some(&(_, way))) = (rest, way) else {
            return Err(MovesError::unreadable(format!(
                "\"{}\" at move {number} is no move; in words, each reads like \"slide 7 down\"",
                shorten(&rest[..rest.len().min(3)].join(" "))
            )));
        };
        slides.push((tile.to_uppercase().into(), way));
        rest = after;
    }
    Ok(slides)
}
