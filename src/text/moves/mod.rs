//! Text to moves.

mod boards;
mod remarks;
mod replay;
mod slides;

use std::{borrow::Cow, io, str::FromStr};

pub use replay::Replay;

use super::{Notation, lines, unicode};
use crate::puzzle::{Board, Metric, Move};

const MAX_MOVES: usize = 10_000_000;

const WORDS: [(&str, Move); 9] = [
    ("up", Move::Up),
    ("down", Move::Down),
    ("left", Move::Left),
    ("right", Move::Right),
    ("north", Move::Up),
    ("south", Move::Down),
    ("west", Move::Left),
    ("east", Move::Right),
    ("v", Move::Down),
];

const ARROWS: [(&str, Move); 4] = [
    ("^↑⬆⇧⇑▲🔼", Move::Up),
    ("v↓⬇⇩⇓▼🔽", Move::Down),
    ("<←⬅⇦⇐◀", Move::Left),
    (">→➡⇨⇒▶", Move::Right),
];

/// Moves as someone wrote them: directions, the numbers of the tiles that slide, or the boards
/// along the way.
///
/// It parses from letters in either case, runs (`R2D3`), words (`Up, Left`, `slide 7 down`),
/// arrows and tile numbers, with any separators and brackets. What they do depends on a board and a notation.
///
/// ```
/// use fbound::text::{MoveList, Notation};
///
/// let board = "1 2 3/0 4 5/7 8 6".parse()?;
/// let list: MoveList = "Left, Left, Up".parse()?;
/// assert_eq!(list.replay(&board, Notation::Blank).error.unwrap().index(), Some(0));
/// assert_eq!(list.replay(&board, Notation::Tile).board.to_string(), "1 2 3/4 5 6/7 8 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct MoveList {
    written: Written,
    /// Only the board that they are played on shows whether numbers are tiles or boards.
    text_of_numbers: Box<str>,
    /// As `D left` does, which on a board of letters is one move.
    mixes_letters_and_words: bool,
    metric: Metric,
}

impl PartialEq for MoveList {
    fn eq(&self, other: &MoveList) -> bool {
        (&self.written, self.metric) == (&other.written, other.metric)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Written {
    Directions(Vec<Move>),
    /// The digits of each number.
    Tiles(Vec<Box<str>>),
    /// The name of each tile, and where it goes.
    Slides(Vec<(Box<str>, Move)>),
    Boards(Box<str>),
}

/// Text that is no list of moves, or a move that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct MovesError {
    index: Option<usize>,
    cause: String,
}

impl MovesError {
    /// For an illegal move, the number of moves before it.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    fn unreadable(cause: String) -> MovesError {
        MovesError { index: None, cause }
    }
}

impl MoveList {
    /// Reads the content of a file, in UTF-8 or UTF-16.
    pub fn from_bytes(bytes: &[u8]) -> Result<MoveList, MovesError> {
        let text = io::read_to_string(lines::decoded(bytes)).unwrap_or_default();
        if text.contains("\0\0") || text.bytes().any(|byte| byte != 0 && lines::is_binary(byte)) {
            return Err(MovesError::unreadable("this is a binary file, not text".into()));
        }
        text.replace(['\0', '\u{feff}'], "").parse()
    }

    /// Whether the moves are tile numbers, which mean the same in every notation.
    pub fn names_tiles(&self) -> bool {
        matches!(self.written, Written::Tiles(_))
    }

    /// The notation in which the moves are written. Where they are only directions, they do not
    /// show whether those are the tile's or the blank's, and the notation that is `given` decides.
    pub(crate) fn notation(&self, given: Notation) -> Notation {
        match self.written {
            Written::Tiles(_) => Notation::Numbers,
            Written::Slides(_) => Notation::Words,
            _ if given.follows_the_tile() => Notation::Tile,
            _ => Notation::Blank,
        }
    }

    /// Counts and plays the moves under `metric`. Under [`Metric::Multi`], steps in one direction
    /// are one move, and a number may name any tile in the blank's row or column.
    #[must_use]
    pub fn metric(self, metric: Metric) -> MoveList {
        MoveList { metric, ..self }
    }

