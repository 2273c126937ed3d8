//! Works out every state's distance to the nearest goal, on all threads, in the table itself.
//!
//! The quick way is Dijkstra's algorithm, *outward* from the goals. That finds the distances from
//! the goals, which are those to the goals only if actions can be undone at the same cost. So each
//! state is tested as it is expanded: its distance must be the least of its actions' costs plus
//! their successors' distances. Where that fails, value iteration starts over: it *sweeps* the table
//! with that equation until nothing changes, which is right for any domain, but slower.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::entries::{Packing, UNKNOWN};
use super::{BuildError, Numbering};
use crate::search::cost::Arithmetic;
use crate::search::meter::Meter;
use crate::search::{Cost, Domain, Error, cpu, locked, threads};
use crate::tables::Words;

/// Threads take the states in blocks of this many. It is a multiple of 64.
const BLOCK: u64 = 4096;

/// A domain whose states are known by their numbers.
pub(super) struct Numbered<'a, D, N> {
    pub domain: &'a D,
    pub numbering: &'a N,
    pub size: u64,
}

/// The ways out of one state.
pub(super) struct Steps<D: Domain> {
    actions: Vec<D::Action>,
    /// The number of each successor, with the cost of the action.
    numbered: Vec<(u64, D::Cost)>,
}

impl<D: Domain> Steps<D> {
    pub fn new() -> Self {
        Steps { actions: Vec::new(), numbered: Vec::new() }
    }
}

impl<D: Domain, N: Numbering<State = D::State>> Numbered<'_, D, N> {
    #[inline(always)]
    fn list_steps(
        &self,
        own: u64,
        state: &D::State,
        steps: &mut Steps<D>,
    ) -> Result<(), BuildError> {
        // The domain only lists its actions. What ran inside that call, unless the compiler chose
        // to inline it, would lose `with_best_instructions`.
        steps.actions.clear();
        self.domain.actions(state, |action| steps.actions.push(action));
        steps.numbered.resize(steps.actions.len(), (0, D::Cost::NOTHING));
        let (mut are_numbered, mut are_valid) = (true, true);
        for (action, step) in steps.actions.iter().zip(&mut steps.numbered) {
            let number = self.numbering.number(&self.domain.successor(state, action));
            *step = (number.unwrap_or(self.size), self.domain.cost(state, action));
            are_numbered &= step.0 < self.size;
            are_valid &= step.1.is_valid();
        }
        are_valid.then_some(()).ok_or(Error::InvalidCost)?;
        are_numbered.then_some(()).ok_or(BuildError::UnnumberedSuccessor(own))
    }

    /// What a state's entry should be, by its successors' entries.
    #[inline(always)]
    pub fn backed_up(
        &self,
        number: u64,
        state: &D::State,
        entry: impl Fn(u64) -> u64,
        steps: &mut Steps<D>,
    ) -> Result<u64, BuildError> {
        self.list_steps(number, state, steps)?;
        let least = steps.numbered.iter().map(|&(next, cost)| plus(entry(next), cost)).min();
        Ok(if self.domain.is_goal(state) { 0 } else { least.unwrap_or(UNKNOWN) })
    }
}

/// The code of a distance that is too great for its type, or for any table.
const OVERFLOW: u64 = UNKNOWN - 1;

#[inline(always)]
fn plus<C: Cost>(code: u64, cost: C) -> u64 {
    let sum =
        C::from_table_code(code).checked_sum(cost).map_or(OVERFLOW, Arithmetic::to_table_code);
    if code == UNKNOWN { UNKNOWN } else { sum.min(OVERFLOW) }
}

/// What the caller may know that makes a build quicker.
#[derive(Clone, Copy)]
pub(crate) struct Hints {
    /// No action costs less. So no distance within this much of the least open one can still fall,
    /// and one pass may expand them all.
    pub least_cost: u64,
    /// Entries start wide enough for this.
    pub likely_distance: u64,
}

impl Hints {
    pub(super) const NONE: Hints = Hints { least_cost: 0, likely_distance: 0 };

    /// The likely size of a table of this many entries.
    pub fn bytes(self, size: u64) -> u64 {
        (Packing::to_hold(size, self.likely_distance).words() as u64).saturating_mul(8)
    }
}

