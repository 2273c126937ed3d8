//! The lines between boards. One that is plainly a record without its board is an error, since the
//! answers after it would move up. A title is expected, and any other line gets a notice.

use super::diagnose::WHOLE_NUMBERS;
use super::finder::Found;
use super::reading::Layout;
use crate::text::ReadError;
use crate::text::free::lex::{Key, Kind, Token};
use crate::text::free::rows::{Outline, Row, Window};
use crate::text::notices::{Notices, Topic};

/// What stands around a board.
#[derive(Default)]
pub(super) struct Frame {
    /// Its last line; 0 before the first board.
    line: u64,
    /// The area of a board on one line, or else 0.
    area: usize,
    /// The delimiters on its line, if other fields come before it.
    fields: u32,
    number: Option<u32>,
    /// The tokens before it on its line, or else those of the line above.
    label: Vec<Token>,
    /// The first tokens of the lines above it.
    titles: Vec<Token>,
}

impl Frame {
    pub fn has_label(&self) -> bool {
        self.number.is_some() || !self.label.is_empty()
    }

    /// Checks the lines between this board and the one at the front, and becomes that one's frame.
    #[inline]
    pub fn advance(&mut self, rows: &mut Window<'_>, found: &Found) -> Result<(), ReadError> {
        let (first, line) = (&rows[0], rows[found.height - 1].line);
        let (start, first_line) = (first.tokens[0], first.line);
        let mut next = Frame { line, ..Frame::default() };
        next.area = if first_line == line { found.board.shape().area() } else { 0 };
        if let Layout::Within { skip: skip @ 1.., .. } = found.reading.1 {
            (next.number, next.fields) =
                (start.number(), first.fields * first.tokens[skip].field.min(1));
        }
        if rows.notes().outlines.is_empty() {
            *self = next;
            return Ok(());
        }
        let (first, outlines) = (rows[0].clone(), &mut rows.notes().outlines);
        let is_beside =
            |it: &&Outline| next.area == 0 && (it.line + 1 == first_line || it.line == line + 1);
        outlines
            .iter()
            .take_while(|it| it.line <= line + 1)
            .filter(is_beside)
            .try_for_each(|it| check_row(it, &first, found))?;
        let mut above =
            Vec::from_iter(outlines.drain(..outlines.partition_point(|it| it.line <= line)));
        if let Some(own) = above.iter().find(|it| it.line == first_line) {
            next.label =
                own.tokens.iter().copied().take_while(|it| it.column < start.column).collect();
            next.number = next.label.first().map_or(next.number, Token::number);
            let has_field = own.tokens.get(next.label.len()).is_some_and(|it| it.field > 0)
                && !next.label.is_empty();
            next.fields = if has_field && next.area > 0 && is_table_row(own) {
                own.fields
            } else {
                next.fields
            };
        }
        let is_spoilt_row = |it: &&Outline| {
            it.line > first_line && matches!(it.tokens[..], [only] if only.kind == Kind::Word)
        };
        for outline in above.iter().filter(is_spoilt_row) {
            rows.notices.pass_over(Topic::PassedOver, outline.line, || {
                "it stands between the rows of a board".into()
            });
        }
        above.retain(|it| it.line > self.line && it.line < first_line);
        if let Some(title) = above.last().filter(|_| !Kind::Word.is_in(&next.label)) {
            next.label.clone_from(&title.tokens);
        }
        next.titles = self.check_gap(&above, Some(&next), rows.notices)?;
        *self = next;
        Ok(())
    }

    /// Checks the lines below this board, up to the `next` board. Returns how its titles begin.
    pub fn check_gap(
        &self,
        gap: &[Outline],
        next: Option<&Frame>,
        notices: &mut Notices,
    ) -> Result<Vec<Token>, ReadError> {
        let mut titles = Vec::new();
        for (at, outline) in gap.iter().enumerate().filter(|(_, it)| it.line > self.line) {
            let is_last = at + 1 == gap.len();
            let is_own_label =
                is_last && next.is_some_and(|it| it.label.len() == outline.tokens.len());
            if self.is_lost_record(outline, next, is_last, is_own_label) {
                let fault = "has no board that can be read, unlike the lines like it; correct it or remove it";
                return Err(ReadError::about(outline.line, fault.into()));
            }
            if !outline.is_understood && !self.is_expected(outline, next, is_last, is_own_label) {
                notices.pass_over(Topic::PassedOver, outline.line, || "it holds no board".into());
            } else {
                titles.push(outline.tokens[0]);
            }
        }
        Ok(titles)
    }

