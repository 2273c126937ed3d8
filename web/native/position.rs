//! Reads a board and its goal, and tells all about them that takes no search.

use std::sync::{Arc, Mutex};

use fbound::front::{Failure, record, values};
use fbound::puzzle::{Board, Goal, Shape};
use fbound::render::answer::{self, Remedy};
use fbound::search::locked;
use fbound::text::Reader;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Smaller tiles could be neither read nor touched.
const MAX_SIDE: usize = 20;

/// Each text is as the command would take it.
#[derive(Deserialize)]
pub struct Puzzle {
    /// With none, the board is the solved one.
    board: Option<String>,
    goal: String,
    size: Option<String>,
    /// Whether the size is only for a text that does not show its own.
    #[serde(default)]
    pasted: bool,
}

pub struct Position {
    pub board: Board,
    pub goal: Goal,
    notes: Vec<String>,
}

impl Puzzle {
    pub fn read(&self) -> Result<Position, Failure> {
        let size = self.size.as_deref().map(str::parse).transpose().map_err(Failure::bad_input)?;
        let goal_of = |size| values::goal(&self.goal, self.goal.as_bytes(), size);
        let goal = match self.pasted {
            true => goal_of(None).or_else(|failure| goal_of(size).or(Err(failure)))?,
            false => goal_of(size)?,
        };
        let position = match &self.board {
            None => {
                let shape = values::required_size(size, &goal)?;
                let board = goal.board(shape).map_err(Failure::bad_input)?;
                Position { board, goal, notes: Vec::new() }
            }
            Some(text) if self.pasted => pasted(text, &goal, size)?,
            Some(text) => first_board(text, &goal, size, false)?,
        };
        match position.board.shape() {
            shape if shape.rows().max(shape.cols()) > MAX_SIDE => {
                Err(Failure::bad_input(format_args!(
                    "this page has room for {MAX_SIDE} rows and columns; the fbound command takes {shape} too"
                )))
            }
            _ => Ok(position),
        }
    }
}

/// Where the command would ask for the size, or for leave to take the goal from the text, it has it.
fn pasted(text: &str, goal: &Goal, size: Option<Shape>) -> Result<Position, Failure> {
    let plainly = first_board(text, goal, None, false);
    let said = plainly.as_ref().map_or_else(|it| it.message.clone(), |it| it.notes.concat());
    let mut position = match plainly {
        _ if said.contains("--goal") => first_board(text, goal, None, true).or(plainly),
        Err(_) if said.contains("--size") => first_board(text, goal, size, false).or(plainly),
        _ => plainly,
    }?;
    let shape = position.board.shape();
    let other = size.filter(|&size| size != shape && size.area() == shape.area());
    let note =
        |size| format!("it is read as {shape}. If it is {size}, begin it with a line “{size}”");
    position.notes.extend(other.map(note));
    Ok(position)
}

fn first_board(
    text: &str,
    goal: &Goal,
    size: Option<Shape>,
    has_its_goal: bool,
) -> Result<Position, Failure> {
    let notices = Arc::new(Mutex::new(Vec::new()));
    let sink = notices.clone();
    let reader = Reader::new(text.as_bytes()).size(size).goal_from_input(has_its_goal);
    let mut reader = (if has_its_goal { reader } else { reader.goal(goal.clone()) })
        .on_notice(move |notice| locked(&sink).push(notice.to_owned()));
    let board = reader.next().expect("a text without a board is an error")?;
    let goal = record::goal(reader.record(), goal);
    // A fault further on may show that the first board was misread.
    let has_more = reader.next().transpose()?.is_some();
    let mut notes = locked(&notices).split_off(0);
    // The command would go on to the other boards.
    notes.retain(|note| !note.contains("each key's board"));
    notes.extend(has_its_goal.then(|| "the goal is taken from the text too".into()));
    notes.extend(has_more.then(|| "the text holds several boards, and this is the first".into()));
    Ok(Position { board, goal, notes })
}

impl Position {
    pub fn described(&self) -> Result<impl Serialize + use<>, Failure> {
        let Position { board, goal, notes } = self;
        let shape = board.shape();
        let solved = goal.board(shape).map_err(Failure::bad_input)?;
        let notes = Vec::from_iter(notes.iter().map(|note| crate::in_the_pages_words(note)));
        let homes = solved.cells_by_tile();
        let tiles = board.tiles().iter().map(|&tile| {
            json!({ "name": board.name(tile).to_string(), "home": homes[tile.index()].index() })
        });
        let remedy = (!goal.is_reachable_from(board)).then(|| {
            let Remedy { advice, swap, other_goal } = answer::remedy(board, goal);
            let (swap, goal) =
                (swap.map(|it| it.map(|cell| cell.0)), other_goal.map(Goal::to_string));
            json!({ "advice": advice, "swap": swap, "goal": goal })
        });
        Ok(json!({
            "board": board.to_string(), "goal": goal.to_string(), "size": shape.to_string(),
            "rows": shape.rows(), "cols": shape.cols(),
            "tiles": Vec::from_iter(tiles),
            "target": answer::goal_cells(goal, shape),
            "solved": goal.is_met_by(board), "remedy": remedy, "notes": notes,
        }))
    }
}
