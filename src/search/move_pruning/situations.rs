//! Finds a domain's situations and their actions, and tests that nothing else decides those.

use std::hash::Hash;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use rustc_hash::FxHashMap;

use super::automaton::{Automaton, REJECT};
use super::learning::Teacher;
use crate::search::cost::Arithmetic;
use crate::search::meter::Meter;
use crate::search::{Domain, Error, pruner};

/// A random walk of this many steps leaves from each situation's example.
const WALK: usize = 256;
/// Each situation keeps this many of the states that the walks come to, to try twins on.
const WITNESSES: usize = 12;
/// Each situation keeps this many of its shortest twins, to try on the start of a search.
const KEPT_TWINS: usize = 32;

/// Two sequences of actions that should lead to the same state.
pub(super) type Twins<A> = [Vec<A>; 2];

pub(super) const ALIKE: &str = "two sequences of actions agree on the example, but not on another \
                                state; give an example in which no two pieces are alike";

pub(super) fn agree<D: Domain>(domain: &D, twins: &Twins<D::Action>, state: &D::State) -> bool {
    let take = |state, action| domain.successor(&state, action);
    let [one, other] = twins.each_ref().map(|twin| twin.iter().fold(state.clone(), take));
    one == other
}

pub(super) struct Situations<'a, D: Domain, K> {
    domain: &'a D,
    situation: &'a dyn Fn(&D::State) -> K,
    pub numbers: FxHashMap<K, usize>,
    pub rows: Vec<Vec<Step<D>>>,
    /// Some states of each situation. The first is its example.
    witnesses: Vec<Vec<D::State>>,
    pub twins: Vec<Vec<Twins<D::Action>>>,
}

pub(super) struct Step<D: Domain> {
    pub action: D::Action,
    cost: D::Cost,
    situation: usize,
}

impl<'a, D: Domain<Action: PartialEq>, K: Eq + Hash> Situations<'a, D, K> {
    /// Those that `example` leads to.
    pub fn find(
        domain: &'a D,
        example: D::State,
        situation: &'a dyn Fn(&D::State) -> K,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let numbers = FxHashMap::from_iter([(situation(&example), 0)]);
        let (rows, witnesses) = (Vec::new(), vec![vec![example]]);
        let mut found =
            Situations { domain, situation, numbers, rows, witnesses, twins: Vec::new() };
        let mut random = ChaCha8Rng::from_seed([0; 32]);
        // Each walk follows its situation at once, so that endless situations meet a fault early.
        let mut number = 0;
        while let Some(example) = found.witnesses.get(number).map(|states| states[0].clone()) {
            found.walk(example, &mut random, meter)?;
            number += 1;
        }
        found.twins.resize(number, Vec::new());
        Ok(found)
    }

    fn walk(
        &mut self,
        mut state: D::State,
        random: &mut ChaCha8Rng,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        for _ in 0..WALK {
            let number = self.number(&state);
            while self.rows.len() <= number {
                let row = self.row_of(&self.witnesses[self.rows.len()][0].clone(), meter)?;
                self.rows.push(row);
            }
            let row = self.row_of(&state, meter)?;
            if let Some(fault) = difference(&row, &self.rows[number]) {
                return Err(Error::Unprunable(fault));
            }
            let witnesses = &mut self.witnesses[number];
            if witnesses.len() < WITNESSES {
                witnesses.push(state.clone());
            } else {
                witnesses[1 + random.next_u32() as usize % (WITNESSES - 1)] = state.clone();
            }
            let Some(choice) = (random.next_u32() as usize).checked_rem(row.len()) else { break };
            self.domain.apply(&mut state, &row[choice].action);
        }
        Ok(())
    }

    /// The number of a state's situation. In a new one, the state becomes the example.
    fn number(&mut self, state: &D::State) -> usize {
        *self.numbers.entry((self.situation)(state)).or_insert_with(|| {
            self.witnesses.push(vec![state.clone()]);
            self.witnesses.len() - 1
        })
    }

    fn row_of(&mut self, state: &D::State, meter: &mut Meter) -> Result<Vec<Step<D>>, Error> {
        if self.witnesses.len() > usize::from(u16::MAX) {
            return Err(Error::Unprunable("there are more than 65,535 situations"));
        }
        if meter.is_due_or_idle() {
            let bytes = self.witnesses.len() * WITNESSES * size_of::<D::State>();
            meter.poll(bytes, 0.0).map_err(Error::Stopped)?;
        }
        meter.expanded += 1;
        let (domain, mut row) = (self.domain, Vec::<Step<D>>::new());
        domain.actions(state, |action| {
            meter.generated += 1;
            let situation = self.number(&domain.successor(state, &action));
            row.push(Step { cost: domain.cost(state, &action), action, situation });
        });
        match row.len() {
            _ if row.iter().any(|step| !step.cost.is_valid()) => Err(Error::InvalidCost),
            ..=pruner::MAX_ROW => Ok(row),
            _ => Err(Error::Unprunable("a state has more than 63 actions")),
        }
    }

    /// The automaton that rejects nothing. A symbol is an action's place in its situation's row.
    pub fn automaton(&self) -> Automaton {
        let width = self.rows.iter().map(Vec::len).fold(1, usize::max);
        let next = self.rows.iter().flat_map(|row| {
            (0..width).map(|symbol| row.get(symbol).map_or(REJECT, |step| step.situation as u32))
        });
        Automaton { starts: self.rows.len(), width, next: next.collect() }
    }
}

/// How the rows of two states of one situation differ, if they do.
fn difference<D: Domain<Action: PartialEq>>(
    one: &[Step<D>],
    other: &[Step<D>],
) -> Option<&'static str> {
    let any =
        |differ: fn(&Step<D>, &Step<D>) -> bool| one.iter().zip(other).any(|(a, b)| differ(a, b));
    if one.len() != other.len() || any(|a, b| a.action != b.action) {
        Some(
            "two states in one situation have different actions; \
              those of a `graph` always do, since each holds the state that it leads to",
        )
    } else if any(|a, b| a.cost != b.cost) {
        Some("an action has different costs in two states of one situation")
    } else if any(|a, b| a.situation != b.situation) {
        Some("an action leads to different situations from two states of one situation")
    } else {
        None
    }
}

impl<D: Domain, K> Teacher for Situations<'_, D, K> {
    /// With the number of its situation.
    type State = (D::State, usize);
    type Cost = D::Cost;

    fn example(&self, situation: usize) -> Self::State {
        (self.witnesses[situation][0].clone(), situation)
    }

    fn step(&self, (state, situation): &Self::State, symbol: u8) -> (Self::State, D::Cost) {
        let Step { action, cost, situation } = &self.rows[*situation][usize::from(symbol)];
        ((self.domain.successor(state, action), *situation), *cost)
    }

    fn confirm_twins(&mut self, situation: usize, twins: [&[u8]; 2]) -> Result<(), Error> {
        let action = |situation: &mut usize, &symbol: &u8| {
            let step = &self.rows[*situation][usize::from(symbol)];
            *situation = step.situation;
            Some(step.action.clone())
        };
        let twins = twins.map(|symbols| symbols.iter().scan(situation, action).collect());
        if !self.witnesses[situation][1..].iter().all(|state| agree(self.domain, &twins, state)) {
            return Err(Error::Unprunable(ALIKE));
        }
        if self.twins[situation].len() < KEPT_TWINS {
            self.twins[situation].push(twins);
        }
        Ok(())
    }
}
