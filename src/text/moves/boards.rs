//! A solution that lists the boards along the way, as many programs of students return it.

use rustc_hash::FxHashSet;

use super::{MovesError, Replay, remarks};
use crate::puzzle::{Board, Goal, Metric, Name, Target};
use crate::text::formats::Formats;
use crate::text::free::{may_hold_board, resembles_board};
use crate::text::item::{Item, StatedGoal};
use crate::text::lines::{Buffer, Lines};
use crate::text::notices::Topic;
use crate::text::tile_set::TileSet;
use crate::text::{ReadError, Reader};

/// They are all held at once.
const MAX_BOARDS: usize = 1_000_000;

struct Step {
    board: Board,
    line: u64,
    /// Programs also print the start and the goal apart from the way between them.
    is_start: bool,
    is_goal: bool,
}

/// Whether a text that is no list of moves may be one of boards.
pub(super) fn are_in(text: &str) -> bool {
    match Reader::new(text.as_bytes()).next() {
        _ if remarks::is_printed(&text.to_lowercase()) => false,
        // Four numbers are a 2x2 board by chance too often.
        Some(Ok(board)) => board.shape().area() > 4,
        // Their shape may be all that is missing.
        _ => text.contains('0') && may_hold_board(text),
    }
}

/// Whether numbers that do not work as sliding tiles are something else: boards, whatever their
/// mistakes, or the places of the blank. One number that is no tile is only a wrong move.
pub(super) fn are_likelier(text: &str, start: &Board) -> bool {
    let shape = start.shape();
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let names = FxHashSet::from_iter(start.named_tiles().map(Name::number));
    let is_tile =
        |number: &&str| number.parse().is_ok_and(|tile| tile > 0 && names.contains(&tile));
    let first = Vec::from_iter(numbers().take(shape.area())).join(" ");
    let has_blank = text.contains(['_', '*']) || numbers().any(|number| number == "0");
    numbers().filter(|number| !is_tile(number)).count() > 1
        || text.matches(['[', '(', '{']).count() > 1
        || has_blank && resembles_board(&first)
        || Reader::new(text.as_bytes()).size(Some(shape)).next().is_some_and(|it| it.is_ok())
}

/// The list may leave out the start, and may run from the goal back to it.
pub(super) fn replay(text: &str, start: &Board, metric: Metric) -> Replay {
    let mut replay = Replay { is_of_boards: true, ..Replay::new(start, metric) };
    let (mut steps, is_whole) = match read_path(text, start) {
        Ok(list) => list,
        Err(error) => {
            let cause = format!("these are no moves, and as a list of boards: {error}");
            return Replay { error: Some(MovesError::unreadable(cause)), ..replay };
        }
    };
    let nearness = |step: &Step| (step.board.looks_like(start), replay.clone().go_to(&step.board));
    if steps.last().map(nearness) > steps.iter().find(|step| !step.is_goal).map(nearness) {
        steps.reverse();
    }
    for (at, Step { board, line, is_goal, .. }) in steps.iter().enumerate() {
        // A goal above the start, or out of reach, is no step of the way.
        let next = steps.get(at + 1).filter(|_| *is_goal);
        if next.is_some_and(|next| next.board.looks_like(start)) {
            continue;
        }
        if replay.go_to(board) || next.is_some() {
            continue;
        } else if is_whole {
            return replay.end(Err(format!("(line {line}) is illegal: no move leads to {board}")));
        }
        let cause = "no move leads to this board, but the boards before it may not have been read as meant; give the list alone";
        replay.error = Some(MovesError::unreadable(ReadError::at(*line, cause).to_string()));
        break;
    }
    replay
}

/// The boards of the way alone, and whether a gap in them is certainly the solution's fault.
fn read_path(text: &str, start: &Board) -> Result<(Vec<Step>, bool), ReadError> {
    // In JSON, they are under their own key, whatever others stand beside it.
    let keys =
        ["path", "solution_path", "solution", "states", "boards", "steps", "moves"].into_iter();
    let mut keys = keys.filter(|key| text.contains(&format!("\"{key}\"")));
    let keyed = keys.find_map(|key| read(text, start, Some(key)).ok());
    let (mut steps, is_whole) = keyed.map_or_else(|| read(text, start, None), Ok)?;
    // The moves themselves may be among the words.
    if text.contains(char::is_alphabetic)
        && steps.iter().all(|it| it.is_goal || it.board.looks_like(start))
    {
        return Err(ReadError::at(
            steps[0].line,
            "only the start or the goal was found; give the solution alone",
        ));
    }
    let is_echo = |step: &Step| step.is_start && step.board.looks_like(start);
    let last = steps.iter().rposition(|step| !step.is_goal).unwrap_or(0);
    for at in [last, 0] {
        if steps.len() > 1 && is_echo(&steps[at]) {
            steps.remove(at);
        }
    }
    let end = steps[steps.len() - 1].board.clone();
    let echoes =
        steps.iter().take(3).take_while(|it| it.board.looks_like(start) || it.board == end);
    let first = echoes
        .enumerate()
        .filter(|(_, it)| it.board.looks_like(start) && !end.looks_like(start))
        .last();
    steps.drain(..first.map_or(0, |(at, _)| at));
    let is_beside_moves = steps.len() == 1 && text.contains(char::is_alphabetic);
    // A node that is printed with its parent shows two boards.
    Ok((steps, is_whole && !is_beside_moves && !text.contains("parent")))
}

/// One board or more, and whether no line was passed over.
fn read(text: &str, start: &Board, key: Option<&str>) -> Result<(Vec<Step>, bool), ReadError> {
    let (mut formats, mut steps) = (Formats::default(), Vec::new());
    let mut lines = Lines { source: &mut text.as_bytes(), buffer: &mut Buffer::default() };
    formats.output.settings.size = Some(start.shape());
    let own_tiles = Target::new(start.shape(), &Vec::from_iter(start.named_tiles().map(Some)));
    formats.output.settings.tile_set =
        start.names().as_ref().and_then(|_| TileSet::of(&Goal::Custom(own_tiles)));
    formats.output.settings.column = key.map(String::from);
    while let Some(item) = formats.next_item(&mut lines)? {
        steps.push(match item {
            Item::Start(start) if steps.len() == MAX_BOARDS => {
                return Err(ReadError::at(start.line, "a solution lists at most a million boards"));
            }
            Item::Start(start) => Step {
                board: start.board,
                line: start.line,
                is_start: start.is_start,
                is_goal: false,
            },
            Item::Goal(StatedGoal { goal: Goal::Board(board), line, is_remark: false, .. })
                if key.is_none() =>
            {
                Step { board, line, is_start: false, is_goal: true }
            }
            Item::Goal(_) => continue,
        });
    }
    let has_told = |topic| formats.output.notices.has_told(topic);
    if let Some(first) = steps.first().filter(|_| has_told(Topic::OtherField)) {
        return Err(ReadError::at(
            first.line,
            "a record holds several boards; give one list of them",
        ));
    }
    let is_whole = !has_told(Topic::PassedOver);
    if steps.is_empty() { Err(ReadError::no_board()) } else { Ok((steps, is_whole)) }
}
