//! The move pruning under which units are split and searched.
//!
//! Each automaton drops other twins of a path, so units add up to a whole iteration only if all of
//! them were pruned alike. The heuristic may differ from unit to unit: none cuts off a solution.

use xxhash_rust::xxh3::Xxh3;

use super::letters;
use crate::puzzle::{Board, Move, MoveTable, Puzzle, Shape, Slide};
use crate::search::Pruner;
use crate::search::pruner::Transition;
use crate::solver::SolveError;
use crate::solver::store::Store;

pub(in crate::solver) struct Pruning {
    pub moves: MoveTable,
    /// The automaton's depth and a hash of its states.
    pub name: String,
}

impl Pruning {
    pub fn new(shape: Shape, depth: u8, store: &Store) -> Result<Pruning, SolveError> {
        let automaton = store.automaton(shape, depth)?;
        let mut hash = Xxh3::new();
        automaton.to_words().for_each(|word| hash.update(&word.to_le_bytes()));
        let name = format!("{depth}-{:016x}", hash.digest());
        Ok(Pruning { moves: MoveTable::new(shape, &automaton), name })
    }

    /// Takes the automaton along a prefix, or says why it is not one.
    pub fn follow(&self, board: &Board, prefix: &[Move]) -> Result<Vec<Transition<Slide>>, String> {
        let (mut blank, mut automaton) =
            (board.blank(), Pruner::<Puzzle>::start(&self.moves, board));
        let step = |(index, &way): (usize, &Move)| {
            let action = Slide::new(board.shape(), blank, way);
            automaton =
                Pruner::<Puzzle>::step(&self.moves, automaton, &action).ok_or_else(|| {
                    let fault =
                        if action.from() == blank { "leaves the board" } else { "is pruned" };
                    format!("the prefix {} {fault}", letters(&prefix[..=index]))
                })?;
            blank = action.from();
            Ok(Transition { action, automaton })
        };
        prefix.iter().enumerate().map(step).collect()
    }
}
