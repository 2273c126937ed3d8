//! Text that lists a board column by column. Its author may mean either reading, so it is refused.

use super::row::Queue;
use super::sides::counts_up;
use crate::text::ReadError;
use crate::text::free::lex::{Kind, Line, Token, classify};
use crate::text::notices::{Notices, Topic};

/// Functions that fill by columns or transpose. NumPy's `reshape`, which does not, follows a dot.
const CALLS: &str =
    "reshape cbind hcat horzcat transpose .transpose np.transpose np.column_stack column_stack";
const BY_COLUMN: &str = "column-major column-wise columnwise";

/// The stem and the number of a name such as `t7`.
pub fn numbered_name(name: &str) -> Option<(&str, u16)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?)).filter(|_| stem.starts_with(char::is_alphabetic))
}

/// Refuses the names of tiles' columns if they are out of order, as `t0 t1 t10 t2` are.
pub fn check_names<'a>(line: u64, names: impl Iterator<Item = &'a str>) -> Result<(), ReadError> {
    let names = Vec::from_iter(names.filter_map(|name| Some((numbered_name(name)?, name))));
    // No board has fewer than four tiles.
    let runs = names.chunk_by(|a, b| a.0.0 == b.0.0).filter(|run| run.len() >= 4);
    let Some([(_, early), (_, late)]) =
        runs.flat_map(|run| run.windows(2)).find(|it| it[0].0 > it[1].0)
    else {
        return Ok(());
    };
    let advice = "tiles are read from left to right, so put the columns in order";
    Err(ReadError::at(line, format!("{early} stands before {late}; {advice}")))
}

fn refusal(line: u64, sign: &str) -> ReadError {
    let advice = "write the board row by row, without it";
    ReadError::at(
        line,
        format!("with {sign}, the tiles may run column by column or row by row; {advice}"),
    )
}

pub(super) fn check_comment(line: &Line<'_>) -> Result<(), ReadError> {
    let mut words = line.comment.iter().take_while(|token| !token.is("not row-major"));
    words
        .find(|word| word.is(BY_COLUMN))
        .map_or(Ok(()), |word| Err(refusal(line.number, &format!("\"{word}\""))))
}

/// Refuses a line whose words show that tiles run down the columns. Returns whether it only
/// transposes a variable, which gets a notice.
pub(super) fn check(line: &Line<'_>, notices: &mut Notices) -> Result<bool, ReadError> {
    let tokens = &line.tokens[..];
    let names = tokens.iter().filter(|token| token.kind != Kind::Number);
    check_names(line.number, names.map(|token| line.text_of(token)))?;
    // MATLAB's transpose is a quote that closes no string.
    if let Some(at) = line.text.iter().position(|&byte| byte == b'\'')
        && let ([.., b']' | b')'] | [.., b']' | b')', b'.'], after) = line.text.split_at(at)
        && after.get(1).is_none_or(|next| b";, )".contains(next))
        && tokens.last().is_some_and(|last| last.column as usize + 2 >= at)
    {
        return Err(refusal(line.number, "the ' after the bracket"));
    }
    let Some(at) = (0..tokens.len()).find(|&at| is_sign(line, at)) else { return Ok(false) };
    let name = line.text_of(&tokens[at]);
    let count = |marks| tokens.iter().filter(|token| token.is(marks)).count();
    // The line has tiles, or the start or end of a list on several lines.
    let has_literal =
        tokens.iter().filter(|it| it.has_digit()).count() > 3 || count("( [") != count(") ]");
    let changes_nothing = tokens[..at].iter().any(|token| token.is("def fn function print return"));
    let is_transpose = name.ends_with(".T") || name.ends_with("transpose");
    let is_of_variable = name.ends_with(".T") && name != ".T";
    if !is_of_variable && (has_literal || !is_transpose && !changes_nothing) {
        return Err(refusal(line.number, &format!("\"{name}\"")));
    } else if !changes_nothing {
        notices.tell(Topic::Transpose, line.number, || {
            "this transpose is ignored; boards are read as written".into()
        });
    }
    Ok(true)
}

