//! What kind of line it is, as far as its first tokens show.

use super::{Frame, Loss, is_same};
use crate::text::ReadError;
use crate::text::finder::Found;
use crate::text::label::{is_among, size_in};
use crate::text::row::Row;
use crate::text::token::{Kind, Token};

/// Enough tokens to tell what kind of line it is.
const KEPT_TOKENS: usize = 24;

/// The start of a line that holds more than a board, or none.
pub(super) struct Outline {
    pub line: u64,
    pub tokens: Vec<Token>,
    /// Its delimiters, if it could be a row of a table; code and prose have none.
    pub fields: u32,
    /// How many brackets are open where it begins.
    pub depth: usize,
}

impl Outline {
    pub fn new(line: u64, tokens: &[Token], fields: u32, depth: usize) -> Outline {
        let first = &tokens[..tokens.iter().take_while(|token| token.field == 0).count()];
        let is_code = first.iter().any(|token| token.kind == Kind::Colon)
            || first.windows(2).any(|two| two[0].kind == Kind::Word && two[1].kind == Kind::Open);
        let is_prose = first.iter().filter(|token| token.kind == Kind::Word).count() > 3;
        let is_rule = tokens.iter().all(|token| matches!(token.kind, Kind::Symbol | Kind::Colon));
        let fields = if depth > 0 || is_code || is_prose || is_rule { 0 } else { fields };
        let tokens = tokens[..tokens.len().min(KEPT_TOKENS)].to_vec();
        Outline { line, tokens, fields, depth }
    }

    pub fn words(&self) -> usize {
        let is_word = |token: &&Token| {
            token.kind == Kind::Word || token.kind == Kind::Junk && !is_figure(token)
        };
        self.tokens.iter().filter(is_word).count()
    }

    /// The words before the first colon.
    pub fn label(&self) -> Vec<Token> {
        let end = self.tokens.iter().position(|token| token.kind == Kind::Colon).unwrap_or(0);
        self.tokens[..end].iter().copied().filter(|token| token.kind == Kind::Word).collect()
    }

    pub fn is_open(&self) -> bool {
        matches!(self.tokens[self.tokens.len() - 1].kind, Kind::Colon | Kind::Open)
    }

    /// Whether it has a name in this field, or the first of the columns' numbers, as a header has.
    pub fn names(&self, field: u32) -> bool {
        self.tokens.iter().any(|token| token.field == field && token.number() <= Some(1))
    }

    /// Whether it gives the units of a table's columns, or sums them up below the last record.
    pub fn is_about_columns(&self, is_below_all: bool) -> bool {
        matches!(&self.tokens[..], [open, unit, ..] if open.text() == b"(" && unit.kind == Kind::Word)
            || is_among(&self.tokens[0], "total totals subtotal")
            || is_below_all && is_among(&self.tokens[0], "sum average mean median")
    }

    /// The last word before this column.
    pub fn key(&self, column: u32) -> Option<Token> {
        self.tokens.iter().copied().rfind(|it| it.kind == Kind::Word && it.column < column)
    }

    /// What it shows by having the label of `model`, perhaps between two boards with that label.
    pub fn loss_under_label(&self, model: &Frame, is_between: bool) -> Loss {
        let tokens = &self.tokens[..];
        let is_call = |two: &[Token]| two[0].kind == Kind::Word && two[1].text() == b"(";
        if model.label.is_empty()
            || self.depth != model.depth
            || !is_same(&self.label(), &model.label)
            || tokens.windows(2).any(is_call)
            || tokens.len() == 3 && size_in(&tokens[2..]).is_some()
        {
            return Loss::None;
        }
        let is_code = tokens.iter().any(|token| token.text() == b"=");
        let is_object = !is_code && (self.depth > 0 || tokens[0].text() == b"{");
        let is_key = |token: &Token| model.key.is_some_and(|key| key.text() == token.text());
        let Some(at) = tokens.iter().position(is_key) else {
            return if is_between && is_object { Loss::Possible } else { Loss::None };
        };
        let value = tokens[at + 1..].iter().take_while(|token| token.field == tokens[at].field);
        let promises_board =
            tokens.get(at + 1).is_some_and(Token::has_digit) || is_among(&tokens[at], "board");
        match value.filter(|token| token.kind == Kind::Word).count() {
            0 if is_between => Loss::Certain,
            _ if is_object => Loss::Certain,
            _ if is_code => Loss::None,
            0 => Loss::Possible,
            words if is_between || words == 1 && promises_board => Loss::Possible,
            _ => Loss::None,
        }
    }

    /// What programs write for a missing value (`null`, `NaN`, `N/A`, `[]`), or a garbled one.
    pub fn is_placeholder(&self) -> bool {
        match &self.tokens[..] {
            [only] if only.number().is_none() && only.len() > 5 && is_figure(only) => true,
            [open, close] if open.kind == Kind::Open => close.kind == Kind::Close,
            [n, _, a] if n.text() == b"N" || n.text() == b"n" => a.len() == 1 && !a.has_digit(),
            tokens => tokens.iter().all(|token| token.kind == Kind::Blank && token.len() > 1),
        }
    }

    /// Whether what follows its label is within two characters of a compact board.
    pub fn is_nearly_compact(&self, like: &Frame) -> bool {
        let area = like.area;
        if !(9..=16).contains(&area)
            || self.words() > 3
            || like.label.is_empty() && !self.label().is_empty()
        {
            return false;
        }
        let value = self.tokens.rsplit(|token| token.kind == Kind::Colon).next();
        let glyphs =
            || value.into_iter().flatten().filter(|token| is_figure(token)).flat_map(Token::text);
        let has = |tile: &u32| glyphs().any(|&glyph| char::from(glyph).to_digit(16) == Some(*tile));
        glyphs().count() <= area + 2 && (0..area as u32).filter(has).count() + 2 >= area
    }

    /// The error, if this would be one more row of the board but for a word among its tiles.
    pub fn spoilt_row(&self, first: &Row, found: &Found) -> Option<ReadError> {
        let shape = found.board.shape();
        let word = self.tokens.iter().find(|token| token.kind == Kind::Word)?;
        let numbers = || self.tokens.iter().filter_map(Token::number).map(|number| number as usize);
        let is_like_row = self.tokens.len() == shape.cols()
            && self.fields == first.fields
            && self.tokens.iter().all(|token| token.is_entry() || token.kind == Kind::Word);
        let least = match self.fields {
            0 if shape.rows() == shape.cols() => return None,
            0 => 2,
            _ => 1,
        };
        let is_missing = |number| (shape.area()..=shape.area() + shape.cols()).contains(&number);
        (is_like_row && numbers().count() >= least && numbers().all(is_missing)).then(|| {
            let advice = "tiles are whole numbers, and the blank is 0";
            ReadError::at(self.line, format!("{word} is no tile; {advice}"))
        })
    }
}

/// Whether it is mostly digits, and no date or fraction.
fn is_figure(token: &Token) -> bool {
    let text = token.text();
    let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
    digits * 2 > text.len() && digits > 1 && !text.contains(&b'-') && !text.starts_with(b"0.")
}