    /// Whether the line is punctuation, a title, or the prose and code around the boards.
    fn is_expected(
        &self,
        outline: &Outline,
        next: Option<&Frame>,
        is_last: bool,
        is_own_label: bool,
    ) -> bool {
        let tokens = &outline.tokens[..];
        let is_like = |other: &Token| other.text() == tokens[0].text();
        let count = |tokens: &[Token]| {
            tokens
                .iter()
                .filter(|it| it.kind == Kind::Word || it.is_entry() && it.kind != Kind::Symbol)
                .count()
        };
        let value = tokens.rsplit(|it| it.kind == Kind::Colon).next().unwrap_or_default();
        let is_code =
            tokens.iter().any(|it| matches!(it.kind, Kind::Open | Kind::Close) || it.is("="));
        let has_label = next.unwrap_or(self).label.first().is_some_and(is_like) && !is_own_label;
        // A record is one word, or a few with a delimiter, after any label.
        let may_be_record =
            !is_code && (count(value) <= 1 || self.fields > 0 && is_table_row(outline));
        // In a batch of one-line boards, a title must be like the last one.
        let is_in_batch = self.area > 0 && outline.line == self.line + 1;
        match next {
            _ if count(tokens) == 0 => true,
            _ if may_be_row(tokens) => false,
            _ if has_label && (may_be_record || next.is_some() && self.line > 0) => false,
            Some(_) if self.line == 0 || tokens.iter().any(|it| it.key.is_label()) => true,
            Some(_) => {
                self.titles.iter().any(is_like)
                    || is_last && !is_in_batch && (count(tokens) > 1 || !self.titles.is_empty())
            }
            None => {
                !(self.titles.iter().any(is_like) || may_be_record && value.len() == tokens.len())
            }
        }
    }

    fn is_lost_record(
        &self,
        outline: &Outline,
        next: Option<&Frame>,
        is_last: bool,
        is_own_label: bool,
    ) -> bool {
        let (tokens, follows) = (&outline.tokens[..], outline.line == self.line + 1);
        let model = next.unwrap_or(self);
        let words = tokens
            .iter()
            .filter(|it| matches!(it.kind, Kind::Word | Kind::Junk) && !is_figure(it))
            .count();
        // `2.` between `1. …` and `3. …`
        let has_next_number =
            self.number.is_some_and(|last| tokens[0].number() == last.checked_add(1))
                && next.is_none_or(|next| next.number > tokens[0].number())
                && words <= usize::from(next.is_some());
        // `bob,` above `cat,804562173`, or below `ann,804562173`
        let is_empty_row = is_last
            && outline.fields == model.fields
            && tokens.iter().all(|it| it.field <= tokens[0].field);
        let is_in_table = next.is_some_and(|next| next.fields > 0)
            && is_table_row(outline)
            && (is_empty_row || follows && self.fields > 0);
        // `Puzzle 2:` with nothing after it, or `'board': None` in an object
        let is_object =
            (outline.depth > 0 || tokens[0].is("{")) && !tokens.iter().any(|it| it.is("="));
        let is_between = next.is_some() && value_under(&self.label, tokens).is_some();
        let is_empty = |value: &[Token]| {
            !value.iter().any(|it| it.kind == Kind::Word || it.has_digit() || it.is("{"))
        };
        let has_lost_value = (is_between || is_object)
            && !is_own_label
            && value_under(&model.label, tokens).is_some_and(is_empty);

        let is_in_batch = follows && self.area > 0 && model.area > 0;
        // More words than a name and a remark are prose.
        let is_garbled = |like: &Frame| words <= 3 && is_nearly_compact(tokens, like);
        has_next_number
            || is_in_table
            || has_lost_value
            || is_in_batch && is_placeholder(tokens)
            || is_garbled(self)
            || is_garbled(model)
    }
}

/// Whether the line could be tiles with a mistake: a number and a word, or letters from A on with
/// a blank or a slash. No title begins like that.
fn may_be_row(tokens: &[Token]) -> bool {
    let has = |letter: &u8| {
        tokens.iter().any(|it| it.letters() > 0 && it.text().to_ascii_uppercase().contains(letter))
    };
    matches!(tokens, [number, word] if number.kind == Kind::Number && word.may_name_blank())
        || b"ABC".iter().all(has) && (Kind::Slash.is_in(tokens) || Kind::Symbol.is_in(tokens))
}

