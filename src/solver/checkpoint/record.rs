//! Where one board stands, and that as a line of text.

use std::time::Duration;

use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Move};
use crate::search::Statistics;
use crate::solver::units::agenda::{Agenda, Open};
use crate::solver::units::{MAX_BOUND, letters, parse_letters};

/// Stands for no solution, and for the empty prefix.
const NOTHING: &str = "-";
const OVERRAN: &str = "+";

#[derive(Debug)]
pub(in crate::solver) struct Standing {
    /// No solution is shorter.
    pub bound: u32,
    /// The best solution so far. The lookahead finds some that are longer than the bound.
    pub moves: Option<Vec<Move>>,
    pub heuristic: HeuristicSpec,
    /// The work of all runs.
    pub statistics: Statistics,
    /// What is left of the iteration for the bound, once that has begun.
    pub agenda: Option<Agenda>,
}

impl Standing {
    pub fn new(bound: u32, heuristic: HeuristicSpec) -> Standing {
        Standing { bound, moves: None, heuristic, statistics: Statistics::default(), agenda: None }
    }

    pub fn is_solved(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| moves.len() == self.bound as usize)
    }
}

pub(super) struct Record {
    /// As a board prints.
    pub board: String,
    pub standing: Standing,
}

pub(super) fn write(board: &Board, standing: &Standing) -> String {
    let Standing { bound, heuristic, statistics, .. } = standing;
    let moves = standing.moves.as_deref().map_or(NOTHING.to_owned(), letters);
    let Statistics { generated, expanded, elapsed, .. } = statistics;
    let nanoseconds = elapsed.as_nanos();
    let mut text =
        format!("{board}\t{bound}\t{moves}\t{heuristic}\t{generated}\t{expanded}\t{nanoseconds}");
    if let Some(agenda) = standing.agenda.as_ref().filter(|_| !standing.is_solved()) {
        let Agenda { pruning, last_nodes, forecast, nodes, .. } = agenda;
        text += &format!("\t{pruning}\t{last_nodes}\t{forecast}\t{nodes}\t");
        let mut share = None;
        for unit in agenda.open() {
            if share.replace(unit.share) != Some(unit.share) {
                text += &format!("{:.4e} ", unit.share);
            }
            text +=
                &if unit.prefix.is_empty() { NOTHING.to_owned() } else { letters(&unit.prefix) };
            text.extend(unit.overran.then_some(OVERRAN).into_iter().chain([" "]));
        }
        text.truncate(text.trim_end_matches(' ').len());
    }
    text
}

impl Record {
    pub fn parse(text: &str) -> Option<Record> {
        let fields: Vec<&str> = text.split('\t').collect();
        let (&[board, bound, moves, heuristic, generated, expanded, nanoseconds], rest) =
            fields.split_first_chunk()?;
        let bound = bound.parse().ok().filter(|&bound| bound <= MAX_BOUND)?;
        let moves = match moves {
            NOTHING => None,
            moves => Some(parse_letters(moves).filter(|moves| moves.len() >= bound as usize)?),
        };
        let agenda = match *rest {
            [] => None,
            [pruning, last_nodes, forecast, nodes, units] => {
                let counts =
                    [last_nodes.parse().ok()?, forecast.parse().ok()?, nodes.parse().ok()?];
                Some(Agenda::of(pruning.to_owned(), counts, parse_units(units)?))
            }
            _ => return None,
        };
        let statistics = Statistics {
            generated: generated.parse().ok()?,
            expanded: expanded.parse().ok()?,
            elapsed: Duration::from_nanos(nanoseconds.parse().ok()?),
            peak_memory: 0,
        };
        let heuristic = heuristic.parse().ok().filter(HeuristicSpec::is_proven)?;
        let standing = Standing { bound, moves, heuristic, statistics, agenda };
        Some(Record { board: board.to_owned(), standing })
    }
}

/// A number is the share of each prefix that follows it.
fn parse_units(text: &str) -> Option<Vec<Open>> {
    let (mut units, mut share) = (Vec::new(), None);
    for word in text.split_terminator(' ') {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            share = word.parse().ok().filter(|share| (0.0..=2.0).contains(share));
            continue;
        }
        let (word, overran) = word.strip_suffix(OVERRAN).map_or((word, false), |word| (word, true));
        let prefix = if word == NOTHING { Vec::new() } else { parse_letters(word)? };
        units.push(Open { prefix, share: share?, overran });
    }
    Some(units)
}
