//! Finite automata over numbered actions, and how to make one that rejects given sequences.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::search::ActionTable;

pub(crate) const REJECT: u32 = u32::MAX;

/// Its first states are its *starts*, one for each situation. Every other state stands for a
/// situation too, and for the last few actions. An action is a *symbol*: a number below `width`.
#[derive(Clone)]
pub(crate) struct Automaton {
    pub starts: usize,
    pub width: usize,
    /// The next state, by state and symbol. Each state but the starts comes after one that leads to it.
    pub next: Vec<u32>,
}

/// The sequences to reject, as a tree for each start.
pub(super) struct Trie {
    width: usize,
    /// By node and symbol: a node, `REJECT` where a sequence ends, or `UNSET`.
    next: Vec<u32>,
}

const UNSET: u32 = REJECT - 1;

impl Trie {
    pub fn new(situations: &Automaton) -> Trie {
        Trie { width: situations.width, next: vec![UNSET; situations.next.len()] }
    }

    /// Adds `symbols` and then `last`. No sequence may begin with another.
    pub fn insert(&mut self, start: usize, symbols: &[u8], last: u8) {
        let mut node = start;
        for &symbol in symbols {
            let branch = node * self.width + usize::from(symbol);
            if self.next[branch] == UNSET {
                self.next[branch] = (self.next.len() / self.width) as u32;
                self.next.resize(self.next.len() + self.width, UNSET);
            }
            node = self.next[branch] as usize;
        }
        self.next[node * self.width + usize::from(last)] = REJECT;
    }

    pub fn len(&self) -> usize {
        self.next.len()
    }
}

impl Automaton {
    pub fn row(&self, state: usize) -> &[u32] {
        &self.next[state * self.width..][..self.width]
    }

    fn len(&self) -> usize {
        self.next.len() / self.width
    }

    /// The Aho-Corasick automaton that rejects every path with one of the trie's sequences in it.
    /// `self` has just the starts, and tells which situation each action leads to.
    pub(super) fn rejecting(&self, trie: &Trie) -> Automaton {
        // Where the trie has no branch, go on as if the oldest action had not been taken: that is
        // each node's *fallback*. Nodes are renumbered as they are reached, breadth first, which
        // drops those behind a shorter rejection.
        let mut queue = VecDeque::from_iter((0..self.starts).map(|start| (start, None)));
        let (mut next, mut count) = (Vec::new(), self.starts as u32);
        while let Some((node, fallback)) = queue.pop_front() {
            let first = next.len();
            match fallback {
                None => next.extend(self.row(node)),
                Some(state) => {
                    next.extend_from_within(state * self.width..(state + 1) * self.width)
                }
            }
            for (target, &branch) in next[first..].iter_mut().zip(&trie.next[node * self.width..]) {
                if branch == REJECT {
                    *target = REJECT;
                } else if branch != UNSET && *target != REJECT {
                    queue.push_back((branch as usize, Some(*target as usize)));
                    *target = count;
                    count += 1;
                }
            }
        }
        Automaton { next, ..*self }
    }

    /// The same for these pairs of symbols, in every situation.
    pub fn rejecting_everywhere(&self, pairs: &[[u8; 2]]) -> Automaton {
        let mut trie = Trie::new(self);
        for start in 0..self.starts {
            pairs.iter().for_each(|&[first, last]| trie.insert(start, &[first], last));
        }
        self.rejecting(&trie)
    }

    /// The situation of each state. `situations` has just the starts.
    fn situation_of_each(&self, situations: &Automaton) -> Vec<u32> {
        let mut of_state = Vec::from_iter(0..self.len() as u32);
        for state in 0..self.len() {
            let steps = self.row(state).iter().zip(situations.row(of_state[state] as usize));
            for (&target, &situation) in steps.filter(|(target, _)| **target != REJECT) {
                of_state[target as usize] = situation;
            }
        }
        of_state
    }

    /// Merges states of one situation that accept the same sequences (Moore's algorithm), so that
    /// more of the rest stay in the processor's cache. The starts keep their numbers.
    pub(super) fn minimized(self, situations: &Automaton) -> Automaton {
        let (mut classes, mut count) = (self.situation_of_each(situations), 0);
        classes[..self.starts].iter_mut().for_each(|class| *class += self.starts as u32);
        let mut signatures = Vec::with_capacity(self.next.len() + self.len());
        loop {
            // States stay in one class while their symbols lead to the same classes.
            signatures.clear();
            for (row, &own) in self.next.chunks_exact(self.width).zip(&classes) {
                let class = |&state: &u32| classes.get(state as usize).copied().unwrap_or(REJECT);
                signatures.extend(row.iter().map(class).chain([own]));
            }
            let mut numbers = FxHashMap::with_capacity_and_hasher(count, Default::default());
            let mut next = Vec::new();
            for (signature, class) in signatures.chunks_exact(self.width + 1).zip(&mut classes) {
                let unused = numbers.len() as u32;
                *class = *numbers.entry(signature).or_insert_with(|| {
                    next.extend(&signature[..self.width]);
                    unused
                });
            }
            if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
                return Automaton { next, ..self };
            }
        }
    }

    /// Lays it out for IDA*. `action` gives the action of a symbol in a situation, and each row has
    /// its symbols in this `order`.
    pub fn action_table<A: Clone>(
        &self,
        situations: &Automaton,
        order: &[usize],
        action: impl Fn(usize, usize) -> A,
    ) -> ActionTable<A> {
        let states = self.next.chunks_exact(self.width).zip(self.situation_of_each(situations));
        let rows = states.map(|(next, situation)| {
            let (allowed, action) =
                (order.iter().filter(|&&symbol| next[symbol] != REJECT), &action);
            allowed.map(move |&symbol| (action(situation as usize, symbol), next[symbol]))
        });
        ActionTable::of_rows(self.starts, rows)
    }
}
