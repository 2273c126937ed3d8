//! A pruner that lists the actions itself, so that IDA* need not ask the domain at each node.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::pruner::{self, Transition, Transitions};
use super::{Domain, Pruner, cpu};

/// The actions to try, worked out in advance for each *situation*: whatever small part of a state
/// and its history decides them, such as where a puzzle's blank is and where it just was.
///
/// With this as its [`Pruner`], IDA* calls neither [`Domain::actions`] nor [`Domain::reverses`].
///
/// ```
/// use fbound::search::{ActionTable, Domain, IdaStar, from_fn};
/// # struct Coins;
/// # impl Domain for Coins {
/// #     type State = u32;
/// #     type Action = u32;
/// #     type Cost = u32;
/// #     fn actions(&self, _: &u32, visit: impl FnMut(u32)) {
/// #         [4, 3, 1].into_iter().for_each(visit);
/// #     }
/// #     fn cost(&self, _: &u32, _: &u32) -> u32 { 1 }
/// #     fn apply(&self, sum: &mut u32, coin: &u32) { *sum += coin }
/// #     fn is_goal(&self, &sum: &u32) -> bool { sum == 10 }
/// # }
///
/// // `Coins` adds coins up to 10. The situation is the last coin, and no bigger one may follow.
/// let table = ActionTable::new(4, |&last: &u32| {
///     [4, 3, 1].into_iter().filter(move |&coin| coin <= last).map(|coin| (coin, coin))
/// });
/// let report = IdaStar::with_pruner(&Coins, from_fn(|_: &u32| 0), &table, 0).run()?;
/// assert_eq!(report.solution().unwrap().actions, [4, 3, 3]);
/// # Ok::<(), fbound::search::Error>(())
/// ```
#[derive(Clone)]
pub struct ActionTable<A> {
    /// They begin at `first`, after some padding.
    transitions: Vec<Transition<A>>,
    first: usize,
    width: usize,
    /// The automaton's state in each situation that a search may begin in.
    starts: Vec<u32>,
}

/// An [`ActionTable`] as the pruner of a search that begins in one of its situations.
pub(crate) struct FromStart<'a, A> {
    table: Transitions<'a, A>,
    start: u32,
}

impl<A: Clone> ActionTable<A> {
    /// The table for searches that begin in the situation `start`. For a situation, `actions` lists
    /// each action to try, which must be possible there, with the situation that it leads to.
    ///
    /// # Panics
    ///
    /// If a situation has more than 63 actions, or all together have 2<sup>26</sup>.
    pub fn new<S, I>(start: S, mut actions: impl FnMut(&S) -> I) -> ActionTable<A>
    where
        S: Clone + Eq + Hash,
        I: IntoIterator<Item = (A, S)>,
    {
        let mut numbers = FxHashMap::from_iter([(start.clone(), 0)]);
        let (mut situations, mut rows) = (vec![start], Vec::new());
        while let Some(situation) = situations.get(rows.len()) {
            let row = actions(situation).into_iter().map(|(action, next)| {
                let number = *numbers.entry(next).or_insert_with_key(|next| {
                    situations.push(next.clone());
                    situations.len() as u32 - 1
                });
                (action, number)
            });
            rows.push(Vec::from_iter(row));
        }
        ActionTable::of_rows(1, rows)
    }

    /// The table of numbered situations. Each has a row of actions, with the numbers of the
    /// situations that they lead to. A search may begin in any of the first `starts`.
    pub(crate) fn of_rows(
        starts: usize,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = (A, u32)>>,
    ) -> ActionTable<A> {
        let (mut states, mut transitions) = (Vec::new(), Vec::new());
        for row in rows {
            let first = transitions.len();
            let row = row.into_iter().map(|(action, automaton)| Transition { action, automaton });
            transitions.extend(row);
            states.push(pruner::state_of(first..transitions.len()));
        }
        transitions.iter_mut().for_each(|next| next.automaton = states[next.automaton as usize]);
        let lengths = transitions.iter().map(|next| pruner::row_of(next.automaton).len());
        let (width, spare) =
            (lengths.fold(pruner::LEAST_WIDTH, usize::max), transitions.last().cloned());
        transitions.extend(spare.iter().cycle().take(width).cloned());
        let (transitions, first) = cpu::on_huge_pages(transitions);
        ActionTable { transitions, first, width, starts: states[..starts].to_vec() }
    }
}

impl<A> ActionTable<A> {
    pub(crate) fn starting_in(&self, situation: usize) -> FromStart<'_, A> {
        FromStart { table: self.rows(), start: self.starts[situation] }
    }

    #[inline(always)]
    fn rows(&self) -> Transitions<'_, A> {
        Transitions { all: &self.transitions[self.first..], width: self.width }
    }
}

impl<A> FromStart<'_, A> {
    /// The transitions that may follow `last`; with none, those out of the start.
    pub fn after(&self, last: Option<&Transition<A>>) -> &[Transition<A>] {
        self.table.row(last.map_or(self.start, |last| last.automaton))
    }
}

impl<D: Domain<Action: PartialEq>> Pruner<D> for FromStart<'_, D::Action> {
    fn start(&self, _: &D::State) -> u32 {
        self.start
    }

    fn step(&self, automaton: u32, action: &D::Action) -> Option<u32> {
        let row = self.table.all.get(pruner::row_of(automaton))?;
        row.iter().find(|next| next.action == *action).map(|next| next.automaton)
    }

    #[inline(always)]
    fn table(&self) -> Option<Transitions<'_, D::Action>> {
        Some(self.table)
    }
}

impl<D: Domain<Action: PartialEq>> Pruner<D> for ActionTable<D::Action> {
    fn start(&self, _: &D::State) -> u32 {
        self.starts[0]
    }

    fn step(&self, automaton: u32, action: &D::Action) -> Option<u32> {
        Pruner::<D>::step(&self.starting_in(0), automaton, action)
    }

    #[inline(always)]
    fn table(&self) -> Option<Transitions<'_, D::Action>> {
        Some(self.rows())
    }
}
