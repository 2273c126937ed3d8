//! The first stage: cuts a line into tokens, and sets its comments aside.

mod atom;
mod resemblance;
mod token;
mod words;

pub(super) use atom::{classify, is_symbol};
pub(in crate::text) use resemblance::{may_hold_board, resembles_board};
pub(in crate::text) use token::Token;
pub(super) use token::{Gap, Kind, NO_TILE, OTHER_BLANK, quote};
pub(in crate::text) use words::Key;

use std::borrow::Cow;
use std::sync::Arc;

use crate::puzzle::Name;
use crate::text::tile_set::TileSet;
use crate::text::unicode;
use atom::{is_atom, is_glyph, leading_number};

pub(super) struct Line<'a> {
    pub number: u64,
    /// With its digits and punctuation in ASCII.
    pub text: &'a [u8],
    pub tokens: &'a mut Vec<Token>,
    pub comment: &'a [Token],
    /// How many delimiters it has.
    pub fields: u32,
    pub content: Content,
}

/// The kinds of token on a line. Plain lines take short cuts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    #[default]
    Numbers,
    /// Also slashes and brackets.
    Punctuation,
    Anything,
}

impl Line<'_> {
    pub fn comment_text(&self) -> Cow<'_, str> {
        let end = self.comment.last().map_or(0, |last| last.column as usize + last.len());
        let start = self.comment.first().map_or(0, |first| first.column as usize);
        String::from_utf8_lossy(&self.text[start..end.min(self.text.len())])
    }

    /// All of a word, of which a token keeps only the start.
    pub fn text_of(&self, token: &Token) -> &str {
        let rest = &self.text[token.column as usize..];
        str::from_utf8(rest.get(..token.len()).unwrap_or(rest)).unwrap_or_default()
    }
}

#[derive(Default)]
pub(super) struct Lexer {
    simplified: String,
    scanner: Scanner,
}

impl Lexer {
    /// Under a judge, `#` is always the blank.
    pub fn for_judge() -> Lexer {
        Lexer { scanner: Scanner { hash_is_blank: true, ..Scanner::default() }, ..Lexer::default() }
    }

    pub fn scan<'a>(&'a mut self, number: u64, mut text: &'a [u8]) -> Line<'a> {
        if text.iter().fold(false, |odd, &byte| odd | !matches!(byte, b'\t' | b' '..=b'~')) {
            unicode::simplify(&String::from_utf8_lossy(text), &mut self.simplified);
            text = self.simplified.as_bytes();
        }
        self.scanner.scan(text);
        let Scanner { tokens, comment, fields, content, .. } = &mut self.scanner;
        Line { number, text, tokens, comment, fields: *fields, content: *content }
    }

    /// If these tiles are letters, the words that they spell are tiles.
    pub fn expect(&mut self, tiles: &Option<Arc<TileSet>>) {
        self.scanner.tile_set.clone_from(tiles);
    }

    /// Forgets a comment that the last text left open.
    pub fn restart(&mut self) {
        self.scanner.in_block_comment = false;
    }
}

#[derive(Default)]
struct Scanner {
    tokens: Vec<Token>,
    comment: Vec<Token>,
    fields: u32,
    content: Content,
    gap: Gap,
    in_comment: bool,
    in_block_comment: bool,
    hash_is_blank: bool,
    tile_set: Option<Arc<TileSet>>,
    has_bracket: bool,
    /// The quote that opened a string within brackets, and how many tokens came before it.
    string: Option<(u8, usize)>,
    /// How many tokens there were when the last such string closed.
    after_strings: usize,
}

impl Scanner {
    fn scan(&mut self, line: &[u8]) {
        self.tokens.clear();
        self.comment.clear();
        (self.fields, self.gap, self.content) = Default::default();
        (self.has_bracket, self.string, self.after_strings) = Default::default();
        let mut at = 0;
        while at < line.len() {
            self.in_comment = self.in_block_comment;
            let end = (at..line.len()).take_while(|_| self.in_block_comment);
            let end = end.into_iter().find(|&end| line[end..].starts_with(b"*/"));
            let (part, was_in_block) = (&line[..end.unwrap_or(line.len())], self.in_block_comment);
            while at < part.len() && self.in_block_comment == was_in_block {
                at += self.step(part, at);
            }
            if let Some(end) = end {
                (at, self.in_block_comment) = (end + 2, false);
            }
        }
        self.set_aside_hash_comment(0, self.after_strings);
    }

