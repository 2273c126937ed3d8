//! Where one board stands, and that as a line of text.

use std::time::Duration;

use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, Move};
use crate::search::Statistics;
use crate::solver::distributed::queue::{OpenUnit, WorkQueue};
use crate::solver::distributed::task::{letters, parse_letters};
use crate::solver::plan::Direction;
use crate::solver::proof::Proof;
use crate::solver::search::MAX_BOUND;

/// Stands for no solution, and for the empty prefix.
const NOTHING: &str = "-";
const OVERRAN: &str = "+";
/// Follows the pruning's name. So a release that knows no directions takes it for another pruning,
/// and begins the iteration anew.
const BACKWARD: &str = " backward";

pub(in crate::solver::distributed) struct BoardProgress {
    /// As a board prints.
    pub board: String,
    /// No solution is shorter.
    bound: u32,
    /// The best solution so far. The lookahead finds some that are longer than the bound.
    moves: Option<Vec<Move>>,
    heuristic: HeuristicSpec,
    /// The work of all runs.
    statistics: Statistics,
    /// What is left of the iteration for the bound, once that has begun.
    pub queue: Option<WorkQueue>,
}

pub(super) fn write(proof: &Proof<'_>, queue: Option<&WorkQueue>) -> String {
    let (Proof { board, heuristic, statistics, .. }, bound) = (proof, proof.lower_bound());
    let moves = proof.moves().map_or(NOTHING.to_owned(), letters);
    let Statistics { generated, expanded, elapsed, .. } = statistics;
    let nanoseconds = elapsed.as_nanos();
    let mut text =
        format!("{board}\t{bound}\t{moves}\t{heuristic}\t{generated}\t{expanded}\t{nanoseconds}");
    if let Some(queue) = queue.filter(|_| !proof.is_optimal()) {
        let WorkQueue { pruning, direction, last_nodes, forecast, nodes, .. } = queue;
        let direction = if *direction == Direction::Backward { BACKWARD } else { "" };
        text += &format!("\t{pruning}{direction}\t{last_nodes}\t{forecast}\t{nodes}\t");
        let mut share = None;
        for unit in queue.open() {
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

impl BoardProgress {
    pub fn is_of(&self, board: &Board) -> bool {
        board.to_string() == self.board
    }

    /// Whether it claims a solution that meets its bound. Only [`restore`](Self::restore) checks that.
    pub fn is_solved(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| moves.len() == self.bound as usize)
    }

    /// Fills in a new proof for the same board. `None` if no search could have written this record.
    pub fn restore(&self, proof: &mut Proof<'_>) -> Option<()> {
        (proof.heuristic, proof.statistics) = (self.heuristic.clone(), self.statistics);
        proof.raise(self.bound).ok()?;
        self.moves.clone().map(|moves| proof.offer(moves)).transpose().ok()?;
        proof.round_by_parity();
        (proof.lower_bound() == self.bound).then_some(())
    }

    pub fn parse(text: &str) -> Option<BoardProgress> {
        let fields: Vec<&str> = text.split('\t').collect();
        let (&[board, bound, moves, heuristic, generated, expanded, nanoseconds], rest) =
            fields.split_first_chunk()?;
        let bound = bound.parse().ok().filter(|&bound| bound <= MAX_BOUND)?;
        let moves = match moves {
            NOTHING => None,
            moves => Some(parse_letters(moves).filter(|moves| moves.len() >= bound as usize)?),
        };
        let queue = match *rest {
            [] => None,
            [pruning, last_nodes, forecast, nodes, units] => {
                let counts =
                    [last_nodes.parse().ok()?, forecast.parse().ok()?, nodes.parse().ok()?];
                let (pruning, direction) = match pruning.strip_suffix(BACKWARD) {
                    Some(pruning) => (pruning, Direction::Backward),
                    None => (pruning, Direction::Forward),
                };
                Some(WorkQueue::of(pruning.to_owned(), direction, counts, parse_units(units)?))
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
        Some(BoardProgress { board: board.to_owned(), bound, moves, heuristic, statistics, queue })
    }
}

/// A number is the share of each prefix that follows it.
fn parse_units(text: &str) -> Option<Vec<OpenUnit>> {
    let (mut units, mut share) = (Vec::new(), None);
    for word in text.split_terminator(' ') {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            share = word.parse().ok().filter(|share| (0.0..=2.0).contains(share));
            continue;
        }
        let (word, overran) = word.strip_suffix(OVERRAN).map_or((word, false), |word| (word, true));
        let prefix = if word == NOTHING { Vec::new() } else { parse_letters(word)? };
        units.push(OpenUnit { prefix, share: share?, overran });
    }
    Some(units)
}
