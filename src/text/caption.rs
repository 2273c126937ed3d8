//! Labels that may stand below or after their board, and not above the next.

use super::label::{Key, Role, is_among, is_filler};
use super::token::{Kind, Token};

/// The lines that end in nothing but the label of a start or a goal, which may be a caption.
#[derive(Default)]
pub(super) struct Captions {
    pub start: Option<u64>,
    pub goal: Option<u64>,
    /// The last of them, if no tiles have followed it.
    pub unused: Option<Role>,
}

impl Captions {
    pub fn read(&mut self, line: u64, tokens: &[Token]) {
        let tail = tokens.rsplit(Token::has_digit).next().unwrap_or_default();
        let mut words = tail.iter().filter(|token| match token.kind {
            Kind::Word => !is_filler(token) && !is_among(token, "the →"),
            _ => token.text() == b"}" || token.kind == Kind::Blank && token.len() > 1,
        });
        let (Some(word), None) = (words.next(), words.next()) else { return };
        // Code, a heading and a label with a colon speak of what follows them.
        let leads_on = |token: &Token| match token.column > word.column {
            true => token.kind == Kind::Colon,
            false => is_among(token, "## ### int"),
        };
        if tail.iter().any(leads_on) {
            return;
        }
        let role = match Key::of(word) {
            Some(Key::Role(role)) => role,
            Some(Key::Toward) if tail.iter().any(is_filler) => Role::Goal,
            _ => return,
        };
        *(if role == Role::Start { &mut self.start } else { &mut self.goal }) = Some(line);
        self.unused = Some(role);
    }
}
