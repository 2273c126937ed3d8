//! The plans that a worker has made, so that the tasks of one iteration share one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::heuristics::HeuristicSpec;
use crate::puzzle::Board;
use crate::search::locked;
use crate::solver::plan::{Direction, Plan};

/// More boards than this are seldom in long iterations at once.
const CAPACITY: usize = 64;

#[derive(PartialEq)]
pub(super) struct Key {
    pub board: Board,
    pub bound: u32,
    pub direction: Direction,
    pub tier: HeuristicSpec,
}

/// Whoever finds a slot empty fills it, while the others wait.
type Slot = Arc<Mutex<Option<Plan>>>;

/// The latest first.
#[derive(Default)]
pub(super) struct Plans(Mutex<VecDeque<(Key, Slot)>>);

impl Plans {
    pub fn slot(&self, key: Key) -> Slot {
        let mut plans = locked(&self.0);
        let known = plans.iter().position(|(known, _)| *known == key);
        let slot = known.and_then(|place| plans.remove(place)).map(|(_, slot)| slot);
        let slot = slot.unwrap_or_default();
        plans.push_front((key, slot.clone()));
        plans.truncate(CAPACITY);
        slot
    }
}
