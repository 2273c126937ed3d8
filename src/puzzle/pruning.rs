//! Move pruning (Taylor and Korf 1993): an automaton that rejects any sequence of moves which has
//! the same effect as a shorter one, or as an equally long one that is earlier in the alphabet.
//!
//! The alphabetically first optimal solution contains no such sequence, so it always survives.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Move, Shape};

pub(super) const REJECT: u32 = u32::MAX;

pub(crate) struct Automaton {
    /// By state and move. A search whose blank is in cell `c` starts in state `c`.
    /// A state tells where the blank is, and rejects moves off the board too.
    pub(super) next: Vec<[u32; 4]>,
}

/// A few moves, the first in the highest two bits in use.
#[derive(Clone, Copy)]
struct Sequence {
    bits: u64,
    len: u8,
}

impl Sequence {
    const EMPTY: Sequence = Sequence { bits: 0, len: 0 };

    fn then(self, direction: Move) -> Sequence {
        Sequence { bits: self.bits << 2 | direction as u64, len: self.len + 1 }
    }

    fn moves(self) -> impl DoubleEndedIterator<Item = Move> {
        (0..self.len).rev().map(move |place| Move::ALL[(self.bits >> (2 * place) & 3) as usize])
    }
}

impl Automaton {
    /// The most cells for which sequences longer than two moves are examined.
    pub const MAX_CELLS: usize = 25;

    /// Rejects only a move that undoes the last.
    pub fn no_undo(shape: Shape) -> Automaton {
        let undos =
            Move::ALL.map(|direction| Sequence::EMPTY.then(direction).then(direction.opposite()));
        Automaton::rejecting(shape, |_| Some(undos.to_vec())).expect("never cancelled")
    }

    /// Rejects every redundant sequence of up to `depth` moves. `None` if it was cancelled.
    pub fn learn(shape: Shape, depth: u8, is_cancelled: impl Fn() -> bool) -> Option<Automaton> {
        assert!(shape.area() <= Automaton::MAX_CELLS && depth <= 32);
        let sequences = |start| (!is_cancelled()).then(|| redundant_sequences(shape, start, depth));
        Automaton::rejecting(shape, sequences).map(|automaton| automaton.minimized(shape))
    }

    /// The Aho-Corasick automaton of the sequences given for each of the blank's cells.
    fn rejecting(shape: Shape, from: impl Fn(Cell) -> Option<Vec<Sequence>>) -> Option<Automaton> {
        const UNSET: u32 = REJECT - 1;
        let mut next = vec![[UNSET; 4]; shape.area()];
        for start in shape.cells() {
            for sequence in from(start)? {
                let mut moves = sequence.moves();
                let last = moves.next_back()?;
                let mut state = start.index();
                for direction in moves {
                    if next[state][direction as usize] == UNSET {
                        next[state][direction as usize] = next.len() as u32;
                        next.push([UNSET; 4]);
                    }
                    state = next[state][direction as usize] as usize;
                }
                next[state][last as usize] = REJECT;
            }
        }

        // Where the tree of sequences has no branch, go on as if the oldest move had not been made.
        // States are renumbered as they are reached, which drops those behind a shorter rejection.
        let mut queue: VecDeque<(usize, [u32; 4])> = VecDeque::new();
        for cell in shape.cells() {
            let fresh =
                |direction| shape.neighbor(cell, direction).map_or(REJECT, |cell| cell.0.into());
            queue.push_back((cell.index(), Move::ALL.map(fresh)));
        }
        let mut reached: Vec<[u32; 4]> = Vec::new();
        let mut fallbacks: VecDeque<(usize, u32)> = VecDeque::new();
        let mut count = shape.area() as u32;
        while let Some((state, mut row)) = queue
            .pop_front()
            .or_else(|| fallbacks.pop_front().map(|(state, like)| (state, reached[like as usize])))
        {
            for (target, branch) in row.iter_mut().zip(next[state]) {
                if branch == REJECT {
                    *target = REJECT;
                } else if branch != UNSET && *target != REJECT {
                    fallbacks.push_back((branch as usize, std::mem::replace(target, count)));
                    count += 1;
                }
            }
            reached.push(row);
        }
        Some(Automaton { next: reached })
    }

