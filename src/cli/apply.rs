//! `fbound apply`.

use std::ffi::OsString;

use crate::puzzle::Board;
use crate::text::{MoveList, Notation};

use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::input::{Input, InputArgs};
use crate::cli::moves_args::MovesArgs;
use crate::cli::options::{PuzzleArgs, TextOrJson};
use crate::cli::{console, scramble};
use crate::front::{record, verify};

const EXAMPLES: &str = r#"Examples:
  fbound apply --size 3x3 --moves ULDLU             The board after a scramble
  fbound apply --size 3x3 --moves RDR --reverse     The board that a solution solves
  fbound apply "1 2 3/0 4 6/7 5 8" --moves "slide 4 left"
  fbound apply --size 4x4 --moves "R2 D L D2" --notation tile | fbound solve"#;

/// Print the board after some moves, or the board that they solve
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "fbound apply [OPTIONS] [INPUT]... --moves <MOVES>...")]
#[command(mut_arg("size", |size| size.help("Rows x columns, where no board shows them")))]
pub struct Args {
    /// A file with the board, the board itself, or - for standard input. With none, the goal
    #[arg(allow_negative_numbers = true)]
    input: Vec<OsString>,

    #[command(flatten)]
    moves: MovesArgs,

    /// Undo the moves, from the last to the first
    #[arg(long)]
    reverse: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    reading: InputArgs,
}

pub fn run(mut args: Args) -> Outcome {
    let goal = args.puzzle.goal()?;
    let input = Input::new(args.puzzle.size, &goal, &args.reading);
    args.moves.give_back_the_board(&mut args.input, &input);
    let moves = args.moves.read(args.input.iter().any(|word| word == "-"))?;
    let start = match args.input.is_empty() {
        true => goal.board(args.puzzle.required_size()?).map_err(Failure::bad_input)?,
        false => input.one_board(&args.input, "apply takes")?.0,
    };
    if args.input.is_empty() && console::has_unread_input() {
        console::idle(
            "standard input",
            "the moves start from the goal unless the input is given as -",
        );
    }
    let (board, shape) = (args.board_after(&start, &moves)?, start.shape());
    console::print(&match args.format {
        TextOrJson::Text => format!("{}{board}\n", scramble::size_line(shape)),
        TextOrJson::Json => record::of_board(&board),
    });
    Ok(Exit::Done)
}

impl Args {
    fn board_after(&self, start: &Board, moves: &MoveList) -> Result<Board, Failure> {
        let notation = moves.notation(self.moves.notation);
        let (replay, source) = (moves.replay(start, notation), self.moves.source());
        verify::check_moves(moves, &replay, self.moves.notation, &source, &console::Terminal)?;
        let play = |is_reversed, notation| match is_reversed {
            true => moves.undo(start, notation),
            false => {
                let replay = moves.replay(start, notation);
                replay.error.map_or(Ok(replay.board), Err)
            }
        };
        play(self.reverse, notation).map_err(|error| {
            let other = if notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
            let remedies = [
                (
                    !self.reverse,
                    notation,
                    format!("with{} --reverse", if self.reverse { "out" } else { "" }),
                ),
                (self.reverse, other, format!("with --notation {other}")),
            ];
            let working = remedies.into_iter().filter(|it| play(it.0, it.1).is_ok()).map(|it| it.2);
            let advice = match Vec::from_iter(working).join(", or ") {
                none if none.is_empty() => none,
                remedies => format!("; the moves are legal {remedies}"),
            };
            Failure::bad_input(format_args!("{error}{advice}")).at(&source)
        })
    }
}
