//! `fbound verify`.

mod json;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use fbound::analysis::{Excess, verify};
use fbound::puzzle::{Board, Goal};
use fbound::render::verification::Report;
use fbound::solver::{Answer, SolveError, Solver};
use fbound::text::{MoveList, Notation};

use crate::console;
use crate::exit::{Exit, Failure, Outcome};
use crate::input::{Input, InputArgs, as_typed};
use crate::interrupt::Busy;
use crate::options::{LimitArgs, MachineArgs, MetricArgs, PuzzleArgs, one_of};
use crate::record::Carried;

const EXAMPLES: &str = r#"Examples:
  fbound verify "1 2 3/0 4 6/7 5 8" --moves RDR
  fbound verify 123046758 --moves "Left, Up, Left" --notation tile
  fbound verify "1 2 3/0 4 5/7 8 6" --moves R2D --metric multi
  fbound verify board.txt --moves-file solution.txt --time-limit 1m"#;

const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// Tables are built several times as fast, so building adds little to the time limit.
const BUILT_BYTES_PER_SECOND: f64 = 4e6;
const MAX_FILE_MIB: u64 = 128;

/// Replay a solution: is it legal, does it solve the board, how far is it from optimal?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("solution").required(true))]
#[command(mut_arg("time_limit", |arg| arg.help("The most time to search for the optimal length: 500ms, 10s, 2h [default: 3s]")))]
pub struct Args {
    /// A file with the board, or the board itself. With none, or -, standard input
    #[arg(allow_negative_numbers = true)]
    input: Vec<OsString>,

    /// Letters (RRD), runs (R2D), words (Right, Right, Down), arrows, tile numbers (4 5 6), or the boards along the way
    #[arg(long, num_args = 1.., group = "solution")]
    moves: Vec<OsString>,

    /// A file that holds the moves, or - for standard input
    #[arg(long, value_name = "FILE", group = "solution")]
    moves_file: Option<PathBuf>,

    /// Whether a direction is where the blank goes, or where the tile goes. Numbers need no option
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL, Notation::name))]
    notation: Notation,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    counting: MetricArgs,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    reading: InputArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object
    Json,
}

pub fn run(mut args: Args) -> Outcome {
    let goal = args.puzzle.goal()?;
    let input = Input {
        size: args.puzzle.size,
        judge: None,
        goal: goal.clone(),
        args: args.reading.clone(),
    };
    // `--moves` takes every word after it, and so would take the board in `--moves RDR board.txt`.
    if let ([], [.., before, last]) = (&args.input[..], &args.moves[..])
        && input.takes(last)
        && (!input.takes(before) || Path::new(last).is_file())
    {
        args.input.extend(args.moves.pop());
    }
    let moves = args.read_moves()?.metric(args.counting.metric);
    let (board, place) = input.one_board(&args.input, "verify takes")?;
    let goal = place.goal(&goal);
    let notation = match args.notation {
        _ if moves.names_tiles() => Notation::Numbers,
        Notation::Numbers => Notation::Blank,
        chosen => chosen,
    };
    let found = verify(&board, &goal, &moves, notation)
        .map_err(|error| Failure::bad_input(error).at(&place))?;
    if let Some(unreadable) = found.replay.error.as_ref().filter(|error| error.index().is_none()) {
        return Err(Failure::bad_input(unreadable).at(args.source_of_moves()));
    }
    let has_moves = found.replay.length() > 0 || found.replay.error.is_some();
    let has_directions = notation != Notation::Numbers && !found.replay.is_of_boards;
    if args.notation == Notation::Numbers && has_directions && has_moves {
        return Err(Failure::bad_input(
            "--notation numbers takes tile numbers, and these moves are directions; \
             use --notation blank or --notation tile",
        ));
    }

    if found.replay.is_of_boards {
        console::note(
            "note: the solution is read as a list of boards, and any directions beside them are ignored",
        );
    }

    let report = Report { board: &board, goal: &goal, notation, found: &found };
    if args.format == Format::Text {
        console::print(&report.verdict(console::paint));
    }
    let _busy = Busy::new();
    let answer = found.solves.then(|| args.search(&board, goal.clone())).transpose()?.flatten();
    let excess = answer.map(|answer| Excess::of(found.replay.length(), &answer));
    console::print(&match args.format {
        Format::Text => excess.map_or(String::new(), |excess| report.measure(excess)),
        Format::Json => json::line(&report, excess, Carried::new(&place.record, "name")),
    });
    Ok(if found.solves { Exit::Done } else { Exit::No })
}

impl Args {
    fn source_of_moves(&self) -> String {
        match &self.moves_file {
            None => "--moves".into(),
            Some(path) if path == Path::new("-") => "standard input".into(),
            Some(path) => path.display().to_string(),
        }
    }

    fn read_moves(&self) -> Result<MoveList, Failure> {
        let Some(path) = &self.moves_file else {
            let words = self.moves.iter().map(|word| word.to_string_lossy().into());
            let text = as_typed(&Vec::from_iter(words));
            return text.parse().map_err(|error| {
                let hint = match Path::new(&text).is_file() {
                    true => "; to read that file, use --moves-file",
                    false => "",
                };
                Failure::bad_input(format_args!("--moves: {error}{hint}"))
            });
        };
        let is_stdin = path == Path::new("-");
        if is_stdin && self.input.iter().all(|word| word == "-") {
            return Err(Failure::bad_input(
                "the board and the moves cannot both come from standard input",
            ));
        }
        if is_stdin && io::stdin().is_terminal() {
            console::note("Type the moves, such as RDR. Ctrl-D ends.");
        }
        let name = self.source_of_moves();
        let bytes = match is_stdin {
            true => read_to_limit(io::stdin()),
            false => File::open(path).and_then(read_to_limit),
        };
        let moves = match bytes {
            Ok(Some(bytes)) => MoveList::from_bytes(&bytes).map_err(Failure::bad_input),
            Ok(None) => Err(Failure::bad_input(format_args!(
                "a file of moves holds at most {MAX_FILE_MIB} MiB"
            ))),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(Failure::bad_input("no such file"))
            }
            Err(error) => return Err(Failure::io(format_args!("read {name}"), &error)),
        };
        moves.map_err(|failure| failure.at(name))
    }

    fn search(&self, board: &Board, goal: Goal) -> Result<Option<Answer>, Failure> {
        let time = self.limits.time_limit.unwrap_or(DEFAULT_TIME);
        let options = (self.machine.options(goal, self.limits.limits().time(time)))
            .metric(self.counting.metric)
            .build_limit((time.as_secs_f64() * BUILT_BYTES_PER_SECOND) as u64);
        match Solver::new(options).solve(board) {
            Err(SolveError::Unsupported(reason)) => {
                console::note(format_args!("The optimum is not known: {reason}."));
                Ok(None)
            }
            answer => Ok(Some(answer?)),
        }
    }
}

fn read_to_limit(source: impl Read) -> io::Result<Option<Vec<u8>>> {
    let (limit, mut bytes) = (MAX_FILE_MIB << 20, Vec::new());
    let length = source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= limit).then_some(bytes))
}