fn is_sign(line: &Line<'_>, at: usize) -> bool {
    let (before, [name, rest @ ..]) = line.tokens.split_at(at) else { return false };
    let follows = |count, words| before.iter().rev().take(count).any(|token| token.is(words));
    let text_before = &line.text[..name.column as usize];
    let is_list = |rest: &[Token]| entries(rest).iter().filter(|it| it.has_digit()).count() > 1;
    match (line.text_of(name), rest) {
        _ if name.kind == Kind::Number => false,
        _ if name.is(BY_COLUMN) => !follows(2, "not never than"),
        // R's `t` takes a matrix; `t(s)` heads a column of times.
        ("t", [open, _, inner, ..]) if name.is_called_by(open) => inner.kind == Kind::Open,
        (_, [open, ..]) if name.is_called_by(open) => {
            name.is(CALLS) && !text_before.trim_ascii_end().ends_with(b".")
        }
        (word, _) if word.ends_with(".T") => true,
        ("T", _) => text_before.ends_with(b"^"),
        ("order", [_, value, ..]) => value.text() == b"F",
        // As in `columns: 8 5 1` and `col1: 8 5 1`, but not `rows, cols = 3, 3`.
        (word, [colon, list @ ..]) if colon.kind == Kind::Colon => {
            let is_nested = list.len() - Kind::Open.skip(list).len() > 1;
            let is_named =
                name.is("col column cols columns") && (is_nested || !counts_up(entries(list)));
            let stem = word.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
            let is_numbered =
                stem != word && ["col", "column"].contains(&&stem.to_ascii_lowercase()[..]);
            (is_named || is_numbered) && is_list(list) && !follows(1, "row rows")
        }
        // As in `Column 1: 8 5 1`.
        (_, [number, next, list @ ..]) if name.is("col column") && number.len() <= 2 => {
            match next.kind {
                _ if number.kind == Kind::Close => false,
                Kind::Colon => is_list(list),
                _ => at == 0 && entries(rest).len() > 3 && !counts_up(entries(rest)),
            }
        }
        _ => false,
    }
}

/// The first few entries of the list that begins here.
fn entries(tokens: &[Token]) -> &[Token] {
    let list = Kind::Open.skip(tokens);
    &list[..list.iter().take(4).take_while(|token| token.is_entry()).count()]
}

/// A call of R's `matrix`, which fills by columns unless an argument says otherwise.
pub(super) struct Matrix {
    line: u64,
    /// How many brackets are open around it.
    pub depth: usize,
    rows_before: u64,
    is_by_row: bool,
}

impl Matrix {
    /// The call on this line, if there is one. Its vector may be on the next.
    pub fn find(line: &Line<'_>, depth: usize, queue: &Queue) -> Option<Matrix> {
        let is_call = |at: usize| {
            let [name, open, rest @ ..] = &line.tokens[at..] else { return false };
            // The vector or a side comes within the tokens of a 4x4 board.
            let near = &rest[..rest.len().min(24)];
            let has_vector =
                || near.windows(2).any(|it| it[0].text() == b"c" && it[0].is_called_by(&it[1]));
            matches!(name.text(), b"matrix" | b"array")
                && name.is_called_by(open)
                && (has_vector()
                    || near.iter().any(|it| it.is("nrow ncol"))
                    || rest.is_empty() && name.is("matrix"))
        };
        let call = Matrix { line: line.number, depth, rows_before: queue.count, is_by_row: false };
        (0..line.tokens.len()).any(is_call).then_some(call)
    }

    pub fn read_arguments(&mut self, tokens: &mut Vec<Token>) {
        // Square brackets are another language's, and hold rows.
        self.is_by_row |= tokens[0].text() == b"["
            || tokens.windows(3).any(|it| it[0].text() == b"byrow" && it[2].is("t true"));
        // The bare argument in `matrix(c(…), 2)` is the number of rows.
        let is_bare = |it: &[Token]| {
            it[0].kind == Kind::Close && it[1].kind == Kind::Number && !it[2].is_entry()
        };
        if let Some(at) = tokens.windows(3).position(is_bare) {
            tokens.insert(at + 1, classify(b"nrow"));
        }
    }

    /// Takes back the call's rows, unless it fills by rows.
    pub fn finish(self, queue: &mut Queue) -> Result<(), ReadError> {
        if self.is_by_row {
            return Ok(());
        }
        let count = queue.since(self.rows_before).count();
        queue.rows.truncate(queue.rows.len() - count);
        let cause = "R fills this matrix column by column, but it may be meant row by row; \
            add byrow=TRUE, with the tiles row by row";
        Err(ReadError::at(self.line, cause))
    }
}