/// The tokens in the board's place, if the line has the words of a board's label and its colon.
fn value_under<'a>(label: &[Token], tokens: &'a [Token]) -> Option<&'a [Token]> {
    let label = &label[..=label.iter().rposition(|it| it.kind == Kind::Colon)?];
    let key = label.iter().rfind(|it| it.kind == Kind::Word)?;
    let first_word =
        |tokens: &[Token]| tokens.iter().find(|it| it.kind == Kind::Word).map(Token::to_string);
    let at = tokens
        .iter()
        .position(|it| it.text() == key.text())
        .filter(|_| first_word(label) == first_word(tokens))?;
    let value = &tokens[at + tokens[at..].iter().position(|it| it.kind == Kind::Colon)? + 1..];
    Some(&value[..value.iter().take_while(|it| it.field == tokens[at].field).count()])
}

/// Whether it could be a record of a table. Code, prose, a header and a total are not.
fn is_table_row(outline: &Outline) -> bool {
    let tokens = &outline.tokens;
    let first = &tokens[..tokens.iter().take_while(|token| token.field == 0).count()];
    let is_code = outline.depth > 0 || Kind::Colon.is_in(first) || Kind::Open.is_in(first);
    let is_header = tokens.iter().any(|it| it.key == Key::Filler || it.key.is_label());
    let is_rule = tokens.iter().all(|it| matches!(it.kind, Kind::Symbol | Kind::Colon));
    let is_other = Kind::Word.count_in(first) > 3 || tokens[0].is("total totals subtotal");
    outline.fields > 0 && !is_code && !is_header && !is_rule && !is_other
}

/// What programs write for a missing value (`null`, `NaN`, `N/A`, `[]`), or a garbled one.
fn is_placeholder(tokens: &[Token]) -> bool {
    match tokens {
        [only] if only.number().is_none() && only.len() > 5 && is_figure(only) => true,
        [open, close] if open.kind == Kind::Open => close.kind == Kind::Close,
        [n, _, a] if n.is("n") => a.is("a"),
        _ => tokens.iter().all(|token| token.kind == Kind::Blank && token.len() > 1),
    }
}

/// Whether what follows any label is within two characters of a compact 3x3 to 4x4 board.
fn is_nearly_compact(tokens: &[Token], like: &Frame) -> bool {
    let value = tokens.rsplit(|token| token.kind == Kind::Colon).next().unwrap_or_default();
    let glyphs = || value.iter().filter(|token| is_figure(token)).flat_map(Token::text);
    let has = |tile: &u32| glyphs().any(|&glyph| char::from(glyph).to_digit(16) == Some(*tile));
    let has_label = |tokens| Kind::Colon.is_in(tokens) && Kind::Word.is_in(tokens);
    (9..=16).contains(&like.area)
        && (has_label(&like.label) || !has_label(tokens))
        && glyphs().count() <= like.area + 2
        && (0..like.area as u32).filter(has).count() + 2 >= like.area
}

/// Whether it is mostly digits, and no date or fraction.
fn is_figure(token: &Token) -> bool {
    let (text, digits) =
        (token.text(), token.text().iter().filter(|it| it.is_ascii_digit()).count());
    digits * 2 > text.len() && digits > 1 && !text.contains(&b'-') && !text.starts_with(b"0.")
}

/// Fails if the line would be one more row of the board, but for a word among its tiles.
fn check_row(outline: &Outline, first: &Row, found: &Found) -> Result<(), ReadError> {
    let (shape, tokens) = (found.board.shape(), &outline.tokens);
    let numbers = || tokens.iter().filter_map(Token::number).map(|number| number as usize);
    // With spaces alone, `Puzzle 9` is a title.
    let is_enough = numbers().count() >= 2 && shape.rows() != shape.cols()
        || numbers().count() >= 1 && outline.fields > 0;
    let is_like_row = tokens.len() == shape.cols()
        && outline.fields == first.fields
        && tokens.iter().all(|it| it.is_entry() || it.kind == Kind::Word);
    let are_next_tiles =
        numbers().all(|number| (shape.area()..=shape.area() + shape.cols()).contains(&number));
    let word = tokens
        .iter()
        .find(|it| it.kind == Kind::Word && is_enough && is_like_row && are_next_tiles);
    word.map_or(Ok(()), |word| {
        Err(ReadError::at(outline.line, format!("{word} is no tile; {WHOLE_NUMBERS}")))
    })
}