    /// The blank's cell in each state.
    pub(super) fn blanks(&self, shape: Shape) -> Vec<Cell> {
        let mut blanks: Vec<Cell> = shape.cells().collect();
        blanks.resize(self.next.len(), Cell(0));
        // A state is numbered after one that leads to it.
        for (state, row) in self.next.iter().enumerate() {
            for (direction, &target) in
                Move::ALL.into_iter().zip(row).filter(|(_, to)| **to != REJECT)
            {
                blanks[target as usize] =
                    shape.neighbor(blanks[state], direction).expect("on the board");
            }
        }
        blanks
    }

    /// Merges states that accept the same sequences with the blank in the same cell, so that more
    /// of the rest stay in the cache.
    fn minimized(self, shape: Shape) -> Automaton {
        let starts = shape.cells().map(|cell| shape.area() as u32 + u32::from(cell.0));
        let others = self.blanks(shape).into_iter().skip(shape.area()).map(|cell| cell.0.into());
        let mut class: Vec<u32> = starts.chain(others).collect();
        let mut count = 0;
        loop {
            let mut classes = FxHashMap::default();
            let mut next = Vec::new();
            let mut refine = |(row, own): (&[u32; 4], &u32)| {
                let row = row.map(|state| class.get(state as usize).copied().unwrap_or(REJECT));
                *classes.entry((*own, row)).or_insert_with(|| {
                    next.push(row);
                    next.len() as u32 - 1
                })
            };
            class = self.next.iter().zip(&class).map(&mut refine).collect();
            if std::mem::replace(&mut count, next.len()) == next.len() {
                return Automaton { next };
            }
        }
    }

    /// Two words a state, for the table cache.
    pub fn to_words(&self) -> impl ExactSizeIterator<Item = u64> {
        let pairs = self.next.as_flattened().chunks_exact(2);
        pairs.map(|pair| u64::from(pair[0]) | u64::from(pair[1]) << 32)
    }

    pub fn from_words(words: &[u64]) -> Automaton {
        let row =
            |two: &[u64]| [two[0], two[0] >> 32, two[1], two[1] >> 32].map(|half| half as u32);
        Automaton { next: words.chunks_exact(2).map(row).collect() }
    }
}

/// Breadth first and in alphabetical order, every sequence that comes second to some arrangement.
fn redundant_sequences(shape: Shape, start: Cell, depth: u8) -> Vec<Sequence> {
    // Five bits a cell name the tile in it; the blank is 0.
    let labels = shape.cells().map(|cell| u128::from(cell.0 ^ start.0) << (5 * cell.0)).sum();
    let neighbors: Vec<_> =
        shape.cells().map(|at| Move::ALL.map(|direction| shape.neighbor(at, direction))).collect();
    let mut seen = FxHashSet::<u128>::from_iter([labels]);
    let mut level = vec![(labels, start, Sequence::EMPTY)];
    let mut redundant = Vec::new();
    for _ in 0..depth {
        for (labels, blank, sequence) in std::mem::take(&mut level) {
            let undo = sequence.moves().next_back().map(Move::opposite);
            for direction in Move::ALL
                .into_iter()
                .filter(|&direction| sequence.len < 2 || Some(direction) != undo)
            {
                let Some(from) = neighbors[blank.index()][direction as usize] else { continue };
                let tile = labels >> (5 * from.0) & 31;
                let labels = labels ^ tile << (5 * from.0) ^ tile << (5 * blank.0);
                match seen.insert(labels) {
                    true => level.push((labels, from, sequence.then(direction))),
                    false => redundant.push(sequence.then(direction)),
                }
            }
        }
    }
    redundant
}