    /// Plays the moves up to the first illegal one.
    ///
    /// Directions are the tile's under [`Notation::Tile`] and [`Notation::Words`], and otherwise the blank's.
    pub fn replay(&self, start: &Board, notation: Notation) -> Replay {
        let (metric, mut replay) = (self.metric, Replay::new(start, self.metric));
        let result = match &self.written {
            Written::Directions(_) if self.mixes_letters_and_words && start.has_letters() => {
                let cause = "a letter here could be a tile or a direction; write moves like \"slide D left\"";
                return Replay { error: Some(MovesError::unreadable(cause.into())), ..replay };
            }
            Written::Directions(ways) => {
                metric.split(ways).try_for_each(|run| replay.go(run[0], run.len(), notation))
            }
            Written::Tiles(numbers) => {
                apart(numbers, start).iter().try_for_each(|number| replay.push_tile(number, None))
            }
            Written::Slides(slides) => {
                slides.iter().try_for_each(|(tile, way)| replay.push_tile(tile, Some(*way)))
            }
            Written::Boards(text) => return boards::replay(text, start, metric),
        };
        let text = &self.text_of_numbers;
        match result {
            Err(_) if replay.error.is_none() && boards::are_likelier(text, start) => {
                boards::replay(text, start, metric)
            }
            _ => replay.end(result),
        }
    }

    /// The board from which the moves lead to `end`.
    ///
    /// ```
    /// use fbound::text::{MoveList, Notation};
    ///
    /// let board = "RRD".parse::<MoveList>()?.undo(&"1 2 3/4 5 6/7 8 0".parse()?, Notation::Blank)?;
    /// assert_eq!(board.to_string(), "1 2 3/0 4 5/7 8 6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&self, end: &Board, notation: Notation) -> Result<Board, MovesError> {
        let unreadable = |cause: &str| Err(MovesError::unreadable(cause.into()));
        let (count, written) = match &self.written {
            Written::Directions(ways) => {
                let back = ways.iter().rev().map(|way| way.opposite());
                (self.metric.length(ways), Written::Directions(back.collect()))
            }
            Written::Boards(_) => return unreadable("these are boards, and no moves to undo"),
            _ if self.metric == Metric::Multi => {
                return unreadable(
                    "a multi-tile move can be undone only as a direction and a count",
                );
            }
            Written::Tiles(numbers) => {
                let back = Vec::from_iter(apart(numbers, end).iter().rev().cloned());
                (back.len(), Written::Tiles(back))
            }
            Written::Slides(slides) => {
                let back = slides.iter().rev().map(|(tile, way)| (tile.clone(), way.opposite()));
                (slides.len(), Written::Slides(back.collect()))
            }
        };
        let back = MoveList { written, text_of_numbers: "".into(), ..*self };
        let Replay { board, error, .. } = back.replay(end, notation);
        let Some(error) = error else { return Ok(board) };
        let Some(undone) = error.index else {
            return unreadable("a tile's name could mean two moves; give their directions");
        };
        let (index, number) = (Some(count - undone - 1), count - undone);
        let cause = format!("move {number} cannot be undone on the board after it, {board}");
        Err(MovesError { index, cause })
    }
}

/// Where every tile is one digit, numbers need no separators.
fn apart<'a>(numbers: &'a [Box<str>], board: &Board) -> Cow<'a, [Box<str>]> {
    match numbers {
        [digits] if board.named_tiles().all(|name| name.number() < 10) => {
            digits.chars().map(|digit| digit.to_string().into()).collect()
        }
        _ => numbers.into(),
    }
}

impl FromStr for MoveList {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<MoveList, MovesError> {
        let written = match Written::as_moves(text) {
            Err(_) if boards::are_in(text) => Written::Boards(text.into()),
            written => written?,
        };
        let text_of_numbers = if matches!(written, Written::Tiles(_)) { text } else { "" }.into();
        let words = || text.split(|c: char| !c.is_alphanumeric());
        let mixes_letters_and_words = words()
            .any(|word| word.len() == 1 && word.contains(char::is_alphabetic))
            && words()
                .any(|word| Move::ALL.iter().any(|way| way.word().eq_ignore_ascii_case(word)));
        Ok(MoveList {
            written,
            text_of_numbers,
            mixes_letters_and_words,
            metric: Metric::default(),
        })
    }
}

