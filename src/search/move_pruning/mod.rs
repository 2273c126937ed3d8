//! Move pruning: learns which sequences of actions IDA* can do without.
//!
//! `situations` finds a domain's actions, `learning` its redundant sequences, and `automaton` makes
//! the automaton that rejects those.

mod automaton;
mod learning;
mod situations;

use std::{fmt, hash::Hash};

use super::meter::Meter;
use super::pruner::Transitions;
use super::{ActionTable, Domain, Error, Limits, Pruner};
pub(crate) use automaton::{Automaton, REJECT};
pub(crate) use learning::{Teacher, learn};
use situations::{Situations, Twins};

const UNKNOWN_SITUATION: &str = "the example does not lead to the start's situation";

/// A [`Pruner`] that rejects each sequence of actions which has a twin that is shorter or earlier,
/// and costs no more. At least one optimal solution survives, whatever the goal.
///
/// ```
/// use fbound::search::{Domain, IdaStar, Limits, MovePruning, from_fn};
///
/// /// Sorts by swapping neighbours. Swaps that are apart commute, and each undoes itself.
/// struct Swaps;
///
/// impl Domain for Swaps {
///     type State = [u8; 6];
///     type Action = usize;
///     type Cost = u32;
///
///     fn actions(&self, _: &[u8; 6], visit: impl FnMut(usize)) {
///         (0..5).for_each(visit);
///     }
///     fn cost(&self, _: &[u8; 6], _: &usize) -> u32 {
///         1
///     }
///     fn apply(&self, row: &mut [u8; 6], &left: &usize) {
///         row.swap(left, left + 1);
///     }
///     fn is_goal(&self, row: &[u8; 6]) -> bool {
///         row.is_sorted()
///     }
/// }
///
/// let pruning = MovePruning::learn(&Swaps, [0, 1, 2, 3, 4, 5], |_| (), 6, Limits::new())?;
/// let search = IdaStar::with_pruner(&Swaps, from_fn(|_: &_| 0), &pruning, [5, 4, 3, 2, 1, 0]);
/// let report = search.run()?;
/// assert_eq!(report.solution().unwrap().cost, 15);
/// assert!(report.statistics.generated < 10_000); // With no pruning, billions.
/// # Ok::<(), fbound::search::Error>(())
/// ```
pub struct MovePruning<S, A> {
    table: ActionTable<A>,
    /// The number of a state's situation.
    situation: Box<dyn Fn(&S) -> Option<usize> + Send + Sync>,
    /// A few for each situation.
    twins: Vec<Vec<Twins<A>>>,
}

impl<S, A> fmt::Debug for MovePruning<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MovePruning").field("situations", &self.twins.len()).finish_non_exhaustive()
    }
}

impl<S, A: Clone + PartialEq> MovePruning<S, A> {
    /// Tries every sequence of up to `depth` actions, so each one more multiplies the work.
    ///
    /// `situation` gives the small part of a state that decides which actions it has, what they
    /// cost, and which situations they lead to: where a puzzle's blank is, or `()` if every state
    /// has the same actions. The pruner serves starts in any situation that `example` leads to.
    ///
    /// Two sequences count as twins if they take `example`, or a state that it leads to, to the
    /// same state. So **no two of its pieces may be alike**, even if some are in the real puzzle.
    ///
    /// These conditions are tested on random walks from the example, and the last on the start of
    /// each search too. A breach that shows there is [`Error::Unprunable`]. One that does not show
    /// can lose the cheapest solution, or all. A limit gives [`Error::Stopped`].
    pub fn learn<K: Eq + Hash + Send + Sync + 'static>(
        domain: &impl Domain<State = S, Action = A>,
        example: S,
        situation: impl Fn(&S) -> K + Send + Sync + 'static,
        depth: usize,
        limits: Limits,
    ) -> Result<Self, Error> {
        let meter = &mut Meter::start(limits);
        let mut situations = Situations::find(domain, example, &situation, meter)?;
        let plain = situations.automaton();
        let automaton = learn(&mut situations, &plain, depth, meter)?;
        let Situations { numbers, rows, twins, .. } = situations;
        let action = |situation: usize, symbol: usize| rows[situation][symbol].action.clone();
        Ok(MovePruning {
            table: automaton.action_table(&plain, &Vec::from_iter(0..plain.width), action),
            situation: Box::new(move |state| numbers.get(&situation(state)).copied()),
            twins,
        })
    }
}

impl<D: Domain<Action: PartialEq>> Pruner<D> for MovePruning<D::State, D::Action> {
    fn vet_start(&self, domain: &D, state: &D::State) -> Result<(), &'static str> {
        let situation = (self.situation)(state).ok_or(UNKNOWN_SITUATION)?;
        let hold =
            self.twins[situation].iter().all(|twins| situations::agree(domain, twins, state));
        hold.then_some(()).ok_or(situations::ALIKE)
    }

    fn start(&self, state: &D::State) -> u32 {
        let situation = (self.situation)(state).expect(UNKNOWN_SITUATION);
        Pruner::<D>::start(&self.table.starting_in(situation), state)
    }

    fn step(&self, automaton: u32, action: &D::Action) -> Option<u32> {
        Pruner::<D>::step(&self.table, automaton, action)
    }

    #[inline(always)]
    fn table(&self) -> Option<Transitions<'_, D::Action>> {
        Pruner::<D>::table(&self.table)
    }
}
