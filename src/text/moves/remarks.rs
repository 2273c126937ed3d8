//! What stands around moves: labels, numbering, a count, and the rest of a printed solution.

use super::{MovesError, push_directions};

/// Words that only join the moves into a sentence.
pub(super) const FILLER: [&str; 6] = ["move", "go", "and", "then", "the", "blank"];

/// The moves in lower-case text, on one line, and their number if the text gives it.
pub(super) fn set_aside(text: &str) -> Result<(String, Option<usize>), MovesError> {
    let mut lines: Vec<&str> =
        text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    if let [_, _, verdict, ..] = lines[..]
        && is_printed(text)
    {
        let count = verdict.split(' ').next().and_then(|number| number.parse().ok());
        return printed_moves(text, verdict).map(|moves| (moves, count));
    }
    let mut count = None;
    match lines[..] {
        [only] => {
            if let Some((moves, remark)) = only.strip_suffix(')').and_then(|it| it.rsplit_once('('))
                && let Some(number) = count_in(remark)
            {
                (lines[0], count) = (moves, Some(number));
            }
        }
        [first, second, ..]
            if first.parse::<usize>().is_ok() && second.starts_with(char::is_alphabetic) =>
        {
            count = lines.remove(0).parse().ok();
        }
        [first, ..] if count_in(first).is_some() => count = count_in(lines.remove(0)),
        [.., last] if count_in(last).is_some() => count = lines.pop().and_then(count_in),
        _ => {}
    }
    let plain = |line| without_numbering(line).unwrap_or_else(|| without_label(line).into());
    Ok((lines.into_iter().map(plain).collect::<Vec<_>>().join(" "), count))
}

/// Whether lower-case text begins as an answer of `fbound solve` does.
pub(super) fn is_printed(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    ["board:", "goal:"].iter().all(|label| lines.next().is_some_and(|line| line.starts_with(label)))
}

/// The moves of a solution as it is printed for people, which are its indented lines.
fn printed_moves(text: &str, verdict: &str) -> Result<String, MovesError> {
    let has_one_board = text.lines().filter(|line| line.starts_with("board:")).count() == 1;
    let lines = text.lines().skip_while(|line| !line.starts_with("  "));
    let moves: Vec<&str> = lines.take_while(|line| line.starts_with("  ")).collect();
    let is_solution =
        verdict.starts_with(|c: char| c.is_ascii_digit()) && !verdict.contains("to go");
    if has_one_board && is_solution && moves.is_empty() == verdict.starts_with("0 ") {
        return Ok(moves.join(" "));
    }
    let cause = "this is not the solution of one board; \
        give the moves alone, as --format moves prints them";
    Err(MovesError::unreadable(cause.into()))
}

/// The number in `3 moves`.
fn count_in(remark: &str) -> Option<usize> {
    let (number, unit) = remark.trim_end_matches(['.', ':']).split_once(' ')?;
    ["move", "moves", "step", "steps"].contains(&unit).then(|| number.parse().ok())?
}

/// The directions of `1. r 2. d 3. r`, if the line is numbered like that.
fn without_numbering(line: &str) -> Option<String> {
    let mut pieces = line.split(['.', ')', ':']);
    let mut number: usize = pieces.next()?.parse().ok()?;
    let mut moves = String::new();
    let last = pieces.next_back()?;
    for piece in pieces {
        number = number.checked_add(1)?;
        let direction = piece.strip_suffix(&number.to_string())?;
        if !direction.ends_with([' ', ',', ';']) || !direction.contains(char::is_alphabetic) {
            return None;
        }
        moves += direction;
    }
    (!moves.is_empty()).then(|| moves + last)
}

/// Drops `Moves:`, `Step 3:` or `3.` from the start of a line. A move is never taken for a label.
fn without_label(line: &str) -> &str {
    let is_no_move = |word: &str| {
        word.starts_with(char::is_alphabetic) && push_directions(word, &mut Vec::new()).is_err()
    };
    let is_number = |label: &str| label.trim().parse::<u32>().is_ok();
    if let Some((label, rest)) = line.split_once([':', '='])
        && let mut words = label
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.starts_with(char::is_alphabetic))
            .peekable()
        && (words.peek().is_some() && words.all(is_no_move)
            || is_number(label) && !rest.contains(':'))
    {
        return rest;
    }
    match line.split_once(['.', ')']) {
        Some((label, rest))
            if is_number(label) && rest.trim_start().starts_with(char::is_alphabetic) =>
        {
            rest
        }
        _ => line,
    }
}
