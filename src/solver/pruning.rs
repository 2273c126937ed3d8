//! Which sequences of moves IDA* leaves out, and in which order it tries the rest.

use std::time::Duration;

use xxhash_rust::xxh3::Xxh3;

use crate::puzzle::{Move, MoveAutomaton, MoveTable, Shape};
use crate::search::Limits;
use crate::tables::{Store, TableKey, Unavailable, Words};

/// Shallower automata are made faster than they are read.
const LEAST_CACHED_DEPTH: u8 = 9;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pruning {
    /// Redundant sequences of up to this many moves are rejected.
    depth: u8,
    order: [Move; 4],
}

impl Pruning {
    /// Rejects only a move that undoes the last, and so keeps every optimal solution.
    pub const NO_UNDO: Pruning = Pruning::to_depth(2);
    /// The same, with the moves in the order of Korf's 1985 program.
    pub const TEXTBOOK: Pruning =
        Pruning { order: [Move::Up, Move::Left, Move::Right, Move::Down], ..Pruning::NO_UNDO };

    /// Tries moves in alphabetical order, and keeps the first optimal solution in that order.
    pub const fn to_depth(depth: u8) -> Pruning {
        Pruning { depth, order: Move::ALL }
    }

    /// The same, but no deeper than this.
    pub fn at_most(self, depth: u8) -> Pruning {
        Pruning { depth: self.depth.min(depth), ..self }
    }

    pub fn move_table(self, shape: Shape, store: &Store) -> Result<MoveTable, Unavailable> {
        Ok(self.automaton(shape, store)?.move_table(self.order))
    }

    /// The depth and a hash of the automaton, by which checkpoints and workers tell whether they
    /// prune alike.
    pub fn name(self, shape: Shape, store: &Store) -> Result<String, Unavailable> {
        let depth = self.depth;
        let name = store.once(&format!("name-of-pruning-{shape}-{depth}"), || {
            let (automaton, mut hash) = (self.automaton(shape, store)?, Xxh3::new());
            automaton.to_words().for_each(|word| hash.update(&word.to_le_bytes()));
            Ok(format!("{depth}-{:016x}", hash.digest()))
        })?;
        Ok(name.to_string())
    }

    /// Roughly how long it takes to make the automaton. Two more moves take nine times as long.
    pub fn time_to_learn(self, shape: Shape, store: &Store) -> Duration {
        match self.depth < LEAST_CACHED_DEPTH || store.is_cached(&self.table_name(shape)) {
            true => Duration::ZERO,
            false => Duration::from_nanos(250 * 3_u64.pow(self.depth.into())),
        }
    }

    fn table_name(self, shape: Shape) -> String {
        format!("pruning-{shape}-{}moves", self.depth)
    }

    fn automaton(self, shape: Shape, store: &Store) -> Result<MoveAutomaton, Unavailable> {
        let (depth, limits) = (self.depth, || Limits::new().cancel(store.cancel.clone()));
        let learn = || MoveAutomaton::learn(shape, depth, limits()).ok_or(Unavailable::Cancelled);
        match depth {
            ..=2 => Ok(MoveAutomaton::no_undo(shape)),
            ..LEAST_CACHED_DEPTH => learn(),
            _ => {
                let key =
                    TableKey { name: &self.table_name(shape), words: None, is_current: &|_| true };
                let words = store.obtain(key, || Words::collect(learn()?.to_words()))?;
                Ok(MoveAutomaton::from_words(shape, &words))
            }
        }
    }
}
