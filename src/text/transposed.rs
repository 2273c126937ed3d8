//! Code that lists a board column by column. Its author may mean either reading, so it is refused.

use super::ReadError;
use super::heading::counts_up;
use super::label::is_among;
use super::token::{Kind, NO_TILE, Token};

/// Functions that fill by columns or transpose. NumPy's `reshape`, which does not, follows a dot.
const CALLS: &str = "reshape cbind hcat horzcat transpose .transpose np.transpose \
    np.column_stack column_stack";

const BY_COLUMN: &str = "column-major column-wise columnwise";

/// A call of R's `matrix`, which fills by columns unless an argument says otherwise.
pub(super) struct Matrix {
    pub line: u64,
    /// How many brackets are open around it.
    pub depth: usize,
    /// How many rows came before it.
    pub rows_before: u64,
    pub is_by_row: bool,
}

pub(super) fn refusal(line: u64, sign: &str) -> ReadError {
    ReadError::at(
        line,
        format!(
            "with {sign}, the tiles may run column by column or row by row; \
             write the board row by row, without it"
        ),
    )
}

pub(super) enum Sign {
    /// These words show it.
    Firm(String),
    /// A variable is transposed, which may hold the board.
    Apart,
}

/// What shows that the tiles on or around this line run down the columns.
pub(super) fn sign(tokens: &[Token], text: &[u8]) -> Option<Sign> {
    // MATLAB's transpose is a quote that closes no string.
    let quote = text.iter().position(|&byte| byte == b'\'');
    if let Some((before, after)) = quote.map(|at| text.split_at(at))
        && matches!(before, [.., b']' | b')'] | [.., b']' | b')', b'.'])
        && matches!(after, [_] | [_, b';' | b',' | b' ' | b')', ..])
        && tokens.last().is_some_and(|last| last.column as usize + 2 >= before.len())
    {
        return Some(Sign::Firm("the ' after the bracket".into()));
    }
    let is_column = |token: &Token| is_among(token, "col column");
    let is_numbered_column = |token: &Token| {
        let stem = token.text().iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        stem < token.len() && is_column(&Token::new(Kind::Word, NO_TILE, &token.text()[..stem]))
    };
    let is_list =
        |rest: &[Token]| entries(rest).iter().filter(|token| token.has_digit()).count() > 1;
    let is_header = |rest: &[Token]| counts_up(entries(rest));
    let follows = |at: usize, words| {
        tokens[at.saturating_sub(2)..at].iter().any(|token| is_among(token, words))
    };
    let is_sign = |at: &usize| match &tokens[*at..] {
        [name, ..] if name.kind == Kind::Number => false,
        [name, ..] if is_among(name, BY_COLUMN) => !follows(*at, "not never than"),
        [name, open, rest @ ..] if is_call(name, open) => {
            // R's `t` takes a matrix; `t(s)` heads a column of times.
            let is_t = name.text() == b"t" && rest.get(1).is_some_and(|it| it.kind == Kind::Open);
            is_t || is_among(name, CALLS) && !follows_dot(name, text)
        }
        [name, ..] if name.text().ends_with(b".T") => true,
        [name, ..] if name.text() == b"T" => text[..name.column as usize].ends_with(b"^"),
        [name, _, value, ..] if name.text() == b"order" => value.text() == b"F",
        [name, colon, rest @ ..] if colon.kind == Kind::Colon => {
            let is_nested = rest.iter().take_while(|token| token.kind == Kind::Open).count() > 1;
            let is_named =
                is_among(name, "col column cols columns") && (is_nested || !is_header(rest));
            // As in `rows, cols = 3, 3`.
            let is_pair = *at > 0 && is_among(&tokens[at - 1], "row rows");
            is_list(rest) && !is_pair && (is_named || is_numbered_column(name))
        }
        [name, number, colon, rest @ ..]
            if is_column(name) && number.len() <= 2 && number.kind != Kind::Close =>
        {
            match colon.kind {
                Kind::Colon => is_list(rest),
                _ => *at == 0 && entries(&tokens[1..]).len() > 3 && !is_header(&tokens[1..]),
            }
        }
        _ => false,
    };
    let at = (0..tokens.len()).find(is_sign)?;
    let name = tokens[at].text();
    let is_transpose = name.ends_with(b".T") || name.ends_with(b"transpose");
    let is_of_variable = name.len() > 2 && name.ends_with(b".T");
    let is_idle = tokens[..at].iter().any(|token| is_among(token, "def fn function print return"));
    match is_of_variable || (is_transpose || is_idle) && !touches_literal(tokens) {
        true => (!is_idle).then_some(Sign::Apart),
        false => Some(Sign::Firm(format!("\"{}\"", tokens[at]))),
    }
}

/// Whether the line holds tiles, or the start or end of a list on several lines.
fn touches_literal(tokens: &[Token]) -> bool {
    let count = |is_it: fn(&Token) -> bool| tokens.iter().filter(|token| is_it(token)).count();
    count(Token::has_digit) > 3
        || count(|it| matches!(it.text(), b"(" | b"["))
            != count(|it| matches!(it.text(), b")" | b"]"))
}

/// The word by which a comment says that the tiles run down the columns.
#[inline]
pub(super) fn sign_in_comment(comment: &[Token]) -> Option<String> {
    let word = comment
        .iter()
        .take_while(|token| !is_among(token, "not row-major"))
        .find(|token| is_among(token, BY_COLUMN))?;
    Some(format!("\"{word}\""))
}

/// The first few entries of the list that begins here.
fn entries(tokens: &[Token]) -> &[Token] {
    let list = &tokens[tokens.iter().take_while(|token| token.kind == Kind::Open).count()..];
    &list[..list.iter().take(4).take_while(|token| token.is_entry()).count()]
}

fn is_call(name: &Token, open: &Token) -> bool {
    open.text() == b"(" && open.column == name.column + name.len() as u32
}

fn follows_dot(name: &Token, text: &[u8]) -> bool {
    text[..name.column as usize].trim_ascii_end().ends_with(b".")
}

/// Whether the tokens call R's `matrix` or `array` on a vector, which may be on the next line.
pub(super) fn opens_matrix(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| match &tokens[at..] {
        [name, open, rest @ ..] if matches!(name.text(), b"matrix" | b"array") => {
            let has_vector = rest
                .windows(2)
                .take(24)
                .any(|two| two[0].text() == b"c" && is_call(&two[0], &two[1]));
            let has_side = rest.iter().take(24).any(|token| is_among(token, "nrow ncol"));
            is_call(name, open)
                && (has_vector || has_side || rest.is_empty() && name.text() == b"matrix")
        }
        _ => false,
    })
}

/// Square brackets are another language's, and hold rows.
pub(super) fn says_by_row(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|token| token.text() == b"[")
        || tokens
            .windows(3)
            .any(|three| three[0].text() == b"byrow" && is_among(&three[2], "t true"))
}

/// Names the argument in `matrix(c(…), 2)`, so that it is read as a side.
pub(super) fn name_rows(tokens: &mut Vec<Token>) {
    let is_lone = |three: &[Token]| {
        three[0].kind == Kind::Close && three[1].kind == Kind::Number && !three[2].is_entry()
    };
    if let Some(at) = tokens.windows(3).position(is_lone) {
        tokens.insert(at + 1, Token::new(Kind::Word, NO_TILE, b"nrow"));
    }
}