/// The finished table. `memory` is the most that it may take. `progress` hears the share done.
pub(super) fn build<D, N>(
    space: &Numbered<'_, D, N>,
    hints: Hints,
    threads: usize,
    memory: usize,
    meter: &mut Meter,
    progress: &dyn Fn(f64),
) -> Result<Words, BuildError>
where
    D: Domain + Sync,
    N: Numbering<State = D::State> + Sync,
{
    let size = space.size;
    let (mut packing, mut is_outward) = (Packing::to_hold(size, hints.likely_distance), true);
    loop {
        let lengths = [packing.words(), usize::try_from(size.div_ceil(64)).unwrap_or(usize::MAX)];
        let bytes = lengths[0].saturating_add(lengths[1]).saturating_mul(size_of::<u64>());
        let allocate = |len| (bytes <= memory).then(|| Words::zeroed(len).ok()).flatten();
        let [Some(mut words), Some(mut pending)] = lengths.map(allocate) else {
            return Err(BuildError::TooBig { bytes, limit: memory });
        };
        meter.poll(bytes, 0.0)?;
        let (entries, pending) = (words.as_atomic(), pending.as_atomic());
        let attempt = Attempt { space, packing, entries, pending, threads, meter };
        if attempt.mark_goals()? == UNKNOWN {
            return Err(BuildError::NoGoal);
        }
        if is_outward && !attempt.search_outward(hints.least_cost.max(1), progress)? {
            is_outward = false;
            continue;
        }
        if !is_outward {
            attempt.sweep_until_settled()?;
        }
        match attempt.least_left_out()? {
            UNKNOWN => {
                *words.last_chunk_mut().expect("there is room for it") = packing.trailer();
                return Ok(words);
            }
            OVERFLOW => return Err(Error::CostOverflow.into()),
            // Only an action that cannot be undone leads from it to the states that were found.
            code if packing.holds(code) && is_outward => is_outward = false,
            // Sweeps leave out nothing that fits.
            code if packing.holds(code) => return Err(BuildError::Inconstant),
            code => packing = Packing::to_hold(size, code),
        }
    }
}

/// One try at the table, which leaves out the distances that are too great for its entries.
struct Attempt<'a, D, N> {
    space: &'a Numbered<'a, D, N>,
    packing: Packing,
    entries: &'a [AtomicU64],
    /// Dijkstra's open list: a bit for each state that has an entry, but is yet to be expanded.
    pending: &'a [AtomicU64],
    threads: usize,
    meter: &'a Meter,
}

/// What each thread works with.
struct Worker<D: Domain> {
    meter: Meter,
    steps: Steps<D>,
}