    /// Looks for a `#` after the first `from` tokens, and judges it by those after `context`.
    fn set_aside_hash_comment(&mut self, context: usize, from: usize) {
        if self.content == Content::Anything
            && !self.hash_is_blank
            && let Some(start) = hash_comment(&self.tokens[context..], from - context)
        {
            let column = self.tokens[context + start].column;
            let at = self.comment.partition_point(|token| token.column < column);
            self.comment.splice(at..at, self.tokens.drain(context + start..));
        }
    }

    /// In code, a comment that begins within a string ends with it, and hides no later board.
    fn quote(&mut self, line: &[u8], at: usize) -> usize {
        match self.string {
            Some((quote, before)) if quote == line[at] => {
                self.set_aside_hash_comment(before, before);
                (self.string, self.after_strings) = (None, self.tokens.len());
                self.in_comment = self.in_block_comment;
            }
            // An apostrophe follows a letter.
            None if self.has_bracket && !self.in_comment && !is_atom(line[at - 1]) => {
                self.string = Some((line[at], self.tokens.len()));
            }
            _ => {}
        }
        1
    }

    /// Takes what begins at `at`, and returns its length.
    #[inline]
    fn step(&mut self, line: &[u8], at: usize) -> usize {
        let rest = &line[at..];
        let opens_comment = match rest {
            [b' ', ..] => return 1,
            [b'0'..=b'9', ..] => return self.atom(rest, at),
            [b'\t', ..] => return self.delimit(Gap::Tab),
            [b',', ..] => return self.delimit(Gap::Comma),
            [b';', ..] => return self.delimit(Gap::Semicolon),
            [b'|', ..] => return self.delimit(Gap::Bar),
            [b'&', ..] => return html_space(rest).unwrap_or_else(|| self.delimit(Gap::Bar)),
            [b'[' | b'(' | b'{', ..] => {
                self.has_bracket = true;
                return self.mark(Kind::Open, &rest[..1], at);
            }
            [b'"' | b'\'', ..] => return self.quote(line, at),
            [b']' | b')' | b'}', ..] => return self.mark(Kind::Close, &rest[..1], at),
            [b'-' | b'=', b'>', ..] => return self.word("→".as_bytes(), at).min(2),
            [b':', ..] if colon_parts_tiles(line, at) => {
                self.gap = self.gap.max(Gap::Dash);
                return 1;
            }
            [b':' | b'=', ..] => return self.mark(Kind::Colon, &rest[..1], at),
            // A star after a slash may also be the blank that begins a row.
            [b'/', b'*', ..] if !self.in_comment && (self.tokens.is_empty() || has_end(rest)) => {
                self.in_block_comment = true;
                return 2;
            }
            [b'/', b'/', ..] if !is_between_digits(line, at) => "//",
            [b'%', ..] if at == 0 || line[at - 1] == b' ' => "%",
            [b'/', ..] => return self.mark(Kind::Slash, b"/", at),
            [b'\\', ..] => return self.escape(rest, at),
            [b'<', ..] => return self.tag(rest, at),
            // Anything else, such as the corner of a drawn box, only separates.
            _ => return if is_atom(rest[0]) { self.other_atom(rest, at) } else { 1 },
        };
        self.in_comment = true;
        opens_comment.len()
    }

    #[inline]
    fn push(&mut self, mut token: Token, column: usize) -> usize {
        token.gap = std::mem::take(&mut self.gap);
        (token.column, token.field) = (column as u32, self.fields);
        self.content = self.content.max(match token.kind {
            Kind::Number => Content::Numbers,
            Kind::Slash | Kind::Open | Kind::Close => Content::Punctuation,
            _ => Content::Anything,
        });
        (if self.in_comment { &mut self.comment } else { &mut self.tokens }).push(token);
        token.len()
    }

