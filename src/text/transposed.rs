//! Code that lists a board column by column. Its author may mean either reading, so it is refused.

use super::ReadError;
use super::heading::counts_up;
use super::label::is_among;
use super::token::{Kind, NO_TILE, Token};

/// Functions that fill by columns or transpose. NumPy's `reshape`, which does not, follows a dot.
const CALLS: &str = "reshape cbind hcat horzcat transpose .transpose np.transpose \
    np.column_stack column_stack";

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

/// What shows that the tiles on or around this line run down the columns.
pub(super) fn sign(tokens: &[Token], text: &[u8]) -> Option<String> {
    // MATLAB's transpose is a quote that closes no string.
    let quote = text.iter().position(|&byte| byte == b'\'');
    if let Some((before, after)) = quote.map(|at| text.split_at(at))
        && matches!(before, [.., b']' | b')'] | [.., b']' | b')', b'.'])
        && matches!(after, [_] | [_, b';' | b',' | b' ' | b')', ..])
        && tokens.last().is_some_and(|last| last.column as usize + 2 >= before.len())
    {
        return Some("the ' after the bracket".into());
    }
    let is_column = |token: &Token| is_among(token, "col column");
    let is_numbered_column = |token: &Token| {
        let stem = token.text().iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        stem < token.len() && is_column(&Token::new(Kind::Word, NO_TILE, &token.text()[..stem]))
    };
    let is_list = |rest: &[Token]| {
        let mut entries = rest.iter().skip_while(|token| token.kind == Kind::Open);
        entries.by_ref().take(2).filter(|token| token.is_entry()).count() == 2
    };
    let is_sign = |at: &usize| match &tokens[*at..] {
        [name, ..] if name.kind == Kind::Number => false,
        [name, ..] if is_among(name, "column-major column-wise columnwise") => true,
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
            is_numbered_column(name) && is_list(rest) || is_nested && is_among(name, "cols columns")
        }
        [name, number, colon, rest @ ..] if is_column(name) && number.len() <= 2 => {
            let is_header = *at > 0 || counts_up(&tokens[1..]);
            is_list(rest) && (colon.kind == Kind::Colon || colon.is_entry() && !is_header)
        }
        _ => false,
    };
    (0..tokens.len()).find(is_sign).map(|at| format!("\"{}\"", tokens[at]))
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
            let has_vector =
                rest.windows(2).any(|two| two[0].text() == b"c" && is_call(&two[0], &two[1]));
            is_call(name, open) && (has_vector || rest.is_empty() && name.text() == b"matrix")
        }
        _ => false,
    })
}

pub(super) fn says_by_row(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|three| three[0].text() == b"byrow" && is_among(&three[2], "t true"))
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
