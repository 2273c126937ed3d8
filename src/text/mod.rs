//! Text to boards and moves, and back.
//!
//! A [`Reader`] first asks what kind of text it has. JSON and tables with a header go through
//! their parsers, and only the board's own field is read as a board. In free text it tries the few
//! possible readings, and takes the first that makes a permutation.
//!
//! ```
//! use fbound::{puzzle::Board, text::Reader};
//!
//! let text = "Puzzle 1\n8 _ 4\n5 6 2\n1 7 3\n\n[[5, 4, 2], [1, 0, 3]]\n";
//! let boards: Vec<Board> = Reader::new(text.as_bytes()).collect::<Result<_, _>>()?;
//! assert_eq!(boards[0], "804/562/173".parse()?);
//! assert_eq!(boards[1].to_string(), "5 4 2/1 0 3");
//! # Ok::<(), fbound::text::ReadError>(())
//! ```

mod error;
mod formats;
mod free;
mod goal_text;
mod goals;
mod item;
mod lines;
mod moves;
mod notation;
mod notices;
mod reader;
mod tile_set;
mod unicode;

pub use error::{ReadError, UnknownName};
pub use formats::{InputFormat, Judge};
pub use goal_text::parse_goal;
pub use item::Record;
pub use moves::{MoveList, MovesError, Replay};
pub use notation::Notation;
pub use reader::{Reader, parse_board};