impl<D: Domain + Sync, N: Numbering<State = D::State> + Sync> Attempt<'_, D, N> {
    /// Returns the least distance that it gave: 0, if there is a goal.
    fn mark_goals(&self) -> Result<u64, BuildError> {
        self.least_over_blocks(self.threads, 0, |block, worker| {
            let Numbered { domain, numbering, .. } = self.space;
            let mut least_given = UNKNOWN;
            for (number, state) in self.states(block) {
                worker.meter.expanded += 1;
                if numbering.number(&state) != Some(number) {
                    return Err(BuildError::Misnumbered(number));
                }
                if domain.is_goal(&state) {
                    self.open(number, 0);
                    least_given = 0;
                }
            }
            Ok(least_given)
        })
    }

    /// Expands the states in bands of distances, each this wide. Returns false if one fails the test.
    fn search_outward(&self, band: u64, progress: &dyn Fn(f64)) -> Result<bool, BuildError> {
        let (mut distance, mut threads, expanded, mut done) = (0, 1, AtomicU64::new(0), 0);
        while distance != UNKNOWN {
            let end = distance.saturating_add(band);
            let next_distance = self.least_over_blocks(
                threads,
                distance,
                #[inline(always)]
                |block, worker| {
                    let (mut least_pending, mut count) = (UNKNOWN, 0);
                    for first in block.step_by(64) {
                        let mut bits = self.pending[first as usize / 64].load(Acquire);
                        while bits != 0 {
                            let number = first + u64::from(bits.trailing_zeros());
                            bits &= bits - 1;
                            let mut code = self.entry(number);
                            if code < end && self.passes_test(number, code, worker)? {
                                code = self.expand(number, code, worker);
                                count += 1;
                            }
                            least_pending = least_pending.min(code);
                        }
                    }
                    if count > 0 {
                        expanded.fetch_add(count, Relaxed);
                    }
                    Ok(least_pending)
                },
            )?;
            // Free actions make a distance take several passes. Each must expand something.
            let count = expanded.swap(0, Relaxed);
            if next_distance == distance && count == 0 {
                return Ok(false);
            }
            done += count;
            progress(done as f64 / self.packing.size as f64);
            // Starting a thread takes as long as expanding hundreds of states.
            (distance, threads) = (next_distance, self.threads.min(1 + (count / 1024) as usize));
        }
        Ok(true)
    }

    /// Lists a state's steps, and tells whether they give it this distance.
    #[inline(always)]
    fn passes_test(
        &self,
        number: u64,
        distance: u64,
        worker: &mut Worker<D>,
    ) -> Result<bool, BuildError> {
        let Numbered { domain, numbering, .. } = self.space;
        let state = numbering.state(number).ok_or(BuildError::Misnumbered(number))?;
        self.space.list_steps(number, &state, &mut worker.steps)?;
        worker.count();
        let mut backed_up = if distance == 0 && domain.is_goal(&state) { 0 } else { UNKNOWN };
        for &(next, cost) in &worker.steps.numbered {
            // States of one distance must not vouch for each other in a circle of free actions.
            let code = self.entry(next);
            let through = plus(code, cost);
            if through != code || code != distance || !self.is_pending(next) {
                backed_up = backed_up.min(through);
            }
        }
        Ok(backed_up == distance)
    }

    /// Takes the steps that were listed, and returns the least distance that it gave to a successor.
    #[inline(always)]
    fn expand(&self, number: u64, distance: u64, worker: &Worker<D>) -> u64 {
        self.pending[number as usize / 64].fetch_and(!(1 << (number % 64)), AcqRel);
        let mut least_given = UNKNOWN;
        for &(next, cost) in &worker.steps.numbered {
            let code = plus(distance, cost);
            if code < self.entry(next) && self.open(next, code) {
                least_given = least_given.min(code);
            }
        }
        least_given
    }

    fn sweep_until_settled(&self) -> Result<(), BuildError> {
        // A sweep carries distances far in its own direction, so the two directions take turns.
        for is_backward in [false, true].into_iter().cycle() {
            let least_changed = self.least_over_blocks(self.threads, 0, |block, worker| {
                let mut least_changed = UNKNOWN;
                let turned =
                    |number| if is_backward { self.packing.size - 1 - number } else { number };
                for (number, state) in self.states(block.map(turned)) {
                    let code = self.backed_up(number, &state, worker)?;
                    if self.lower(number, code) {
                        least_changed = least_changed.min(code);
                    }
                }
                Ok(least_changed)
            })?;
            if least_changed == UNKNOWN {
                break;
            }
        }
        Ok(())
    }

    /// The least distance of a state that has no entry, although a successor has one.
    fn least_left_out(&self) -> Result<u64, BuildError> {
        self.least_over_blocks(self.threads, 0, |block, worker| {
            let mut left_out = self.states(block.filter(|&number| self.entry(number) == UNKNOWN));
            left_out.try_fold(UNKNOWN, |least, (number, state)| {
                Ok(least.min(self.backed_up(number, &state, worker)?))
            })
        })
    }

    /// Shares all blocks out to `work`, and returns the least of its results.
    #[inline(always)]
    fn least_over_blocks(
        &self,
        threads: usize,
        distance: u64,
        work: impl Fn(Range<u64>, &mut Worker<D>) -> Result<u64, BuildError> + Sync,
    ) -> Result<u64, BuildError> {
        let (size, taken, result) = (self.packing.size, AtomicU64::new(0), Mutex::new(Ok(UNKNOWN)));
        let work_on_blocks = || {
            let (mut worker, mut least) =
                (Worker { meter: self.meter.fork(), steps: Steps::new() }, UNKNOWN);
            while let first = taken.fetch_add(BLOCK, Relaxed)
                && first < size
            {
                if worker.meter.is_due_or_idle() {
                    let distance = D::Cost::from_table_code(distance).to_f64();
                    worker.meter.poll(0, distance)?;
                }
                let block = first..size.min(first + BLOCK);
                least = least.min(cpu::with_best_instructions(
                    #[inline(always)]
                    || work(block, &mut worker),
                )?);
            }
            Ok(least)
        };
        threads::on_each(threads.min(size.div_ceil(BLOCK) as usize), || {
            let own: Result<u64, BuildError> = work_on_blocks();
            // That ends the other threads too, after a failure.
            taken.fetch_max(size, Relaxed);
            let all = &mut *locked(&result);
            *all = all.clone().and_then(|least| Ok(own?.min(least)));
        });
        locked(&result).clone()
    }

    fn states(&self, numbers: impl Iterator<Item = u64>) -> impl Iterator<Item = (u64, D::State)> {
        numbers.filter_map(|number| Some((number, self.space.numbering.state(number)?)))
    }

    #[inline(always)]
    fn backed_up(
        &self,
        number: u64,
        state: &D::State,
        worker: &mut Worker<D>,
    ) -> Result<u64, BuildError> {
        let entry = |number| self.entry(number);
        let code = self.space.backed_up(number, state, entry, &mut worker.steps);
        worker.count();
        code
    }

    #[inline(always)]
    fn entry(&self, number: u64) -> u64 {
        self.packing.read(self.entries[self.packing.word_of(number)].load(Acquire), number)
    }

    /// Writes `code` if it fits and is lower than the entry, and tells whether it did.
    #[inline(always)]
    fn lower(&self, number: u64, code: u64) -> bool {
        let packing = self.packing;
        let lowered =
            |word| (code < packing.read(word, number)).then(|| packing.written(word, number, code));
        packing.holds(code)
            && code != OVERFLOW
            && self.entries[packing.word_of(number)].fetch_update(AcqRel, Acquire, lowered).is_ok()
    }

    /// The same, and puts the state on the open list. It is put there first, so that no thread
    /// takes it for one that has been expanded.
    #[inline(always)]
    fn open(&self, number: u64, code: u64) -> bool {
        self.packing.holds(code) && code != OVERFLOW && {
            self.pending[number as usize / 64].fetch_or(1 << (number % 64), AcqRel);
            self.lower(number, code)
        }
    }

    #[inline(always)]
    fn is_pending(&self, number: u64) -> bool {
        self.pending[number as usize / 64].load(Acquire) >> (number % 64) & 1 == 1
    }
}

impl<D: Domain> Worker<D> {
    #[inline(always)]
    fn count(&mut self) {
        self.meter.expanded += 1;
        self.meter.generated += self.steps.actions.len() as u64;
    }
}
