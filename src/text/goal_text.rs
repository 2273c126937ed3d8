//! Reads a goal: a name, a board, or a grid with open cells or tiles of its own.
//!
//! Such a grid need be no permutation, so nothing would show a wrong guess at how to read it. It is
//! therefore read in one plain way, and all else is left to the reader of boards.

use std::{io, str::FromStr};

use super::{ReadError, Reader, lines, unicode};
use crate::puzzle::{Goal, Kind, Name, Shape, Target};

/// Reads a goal as `--goal` does, from a text or the content of a file.
///
/// ```
/// use fbound::text::{Reader, parse_goal};
///
/// let goal = parse_goal(b"R R G\nG B _", None)?;
/// let board = Reader::new(&b"GRB/R_G"[..]).goal(goal.clone()).next().unwrap()?;
/// assert_eq!(board.to_string(), "G R B/R _ G");
/// assert!(goal.is_reachable_from(&board));
/// # Ok::<(), fbound::text::ReadError>(())
/// ```
#[inline]
pub fn parse_goal(bytes: &[u8], size: Option<Shape>) -> Result<Goal, ReadError> {
    let text = io::read_to_string(lines::decoded(bytes)).unwrap_or_default();
    let text = text.trim_start_matches('\u{feff}');
    if let Some(named) = named(text.trim()) {
        return named;
    }
    match (grid(&rows(text), size), Reader::new(bytes).size(size).only_board()) {
        // The rows of an ordinary board may begin with their numbers, or with stars for bullets.
        (Some(Ok(target)), Ok(board)) if board.shape().area() < target.shape().area() => {
            Ok(Goal::Board(board))
        }
        (Some(Ok(target)), _) if target.board().names().is_some() || !target.is_one_board() => {
            Ok(Goal::Custom(target))
        }
        (Some(Ok(target)), _) if text.contains('*') => Ok(Goal::Board(target.board().clone())),
        (_, Ok(board)) => Ok(Goal::Board(board)),
        (Some(Err(fault)), Err(_)) => Err(ReadError::of_all(fault)),
        (_, Err(error)) => Err(error),
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    #[inline]
    fn from_str(text: &str) -> Result<Goal, ReadError> {
        parse_goal(text.as_bytes(), None)
    }
}

fn named(text: &str) -> Option<Result<Goal, ReadError>> {
    let text = text.to_ascii_lowercase();
    let mut all = Goal::NAMED.iter().chain([&Goal::Fringe]);
    if let Some(goal) = all.find(|goal| goal.to_string() == text) {
        return Some(Ok(goal.clone()));
    }
    // A file may go on with a board after such a line.
    let count = text.strip_prefix("rows:").filter(|rest| rest.split_whitespace().count() < 2)?;
    let count = count.trim().parse().ok().filter(|count| (1..=Shape::MAX_SIDE).contains(count));
    let fault =
        || ReadError::of_all("after rows: comes the number of rows to solve, such as rows:1");
    Some(count.map(Goal::Rows).ok_or_else(fault))
}

/// The words of each row, without titles, labels, comments and the lines of a drawn table.
fn rows(text: &str) -> Vec<Vec<String>> {
    let (mut line, mut rows) = (String::new(), Vec::new());
    for written in text.split(['\n', '\r']) {
        unicode::simplify(written, &mut line);
        let cells = line.rsplit([':', '=']).next().unwrap_or_default();
        let is_prose =
            |word: &str| word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
        let is_title = rows.is_empty() && !cells.contains('/') && cells.split(' ').any(is_prose);
        let is_comment = line.starts_with("# ")
            && line.split(' ').any(|it| it.len() > 1 && it.contains(char::is_alphabetic));
        if is_title || is_comment || line.contains("---") || line.starts_with("```") {
            continue;
        }
        // Where spaces or commas part the cells, a semicolon ends a row.
        let ends: &[char] =
            if cells.trim().contains([' ', ',']) { &['/', ']', ')', ';'] } else { &['/'] };
        rows.extend(
            cells.split(ends).map(words).filter(|row| row.iter().any(|word| !word.is_empty())),
        );
    }
    // One empty cell is the blank, if its row needs it.
    let is_even = rows.iter().all(|row| row.len() == rows[0].len());
    if !is_even
        || rows.iter().flatten().filter(|word| ["", "0", "_"].contains(&&word[..])).count() > 1
    {
        rows.iter_mut().for_each(|row| row.retain(|word| !word.is_empty()));
    }
    rows
}

/// An empty cell gives an empty word.
fn words(row: &str) -> Vec<String> {
    let row = row.rsplit(['[', '(']).next().unwrap_or_default();
    let inner = row.trim().strip_prefix('|').and_then(|row| row.strip_suffix('|'));
    let cells = inner.unwrap_or(row).split([',', ';', '|', '\t']);
    let cells = cells.map(|cell| cell.trim_matches([' ', '"', '\'', ']', ')']));
    let words = cells
        .flat_map(|cell| cell.split(' ').filter(move |word| !word.is_empty() || cell.is_empty()));
    words.map(String::from).collect()
}

/// Takes each word for a cell, or else each word for a row, and each character for a cell. `None`
/// if in neither way they are all tiles.
fn grid(rows: &[Vec<String>], size: Option<Shape>) -> Option<Result<Target, String>> {
    let characters = |word: &String| Vec::from_iter(word.chars().map(String::from));
    let is_alone = rows.iter().flatten().count() == 1;
    let is_file_name =
        |word: &String| word.contains(char::is_lowercase) && (is_alone || word.contains('.'));
    let is_compact = (rows.len() == 1 || rows.iter().all(|row| row.len() == 1))
        && rows.iter().flatten().all(|word| word.len() > 1)
        && !rows.iter().flatten().any(is_file_name);
    let compact = is_compact.then(|| Vec::from_iter(rows.iter().flatten().map(characters)));
    let by_word = target(rows, size);
    match compact.and_then(|rows| target(&rows, size)) {
        Some(Ok(target)) if !matches!(by_word, Some(Ok(_))) => Some(Ok(target)),
        by_character => by_word.or(by_character),
    }
}

fn target(rows: &[Vec<String>], size: Option<Shape>) -> Option<Result<Target, String>> {
    let words = || rows.iter().flatten();
    let is_number = |word: &String| word.parse::<u32>().is_ok_and(|number| number > 0);
    let has_numbers = words().any(is_number);
    let cells = words().map(|word| kind(word, has_numbers)).collect::<Option<Vec<Kind>>>()?;
    let count = |kind: Kind| cells.iter().filter(|&&it| it == kind).count();
    let cells = match (count(Some(Name::BLANK)), count(None)) {
        (0, 0) if rows.len() <= 1 && (!has_numbers || cells.len() == 1) => return None,
        (0, 0) => return Some(Err("it has no blank, which is written 0 or _".into())),
        (2.., _) => return Some(Err("it has several blanks; write * for any tile".into())),
        (0, 1) => cells.iter().map(|kind| kind.or(Some(Name::BLANK))).collect(),
        _ => cells,
    };
    Some(shape(rows, cells.len(), size).map(|shape| Target::new(shape, &cells)))
}

/// Among numbers, the only letters are those that stand for the blank.
fn kind(word: &str, is_among_numbers: bool) -> Option<Kind> {
    let name = match word.to_ascii_uppercase().as_bytes() {
        b"*" => return Some(None),
        b"" | b"_" | b"." | b"-" | b"#" => Name::BLANK,
        b"X" | b"B" | b"E" if is_among_numbers => Name::BLANK,
        &[letter @ b'A'..=b'Z'] if !is_among_numbers => Name::Letter(letter.into()),
        _ => Name::Number(word.parse().ok().filter(|&number| number <= Name::GREATEST)?),
    };
    Some(Some(name))
}

fn shape(rows: &[Vec<String>], area: usize, size: Option<Shape>) -> Result<Shape, String> {
    let (height, width, side) = (rows.len(), rows[0].len(), area.isqrt());
    let (height, width) = match size {
        _ if rows.iter().any(|row| row.len() != width) => {
            return Err("its rows differ in length".into());
        }
        Some(size) if size.area() == area && [1, size.rows()].contains(&height) => return Ok(size),
        Some(size) => return Err(format!("it is {height}x{width}, but the size given is {size}")),
        None if height > 1 => (height, width),
        None if side * side == area => (side, side),
        None => return Err("its shape is unknown: put / between its rows, or give --size".into()),
    };
    Shape::new(height, width).map_err(|error| error.to_string())
}