    fn mark(&mut self, kind: Kind, text: &[u8], column: usize) -> usize {
        self.push(Token::new(kind, NO_TILE, text), column)
    }

    fn word(&mut self, text: &[u8], column: usize) -> usize {
        self.push(classify(text), column);
        text.len()
    }

    fn delimit(&mut self, gap: Gap) -> usize {
        (self.gap, self.fields) = (self.gap.max(gap), self.fields + 1);
        1
    }

    /// `\n` in a string and `\\` in LaTeX end a row; other commands only draw.
    fn escape(&mut self, text: &[u8], column: usize) -> usize {
        let letters = text[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        match text[1..] {
            [b't', next, ..] if !next.is_ascii_lowercase() => 1 + self.delimit(Gap::Tab),
            [b'n', ..] if letters <= 2 || text[2].is_ascii_uppercase() => {
                self.mark(Kind::Slash, &text[..2], column)
            }
            [b'\\', ..] => self.mark(Kind::Slash, &text[..2], column) + latex_spacing(&text[2..]),
            [b' ' | b'0'..=b'9', ..] => self.mark(Kind::Slash, &text[..1], column),
            _ => 1 + letters,
        }
    }

    /// HTML ends cells and rows with tags. Any other `<` only opens a tuple.
    fn tag(&mut self, text: &[u8], column: usize) -> usize {
        let is_name = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b'/';
        let name = &text[1..1 + text[1..].iter().take_while(is_name).count()];
        // The limit keeps a line full of `<` from taking quadratic time.
        let end = text.iter().take(256).position(|&byte| byte == b'>');
        let Some(end) = end.filter(|&end| name.len() > 1 || end == 2 && name.len() == 1) else {
            return 1;
        };
        // As in Python's `<Node (8, 0, 4, …)>`.
        if end > 12 && resembles_board(&String::from_utf8_lossy(&text[..end])) {
            return 1;
        }
        match name.to_ascii_lowercase().as_slice() {
            b"/td" | b"/th" => self.delimit(Gap::Bar),
            b"/tr" | b"br" | b"br/" => self.mark(Kind::Slash, b"/", column),
            _ => 0,
        };
        end + 1
    }

    /// Takes the characters that stand together at the start of `text`.
    #[inline]
    fn atom(&mut self, text: &[u8], column: usize) -> usize {
        let (value, digits) = leading_number(text);
        if text.get(digits).is_some_and(|&byte| is_atom(byte)) {
            return self.other_atom(text, column);
        }
        self.push(Token::new(Kind::Number, value, &text[..digits]), column);
        digits
    }

    fn other_atom(&mut self, text: &[u8], column: usize) -> usize {
        self.content = Content::Anything;
        if let Some(length) = atom::spreadsheet_error(text) {
            return self.mark(Kind::Junk, &text[..length], column);
        }
        let ends = |&at: &usize| match &text[at..] {
            [b'-', b'>', ..] => true,
            // A comment may follow a tile with no space.
            [b'#', rest @ ..] => {
                rest.iter().take(4).take_while(|&&b| is_atom(b)).any(|&b| !is_glyph(b))
            }
            // The sign of an exponent.
            [b'+', b'0', ..] => !text[0].is_ascii_digit() || !b"eE".contains(&text[at - 1]),
            _ => !is_atom(text[at]),
        };
        let atom = &text[..(1..text.len()).find(ends).unwrap_or(text.len())];
        if text[atom.len()..].starts_with(b"://") {
            // A link is one word, with no comment, no label and no tiles in it.
            let mut link = Token::new(Kind::Word, NO_TILE, atom);
            link.key = Key::Link;
            self.push(link, column);
            return text.iter().take_while(|byte| !b" \t,;|\"')]}".contains(byte)).count();
        }
        let is_blank = |byte| byte == b'0' || is_symbol(byte);
        let is_label = matches!(text.get(atom.len()), Some(b':' | b'='));
        if !is_label && self.tile_set.as_ref().is_some_and(|set| set.is_spelled_by(atom, is_blank))
        {
            for (at, &byte) in atom.iter().enumerate() {
                let letter = Name::Letter(byte.to_ascii_uppercase().into());
                let written = if is_blank(byte) { 0 } else { TileSet::written(letter) };
                self.push(Token::new(Kind::Number, written, &[byte]), column + at);
            }
            return atom.len();
        }
        let (separator, mut offset) = (atom::inner_separator(atom), column);
        for piece in atom.split(|&byte| Some(byte) == separator).filter(|it| !it.is_empty()) {
            self.gap = if offset > column { self.gap.max(Gap::Dash) } else { self.gap };
            offset += self.word(piece, offset) + 1;
        }
        atom.len()
    }
}

/// The length of the entity for a space that begins `text`.
fn html_space(text: &[u8]) -> Option<usize> {
    let entities = ["&nbsp;", "&ensp;", "&emsp;", "&thinsp;", "&#160;", "&#xa0;", "&#xA0;"];
    entities.into_iter().find(|entity| text.starts_with(entity.as_bytes())).map(str::len)
}

/// The length of the `[2pt]` that may follow the end of a row, or 0.
fn latex_spacing(text: &[u8]) -> usize {
    let end = text.iter().take(10).position(|&byte| byte == b']').unwrap_or(0);
    let has_unit = [b"pt", b"em", b"ex", b"mm", b"cm", b"in"].map(|it| text[..end].ends_with(it));
    if text.starts_with(b"[") && has_unit.contains(&true) { end + 1 } else { 0 }
}

/// Whether the punctuation at `at`, which may be doubled, touches a digit on each side.
fn is_between_digits(line: &[u8], at: usize) -> bool {
    let after = line[at..].iter().take(3).find(|&&byte| byte != line[at]);
    at > 0 && line[at - 1].is_ascii_digit() && after.is_some_and(u8::is_ascii_digit)
}

/// Whether another colon is just one number away, as in `8:0:4`.
fn colon_parts_tiles(line: &[u8], at: usize) -> bool {
    let before = line[..at].iter().rev().find(|byte| !byte.is_ascii_digit());
    let after = line[at + 1..].iter().find(|byte| !byte.is_ascii_digit());
    is_between_digits(line, at) && [before, after].contains(&Some(&b':'))
}

/// Whether the `/*` that begins `text` opens some words, which the next star closes.
fn has_end(text: &[u8]) -> bool {
    let (words, rest) = text[2..].split_at(text[2..].iter().take_while(|&&b| b != b'*').count());
    words.iter().any(u8::is_ascii_alphabetic) && rest.iter().find(|&&b| b != b'*') == Some(&b'/')
}

/// Where a comment begins. A `#` begins one wherever it cannot be the blank: before words, or
/// beside another blank.
fn hash_comment(tokens: &[Token], from: usize) -> Option<usize> {
    let is_hash = |it: &Token| it.text()[0] == b'#' && atom::spreadsheet_error(it.text()).is_none();
    let is_word = |it: &Token| matches!(it.kind, Kind::Word | Kind::Junk);
    let is_zero = |it: &Token| it.number() == Some(0) || it.is_long() && it.text().contains(&b'0');
    let first = from + tokens[from..].iter().position(is_hash)?;
    let second = (first + 1..tokens.len()).find(|&at| is_hash(&tokens[at]));
    let (before, after) = tokens[..second.unwrap_or(tokens.len())].split_at(first);

    // After a tile, only the words before the next number tell.
    let near = after.iter().enumerate();
    let mut near = near.take_while(|&(at, it)| at == 0 || before.is_empty() || !it.has_digit());
    let has_words = near.any(|(_, token)| is_word(token));
    let has_other_blank = after.iter().chain(before).any(is_zero) || Kind::Blank.is_in(before);
    let is_within_board = !before.is_empty() && Kind::Slash.is_in(after);
    // As in `Case #1`.
    let is_numbering =
        after[0].kind == Kind::Glyphs && after[0].has_digit() && before.last().is_none_or(is_word);
    if (has_words || has_other_blank && !is_within_board) && !is_numbering {
        return Some(first);
    }
    // Each board of a list may have its own blank.
    let is_list = Kind::Open.is_in(before) && !has_words;
    second.filter(|&at| !is_list && tokens[at].len() <= 2 || is_word(&tokens[at]))
}
