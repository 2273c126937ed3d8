//! Marks the words that should stand out. How they look is the front end's choice.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    Strong,
    Faint,
    Good,
    Notable,
    Bad,
}

/// Gives a text its emphasis, as a terminal does with colours.
pub type Paint = fn(Emphasis, &str) -> String;

/// The [`Paint`] of plain text.
pub fn unpainted(_: Emphasis, text: &str) -> String {
    text.into()
}