impl Written {
    fn as_moves(text: &str) -> Result<Written, MovesError> {
        if let Some(stray) = text.chars().find(|&c| is_other_arrow(c)) {
            return Err(MovesError::unreadable(format!("\"{stray}\" is no move")));
        }
        let (text, count) = remarks::set_aside(&text.to_lowercase())?;
        let text = plain_text(text);
        let miscount = |count, found| {
            Err(MovesError::unreadable(format!("the text counts {count} moves, and has {found}")))
        };
        if text.split(|c: char| !c.is_alphanumeric()).any(|word| word == "slide") {
            let slides = slides::read(&text)?;
            return match count.filter(|&count| count != slides.len()) {
                Some(count) => miscount(count, slides.len()),
                None => Ok(Written::Slides(slides)),
            };
        }
        let (mut ways, mut numbers) = (Vec::new(), Vec::<Box<str>>::new());
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            if word.bytes().all(|byte| byte.is_ascii_digit()) {
                numbers.push(word.into());
            } else if !remarks::FILLER.contains(&word) {
                push_directions(word, &mut ways)?;
            }
        }
        // A count may be of single steps, of runs, or of tiles that are written without a gap.
        let runs = ways.chunk_by(|a, b| a == b).count();
        let digits = if let [only] = &numbers[..] { only.len() } else { numbers.len() };
        let found = ways.len() + numbers.len();
        if let Some(count) = count.filter(|count| ![found, runs + digits].contains(count)) {
            return miscount(count, found);
        }
        match numbers.first() {
            None => Ok(Written::Directions(ways)),
            Some(_) if ways.is_empty() => Ok(Written::Tiles(numbers)),
            Some(number) => Err(MovesError::unreadable(format!(
                "{} stands among directions, where it could be a tile or a count; write a run as R2",
                shorten(number)
            ))),
        }
    }
}

/// Arrows that name none of the four directions must not pass for separators.
fn is_other_arrow(character: char) -> bool {
    matches!(character, '←'..='⇿' | '⬀'..='⬍')
        && ARROWS.iter().all(|(arrows, _)| !arrows.contains(character))
}

/// Lower-case text in which arrows are letters.
fn plain_text(moves: String) -> String {
    let way_of =
        |c: char| ARROWS.iter().find(|(arrows, _)| arrows.contains(c)).map(|&(_, way)| way);
    // Between words or numbers, arrows to the right only separate, and `<` opens a list.
    let first = moves.chars().find(|&c| c.is_alphanumeric() || c != '<' && way_of(c).is_some());
    let are_separators = first.is_some_and(|c| way_of(c).is_none())
        && (moves.ends_with('>') || !moves.contains('<'));
    let is_separator = |c: char| are_separators && "<>→⇒".contains(c);
    // A `v` stays as it is, since it may be part of a word to quote in an error.
    let is_arrow = |c: char| c != 'v' && !is_separator(c);
    let letter = |c: char| way_of(c).filter(|_| is_arrow(c)).map_or(c, Move::letter);
    let has_drawn_arrows = moves.contains("<-");
    let moves = if has_drawn_arrows { moves } else { moves.replace("->", " ") };
    let mut plain = String::new();
    unicode::simplify(&moves.chars().map(letter).collect::<String>(), &mut plain);
    plain.to_ascii_lowercase()
}

/// Reads directions that stand together, each with an optional count after it: `r2d`, `upleft`.
fn push_directions(word: &str, ways: &mut Vec<Move>) -> Result<(), MovesError> {
    let mut rest = word;
    while !rest.is_empty() {
        let by_word = WORDS.iter().find_map(|&(name, way)| Some((way, rest.strip_prefix(name)?)));
        let by_letter = || {
            Move::ALL
                .into_iter()
                .find_map(|way| Some((way, rest.strip_prefix(way.letter().to_ascii_lowercase())?)))
        };
        let (way, after) = by_word.or_else(by_letter).ok_or_else(|| {
            // A word that only begins like a move, as `last` does, is quoted whole.
            let is_prose = word.len() - rest.len() == 1;
            let (rest, place) = if is_prose { (word, ways.len()) } else { (rest, ways.len() + 1) };
            MovesError::unreadable(format!(
                "\"{}\" at move {place} is no move; write U, D, L and R, runs such as R2, words, arrows or tile numbers",
                shorten(rest)
            ))
        })?;
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &after[..after.len() - rest.len()];
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        if count == 0 {
            return Err(MovesError::unreadable(format!(
                "the run {way}{} has no moves",
                shorten(digits)
            )));
        }
        if count > MAX_MOVES - ways.len() {
            return Err(MovesError::unreadable(format!(
                "a solution has at most {MAX_MOVES} moves"
            )));
        }
        ways.extend(std::iter::repeat_n(way, count));
    }
    Ok(())
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(16) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
