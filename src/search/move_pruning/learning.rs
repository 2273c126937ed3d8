//! Finds the sequences of actions that a search can do without.
//!
//! A sequence is *redundant* if it has a *twin*: one that leads from the same situation to the same
//! state, costs no more, and is earlier, which means shorter, or as long and first in the order of
//! the actions (Taylor and Korf 1993; Burch and Holte 2011). To put the twin in its place makes any
//! path earlier and no dearer. So the earliest optimal solution has no redundant sequence in it.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, REJECT, Trie};
use crate::search::cost::{self, Arithmetic};
use crate::search::meter::{Meter, reserved};
use crate::search::{Cost, Error, pruner};

/// A domain as the learner sees it, with its situations and their actions numbered.
pub(crate) trait Teacher {
    type State: Clone + Eq + Hash;
    type Cost: Cost;

    /// A state in this situation, on which two sequences agree only if they always do.
    fn example(&self, situation: usize) -> Self::State;

    /// Where an action leads, and its cost.
    fn step(&self, state: &Self::State, symbol: u8) -> (Self::State, Self::Cost);

    /// A chance to object to two sequences that agree on the example.
    fn confirm_twins(&mut self, _situation: usize, _twins: [&[u8]; 2]) -> Result<(), Error> {
        Ok(())
    }
}

/// A sequence, as a shorter one and one more symbol. Number 0 is the empty sequence.
#[derive(Clone, Copy)]
struct Sequence {
    shorter: u32,
    last: u8,
}

/// The smallest automaton that rejects every redundant sequence of up to `depth` actions.
/// `situations` tells which actions each situation has, and where they lead.
pub(crate) fn learn(
    teacher: &mut impl Teacher,
    situations: &Automaton,
    depth: usize,
    meter: &mut Meter,
) -> Result<Automaton, Error> {
    // Most redundant sequences end in a redundant pair, so pairs are learned first and then skipped.
    let (mut trie, mut automaton) = (Trie::new(situations), situations.clone());
    for depth in [2].into_iter().filter(|&pair| pair < depth).chain([depth]) {
        for start in 0..situations.starts {
            add_redundant(teacher, &automaton, start, depth, &mut trie, meter)?;
        }
        automaton = situations.rejecting(&trie);
    }
    Ok(automaton.minimized(situations))
}

/// Goes through the sequences that `known` accepts from `start`, the earliest first.
fn add_redundant<T: Teacher>(
    teacher: &mut T,
    known: &Automaton,
    start: usize,
    depth: usize,
    trie: &mut Trie,
    meter: &mut Meter,
) -> Result<(), Error> {
    let example = teacher.example(start);
    let mut sequences = vec![Sequence { shorter: 0, last: 0 }];
    // For each state, the first of the cheapest sequences that have led to it so far.
    let mut twins = FxHashMap::from_iter([(example.clone(), (0, T::Cost::NOTHING))]);
    let mut level = vec![(example, 0, T::Cost::NOTHING, start as u32)];
    let (mut symbols, mut twin_symbols) = (Vec::new(), Vec::new());
    for _ in 0..depth {
        if level.is_empty() {
            break;
        }
        for (state, shorter, g, automaton) in std::mem::take(&mut level) {
            if meter.is_due_or_idle() {
                let twin_bytes = twins.capacity() * size_of::<(T::State, u32, T::Cost)>();
                let bytes = twin_bytes + reserved(&sequences) + reserved(&level) + 4 * trie.len();
                meter.poll(bytes, 0.0).map_err(Error::Stopped)?;
            }
            if trie.len().max(sequences.len()) > pruner::MAX_TRANSITIONS {
                return Err(Error::Unprunable("there are too many sequences of this length"));
            }
            meter.expanded += 1;
            let row = (0..).zip(known.row(automaton as usize));
            for (last, &automaton) in row.filter(|(_, next)| **next != REJECT) {
                meter.generated += 1;
                let (state, action_cost) = teacher.step(&state, last);
                let (number, g) = (sequences.len() as u32, cost::extend(g, action_cost)?);
                match twins.entry(state.clone()) {
                    Entry::Occupied(twin) if twin.get().1 <= g.with_rounding_margin() => {
                        spell(&sequences, twin.get().0, &mut twin_symbols);
                        spell(&sequences, shorter, &mut symbols);
                        trie.insert(start, &symbols, last);
                        symbols.push(last);
                        teacher.confirm_twins(start, [&symbols, &twin_symbols])?;
                    }
                    entry => {
                        entry.insert_entry((number, g));
                        sequences.push(Sequence { shorter, last });
                        level.push((state, number, g, automaton));
                    }
                }
            }
        }
    }
    Ok(())
}

fn spell(sequences: &[Sequence], mut number: u32, symbols: &mut Vec<u8>) {
    symbols.clear();
    while number != 0 {
        let Sequence { shorter, last } = sequences[number as usize];
        symbols.push(last);
        number = shorter;
    }
    symbols.reverse();
}
