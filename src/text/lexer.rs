//! Splits a line into tokens, and sets its comment aside.

use super::atom::{
    classify, has_second_star, hash_comment, is_atom, is_between_digits, is_divided_by, is_glyph,
    joint, leading_number, row_spacing, space_entity, spreadsheet_error,
};
use super::token::{Gap, Kind, NO_TILE, Token};

#[derive(Default)]
pub(super) struct Lexer {
    pub tokens: Vec<Token>,
    /// The tokens of the comment that ends the line.
    pub comment: Vec<Token>,
    /// The line's text within `/*` and `*/`.
    pub block_comment: Vec<u8>,
    /// How many delimiters the line has.
    pub fields: u32,
    /// Whether the line has anything but plain numbers, slashes and brackets.
    pub is_mixed: bool,
    /// Whether it has anything but numbers.
    pub is_divided: bool,
    /// Under a judge, `#` is always the blank.
    pub ignores_hash: bool,
    gap: Option<Gap>,
    in_block_comment: bool,
}

impl Lexer {
    pub fn scan(&mut self, line: &[u8]) {
        self.tokens.clear();
        self.comment.clear();
        self.block_comment.clear();
        (self.fields, self.gap, self.is_mixed, self.is_divided) = (0, None, false, false);
        let mut comment = None;
        let mut at = if self.in_block_comment { self.skip_block_comment(line, 0) } else { 0 };
        while let Some(&byte) = line.get(at) {
            let rest = &line[at..];
            at += match byte {
                b' ' => 1,
                b'0'..=b'9' => self.atom(rest, at),
                b'\t' => self.delimit(Gap::Tab),
                b',' => self.delimit(Gap::Comma),
                b';' => self.delimit(Gap::Semicolon),
                b'&' => space_entity(rest).unwrap_or_else(|| self.delimit(Gap::Bar)),
                b'|' => self.delimit(Gap::Bar),
                b'[' | b'(' | b'{' => self.push(Kind::Open, NO_TILE, &rest[..1], at),
                b']' | b')' | b'}' => self.push(Kind::Close, NO_TILE, &rest[..1], at),
                b'-' | b'=' if rest.get(1) == Some(&b'>') => {
                    self.push(Kind::Word, NO_TILE, "→".as_bytes(), at);
                    2
                }
                b':' if is_between_digits(line, at) && is_divided_by(b':', line, at) => {
                    self.gap = self.gap.max(Some(Gap::Dash));
                    1
                }
                b':' | b'=' => self.push(Kind::Colon, NO_TILE, &rest[..1], at),
                // A star after a slash may also be the blank that begins a row.
                b'/' if rest.starts_with(b"/*")
                    && (self.tokens.is_empty() || has_second_star(rest)) =>
                {
                    self.skip_block_comment(rest, 2)
                }
                b'/' if rest.starts_with(b"//") && !is_between_digits(line, at) => {
                    comment.get_or_insert(self.tokens.len());
                    2
                }
                b'%' if at == 0 || line[at - 1] == b' ' => {
                    comment.get_or_insert(self.tokens.len());
                    1
                }
                b'/' => self.push(Kind::Slash, NO_TILE, b"/", at),
                b'\\' => self.escape(rest, at),
                b'<' => self.tag(rest, at),
                _ if is_atom(byte) => self.atom(rest, at),
                // Quotes, and the corners of drawn boxes.
                _ => 1,
            };
        }
        if self.is_mixed || comment.is_some() {
            let code = &self.tokens[..comment.unwrap_or(self.tokens.len())];
            let hash = if self.ignores_hash { None } else { hash_comment(code) };
            let start = hash.unwrap_or(code.len());
            self.comment.extend(self.tokens.drain(start..));
        }
    }

    #[inline]
    fn push(&mut self, kind: Kind, value: u32, text: &[u8], column: usize) -> usize {
        let mut token = Token::new(kind, value, text);
        token.gap = self.gap.take().unwrap_or(Gap::Space);
        (token.column, token.field) = (column as u32, self.fields);
        self.is_mixed |= !matches!(kind, Kind::Number | Kind::Slash | Kind::Open | Kind::Close);
        self.is_divided |= kind != Kind::Number;
        self.tokens.push(token);
        text.len()
    }

