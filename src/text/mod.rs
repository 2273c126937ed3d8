//! Text to boards and moves, and back.
//!
//! A [`Reader`] takes boards as people write them. It follows one principle: split the text into
//! tokens, form the few possible readings, and accept the one in which every board is a
//! permutation. Where none fits, or several do, it says so and does not guess.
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

// Bytes become lines, lines become tokens, and tokens become rows.
mod atom;
mod caption;
mod label;
mod lexer;
mod lines;
mod phrase;
mod prose;
mod row;
mod sides;
mod split;
mod stated_goal;
mod token;
mod transposed;
mod unicode;
mod window;

// Rows become boards.
mod diagnose;
mod error;
mod extras;
mod finder;
mod heading;
mod judge;
mod reader;
mod reading;
mod record;
mod shaping;
mod tally;

// Moves.
mod moves;
mod notation;

pub use error::{ReadError, UnknownName};
pub use judge::Judge;
pub use moves::{MoveList, MovesError, Replay};
pub use notation::Notation;
pub use reader::{Reader, parse_board};
