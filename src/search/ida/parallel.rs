//! Spreads one iteration over threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::round::{Remaining, Round, Walker};
use super::unit::{Halt, Problem, Unit};
use crate::search::meter::Meter;
use crate::search::{Cores, Domain, Heuristic, Pruner, locked, threads};

/// Of the last iteration's nodes, how many make a unit worth handing out in the next.
const NODES_PER_UNIT: u64 = 8192;
/// Subtrees differ vastly in size, so it takes many to keep every thread busy to the end.
const MAX_UNITS_PER_CORE: usize = 1024;

type Memo<D, H> = <H as Heuristic<D>>::Memo;

/// [`search`] as a value, so that only searches that ask for threads need `Sync` domains.
pub(super) type Search<D, H, P> = fn(
    &Problem<'_, D, H, P>,
    &Round<D>,
    &mut Remaining<D, Memo<D, H>>,
    usize,
    &mut Walker<D, Memo<D, H>>,
    &mut Meter,
    &Cores,
) -> Result<(), Halt<<H as Heuristic<D>>::Error>>;

pub(super) fn pays(last_work: u64) -> bool {
    last_work >= 4 * NODES_PER_UNIT
}

pub(super) fn units_wanted(last_work: u64, cores: &Cores) -> usize {
    (last_work / NODES_PER_UNIT).min((MAX_UNITS_PER_CORE * cores.count()) as u64) as usize
}

/// Returns `Ok` only if every waiting unit was searched in full. Otherwise the rest remain. A
/// helper's stacks end with its thread, so the unit that it was in waits anew.
pub(super) fn search<D, H, P>(
    problem: &Problem<'_, D, H, P>,
    round: &Round<D>,
    remaining: &mut Remaining<D, H::Memo>,
    units_wanted: usize,
    walker: &mut Walker<D, H::Memo>,
    meter: &mut Meter,
    cores: &Cores,
) -> Result<(), Halt<H::Error>>
where
    D: Domain<State: Sync, Action: Send + Sync> + Sync,
    H: Heuristic<D, Memo: Sync, Error: Send> + Sync,
    P: Pruner<D> + Sync,
{
    let mut units = std::mem::take(&mut remaining.waiting);
    if units.iter().any(|unit| unit.prefix.is_empty()) {
        let mut cutoff = round.cutoff()?;
        units = Unit::split(units, problem, units_wanted, &mut cutoff, meter)?;
        round.record(cutoff);
    }

    let (taken, has_halted) = (AtomicUsize::new(0), AtomicBool::new(false));
    let (first_halt, given_up) = (Mutex::new(None), Mutex::new(Vec::new()));
    // Tells whether there was a unit, or else the number of the one that it halted in.
    let search_next = |walker: &mut Walker<D, H::Memo>, meter: &mut Meter| {
        if has_halted.load(Relaxed) {
            return Ok(false);
        }
        let number = taken.fetch_add(1, Relaxed);
        let Some(unit) = units.get(number) else { return Ok(false) };
        let Err(halt) = round.search(problem, unit, walker, meter) else { return Ok(true) };
        locked(&first_halt).get_or_insert(halt);
        has_halted.store(true, Relaxed);
        meter.stop_all();
        Err(number)
    };

    let batched = walker.is_batched();
    let begun = threads::with_helpers(|helpers| {
        let mut result = Ok(true);
        while result == Ok(true) {
            // Cores fall idle at any time, as when a batch of boards nears its end.
            while taken.load(Relaxed) + 1 < units.len()
                && !has_halted.load(Relaxed)
                && let Some(core) = cores.borrow()
            {
                let (mut meter, search_next, given_up) = (meter.fork(), &search_next, &given_up);
                let help = move || {
                    let mut walker = Walker::new(batched);
                    let mut result = search_next(&mut walker, &mut meter);
                    while result == Ok(true) && !cores.is_overdrawn() {
                        result = search_next(&mut walker, &mut meter);
                    }
                    locked(given_up).extend(result.err());
                    drop((meter, core));
                };
                if helpers.start(help).is_err() {
                    break;
                }
            }
            result = search_next(walker, meter);
        }
        result.err()
    });
    meter.resume();
    let (taken, given_up) = (taken.into_inner(), locked(&given_up));
    for (number, unit) in units.into_iter().enumerate() {
        if Some(number) == begun {
            remaining.begun = Some(unit);
        } else if number >= taken || given_up.contains(&number) {
            remaining.waiting.push(unit);
        }
    }
    first_halt.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}
