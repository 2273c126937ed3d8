//! A pruner that lists the actions itself, so that IDA* need not ask the domain at each node.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::pruner::{self, Transition};
use super::{Domain, Pruner};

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
    transitions: Vec<Transition<A>>,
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
        let (mut situations, mut rows, mut transitions) = (vec![start], Vec::new(), Vec::new());
        while let Some(situation) = situations.get(rows.len()) {
            let first = transitions.len();
            for (action, next) in actions(situation) {
                let automaton = *numbers.entry(next).or_insert_with_key(|next| {
                    situations.push(next.clone());
                    situations.len() as u32 - 1
                });
                transitions.push(Transition { action, automaton });
            }
            rows.push(pruner::state_of(first..transitions.len()));
        }
        transitions.iter_mut().for_each(|next| next.automaton = rows[next.automaton as usize]);
        let spare = transitions.last().cloned();
        transitions.extend(spare.iter().cycle().take(pruner::ROW).cloned());
        ActionTable { transitions, start: rows[0] }
    }
}

impl<D: Domain<Action: PartialEq>> Pruner<D> for ActionTable<D::Action> {
    fn start(&self, _: &D::State) -> u32 {
        self.start
    }

    fn step(&self, automaton: u32, action: &D::Action) -> Option<u32> {
        let row = self.transitions.get(pruner::row_of(automaton))?;
        row.iter().find(|next| next.action == *action).map(|next| next.automaton)
    }

    #[inline(always)]
    fn table(&self) -> Option<&[Transition<D::Action>]> {
        Some(&self.transitions)
    }
}
