//! What a search needs to know about a problem.

use std::hash::Hash;

use super::Cost;

/// A state space: states, the actions that lead from one to another, and the goals.
///
/// Three types and four methods are required. Everything else is an optional step towards speed.
///
/// ```
/// use fbound::search::{AStar, Domain, from_fn};
///
/// /// Walk along a line to 12, by steps of 1 or, at twice the cost, of 5.
/// struct Line;
///
/// impl Domain for Line {
///     type State = i32;
///     type Action = i32;
///     type Cost = u32;
///
///     fn actions(&self, _: &i32, visit: impl FnMut(i32)) {
///         [1, -1, 5, -5].into_iter().for_each(visit);
///     }
///     fn cost(&self, _: &i32, step: &i32) -> u32 {
///         if step.abs() == 5 { 2 } else { 1 }
///     }
///     fn apply(&self, place: &mut i32, step: &i32) {
///         *place += step;
///     }
///     fn is_goal(&self, place: &i32) -> bool {
///         *place == 12
///     }
/// }
///
/// let heuristic = from_fn(|place: &i32| place.abs_diff(12) * 2 / 5);
/// let report = AStar::new(&Line, heuristic, 0).run()?;
/// assert_eq!(report.solution().unwrap().cost, 6);
/// # Ok::<(), fbound::search::Error>(())
/// ```
pub trait Domain {
    /// A state. It is also A*'s key, so the more compact it is, the further A* gets.
    type State: Clone + Eq + Hash;
    /// A way to leave a state. A solution is a list of these.
    type Action: Clone;
    /// An integer, `f32` or `f64`.
    type Cost: Cost;

    /// Takes an action back. Given this, depth-first IDA* changes one state in place instead of
    /// cloning it for every node, which pays for states that are large or own memory.
    const UNDO: Option<Undo<Self>> = None;

    /// Whether IDA* refuses to enter a state that is already on its path.
    ///
    /// Turning this off is faster and allows [batching](super::IdaStar::batched). But then no
    /// cycle may cost zero, and only a limit ends the search of a space that has cycles and no goal.
    const CHECK_CYCLES: bool = true;

    /// Whether few states are reached by more than one short path, as in most puzzles but not on
    /// maps. A* then records a state only when it expands it, which about halves its closed set.
    const FEW_DUPLICATES: bool = false;

    /// Whether a page holds a few [numbers](Domain::number), not hundreds. Choose this if only a few
    /// neighbours can be given numbers in a row, as in most puzzles.
    const SMALL_PAGES: bool = false;

    /// Calls `visit` with each action that is possible in `state`. IDA* tries them in this order.
    fn actions(&self, state: &Self::State, visit: impl FnMut(Self::Action));

    /// What it costs to take `action` in `state`.
    fn cost(&self, state: &Self::State, action: &Self::Action) -> Self::Cost;

    /// Takes `action`, which is one of `state`'s.
    fn apply(&self, state: &mut Self::State, action: &Self::Action);

    /// Whether a solution may end in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The state that `action` leads to. Override it if that is cheaper to make than a clone.
    #[inline(always)]
    fn successor(&self, state: &Self::State, action: &Self::Action) -> Self::State {
        let mut successor = state.clone();
        self.apply(&mut successor, action);
        successor
    }

    /// Whether `next` always leads straight back to where `last` came from. No search tries it then.
    #[inline(always)]
    fn reverses(&self, last: &Self::Action, next: &Self::Action) -> bool {
        let _ = (last, next);
        false
    }

    /// A number that no other state has, such as a cell's index in a grid. A* then keeps its costs
    /// in pages of consecutive numbers, 256 or [4](Domain::SMALL_PAGES) to a page, which is much
    /// faster than hashing each state.
    ///
    /// The numbers may be of any size, but states that are near each other should have numbers
    /// that are too: each page that a search touches takes memory in full.
    #[inline(always)]
    fn number(&self, state: &Self::State) -> Option<u64> {
        let _ = state;
        None
    }

    /// The bytes that a typical state owns on the heap, for the memory limit to count.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Turns the state that an action led to back into the state before it; see [`Domain::UNDO`].
pub type Undo<D> = fn(&D, &mut <D as Domain>::State, &<D as Domain>::Action);