    fn delimit(&mut self, gap: Gap) -> usize {
        self.gap = self.gap.max(Some(gap));
        self.fields += 1;
        1
    }

    fn skip_block_comment(&mut self, text: &[u8], from: usize) -> usize {
        let end = text[from..].windows(2).position(|pair| pair == b"*/");
        self.in_block_comment = end.is_none();
        self.block_comment.extend(&text[from..end.map_or(text.len(), |end| from + end)]);
        end.map_or(text.len(), |end| from + end + 2)
    }

    /// `\n` in a string and `\\` in LaTeX end a row; other commands only draw.
    fn escape(&mut self, text: &[u8], column: usize) -> usize {
        let letters = text[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        match text[1..] {
            [b't', ..] if letters == 1 => 1 + self.delimit(Gap::Tab),
            [b'n', ..] if letters <= 2 => self.push(Kind::Slash, NO_TILE, &text[..2], column),
            [b'\\', ..] => {
                self.push(Kind::Slash, NO_TILE, &text[..2], column) + row_spacing(&text[2..])
            }
            [b' ' | b'0'..=b'9', ..] => self.push(Kind::Slash, NO_TILE, &text[..1], column),
            _ => 1 + letters,
        }
    }

    /// HTML ends cells and rows with tags. Any other `<` only opens a tuple.
    fn tag(&mut self, text: &[u8], column: usize) -> usize {
        let name = text[1..]
            .split(|&byte| !byte.is_ascii_alphabetic() && byte != b'/')
            .next()
            .unwrap_or_default();
        let end = text.iter().take(256).position(|&byte| byte == b'>');
        let Some(end) = end.filter(|&end| name.len() > 1 || end == 2 && name.len() == 1) else {
            return 1;
        };
        match name.to_ascii_lowercase().as_slice() {
            b"/td" | b"/th" => self.delimit(Gap::Bar),
            b"/tr" | b"br" | b"br/" => self.push(Kind::Slash, NO_TILE, b"/", column),
            _ => 0,
        };
        end + 1
    }

    /// Takes the characters that stand together at the start of `text`.
    #[inline]
    fn atom(&mut self, text: &[u8], column: usize) -> usize {
        let (value, digits) = leading_number(text);
        if text.get(digits).is_none_or(|&byte| !is_atom(byte)) {
            return self.push(Kind::Number, value, &text[..digits], column);
        }
        self.mixed_atom(text, column)
    }

    fn mixed_atom(&mut self, text: &[u8], column: usize) -> usize {
        (self.is_mixed, self.is_divided) = (true, true);
        if let Some(length) = spreadsheet_error(text) {
            return self.push(Kind::Junk, NO_TILE, &text[..length], column);
        }
        let ends = |at: usize| match text[at..] {
            [b'-', b'>', ..] => true,
            [b'#', ref rest @ ..] => {
                at > 0 && rest.iter().take(4).take_while(|&&b| is_atom(b)).any(|&b| !is_glyph(b))
            }
            // The sign of an exponent.
            [b'+', b'0', ..] => {
                !text[0].is_ascii_digit() || !text[at - 1].eq_ignore_ascii_case(&b'e')
            }
            _ => !is_atom(text[at]),
        };
        let atom = &text[..(1..text.len()).find(|&at| ends(at)).unwrap_or(text.len())];
        if let Some(joint) = joint(atom) {
            let mut offset = column;
            for piece in atom.split(|&byte| byte == joint).filter(|piece| !piece.is_empty()) {
                let (kind, value) = classify(piece);
                self.gap = self.gap.max((offset > column).then_some(Gap::Dash));
                offset += self.push(kind, value, piece, offset) + 1;
            }
            return atom.len();
        }
        match atom {
            [b'0', b'x' | b'X', digits @ ..]
                if !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit) =>
            {
                let value = str::from_utf8(digits)
                    .ok()
                    .and_then(|digits| u8::from_str_radix(digits, 16).ok());
                self.push(Kind::Number, value.map_or(NO_TILE, u32::from), digits, column)
            }
            _ => {
                let inner = atom.strip_prefix(b"**").and_then(|bold| bold.strip_suffix(b"**"));
                let inner = inner.filter(|inner| !inner.is_empty()).unwrap_or(atom);
                let (kind, value) = classify(inner);
                self.push(kind, value, inner, column)
            }
        };
        atom.len()
    }
}
